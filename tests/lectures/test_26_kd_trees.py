"""What lecture 26 says that the reader will see."""

import numpy as np
import pytest

from mlcore import KDTree, Table, datasets
from tests.lectures.pasting import pasted
from tests.lectures.reading import cells, shows_as_typed
from tests.sweep import flaws
from widgets.explorers import kd_trees as explore
from widgets.explorers import kd_trees_cost as cost
from widgets.plots import kd_trees
from widgets.worked.kd_trees import build_working, search_working

ATHLETES = datasets.athletes()


def test_on_the_line_the_first_leaf_is_not_the_answer():
    caption = explore.on_a_line().render()
    assert "5.50 > r = 0.50: prune 3 points" in caption
    assert "is 15, found by measuring 4 of 7" in caption and "first leaf was 13" in caption


def test_the_worked_tree_is_the_books():
    kept = [row[2].split()[1] for row in cells(build_working(ATHLETES))[0]]
    assert kept[:7] == ["6", "3", "16", "7", "4", "21", "19"]
    assert "complete, with depth 4" in explore.building(step=-1).render()


def test_the_worked_search():
    moves = cells(search_working(ATHLETES, [6, 3.5]))[0]
    measured = [f"{at} {sums.split()[-1]}" for at, move, sums, _ in moves if move == "measure"]
    assert ", ".join(measured).replace("row ", "") == (
        "12 1.4142, 15 3.0208, 21 0.9014, 18 1.25, 20 2.5739, 16 3.2882, 6 2.1213"
    )
    assert [(at, move) for at, move, *_ in moves if move[0] in "cp"] == [
        ("row 21", "cross right"),
        ("row 16", "prune right"),
        ("row 6", "prune left"),
    ]
    assert ATHLETES.rows(["12", "21"]).y.tolist() == ["no", "yes"]
    assert "(6, 3.5) is row 21, found by measuring 7" in explore.searching().render()


def test_the_answer_can_lie_across_the_root():
    assert KDTree(ATHLETES.X).root.threshold == 4.5 < ATHLETES.rows("12").X[0, 0]
    assert "is row 12" in explore.searching(query=(4.25, 2.5)).render()


def test_more_neighbours_prune_less_and_boxes_prune_more():
    tree = KDTree(ATHLETES.X)
    for q in np.random.default_rng(0).uniform(1, 10, (30, 2)):
        plane = [tree.nearest(q, k).examined for k in (1, 3, 7)]
        assert tree.nearest(q, bound="box").examined <= plane[0] <= plane[1] <= plane[2]


@pytest.mark.parametrize("seed", range(2))
def test_work_is_a_few_paths_in_the_square_and_everything_in_the_ring(seed):
    for N in cost.CROWDS:
        tree = cost.crowd(N, "square", seed)
        assert tree.nearest([0.72, 0.34]).examined <= 5 * (tree.depth + 1)
    assert cost.crowd(255, "ring", seed).nearest([0.5, 0.5]).examined == 255


@pytest.mark.parametrize("seed", range(2))
def test_the_curse_strikes_near_eight_dimensions_but_spares_a_sheet(seed):
    examined, distance = cost.searches(1023, "cube", seed).mean(axis=-1)
    share = dict(zip(cost.DIMENSIONS, examined / 1023, strict=True))
    assert share[2] < 0.04 and share[6] < 0.5 < share[12] and share[16] > 0.9
    assert distance[-1] > cost.radius_for_one(1023, 16)
    assert cost.searches(1023, "sheet", seed)[0, -1].mean() < 0.1 * 1023


def test_the_radii_in_the_text():
    assert round(cost.radius_for_one(1000, 2), 3) == 0.018
    assert round(cost.radius_for_one(1000, 16), 2) == 0.71


def test_a_students_text_is_shown_as_typed():
    ids = ["$5-$10", "<b>", "天氣"]
    data = Table.of([[1, 2], [2, 1], [3, 5]], names=["$$", "a|b"], ids=ids)
    shows_as_typed(build_working(data), "$$", *ids)
    shows_as_typed(search_working(data, [2, 2], k=3), "$$", *ids)
    shows_as_typed(explore.searching(data, k=3), "$$", "a|b", *ids)


@pytest.mark.parametrize(
    "X", [[[1, 1]], [[2, 2]] * 5, [3, 1, 2], np.random.default_rng(0).normal(0, 1e4, (255, 2))]
)
def test_odd_tables_are_drawn(X):
    for explorer in (explore.building, explore.searching):
        session = explorer(Table.of(X), step=-1)
        for settings in ({}, {"leaf_size": 3}):
            session.set(**settings)
            with session.canvas.frame(session.draw) as caption:
                assert "point" in caption and not flaws(session.canvas)


def test_close_points_get_more_decimals():
    small = Table.of(ATHLETES.X / 1000)
    assert "0.00150 > r = 0.00090" in explore.searching(small, query=(0.006, 0.0035)).render()


def test_a_wide_table_gets_short_working_and_a_message_for_a_picture():
    data = Table.of(np.random.default_rng(0).random((400, 6)))
    for working in (build_working(data), search_working(data, [0.5] * 6, bound="box")):
        assert "Shortened" in working.text and len(working.text.splitlines()) < 50
    with pytest.raises(ValueError, match="6 feature columns, and this can show 1 to 2"):
        explore.searching(data).render()


def test_points_pasted_over_the_example_keep_both_columns():
    building, searching, picture = pasted("26_kd_trees", "x,y\n2,3\n5,4\n9,6\n4,7\n8,1\n7,2")
    assert cells(building)[0][0][3] == "x = 7"
    assert "Nearest: row 6 at 1.5811" in searching.text
    assert "found by measuring" in picture.render()


def test_a_query_of_the_wrong_length_is_explained():
    _, searching, _ = pasted("26_kd_trees", "a,b,c\n2,3,1\n5,4,7")
    assert "needs 3 numbers" in searching.reason


@pytest.mark.parametrize("leaf_size", [None, 4])
def test_each_box_lies_in_its_cell(leaf_size):
    tree = KDTree(np.random.default_rng(0).integers(9, size=(90, 2)), leaf_size=leaf_size)
    for node in tree.nodes:
        cell = kd_trees.cells(tree)[node]
        assert (np.diff([cell.low, *node.box, cell.high], axis=0) >= 0).all()
        assert len(node.rows) <= (leaf_size or 1)


def test_the_bounding_box_in_the_text():
    box = KDTree(datasets.athletes().X).root.right.right.box
    assert np.array_equal(box, [[5.25, 8], [8.25, 9.5]])


def test_sixteen_times_the_points_need_less_than_twice_the_distances():
    queries = [(0.72, 0.34), *np.random.default_rng(0).random((40, 2))]
    few, many = (
        np.array([cost.crowd(N, "square", 0).nearest(q).examined for q in queries])
        for N in (255, 4095)
    )
    assert round(few.mean()) == 9 and many[0] < 2 * few[0] and np.mean(many < 2 * few) > 0.7


def test_two_features_need_about_one_percent_of_the_distances():
    assert "1% at d = 2," in cost.many_dimensions().render()
