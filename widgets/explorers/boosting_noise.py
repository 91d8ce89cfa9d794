"""Lecture 21: boosting in the plane, with wrong labels and with trees that are too deep."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import Boosted, adaboost, flip_labels, moons
from mlcore.inputs import Array
from widgets import Choice, NewSample, Scene, Stops, explorer, plots, progress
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


def ceiling(g: Boosted) -> Array:
    """The bound on the training error after each round."""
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
    "its bound": {"color": INK, "linestyle": "-.", "linewidth": 1.2},
    "test error": {**plots.TEST, "linewidth": 2.4},
    "weight on flipped": {"color": PURPLE, "linestyle": ":"},
}


def _plane_panels(fig: Figure) -> list[Axes]:
    plane, history = fig.subplots(1, 2, width_ratios=[5, 6])
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, title="The vote; area shows weight", equal=True)
    plots.panel(history, "rounds T", "share", (0, ROUNDS + 1), (-0.02, 1))
    plots.legend(fig, {"+1": plots.PLUS, "−1": plots.MINUS, "flipped": FLIPPED, **CURVES})
    return [plane, history]


@explorer(
    stage=_plane_panels,
    size=(8.0, 3.8),
    step=-1,
    flipped=Stops("flipped labels", FLIPS, start=0),
    seed=NewSample(),
    presets={"One bad label": {"flipped": 1}},
)
def boosting_in_the_plane(flipped: int, seed: int) -> Scene:
    """Where does the weight go, and what if a label is wrong?"""
    X, y, bad = sample(flipped, seed)
    (g, regions, test), at = plane_run(flipped, seed), plots.grid(SQUARE, SQUARE, 70)
    training = (g.staged(X) != y).mean(axis=1)
    weights = np.array([step.next_weights for step in g.rounds])
    bound, on_bad = ceiling(g), weights @ bad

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
            "weight now lies on flipped points."
        )
        return (
            f"After {count(t + 1, 'round')} the training error is {num(training[t], 3)}, under "
            f"its bound of {num(bound[t], 3)}. On {TEST_POINTS:,} new points with true labels the "
            f"error is {num(test[t], 3)}.{held if flipped else ''}"
        )

    return Scene(draw, steps=len(g.rounds), unit="rounds T", first=1)


RUNS, SHORT_RUN, NOISY = 12, 30, 12
DEPTHS = {"stumps": 1, "depth 4": 4, "no depth limit": POINTS}
DEPTH_LINES: tuple[plots.Style, ...] = (
    {"color": BLUE},
    {"color": ORANGE, "linestyle": "--"},
    {"color": PURPLE, "linestyle": ":"},
)


@lru_cache(maxsize=3)
def depth_runs(seed: int) -> tuple[Array, list[Boosted]]:
    """Errors by run, depth, kind (training or test) and round; and the first run's ensembles."""
    errors, first = np.zeros((RUNS, len(DEPTHS), 2, SHORT_RUN)), []
    for run in progress(range(RUNS)):
        X, y, _ = sample(NOISY, RUNS * seed + run)
        for k, depth in enumerate(DEPTHS.values()):
            g = adaboost(X, y, rounds=SHORT_RUN, max_depth=depth)
            both = [(g.staged(X) != y).mean(axis=1), errors_on_new_points(g, RUNS * seed + run)]
            errors[run, k] = np.pad(both, ((0, 0), (0, SHORT_RUN - len(g.rounds))), "edge")
            first += [g] * (run == 0)
    return errors, first


def _depth_panels(fig: Figure) -> list[Axes]:
    plane, training, test = fig.subplots(1, 3)
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, title="One of the data sets", equal=True)
    for ax, title in ((training, "Mean training error"), (test, "Mean test error")):
        plots.panel(ax, "rounds T", "", (0, SHORT_RUN + 1), (-0.01, 0.36), title=title)
        ax.set_box_aspect(1)
    lines = dict(zip(DEPTHS, DEPTH_LINES, strict=True))
    plots.legend(fig, {**lines, "± one standard error": {"facecolor": tint(GREY, 0.3)}})
    return [plane, training, test]


@explorer(
    stage=_depth_panels,
    size=(8.0, 3.1),
    trees=Choice("base trees", list(DEPTHS), start="no depth limit"),
    seed=NewSample(),
)
def deeper_trees(trees: str, seed: int) -> Scene:
    """If boosted stumps are good, are boosted deep trees better?"""
    (errors, first), k = depth_runs(seed), list(DEPTHS).index(trees)
    mean, spread = errors.mean(axis=0), errors.std(axis=0, ddof=1) / np.sqrt(RUNS)
    (X, y, _), at = sample(NOISY, RUNS * seed), plots.grid(SQUARE, SQUARE, 70)
    regions, rounds = first[k](at), np.arange(1, SHORT_RUN + 1)

    def draw(axes: list[Axes]) -> str:
        plots.regions(axes[0], at, regions)
        plots.points(axes[0], X, y, size=4)
        for kind, ax in enumerate(axes[1:]):
            low, high = mean[k, kind] - spread[k, kind], mean[k, kind] + spread[k, kind]
            ax.fill_between(rounds, low, high, color=tint(DEPTH_LINES[k]["color"], 0.3), lw=0)
            for j, style in enumerate(DEPTH_LINES):
                ax.plot(rounds, mean[j, kind], **style, linewidth=2.6 if j == k else 1.4)
        training, test = (num(v, 3) for v in mean[k, :, -1])
        return (
            f"Over {RUNS} data sets, each with {NOISY} of its {POINTS} labels flipped, boosting "
            f"({trees}) ends with training error {training} and test error {test}. "
            f"On the data set shown it ran for {count(len(first[k].rounds), 'round')}."
        )

    return Scene(draw)
