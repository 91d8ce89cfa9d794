"""What lecture 20 says that the reader will see."""

import re
from functools import partial
from itertools import product

import numpy as np
import pytest
from pytest import approx

from mlcore import bagging, datasets, decision_tree, majority_error, regression_tree
from tests.lectures.reading import cells
from widgets.explorers import bagging_and_forests as explore
from widgets.worked import bagging_and_forests as worked


def test_the_worked_majorities():
    five = worked.majority_working(5, 0.35)
    assert cells(five)[0][0] == ["3", "10", "0.35³ × 0.65² = 0.01811", "0.1811"]
    assert "0.2352" in five.text and "0.0604" in worked.majority_working(25, 0.35).text
    with pytest.raises(ValueError, match="needs to be odd"):
        worked.majority_working(4, 0.35)


def test_bagging_two_rows_lowers_the_variance_from_4_to_two_and_a_half():
    tables, samples = list(product([8, 12], repeat=2)), list(product([0, 1], repeat=2))
    one = [regression_tree([1, 2], y)([1])[0] for y in tables]
    bagged = [bagging(regression_tree, [1, 2], y, samples=samples)([1])[0] for y in tables]
    assert (one, bagged) == ([8, 8, 12, 12], [8, 9, 11, 12])
    assert (np.var(one), np.var(bagged)) == (4, 2.5)


def test_ten_stumps_get_all_ten_points_and_need_the_constant_two():
    stumps = [row[3] for row in cells(worked.samples_and_stumps())[0]]
    assert [t for t, rule in enumerate(stumps, 1) if rule == "always +1"] == [2, 10]
    *_, total, vote, y = cells(worked.bagged_vote())[0]
    assert total[1:] == ["+2"] * 3 + ["−6"] * 4 + ["+2"] * 3 and vote[1:] == y[1:]


def test_fresh_samples_often_miss_some_of_the_ten_points():
    data, stump = datasets.ensemble_points(), partial(decision_tree, max_depth=1)
    runs = [bagging(stump, data.X, data.y, n_models=11, seed=seed) for seed in range(20)]
    perfect = [np.array_equal(g(data.X), data.y) for g in runs]
    assert not all(perfect[:5]) and np.mean(perfect) < 0.6


@pytest.mark.parametrize(("eps", "rho"), [(0.35, 0), (0.6, 0), (0.35, 0.5), (0.35, 1)])
def test_simulated_votes_follow_the_formula(eps, rho):
    measured = (2 * explore.simulated_votes(eps, rho).T > explore.VOTERS).mean(axis=0)
    assert measured == approx([majority_error(n, eps, rho=rho) for n in explore.VOTERS], abs=0.03)


def test_more_voters_can_harm_or_stall():
    assert np.all(np.diff([majority_error(n, 0.6) for n in explore.VOTERS]) > 0)
    assert majority_error(25, 0.6) == approx(0.85, abs=0.005)
    assert majority_error(51, 0.5) == approx(0.5)
    assert 0.175 < majority_error(51, 0.35, rho=0.5) < 0.19
    assert majority_error(25, 0.35, rho=1) == approx(0.35)


@pytest.mark.parametrize("seed", range(3))
def test_about_a_third_of_the_rows_are_left_out(seed):
    caption = explore.bootstrap_and_subspace(step=-1, seed=seed).render()
    measured, formula = map(float, re.findall(r"0\.\d+", caption))
    assert formula == 0.349 and measured == approx(formula, abs=0.04)


@pytest.mark.parametrize("seed", range(2))
def test_deep_trees_gain_from_the_vote_and_stumps_hardly_do(seed):
    forest, trees, stumps = (explore.growth(kind, seed) for kind in explore.KINDS)
    for run in (forest, trees):
        assert run.test[-1] < run.one_tree - 0.03 and run.training[-1] <= 0.005
        assert run.training[0] > 0.03 and np.mean(run.forest.oob_errors[2:10] - run.test[2:10]) > 0
        assert run.test[-1] == approx(run.test[49], abs=0.02)
        assert run.forest.oob_errors[-1] == approx(run.test[-1], abs=0.06)
    assert forest.test[-1] == approx(trees.test[-1], abs=0.03)
    assert stumps.test[-1] > max(stumps.one_tree - 0.04, forest.test[-1] + 0.04)
