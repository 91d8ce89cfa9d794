"""Lecture 11: three losses, stochastic descent, and two ways to handle many classes."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    cross_entropy,
    datasets,
    flip_labels,
    gradient_descent_steps,
    margin_losses,
    one_versus_all,
    one_versus_one,
    regression_classifier,
    separable,
    stochastic_descent_steps,
    theta,
    with_bias,
    zero_one_error,
)
from mlcore.inputs import Array
from widgets import (
    Drag,
    NewSample,
    Prediction,
    Scene,
    Slider,
    Stops,
    Toggle,
    explorer,
    plots,
    progress,
    tabular,
)
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE
from widgets.text import E_IN, num, vec

MODELS: dict[str, plots.Style] = {
    "0/1 (perceptron)": {"color": INK},
    "squared (linear regression)": {"color": ORANGE, "linestyle": "--"},
    "cross-entropy (logistic regression)": {"color": BLUE, "linestyle": "-."},
}


def losses_and_coefficients(margins: Array, scaled: bool) -> Array:
    """The loss, then the multiple of η·y·x added to w, for each model at each margin."""
    losses = margin_losses(margins)
    logistic = losses.scaled_cross_entropy if scaled else losses.cross_entropy
    c = [losses.zero_one, 2 * (1 - margins), theta(-margins) / (np.log(2) if scaled else 1)]
    return np.array([[losses.zero_one, losses.squared, logistic], c])


def _loss_panels(fig: Figure) -> list[Axes]:
    loss, update = fig.subplots(1, 2)
    label, limits = "margin m = y·s", (-3.1, 3.1)
    plots.panel(loss, label, "loss", limits, (-0.2, 5), title="The loss of one example")
    plots.panel(
        update, label, "coefficient c", limits, (-4.3, 4.3), title="c in the update η·c·y·x"
    )
    plots.legend(fig, MODELS)
    return [loss, update]


@explorer(
    stage=_loss_panels,
    margin=Slider("margin m", -3, 3, start=-0.5, step=0.1),
    scaled=Toggle("cross-entropy in base 2"),
)
def three_errors(margin: float, scaled: bool) -> Scene:
    """At which margins do the three losses differ most?"""
    margins = np.linspace(-3, 3, 601)
    curves, here = (
        losses_and_coefficients(margins, scaled),
        losses_and_coefficients(np.array([margin]), scaled),
    )

    def draw(axes: list[Axes]) -> str:
        for ax, lines, marks in zip(axes, curves, here, strict=True):
            ax.axvline(margin, color=GREY, linewidth=0.8)
            for line, mark, style in zip(lines, marks, MODELS.values(), strict=True):
                ax.plot(margins, line, **style)
                ax.plot(margin, mark, "o", color=style["color"])
        return (
            f"At a margin of {num(margin)}, the 0/1, squared and cross-entropy losses are "
            f"{vec(here[0, :, 0], 2)}. The coefficients are {vec(here[1, :, 0], 2)}."
        )

    return Scene(draw)


ETAS, POINTS, EPOCHS = (0.03, 0.1, 1, 3), 100, 10
DESCENTS: dict[str, plots.Style] = {
    "SGD": {"color": PURPLE, "linewidth": 0.9},
    "batch": {"color": GREEN, "marker": "o", "markersize": 3.5},
}


@lru_cache(maxsize=4)
def both_descents(seed: int) -> tuple[Array, list[list[Array]]]:
    """Rows of (w₀, w₁, w₂, E_in): the minimum, and for each η a stochastic and a batch run."""
    X, clean = separable(POINTS, [0, 1, 1], seed=seed)
    y, Z = flip_labels(clean, 15, seed=seed), with_bias(X)

    def both(eta: float) -> list[Array]:
        runs = (
            stochastic_descent_steps(X, y, eta=eta, steps=EPOCHS * POINTS, seed=seed),
            gradient_descent_steps(X, y, eta=eta, steps=EPOCHS),
        )
        paths = (np.array([step.w for step in run]) for run in runs)
        return [np.column_stack([W, cross_entropy(W, Z, y)]) for W in paths]

    *_, best = gradient_descent_steps(X, y, eta=3, steps=200)
    return np.append(best.w, best.e_in), [both(eta) for eta in progress(ETAS)]


def _descent_panels(fig: Figure) -> list[Axes]:
    weights, history = fig.subplots(1, 2, width_ratios=[2, 3])
    plots.panel(weights, "w₁", "w₂", (-2, 9), (-2, 9), equal=True)
    plots.panel(history, "epochs", E_IN, (-0.1, EPOCHS + 0.1), (0.3, 1.2))
    plots.legend(fig, {**DESCENTS, "minimum": {"color": INK, "linestyle": ":", "marker": "*"}})
    return [weights, history]


SAME_WORK = Prediction(
    "sgd-against-batch",
    "Batch descent makes 10 updates with the exact gradient. SGD makes 1,000 updates, each with "
    "one example. Both use η = 0.1. Which ends with the lower training error?",
    {
        "Batch descent": "Its direction is exact, but it takes only 10 short steps.",
        "They are about equal": "They read equally many examples, but SGD moves much further.",
        "SGD": "Its steps are right on average, and it takes 100 times as many.",
    },
    answer="SGD",
    explanation="SGD is close to the minimum after five epochs. After ten epochs, batch descent is "
    "still close to its start. With a small η, one epoch of SGD is like 100 batch updates.",
)


@explorer(
    stage=_descent_panels,
    step=-1,
    predictions=[SAME_WORK],
    eta=Stops("learning rate η", ETAS, start=0.1),
    seed=NewSample(),
)
def batch_against_stochastic(eta: float, seed: int) -> Scene:
    """For the same number of examples read, which method has the lower error?"""
    best, runs = both_descents(seed)
    stochastic, batch = runs[ETAS.index(eta)]

    def draw(axes: list[Axes], t: int) -> str:
        weights, history = axes
        paths = stochastic[: (t + 1) * POINTS + 1], batch[: t + 2]
        for path, style in zip(paths, DESCENTS.values(), strict=True):
            weights.plot(path[:, 1], path[:, 2], **style)
            history.plot(np.linspace(0, t + 1, len(path)), path[:, 3], **style)
        weights.plot(*best[1:3], "*", markersize=8)
        history.axhline(best[3], color=INK, linestyle=":", linewidth=1.2)
        return (
            f"After epoch {t + 1}, SGD is at update {(t + 1) * POINTS} with {E_IN} = "
            f"{num(paths[0][-1, 3], 3)}, and batch descent at update {t + 1} with "
            f"{num(paths[1][-1, 3], 3)}. The minimum is {num(best[3], 3)}."
        )

    return Scene(draw, steps=EPOCHS, unit="epochs", first=1)


FIELD, CLASSES = ((-1.5, 1.5), (-1.2, 1.2)), "ABC"
WAYS: dict[str, Callable[..., Any]] = {
    "one-versus-all": one_versus_all,
    "one-versus-one": one_versus_one,
}


def three_clouds(centre: Array, seed: int) -> tuple[Array, Array]:
    """Classes 0 and 2 on the left and right, and class 1 round the given centre."""
    y = np.repeat(range(3), 20)
    blur = np.random.default_rng(seed).normal(0, 0.13, (len(y), 2))
    return np.array([[-0.9, -0.4], centre, [0.9, -0.4]])[y] + blur, y


def _cloud_panels(fig: Figure) -> list[Axes]:
    plots.legend(fig, {name: plots.class_style(k) for k, name in enumerate(CLASSES)})
    panels = zip(fig.subplots(1, 2), WAYS, strict=True)
    return [plots.panel(ax, "x₁", "x₂", *FIELD, title=way, equal=True) for ax, way in panels]


@explorer(
    stage=_cloud_panels,
    size=(7.2, 3.2),
    centre=Drag("Drag class B in the left panel.", (0, 0.7), snap=0.05),
    seed=NewSample(),
    presets={"B in the middle": {"centre": (0, -0.4)}},
)
def three_classes(centre: Array, seed: int) -> Scene:
    """Can a method fail on classes that do not overlap?"""
    X, y = three_clouds(centre, seed)
    models = [way(regression_classifier, X, y) for way in WAYS.values()]
    at = plots.grid(*FIELD, n=70)

    def draw(axes: list[Axes]) -> str:
        for ax, g in zip(axes, models, strict=True):
            plots.regions(ax, at, g(at), range(3))
            plots.classes(ax, X, y, range(3), size=4.5)
        rest, pairs = (vec(np.bincount(y[g(X) != y], minlength=3)) for g in models)
        return f"Mistakes in (A, B, C), of 20 each: one-versus-all {rest}, one-versus-one {pairs}."

    return Scene(draw)


SIZES, TESTS = (100, 200, 500, 1000), 797
DIGIT_STYLES: list[plots.Style] = [
    {"color": PURPLE, "marker": "s"},
    {"color": GREEN, "marker": "o"},
]


@lru_cache(maxsize=4)
def digit_trials(seed: int) -> tuple[Array, Array]:
    """The test labels, and the predictions by training size and method."""
    digits = datasets.digits()
    order = np.random.default_rng(seed).permutation(len(digits))
    X, y = digits.X[order] / 16, tabular.target(digits)[order]
    learn = partial(regression_classifier, lam=1)
    return y[-TESTS:], np.array(
        [[way(learn, X[:N], y[:N])(X[-TESTS:]) for way in WAYS.values()] for N in progress(SIZES)]
    )


def _digit_panels(fig: Figure) -> list[Axes]:
    curve, *grids = fig.subplots(1, 3)
    plots.panel(curve, "training images N", "test error", (80, 1300), (0, 0.22), log="x")
    curve.set_xticks(SIZES)
    for ax, way in zip(grids, WAYS, strict=True):
        plots.panel(ax, "predicted", "true digit", (-0.5, 9.5), (9.5, -0.5), title=way, equal=True)
        ax.set(xticks=range(10), yticks=range(10))
    empty = ax.imshow([[0]], cmap="Oranges", vmin=0, vmax=10, visible=False, aspect="equal")
    fig.colorbar(empty, ax=ax, label="mistakes", extend="max", shrink=0.7)
    plots.legend(fig, dict(zip(WAYS, DIGIT_STYLES, strict=True)))
    return [curve, *grids]


PAIRS = Prediction(
    "digits-pairs-or-rest",
    "There are 1,000 training images. One-versus-all trains 10 models, each on all the images. "
    "One-versus-one trains 45 models, each on about 200. Which has the lower test error?",
    {
        "One-versus-all": "Its models have more examples, but each has a harder task.",
        "They are about equal": "Both use every image, but their models have different tasks.",
        "One-versus-one": "Its models have fewer examples, but each has an easier task.",
    },
    answer="One-versus-one",
    explanation="A linear model separates one digit from one other digit more easily than from "
    "nine others. The squared loss causes part of the difference: with logistic regression and a "
    "limited number of steps, one-versus-all makes fewer mistakes than it does here.",
)


@explorer(
    stage=_digit_panels,
    predictions=[PAIRS],
    size=(8.0, 3.1),
    N=Stops("training images N", SIZES, start=1000),
    seed=NewSample("New split"),
)
def ten_digits(N: int, seed: int) -> Scene:
    """Which reads handwritten digits better: 10 models, or 45?"""
    y, predicted = digit_trials(seed)
    errors = np.array([[zero_one_error(p, y) for p in both] for both in predicted])
    i, edges = SIZES.index(N), np.arange(11) - 0.5

    def draw(axes: list[Axes]) -> str:
        curve, *grids = axes
        curve.axvline(N, color=GREY, linewidth=0.8)
        for ax, p, line, style in zip(grids, predicted[i], errors.T, DIGIT_STYLES, strict=True):
            curve.plot(SIZES, line, **style)
            mistakes = np.histogram2d(y[p != y], p[p != y], [edges, edges])[0]
            ax.pcolormesh(edges, edges, mistakes, cmap="Oranges", vmin=0, vmax=10)
        return (
            f"Trained on {N} images and tested on {TESTS} others, one-versus-all gets "
            f"{errors[i, 0]:.1%} wrong, and one-versus-one {errors[i, 1]:.1%}."
        )

    return Scene(draw)
