from itertools import combinations

import numpy as np
import pytest
from matplotlib.collections import PolyCollection

from mlcore import datasets, decision_tree, regression_tree
from tests.sweep import flaws
from widgets.plots.boards import board, clipped, width_of
from widgets.plots.canvas import Canvas
from widgets.plots.splits import score_bars
from widgets.tree_plots import draw_tree, tree_picture


def of(data, learn=decision_tree):
    return learn(data.X, data.y, names=data.names)


def awkward():
    rng = np.random.default_rng(0)
    levels = ["$5-$10", "<b>", "天氣晴朗" * 9, "two\nlines", "W" * 300]
    X = rng.choice(levels, (60, 3))
    return decision_tree(X, rng.choice(levels, 60), names=["$$", "a|b", "long name " * 20])


TREES = {
    "vegetation": lambda: of(datasets.vegetation()),
    "penguins": lambda: of(datasets.penguins()),
    "bikes": lambda: of(datasets.bike_rentals(), regression_tree),
    "one leaf": lambda: decision_tree([1, 2], ["a", "a"]),
    "a chain": lambda: decision_tree(np.arange(80), np.arange(80) % 2),
    "an ID column": lambda: decision_tree([f"id{n}" for n in range(300)], np.arange(300) % 3),
    "awkward names": awkward,
}


@pytest.mark.parametrize("name", TREES)
def test_no_box_or_word_overlaps_another_or_leaves_the_picture(name):
    tree = TREES[name]()
    for width, height in ((800, 400), (320, 200)):
        canvas = Canvas(
            lambda fig, box=(0, 0, width, height): board(fig, box), (width / 100, height / 100)
        )
        with canvas.frame(lambda ax: draw_tree(ax, tree)):
            assert not flaws(canvas)
            (nodes,) = [c for c in canvas.axes.collections if isinstance(c, PolyCollection)]
            found = [path.get_extents() for path in nodes.get_paths()]
        assert not [1 for a, b in combinations(found, 2) if a.overlaps(b)]
        assert all(0 <= b.x0 < b.x1 <= width and 0 <= b.y0 < b.y1 <= height for b in found)


def test_a_picture_says_when_it_is_folded():
    assert "fold" not in tree_picture(TREES["vegetation"]()).text
    assert "fold" in tree_picture(TREES["vegetation"](), max_depth=1).text
    assert "fold" in tree_picture(TREES["a chain"]()).text
    assert "1 leaf" in tree_picture(TREES["one leaf"]()).text


def test_a_narrow_tree_of_depth_15_is_drawn_whole():
    tree = decision_tree(np.arange(16), np.arange(16) % 2)
    assert tree.depth == 15 and "fold" not in tree_picture(tree).text


def words(draw, width, height):
    canvas = Canvas(lambda fig: board(fig, (0, 0, width, height)), (width / 100, height / 100))
    with canvas.frame(draw):
        return {label.get_text() for label in canvas.axes.texts}


def test_long_levels_stay_whole_when_there_is_room():
    levels = ["household income 20 to 30 thousand", "household income 30 to 40 thousand"]
    tree = decision_tree(levels, ["no", "yes"])
    assert set(levels) <= words(lambda ax: draw_tree(ax, tree), 800, 200)


@pytest.mark.parametrize("best, kept", [("a", "ab"), ("d", "cd")])
def test_crowded_bars_keep_the_runner_up_whether_high_or_low_wins(best, kept):
    scores = {"a": 1, "b": 2, "c": 3, "d": 4}
    found = words(lambda ax: score_bars(ax, "score", scores, [best], 4), 300, 70)
    assert found & set(scores) == set(kept)


def test_only_a_tree_can_be_pictured():
    with pytest.raises(ValueError, match="tree is a Table"):
        tree_picture(datasets.spam())


def test_clipping_keeps_both_ends_of_a_name():
    short = clipped("first " + "x" * 500 + " end", 120, 9)
    assert short.startswith("first") and short.endswith("end") and width_of(short, 9) <= 120
