"""Lecture 16: fitting coin flips, a poll and a fit through a filter, and skill on pure noise."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    cross_validate,
    hoeffding_penalty,
    least_squares,
    regression_classifier,
    with_bias,
    zero_one_error,
)
from mlcore.inputs import Array
from widgets import NewSample, Prediction, Scene, Slider, Stops, explorer, plots, progress
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, tint
from widgets.text import E_CV, E_OUT, num
from widgets.worked.three_principles import (
    best_features,
    choose_then_fit,
    labellings_fitted,
    polled_support,
)

LABELS = {"y = +1": plots.PLUS, "y = −1": plots.MINUS}
TRUTH: plots.Style = {"color": INK, "linestyle": "--", "linewidth": 1.2}
THEORY: plots.Style = {"color": GREY, "linestyle": ":"}
MOST, SHOWN, TRIALS = 30, 10, 2000
LENGTHS = np.arange(2, MOST + 1)


@lru_cache(maxsize=4)
def coin_flips(seed: int) -> tuple[Array, Array]:
    """Random labellings, and the changes of sign among the first 2, 3, ... labels of each."""
    y = np.random.default_rng(seed).choice([-1, 1], (TRIALS, MOST))
    return y, np.cumsum(y[:, 1:] != y[:, :-1], axis=1)


def _flip_panels(fig: Figure) -> list[Axes]:
    rows, probability = fig.subplots(1, 2)
    plots.panel(rows, "position on the line", "", (0, MOST + 1), (SHOWN - 0.4, -0.6))
    rows.set(yticks=[], title=f"{SHOWN} sets of coin flips")
    plots.panel(
        probability, "points N", "probability of a perfect fit", (0, MOST + 1), (-0.04, 1.06)
    )
    entries: dict[str, plots.Style] = {
        "fitted perfectly": {"facecolor": tint(GREEN, 0.3)},
        f"fraction of {TRIALS:,} sets": {"color": PURPLE, "marker": ".", "linestyle": "none"},
        "formula": THEORY,
    }
    plots.legend(fig, {**LABELS, **entries})
    return [rows, probability]


@explorer(
    stage=_flip_panels,
    Q=Slider("degree Q", 0, 20, start=5),
    N=Slider("points N", 2, MOST, start=10),
    seed=NewSample(),
)
def random_labels(Q: int, N: int, seed: int) -> Scene:
    """How often does a polynomial fit random labels?"""
    y, changes = coin_flips(seed)
    fitted = changes <= Q
    theory = [labellings_fitted(n, Q) / 2**n for n in LENGTHS.tolist()]
    places = np.array([(n + 1, row) for row in range(SHOWN) for n in range(N)])

    def draw(axes: list[Axes]) -> str:
        rows, probability = axes
        lucky = np.flatnonzero(fitted[:SHOWN, N - 2])
        color = tint(GREEN, 0.3)
        plots.bars(rows, (N + 1) / 2, 0.8, width=N + 0.4, bottom=lucky - 0.4, facecolor=color)
        plots.points(rows, places, y[:SHOWN, :N].ravel(), size=4.5)
        probability.plot(LENGTHS, theory, **THEORY)
        probability.plot(LENGTHS, fitted.mean(axis=0), ".", color=PURPLE)
        probability.plot(N, theory[N - 2], **plots.RING)
        return (
            f"Degree {Q} can fit {labellings_fitted(N, Q):,} of the {2**N:,} labellings of {N} "
            f"points, a fraction {num(theory[N - 2])}. It fitted {fitted[:, N - 2].sum():,} of "
            f"{TRIALS:,} random ones."
        )

    return Scene(draw)


SUPPORT, POLLS = 0.4, 40
REPLIES = (30, 100, 300, 1000, 3000, 10_000, 100_000)


def polls(ratio: float, seed: int) -> Array:
    """The support that each poll finds, by poll and number of replies."""
    rng = np.random.default_rng(seed)
    return rng.binomial(REPLIES, polled_support(SUPPORT, ratio), (POLLS, len(REPLIES))) / REPLIES


def _poll_panel(fig: Figure) -> Axes:
    ax = plots.panel(fig.subplots(), "replies N", "support found", (22, 1.4e5), (0, 1), log="x")
    N = np.geomspace(22, 1.4e5, 80)
    bar = hoeffding_penalty(N, 0.05)
    ax.fill_between(N, SUPPORT - bar, SUPPORT + bar, color=tint(GREEN, 0.25), linewidth=0)
    ax.axhline(SUPPORT, **TRUTH)
    entries: dict[str, plots.Style] = {
        "one poll": {"color": PURPLE, "marker": ".", "linestyle": "none"},
        "true support": TRUTH,
        "Hoeffding's 95% band": {"facecolor": tint(GREEN, 0.25)},
        "formula": THEORY,
    }
    plots.legend(fig, entries)
    return ax


@explorer(
    stage=_poll_panel,
    ratio=Stops("ratio of reply rates", (0.25, 0.5, 0.8, 1.0, 1.25, 2.0, 4.0), start=2.0),
    seed=NewSample(),
    presets={"No bias": {"ratio": 1.0}, "Slight bias": {"ratio": 1.25}},
)
def biased_poll(ratio: float, seed: int) -> Scene:
    """Does a bigger poll come closer to the truth?"""
    found, limit = polls(ratio, seed), polled_support(SUPPORT, ratio)
    within = np.sum(abs(found - SUPPORT) <= hoeffding_penalty(REPLIES, 0.05), axis=0)

    def draw(ax: Axes) -> str:
        ax.axhline(limit, **THEORY)
        across = np.outer(np.geomspace(0.94, 1.06, POLLS), REPLIES)
        ax.plot(across.ravel(), found.ravel(), ".", color=PURPLE, markersize=4)
        return (
            f"Large polls find about {num(limit, 3)}, and the true value is {num(SUPPORT)}. "
            f"Of {POLLS} polls, {within[0]} are inside the band at N = {REPLIES[0]}, and "
            f"{within[-1]} at N = {REPLIES[-1]:,}."
        )

    return Scene(draw)


CUTOFFS, SIZES = (0.2, 0.4, 0.6, 0.8, 1.0), (10, 30, 100, 300, 1000)
SIGMA, FITS = 0.1, 60
EVERYONE = np.linspace(0.0025, 0.9975, 200)


def spending(income: Array) -> Array:
    return income * (2 - income)


def _squared_error(W: Array, x: Array) -> Array:
    """Of each line in W, on inputs spread like x, with the noise included."""
    return SIGMA**2 + np.mean((W @ with_bias(x[:, None]).T - spending(x)) ** 2, axis=-1)


def limit_error(cutoff: float) -> float:
    """The error on all customers of the line that endless filtered data would give."""
    x = cutoff * EVERYONE
    return float(_squared_error(least_squares(with_bias(x[:, None]), spending(x)), EVERYONE))


@lru_cache(maxsize=2)
def filtered_runs(seed: int) -> dict[float, tuple[Array, Array, Array, Array]]:
    """By cut-off: one run's x, y and lines, and the mean errors when filtered and on everyone."""
    rng, runs = np.random.default_rng(seed), {}
    u, noise = rng.random((FITS, SIZES[-1])), rng.normal(0, SIGMA, (FITS, SIZES[-1]))
    for cutoff in progress(CUTOFFS):
        x = cutoff * u
        y = spending(x) + noise
        W = np.array([least_squares(with_bias(x[:, :N, None]), y[:, :N]) for N in SIZES])
        errors = [_squared_error(W, top * EVERYONE).mean(axis=1) for top in (cutoff, 1)]
        runs[cutoff] = x[0], y[0], W[:, 0], np.array(errors)
    return runs


def _filter_panels(fig: Figure) -> list[Axes]:
    fit, curves = fig.subplots(1, 2)
    plots.panel(fit, "income x", "spending y", (0, 1), (-0.3, 1.9), title="One sample")
    plots.panel(curves, "examples N", "MSE (log scale)", (8, 1250), (0.008, 0.5), log="xy")
    curves.set(title=f"Mean of {FITS} samples", yticks=[0.01, 0.03, 0.1, 0.3])
    entries: dict[str, plots.Style] = {
        "f": TRUTH,
        "g": {"color": PURPLE},
        "never sampled": {"facecolor": tint(GREY)},
        "on the test set": {**plots.VALID, "marker": "s"},
        "on all customers": {**plots.TEST, "marker": "o"},
        "its limit": THEORY,
    }
    plots.legend(fig, entries)
    return [fit, curves]


BIASED_TEST = Prediction(
    "biased-test",
    "Spending is a curved function of income, and the shop fits a line. The records contain only "
    "the lowest 40% of incomes. How does the test error compare with that of a shop whose records "
    "contain all incomes?",
    {
        "It is higher": "The error on all customers is higher. But the test set contains no "
        "customers with high incomes, so it cannot show that.",
        "It is the same": "Each shop's line is tested only on the range of its own records. A "
        "line fits a short part of the curve better than the whole curve.",
        "It is lower": "A short part of a curve is nearly straight, so a line fits it well.",
    },
    answer="It is lower",
    explanation="Move the highest income between 0.4 and 1. The biased records give a lower test "
    "error, and a much higher error on all customers. The test set does not reveal the bias.",
)


@explorer(
    stage=_filter_panels,
    predictions=[BIASED_TEST],
    cutoff=Stops("highest income seen", CUTOFFS, start=0.4),
    N=Stops("examples N", SIZES, start=100),
    seed=NewSample(),
)
def filtered_fit(cutoff: float, N: int, seed: int) -> Scene:
    """What does a test set show when the sample is biased?"""
    (x, y, W, errors), k = filtered_runs(seed)[cutoff], SIZES.index(N)

    def draw(axes: list[Axes]) -> str:
        fit, curves = axes
        fit.axvspan(cutoff, 1, color=tint(GREY), linewidth=0, zorder=0)
        fit.plot(x[:N], y[:N], ".", color=tint(BLUE, 0.6), markersize=3)
        fit.plot(EVERYONE, spending(EVERYONE), **TRUTH)
        fit.plot([0, 1], [W[k, 0], W[k].sum()], color=PURPLE)
        curves.axhline(limit_error(cutoff), **THEORY)
        curves.plot(SIZES, errors[0], **plots.VALID, marker="s", markevery=[k], markersize=8)
        curves.plot(SIZES, errors[1], **plots.TEST, marker="o", markevery=[k])
        return (
            f"With {N:,} examples, the MSE is {num(errors[0, k], 3)} on the test set "
            f"and {num(errors[1, k], 3)} on all customers. As N grows, the second approaches "
            f"{num(limit_error(cutoff), 3)}."
        )

    return Scene(draw)


ROWS, STUDIES = 40, 20
WIDTHS = (5, 20, 100, 1000)


def pure_noise(seed: int, study: int) -> tuple[Array, Array]:
    """Labels are independent flips: exactly equal classes would push E_cv above 1/2."""
    rng = np.random.default_rng([seed, study])
    return rng.normal(size=(ROWS, WIDTHS[-1])), rng.choice([-1, 1], ROWS)


@lru_cache(maxsize=4)
def snooped_errors(seed: int) -> Array:
    """E_cv by study and number of features, with the choice made outside the folds, then inside."""

    def both(X: Array, y: Array) -> list[float]:
        ways = (regression_classifier, X[:, best_features(X, y)]), (choose_then_fit, X)
        return [cross_validate(A, Z, y, folds=5, error=zero_one_error).mean() for A, Z in ways]

    tables = (pure_noise(seed, study) for study in progress(range(STUDIES)))
    return np.array([[both(X[:, :d], y) for d in WIDTHS] for X, y in tables])


def _snoop_panels(fig: Figure) -> list[Axes]:
    plane, curves = fig.subplots(1, 2, width_ratios=[2, 3])
    room = (-3.6, 3.6)
    plots.panel(
        plane, "best feature", "second best", room, room, title="One experiment", equal=True
    )
    plots.panel(curves, "features to choose from", E_CV, (3.5, 1500), (0, 0.9), log="x")
    curves.set(xticks=WIDTHS, title=f"{STUDIES} experiments and their mean")
    curves.axhline(0.5, **TRUTH)
    entries: dict[str, plots.Style] = {
        "chosen outside the folds": {"color": ORANGE, "marker": "s"},
        "chosen inside": {"color": PURPLE, "marker": "o"},
        f"true {E_OUT}": TRUTH,
    }
    plots.legend(fig, {**LABELS, **entries})
    return [plane, curves]


SNOOPED = Prediction(
    "snooped-features",
    "The features and the labels are random. The analyst keeps the best 5 of 1,000 features, and "
    "then runs cross-validation. What error does it report, on average?",
    {
        "About 0.5": "That is the true error. But the features were chosen because they match "
        "these 40 labels, including the labels in each held-out fold.",
        "About 0.4": "The effect is larger. With 1,000 features and only 40 examples, the best "
        "five match the labels closely.",
        "About 0.2": "Among 1,000 random features, a few match these 40 labels well. They also "
        "match the labels in each held-out fold.",
    },
    answer="About 0.2",
    explanation="In the left panel, two random features partly separate the classes. Lower the "
    "number of features. With only 5 there is nothing to choose, and the two procedures agree.",
)


@explorer(
    stage=_snoop_panels,
    predictions=[SNOOPED],
    d=Stops("features d", WIDTHS, start=1000),
    seed=NewSample(),
)
def skill_from_noise(d: int, seed: int) -> Scene:
    """What does cross-validation report on random data?"""
    (X, y), errors, k = pure_noise(seed, 0), snooped_errors(seed), WIDTHS.index(d)
    means = errors.mean(axis=0)

    def draw(axes: list[Axes]) -> str:
        plane, curves = axes
        plots.points(plane, X[:, best_features(X[:, :d], y, 2)], y, size=5.5)
        for way, (color, marker, nudge) in enumerate(((ORANGE, "s", 0.92), (PURPLE, "o", 1.08))):
            across = np.tile(WIDTHS, STUDIES) * nudge
            curves.plot(across, errors[..., way].ravel(), ".", color=tint(color, 0.5))
            curves.plot(WIDTHS, means[:, way], color=color, marker=marker)
        curves.plot([d, d], means[k], **plots.RING)
        return (
            f"Keeping 5 of {d:,} random features, the mean {E_CV} is {num(means[k, 0], 2)} if "
            f"they are chosen from all {ROWS} examples, and {num(means[k, 1], 2)} if they are "
            "chosen again inside each fold."
        )

    return Scene(draw)
