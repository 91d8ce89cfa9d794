"""Lecture 10: the likelihood, the learning rate, and separable data."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from mlcore import (
    DescentStep,
    cross_entropy,
    flip_labels,
    gradient_descent_steps,
    margin_losses,
    separable,
    theta,
    with_bias,
)
from mlcore.inputs import Array
from widgets import NewSample, Prediction, Scene, Slider, Stops, explorer, plots, progress, tabular
from widgets.plots.style import BLUE, GREEN, GREY, INK, PURPLE, RED, tint
from widgets.text import E_IN, count, num, vec
from widgets.worked.logistic_regression import five_patients

LABELS = {"y = +1": plots.PLUS, "y = −1": plots.MINUS}


def patients() -> tuple[Array, Array]:
    data = five_patients()
    return data.X, tabular.target(data)


def _curve_panel(ax: Axes) -> None:
    X, y = patients()
    plots.panel(ax, "test result x", "h(x), the probability of +1", (-3, 4), (-0.06, 1.06))
    plots.points(ax, np.column_stack([X, y > 0]), y)


def _curve(ax: Axes, w: Any) -> None:
    x = np.linspace(-3, 4, 120)
    ax.plot(x, theta(w[0] + w[1] * x), color=PURPLE)


def _likelihood_panels(fig: Figure) -> list[Axes]:
    curve, cost = fig.subplots(1, 2)
    _curve_panel(curve)
    plots.panel(cost, "probability of the true label", "loss", (-0.03, 1.03), (-0.2, 7.5))
    margins = np.linspace(-7.5, 7, 200)
    cost.plot(theta(margins), margin_losses(margins).cross_entropy, color=GREY, linewidth=1.2)
    entries: dict[str, plots.Style] = {
        "probability of the true label": {"color": GREEN},
        "−ln(probability)": {"color": GREY},
    }
    plots.legend(fig, LABELS | entries)
    return [curve, cost]


STEEPER = Prediction(
    "logistic-steeper-curve",
    "The weights (0.4, 0.8) give four of the five patients a positive margin. You multiply both "
    "weights by 5, to get (2, 4). What happens to the likelihood?",
    {
        "It rises": "Four of its factors rise, but a factor can never be above 1.",
        "It stays the same": "The signs of the scores stay the same, but the probabilities change.",
        "It falls": "One factor comes close to 0, so the product does too.",
    },
    answer="It falls",
    explanation="Patient 4 has a negative margin. The probability of that patient's true label "
    "falls from 0.23 to 0.0025, and the likelihood falls from 0.060 to 0.0019. In the right panel, "
    "the loss grows without limit as the probability approaches 0.",
    start={"w0": 2, "w1": 4},
)


@explorer(
    stage=_likelihood_panels,
    predictions=[STEEPER],
    w0=Slider("bias w₀", -2, 2, start=0, step=0.1),
    w1=Slider("weight w₁", -1, 5, start=0.3, step=0.1),
)
def likelihood_by_hand(w0: float, w1: float) -> Scene:
    """Which curve makes the five labels most likely?"""
    (X, y), w = patients(), np.array([w0, w1])
    Z = with_bias(X)
    margins = y * (Z @ w)
    given = theta(margins)

    def draw(axes: list[Axes]) -> str:
        curve, cost = axes
        _curve(curve, w)
        curve.vlines(X[:, 0], (y < 0) * 1.0, theta(Z @ w), color=GREEN, linewidth=2.5)
        plots.points(cost, np.column_stack([given, margin_losses(margins).cross_entropy]), y)
        return (
            f"The true labels get probabilities {vec(given, 2)}. The likelihood is their product, "
            f"{num(given.prod())}, and {E_IN} = {num(cross_entropy(w, Z, y), 3)}."
        )

    return Scene(draw)


ETAS, STEPS = (0.1, 0.3, 1, 3, 6, 10, 12), 40


@lru_cache(maxsize=len(ETAS))
def descent(eta: float, run: Callable[..., Any] = gradient_descent_steps) -> tuple[Array, Array]:
    """The weights and the error at each step, on the five patients."""
    X, y = patients()
    W = np.array([step.w for step in run(X, y, eta=eta, steps=STEPS)])
    return W, cross_entropy(W, with_bias(X), y)


def _descent_panels(fig: Figure) -> list[Axes]:
    contours, history, curve = fig.subplots(1, 3)
    (X, y), limits = patients(), ((-4.5, 2), (-0.7, 6.5))
    plots.panel(contours, "w₀", "w₁", *limits, title="Contours of the error", equal=True)
    W = plots.grid(*limits)
    heights = np.column_stack([W, cross_entropy(W, with_bias(X), y)]).T.reshape(3, 80, 80)
    contours.contour(*heights, levels=[0.47, 0.5, 0.55, 0.65, 0.8, 1], colors=GREY, linewidths=0.7)
    plots.panel(history, "steps t", E_IN, (-1, STEPS + 1), (0.4, 1.4))
    history.axhline(descent(3)[1][-1], color=INK, linestyle=":", linewidth=1)
    _curve_panel(curve)
    plots.legend(fig, {**LABELS, "lowest error": {"color": INK, "linestyle": ":", "linewidth": 1}})
    return [contours, history, curve]


@explorer(
    stage=_descent_panels, size=(8.0, 3.2), step=-1, eta=Stops("learning rate η", ETAS, start=1)
)
def descent_path(eta: float, run: Callable[..., Any] = gradient_descent_steps) -> Scene:
    """Does a larger learning rate reach the minimum sooner?"""
    W, errors = descent(eta, run)

    def draw(axes: list[Axes], t: int) -> str:
        contours, history, curve = axes
        contours.plot(*W[: t + 1].T, ".-", color=PURPLE, linewidth=1, markersize=4)
        contours.plot(*W[t], "o", color=INK, markersize=5)
        history.plot(errors[: t + 1], color=PURPLE, linewidth=1.2, marker="o", markevery=[-1])
        _curve(curve, W[t])
        rises = int(np.sum(np.diff(errors[: t + 1]) > 1e-9))
        return (
            f"After {count(t, 'step')} with η = {num(eta)}, w = {vec(W[t], 2)} and "
            f"{E_IN} = {num(errors[t], 3)}. The error rose in {count(rises, 'step')}."
        )

    return Scene(draw, steps=STEPS + 1, unit="steps t")


FLIPS, TIMES = (0, 3, 8), (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)
SQUARE = (-1.08, 1.08)
SHADES = LinearSegmentedColormap.from_list(
    "probability", [tint(RED, 0.4), "white", tint(BLUE, 0.4)]
)


@lru_cache(maxsize=4)
def long_runs(seed: int) -> list[list[DescentStep]]:
    """The states at `TIMES`, for each number of flipped labels."""
    X, y = separable(40, [0.2, 1, -1], margin=0.08, seed=seed)
    runs = (
        gradient_descent_steps(X, flip_labels(y, flips, seed=seed), eta=3, steps=TIMES[-1])
        for flips in progress(FLIPS)
    )
    return [[step for step in run if step.t in TIMES] for run in runs]


def _map_panels(fig: Figure) -> list[Axes]:
    plane, length, error = fig.subplots(1, 3, width_ratios=[3, 2, 2])
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, title="The probability of +1", equal=True)
    plots.panel(length, "steps t", "", (0.7, 3000), (0, 32), log="x", title="The length ‖w‖")
    plots.panel(error, "steps t", E_IN, (0.7, 3000), (0, 0.7), log="x", title="The error")
    empty = plane.imshow([[0]], cmap=SHADES, vmin=0, vmax=1, visible=False, aspect="equal")
    fig.colorbar(empty, ax=plane, ticks=[0, 0.5, 1], shrink=0.7)
    plots.legend(fig, LABELS)
    return [plane, length, error]


SEPARABLE = Prediction(
    "logistic-separable",
    "You run gradient descent on linearly separable data. After some steps, the line makes no "
    "mistakes. What happens to the length of w if you continue?",
    {
        "It stops changing at once": "PLA stops there. Here every example still has a loss.",
        "It approaches a fixed value": "That happens when the two classes overlap.",
        "It grows without limit": "Longer weights give larger margins, and so a lower error.",
    },
    answer="It grows without limit",
    explanation="In the middle panel, ‖w‖ is still growing after 2,000 steps. The error approaches "
    "0, but never reaches it. The pale band of uncertain probabilities becomes narrower.",
    start={"flipped": 0},
)


@explorer(
    stage=_map_panels,
    predictions=[SEPARABLE],
    size=(8.0, 3.2),
    flipped=Stops("flipped labels", FLIPS, start=3),
    t=Stops("steps t", TIMES, start=2000),
    seed=NewSample(),
)
def probability_map(flipped: int, t: int, seed: int) -> Scene:
    """Do the weights always approach fixed values?"""
    run = long_runs(seed)[FLIPS.index(flipped)][: TIMES.index(t) + 1]
    now, side = run[-1], np.linspace(*SQUARE, 60)
    lengths, errors = [float(np.linalg.norm(step.w)) for step in run], [step.e_in for step in run]
    probability = theta(now.w[0] + now.w[1] * side + now.w[2] * side[:, None])

    def draw(axes: list[Axes]) -> str:
        plane = axes[0]
        plane.pcolormesh(side, side, probability, cmap=SHADES, vmin=0, vmax=1, zorder=0)
        plots.line(plane, now.w, linewidth=1)
        plots.points(plane, now.Z[:, 1:], now.y, size=5)
        for ax, values in zip(axes[1:], (lengths, errors), strict=True):
            ax.plot(TIMES[: len(run)], values, color=PURPLE, marker="o", markevery=[-1])
        return (
            f"After {count(t, 'step')}, ‖w‖ = {num(lengths[-1], 1)} and {E_IN} = "
            f"{num(errors[-1], 3)}. The line where the probability is ½ makes "
            f"{count(int(np.sum(now.margins <= 0)), 'mistake')} on {len(now.y)} points."
        )

    return Scene(draw)
