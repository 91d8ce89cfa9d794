"""What lecture 7 says that the reader will see."""

import numpy as np
import pytest

from mlcore import all_labellings, dichotomies_of, impossible_labelling, vc_penalty, vc_sample_size
from tests.lectures.reading import cells
from widgets.explorers import vc_dimension as explore
from widgets.explorers import vc_dimension_measured as measure
from widgets.worked import vc_dimension as worked


def test_the_worked_tables_reach_the_known_values():
    assert all(y == scores for y, _, scores in cells(worked.shattering_working(2))[0])
    bars = cells(worked.error_bar_working([100, 1000, 10_000], 3, 0.1))[0]
    assert [row[-1] for row in bars] == ["1.2517", "0.4604", "0.1635"]
    assert cells(worked.sample_size_working(3, 0.1, 0.1))[0][-1][-1] == "29,300"
    assert "ln 201" in worked.error_bar_working([100], 1, 0.1).text


def test_three_points_fail_only_on_a_line_and_four_always_do():
    assert "no inverse" in explore.shatter_three(X=[[0, 0], [0.1, 0.1], [0.3, 0.3]]).render()
    assert "all 8" in explore.shatter_three(X=[[0, 0], [0.1, 0.2], [0.3, 0.3]]).render()
    for X in np.random.default_rng(0).integers(-3, 4, (50, 4, 2)) / 10:
        assert tuple(impossible_labelling(X).y) in dichotomies_of("lines", X).impossible


def test_one_frequency_gives_any_labels():
    powers = 10 ** np.arange(1, 7)
    for y in np.array(all_labellings(len(powers))):
        assert np.all(np.sign(np.sin(np.pi * (1 + powers @ (y < 0)) / powers)) == y)


def test_accuracy_needs_many_examples_and_confidence_few():
    power, accuracy, confidence = vc_sample_size([6, 3, 3], [0.1, 0.05, 0.1], [0.1, 0.1, 1e-4])
    assert 1.9 < power / 29_300 < 2.1 and 4 < accuracy / 29_300 < 5 and confidence < 1.25 * 29_300


@pytest.mark.parametrize("seed", range(3))
def test_more_data_allow_more_bins_and_the_bound_prefers_too_few(seed):
    e_in, e_out = np.moveaxis(measure.bin_errors(seed), -1, 0)
    bound = e_in + vc_penalty(np.array(measure.SIZES)[:, None], measure.BINS, 0.1)
    best, safest = e_out.argmin(axis=2), bound.argmin(axis=2)
    assert np.all(np.diff(e_in) < 1e-12) and np.all(bound > e_out)
    assert np.all(best[:, -1] > best[:, 0]) and np.all(best < len(measure.BINS) - 1)
    assert (e_in[1, 3, -1], e_out[1, 3, -1]) == pytest.approx((0.05, 0.3), rel=0.1)
    assert np.all(safest < best) and np.all(safest[1, 3:] > 0)


@pytest.mark.parametrize("seed", range(3))
def test_the_bars_rise_and_the_bound_has_the_right_shape(seed):
    bars = measure.ladders(seed)
    assert np.all(np.diff(bars) > -1e-12)
    start = bars[1, 1, 2]
    steps = start[3:] / start[2:-1]
    assert start[-1] > 20 * start[0] and steps.argmax() == 1 and steps[-1] < 1.03
    assert 2.3 < start[1] / start[0] < 3.9 < steps[1] < 4.3
    assert bars[1, 2, 2, 0] > 1.4 * bars[1, 0, 2, 0]
    looseness = bars[..., -1] / bars[..., 0]
    assert np.all(looseness.max(axis=2) < 2.5 * looseness.min(axis=2))
