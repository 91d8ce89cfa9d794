"""What lecture 16 says that the reader will see."""

import numpy as np
import pytest

from mlcore import all_labellings, hoeffding_penalty
from tests.lectures.reading import cells
from widgets.explorers import three_principles as explore
from widgets.worked import three_principles as worked


def test_the_formula_counts_the_labellings_that_a_polynomial_fits():
    x, degrees = np.arange(7), []
    for y in map(np.array, all_labellings(7)):
        roots = np.flatnonzero(np.diff(y)) + 0.5
        assert np.array_equal(np.sign(y[-1] * np.prod(x[:, None] - roots, axis=1)), y)
        degrees.append(len(roots))
    for Q in range(9):
        assert worked.labellings_fitted(7, Q) == np.sum(np.array(degrees) <= Q)


def test_everything_fits_up_to_the_vc_dimension_and_half_at_twice_that():
    for Q in range(1, 15):
        assert worked.labellings_fitted(Q + 1, Q) == 2 ** (Q + 1)
        assert worked.labellings_fitted(2 * Q + 2, Q) == 2 ** (2 * Q + 1)
    fractions = {row[0]: row[2] for row in cells(worked.chance_working())[0]}
    assert (fractions["1"], fractions["5"]) == ("20/1024 = 0.020", "764/1024 = 0.746")
    assert [worked.labellings_fitted(3, Q) for Q in range(3)] == [2, 6, 8]
    assert next(N for N in range(2, 30) if worked.labellings_fitted(N, 5) / 2**N < 0.05) == 19


@pytest.mark.parametrize("seed", range(3))
def test_coin_flips_follow_the_formula(seed):
    theory = [worked.labellings_fitted(N, 5) / 2**N for N in explore.LENGTHS.tolist()]
    assert np.mean(explore.coin_flips(seed)[1] <= 5, axis=0) == pytest.approx(theory, abs=0.04)


@pytest.mark.parametrize("seed", range(5))
def test_large_biased_polls_leave_the_band_and_fair_ones_stay(seed):
    assert "800/1400 = 0.571" in worked.poll_working().text
    bar = hoeffding_penalty(explore.REPLIES, 0.05)
    fair, slight, biased = (
        np.mean(abs(explore.polls(ratio, seed) - 0.4) <= bar, axis=0) for ratio in (1, 1.25, 2)
    )
    assert fair.mean() > 0.95 and min(slight[0], biased[0]) > 0.6 and slight[-1] == biased[-1] == 0


@pytest.mark.parametrize("seed", range(3))
def test_a_filter_lowers_the_test_error_and_its_harm_stays(seed):
    final = {c: run[3][:, -1] for c, run in explore.filtered_runs(seed).items()}
    for cutoff, (_, everyone) in final.items():
        assert everyone == pytest.approx(explore.limit_error(cutoff), rel=0.1)
    assert final[0.4][1] > 5 * final[0.4][0] and final[0.4][0] < final[1.0][0]
    assert explore.limit_error(1.0) == pytest.approx(0.01 + 1 / 180, rel=1e-3)


@pytest.mark.parametrize("seed", range(2))
def test_only_features_chosen_outside_the_folds_show_skill(seed):
    leaky, honest = explore.snooped_errors(seed).mean(axis=0).T
    assert leaky[0] == honest[0] and np.all(np.diff(leaky) < 0) and 0.15 < leaky[-1] < 0.25
    assert honest == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("seed", range(10))
def test_the_best_two_of_many_useless_columns_pull_the_classes_apart(seed):
    X, y = explore.pure_noise(seed, 0)
    best = X[:, worked.best_features(X, y, 2)]
    assert np.all(abs(best[y > 0].mean(axis=0) - best[y < 0].mean(axis=0)) > 0.8)
