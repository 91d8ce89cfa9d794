"""Lecture 6: the three steps of the proof of the VC bound, on four customers and their ghosts."""

from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import heads_distribution, sign
from mlcore.inputs import Array
from widgets import NewSample, Scene, Stops, explorer, plots
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, RED, tint
from widgets.text import E_IN, E_OUT, num, sub

REAL, GHOST = np.array([0.7, 0.75, 0.85, 0.95]), np.array([0.1, 0.3, 0.5, 0.8])
N, A, EPS = len(REAL), 0.65, 0.6
BOTH, ERRORS = np.sort([*REAL, *GHOST]), np.arange(N + 1) / N
SPLITS = sorted(  # by the mistakes in the real sample, with the text's split first
    map(list, combinations(range(2 * N), N)),
    key=lambda rows: (np.sum(BOTH[rows] <= A), set(BOTH[rows]) != set(REAL)),
)
E_GHOST, SIZE = sub("E′", "in"), (8.0, 3.0)


def error(x: Array, a: float) -> float:
    """The target is always +1, so the ray is wrong on the incomes up to its threshold."""
    return float(np.mean(x <= a))


def _panels(fig: Figure, entries: dict[str, plots.Style]) -> list[Axes]:
    line, other = fig.subplots(1, 2)
    plots.panel(line, "income x", "", (0, 1), (-0.6, 1.6), title="The ray on both samples")
    line.set_yticks([0, 1], ["ghost", "real"])
    line.hlines([0, 1], 0, 1, color=PALE, linewidth=1)
    plots.legend(fig, {"approved: right": plots.PLUS, "refused: wrong": plots.MINUS, **entries})
    return [line, other]


def _samples(ax: Axes, real: Array, ghost: Array, a: float) -> str:
    ax.axvspan(0, a, color=tint(RED), zorder=0)
    ax.axvline(a, color=INK, linewidth=1.2)
    x = np.append(real, ghost)
    plots.points(ax, np.column_stack([x, np.repeat([1, 0], N)]), sign(x - a), size=8)
    return f"{E_IN} = {num(error(real, a))} and {E_GHOST} = {num(error(ghost, a))}"


def _ghost_panels(fig: Figure) -> list[Axes]:
    entries = {f"within ε/2 of {E_OUT}": {"facecolor": GREEN}, "this ghost sample": plots.RING}
    line, bars = _panels(fig, entries)
    plots.panel(bars, f"ghost error {E_GHOST}", "probability", (-0.15, 1.15), (0, 0.5))
    bars.set(xticks=ERRORS, title="All possible ghost samples")
    colors = [GREEN if abs(e - A) <= EPS / 2 else PALE for e in ERRORS]
    plots.bars(bars, ERRORS, heads_distribution(N, mu=A), width=0.12, facecolors=colors)
    for x, name in ((0, E_IN), (A, E_OUT)):
        bars.vlines(x, 0, 0.43, color=INK, linewidth=1, linestyle="--")
        bars.text(x, 0.44, name, ha="center", va="bottom")
    return [line, bars]


@explorer(stage=_ghost_panels, size=SIZE, seed=NewSample())
def ghost_for_one_ray(seed: int) -> Scene:
    """The real sample is bad for this ray. Where does the error on a ghost sample fall?"""
    ghost = np.random.default_rng(seed).random(N) if seed else GHOST  # start on the text's case
    e = error(ghost, A)

    def draw(axes: list[Axes]) -> str:
        errors = _samples(axes[0], REAL, ghost, A)
        axes[1].plot(e, heads_distribution(N, mu=A)[round(N * e)], **plots.RING)
        within = "is" if abs(e - A) <= EPS / 2 else "is not"
        return (
            f"The ray at {A} has {errors}. "
            f"So {E_GHOST} {within} within ε/2 = {EPS / 2} of {E_OUT} = {A}."
        )

    return Scene(draw)


def _count_panels(fig: Figure) -> list[Axes]:
    styles: dict[str, plots.Style] = {
        f"real {E_IN}": {"color": BLUE, "linewidth": 3},
        f"ghost {E_GHOST}": {"color": ORANGE},
    }
    line, errors = _panels(fig, {**styles, "the same dichotomy": {"facecolor": tint(GREEN, 0.25)}})
    plots.panel(errors, "threshold a", "error", (0, 1), (-0.05, 1.15), title="The 9 dichotomies")
    errors.set_yticks(ERRORS)
    errors.vlines(BOTH, -0.05, 1.15, color=PALE, linewidth=1)
    for x, style in zip((REAL, GHOST), styles.values(), strict=True):
        errors.step([0, *x, 1], [*ERRORS, 1], where="post", **style)
    for n, x in enumerate((np.append(0, BOTH) + np.append(BOTH, 1)) / 2):
        errors.text(x, 1.08, str(n + 1), ha="center", va="center")
    return [line, errors]


THRESHOLDS = (0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.6, A, 0.72, 0.77, 0.82, 0.9, 0.98)


@explorer(stage=_count_panels, size=SIZE, a=Stops("threshold a", THRESHOLDS, start=A))
def rays_on_both_samples(a: float) -> Scene:
    """How many different dichotomies do rays give on the eight points?"""
    n = int(np.sum(a >= BOTH))
    left, right = [0, *BOTH, 1][n : n + 2]

    def draw(axes: list[Axes]) -> str:
        errors = _samples(axes[0], REAL, GHOST, a)
        axes[1].axvspan(left, right, color=GREEN, alpha=0.25, linewidth=0)
        axes[1].plot([a, a], [error(REAL, a), error(GHOST, a)], "o:", linewidth=1)
        return (
            f"Every threshold between {num(left)} and {num(right)} gives dichotomy {n + 1} of "
            f"{len(BOTH) + 1}. All these rays have {errors}."
        )

    return Scene(draw)


SPLIT_ERRORS = np.array([error(BOTH[rows], A) for rows in SPLITS])


def _split_panels(fig: Figure) -> list[Axes]:
    entries = {"the samples differ": {"facecolor": ORANGE}, "this split": plots.RING}
    line, bars = _panels(fig, entries)
    plots.panel(bars, E_IN, "splits", (-0.15, 0.9), (0, 40), title=f"All {len(SPLITS)} splits")
    values, counts = np.unique(SPLIT_ERRORS, return_counts=True)
    middle = error(BOTH, A)
    colors = [ORANGE if abs(e - middle) > EPS / 4 else PALE for e in values]
    bars.set_xticks(values)
    plots.bars(bars, values, counts, width=0.04, facecolors=colors)
    bars.vlines(middle + np.array([-1, 1]) * EPS / 4, 0, 34, color=GREY, linestyle="--", lw=1)
    bars.text(middle, 35, "within ε/4 of 3/8", ha="center", va="bottom")
    return [line, bars]


@explorer(stage=_split_panels, size=SIZE)
def every_split() -> Scene:
    """The eight points are fixed. In how many splits do the two samples differ?"""

    def draw(axes: list[Axes], t: int) -> str:
        rows, e = SPLITS[t], SPLIT_ERRORS[t]
        ghost = np.delete(BOTH, rows)
        errors, apart = _samples(axes[0], BOTH[rows], ghost, A), abs(e - error(ghost, A))
        axes[1].plot(e, np.sum(e == SPLIT_ERRORS), **plots.RING)
        than = "more" if apart > EPS / 2 else "less"
        return (
            f"In this split, {errors}. They are {num(apart)} apart, "
            f"which is {than} than ε/2 = {EPS / 2}."
        )

    return Scene(draw, steps=len(SPLITS), unit="split")
