"""Lecture 30: learning rates, Newton's parabola, a saddle point, and the softmax."""

from functools import cache, partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import cross_entropy, gradient_descent, newton, softmax_regression
from mlcore.inputs import Array, Data
from mlcore.linear.descent import descend, newton_steps
from mlcore.linear.logistic import mean_gradient, mean_hessian
from mlcore.linear.softmax import Softmax, log_softmax
from widgets import Choice, Drag, Prediction, Scene, Slider, Stops, explorer, plots
from widgets.plots.style import GREEN, GREY, INK, PURPLE
from widgets.text import count, num, vec
from widgets.worked.descent_and_newton import (
    SHOPS,
    TWO_MINIMA,
    Surface,
    coordinate_steps,
    labelled_shops,
    nine_shops,
    path,
)

DESCENT: plots.Style = {"color": PURPLE, "marker": "o", "markersize": 3.5, "linewidth": 1.1}
NEWTON: plots.Style = {"color": GREEN, "marker": "s", "markersize": 4.5, "linewidth": 1.1}
MINIMUM: plots.Style = {"color": INK, "marker": "*", "markersize": 10, "linestyle": "none"}
START: plots.Style = {"color": INK, "marker": "o", "linestyle": "none"}
BEST_SLOPE, BEST_LINE = 12.5 / 7, np.array([0.9, 1.4])


def _without_bias(v: Data) -> Array:
    return SHOPS.error(np.array([0 * v, v]))


def _parabola_panels(fig: Figure) -> list[Axes]:
    curve, history = fig.subplots(1, 2)
    limits = (-2.4, 6)
    plots.panel(curve, "weight v", "E(v)", limits, (0, 55))
    v = np.linspace(*limits, 100)
    curve.plot(v, _without_bias(v), color=GREY)
    curve.plot(BEST_SLOPE, _without_bias(BEST_SLOPE), **MINIMUM)
    plots.panel(history, "steps t", "weight v", (-0.3, 8.3), limits, whole="x")
    history.axhline(BEST_SLOPE, color=INK, linestyle=":", linewidth=1)
    plots.legend(fig, {"gradient descent": DESCENT, "minimum": {**MINIMUM, "linestyle": ":"}})
    return [curve, history]


@explorer(
    stage=_parabola_panels,
    eta=Slider("learning rate η", 0.02, 0.3, start=0.06, step=0.02),
    presets={"η = 1/7": {"eta": 1 / 7}, "η = 2/7": {"eta": 2 / 7}},
)
def steps_on_a_parabola(eta: float) -> Scene:
    """Which learning rates reach the minimum of a parabola?"""
    v = np.array([gradient_descent(lambda v: 7 * v - 12.5, 0, eta=eta, steps=t) for t in range(9)])

    def draw(axes: list[Axes]) -> str:
        axes[0].plot(v, _without_bias(v), **DESCENT)
        axes[1].plot(v, **DESCENT)
        return (
            "Each step multiplies the difference from the minimum by 1 − 7η = "
            f"{num(1 - 7 * eta, 2)}. After 8 steps, v = {num(v[-1], 3)}. The minimum is at "
            f"{num(BEST_SLOPE, 3)}."
        )

    return Scene(draw)


def _contours(ax: Axes, E: Surface, u: plots.Limits, v: plots.Limits, levels: Data) -> None:
    plots.panel(ax, "u", "v", u, v, title="Contours of E", equal=True)
    grid = plots.grid(u, v).T.reshape(2, 80, 80)
    ax.contour(*grid, E.error(grid), levels=levels, colors=GREY, linewidths=0.7)


STEPS, METHODS = 40, ["gradient descent", "coordinate descent"]


def shops_path(eta: float, method: str) -> tuple[Array, Array]:
    """Every point from (3, 0), and E minus its lowest value after each step or whole round."""
    steps, moves = (descend, 1) if method == METHODS[0] else (coordinate_steps, 2)
    W = path(steps(SHOPS.gradient, np.array([3, 0]), eta), moves * STEPS)
    return W, SHOPS.error(W[::moves].T) - SHOPS.error(BEST_LINE)


def _shops_panels(fig: Figure) -> list[Axes]:
    plane, history = fig.subplots(1, 2)
    _contours(plane, SHOPS, (-1, 4), (-1, 3), [1.1, 1.3, 2, 3.5, 7, 14, 28])
    plane.plot(*BEST_LINE, **MINIMUM, zorder=4)
    plane.plot(3, 0, **START, zorder=4)
    plots.panel(history, "steps or rounds t", "E − 1.05", (-1, STEPS + 1), (1e-9, 1e4), log="y")
    plots.legend(fig, {"start": START, "steps": DESCENT, "minimum": MINIMUM})
    return [plane, history]


SECOND_WEIGHT = Prediction(
    "descent-second-weight",
    "With the slope alone, η = 0.25 converges. With the bias alone, the curvature is 2, so it also "
    "converges. What does gradient descent with η = 0.25 do on both weights together?",
    {
        "It converges quickly": "The two axes are not the only directions that matter.",
        "It converges slowly": "That happens with a smaller η, such as 0.1.",
        "It diverges": "In a direction between the axes, the curvature is above 7.",
    },
    answer="It diverges",
    explanation="Across the long contours, the curvature is 8.4. In that direction, each step "
    "multiplies the difference from the minimum by 1 − 0.25 × 8.4 = −1.1. So the steps grow until "
    "they leave the left panel. With both weights, we need η below 2/8.4 ≈ 0.238.",
    start={"eta": 0.25},
)


@explorer(
    stage=_shops_panels,
    step=-1,
    predictions=[SECOND_WEIGHT],
    eta=Stops("learning rate η", (0.02, 0.1, 0.2, 0.23, 0.25), start=0.2),
    method=Choice("method", METHODS),
)
def steps_on_contours(eta: float, method: str) -> Scene:
    """Which learning rates work with two weights?"""
    W, above = shops_path(eta, method)
    moves = len(W) // STEPS

    def draw(axes: list[Axes], t: int) -> str:
        axes[0].plot(*W[: moves * t + 1].T, **DESCENT)
        axes[1].plot(above[: t + 1], **DESCENT)
        w = W[moves * t]
        return (
            f"After {count(t, 'step' if moves == 1 else 'round')} of {method}, (u, v) = "
            f"{vec(w, 3)} and E = {num(SHOPS.error(w), 3)}. The minimum is at (0.9, 1.4)."
        )

    return Scene(draw, steps=STEPS + 1, unit="steps or rounds t")


WEIGHTS = np.linspace(-3, 2.2, 150)
PARABOLA: plots.Style = {"color": GREEN, "linestyle": "--", "linewidth": 1.3}


def shops_cross_entropy(w: Data) -> Array:
    """The cross-entropy error of the score w·x, for one w or for each of several."""
    return cross_entropy(np.asarray(w)[..., None], *labelled_shops())


def _newton_panel(fig: Figure) -> Axes:
    ax = plots.panel(fig.subplots(), "weight w", "E(w)", (-3, 2.2), (0, 3))
    ax.plot(WEIGHTS, shops_cross_entropy(WEIGHTS), color=INK)
    entries = {"parabola": PARABOLA, "present weight": START, "after one step": NEWTON}
    plots.legend(fig, {"E": {"color": INK}, **entries})
    return ax


@explorer(stage=_newton_panel, w=Slider("present weight w", -0.8, 1.5, start=0, step=0.1))
def one_newton_step(w: float) -> Scene:
    """Is the minimum of the parabola near the minimum of E?"""
    X, y = labelled_shops()
    gradient, hessian = (partial(f, Z=X, y=y) for f in (mean_gradient, mean_hessian))
    slope, curvature = (np.ravel(f(np.array([w]))).item() for f in (gradient, hessian))
    after = newton(gradient, hessian, [w], steps=1).item()
    old, new = shops_cross_entropy([w, after])

    def parabola(at: Data) -> Array:
        return old + slope * (at - w) + curvature * (at - w) ** 2 / 2

    def draw(ax: Axes) -> str:
        ax.plot(WEIGHTS, parabola(WEIGHTS), **PARABOLA)
        ax.plot([after, after], [parabola(after), new], **NEWTON, markevery=[1])
        ax.plot(w, old, **START)
        return (
            f"At w = {num(w)}, the derivative is {num(slope, 3)} and the curvature is "
            f"{num(curvature, 3)}. The step goes to the parabola's minimum, w = {num(after, 2)}. "
            f"E goes from {num(old, 3)} to {num(new, 3)}."
        )

    return Scene(draw)


def both_paths(start: Data) -> list[Array]:
    """Gradient descent with η = 0.1, and Newton's method, on the function with two minima."""
    E, w = TWO_MINIMA, np.asarray(start, dtype=float)
    runs = descend(E.gradient, w, 0.1), newton_steps(E.gradient, E.hessian, w)
    return [path(run, STEPS) for run in runs]


def _minima_panels(fig: Figure) -> list[Axes]:
    plane, history = fig.subplots(1, 2)
    _contours(plane, TWO_MINIMA, (-1.6, 1.6), (-1.6, 1.6), [0.1, 0.4, 0.7, 1, 1.5, 2.5, 4, 7])
    plane.plot([-1, 1], [-1, 1], **MINIMUM, zorder=4)
    plots.panel(history, "steps t", "E", (-1, STEPS + 1), (-0.1, 3))
    entries = {"gradient descent, η = 0.1": DESCENT, "Newton's method": NEWTON}
    plots.legend(fig, {"start": START, **entries, "minimum": MINIMUM})
    return [plane, history]


NOT_CONVEX = Prediction(
    "newton-not-convex",
    "The start is (0.4, 0.4), where E ≈ 0.71. From there, gradient descent goes to the minimum at "
    "(1, 1). Where does Newton's method go?",
    {
        "To (1, 1), in fewer steps": "It does that from a start near (1, 1), but not from here.",
        "To (−1, −1), where E = 0": "Its first step goes that way, but then it turns back.",
        "To (0, 0), where E = 1": "The gradient is zero there too.",
    },
    answer="To (0, 0), where E = 1",
    explanation="The green path ends at (0, 0), with a higher error than at the start. Along the "
    "line u = v, that point is a maximum. Newton's method looks for a zero gradient, and it does "
    "not check that the point is a minimum.",
)


@explorer(
    stage=_minima_panels,
    step=-1,
    predictions=[NOT_CONVEX],
    start=Drag("Drag the start in the left panel.", (0.4, 0.4), snap=0.1),
)
def two_minima(start: Array) -> Scene:
    """Do the two methods end at the same point?"""
    paths = both_paths(start)

    def draw(axes: list[Axes], t: int) -> str:
        ends = []
        for W, style in zip(paths, (DESCENT, NEWTON), strict=True):
            axes[0].plot(*W[: t + 1].T, **style)
            axes[1].plot(TWO_MINIMA.error(W[: t + 1].T), **style)
            ends.append(f"{vec(W[t], 2)} with E = {num(TWO_MINIMA.error(W[t]), 2)}")
        axes[0].plot(*start, **START)
        return (
            f"After {count(t, 'step')}, gradient descent is at {ends[0]}. Newton's method is at "
            f"{ends[1]}."
        )

    return Scene(draw, steps=STEPS + 1, unit="steps t")


CLASSES: dict[str, plots.Style] = {
    f"class {k + 1} ({name})": {"color": plots.COLORS[k], "linestyle": line}
    for k, (name, line) in enumerate([("low", "--"), ("medium", "-"), ("high", "-.")])
}


@cache
def sales_classifier() -> Softmax:
    shops = nine_shops()
    return softmax_regression(shops.X, shops.y)


def _softmax_panels(fig: Figure) -> list[Axes]:
    scores, probabilities = fig.subplots(1, 2)
    plots.panel(scores, "adverts x", "score", (-0.2, 8.2), (-9, 8))
    plots.panel(probabilities, "adverts x", "probability", (-0.2, 8.2), (-0.03, 1.03))
    plots.legend(fig, CLASSES)
    return [scores, probabilities]


@explorer(
    stage=_softmax_panels,
    x=Slider("adverts x", 0, 8, start=4, step=0.5),
    added=Slider("added to every score", -3, 3, start=0, step=0.5),
)
def softmax_curves(x: float, added: float) -> Scene:
    """How do three scores become three probabilities?"""
    adverts = np.append(np.linspace(0, 8, 80), x)
    S = sales_classifier().scores(adverts) + added
    P = np.exp(log_softmax(S))

    def draw(axes: list[Axes]) -> str:
        for ax, values in zip(axes, (S, P), strict=True):
            ax.axvline(x, color=GREY, linewidth=0.8)
            for column, style in zip(values.T, CLASSES.values(), strict=True):
                ax.plot(adverts[:-1], column[:-1], **style)
                ax.plot(x, column[-1], "o", color=style["color"])
        return (
            f"At x = {num(x)}, the scores are {vec(S[-1], 2)}, and the probabilities are "
            f"{vec(P[-1], 3)}. The prediction is class {P[-1].argmax() + 1}."
        )

    return Scene(draw)
