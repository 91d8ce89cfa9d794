"""Lecture 4: no free lunch, a sample from a bin, and the best of many coins."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import all_labellings, bad_heads, heads_distribution, hoeffding_bound
from mlcore.inputs import Array
from widgets import (
    Choice,
    NewSample,
    Prediction,
    Scene,
    Slider,
    Stops,
    Toggle,
    explorer,
    plots,
    progress,
)
from widgets.plots.style import BLUE, GREY, INK, ORANGE, PALE, PURPLE, RED, tint
from widgets.text import count, num, vec
from widgets.worked.feasibility import CORNERS, SEEN

PREDICTED = {"−1": -1, "+1": 1}
PLACES = np.array(CORNERS) @ [[1, 0], [0, 1], [0.45, 0.35]]
TARGETS = np.array(all_labellings(3))
DOT: plots.Style = {"marker": "o", "markersize": 4, "linestyle": "none"}
HOEFFDING: plots.Style = {"color": PURPLE, "linestyle": "--"}
UNION: plots.Style = {"color": BLUE, "linestyle": ":"}


def _cube_panels(fig: Figure) -> list[Axes]:
    cube, grid = fig.subplots(1, 2, width_ratios=[2, 3])
    plots.board(cube, (-0.3, 1.85), (-0.25, 1.6), title="The data, and your g").set_aspect("equal")
    names = ["".join(map(str, corner)) for corner in CORNERS]
    for i, j in np.ndindex(8, 8):
        if i < j and (i ^ j).bit_count() == 1:
            cube.plot(*PLACES[[i, j]].T, color=PALE, zorder=0)
    for name, place in zip(names, PLACES, strict=True):
        cube.text(place[0] + 0.1, place[1] - 0.17, name)
    cube.plot(*PLACES[5:].T, "s", color=tint(ORANGE, 0.3), markersize=17, zorder=1)
    plots.panel(grid, "input", "", (-0.6, 9.2), (7.6, -0.6), title="Every target that fits")
    grid.set_xticks([*range(8), 8.4], [*names, "mistakes"])
    grid.set_yticks(range(8), [f"f{n}" for n in range(1, 9)])
    grid.axvspan(4.5, 7.5, color=tint(ORANGE, 0.3), zorder=0)
    labels = np.hstack([np.tile(SEEN, (8, 1)), TARGETS])
    plots.points(grid, np.array(list(np.ndindex(8, 8)))[:, ::-1], labels.ravel())
    key = {"unseen": {"facecolor": tint(ORANGE, 0.3)}, "g is wrong": plots.RING}
    plots.legend(fig, {"+1": plots.PLUS, "−1": plots.MINUS, **key})
    return [cube, grid]


@explorer(
    stage=_cube_panels,
    a=Choice("g(101)", PREDICTED, start=1),
    b=Choice("g(110)", PREDICTED, start=1),
    c=Choice("g(111)", PREDICTED),
)
def no_free_lunch(a: int, b: int, c: int) -> Scene:
    """Which predictions do best, over all the targets that fit the data?"""
    wrong = np.not_equal(TARGETS, [a, b, c])
    errors = wrong.sum(axis=1)

    def draw(axes: list[Axes]) -> str:
        cube, grid = axes
        plots.points(cube, PLACES, np.array([*SEEN, a, b, c]), size=9)
        rows, columns = wrong.nonzero()
        grid.plot(columns + len(SEEN), rows, **plots.RING)
        for row, n in enumerate(errors):
            grid.text(8.4, row, str(n), ha="center", va="center")
        return (
            f"Against the eight targets, g makes {vec(errors)} mistakes on the unseen inputs. "
            f"The mean is {num(errors.mean())}."
        )

    return Scene(draw)


SIZES, SAMPLES, TILT = (10, 20, 30, 50, 100, 200, 300, 500), 5000, 0.15


def _histogram(ax: Axes, heads: Array, exact: Array, mu: float, eps: float) -> None:
    """The fraction of runs with each ν, the bad ones in red, under the exact distribution."""
    N = len(exact) - 1
    nu, fractions = np.arange(N + 1) / N, np.bincount(heads, minlength=N + 1) / len(heads)
    bad = bad_heads(N, eps, mu=mu)
    for chosen, color in ((~bad, tint(BLUE, 0.5)), (bad, RED)):
        chosen = chosen & (fractions > 0)
        plots.bars(ax, nu[chosen], fractions[chosen], width=0.9 / N, facecolor=color, linewidth=0)
    ax.plot(nu, exact, linewidth=1)
    ax.axvspan(mu - eps, mu + eps, color=tint(GREY), zorder=0)
    ax.set_ylim(0, plots.ceiling(1.15 * max(exact.max(), fractions.max())))


def _panels(fig: Figure, xlabel: str, ylabel: str, key: dict[str, plots.Style]) -> list[Axes]:
    """A panel for `_histogram`, and a bare one for the probability of a bad sample."""
    spread, tail = fig.subplots(1, 2)
    plots.panel(spread, xlabel, ylabel, (-0.05, 1.05)).yaxis.set_major_formatter("{x:.2f}")
    shared: dict[str, plots.Style] = {
        "within ε of μ": {"facecolor": tint(GREY)},
        "bad, simulated": {"color": RED, **DOT},
        "exact": {"color": INK, "linewidth": 1},
    }
    plots.legend(fig, shared | key)
    return [spread, tail]


def _bin_panels(fig: Figure) -> list[Axes]:
    key = {"Hoeffding": HOEFFDING, "your N": plots.RING}
    spread, tail = _panels(fig, "fraction of orange, ν", "fraction of samples", key)
    plots.panel(
        tail, "sample size N", "probability of a bad sample", (-15, 525), (1e-6, 3), log="y"
    )
    return [spread, tail]


UNFAIR = Prediction(
    "unfair-draws",
    "The bin has μ = 0.4, but each draw is orange with probability 0.55. A sample is bad if ν "
    "differs from 0.4 by more than 0.1. What happens to the probability of a bad sample when N "
    "grows from 50 to 500?",
    {
        "It falls towards 0": "A large sample gives a ν close to the probability of drawing "
        "orange. Here that is 0.55, and not 0.4.",
        "It stays about the same": "A small sample varies a lot, so its ν is sometimes near 0.4. "
        "A large sample varies much less.",
        "It rises towards 1": "With a large N, ν is almost always close to 0.55. That differs "
        "from 0.4 by more than 0.1.",
    },
    answer="It rises towards 1",
    explanation="In the left panel, almost all the samples are outside the grey band. In the right "
    "panel, the probability is far above the bound. More data cannot correct unfair draws. "
    "Hoeffding's inequality applies only when the sample is drawn from the population that we "
    "want to know about.",
    start={"tilted": True, "N": 500},
)


@explorer(
    stage=_bin_panels,
    predictions=[UNFAIR],
    N=Stops("sample size N", SIZES, start=50),
    eps=Stops("tolerance ε", (0.05, 0.1, 0.15, 0.2), start=0.1),
    mu=Slider("orange in bin μ", 0.1, 0.8, start=0.4, step=0.1),
    tilted=Toggle("unfair draws"),
    seed=NewSample(),
)
def bin_and_sample(N: int, eps: float, mu: float, tilted: bool, seed: int) -> Scene:
    """How often is ν far from μ?"""
    rng, drawn, sizes = np.random.default_rng(seed), mu + TILT * tilted, sorted({*SIZES, N})
    heads = [rng.binomial(n, drawn, SAMPLES) for n in sizes]
    bad = [bad_heads(n, eps, mu=mu) for n in sizes]
    probabilities = [heads_distribution(n, mu=drawn) for n in sizes]
    measured = [b[h].mean() for b, h in zip(bad, heads, strict=True)]
    exact = [p[b].sum() for b, p in zip(bad, probabilities, strict=True)]
    i, smooth = sizes.index(N), np.linspace(1, 510, 30)

    def draw(axes: list[Axes]) -> str:
        spread, tail = axes
        _histogram(spread, heads[i], probabilities[i], mu, eps)
        tail.plot(smooth, hoeffding_bound(smooth, eps), **HOEFFDING)
        tail.plot(sizes, exact, linewidth=1)
        tail.plot(sizes, measured, color=RED, **DOT)
        tail.plot(N, exact[i], **plots.RING)
        return (
            f"Of {SAMPLES:,} samples, a fraction {num(measured[i], 4)} had |ν − μ| > {num(eps)}. "
            f"The exact probability is {_small(exact[i])}, and Hoeffding's bound is "
            f"{_small(hoeffding_bound(N, eps))}."
            + tilted
            * " The draws are unfair, so the bound does not apply."
        )

    return Scene(draw)


def _small(p: float) -> str:
    return num(p) if p >= 1e-9 else "under 10⁻⁹"


COINS, FLIPS, RUNS = (1, 3, 10, 30, 100, 300, 1000), (10, 50, 100), 800


@lru_cache(maxsize=4)
def fewest_heads(seed: int) -> Array:
    """The fewest heads among the first M coins, by number of flips, M and run."""
    rng, last = np.random.default_rng(seed), np.array(COINS) - 1
    rooms = (rng.binomial(N, 0.5, (COINS[-1], RUNS)) for N in progress(FLIPS))
    return np.array([np.minimum.accumulate(heads)[last] for heads in rooms])


def _coin_panels(fig: Figure) -> list[Axes]:
    key = {"Hoeffding, one coin": HOEFFDING, "union bound": UNION}
    spread, tail = _panels(fig, "fraction of heads, ν", "fraction of runs", key)
    plots.panel(tail, "coins M", "probability of |ν − ½| > ε", (0.7, 1450), (1e-5, 3), log="xy")
    return [spread, tail]


BEST_COIN = Prediction(
    "best-coin",
    "We flip 1,000 fair coins 10 times each, and keep the coin with the fewest heads. What is its "
    "fraction of heads, on average?",
    {
        "About 0.5": "That is true for a coin that is chosen before the flips.",
        "About 0.2": "One coin has at most 1 head with probability 11/1024. So about 11 of the "
        "1,000 coins do better than 0.2.",
        "Below 0.05": "The best coin almost always has 0 or 1 heads. Its expected ν is 0.0376.",
    },
    answer="Below 0.05",
    explanation="At least one coin has no heads with probability 1 − (1023/1024)¹⁰⁰⁰ = 0.624. This "
    "is the red bar in the left panel. On new flips, that coin is no better than the others.",
)


@explorer(
    stage=_coin_panels,
    predictions=[BEST_COIN],
    M=Stops("coins M", COINS, start=1000),
    N=Choice("flips N", {str(N): N for N in FLIPS}, start=10),
    eps=Stops("tolerance ε", (0.1, 0.15, 0.2, 0.3, 0.4), start=0.4),
    best=Choice("report", {"the first coin": False, "the best coin": True}, start=True),
    seed=NewSample(),
)
def many_coins(
    M: int,
    N: int,
    eps: float,
    best: bool,
    seed: int,
    distribution: Callable[..., Array] = heads_distribution,
) -> Scene:
    """Does Hoeffding's bound hold for a coin that is chosen after the flips?"""
    rows = np.arange(len(COINS)) * best  # the best of one coin is the first coin
    heads = fewest_heads(seed)[FLIPS.index(N), rows]
    probabilities = np.array([distribution(N, M=COINS[row]) for row in rows])
    exact = probabilities @ bad_heads(N, eps)
    measured, i = bad_heads(N, eps)[heads].mean(axis=1), COINS.index(M)
    single = hoeffding_bound(N, eps)

    def draw(axes: list[Axes]) -> str:
        spread, tail = axes
        _histogram(spread, heads[i], probabilities[i], 0.5, eps)
        tail.set_ylim(min(1e-5, exact[0] / 10 or 1), 3)
        tail.axhline(single, **HOEFFDING)
        tail.plot(COINS, hoeffding_bound(N, eps, COINS), **UNION)
        tail.plot(COINS, exact, linewidth=1)
        tail.plot(COINS, measured, color=RED, **DOT)
        tail.plot(M, exact[i], **plots.RING)
        return (
            f"In {RUNS} runs, the {'best' if best else 'first'} of {count(M, 'coin')} had a mean "
            f"ν of {num(heads[i].mean() / N, 3)}. It was bad in a fraction "
            f"{num(measured[i], 4)} of the runs "
            f"(exact: {_small(exact[i])}). Hoeffding's bound for one coin is {_small(single)}, "
            f"and the union bound is {_small(hoeffding_bound(N, eps, M))}."
        )

    return Scene(draw)
