"""Lecture 12: a line in Z as a curve in X, a higher degree, and data snooping."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    least_squares,
    legendre_transform,
    polynomial_dimension,
    scores,
    sign,
    with_bias,
)
from mlcore.inputs import Array
from mlcore.linear.least_squares import times
from widgets import NewSample, Prediction, Scene, Slider, Stops, explorer, plots, progress
from widgets.plots.style import BLUE, GREY, INK, PURPLE, RED, tint
from widgets.text import E_IN, E_OUT, count, num, vec

SQUARE, SIDE, RADIUS = (-1.0, 1.0), 70, 0.6**0.5
LABELS = {"y = +1": plots.PLUS, "y = −1": plots.MINUS}
ERRORS: dict[str, plots.Style] = {
    E_IN: {**plots.TRAIN, "marker": "."},
    E_OUT: plots.TEST,
}


def disc(X: Array) -> Array:
    """The target: +1 inside the circle x₁² + x₂² = 0.6."""
    return sign(RADIUS**2 - np.sum(X**2, axis=-1))


def _plane() -> Array:
    return plots.grid(SQUARE, SQUARE, SIDE)


def _shade(ax: Axes, score: Array) -> None:
    """Colour the plane by the sign of a score on the grid, and draw the boundary."""
    side, top = np.linspace(*SQUARE, SIDE), np.abs(score).max() + 1
    heights, colors = score.reshape(SIDE, SIDE), [tint(RED), tint(BLUE)]
    ax.contourf(side, side, heights, levels=[-top, 0, top], colors=colors, zorder=0)
    if score.min() < 0 < score.max():
        ax.contour(side, side, heights, levels=[0], colors=INK, linewidths=1.2, zorder=1)


def _two_spaces(fig: Figure) -> list[Axes]:
    z, x = fig.subplots(1, 2)
    plots.panel(z, "z₁ = x₁²", "z₂ = x₂²", (-0.03, 1), (-0.03, 1), title="Z space", equal=True)
    plots.panel(x, "x₁", "x₂", SQUARE, SQUARE, title="X space", equal=True)
    plots.legend(fig, LABELS)
    return [z, x]


@explorer(
    stage=_two_spaces,
    w0=Slider("bias w₀", -1, 1, start=0.3, step=0.05),
    w1=Slider("weight of x₁²", -2, 2, start=-0.5, step=0.25),
    w2=Slider("weight of x₂²", -2, 2, start=-2, step=0.25),
    presets={
        "Circle": {"w0": 0.6, "w1": -1, "w2": -1},
        "Hyperbola": {"w0": 0.2, "w1": -1, "w2": 1},
        "Two lines": {"w0": 0.3, "w1": -1, "w2": 0},
    },
)
def line_in_z(w0: float, w1: float, w2: float) -> Scene:
    """What does a straight line in Z look like in X?"""
    X, w = np.random.default_rng(0).uniform(-0.97, 0.97, (60, 2)), np.array([w0, w1, w2])
    y = disc(X)

    def draw(axes: list[Axes]) -> str:
        plots.halfplane(axes[0], w)
        _shade(axes[1], with_bias(_plane() ** 2) @ w)
        for ax, points in zip(axes, (X**2, X), strict=True):
            plots.points(ax, points, y, size=5)
        wrong = int(np.sum(sign(scores(with_bias(X**2), w)) != y))
        return (
            f"The weights {vec(w)} on (1, x₁², x₂²) make {count(wrong, 'mistake')} on {len(y)} "
            "points, in either picture. The blue side is predicted +1."
        )

    return Scene(draw)


DEGREES, SIZES, RUNS, NOISE = range(8), (40, 80, 200), 30, 0.1


def _features(X: Array) -> Array:
    """Legendre features span the same polynomials as powers do, and lose fewer digits."""
    return with_bias(legendre_transform(X, DEGREES[-1]))


@lru_cache(maxsize=1)
def _plane_features() -> Array:
    return _features(_plane())


@lru_cache(maxsize=4)
def degree_sweep(seed: int) -> tuple[Array, Array, Array, Array]:
    """The first run's X, y and weights, and all runs' 0/1 errors in and out and squared error in.

    Weights are by size and degree, and errors by size, degree, kind and run.
    """
    rng = np.random.default_rng(seed)
    X, test = rng.uniform(-1, 1, (RUNS, SIZES[-1], 2)), rng.uniform(-1, 1, (2000, 2))
    y = disc(X) * np.where(rng.random(X.shape[:2]) < NOISE, -1, 1)
    Z, Z_test, truth = _features(X), _features(test), disc(test)
    W = np.zeros((len(SIZES), len(DEGREES), RUNS, Z.shape[-1]))
    errors = np.zeros((len(SIZES), len(DEGREES), 3, RUNS))
    for i, N in enumerate(progress(SIZES)):
        for Q in DEGREES:
            p = polynomial_dimension(Q, 2)
            W[i, Q, :, :p] = least_squares(Z[:, :N, :p], y[:, :N])
            s = scores(Z[:, :N], W[i, Q, :, :, None])[..., 0]
            astray = np.mean(sign(W[i, Q] @ Z_test.T) != truth, axis=1)
            errors[i, Q] = [
                np.mean(sign(s) != y[:, :N], axis=1),
                NOISE + (1 - 2 * NOISE) * astray,
                np.mean((s - y[:, :N]) ** 2, axis=1),
            ]
    return X[0], y[0], W[:, :, 0], errors


def _degree_panels(fig: Figure) -> list[Axes]:
    plane, curve = fig.subplots(1, 2, width_ratios=[2, 3])
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, title="One data set", equal=True)
    title = f"Means over {RUNS} data sets"
    label = "degree Q, and its number of weights"
    plots.panel(curve, label, "fraction of mistakes", (-0.3, 7.3), (-0.01, 0.56), title=title)
    curve.set_xticks(DEGREES, [f"{Q}\n{polynomial_dimension(Q, 2)}" for Q in DEGREES])
    plots.legend(fig, {**LABELS, "target": {"color": INK, "linestyle": ":"}, **ERRORS})
    return [plane, curve]


HIGH_DEGREE = Prediction(
    "transform-high-degree",
    "With 40 examples, degree 2 has a test error of about 0.2. Degree 7 can give the same circle, "
    "and its training error is almost 0. What is its test error?",
    {
        "About 0.1": "That is the error of the target itself. This fit copies the flipped labels.",
        "About 0.2": "The set contains the circle, but the learner chooses another hypothesis.",
        "About 0.4": "That is only a little better than tossing a coin.",
    },
    answer="About 0.4",
    explanation="Degree 7 has 36 weights for 40 examples. Its boundary bends to fit the flipped "
    "labels, and it is wrong in large areas between the examples. After degree 2, the training "
    "error falls while the test error rises.",
    start={"Q": 7},
)


@explorer(
    stage=_degree_panels,
    predictions=[HIGH_DEGREE],
    Q=Slider("degree Q", 0, DEGREES[-1], start=2),
    N=Stops("points N", SIZES, start=40),
    seed=NewSample(),
)
def raise_the_degree(Q: int, N: int, seed: int) -> Scene:
    """Does a higher degree give a better classifier?"""
    X, y, W, errors = degree_sweep(seed)
    i = SIZES.index(N)
    means = errors[i].mean(axis=-1)

    def draw(axes: list[Axes]) -> str:
        plane, curve = axes
        _shade(plane, _plane_features() @ W[i, Q])
        angle = np.linspace(0, 2 * np.pi, 100)
        plane.plot(RADIUS * np.cos(angle), RADIUS * np.sin(angle), ":", linewidth=1.2)
        plots.points(plane, X[:N], y[:N], size=4.5)
        curve.axvline(Q, color=GREY, linewidth=0.8)
        for line, style in zip(means.T, ERRORS.values(), strict=False):
            curve.plot(DEGREES, line, **style)
        return (
            f"Degree {Q} has {count(polynomial_dimension(Q, 2), 'weight')}. On {N} points, the "
            f"mean {E_IN} is {num(means[Q, 0], 2)} and the mean {E_OUT} is {num(means[Q, 1], 2)}. "
            f"Even the target gets {num(NOISE)} of the labels wrong."
        )

    return Scene(draw)


LOOKS, FEW, TRIALS = (1, 2, 5, 10, 20, 50, 100), (10, 20, 50), 100


def _distances(X: Array, centres: Array) -> Array:
    """z = (1, ‖x − c‖²), for each centre c and each row x."""
    return with_bias(np.sum((X[..., None, :, :] - centres[..., None, :]) ** 2, -1, keepdims=True))


@lru_cache(maxsize=4)
def peeks(seed: int) -> tuple[Array, Array, Array, Array, Array]:
    """The first trial's X, y, centres and weights, and E_in by size, trial and centre."""
    rng = np.random.default_rng(seed)
    X, y = rng.uniform(-0.95, 0.95, (TRIALS, FEW[-1], 2)), rng.choice([-1, 1], (TRIALS, FEW[-1]))
    centres = rng.uniform(-0.95, 0.95, (TRIALS, LOOKS[-1], 2))
    Z, weights, errors = _distances(X, centres), [], []
    for N in progress(FEW):
        W = least_squares(Z[:, :, :N], y[:, None, :N])
        weights.append(W[0])
        errors.append(np.mean(sign(times(Z[:, :, :N], W)) != y[:, None, :N], axis=-1))
    return X[0], y[0], centres[0], np.array(weights), np.array(errors)


def _peek_panels(fig: Figure) -> list[Axes]:
    plane, curve = fig.subplots(1, 2, width_ratios=[2, 3])
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, title="One data set", equal=True)
    label, title = "centres tried", f"Mean over {TRIALS} data sets"
    plots.panel(curve, label, "fraction of mistakes", (0.8, 125), (0, 0.56), log="x", title=title)
    curve.set_xticks(LOOKS)
    curve.axhline(0.5, **ERRORS[E_OUT])
    centre: plots.Style = {"color": PURPLE, "marker": "*", "linestyle": "none", "markersize": 10}
    plots.legend(fig, {**LABELS, "chosen centre": centre, **ERRORS})
    return [plane, curve]


CHOSEN_CENTRE = Prediction(
    "transform-chosen-centre",
    "There are 20 examples with random labels. With one fixed centre, the mean training error is "
    "about 0.38. What are the mean errors if you keep the best of 100 centres?",
    {
        "Training 0.38, test 0.5": "There are still two weights, but the centre is now fitted too.",
        "Training 0.26, test 0.5": "The search finds a centre that suits these 20 labels only.",
        "Training 0.26, test 0.38": "New labels are coin tosses, so no model can predict them.",
    },
    answer="Training 0.26, test 0.5",
    explanation="In the right panel, the training error falls as more centres are tried, and the "
    "test error stays at ½. So the gap doubles, although the final model still has two weights.",
    start={"looks": 100},
)


@explorer(
    stage=_peek_panels,
    predictions=[CHOSEN_CENTRE],
    looks=Stops("centres tried", LOOKS, start=20),
    N=Stops("points N", FEW, start=20),
    seed=NewSample(),
)
def price_of_peeking(looks: int, N: int, seed: int) -> Scene:
    """Can two weights find a pattern in coin tosses?"""
    X, y, centres, W, errors = peeks(seed)
    i = FEW.index(N)
    best = int(errors[i, 0, :looks].argmin())
    means = [errors[i, :, :M].min(axis=1).mean() for M in LOOKS]

    def draw(axes: list[Axes]) -> str:
        plane, curve = axes
        _shade(plane, _distances(_plane(), centres[[best]])[0] @ W[i, best])
        plots.points(plane, X[:N], y[:N], size=5.5)
        plane.plot(*centres[best], "*", color=PURPLE, markersize=12)
        curve.axvline(looks, color=GREY, linewidth=0.8)
        curve.plot(LOOKS, means, **ERRORS[E_IN])
        return (
            f"The best of {count(looks, 'centre')} has {E_IN} = {num(errors[i, 0, best], 2)} on "
            f"these {N} points, and {num(means[LOOKS.index(looks)], 2)} on average. The labels are "
            f"coin tosses, so {E_OUT} is exactly ½."
        )

    return Scene(draw)
