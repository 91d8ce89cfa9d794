"""What lecture 10 says that the reader will see."""

import numpy as np
import pytest

from mlcore import cross_entropy, logistic_regression, theta, with_bias
from tests.lectures.reading import cells
from widgets.explorers import logistic_regression as explore
from widgets.worked.logistic_regression import descent_working, five_patients, forecasters


def test_the_certain_doctor_has_the_lowest_likelihood():
    a, b, c = (float(row[-1]) for row in cells(forecasters())[0])
    assert b > c > a == 0


def test_patient_5_has_the_smallest_q_and_patient_4_the_largest():
    first, second = (
        [float(row[4]) for row in rows] for rows in cells(descent_working(five_patients(), steps=2))
    )
    assert set(first) == {0.5} and (np.argmin(second), np.argmax(second)) == (4, 3)


def test_five_times_the_weights_lowers_the_likelihood():
    X, y = explore.patients()
    gentle, steep = (theta(y * (with_bias(X) @ w)) for w in ([0.4, 0.8], [2, 4]))
    assert np.sum(gentle > 0.5) == 4
    assert (gentle[3], gentle.prod()) == pytest.approx((0.23, 0.060), rel=0.01)
    assert (steep[3], steep.prod()) == pytest.approx((0.0025, 0.0019), abs=5e-5)


def test_the_numbers_in_the_text():
    X, y = explore.patients()
    g = logistic_regression(X, y)
    assert cross_entropy([[0, 1], g.w], with_bias(X), y) == pytest.approx([0.499, 0.457], abs=5e-4)
    assert g.probability([2]) == pytest.approx(0.776, abs=5e-4)


def test_small_steps_are_slow_and_large_ones_never_settle():
    errors = {eta: explore.descent(eta)[1] for eta in explore.ETAS}
    least = errors[3][-1]
    assert least == pytest.approx(min(map(min, errors.values())))
    assert np.all(np.diff(errors[0.1]) < 0) and errors[0.1][-1] > least + 0.01
    assert errors[3][5] < least + 0.002
    for eta in (10, 12):
        assert np.sum(np.diff(errors[eta]) > 0) > 8 and errors[eta][-10:].max() > least + 0.02


@pytest.mark.parametrize("seed", range(4))
def test_the_weights_settle_only_when_the_classes_overlap(seed):
    clean, *noisy = ([np.linalg.norm(s.w) for s in run] for run in explore.long_runs(seed))
    assert clean[-1] > 1.1 * clean[-2] and clean[-1] < 32
    assert all(lengths[-1] < 1.02 * lengths[-2] for lengths in noisy)
