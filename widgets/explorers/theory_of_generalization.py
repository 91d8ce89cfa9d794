"""Lecture 6: what a break point forbids, the table of B(N, k), and the ghost sample."""

from functools import lru_cache
from math import comb, log

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    all_labellings,
    bounding_function,
    bounding_table,
    growth_function,
    log_growth_bound,
    shattered_columns,
    vc_bound,
)
from mlcore.inputs import Array
from mlcore.ties import ROUNDING
from widgets import (
    Choice,
    Click,
    NewSample,
    Prediction,
    Scene,
    Slider,
    Target,
    explorer,
    plots,
    progress,
)
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, RED, tint
from widgets.text import E_IN, E_OUT, count, num, sub
from widgets.worked.theory_of_generalization import fullest

SLOTS = 16
CHOSEN, BLOCKED, SHATTERED = tint(GREEN, 0.3), PALE, tint(ORANGE, 0.55)
LISTED: plots.Style = {"edgecolor": INK, "linewidth": 2.5}


def _slots(N: int) -> Array:
    """Where each labelling stands across the board."""
    return np.arange(2**N) + (SLOTS - 2**N) // 2


def _strips(N: int) -> list[Target]:
    return [Target(x, (N + 1) / 2, size=(0.8, N - 0.1)) for x in _slots(N)]


def _toggled(value: tuple[int, ...], target: int) -> tuple[int, ...]:
    return tuple(sorted({*value} ^ {target}))


def _list_board(fig: Figure) -> Axes:
    entries: dict[str, plots.Style] = {
        "in your list": {"facecolor": CHOSEN, **LISTED},
        "safe to add": {"facecolor": "white", "edgecolor": GREY},
        "not safe": {"facecolor": BLOCKED, "edgecolor": GREY},
        "shattered points": {"facecolor": SHATTERED},
    }
    plots.legend(fig, entries)
    return plots.board(fig.subplots(), (-1.5, SLOTS - 0.4), (4.7, 0.3))


LONGEST = Prediction(
    "longest-list",
    "Four points have 16 labellings. You make a list of them, in which no pair of points shows "
    "all four patterns. How long can the list be?",
    {
        "12": "Twelve would be right if the rule applied to one pair only. It applies to all six.",
        "8": "That is half of the labellings. The six pairs together forbid more than half.",
        "5": "Any sixth labelling completes the four patterns on some pair.",
    },
    answer="5",
    explanation="The list starts with three labellings. Add white columns until none is left. "
    "Remove some, and try a different list.",
    start={"N": 4},
)


@explorer(
    stage=_list_board,
    predictions=[LONGEST],
    size=(8.0, 2.6),
    N=Choice("points N", {"3": 3, "4": 4}),
    k=Choice("break point k", {"2": 2, "3": 3}),
    chosen=Click(
        "Click a column to add or remove it.", lambda N: (0, 1, 2), on=_toggled, targets=_strips
    ),
    presets={
        "A shattered pair": {"N": 3, "k": 2, "chosen": (0, 1, 2, 3)},
        "A full list of four points": {
            "N": 4,
            "k": 3,
            "chosen": tuple(map(all_labellings(4).index, fullest(4, 3))),
        },
    },
)
def add_dichotomies(N: int, k: int, chosen: tuple[int, ...]) -> Scene:
    """How many dichotomies can you collect before some k points are shattered?"""
    Y, x = np.array(all_labellings(N)), _slots(N)
    broken = shattered_columns(Y[list(chosen)], k)
    others = [i for i in range(len(Y)) if i not in chosen]
    safe = [i for i in others if not shattered_columns(Y[[*chosen, i]], k)]
    faces = [CHOSEN if i in chosen else "white" if i in safe else BLOCKED for i in range(len(Y))]

    def draw(ax: Axes) -> str:
        plots.bars(ax, x, N - 0.1, bottom=0.55, width=0.8, facecolors=faces, edgecolors=GREY)
        plots.bars(ax, x[list(chosen)], N - 0.1, bottom=0.55, width=0.8, facecolor="none", **LISTED)
        for n in broken[0] if broken else ():
            plots.bars(ax, x[list(chosen)], 0.7, bottom=n + 0.65, width=0.6, facecolor=SHATTERED)
        places = np.column_stack([np.repeat(x, N), np.tile(np.arange(1, N + 1), len(Y))])
        plots.points(ax, places, Y.ravel(), size=9)
        for n in range(1, N + 1):
            ax.text(x[0] - 1, n, sub("x", n), ha="center", va="center", size=11)
        held = f"Your list has {count(len(chosen), 'dichotomy', 'dichotomies')}"
        if broken:
            names = ", ".join(sub("x", n + 1) for n in broken[0])
            return (
                f"{held}, and shows all {2**k} patterns on {names}. Break point {k} forbids that."
            )
        return (
            f"{held} of the {2**N}, and shatters no {k} points. "
            f"Safe choices for the next one: {len(safe)}."
        )

    return Scene(draw)


ROWS, COLUMNS, SIZES = 8, 6, np.arange(1, 31)


def _table_panels(fig: Figure) -> list[Axes]:
    grid, curves = fig.subplots(1, 2)
    plots.panel(grid, "break point k", "points N", (0.5, COLUMNS + 0.5), (ROWS + 0.5, 0.5))
    grid.set(xticks=range(1, COLUMNS + 1), yticks=range(1, ROWS + 1))
    for (n, j), B in bounding_table(ROWS, COLUMNS).items():
        grid.text(j, n, str(B), ha="center", va="center", color=GREY if n < j else INK)
    plots.panel(curves, "points N", "dichotomies", (0, 31), (0.5, 2e9), log="y")
    curves.plot(SIZES, 2.0**SIZES, "--", color=GREY)
    entries: dict[str, plots.Style] = {
        "this cell": {"facecolor": tint(PURPLE, 0.3)},
        "its parents": {"facecolor": tint(GREEN, 0.3)},
        "all labellings": {"color": GREY, "linestyle": "--"},
        "polynomial bound": {"color": BLUE, "linestyle": ":"},
        "B(N, k)": {"color": PURPLE},
    }
    plots.legend(fig, entries)
    return [grid, curves]


FRACTION = Prediction(
    "fraction-left",
    "With break point 3, a list can hold 11 of the 16 labellings of four points. What fraction of "
    "the labellings of 30 points can it hold?",
    {
        "About a half": "The fraction is a half at five points, and it keeps falling.",
        "About one in a thousand": "The fraction is already below that at 18 points.",
        "Less than one in a million": "B(30, 3) is 466, and there are over 10⁹ labellings.",
    },
    answer="Less than one in a million",
    explanation="In the right panel, B(N, k) equals the number of all labellings while N is below "
    "k. After that it rises much more slowly. The vertical axis is logarithmic.",
)


@explorer(
    stage=_table_panels,
    predictions=[FRACTION],
    N=Slider("points N", 1, ROWS, start=4),
    k=Slider("break point k", 1, COLUMNS, start=3),
)
def bounding_cells(N: int, k: int) -> Scene:
    """Where does each cell come from, and how fast does its column grow?"""
    B, parents = bounding_table(N, k), [(N - 1, k), (N - 1, k - 1)] if min(N, k) > 1 else []
    column = [bounding_function(int(n), k) for n in SIZES]

    def draw(axes: list[Axes]) -> str:
        grid, curves = axes
        for (n, j), color in zip([(N, k), *parents], (PURPLE, GREEN, GREEN), strict=False):
            # The numbers belong to the stage, so the shading must let them show through.
            plots.bars(grid, [j], 0.9, bottom=n - 0.45, width=0.9, facecolor=color, alpha=0.3)
        curves.plot(SIZES, np.exp(log_growth_bound(SIZES, k - 1)), ":", color=BLUE)
        curves.plot(SIZES, column, color=PURPLE, marker="o", markevery=[N - 1])
        names = " + ".join(f"B{cell}" for cell in parents)
        terms = f"{names} = {' + '.join(str(B[cell]) for cell in parents)} = " if parents else ""
        return (
            f"B({N}, {k}) = {terms}{B[N, k]}, out of {2**N} labellings. At N = {SIZES[-1]} this "
            f"column allows {column[-1]:,}, out of {2 ** int(SIZES[-1]):,}."
        )

    return Scene(draw)


SAMPLES, RUNS, EPS = (30, 100, 500), 1000, np.arange(1, 201) / 200
STEPS: dict[str, plots.Style] = {
    "true P[bad] (measured)": {"color": RED},
    "1. ghost (measured)": {"color": ORANGE, "linestyle": "-."},
    "2. union (exact)": {"color": GREEN, "linestyle": "--"},
    "3. VC bound": {"color": PURPLE, "linestyle": ":"},
}
STAIRS: dict[str, plots.Style] = {
    E_IN: {"color": BLUE, "linewidth": 2.2},
    sub("E′", "in"): {"color": ORANGE, "linewidth": 1.1},
}


def _chain(rng: np.random.Generator, N: int) -> Array:
    """The four sides of the proof at each ε, for positive rays and a target that is always +1."""
    x = np.sort(rng.random((RUNS, N)))
    ahead = np.arange(1, N + 1) / N - x
    gap = np.maximum(ahead, 1 / N - ahead).max(axis=1)
    # From left to right, the points of two samples come in a random order.
    order = rng.permuted(np.tile(np.repeat([1, -1], N), (RUNS, 1)), axis=1)
    ghost_gap = np.abs(order.cumsum(axis=1)).max(axis=1) / N
    half = EPS[:, None] / 2 + ROUNDING
    dichotomies = growth_function("positive rays", 2 * N)
    return np.array(
        [
            np.mean(gap > EPS[:, None], axis=1),
            2 * np.mean(ghost_gap > half, axis=1),
            2 * dichotomies * worst_split(N),
            vc_bound(N, 1, EPS),
        ]
    )


@lru_cache(maxsize=len(SAMPLES))
def worst_split(N: int) -> Array:
    """At each ε, the probability that one ray's errors on a random split differ by over ε/2.

    It is the largest such probability over the number of mistakes that the ray makes on all 2N.
    """
    log_ways = np.array([log(comb(N, j)) for j in range(N + 1)])
    i, j = np.indices((N + 1, N + 1))
    ways = np.zeros((2 * N + 1, N + 2))  # by mistakes in all, and by the halves' difference
    np.add.at(ways, (i + j, np.abs(i - j)), np.exp(log_ways[i] + log_ways[j] - log_ways.max()))
    at_least = np.cumsum(ways[:, ::-1], axis=1)[:, ::-1]
    beyond = np.floor(N * (EPS / 2 + ROUNDING)).astype(int) + 1
    return np.asarray((at_least[:, beyond] / at_least[:, :1]).max(axis=0))


@lru_cache(maxsize=4)
def chains(seed: int) -> Array:
    rng = np.random.default_rng(seed)
    return np.array([_chain(rng, N) for N in progress(SAMPLES)])


def _ghost_panels(fig: Figure) -> list[Axes]:
    one, tails = fig.subplots(1, 2)
    plots.panel(one, "threshold a", "error of the ray", title="A real sample and a ghost sample")
    one.plot([0, 1], [0, 1], linewidth=1, label=E_OUT)
    for label, style in STAIRS.items():
        one.plot([], [], label=label, **style)
    one.legend(loc="upper left")
    plots.panel(tails, "tolerance ε", "probability, or its bound", (0, 1), (0.005, 1e4), log="y")
    tails.set_title("The bound after each step")
    tails.axhspan(1, 1e4, color=tint(GREY), zorder=0)
    tails.text(0.98, 7000, "above 1: no information", ha="right", va="top")
    tails.axhline(0.1, color=GREY, linewidth=0.8)
    plots.legend(fig, STEPS)
    return [one, tails]


@explorer(
    stage=_ghost_panels,
    step=-1,
    N=Choice("examples N", {str(N): N for N in SAMPLES}, start=100),
    seed=NewSample(),
)
def ghost_sample(N: int, seed: int) -> Scene:
    """How much does each step of the proof add to the bound?"""
    chain = chains(seed)[SAMPLES.index(N)]
    pair = np.sort(np.random.default_rng(seed).random((2, N)))
    reached = [num(EPS[c <= 0.1][0]) if c.min() <= 0.1 else "above 1" for c in chain]

    def draw(axes: list[Axes], t: int) -> str:
        one, tails = axes
        for x, style in zip(pair[: t + 1], STAIRS.values(), strict=False):
            one.step([0, *x, 1], [*np.arange(N + 1) / N, 1], where="post", **style)
        for curve, style in zip(chain[: t + 1], STEPS.values(), strict=False):
            tails.plot(EPS, np.maximum(curve, 1e-9), **style)
        names = ("measured", "after step 1", "after step 2", "after step 3")
        found = "; ".join(f"{name}, {e}" for name, e in zip(names[: t + 1], reached, strict=False))
        return (
            f"The ε at which each curve falls to 0.1: {found}. "
            f"The measured curves use {RUNS:,} runs."
        )

    return Scene(draw, steps=len(STEPS), unit="proof step")
