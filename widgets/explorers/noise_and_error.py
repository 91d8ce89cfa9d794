"""Lecture 8: a noisy target, the best prediction, the best threshold, and a weighted pocket."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    Perceptron,
    confusion,
    cost_threshold,
    expected_cost,
    pocket,
    sign,
    theta,
    zero_one_error,
)
from mlcore.inputs import Array
from widgets import Choice, NewSample, Prediction, Scene, Slider, Stops, explorer, plots, progress
from widgets.plots.style import BLUE, GREEN, GREY, INK, PURPLE, RED, tint
from widgets.text import E_IN, E_OUT, count, num
from widgets.worked.noise_and_error import DAYS, MEASURES

NOISES = (0.05, 0.1, 0.2, 0.3, 0.5)
CUTS = np.linspace(-1, 1, 41)
LABELS = {"y = +1": plots.PLUS, "y = −1": plots.MINUS}
CUT: plots.Style = {"color": GREY, "linewidth": 0.8}
LOWEST: plots.Style = {"color": GREEN, "linestyle": ":", "linewidth": 1.4}


def population(noise: float) -> Array:
    """P(+1 | x) at evenly spread inputs from −1 to 1."""
    return theta(np.linspace(-0.9995, 0.9995, 2000) / noise)


def noisy_sample(N: int, noise: float, seed: int) -> tuple[Array, Array]:
    x, luck = np.random.default_rng(seed).random((N, 2)).T
    return 2 * x - 1, sign(theta((2 * x - 1) / noise) - luck)


def cut_errors(N: int, noise: float, seed: int) -> tuple[Array, Array]:
    """E_in and E_out of predicting +1 above each cut."""
    (x, y), p = noisy_sample(N, noise, seed), population(noise)
    inside = [zero_one_error(sign(x - cut), y) for cut in CUTS]
    return np.array(inside), np.array([expected_cost(p, q) for q in theta(CUTS / noise)])


def _noise_panels(fig: Figure) -> list[Axes]:
    target, errors = fig.subplots(1, 2)
    plots.panel(target, "input x", "P(+1 | x)", (-1.03, 1.03), (-0.15, 1.15), title="The target")
    target.set_yticks([0, 0.5, 1])
    plots.panel(
        errors, "threshold on x", "error", (-1, 1), (-0.03, 1), title="Predict +1 above a threshold"
    )
    curves: dict[str, plots.Style] = {
        E_IN: plots.TRAIN,
        E_OUT: plots.TEST,
        "chosen threshold": CUT,
    }
    plots.legend(fig, {**LABELS, "P(+1 | x)": {"color": INK}, **curves, "Bayes error": LOWEST})
    return [target, errors]


BELOW_BAYES = Prediction(
    "below-bayes",
    "The learner gets 30 noisy examples, and chooses the threshold with the lowest training error. "
    "How often is that training error below the Bayes error?",
    {
        "Never": f"The Bayes error is a lower bound on {E_OUT}. It is not a lower bound on {E_IN}.",
        "In a few samples": "Even the Bayes classifier is below its mean error in about half of "
        "the samples. The learner's training error is at least as low.",
        "In most samples": "The learner chooses the threshold that suits this sample, so it fits "
        "some of the noise.",
    },
    answer="In most samples",
    explanation=f"Press New sample several times. The lowest {E_IN} is often below the dotted "
    f"line, but {E_OUT} is never below it.",
)


@explorer(
    stage=_noise_panels,
    predictions=[BELOW_BAYES],
    noise=Stops("noise", NOISES, start=0.2),
    N=Stops("examples N", (10, 30, 100, 300, 1000), start=30),
    seed=NewSample(),
)
def noisy_target(noise: float, N: int, seed: int) -> Scene:
    """How do the two errors compare with the Bayes error?"""
    (x, y), (inside, outside) = noisy_sample(N, noise, seed), cut_errors(N, noise, seed)
    k, lowest = inside.argmin(), expected_cost(population(noise), 0.5)

    def draw(axes: list[Axes]) -> str:
        target, errors = axes
        target.plot(np.linspace(-1, 1, 200), population(noise)[5::10])
        plots.points(target, np.column_stack([x, 0.5 + 0.58 * y]), y, size=4.5)
        for ax in axes:
            ax.axvline(CUTS[k], **CUT)
        errors.axhline(lowest, **LOWEST)
        errors.plot(CUTS, inside, **plots.TRAIN, marker="o", markevery=[k])
        errors.plot(CUTS, outside, **plots.TEST, marker="o", markevery=[k])
        return (
            f"On these {N:,} examples the learner's threshold is {num(CUTS[k], 2)}, with {E_IN} = "
            f"{num(inside[k], 3)} and {E_OUT} = {num(outside[k], 3)}. The Bayes error "
            f"is {num(lowest, 3)}."
        )

    return Scene(draw)


GUESSES = np.arange(0, 6.01, 0.25)


def _guess_panels(fig: Figure) -> list[Axes]:
    axes = list(fig.subplots(1, 3))
    for ax, name, top in zip(axes, MEASURES, (1.1, 6, 100), strict=True):
        plots.panel(ax, "prediction (days)", "", (-0.4, 6.4), (0, top), title=f"Mean {name} loss")
    best: plots.Style = {"color": GREEN, "marker": "*", "markersize": 12, "linestyle": "none"}
    plots.legend(fig, {"your prediction": plots.RING, "the best prediction": best})
    return axes


@explorer(
    stage=_guess_panels,
    size=(8.0, 2.9),
    guess=Slider("your prediction", 0, 6, start=4, step=0.25),
    slowest=Slider("slowest parcel", 5, 30, start=10, step=5),
)
def best_guess(guess: float, slowest: int) -> Scene:
    """How does one very late parcel change the best predictions?"""
    y = np.array([*DAYS[:-1], slowest], dtype=float)
    curves = [np.array([e(np.full(len(y), g), y) for g in GUESSES]) for e in MEASURES.values()]
    yours = [error(np.full(len(y), guess), y) for error in MEASURES.values()]

    def draw(axes: list[Axes]) -> str:
        for ax, curve, mine, line in zip(axes, curves, yours, (".", "-", "-"), strict=True):
            ax.plot(GUESSES, curve, line, color=PURPLE)
            ax.plot(GUESSES[curve.argmin()], curve.min(), "*", color=GREEN, markersize=12)
            ax.plot(guess, mine, **plots.RING)
        axes[2].set_ylim(0, plots.ceiling(curves[2].max()))
        mode, median, mean = (num(GUESSES[curve.argmin()]) for curve in curves)
        return (
            f"Predicting {num(guess)} gives mean losses of {', '.join(num(e, 2) for e in yours)}. "
            f"The best are the mode, {mode}; the median, {median}; and the mean, {mean}."
        )

    return Scene(draw)


THRESHOLDS = np.linspace(0, 1, 51)


def _cost_panels(fig: Figure) -> list[Axes]:
    one, everyone = fig.subplots(1, 2)
    plots.panel(one, "p = P(+1 | x)", "expected cost", (0, 1), (0, 10.3), title="At one input")
    plots.panel(
        everyone, "threshold on p", "expected cost (log scale)", (-0.02, 1.02), (0.02, 7), log="y"
    )
    everyone.set_title("Over all inputs")
    entries: dict[str, plots.Style] = {
        "accept": {"color": BLUE},
        "reject": {"color": RED, "linestyle": "-."},
        "expected cost": {"color": PURPLE},
        "best threshold": {"color": INK, "linestyle": ":"},
        "lowest cost": LOWEST,
        "threshold 1/2": plots.RING,
    }
    plots.legend(fig, entries)
    return [one, everyone]


NOISE_AND_THRESHOLD = Prediction(
    "noise-and-threshold",
    "A false accept costs 4, and a false reject costs 1. The scanner becomes dirty, so there is "
    "more noise: more visitors have p near 1/2. What happens to the best threshold on p?",
    {
        "It rises": "The scanner is less certain, but p already measures that. A visitor with "
        "p = 0.85 has the same expected costs as before.",
        "It stays the same": "The expected costs at one input depend only on p and the two costs.",
        "It falls": "Fewer visitors now have a high p. But accepting a visitor with p below 0.8 "
        "still costs more than rejecting.",
    },
    answer="It stays the same",
    explanation="Move the noise slider. The left panel does not change. In the right panel, more "
    "noise raises the lowest cost, and the best threshold stays at 0.8.",
)


@explorer(
    stage=_cost_panels,
    predictions=[NOISE_AND_THRESHOLD],
    false_accept=Slider("false accept costs", 1, 10, start=4),
    false_reject=Slider("false reject costs", 1, 10, start=1),
    noise=Stops("noise", NOISES, start=0.3),
    presets={
        "Supermarket": {"false_accept": 1, "false_reject": 10},
        "Vault": {"false_accept": 10, "false_reject": 1},
    },
)
def two_costs(false_accept: int, false_reject: int, noise: float) -> Scene:
    """Which threshold has the lowest expected cost?"""
    costs, p = {"false_accept": false_accept, "false_reject": false_reject}, population(noise)
    best = cost_threshold(**costs)
    curve = [expected_cost(p, q, **costs) for q in THRESHOLDS]
    lowest, plain = expected_cost(p, best, **costs), expected_cost(p, 0.5, **costs)

    def draw(axes: list[Axes]) -> str:
        one, everyone = axes
        one.fill([0, best, 1], [0, false_reject * best, 0], color=tint(GREEN, 0.2), linewidth=0)
        one.plot([0, 1], [false_accept, 0], color=BLUE)
        one.plot([0, 1], [0, false_reject], "-.", color=RED)
        everyone.plot(THRESHOLDS, curve, color=PURPLE)
        everyone.axhline(lowest, **LOWEST)
        everyone.plot(0.5, plain, **plots.RING)
        for ax in axes:
            ax.axvline(best, linestyle=":")
        return (
            f"The best rule accepts when p > {false_accept}/{false_accept + false_reject} = "
            f"{num(best, 2)}, and its expected cost is {num(lowest, 3)}. "
            f"The threshold 1/2 costs {num(plain, 3)}."
        )

    return Scene(draw)


POINTS = 80
KINDS: dict[str, plots.Style] = {
    "false accepts": {"facecolor": RED},
    "false rejects": {"facecolor": tint(BLUE, 0.2), "edgecolor": BLUE},
}
COSTS = {"supermarket": (1, 10), "equal": (1, 1), "vault": (10, 1)}


@lru_cache(maxsize=4)
def pockets(seed: int) -> tuple[Array, Array, list[Perceptron]]:
    """Noisy data, and the pocket's line after copying the rows by each pair of costs."""
    x, y = noisy_sample(POINTS, 0.2, seed)
    X = np.column_stack([x, np.random.default_rng([seed, 1]).uniform(-1, 1, POINTS)])
    lines = []
    for false_accept, false_reject in progress(list(COSTS.values())):
        rows = np.repeat(np.arange(POINTS), np.where(y < 0, false_accept, false_reject))
        lines.append(pocket(X[rows], y[rows], seed=seed))
    return X, y, lines


def _pocket_panels(fig: Figure) -> list[Axes]:
    plane, tally = fig.subplots(1, 2)
    plots.panel(plane, "x₁", "x₂", (-1.08, 1.08), (-1.08, 1.08), equal=True)
    plots.panel(tally, "costs used in training", "mistakes", (-0.6, 2.6), (0, 50), whole="y")
    tally.set_xticks(range(3), list(COSTS))
    plots.legend(fig, {**LABELS, "mistake": plots.RING, **KINDS})
    return [plane, tally]


@explorer(stage=_pocket_panels, costs=Choice("costs", list(COSTS), start="equal"), seed=NewSample())
def weighted_pocket(costs: str, seed: int) -> Scene:
    """Does the line with the lowest cost make the fewest mistakes?"""
    (X, y, lines), k = pockets(seed), list(COSTS).index(costs)
    counts = np.array([[(c := confusion(g(X), y)).false_accepts, c.false_rejects] for g in lines])
    a, r = COSTS[costs]

    def draw(axes: list[Axes]) -> str:
        plane, tally = axes
        plots.halfplane(plane, lines[k].w)
        plots.points(plane, X, y, ring=lines[k](X) != y, size=5)
        tally.axvspan(k - 0.45, k + 0.45, color=tint(GREY), zorder=0)
        for offset, heights, style in zip((-0.17, 0.17), counts.T, KINDS.values(), strict=True):
            plots.bars(tally, np.arange(3) + offset, heights, width=0.32, **style)
        return (
            f"A false accept costs {a} and a false reject {r}. This line makes "
            f"{count(counts[k, 0], 'false accept')} and {count(counts[k, 1], 'false reject')}, "
            f"for a total cost of {counts[k] @ (a, r)}."
            + ("" if a == r else f" The line for equal costs would cost {counts[1] @ (a, r)}.")
        )

    return Scene(draw)
