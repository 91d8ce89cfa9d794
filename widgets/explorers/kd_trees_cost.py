"""Lecture 26: how many points a search measures, as N and the dimension grow."""

from functools import lru_cache
from math import gamma, pi

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from mlcore import KDTree
from mlcore.inputs import Array
from widgets import Choice, Drag, NewSample, Prediction, Scene, Stops, explorer, plots, progress
from widgets.explorers.kd_trees import QUERY
from widgets.plots import kd_trees
from widgets.plots.style import BLUE, GREY, INK, ORANGE, PURPLE
from widgets.text import num, sup

CROWDS = (15, 63, 255, 1023, 4095)
SIZES, DIMENSIONS, QUERIES = (63, 255, 1023), (1, 2, 3, 4, 6, 8, 12, 16), 8
SPECK: plots.Style = {"marker": ".", "linestyle": "none", "color": GREY}
ONE_PATH: plots.Style = {"color": INK, "linestyle": "--", "linewidth": 1.2}
BRUTE: plots.Style = {"color": INK, "linestyle": ":", "linewidth": 1.2}


@lru_cache(maxsize=20)
def crowd(N: int, shape: str, seed: int) -> KDTree:
    """A tree on points that fill the unit square or lie on a ring inside it."""
    X = np.random.default_rng(seed).random((N, 2))
    if shape == "ring":
        X = 0.5 + 0.45 * np.column_stack([np.cos(2 * pi * X[:, 0]), np.sin(2 * pi * X[:, 0])])
    return KDTree(X)


@lru_cache(maxsize=64)
def _measured(tree: KDTree, x: float, y: float) -> tuple[list[int], float]:
    steps = list(tree.search([x, y]))
    return [step.row for step in steps if step.row is not None], steps[-1].best.radius


def _crowd_panels(fig: Figure) -> list[Axes]:
    plane, cost = fig.subplots(1, 2, width_ratios=[4, 5])
    plots.panel(plane, "x₁", "x₂", equal=True)
    plots.panel(cost, "points N", "points measured", (11, 5600), (1, 6000), log="xy")
    cost.set_xticks(CROWDS)
    cost.plot(CROWDS, CROWDS, **BRUTE)
    cost.plot(CROWDS, np.log2(np.add(CROWDS, 1)), **ONE_PATH)
    measured = {**SPECK, "color": ORANGE, "markersize": 10}
    key = {"query": QUERY, "measured": measured, "all N": BRUTE, "one path, log₂(N + 1)": ONE_PATH}
    plots.legend(fig, key)
    return [plane, cost]


MORE_POINTS = Prediction(
    "kd-more-points",
    "Among 255 random points in a square, a search measures about 9. Now we use "
    "4,095 points, which is 16 times as many. How many does a search usually measure?",
    {
        "About 16 times as many": "That is true for brute force. The tree prunes most of the new "
        "points.",
        "About 4 times as many": "The cells become smaller, but the ball becomes smaller too.",
        "Less than twice as many": "The tree is only 4 levels deeper, and the ball reaches about "
        "as many cells as before.",
    },
    answer="Less than twice as many",
    explanation="One path from the root to a leaf has about log₂ N nodes. In the right panel, the "
    "number of measured points stays close to this dashed line.",
    start={"N": 4095},
)


@explorer(
    stage=_crowd_panels,
    predictions=[MORE_POINTS],
    query=Drag("Drag the star.", (0.72, 0.34), snap=0.02),
    N=Stops("points N", CROWDS, start=255),
    shape=Choice("points lie", {"in the square": "square", "on a ring": "ring"}),
    seed=NewSample(),
    presets={"Centre of the ring": {"shape": "ring", "query": (0.5, 0.5)}},
)
def many_points(query: Array, N: int, shape: str, seed: int) -> Scene:
    """How many of the N points does the search measure?"""
    trees = [crowd(size, shape, seed) for size in CROWDS if size <= N]
    tree = trees[-1]
    rows, radius = _measured(tree, *query)
    counts = [len(_measured(smaller, *query)[0]) for smaller in trees]

    def draw(axes: list[Axes]) -> str:
        plane, cost = axes
        plane.plot(*tree.X.T, **SPECK, markersize=4 if N < 1000 else 2, markeredgewidth=0)
        plane.plot(*tree.X[rows].T, ".", color=ORANGE, markersize=9, markeredgewidth=0)
        plane.add_artist(Circle((query[0], query[1]), radius, fill=False, color=BLUE, zorder=3))
        kd_trees.walls(plane, tree, tree.nodes[: min(31, N // 2)], 0.6)
        plane.plot(*query, **{**QUERY, "markersize": 9}, zorder=5)
        cost.plot(CROWDS[: len(counts)], counts, "o-", color=ORANGE)
        return (
            f"The search measured {len(rows):,} of {N:,} points ({num(100 * len(rows) / N, 1)}%). "
            f"One path from the root to a leaf has {tree.depth + 1}. "
            "Only the top splits are drawn."
        )

    return Scene(draw)


@lru_cache(maxsize=12)
def searches(N: int, shape: str, seed: int) -> Array:
    """(points measured, nearest distance), by dimension and query."""
    rng = np.random.default_rng(seed)
    results = np.empty((2, len(DIMENSIONS), QUERIES))
    for j, d in progress(list(enumerate(DIMENSIONS))):
        X = rng.random((QUERIES + SIZES[-1], d))
        if shape == "sheet":  # a unit square, turned at random in the d dimensions
            X = X[:, :2] @ np.linalg.qr(rng.normal(size=(d, d)))[0][:2]
        found = map(KDTree(X[QUERIES : QUERIES + N]).nearest, X[:QUERIES])
        results[:, j] = np.transpose([(best.examined, best.radius) for best in found])
    return results


def radius_for_one(N: int, d: int) -> float:
    """The radius of a ball whose volume is 1/N."""
    return float((gamma(d / 2 + 1) / N) ** (1 / d) / pi**0.5)


def _dimension_panels(fig: Figure) -> list[Axes]:
    measured, distance = fig.subplots(1, 2)
    plots.panel(measured, "dimension d", "points measured, %", (0.4, 16.6), (-3, 104))
    plots.panel(distance, "dimension d", "distance to the nearest point", (0.4, 16.6), (-0.04, 1.6))
    for ax in (measured, distance):
        ax.set_xticks(DIMENSIONS)
    distance.axhline(0.5, color=GREY, linewidth=0.8)
    distance.text(0.8, 0.53, "half the cube's side", color=GREY)
    key = {"one query": SPECK, "mean": {"color": PURPLE}, "one path": ONE_PATH}
    plots.legend(fig, {**key, "ball of volume 1/N": BRUTE})
    return [measured, distance]


HALF = Prediction(
    "kd-dimensions",
    "With 1,023 random points and 2 features, a search measures about 1% of the points. "
    "With how many features does it measure about half of the points?",
    {
        "About 8": "The percentage rises very quickly with the number of features.",
        "About 50": "With 50 features the search measures all the points.",
        "About 500": "The tree stops saving work long before the number of features is close to N.",
    },
    answer="About 8",
    explanation="In the left panel, the search measures about half of the points near d = 8, and "
    "almost all of them at d = 16.",
)


@explorer(
    stage=_dimension_panels,
    predictions=[HALF],
    N=Stops("points N", SIZES, start=1023),
    shape=Choice("points fill", {"the cube": "cube", "a flat sheet": "sheet"}),
    seed=NewSample(),
)
def many_dimensions(N: int, shape: str, seed: int) -> Scene:
    """In how many dimensions does the tree stop saving work?"""
    examined, distances = searches(N, shape, seed)
    percentages = 100 * examined / N
    filled = [d if shape == "cube" else min(d, 2) for d in DIMENSIONS]

    def draw(axes: list[Axes]) -> str:
        for ax, values in zip(axes, (percentages, distances), strict=True):
            ax.plot(np.repeat(DIMENSIONS, QUERIES), values.ravel(), **SPECK)
            ax.plot(DIMENSIONS, values.mean(axis=1), color=PURPLE)
        axes[0].axhline(100 * np.log2(N + 1) / N, **ONE_PATH)
        axes[1].plot(DIMENSIONS, [radius_for_one(N, d) for d in filled], **BRUTE)
        mean = dict(zip(DIMENSIONS, percentages.mean(axis=1), strict=True))
        at = ", ".join(f"{num(mean[d], 0)}% at d = {d}" for d in (2, 4, 8, 16))
        return (
            f"Percentage of the {N:,} points measured, averaged over {QUERIES} queries: {at}. "
            f"Here N is about {sup('2', round(np.log2(N)))}."
        )

    return Scene(draw)
