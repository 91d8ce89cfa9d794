"""What lecture 19 says that the reader will see."""

import numpy as np
import pytest

from mlcore import Table, datasets, decision_tree, gain_curve, zero_one_error
from tests.lectures.reading import cells, shows_as_typed
from tests.sweep import flaws
from widgets.explorers import thresholds_and_regression_trees as explore
from widgets.worked import thresholds_and_regression_trees as worked
from widgets.worked.decision_trees import grown


def test_the_worked_tables_hold_the_published_values():
    cuts = cells(worked.threshold_working(datasets.vegetation_continuous()))[1]
    gains = {row[0]: row[-1] for row in cuts}
    assert gains == {"750": "0.306", "1350": "0.1839", "2250": "0.5917", "4175": "0.8631"}
    scores = cells(worked.regression_working(datasets.bike_rentals(), max_depth=1))[1]
    assert [row[-1] for row in scores] == ["1379331.3333", "2551813.3333"]


def test_the_median_loses_and_elevation_is_asked_again_after_a_tie():
    assert all("= 0.5917" in explore.threshold_scan(step=t).render() for t in (2, 3))
    below = explore.threshold_scan(rows="below", step=2).render()
    assert "= 0.42. The best threshold is 2250" in below
    tree = grown(datasets.vegetation_continuous())
    asked = [(tree.names[node.column], node.threshold) for node in tree.nodes if node.children]
    assert asked == [("elevation", 4175), ("stream", None), ("elevation", 2250)]


def test_the_best_cut_is_always_at_a_change_of_class_even_with_repeats():
    rng = np.random.default_rng(0)
    for _ in range(200):
        x, y = np.r_[0, 1, rng.integers(0, 8, 8)], np.r_[0, 1, rng.integers(0, 3, 8)]
        gains = gain_curve(x, y).gains
        assert gains[worked.class_changes(x, y)].max() == pytest.approx(gains.max())


def test_the_winter_days():
    bikes = datasets.bike_rentals()
    winter = bikes.y[bikes.column("season") == "winter"]
    assert (winter - 842).tolist() == [-42, -16, 58] and winter.var(ddof=1) == 2692
    assert np.sum((winter - 850) ** 2) == 5576 and (bikes.y.min(), bikes.y.max()) == (800, 6200)


def test_four_bike_leaves_rest_on_one_day():
    tree = worked.regression_of(datasets.bike_rentals())
    assert sorted(len(leaf.rows) for leaf in tree.leaves) == [1] * 4 + [2] * 4
    assert tree([["summer", "true"]]) == [6000]


def test_the_working_can_divide_by_n():
    data = Table.of(["a", "a", "a", "b", "b"], [2, 4, 6, 10, 14])
    branches, scores = cells(worked.regression_working(data, ddof=0))
    assert [row[-2:] for row in branches] == [["(2² + 0² + 2²)/3", "2.6667"], ["(2² + 2²)/2", "4"]]
    assert scores[0][-1] == "3.2"


def test_classes_that_are_numbers_cannot_be_read_as_counts():
    assert "2 of “0”" in worked.threshold_working(Table.of([1, 2, 3], [0, 0, 1])).text


def test_a_best_depth_is_named_only_when_the_error_turns_upwards():
    assert "never rises" in explore.depth_and_error(noise=0.0).render()
    assert "is lowest at depth" in explore.depth_and_error(noise=0.5).render()


def test_a_cut_tree_is_the_tree_grown_to_that_depth():
    train, _, full = explore.penguin_split(0)
    for depth in range(5):
        direct = decision_tree(train.X, train.y, names=full.names, max_depth=depth)
        assert repr(full.cut(depth)) == repr(direct)
    with pytest.raises(ValueError, match="depth"):
        full.cut(-1)


@pytest.mark.parametrize("seed", range(2))
def test_depth_overfits_only_with_noise_and_the_tree_is_flat_beyond_the_data(seed):
    runs, first = zip(*(explore.depth_sweep(noise, seed) for noise in explore.NOISES), strict=True)
    errors = np.array(runs)
    assert np.all(np.diff(errors[..., 0]) <= 1e-12)
    clean, _, noisy = errors[..., 1].mean(axis=1)
    assert np.all(np.diff(clean) < 1e-4)
    assert 1 <= noisy.argmin() <= 4 and noisy[-1] > 1.15 * noisy.min()
    assert noisy[-1] == pytest.approx(2 * 0.5**2, rel=0.2)
    assert all(np.ptp(tree([1, 1.2, 50])) == 0 for _, _, tree in first)


def test_two_levels_do_most_of_the_work_on_penguins():
    def errors(train, test, full):
        return [[zero_one_error(full.cut(k)(p.X), p.y) for p in (train, test)] for k in (1, 2, 10)]

    one, two, ten = np.mean([errors(*explore.penguin_split(seed)) for seed in range(8)], axis=0)
    assert two[1] < one[1] / 2 and abs(ten[1] - two[1]) < 0.02 and ten[0] < 0.005


def test_a_students_text_is_shown_as_typed():
    data = Table.of([[1, "a"], [2, "b"]], ["$5-$10", "<b>"], names=["$x$", "天氣"])
    shows_as_typed(worked.threshold_working(data), "$5-$10", "<b>", "$x$")
    shows_as_typed(explore.threshold_scan(data), "$5-$10", "<b>", "$x$", "天氣")
    rents = Table.of([["$5-$10"], ["<b>"]], [1.5, 2], names=["天氣"])
    for thing in (worked.regression_working(rents), explore.regression_steps(rents)):
        shows_as_typed(thing, "$5-$10", "<b>", "天氣")


def test_long_working_is_shortened_and_unsuitable_tables_are_told_why():
    penguins = datasets.penguins().complete()
    assert "Shortened to the best 32" in worked.threshold_working(penguins).text
    session = explore.threshold_scan(penguins, step=60)
    with session.canvas.frame(session.draw):
        assert not flaws(session.canvas)
    assert "No threshold can help" in worked.threshold_working(Table.of([1, 1], ["a", "b"])).text
    assert "no numeric feature" in worked.threshold_working(datasets.spam()).reason
    assert "is text, and this needs numbers" in worked.regression_working(datasets.spam()).reason
