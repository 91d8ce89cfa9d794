"""Lecture 4: no free lunch, a sample from a bin, and the best of many coins."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import all_labellings, bad_heads, binomial_tail, heads_distribution, hoeffding_bound
from mlcore.inputs import Array
from widgets import Choice, NewSample, Scene, Slider, Stops, Toggle, explorer, plots, progress
from widgets.plots.style import BLUE, GREY, INK, ORANGE, PALE, PURPLE, RED, tint
from widgets.text import count, num, vec
from widgets.worked.feasibility import CORNERS, SEEN

GUESSES = {"−1": -1, "+1": 1}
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
    plots.panel(grid, "input", "", (-0.6, 8.8), (7.6, -0.6), title="Every target that fits")
    grid.set_xticks([*range(8), 8.2], [*names, "errors"])
    grid.set_yticks(range(8), [f"f{n}" for n in range(1, 9)])
    grid.axvspan(4.5, 7.5, color=tint(ORANGE, 0.3), zorder=0)
    labels = np.hstack([np.tile(SEEN, (8, 1)), TARGETS])
    plots.points(grid, np.array(list(np.ndindex(8, 8)))[:, ::-1], labels.ravel())
    key = {"unseen": {"facecolor": tint(ORANGE, 0.3)}, "g is wrong": plots.RING}
    plots.legend(fig, {"+1": plots.PLUS, "−1": plots.MINUS, **key})
    return [cube, grid]


@explorer(
    stage=_cube_panels,
    a=Choice("g(101)", GUESSES, start=1),
    b=Choice("g(110)", GUESSES, start=1),
    c=Choice("g(111)", GUESSES),
)
def no_free_lunch(a: int, b: int, c: int) -> Scene:
    """Which guesses do best, over all the targets that fit the data?"""
    wrong = np.not_equal(TARGETS, [a, b, c])
    errors = wrong.sum(axis=1)

    def draw(axes: list[Axes]) -> str:
        cube, grid = axes
        plots.points(cube, PLACES, np.array([*SEEN, a, b, c]), size=9)
        rows, columns = wrong.nonzero()
        grid.plot(columns + len(SEEN), rows, **plots.RING)
        for row, n in enumerate(errors):
            grid.text(8.2, row, str(n), ha="center", va="center")
        return (
            f"Against the eight targets, g makes {vec(errors)} errors on the three unseen inputs. "
            f"The mean is {num(errors.mean())}."
        )

    return Scene(draw)


SIZES, SAMPLES, TILT = (10, 20, 30, 50, 100, 200, 300, 500), 5000, 0.15


def _histogram(ax: Axes, heads: Array, exact: Array, mu: float, eps: float) -> None:
    """The share of runs with each ν, the bad ones in red, under the exact distribution."""
    N = len(exact) - 1
    nu, shares = np.arange(N + 1) / N, np.bincount(heads, minlength=N + 1) / len(heads)
    bad = bad_heads(N, eps, mu=mu)
    for chosen, color in ((~bad, tint(BLUE, 0.5)), (bad, RED)):
        chosen = chosen & (shares > 0)
        plots.bars(ax, nu[chosen], shares[chosen], width=0.9 / N, facecolor=color, linewidth=0)
    ax.plot(nu, exact, linewidth=1)
    ax.axvspan(mu - eps, mu + eps, color=tint(GREY), zorder=0)
    ax.set_ylim(0, plots.ceiling(1.15 * exact.max()))


def _panels(fig: Figure, xlabel: str, ylabel: str, key: dict[str, plots.Style]) -> list[Axes]:
    """A panel for `_histogram`, and a bare one for the chance of a bad sample."""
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
    spread, tail = _panels(fig, "share of orange, ν", "share of samples", key)
    plots.panel(tail, "sample size N", "chance of a bad sample", (-15, 525), (1e-6, 3), log="y")
    return [spread, tail]


@explorer(
    stage=_bin_panels,
    N=Stops("sample size N", SIZES, start=50),
    eps=Stops("tolerance ε", (0.05, 0.1, 0.15, 0.2), start=0.1),
    mu=Slider("orange in bin μ", 0.1, 0.8, start=0.4, step=0.1),
    tilted=Toggle("orange floats to the top"),
    seed=NewSample(),
)
def bin_and_sample(N: int, eps: float, mu: float, tilted: bool, seed: int) -> Scene:
    """How often does a sample mislead us about the bin?"""
    rng, drawn, sizes = np.random.default_rng(seed), mu + TILT * tilted, sorted({*SIZES, N})
    heads = [rng.binomial(n, drawn, SAMPLES) for n in sizes]
    bad = [bad_heads(n, eps, mu=mu) for n in sizes]
    chances = [heads_distribution(n, mu=drawn) for n in sizes]
    measured = [b[h].mean() for b, h in zip(bad, heads, strict=True)]
    exact = [p[b].sum() for b, p in zip(bad, chances, strict=True)]
    i, smooth = sizes.index(N), np.linspace(1, 510, 30)

    def draw(axes: list[Axes]) -> str:
        spread, tail = axes
        _histogram(spread, heads[i], chances[i], mu, eps)
        tail.plot(smooth, hoeffding_bound(smooth, eps), **HOEFFDING)
        tail.plot(sizes, exact, linewidth=1)
        tail.plot(sizes, measured, color=RED, **DOT)
        tail.plot(N, exact[i], **plots.RING)
        return (
            f"Of {SAMPLES:,} samples, a share of {num(measured[i], 4)} had |ν − μ| > {num(eps)}. "
            f"The exact chance is {_small(exact[i])}, and Hoeffding's bound is "
            f"{_small(hoeffding_bound(N, eps))}." + tilted * " The draws are not fair to the bin."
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
    key = {"Hoeffding for one": HOEFFDING, "union bound": UNION}
    spread, tail = _panels(fig, "share of heads ν of the reported coin", "share of runs", key)
    plots.panel(tail, "coins M", "chance of |ν − ½| > ε", (0.7, 1450), (1e-5, 3), log="xy")
    return [spread, tail]


@lru_cache(maxsize=32)
def _exact_tails(N: int, eps: float) -> Array:
    return np.asarray(binomial_tail(N, eps, M=COINS))


@explorer(
    stage=_coin_panels,
    M=Stops("coins M", COINS, start=1000),
    N=Choice("flips N", {str(N): N for N in FLIPS}, start=50),
    eps=Stops("tolerance ε", (0.1, 0.15, 0.2), start=0.2),
    best=Choice("report", {"the first coin": False, "the best coin": True}, start=True),
    seed=NewSample(),
)
def many_coins(M: int, N: int, eps: float, best: bool, seed: int) -> Scene:
    """Does Hoeffding's bound cover a coin that is picked after the flips?"""
    rows = np.arange(len(COINS)) * best  # the best of one coin is the first coin
    heads, exact = fewest_heads(seed)[FLIPS.index(N), rows], _exact_tails(N, eps)[rows]
    measured, i = bad_heads(N, eps)[heads].mean(axis=1), COINS.index(M)
    single = hoeffding_bound(N, eps)

    def draw(axes: list[Axes]) -> str:
        spread, tail = axes
        _histogram(spread, heads[i], heads_distribution(N, M=M if best else 1), 0.5, eps)
        tail.axhline(single, **HOEFFDING)
        tail.plot(COINS, hoeffding_bound(N, eps, COINS), **UNION)
        tail.plot(COINS, exact, linewidth=1)
        tail.plot(COINS, measured, color=RED, **DOT)
        tail.plot(M, exact[i], **plots.RING)
        return (
            f"In {RUNS} runs, the {'best' if best else 'first'} of {count(M, 'coin')} had a mean "
            f"ν of {num(heads[i].mean() / N, 2)}. It was bad in a share of {num(measured[i], 4)} "
            f"(theory: {num(exact[i])}). Hoeffding for one coin says at most {num(single)}; "
            f"the union bound says at most {num(hoeffding_bound(N, eps, M))}."
        )

    return Scene(draw)
