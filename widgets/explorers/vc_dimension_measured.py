"""Lecture 7: the VC bound beside errors that are really measured."""

from functools import lru_cache
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import growth_function, hoeffding_penalty, vc_penalty
from mlcore.inputs import Array
from widgets import Choice, NewSample, Prediction, Scene, Stops, explorer, plots, progress
from widgets.plots.style import GREEN, GREY, INK, PURPLE, tint
from widgets.text import D_VC, E_IN, E_OUT, num

DELTA, NOISES = 0.1, (0.05, 0.1, 0.3)
SIZES = (100, 300, 1000, 3000, 10_000, 30_000)
BINS = 2 ** np.arange(13)
FITS, RUNS = 20, 300
TRAINING: plots.Style = {**plots.TRAIN, "marker": "s", "markersize": 8, "fillstyle": "none"}


def _chances(f: Array, noise: float) -> Array:
    """The probability of each label (−1, then +1) with each equally likely input."""
    plus = np.where(f, 1 - noise, noise)
    return np.array([1 - plus, plus]) / len(f)


def _samples(rng: np.random.Generator, N: int, chances: Array, runs: int) -> Array:
    """The fraction of each (label, input) pair in each of several data sets."""
    return rng.multinomial(N, chances.ravel(), runs).reshape(runs, *chances.shape) / N


@lru_cache(maxsize=4)
def bin_errors(seed: int) -> Array:
    """Mean E_in and E_out of a majority vote in each bin, by noise, size and number of bins."""
    rng, x = np.random.default_rng(seed), (np.arange(BINS[-1]) + 0.5) / BINS[-1]
    f = np.searchsorted([0.21, 0.46, 0.71, 0.89, 0.96], x) % 2 == 1
    errors = np.empty((len(NOISES), len(SIZES), len(BINS), 2))
    for i, j in progress(list(np.ndindex(errors.shape[:2]))):
        truth = _chances(f, NOISES[i])
        seen = _samples(rng, SIZES[j], truth, FITS)
        for k in reversed(range(len(BINS))):
            plus = seen[:, 1] > seen[:, 0]
            errors[i, j, k] = [
                np.where(plus, p[..., 0, :], p[..., 1, :]).sum() / FITS for p in (seen, truth)
            ]
            seen, truth = (p[..., ::2] + p[..., 1::2] for p in (seen, truth))
    return errors


def _trade_panel(fig: Figure) -> Axes:
    ax = plots.panel(fig.subplots(), f"bins = {D_VC}", "error", (0.8, 5000), (0, 1.45), log="x")
    ax.set(xticks=BINS, yticks=np.arange(8) / 5)
    ax.axhspan(1, 1.45, color=tint(GREY), zorder=0)
    entries: dict[str, plots.Style] = {
        E_IN: TRAINING,
        E_OUT: {**plots.TEST, "marker": "x"},
        "error bar Ω": {"color": GREY, "linestyle": ":"},
        f"bound {E_IN} + Ω": {"color": PURPLE, "linestyle": "-."},
        "lowest point": plots.RING,
        "above 1": {"facecolor": tint(GREY)},
    }
    plots.legend(fig, entries)
    return ax


MORE_BINS = Prediction(
    "more-bins",
    "There are 3,000 examples, and 10% of the labels are flipped. With 4,096 bins the training "
    "error is only about 0.05. About how large is the error on new examples?",
    {
        "0.05": "No model can predict the flipped labels, so the error is at least 0.1.",
        "0.1": "That is the smallest possible error. Models with far fewer bins come near it.",
        "0.3": "About half of the bins are empty, and most of the others have one example.",
    },
    answer="0.3",
    explanation="At the right end of the figure, the training error is smallest and the gap is "
    "largest.",
)


@explorer(
    stage=_trade_panel,
    predictions=[MORE_BINS],
    N=Stops("examples N", SIZES, start=3000),
    noise=Stops("flipped labels", NOISES, start=0.1),
    seed=NewSample(),
)
def trade_off(N: int, noise: float, seed: int) -> Scene:
    """Is the most complex model the best one?"""
    e_in, e_out = bin_errors(seed)[NOISES.index(noise), SIZES.index(N)].T
    omega = vc_penalty(N, BINS, DELTA)
    bound = e_in + omega
    best, safest = e_out.argmin(), bound.argmin()

    def draw(ax: Axes) -> str:
        ax.plot(BINS, e_in, **TRAINING)
        ax.plot(BINS, e_out, marker="x", **plots.TEST)
        ax.plot(BINS, omega, ":", color=GREY)
        ax.plot(BINS, bound, "-.", color=PURPLE)
        ax.plot(BINS[[best, safest]], [e_out[best], bound[safest]], **plots.RING)
        return (
            f"Means over {FITS} data sets, with δ = {DELTA}. {E_OUT} is lowest, "
            f"{num(e_out[best], 2)}, at {D_VC} = {BINS[best]}. The bound is lowest, "
            f"{num(bound[safest], 2)}, at {D_VC} = {BINS[safest]}."
        )

    return Scene(draw)


VALUES = (5, 30)
BARS = {
    "1. the chosen g": GREEN,
    "2. the worst h": GREEN,
    "3. union bound": GREEN,
    "4. Hoeffding": PURPLE,
    "5. ghost sample": PURPLE,
    "6. growth function": PURPLE,
    "7. VC bound": PURPLE,
}


def _ladder(rng: np.random.Generator, K: int, noise: float, N: int) -> list[float]:
    """The seven error bars, for positive intervals on inputs that take K values."""
    x = np.arange(K)
    H = np.array([(a <= x) & (x < b) for a, b in [(0, 0), *combinations(range(K + 1), 2)]])
    wrong = np.hstack([H, ~H]).T.astype(float)
    truth = _chances((x >= 0.2 * K) & (x < 0.6 * K), noise)
    e_in = _samples(rng, N, truth, RUNS).reshape(RUNS, -1) @ wrong
    gaps = np.abs(e_in - truth.ravel() @ wrong)
    chosen = gaps[np.arange(RUNS), e_in.round(9).argmin(axis=1)]
    # The ε that δ·RUNS gaps exceed. Pooling every h counts a run once for each h that is bad on it.
    rank = -round(DELTA * RUNS) - 1
    return [
        *(np.partition(g, rank)[rank] for g in (chosen, gaps.max(axis=1), gaps.ravel())),
        hoeffding_penalty(N, DELTA, len(H)),
        vc_penalty(N, lambda _: len(H), DELTA),
        vc_penalty(N, lambda n: growth_function("positive intervals", n), DELTA),
        vc_penalty(N, 2, DELTA),
    ]


@lru_cache(maxsize=4)
def ladders(seed: int) -> Array:
    """The error bars, by number of input values, noise and size."""
    rng = np.random.default_rng(seed)
    return np.array(
        [[[_ladder(rng, K, p, N) for N in SIZES] for p in NOISES] for K in progress(VALUES)]
    )


def _slack_panels(fig: Figure) -> list[Axes]:
    bars, curves = fig.subplots(1, 2)
    plots.panel(bars, "error bar at δ = 0.1", "", (0.001, 8), (6.6, -0.6), log="x")
    bars.set_yticks(range(len(BARS)), list(BARS))
    plots.panel(curves, "examples N", "error bar", (80, 40_000), (0.001, 2), log="xy")
    bars.set_title("From the real gap to the VC bound")
    curves.set_title("The same bars at every N")
    plots.legend(fig, {"measured": {"facecolor": GREEN}, "from a formula": {"facecolor": PURPLE}})
    return [bars, curves]


@explorer(
    stage=_slack_panels,
    N=Stops("examples N", SIZES, start=1000),
    noise=Stops("flipped labels", NOISES, start=0.1),
    K=Choice("inputs", {f"{K} values": K for K in VALUES}, start=VALUES[-1]),
    seed=NewSample(),
)
def sources_of_slack(N: int, noise: float, K: int, seed: int) -> Scene:
    """How far is the bound above the real gap, and where does the distance come from?"""
    by_size = ladders(seed)[VALUES.index(K), NOISES.index(noise)]
    here, colors = by_size[SIZES.index(N)], list(BARS.values())

    def draw(axes: list[Axes]) -> str:
        bars, curves = axes
        bars.hlines(range(len(here)), 0.001, here, colors=colors, linewidth=13)
        for i, color in enumerate(colors):
            bars.text(1.15 * here[i], i, num(here[i], 3), va="center")
            curves.plot(SIZES, by_size[:, i], color=color, linewidth=2.4 if i in (0, 6) else 0.9)
        curves.plot(np.full(len(here), N), here, ".:", color=INK, linewidth=0.8)
        return (
            f"In 90% of {RUNS} data sets of {N:,} examples, the gap of g was at most "
            f"{num(here[0], 4)}. The VC error bar is {num(here[-1], 4)}, which is "
            f"{num(here[-1] / here[0], 0)} times as much."
        )

    return Scene(draw)
