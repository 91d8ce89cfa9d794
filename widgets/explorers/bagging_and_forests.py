"""Lecture 20: the majority's error, what each tree is shown, and a forest as it grows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    Ensemble,
    bootstrap_samples,
    flip_labels,
    majority_error,
    moons,
    random_forest,
    subspace_samples,
    wrong_vote_chances,
)
from mlcore.inputs import Array
from widgets import Choice, NewSample, Prediction, Scene, Slider, Stops, explorer, plots
from widgets.host.waiting import reached
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, RED, tint
from widgets.text import count, num, sub
from widgets.worked.bagging_and_forests import chance

VOTERS, TRIALS = range(1, 52, 2), 10_000
DOTS: plots.Style = {"color": INK, "marker": ".", "markersize": 4, "linestyle": "none"}
DASHED: plots.Style = {"color": GREY, "linestyle": "--", "linewidth": 1.4}


def simulated_votes(eps: float, rho: float) -> Array:
    """How many voters are wrong, by size of ensemble and trial."""
    rng = np.random.default_rng(0)
    wrong = rng.random((VOTERS[-1], TRIALS)) < eps
    wrong = np.where(rng.random(TRIALS) < rho, wrong[0], wrong)
    return wrong.cumsum(axis=0)[::2]


def _vote_panels(fig: Figure) -> list[Axes]:
    spread, sizes = fig.subplots(1, 2)
    plots.panel(spread, "fraction of the voters that are wrong", "probability", (-0.05, 1.05))
    spread.axvline(0.5, color=GREY, linewidth=0.8, linestyle=":")
    plots.panel(sizes, "voters n", "error of the majority", (-1.5, 53.5), (-0.05, 1.05), whole="x")
    entries: dict[str, plots.Style] = {
        "majority right": {"facecolor": tint(BLUE, 0.5)},
        "majority wrong": {"facecolor": tint(RED, 0.8)},
        "formula": {"color": PURPLE},
        f"{TRIALS:,} simulated votes": DOTS,
        "one voter": DASHED,
    }
    plots.legend(fig, entries)
    return [spread, sizes]


POOR = Prediction(
    "vote-poor-voters",
    "Now each of 25 independent voters is wrong with probability 0.6. How often is their "
    "majority vote wrong?",
    {
        "Less than 60% of the time": "A vote helps only when each voter has an error below 0.5.",
        "About 60% of the time": "That would be true if the voters were identical.",
        "More than 60% of the time": "It is wrong 85% of the time.",
    },
    answer="More than 60% of the time",
    explanation="With many independent voters, the fraction that are wrong is usually close to ε. "
    "If ε is above 0.5, that fraction is usually a majority. So the curve in the "
    "right panel rises with n.",
    start={"eps": 0.6},
)


@explorer(
    stage=_vote_panels,
    n=Stops("voters n", VOTERS, start=25),
    eps=Slider("each voter's error ε", 0.05, 0.95, start=0.35, step=0.05),
    rho=Slider("correlation ρ", 0, 1, start=0, step=0.1),
    presets={"Five voters": {"n": 5}, "Poor voters": {"eps": 0.6}, "Copies": {"rho": 1}},
    predictions=[POOR],
)
def majority_vote(n: int, eps: float, rho: float) -> Scene:
    """How does the error of the vote depend on the voters?"""
    if n % 2 == 0:
        raise ValueError(f"n is {n}; it needs to be odd, so that the vote cannot be tied")
    chances, wrong = wrong_vote_chances(n, eps, rho=rho), simulated_votes(eps, rho)
    errors = [majority_error(size, eps, rho=rho) for size in VOTERS]
    measured = (2 * wrong > np.array(VOTERS)[:, None]).mean(axis=1)

    def draw(axes: list[Axes]) -> str:
        spread, sizes = axes
        share = np.arange(n + 1) / n
        colors = [tint(RED, 0.8) if s > 0.5 else tint(BLUE, 0.5) for s in share]
        spread.set_ylim(0, 0.25 if chances.max() < 0.23 else 0.5 if chances.max() < 0.47 else 1.05)
        plots.bars(spread, share, chances, width=min(0.8 / n, 0.09), facecolors=colors)
        spread.plot(share, np.bincount(wrong[n // 2], minlength=n + 1) / TRIALS, **DOTS)
        sizes.axhline(eps, **DASHED)
        sizes.plot(VOTERS, errors, color=PURPLE)
        sizes.plot(VOTERS, measured, **DOTS)
        sizes.plot(n, errors[n // 2], **plots.RING)
        return (
            f"With {count(n, 'voter')}, ε = {num(eps)} and ρ = {num(rho)}, the bars past 0.5 add "
            f"up to {chance(errors[n // 2])}: the probability that the majority is wrong. "
            f"In the simulation it was wrong in a fraction {num(measured[n // 2], 3)} of the votes."
        )

    return Scene(draw)


FEATURES, DRAWS = 6, 100


def _draw_panels(fig: Figure) -> list[Axes]:
    cells, shares = fig.subplots(1, 2, width_ratios=[3, 2])
    plots.panel(cells, "row", "", (0.5, 10.5), (FEATURES - 0.5, -1.5), title="What this tree sees")
    cells.set_yticks(range(-1, FEATURES), ["copies", *(sub("x", j + 1) for j in range(FEATURES))])
    plots.panel(shares, "trees", "fraction of rows out of bag", (-2, DRAWS + 2), (-0.02, 0.82))
    entries: dict[str, plots.Style] = {
        "seen": {"facecolor": tint(GREEN, 0.55)},
        "feature not drawn": {"facecolor": tint(PALE, 0.4)},
        "out of bag": {"facecolor": tint(ORANGE, 0.4)},
        "one tree": {**DOTS, "color": GREY},
        "mean so far": {"color": PURPLE},
        "formula": {**DASHED, "color": INK},
    }
    plots.legend(fig, entries)
    return [cells, shares]


LEFT_OUT = Prediction(
    "bootstrap-left-out",
    "A bootstrap sample from a table of 10 rows misses about 35% of the rows. What "
    "fraction does a bootstrap sample from a table of a million rows miss?",
    {
        "Almost none": "There are more draws, but there are also more rows to draw.",
        "About 37%": "The fraction hardly depends on the size of the table.",
        "More than half": "Each draw is more likely to miss a row, but there are more draws.",
    },
    answer="About 37%",
    explanation="The fraction is 0.349 for N = 10, and 0.358 for N = 20. As N grows, it "
    "approaches 1/e = 0.368. So a large sample contains about 63% of the different "
    "rows.",
)


@explorer(
    stage=_draw_panels,
    N=Stops("rows N", (2, 5, 10, 15, 20), start=10),
    m=Slider("features drawn", 1, FEATURES, start=3),
    seed=NewSample(),
    predictions=[LEFT_OUT],
)
def bootstrap_and_subspace(N: int, m: int, seed: int) -> Scene:
    """How much of the table does one tree see?"""
    copies = np.array([np.bincount(s, minlength=N) for s in bootstrap_samples(N, DRAWS, seed=seed)])
    columns = subspace_samples(FEATURES, m, DRAWS, seed=seed)
    left_out, trees = (copies == 0).mean(axis=1), np.arange(1, DRAWS + 1)
    mean, expected = left_out.cumsum() / trees, (1 - 1 / N) ** N

    def colour(times: int, j: int, drawn: Array) -> str:
        if times == 0:
            return tint(ORANGE, 0.4)
        return tint(GREEN, min(1, 0.1 + 0.3 * times)) if j in drawn else tint(PALE, 0.4)

    def draw(axes: list[Axes], t: int) -> str:
        cells, shares = axes
        cells.set(xlim=(0.5, N + 0.5), xticks=range(1, N + 1))
        row, feature = np.divmod(np.arange(N * FEATURES), FEATURES)
        colors = [colour(copies[t, n], j, columns[t]) for n, j in zip(row, feature, strict=True)]
        plots.bars(cells, row + 1, 0.88, bottom=feature - 0.44, width=0.9, facecolors=colors)
        for n, times in enumerate(copies[t], 1):
            cells.text(n, -1, str(times), ha="center", va="center")
        shares.axhline(expected, **{**DASHED, "color": INK})
        shares.plot(trees[: t + 1], left_out[: t + 1], **{**DOTS, "color": GREY})
        shares.plot(trees[: t + 1], mean[: t + 1], color=PURPLE, marker="o", markevery=[-1])
        return (
            f"Tree {t + 1} sees {', '.join(sub('x', j + 1) for j in columns[t])} and misses "
            f"{np.sum(copies[t] == 0)} of the {N} rows. The mean fraction out of bag so far is "
            f"{num(mean[t], 3)}, and the formula gives {num(expected, 3)}."
        )

    return Scene(draw, steps=DRAWS, unit="tree", first=1)


POINTS, TEST_POINTS, TREES, SQUARE = 300, 2000, 100, (-1.05, 1.05)
KINDS: dict[str, dict[str, Any]] = {
    "random forest": {"n_features": 1},
    "bagged trees": {"n_features": 2},
    "bagged stumps": {"n_features": 2, "max_depth": 1},
}


def noisy_moons(N: int, seed: int) -> tuple[Array, Array]:
    """Two arcs, with a tenth of the labels flipped."""
    X, y = moons(N, seed=seed)
    return X, flip_labels(y, N // 10, seed=seed)


@dataclass(frozen=True)
class Growth:
    """Entry t of each array belongs to the vote of the first t + 1 trees."""

    forest: Ensemble
    regions: Array
    training: Array
    test: Array
    one_tree: float  # the mean test error of the trees, each alone


@lru_cache(maxsize=6)
def growth(kind: str, seed: int, T: int = TREES) -> Growth:
    (X, y), (X_new, y_new) = noisy_moons(POINTS, 2 * seed), noisy_moons(TEST_POINTS, 2 * seed + 1)
    reached(0)
    g = random_forest(X, y, n_trees=T, seed=seed, **KINDS[kind])
    reached(0.5)
    votes_for_plus = g.votes(X_new)[:, 1] / T
    return Growth(
        g,
        g.staged(plots.grid(SQUARE, SQUARE, 70)),
        (g.staged(X) != y).mean(axis=1),
        (g.staged(X_new) != y_new).mean(axis=1),
        float(np.where(y_new > 0, 1 - votes_for_plus, votes_for_plus).mean()),
    )


CURVES: dict[str, plots.Style] = {
    "training": {**plots.TRAIN, "marker": "s"},
    "out of bag": {**plots.VALID, "linewidth": 1.3, "marker": "^"},
    "test": {**plots.TEST, "linewidth": 2.4, "marker": "o"},
}


def _forest_panels(fig: Figure) -> list[Axes]:
    plane, errors = fig.subplots(1, 2, width_ratios=[2, 3])
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, equal=True)
    plots.panel(errors, "trees T", "error of the vote", (0.9, 110), (-0.01, 0.45), log="x")
    plots.legend(
        fig, {"y = +1": plots.PLUS, "y = −1": plots.MINUS, **CURVES, "average tree, test": DASHED}
    )
    return [plane, errors]


@explorer(stage=_forest_panels, step=-1, kind=Choice("ensemble", list(KINDS)), seed=NewSample())
def growing_a_forest(
    kind: str,
    seed: int,
    T: int = TREES,
    oob_errors: Callable[[Ensemble], Array] = attrgetter("oob_errors"),
) -> Scene:
    """Every tree overfits. Does their vote?"""
    run, (X, y) = growth(kind, seed, T), noisy_moons(POINTS, 2 * seed)
    at = plots.grid(SQUARE, SQUARE, 70)
    curves = (run.training, oob_errors(run.forest), run.test)

    def draw(axes: list[Axes], t: int) -> str:
        plane, errors = axes
        plots.regions(plane, at, run.regions[t])
        plots.points(plane, X, y, size=3.4)
        errors.axhline(run.one_tree, **DASHED)
        for curve, style in zip(curves, CURVES.values(), strict=True):
            errors.plot(range(1, t + 2), curve[: t + 1], markevery=[-1], **style)
        training, out_of_bag, test = (num(curve[t], 3) for curve in curves)
        return (
            f"The vote of {count(t + 1, 'tree')} has error {training} on its {POINTS} training "
            f"points, {out_of_bag} out of bag, and {test} on {TEST_POINTS:,} test points. "
            f"One tree alone has test error {num(run.one_tree, 3)} on average."
        )

    return Scene(draw, steps=T, unit="trees T", first=1)
