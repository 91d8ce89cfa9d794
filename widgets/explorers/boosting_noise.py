"""Lecture 21: boosting in the plane, with wrong labels and with trees that are too deep."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import Boosted, adaboost, flip_labels, moons
from mlcore.inputs import Array
from widgets import Choice, NewSample, Prediction, Scene, Stops, explorer, plots, progress
from widgets.explorers.boosting import weighted_points
from widgets.plots.style import BLUE, GREY, INK, ORANGE, PURPLE, tint
from widgets.text import count, num

POINTS, TEST_POINTS, ROUNDS, SQUARE = 80, 1000, 60, (-1.1, 1.1)
FLIPS = (0, 1, 4, 12)


def sample(flipped: int, seed: int) -> tuple[Array, Array, Array]:
    """X, its labels after some are flipped, and which those are."""
    X, clean = moons(POINTS, seed=2 * seed)
    y = flip_labels(clean, flipped, seed=seed)
    return X, y, y != clean


def errors_on_new_points(g: Boosted, seed: int) -> Array:
    """The error after each round, on test points whose labels are all true."""
    X, y = moons(TEST_POINTS, seed=2 * seed + 1)
    return (g.staged(X) != y).mean(axis=1)


def error_bound(g: Boosted) -> Array:
    """The upper bound on the training error after each round."""
    eps = np.array([step.eps for step in g.rounds])
    return np.cumprod(2 * np.sqrt(eps * (1 - eps)))


@lru_cache(maxsize=8)
def plane_run(flipped: int, seed: int) -> tuple[Boosted, Array, Array]:
    """Boosted stumps, with their answers over the plane and their test error after each round."""
    X, y, _ = sample(flipped, seed)
    g = adaboost(X, y, rounds=ROUNDS)
    return g, g.staged(plots.grid(SQUARE, SQUARE, 70)), errors_on_new_points(g, seed)


FLIPPED: plots.Style = {**plots.RING, "marker": "s", "markersize": 11, "markeredgewidth": 0.9}
CURVES: dict[str, plots.Style] = {
    "training error": {**plots.TRAIN, "linewidth": 1.2},
    "its upper bound": {"color": INK, "linestyle": "-.", "linewidth": 1.2},
    "test error": {**plots.TEST, "linewidth": 2.4},
    "weight on flipped": {"color": PURPLE, "linestyle": ":"},
}


def _plane_panels(fig: Figure) -> list[Axes]:
    plane, history = fig.subplots(1, 2, width_ratios=[5, 6])
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, title="The vote; area shows weight", equal=True)
    plots.panel(history, "rounds T", "fraction", (0, ROUNDS + 1), (-0.02, 1))
    plots.legend(fig, {"+1": plots.PLUS, "−1": plots.MINUS, "flipped": FLIPPED, **CURVES})
    return [plane, history]


@explorer(
    stage=_plane_panels,
    size=(8.0, 3.8),
    step=-1,
    flipped=Stops("flipped labels", FLIPS, start=0),
    seed=NewSample(),
    presets={"One wrong label": {"flipped": 1}},
)
def boosting_in_the_plane(flipped: int, seed: int) -> Scene:
    """Which examples get the most weight, and what if a label is wrong?"""
    X, y, bad = sample(flipped, seed)
    (g, regions, test), at = plane_run(flipped, seed), plots.grid(SQUARE, SQUARE, 70)
    training = (g.staged(X) != y).mean(axis=1)
    weights = np.array([step.next_weights for step in g.rounds])
    bound, on_bad = error_bound(g), weights @ bad

    def draw(axes: list[Axes], t: int) -> str:
        plane, history = axes
        plots.regions(plane, at, regions[t])
        weighted_points(plane, X, y, weights[t], size=22)
        plane.plot(*X[bad].T, **{**FLIPPED, "markersize": 17})
        curves = [training, bound, test] + [on_bad] * (flipped > 0)
        for curve, style in zip(curves, CURVES.values(), strict=False):
            history.plot(range(1, t + 2), curve[: t + 1], marker=".", markevery=[-1], **style)
        held = (
            f" With {flipped} of the {POINTS} labels flipped, {num(100 * on_bad[t], 0)}% of the "
            "example weight is now on flipped points."
        )
        return (
            f"After {count(t + 1, 'round')} the training error is {num(training[t], 3)}, and its "
            f"upper bound is {num(bound[t], 3)}. On {TEST_POINTS:,} new points with true labels "
            f"the error is {num(test[t], 3)}.{held if flipped else ''}"
        )

    return Scene(draw, steps=len(g.rounds), unit="rounds T", first=1)


RUNS, SHORT_RUN, NOISY = 12, 30, 12
DEPTHS = {"stumps": 1, "depth 4": 4, "no depth limit": POINTS}
DEPTH_LINES: dict[str, plots.Style] = {
    "stumps": {"color": BLUE},
    "depth 4": {"color": ORANGE, "linestyle": "--"},
    "no depth limit": {"color": PURPLE, "linestyle": ":"},
}


@lru_cache(maxsize=6)
def depth_runs(trees: str, seed: int) -> tuple[Array, Boosted]:
    """Errors by run, kind (training or test) and round; and the first run's ensemble."""
    errors, ensembles = np.zeros((RUNS, 2, SHORT_RUN)), []
    for run in progress(range(RUNS)):
        X, y, _ = sample(NOISY, RUNS * seed + run)
        g = adaboost(X, y, rounds=SHORT_RUN, max_depth=DEPTHS[trees])
        both = [(g.staged(X) != y).mean(axis=1), errors_on_new_points(g, RUNS * seed + run)]
        errors[run] = np.pad(both, ((0, 0), (0, SHORT_RUN - len(g.rounds))), "edge")
        ensembles.append(g)
    return errors, ensembles[0]


def _depth_panels(fig: Figure) -> list[Axes]:
    plane, training, test = fig.subplots(1, 3)
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, title="One of the data sets", equal=True)
    for ax, title in ((training, "Mean training error"), (test, "Mean test error")):
        plots.panel(ax, "rounds T", "", (0, SHORT_RUN + 1), (-0.01, 0.36), title=title)
        ax.set_box_aspect(1)
    plots.legend(fig, {**DEPTH_LINES, "± one standard error": {"facecolor": tint(GREY, 0.3)}})
    return [plane, training, test]


FULL_TREES = Prediction(
    "boosting-full-trees",
    "We ask for 30 rounds of boosting on these noisy data, with trees that have no depth "
    "limit. How does the test error compare with that of boosted stumps?",
    {
        "It is lower": "The training error is lower, but the trees fit the wrong labels too.",
        "It is about the same": "The two ensembles are very different: see how many "
        "rounds are run.",
        "It is higher": "The result is a single tree that has overfitted.",
    },
    answer="It is higher",
    explanation="The first tree is right on every training row, so ε = 0 and boosting stops after "
    "one round. That tree has fitted all the wrong labels, and there are no other "
    "trees to correct it.",
)


@explorer(
    stage=_depth_panels,
    size=(8.0, 3.1),
    trees=Choice("base trees", list(DEPTHS), start="no depth limit"),
    seed=NewSample(),
    predictions=[FULL_TREES],
)
def deeper_trees(trees: str, seed: int) -> Scene:
    """If boosted stumps are good, are boosted deep trees better?"""
    errors, first = depth_runs(trees, seed)
    means = {name: depth_runs(name, seed)[0].mean(axis=0) for name in ("stumps", trees)}
    mean, spread = means[trees], errors.std(axis=0, ddof=1) / np.sqrt(RUNS)
    (X, y, _), at = sample(NOISY, RUNS * seed), plots.grid(SQUARE, SQUARE, 70)
    regions, rounds = first(at), np.arange(1, SHORT_RUN + 1)

    def draw(axes: list[Axes]) -> str:
        plots.regions(axes[0], at, regions)
        plots.points(axes[0], X, y, size=4)
        for kind, ax in enumerate(axes[1:]):
            low, high = mean[kind] - spread[kind], mean[kind] + spread[kind]
            ax.fill_between(rounds, low, high, color=tint(DEPTH_LINES[trees]["color"], 0.3), lw=0)
            for name, curves in means.items():
                width = 2.6 if name == trees else 1.4
                ax.plot(rounds, curves[kind], **DEPTH_LINES[name], linewidth=width)
        training, test = (num(v, 3) for v in mean[:, -1])
        return (
            f"Over {RUNS} data sets, each with {NOISY} of its {POINTS} labels flipped, boosting "
            f"({trees}) ends with training error {training} and test error {test}. "
            f"On the data set shown it ran for {count(len(first.rounds), 'round')}."
        )

    return Scene(draw)
