"""What lecture 22 says that the reader will see."""

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

from mlcore import gradient_boosting
from tests.lectures.reading import cells
from widgets import plots
from widgets.explorers import boosted_trees as explore
from widgets.explorers import boosted_trees_families as families
from widgets.worked.boosted_trees import nine_points, objective_working, residual_working


def test_the_second_stump_finds_the_step_at_8_and_spoils_three_exact_rows():
    working = residual_working(nine_points())
    assert "−4 if x ≤ 3; 2 if x > 3" in working.text and "−0.8 if x ≤ 8; 1 if x > 8" in working.text
    assert [[row[-1] for row in table[:3]] for table in cells(working)] == [["0"] * 3, ["0.8"] * 3]


def test_the_objective_turns_round_where_the_library_stops():
    data = nine_points()
    lines = cells(objective_working(data, gamma=2))[0]
    assert [line[-1] for line in lines[:4]] == ["84", "16", "12.8", "13.92"]
    assert lines[3][3] == "2.88"
    assert len(gradient_boosting(data.X, data.y, eta=1, gamma=2, max_depth=1).rounds) == 3


@pytest.mark.parametrize("seed", range(3))
def test_the_families_disagree_and_the_simple_two_cannot_follow_the_arcs(seed):
    X, y, learned, regions = families.models(seed)
    at = plots.grid(families.SQUARE, families.SQUARE, 50)
    assert np.array_equal(regions[2], GaussianNB().fit(X, y).predict(at))
    tree, line, bayes, nearest = (np.sum(g(X) != y) for g in learned)
    assert max(tree, nearest) < min(line, bayes)
    assert np.mean(np.ptp(regions, axis=0) > 0) > 0.1


def errors(shape, Q, depth):
    """By seed, model (polynomial or tree) and kind (in or out)."""
    fits = [explore.both_fits(shape, Q, depth, seed) for seed in range(20)]
    return np.array([[(e, explore.error_out(shape, curve)) for curve, e in fit] for fit in fits])


def test_each_view_wins_on_its_own_target_and_both_overfit():
    steps, smooth = errors("steps", 3, 2), errors("smooth", 3, 2)
    tree_wins = steps[:, 1, 1] < steps[:, 0, 1]
    assert tree_wins[0] and tree_wins.mean() >= 0.7 and np.all(smooth[:, 0, 1] < smooth[:, 1, 1])
    for shape, simple in (("steps", steps), ("smooth", smooth)):
        change = errors(shape, 20, 8) - simple
        assert np.all(change[..., 0] < 0) and np.all(np.median(change[..., 1], axis=0) > 0)


def test_deep_trees_fit_every_point_and_a_small_rate_is_slower_but_better():
    better = []
    for seed in range(8):
        greedy, bold, usual, slow = (
            explore.run(*setting, seed) for setting in ((1.0, 3), (1.0, 1), (0.3, 1), (0.1, 1))
        )
        assert greedy.loss[-1] < 0.1 and greedy.error[-1] > usual.error[15] + 0.3
        assert np.all(np.diff(usual.loss) < 0) and slow.error.argmin() > bold.error.argmin()
        better.append(slow.error.min() < bold.error.min())
    assert better[0] and np.mean(better) > 0.8


@pytest.mark.parametrize("seed", range(10))
def test_a_moderate_penalty_beats_none_and_a_large_one(seed):
    (run, free), (_, fair), (_, large) = (explore.best_stop(gamma, seed) for gamma in (0, 1, 10))
    assert free == explore.TREES and large <= 4
    assert run.error[fair] < min(run.error[free], run.error[large])
    assert run.error[fair] < 1.2 * run.error.min()


def test_the_three_best_thresholds_of_round_1():
    y = nine_points().y
    remaining = [i * y[:i].var() + (9 - i) * y[i:].var() for i in range(1, 9)]
    assert remaining[2:5] == pytest.approx([12, 19.2, 19.2]) and sorted(remaining)[3] > 20


def test_a_subtree_is_kept_although_its_first_split_alone_is_not():
    def last(depth):
        y = [1, 1, -4, 1, 1]
        return gradient_boosting(range(5), y, rounds=1, eta=1, gamma=5, max_depth=depth).rounds[-1]

    assert last(1).penalty == 0 and last(2).objective == pytest.approx(15)
