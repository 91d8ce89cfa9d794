"""Lecture 5: bad events that overlap, dichotomies on points that you drag, and growth functions."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from math import e, log10

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    HYPOTHESIS_SETS,
    Dichotomies,
    break_point,
    dichotomies_of,
    growth_function,
    hoeffding_bound,
)
from mlcore.inputs import Array
from mlcore.ties import ROUNDING
from widgets import Choice, Drag, NewSample, Prediction, Scene, Slider, Stops, explorer, plots
from widgets.plots.labellings import (
    KEY,
    UNIT,
    chord,
    gallery,
    gallery_board,
    number_points,
    on_circle,
)
from widgets.plots.style import BLUE, GREY, INK, PURPLE, RED, tint
from widgets.text import E_IN, E_OUT, count, num, sup

CELLS, RUNS, POINTS = 512, 2000, 100
RAYS = tuple(2**i for i in range(10))


@lru_cache(maxsize=2)
def ray_gaps(seed: int) -> Array:
    """E_in − E_out by run and ray. The target is always +1, so E_out is the threshold."""
    cell = np.random.default_rng(seed).integers(CELLS, size=(RUNS, POINTS))
    counts = np.bincount((cell + CELLS * np.arange(RUNS)[:, None]).ravel(), minlength=RUNS * CELLS)
    below = np.cumsum(counts.reshape(RUNS, CELLS), axis=1)
    return below / POINTS - np.arange(1, CELLS + 1) / CELLS


def _spread(M: int) -> Array:
    """M evenly spaced rays, with the middle one among them."""
    return np.sort((CELLS // 2 - 1 + np.arange(M) * (CELLS // M)) % CELLS)


@lru_cache(maxsize=8)
def bad_chances(eps: float, seed: int) -> Array:
    """For each M: the fraction of runs with some bad ray, and the sum of each ray's fraction."""
    bad = np.abs(ray_gaps(seed)) > eps + ROUNDING
    chosen = [bad[:, _spread(M)] for M in RAYS]
    return np.array([[b.any(axis=1).mean(), b.sum() / RUNS] for b in chosen])


def _overlap_panels(fig: Figure) -> list[Axes]:
    one, many = fig.subplots(1, 2)
    plots.panel(one, "threshold a", f"{E_IN} − {E_OUT}", (0, 1.02), (-0.25, 0.25))
    plots.panel(many, "rays M", "probability", (0.8, 640), (5e-4, 500), log="xy")
    one.set_title("One bad data set")
    many.set_title(f"{RUNS:,} data sets")
    many.axhline(1, color=GREY, linewidth=0.8)
    entries: dict[str, plots.Style] = {
        "within ε": {"facecolor": tint(GREY)},
        "bad for some ray": {"color": RED, "marker": "."},
        "union bound (measured)": {"color": INK, "linestyle": "--"},
        "2M·exp(−2ε²N)": {"color": BLUE, "linestyle": ":"},
    }
    plots.legend(fig, entries)
    return [one, many]


MANY_RAYS = Prediction(
    "many-rays",
    "A data set has 100 examples, and ε = 0.12. It is bad for the ray with a = 0.5 about 1 time in "
    "80. How often is it bad for at least one of 512 rays?",
    {
        "About 1 time in 80": "Rays that are far apart are often bad on different data sets.",
        "About 1 time in 10": "Each new ray is almost the same as an old ray, so it adds little.",
        "About 1 time in 2": "After the first few dozen rays, a new ray adds very little.",
        "Almost always": "That would be true if the rays were bad independently of each other.",
    },
    answer="About 1 time in 10",
    explanation="In the right panel, the solid curve becomes almost flat. The dashed curve is the "
    "union bound, and it keeps rising.",
    start={"M": 512},
)


@explorer(
    stage=_overlap_panels,
    predictions=[MANY_RAYS],
    M=Stops("rays M", RAYS, start=64),
    eps=Stops("tolerance ε", (0.1, 0.12, 0.14), start=0.12),
    seed=NewSample(),
)
def overlapping_rays(M: int, eps: float, seed: int) -> Scene:
    """Does twice as many hypotheses mean twice the probability of bad data?"""
    gaps, (some, total), i = ray_gaps(seed), bad_chances(eps, seed).T, RAYS.index(M)
    worst = np.abs(gaps).max(axis=1)
    shown = gaps[np.abs(worst - 0.165).argmin(), _spread(M)]  # a run that is bad at every ε
    a, bad = (_spread(M) + 1) / CELLS, np.abs(shown) > eps + ROUNDING

    def draw(axes: list[Axes]) -> str:
        one, many = axes
        one.axhspan(-eps, eps, color=tint(GREY), zorder=0)
        one.plot(a[~bad], shown[~bad], ".", color=GREY, markersize=4)
        one.plot(a[bad], shown[bad], ".", color=RED)
        many.plot(RAYS, hoeffding_bound(POINTS, eps, RAYS), ":", color=BLUE)
        many.plot(RAYS, total, "--")
        many.plot(RAYS, some, ".-", color=RED)
        many.plot([M, M], [some[i], total[i]], **plots.RING)
        return (
            f"With {count(M, 'ray')} and N = {POINTS}, a fraction {num(some[i], 3)} of the data "
            f"sets were bad for some ray. Adding the rays' own fractions gives "
            f"{num(total[i], 3)}. The data set on the left is bad for {count(bad.sum(), 'ray')}."
        )

    return Scene(draw)


def _path(H: str, y: tuple[int, ...], h: Array) -> Array:
    """A hypothesis as a run of line segments in its tile."""
    if H == "lines":
        return chord(h if len(set(y)) > 1 else np.array([1.22, 1, 0]))  # well clear of the points
    if H == "convex sets":
        return np.vstack([h, h[:1]])
    return np.column_stack([np.append(h, 2)[:2], [-0.5, -0.5]])


def _gallery_scene(H: str, X: Array, found: Dichotomies) -> Scene:
    most = growth_function(H, len(X))

    def draw(axes: list[Axes]) -> str:
        plane, tiles = axes
        plane.plot(*X.T, "o")
        number_points(plane, X)
        gallery(tiles, X, {y: _path(H, y, h) for y, h in found.witnesses.items()})
        return (
            f"On these points, {H} give {len(found)} of the {2 ** len(X)} labellings"
            f"{', so the points are shattered' * found.shattered}. "
            + ("No layout gives more." if len(found) == most else f"The best layout gives {most}.")
        )

    return Scene(draw)


def _gallery_panels(fig: Figure, flat: bool = False) -> list[Axes]:
    plane, tiles = fig.subplots(1, 2, width_ratios=[1, 2.5])
    plots.panel(plane, "x" if flat else "x₁", "" if flat else "x₂", UNIT, UNIT, equal=True)
    if flat:
        # Less than half a snap high, so that a dragged point stays on the line.
        plane.set(ylim=(-0.04, 0.04), yticks=[], aspect="auto", box_aspect=0.4)
        plane.spines["left"].set_visible(False)
        plane.axhline(0, color=GREY, linewidth=0.8)
    plots.legend(fig, KEY)
    return [plane, gallery_board(tiles)]


FIVE = Prediction(
    "lines-on-five",
    "Five points have 32 labellings. You may put the points anywhere in the plane. What is the "
    "largest number of these labellings that lines can give?",
    {
        "16": "Either side of a line can be +1, and most layouts allow more than 16.",
        "22": "Every layout of five points has at least ten impossible labellings.",
        "28": "The fifth point cannot always take both labels, so it does not double the count.",
        "32": "Three points can be shattered, but no layout of four or more points can.",
    },
    answer="22",
    explanation="The shaded pictures are the impossible labellings. Drag the points, and try to "
    "make them disappear.",
    start={"N": 5},
)


@explorer(
    stage=_gallery_panels,
    predictions=[FIVE],
    size=(8.0, 3.3),
    H=Choice("hypotheses", ["lines", "convex sets"]),
    N=Slider("points N", 1, 5, start=3),
    X=Drag("Drag the points.", lambda N: on_circle(N), snap=0.1),
    presets={
        "Three on a line": {"N": 3, "X": [[-0.8, -0.4], [0, 0], [0.8, 0.4]]},
        "Four corners": {"N": 4},
        "One inside": {"N": 4, "X": [[-0.9, -0.7], [0.9, -0.7], [0, 0.9], [0, -0.1]]},
    },
)
def labellings_in_the_plane(H: str, N: int, X: Array) -> Scene:
    """Which labellings of these points can the hypotheses give?"""
    return _gallery_scene(H, X, dichotomies_of(H, X))


@explorer(
    stage=lambda fig: _gallery_panels(fig, flat=True),
    size=(8.0, 3.3),
    H=Choice("hypotheses", ["positive rays", "positive intervals"]),
    N=Slider("points N", 2, 5, start=3),
    X=Drag(
        "Drag the points along the line.",
        lambda N: np.column_stack([np.linspace(-0.9, 0.9, N).round(1), np.zeros(N)]),
        snap=0.1,
    ),
)
def labellings_on_a_line(
    H: str, N: int, X: Array, find: Callable[..., Dichotomies] = dichotomies_of
) -> Scene:
    """On a line, does it matter where the points are?"""
    return _gallery_scene(H, X * [1, 0], find(H, X[:, 0]))


FEW, MANY = np.arange(1, 9), np.unique(np.geomspace(1, 10_000, 120).astype(int))


def _growth_panels(fig: Figure) -> list[Axes]:
    counts, bound = fig.subplots(1, 2)
    plots.panel(counts, "points N", "dichotomies", (0.6, 8.4), (1.5, 350), log="y", whole="x")
    counts.set_yticks(2**FEW)
    counts.plot(FEW, 2**FEW, "--", color=GREY)
    plots.panel(bound, "points N", "2·m(N)·exp(−2ε²N)", (1, 10_000), (-10, 12), log="x")
    bound.set_yticks(range(-10, 11, 5), [sup("10", p) if p else "1" for p in range(-10, 11, 5)])
    bound.axhspan(0, 12, color=tint(GREY), zorder=0)
    entries: dict[str, plots.Style] = {
        "all labellings": {"color": GREY, "linestyle": "--"},
        "this hypothesis set": {"color": PURPLE},
        "smallest break point": plots.RING,
        "above 1: no information": {"facecolor": tint(GREY)},
    }
    plots.legend(fig, entries)
    return [counts, bound]


@explorer(
    stage=_growth_panels,
    H=Choice("hypotheses", HYPOTHESIS_SETS, start="lines"),
    eps=Stops("tolerance ε", (0.05, 0.1, 0.2, 0.3), start=0.1),
)
def growth_curves(H: str, eps: float) -> Scene:
    """Does the growth function times the exponential fall towards zero?"""
    counts, k = [growth_function(H, int(N)) for N in FEW], break_point(H)

    def power(N: int) -> float:
        return log10(2 * growth_function(H, N)) - 2 * eps**2 * N * log10(e)

    def draw(axes: list[Axes]) -> str:
        left, right = axes
        left.plot(FEW, counts, ".-", color=PURPLE)
        right.plot(MANY, [power(int(N)) for N in MANY], color=PURPLE)
        if k is None:
            return f"For {H} there is no break point, and the product keeps rising."
        left.plot(k, counts[k - 1], **plots.RING)
        first = bisect_left(range(MANY[-1]), True, lo=1, key=lambda N: power(N) < 0)
        return (
            f"For {H}, the smallest break point is {k}: m({k}) = {counts[k - 1]} < {2**k}. "
            f"The product first drops below 1 at N = {first:,}."
        )

    return Scene(draw)
