"""Lecture 28: fits to a few points of a sine, their average, and their spread."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import BiasVariance, ridge_path
from mlcore.inputs import Array
from mlcore.theory.bias_variance import GRID, decompose
from widgets import Choice, NewSample, Prediction, Scene, Slider, Stops, explorer, plots, progress
from widgets.plots.polynomials import DATA, HERE, fit_panel
from widgets.plots.style import BLUE, GREEN, INK, PURPLE, tint
from widgets.text import E_OUT, num

RUNS, DRAWN = 20_000, 25
CONSTANT, LINE = (0,), (0, 1)  # a model is the powers of x that it uses
MODELS = {"b + ax": LINE, "ax": (1,), "ax²": (2,), "b + ax²": (0, 2)}
LAMS = (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100)
SINE: plots.Style = {"color": INK, "linestyle": "--", "linewidth": 1.3}
AVERAGE: plots.Style = {"color": PURPLE, "linewidth": 3}
ONE_FIT: plots.Style = {"color": tint(INK, 0.4), "linewidth": 0.6}
BAND: plots.Style = {"facecolor": tint(PURPLE, 0.3)}
SPREAD = {
    "target f": SINE,
    "one fit": ONE_FIT,
    "average ḡ": AVERAGE,
    "± 1 standard deviation": BAND,
}
PARTS: dict[str, plots.Style] = {
    "bias": {"color": BLUE, "linestyle": ":"},
    "variance": {"color": GREEN, "linestyle": "-."},
    "their sum": plots.TEST,
}

Model = tuple[int, ...]


def sine(x: Array) -> Array:
    return np.sin(np.pi * x)


def fits(model: Model, x: Array, lam: float = 0) -> Array:
    """The predictions along GRID, learned from the inputs x, or from each row of x."""
    return ridge_path(x[..., None] ** model, sine(x), [lam])[0] @ (GRID[:, None] ** model).T


@lru_cache(maxsize=64)
def experiment(model: Model, N: int, lam: float, seed: int) -> tuple[BiasVariance, Array, Array]:
    """The decomposition, the standard deviation at each input, and the first few fits."""
    predictions = fits(model, np.random.default_rng(seed).uniform(-1, 1, (RUNS, N)), lam)
    return decompose(predictions, sine(GRID)), predictions.std(axis=0), predictions[:DRAWN].copy()


def _draw_spread(ax: Axes, parts: BiasVariance, deviation: Array, some: Array) -> str:
    ax.fill_between(GRID, parts.g_bar - deviation, parts.g_bar + deviation, **BAND, zorder=0)
    ax.plot(GRID, some.T, **ONE_FIT)
    ax.plot(GRID, parts.g_bar, **AVERAGE)
    ax.plot(GRID, sine(GRID), **SINE)
    return (
        f"bias {num(parts.bias, 2)}, variance {num(parts.variance, 2)} and expected error "
        f"{num(parts.bias + parts.variance, 2)}"
    )


def _pair_panels(fig: Figure) -> list[Axes]:
    plots.legend(fig, {"target f": SINE, "data": DATA, "fit g": {"color": PURPLE}})
    constant, line = fig.subplots(1, 2)
    return [fit_panel(constant, "The constant", 2.5), fit_panel(line, "The line", 2.5)]


@explorer(
    stage=_pair_panels,
    x1=Slider("input x₁", -1, 1, start=0.5, step=0.05),
    x2=Slider("input x₂", -1, 1, start=1, step=0.05),
)
def two_points(x1: float, x2: float) -> Scene:
    """How much do the two fits depend on the two inputs?"""
    x = np.array([x1, x2])
    both = fits(CONSTANT, x), fits(LINE if x1 != x2 else CONSTANT, x)
    constant, line = (num(np.mean((g - sine(GRID)) ** 2), 2) for g in both)

    def draw(axes: list[Axes]) -> str:
        for ax, g in zip(axes, both, strict=True):
            ax.plot(GRID, sine(GRID), **SINE)
            ax.plot(GRID, g, color=PURPLE)
            ax.plot(x, sine(x), **{**DATA, "markersize": 6})
        same = " The two inputs are equal, so we take the horizontal line." if x1 == x2 else ""
        return f"Here {E_OUT} is {constant} for the constant and {line} for the line.{same}"

    return Scene(draw)


def _spread_panels(fig: Figure) -> list[Axes]:
    plots.legend(fig, SPREAD)
    constant, other = fig.subplots(1, 2)
    return [fit_panel(constant, "h(x) = b", 2.5), fit_panel(other, reach=2.5)]


AVERAGE_LINE = Prediction(
    "average-line",
    f"The best possible line for the sine has {E_OUT} = 0.20. A line through two random points is "
    f"often far from it. Take the average of many such lines. What is the {E_OUT} of this average?",
    {
        "About 0": "The average of lines is a line, so it cannot be better than the best line.",
        "About 0.2": "Most of the errors of the single lines cancel in the average.",
        "About 2": "That is the mean of the lines' errors. The error of their average is smaller.",
    },
    answer="About 0.2",
    explanation="In the right panel, the thick line is close to the best line, so the bias is "
    "small. But the thin lines are far from the thick one, so the variance is large.",
)


@explorer(
    stage=_spread_panels,
    predictions=[AVERAGE_LINE],
    N=Stops("points N", (2, 3, 5, 10, 20), start=2),
    model=Choice("right panel", list(MODELS)),
    seed=NewSample(start=1),
)
def many_data_sets(N: int, model: str, seed: int) -> Scene:
    """What is the average fit, and how far are single fits from it?"""
    both = [experiment(powers, N, 0, seed) for powers in (CONSTANT, MODELS[model])]

    def draw(axes: list[Axes]) -> str:
        left, right = (_draw_spread(ax, *found) for ax, found in zip(axes, both, strict=True))
        axes[1].set_title(f"h(x) = {model}")
        return (
            f"Estimates from {RUNS:,} data sets of {N} points. The constant has {left}. "
            f"The model {model} has {right}."
        )

    return Scene(draw)


def _ridge_panels(fig: Figure) -> list[Axes]:
    lines, errors = fig.subplots(1, 2)
    plots.panel(errors, "λ", "error", (1.3e-4, 150), (0, 2.1), log="x", title="Each λ")
    errors.set_xticks([2e-4, 0.01, 0.1, 1, 10, 100], ["0", "0.01", "0.1", "1", "10", "100"])
    plots.legend(fig, SPREAD | PARTS, columns=4)
    return [fit_panel(lines, "Ridge fits to two points", 2.5), errors]


RIDGE_VARIANCE = Prediction(
    "ridge-variance",
    "With λ = 0, the line has bias 0.21 and variance 1.68. What does the small value λ = 0.1 do?",
    {
        "Both change only a little": "A small λ is enough to change the steepest lines greatly.",
        "Both change greatly": "The average line changes little, so the bias changes little.",
        "Only the variance changes greatly": "The bias rises to 0.23. The variance falls to 0.33.",
    },
    answer="Only the variance changes greatly",
    explanation="Most of the variance comes from steep lines through two close points. Those lines "
    "have large weights, so the penalty changes them most.",
    start={"lam": 0.1},
)


@lru_cache(maxsize=4)
def _ridge_path(seed: int) -> dict[float, tuple[BiasVariance, Array, Array]]:
    return {lam: experiment(LINE, 2, lam, seed) for lam in progress(LAMS)}


@explorer(
    stage=_ridge_panels,
    predictions=[RIDGE_VARIANCE],
    lam=Stops("λ", LAMS, start=0, show="{:g}".format),
    seed=NewSample(start=1),
)
def ridge_on_two_points(lam: float, seed: int) -> Scene:
    """What does λ do to the bias, and to the variance?"""
    path = _ridge_path(seed)
    bias, variance = np.transpose([(parts.bias, parts.variance) for parts, *_ in path.values()])
    here, places = path[lam], np.maximum(LAMS, 2e-4)

    def draw(axes: list[Axes]) -> str:
        lines, errors = axes
        for values, style in zip((bias, variance, bias + variance), PARTS.values(), strict=True):
            errors.plot(places[1:], values[1:], **style)
            errors.plot(places[0], values[0], "o", color=style["color"], markersize=4)
        errors.axvline(max(lam, places[0]), **HERE)
        return (
            f"At λ = {lam:g} the line has {_draw_spread(lines, *here)}. The λ on the slider with "
            f"the lowest expected error is {LAMS[(bias + variance).argmin()]:g}."
        )

    return Scene(draw)
