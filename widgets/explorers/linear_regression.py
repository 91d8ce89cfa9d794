"""Lecture 9: the squared error, the hat matrix, learning curves, and classifying."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    NormalEquations,
    Table,
    expected_linear_errors,
    hat_matrix,
    linear_regression,
    normal_equations,
    pla_steps,
    separable,
    simulated_linear_errors,
    squared_error,
    with_bias,
)
from mlcore.inputs import Array
from widgets import (
    Drag,
    NewSample,
    Prediction,
    Scene,
    Slider,
    Stops,
    explorer,
    plots,
    progress,
    tabular,
)
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED
from widgets.text import E_IN, E_OUT, count, num, sub, vec
from widgets.worked.linear_regression import four_shops

W_LIN = sub("w", "lin")
DOT: plots.Style = {"color": INK, "marker": "o", "markersize": 6, "linestyle": "none"}
FIT: dict[str, plots.Style] = {"data": DOT, "line": {"color": BLUE}, "residual": {"color": RED}}


def draw_fit(ax: Axes, x: Array, y: Array, w: Any) -> None:
    """A line, the points, and an upright stroke for each residual."""
    ends = np.array(ax.get_xlim())
    ax.plot(ends, w[0] + w[1] * ends, color=BLUE)
    ax.vlines(x, w[0] + w[1] * x, y, color=RED)
    ax.plot(x, y, **DOT)


def _contour_panels(fig: Figure) -> list[Axes]:
    line, contours = fig.subplots(1, 2)
    plots.panel(line, "adverts x", "sales y", (-0.5, 3.5), (-3, 10), whole="x")
    plots.panel(contours, "w₀", "w₁", (-2.2, 4.2), (-0.7, 3.2), title="Contours of the error")
    data, W = four_shops(), plots.grid((-2.2, 4.2), (-0.7, 3.2))
    errors = np.mean((W @ with_bias(data.X).T - tabular.target(data)) ** 2, axis=1)
    heights = np.column_stack([W, errors]).T.reshape(3, 80, 80)
    contours.contour(*heights, levels=[1.2, 1.6, 2.5, 4, 7, 12, 20], colors=GREY, linewidths=0.8)
    plots.legend(fig, FIT)
    return [line, contours]


@explorer(
    stage=_contour_panels,
    w0=Slider("bias w₀", -2, 4, start=3, step=0.1),
    w1=Slider("slope w₁", -0.5, 3, start=0, step=0.1),
)
def line_by_hand(w0: float, w1: float) -> Scene:
    """How small can you make the mean squared error?"""
    data = four_shops()
    x, y = data.X[:, 0], tabular.target(data)

    def draw(axes: list[Axes]) -> str:
        draw_fit(axes[0], x, y, (w0, w1))
        axes[1].plot(w0, w1, "o", color=BLUE)
        return (
            f"With w = {vec([w0, w1])}, the residuals are {vec(y - w0 - w1 * x)} and "
            f"{E_IN} = {num(squared_error(w0 + w1 * x, y), 3)}."
        )

    return Scene(draw)


SIX = [[1, 2], [2, 4], [3, 3], [4, 5], [5, 4.5], [9, 7]]


def _hat_panels(fig: Figure) -> list[Axes]:
    line, hat = fig.subplots(1, 2, width_ratios=[3, 2])
    plots.panel(line, "x", "y", (0, 10), (0, 10))
    plots.panel(hat, "label of point", "prediction at point", (0.5, 6.5), (6.5, 0.5), equal=True)
    hat.set(xticks=range(1, 7), yticks=range(1, 7), title="The hat matrix H")
    empty = hat.imshow([[0]], cmap="RdBu", vmin=-1, vmax=1, visible=False, aspect="equal")
    fig.colorbar(empty, ax=hat, ticks=[-1, 0, 1], shrink=0.8)
    plots.legend(fig, FIT)
    return [line, hat]


@explorer(stage=_hat_panels, points=Drag("Drag any point.", SIX, snap=0.25))
def drag_the_points(
    points: Array, solve: Callable[..., NormalEquations] = normal_equations
) -> Scene:
    """How far does the line move when one point moves?"""
    x, y = points.T
    fit = solve(x, y)
    H, edges = hat_matrix(fit.Z), np.arange(len(y) + 1) + 0.5

    def draw(axes: list[Axes]) -> str:
        draw_fit(axes[0], x, y, fit.w)
        for n, (across, up) in enumerate(points, 1):
            away = 0.55 if fit.residuals[n - 1] >= 0 else -0.65
            at = (across, up + away) if 0.3 < up + away < 10 else (across + 0.3, up)
            axes[0].text(*at, str(n), ha="center", va="center")
        axes[1].pcolormesh(edges, edges, H, cmap="RdBu", vmin=-1, vmax=1)
        return (
            f"{W_LIN} = {vec(fit.w, 2)} and {E_IN} = {num(fit.e_in, 2)}. The residuals add up to "
            f"{num(fit.residuals.sum(), 2)}. The diagonal of H is {vec(np.diag(H), 2)}, which adds "
            f"up to {num(np.trace(H), 2)}."
        )

    return Scene(draw)


SIZES, FEATURES, RUNS = (15, 20, 30, 40, 60, 100), (1, 3, 5, 8), 500
CURVES: dict[str, plots.Style] = {
    E_IN: {**plots.TRAIN, "marker": "o"},
    "new noise, same inputs": {"color": ORANGE, "marker": "s"},
    f"{E_OUT}: new inputs too": {**plots.TEST, "marker": "^"},
}


@lru_cache(maxsize=4)
def mean_errors(seed: int) -> Array:
    """The three mean errors at σ² = 1, by d and N. They are proportional to σ²."""

    def means(N: int, d: int) -> Array:
        found = simulated_linear_errors(N, d, runs=RUNS, seed=seed)
        return np.mean([found.e_in, found.e_same_inputs, found.e_out], axis=1)

    return np.array([[means(N, d) for N in SIZES] for d in progress(FEATURES)])


def _curve_panel(fig: Figure) -> Axes:
    plots.legend(fig, {**CURVES, "σ²": {"color": INK, "linestyle": ":"}})
    title = f"Lines are theory; marks are means over {RUNS} data sets"
    return plots.panel(
        fig.subplots(), "points N", "squared error", (0, 103), (-0.05, 3), title=title
    )


EXACT_FIT = Prediction(
    "regression-training-error",
    "A linear target has 5 features and noise of variance 1. You fit it to 6 examples, which is "
    "one for each weight. What are the errors?",
    {
        "Both errors are about 1": "That is true only when N is much larger than d + 1.",
        "Training error 0, test error about 2": "That needs the same inputs in the test.",
        "Training error 0, test error far above 2": "New inputs make the simple formula fail.",
    },
    answer="Training error 0, test error far above 2",
    explanation="Look at the left ends of the curves. Six weights fit six labels exactly, with all "
    "their noise. On the same inputs the test error is 2. On new inputs it is above the top of the "
    "figure. As N grows, the training error rises and the test error falls, both towards σ².",
)


@explorer(
    stage=_curve_panel,
    predictions=[EXACT_FIT],
    N=Stops("points N", SIZES, start=20),
    d=Stops("features d", FEATURES, start=5),
    sigma2=Slider("noise σ²", 0, 1, start=1, step=0.25),
    seed=NewSample(),
)
def learning_curves(N: int, d: int, sigma2: float, seed: int) -> Scene:
    """How do the errors depend on the number of examples?"""
    sizes = np.arange(d + 1, 101)
    measured = sigma2 * mean_errors(seed)[FEATURES.index(d)]
    law = expected_linear_errors(sizes, d, sigma2)
    theory = np.column_stack([law.e_in, law.e_same_inputs, law.e_out])

    def draw(ax: Axes) -> str:
        ax.axhline(sigma2, color=INK, linestyle=":", linewidth=1.2)
        ax.axvline(N, color=GREY, linewidth=0.8)
        for line, marks, style in zip(theory.T, measured.T, CURVES.values(), strict=True):
            ax.plot(sizes, line, **style, markevery=[], linewidth=1.3)
            ax.plot(SIZES, marks, style["marker"], color=style["color"], markersize=5)
        return (
            f"At N = {N}, the errors on the training data, on new noise and on new inputs average "
            f"{vec(measured[SIZES.index(N)], 2)}. Theory says {vec(theory[N - d - 1], 2)}."
        )

    return Scene(draw)


BUDGET = 100


def far_group(distance: float, seed: int) -> tuple[Array, Array]:
    """Eighty separable points, with twelve of label +1 moved deeper into their own side."""
    X, y = separable(80, [0, 1, 1], seed=seed)
    X[np.flatnonzero(y > 0)[:12], 0] += distance
    return X, y


def _classifier_panels(fig: Figure) -> list[Axes]:
    plane, history = fig.subplots(1, 2, width_ratios=[3, 2])
    plots.panel(plane, "x₁", "x₂", (-1.2, 7.2), (-1.1, 1.1))
    plots.panel(history, "updates t", "mistakes in the pocket", (-3, BUDGET + 3), (-1, 40))
    entries: dict[str, plots.Style] = {
        "regression": {"color": INK},
        f"pocket from {W_LIN}": {"color": GREEN, "linestyle": "--"},
        "pocket from 0": {"color": PURPLE},
    }
    plots.legend(fig, {"y = +1": plots.PLUS, "y = −1": plots.MINUS, **entries})
    return [plane, history]


FAR_POINTS = Prediction(
    "regression-far-points",
    "Regression is used as a classifier. You move twelve points with label +1 much further into "
    "the +1 side, and fit again. What usually happens to the number of mistakes?",
    {
        "It falls": "The points are easier to classify, but their squared errors become large.",
        "It stays the same": "Regression uses every point, including those that are right.",
        "It rises": "The squared error is large for a score far above +1 too.",
    },
    answer="It rises",
    explanation="A score of 5 for the label +1 has a squared error of 16. So the line turns to "
    "lower the scores of the far points, and gets near points wrong. Move the slider to 0 and "
    "compare.",
    start={"distance": 6},
)


@explorer(
    stage=_classifier_panels,
    predictions=[FAR_POINTS],
    distance=Slider("move twelve points", 0, 6, start=0, step=0.5),
    seed=NewSample(),
)
def regression_as_classifier(distance: float, seed: int) -> Scene:
    """How does the line depend on points that are far from it?"""
    X, y = far_group(distance, seed)
    w = linear_regression(X, y).w
    warm, cold = (
        list(pla_steps(X, y, order="random", max_updates=BUDGET, seed=seed, start=start))
        for start in (w, None)
    )
    best = min(warm, key=lambda step: step.mistakes)

    def draw(axes: list[Axes]) -> str:
        plane, history = axes
        plots.halfplane(plane, w)
        plots.line(plane, best.w, color=GREEN, linestyle="--")
        plots.points(plane, X, y, size=5)
        for run, color, dashes in ((cold, PURPLE, "-"), (warm, GREEN, "--")):
            kept = np.minimum.accumulate([step.mistakes for step in run])
            kept = np.pad(kept, (0, BUDGET + 1 - len(kept)), mode="edge")
            history.step(range(BUDGET + 1), kept, dashes, where="post", color=color)
        return (
            f"Regression makes {count(warm[0].mistakes, 'mistake')} on {len(y)} separable points. "
            f"After up to {BUDGET} updates, the pocket started at {W_LIN} makes {best.mistakes}, "
            f"and the pocket started at zero makes {min(step.mistakes for step in cold)}."
        )

    return Scene(draw)


def _columns(data: Table) -> tuple[Array, Array]:
    X = tabular.features(data, columns=range(1, 2), most_rows=2000)
    return X[:, 0], tabular.target(data, number=True)


def _table_panel(fig: Figure, data: Table) -> Axes:
    x, y = _columns(data)
    heights = plots.span([*y, *linear_regression(x, y)(x)], 0.15)
    plots.legend(fig, FIT)
    return plots.panel(fig.subplots(), data.names[0], data.target or "", plots.span(x), heights)


@explorer(stage=_table_panel, data=four_shops)
def regression_on(data: Table) -> Scene:
    """How much of the error comes from each row of this table?"""
    x, y = _columns(data)
    fit = normal_equations(x, y)

    def draw(ax: Axes, n: int) -> str:
        draw_fit(ax, x, y, fit.w)
        ax.plot(x[n], y[n], **plots.RING)
        return (
            f"{W_LIN} = {vec(fit.w)}. Row {data.ids[n]} has y = {num(y[n])} and "
            f"ŷ = {num(fit.fitted[n])}. It adds {num(fit.residuals[n] ** 2 / len(y))} to "
            f"{E_IN} = {num(fit.e_in)}."
        )

    return Scene(draw, steps=len(y), unit="row", first=1)
