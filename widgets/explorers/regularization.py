"""Lecture 14: a constraint on the weights, its two gradients, and the fit as λ grows."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from mlcore import (
    lasso_weights,
    least_squares,
    legendre_basis,
    legendre_sample,
    matching_lambda,
    polynomial_transform,
    ridge_weights,
    squared_error,
    with_bias,
)
from mlcore.inputs import Array
from widgets import Choice, NewSample, Scene, Slider, Stops, explorer, plots, progress, tabular
from widgets.plots.polynomials import (
    DATA,
    HERE,
    TARGET,
    curve,
    curve_grid,
    error_text,
    fit_panel,
)
from widgets.plots.style import BLUE, GREEN, INK, ORANGE, PURPLE, RED, tint
from widgets.text import E_IN, E_OUT, num, vec
from widgets.worked.regularization import W_LIN, W_REG, three_rows

NORMS = {"L2 (ridge)": 2, "L1 (lasso)": 1}
SOLVERS = {2: ridge_weights, 1: lasso_weights}
BUDGET = Slider("upper bound C", 0.2, 3.2, start=1, step=0.2)
BEST: plots.Style = {"color": RED, "marker": "o", "linestyle": "none"}
FREE: plots.Style = {"color": BLUE, "marker": "*", "markersize": 10, "linestyle": "none"}
CONTOUR: plots.Style = {"color": tint(BLUE, 0.5), "linewidth": 0.9}
WEIGHTS: dict[str, plots.Style] = {"w₀": {"color": PURPLE, "linestyle": "--"}, "w₁": {"color": INK}}


def _system() -> tuple[Array, Array]:
    data = three_rows()
    return with_bias(tabular.features(data)), tabular.target(data)


@lru_cache(maxsize=64)
def within(C: float, norm: int) -> tuple[float, Array]:
    """The λ that matches a budget, and the best weights within it."""
    lam = matching_lambda(*_system(), C, norm=norm)
    return lam, SOLVERS[norm](*_system(), lam)


@cache
def budget_paths() -> dict[int, Array]:
    """The best weights for each budget on the slider, under each regulariser."""
    return {n: np.array([within(C, n)[1] for C in BUDGET.values]) for n in progress(SOLVERS)}


def _contour(w: Array) -> Array:
    """The ellipse of weights with the same E_in as w."""
    Z, y = _system()
    centre, angle = least_squares(Z, y), np.linspace(0, 2 * np.pi, 200)
    circle = np.linalg.norm(Z @ (w - centre)) * np.array([np.cos(angle), np.sin(angle)])
    return centre[:, None] + np.linalg.solve(np.linalg.cholesky(Z.T @ Z).T, circle)


def _budget_panels(fig: Figure) -> list[Axes]:
    plane, path = fig.subplots(1, 2, width_ratios=[5, 4])
    plots.panel(plane, "w₀", "w₁", (-2.6, 3.6), (-1.9, 3.3), equal=True)
    plots.panel(path, "upper bound C", "weight", (0, 3.3), (-0.08, 1.7))
    free = least_squares(*_system())
    plane.axhline(0, **HERE)
    plane.axvline(0, **HERE)
    for step in (0.2, 0.5, 0.9, 1.4):
        plane.plot(*_contour(free + step), color=tint(BLUE, 0.35), linewidth=0.8)
    plane.plot(*free, **FREE)
    entries = {"allowed": {"facecolor": tint(GREEN, 0.25)}, f"equal {E_IN}": {"color": BLUE}}
    plots.legend(fig, {**entries, W_LIN: FREE, W_REG: BEST, **WEIGHTS})
    return [plane, path]


@explorer(
    stage=_budget_panels,
    C=BUDGET,
    norm=Choice("regulariser", NORMS),
    presets={"Not active": {"C": 3.2}, "A corner": {"norm": 1}},
)
def budget(C: float, norm: int) -> Scene:
    """Where are the best weights that the constraint allows?"""
    (Z, y), W, (lam, w) = _system(), budget_paths()[norm], within(C, norm)
    angle = np.linspace(0, 2 * np.pi, 201)
    rays = np.array([np.cos(angle), np.sin(angle)])
    edge = C ** (1 / norm) * rays / np.linalg.norm(rays, norm, axis=0)

    def draw(axes: list[Axes]) -> str:
        plane, path = axes
        plane.fill(*edge, facecolor=(GREEN, 0.25), edgecolor=GREEN)
        plane.plot(*_contour(w), color=BLUE)
        plane.plot(*w, **BEST)
        for values, style in zip(W.T, WEIGHTS.values(), strict=True):
            path.plot(BUDGET.values, values, **style)
        path.plot([C, C], w, **BEST)
        state = "is active, and matches" if lam else "is not active, so it matches"
        return (
            f"The best weights with {'w₀² + w₁²' if norm == 2 else '|w₀| + |w₁|'} ≤ {num(C)} are "
            f"{vec(w, 2)}, with {E_IN} {num(squared_error(Z @ w, y), 3)}. The constraint {state} "
            f"λ = {num(lam, 2)}."
        )

    return Scene(draw)


ANGLE = Slider("angle of w (degrees)", -20, 120, start=0)
SHORTENED = 4  # so that the arrows fit in the panel
ARROWS = {f"−∇{E_IN}": BLUE, "∇(wᵀw) = 2w": GREEN, "component along the circle": ORANGE}


def on_circle(degrees: float) -> tuple[Array, Array, Array]:
    """A w of length 1, −∇E_in there, and the component of that along the circle."""
    (Z, y), angle = _system(), np.radians(degrees)
    w = np.array([np.cos(angle), np.sin(angle)])
    downhill = 2 / len(y) * Z.T @ (y - Z @ w)
    return w, downhill, downhill - (downhill @ w) * w


def _gradient_panels(fig: Figure) -> list[Axes]:
    plane, errors = fig.subplots(1, 2, width_ratios=[5, 4])
    plots.panel(plane, "w₀", "w₁", (-1.3, 2.7), (-1.1, 2.2), equal=True)
    plane.set_title(f"Arrows at 1/{SHORTENED} of their length")
    plane.add_patch(Circle((0, 0), 1, facecolor=tint(GREEN, 0.15), edgecolor=GREEN))
    Z, y = _system()
    plane.plot(*least_squares(Z, y), **FREE)
    plots.panel(errors, ANGLE.label, E_IN, (-22, 122), (0, 8), title="Along the circle")
    errors.plot(ANGLE.values, [squared_error(Z @ on_circle(a)[0], y) for a in ANGLE.values])
    arrows = {name: {"color": color, "linewidth": 2.5} for name, color in ARROWS.items()}
    plots.legend(fig, {"w": BEST, W_LIN: FREE, f"equal {E_IN}": CONTOUR, **arrows})
    return [plane, errors]


@explorer(stage=_gradient_panels, angle=ANGLE, presets={"The best point": {"angle": 56}})
def two_gradients(angle: int) -> Scene:
    """At which point of the circle is the training error lowest?"""
    (Z, y), (w, downhill, along) = _system(), on_circle(angle)
    e_in, length = squared_error(Z @ w, y), np.linalg.norm(downhill)
    parallel = np.linalg.norm(along) < 0.01 * length
    arrows = [downhill, 2 * w] if parallel else [downhill, 2 * w, along]

    def draw(axes: list[Axes]) -> str:
        plane, errors = axes
        plane.plot(*_contour(w), **CONTOUR)
        for vector, color in zip(arrows, ARROWS.values(), strict=False):
            plots.arrow(plane, w, w + vector / SHORTENED, color)
        plane.plot(*w, **BEST, zorder=6)
        errors.plot(angle, e_in, **BEST)
        ending = (
            f"The two gradients are parallel. Their lengths are {num(length, 2)} and 2."
            if parallel
            else f"The component along the circle has length {num(np.linalg.norm(along), 2)}, so "
            f"a move in its direction lowers {E_IN}."
        )
        return f"At w = {vec(w, 2)}, {E_IN} is {num(e_in, 3)}. {ending}"

    return Scene(draw)


DEGREE = 10
LAMS = (0, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
FEATURES = ("Legendre", "plain")


def features(x: Array, kind: str) -> Array:
    if kind == "Legendre":
        return legendre_basis(x, DEGREE)
    return with_bias(polynomial_transform(x[..., None], DEGREE))


@cache
def to_legendre(kind: str) -> Array:
    """The matrix that rewrites a row of weights on these features as Legendre weights."""
    x = curve_grid()[0]
    return least_squares(legendre_basis(x, DEGREE), features(x, kind).T)


def lambda_text(lam: float) -> str:
    return f"{lam:g}"


@lru_cache(maxsize=16)
def lambda_path(solve: Callable[..., Array], kind: str, seed: int) -> tuple[Array, Array, Array]:
    """The weights, E_in and E_out at each λ."""
    sample = legendre_sample(15, 0.1, DEGREE, seed=seed)
    W = np.array([solve(features(sample.x, kind), sample.y, lam) for lam in progress(LAMS)])
    fits = W @ to_legendre(kind)
    return W, sample.e_in(fits), sample.e_out(fits)


def _fit_panels(fig: Figure) -> list[Axes]:
    fit, weights, errors = fig.subplots(1, 3, width_ratios=[5, 4, 4])
    fit_panel(fit, "The fit")
    plots.panel(weights, "degree q", "", (-0.7, DEGREE + 0.7), (-3, 3), whole="x")
    weights.set_title("Weights, cut off at ±3")
    weights.axhline(0, **HERE)
    plots.panel(errors, "λ", "", (1e-5, 200), (0.003, 300), title="Errors", log="xy")
    errors.set_xticks([2e-5, 1e-3, 0.1, 10], ["0", "0.001", "0.1", "10"])
    entries = {"target f": TARGET, "data": DATA, "fit g": {"color": PURPLE}}
    plots.legend(fig, {**entries, "weight of 0": plots.MINUS, E_IN: plots.TRAIN, E_OUT: plots.TEST})
    return [fit, weights, errors]


@explorer(
    stage=_fit_panels,
    size=(8.0, 3.2),
    lam=Stops("λ", LAMS, start=0, show=lambda_text),
    norm=Choice("regulariser", NORMS),
    kind=Choice("features", FEATURES),
    seed=NewSample(start=1),
    presets={
        "Small λ": {"lam": 0.1},
        "Very large λ": {"lam": 100},
        "Sparse": {"lam": 1, "norm": 1},
    },
)
def brakes(
    lam: float, norm: int, kind: str, seed: int, ridge: Callable[..., Array] = ridge_weights
) -> Scene:
    """How large a penalty does a fit of degree 10 need?"""
    sample = legendre_sample(15, 0.1, DEGREE, seed=seed)
    solve = ridge if norm == 2 else lasso_weights
    _, e_in, e_out = lambda_path(solve, kind, seed)
    w = solve(features(sample.x, kind), sample.y, lam)
    g, zeros = w @ to_legendre(kind), np.flatnonzero(w == 0)
    places = np.maximum(LAMS, 2e-5)  # λ = 0 has no place on a log axis, so it stands apart

    def draw(axes: list[Axes]) -> str:
        fit, weights, errors = axes
        curve(fit, sample.target, **TARGET)
        curve(fit, g, color=PURPLE)
        fit.plot(sample.x, sample.y, **DATA)
        plots.bars(weights, np.arange(len(w)), w.clip(-4, 4), facecolor=PURPLE)
        weights.plot(zeros, w[zeros], **plots.MINUS)
        for values, style in ((e_in, plots.TRAIN), (e_out, plots.TEST)):
            errors.plot(places[1:], values[1:], **style)
            mark = "^" if values[0] > 250 else "o"  # a triangle stands for a value off the chart
            errors.plot(places[0], min(values[0], 250), mark, color=style["color"], markersize=5)
        errors.axvline(max(lam, places[0]), **HERE)
        return (
            f"At λ = {lambda_text(lam)}, {E_IN} is {error_text(sample.e_in(g))} and {E_OUT} is "
            f"{error_text(sample.e_out(g))}. Weights that are exactly 0: {len(zeros)} of {len(w)}. "
            f"The largest absolute weight is {error_text(abs(w).max())}. "
            f"The best λ on the slider is {lambda_text(LAMS[e_out.argmin()])}, with {E_OUT} "
            f"{error_text(e_out.min())}."
        )

    return Scene(draw)
