"""What lecture 4 says that the reader will see."""

import re
from itertools import product

import numpy as np
import pytest

from mlcore import bad_heads, binomial_tail, heads_distribution, hoeffding_bound
from tests.lectures.reading import cells
from widgets.explorers import feasibility as explore
from widgets.worked import feasibility as worked


def test_both_rules_fit_the_cube_and_no_prediction_beats_another():
    ones = worked.five_corners().X.sum(axis=1)
    assert [n % 2 == 0 for n in ones] == [n != 1 for n in ones] == [y > 0 for y in worked.SEEN]
    session = explore.no_free_lunch()
    for a, b, c in product((-1, 1), repeat=3):
        session.set(a=a, b=b, c=c)
        assert session.render().endswith("The mean is 1.5.")


def test_the_worked_tables_reach_the_known_values():
    assert [row[0] for row in cells(worked.tail_working(10, 0.4, 0.3))[0]] == ["0", "8", "9", "10"]
    sizes = cells(worked.sample_size_working(0.05, 0.03, [1, 10, 100]))[0]
    assert [row[-1] for row in sizes] == ["840", "1,301", "1,761"]
    assert cells(worked.bound_working(0.1, [(100, 100)]))[0][0][-1] == "27.0671"


def test_fair_samples_obey_the_bound_and_unfair_ones_get_worse():
    session = explore.bin_and_sample()

    def fractions(**settings):
        session.set(**settings)
        return [float(x) for x in re.findall(r"(?:fraction|is) (\d\.\d+)", session.render())]

    for seed, mu in enumerate((0.1, 0.4, 0.8)):
        measured, exact, bound = fractions(seed=seed, mu=mu, N=50, tilted=False)
        assert measured == pytest.approx(exact, abs=0.025) and exact < bound == 0.7358
        assert fractions(tilted=True)[0] + 0.1 < fractions(N=500)[0] > 0.97


@pytest.mark.parametrize("seed", range(3))
def test_the_best_coin_breaks_hoeffding_but_not_the_union_bound(seed):
    heads = explore.fewest_heads(seed)[explore.FLIPS.index(50)]
    bad = bad_heads(50, 0.2)[heads].mean(axis=1)
    assert bad[0] < hoeffding_bound(50, 0.2) < bad[-1] / 10
    assert np.all(bad <= hoeffding_bound(50, 0.2, explore.COINS))
    assert np.all(np.diff(heads.mean(axis=1)) < 0)
    assert bad == pytest.approx(binomial_tail(50, 0.2, M=explore.COINS), abs=0.07)


def test_the_coin_figure_opens_on_the_case_in_the_text():
    caption = explore.many_coins(predict="best-coin").render()
    assert caption == explore.many_coins(M=1000, N=10, eps=0.4).render()
    mean, measured, exact, single = map(float, re.findall(r"0\.\d+", caption)[:4])
    assert mean == pytest.approx(0.0376, abs=0.005) and single == 0.0815
    assert exact == round(1 - (1023 / 1024) ** 1000, 4) == pytest.approx(measured, abs=0.05)
    assert bad_heads(10, 0.4).nonzero()[0].tolist() == [0, 10]


def test_the_numbers_in_the_text():
    assert "0.0183" in worked.tail_working(10, 0.4, 0.3).text
    bounds = [hoeffding_bound(N, eps) for N, eps in ((10, 0.3), (1000, 0.05))]
    assert bounds == pytest.approx([0.3306, 0.0135], abs=5e-5)
    assert heads_distribution(3, M=4)[0] == pytest.approx(0.414, abs=5e-4)


def test_the_smallest_tolerance_for_500_loans():
    assert hoeffding_bound(500, 0.094, 100) <= 0.03 < hoeffding_bound(500, 0.093, 100)
