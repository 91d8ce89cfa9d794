"""Lecture 29: rings, triangles, the stump experiment, and four bounds on the gap."""

from functools import lru_cache
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import decision_stump, sign
from mlcore.inputs import Array
from widgets import (
    Choice,
    Click,
    NewSample,
    Prediction,
    Scene,
    Slider,
    Stops,
    Target,
    explorer,
    plots,
    progress,
)
from widgets.plots.labellings import number_points
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, RED, tint
from widgets.text import E_IN, E_OUT, count, num, signed
from widgets.worked.training_versus_testing import marks
from widgets.worked.your_own_hypothesis_set import disagreement, gap_bounds, noisy_error

KEY: dict[str, plots.Style] = {
    "+1": plots.PLUS,
    "−1": plots.MINUS,
    "predicted +1": {"facecolor": tint(BLUE)},
}
HOMES = np.array([[0.6, -0.8], [-1.2, 1.6], [-1.8, -2.4], [4, 0], [3, 4]])


def _circle(N: int) -> Array:
    angles = 2 * np.pi * np.arange(N) / N
    return np.column_stack([np.sin(angles), np.cos(angles)])


def _ring_panels(fig: Figure) -> list[Axes]:
    plane, line = fig.subplots(1, 2)
    plots.panel(plane, "x₁", "x₂", (-6, 6), (-6, 6), title="The map", equal=True)
    plane.plot([-6, 6, np.nan, 0, 0], [0, 0, np.nan, -6, 6], color=PALE, linewidth=0.6)
    plots.panel(line, "distance r", "", (0, 6), (-1, 1), title="The same homes, by distance")
    line.set(yticks=[], box_aspect=0.3)
    line.spines["left"].set_visible(False)
    plots.legend(fig, KEY)
    return [plane, line]


RADII = (0.5, 1.5, 2.5, 3.5, 4.5, 5.5)


@explorer(
    stage=_ring_panels,
    a=Stops("inner radius a", RADII, start=1.5),
    b=Stops("outer radius b", RADII, start=3.5),
)
def ring_as_interval(a: float, b: float) -> Scene:
    """What does a ring look like, if we keep only each point's distance from the origin?"""
    r = np.hypot(*HOMES.T)
    y, circle = sign((a <= r) & (r <= b)), np.tile(_circle(90), (2, 1))[:91]

    def draw(axes: list[Axes]) -> str:
        if a < b:
            ring = np.vstack([b * circle, a * circle[::-1]])
            axes[0].fill(*ring.T, color=tint(BLUE), linewidth=0, zorder=0)
            axes[1].axvspan(a, b, color=tint(BLUE), zorder=0)
        for ax, X in zip(axes, (HOMES, np.column_stack([r, 0 * r])), strict=True):
            plots.points(ax, X, y)
            number_points(ax, X)
        empty = " The ring is empty unless a is less than b." * (a >= b)
        return f"In order of distance, the dichotomy is ({marks(y)}).{empty}"

    return Scene(draw)


DIRECTIONS = _circle(48)
# Three directions, each less than half a turn from the next, are the normals of a triangle's sides.
SIDES = np.array(
    [(i, j, k) for i, j, k in combinations(range(48), 3) if max(j - i, k - j, 48 + i - k) < 23]
)


def triangle_for(X: Array, y: Array) -> Array | None:
    """The corners of a triangle that holds just the +1 points of a circle, if one is found."""
    reach = X @ DIRECTIONS.T
    edge = reach[y > 0].max(axis=0) if (y > 0).any() else np.zeros(len(DIRECTIONS))
    room = (reach[y < 0] - edge)[:, SIDES].max(axis=2).min(axis=0, initial=0.2)
    if room.max() < 1e-9:
        return None
    widest_turn = (np.diff(SIDES, append=SIDES[:, :1]) % len(DIRECTIONS)).max(axis=1)
    best = np.argmin(np.where(room > 0.6 * room.max(), widest_turn, np.inf))
    pairs = SIDES[best][[[0, 1], [1, 2], [2, 0]]]
    return np.array([np.linalg.solve(DIRECTIONS[p], edge[p] + room[best] / 2) for p in pairs])


def _triangle_panel(fig: Figure) -> Axes:
    ax = plots.board(fig.subplots(), (-3.6, 3.6), (-2, 2))
    ax.set_aspect("equal")
    ax.plot(*_circle(90).T, ":", color=GREY, linewidth=0.6)
    plots.legend(fig, KEY)
    return ax


@explorer(
    stage=_triangle_panel,
    N=Slider("points N", 4, 8, start=7),
    y=Click(
        "Click a point to flip its label.",
        lambda N: tuple((-1) ** n for n in range(N)),
        on=lambda value, target: tuple(-v if n == target else v for n, v in enumerate(value)),
        targets=lambda N: [Target(*x) for x in _circle(N)],
    ),
)
def triangle_on_a_circle(N: int, y: tuple[int, ...]) -> Scene:
    """Can a triangle hold exactly the points that are labelled +1?"""
    X, labels = _circle(N), np.array(y)
    corners = triangle_for(X, labels)
    runs = int(np.sum(labels < np.roll(labels, 1))) or int(labels[0] < 0)

    def draw(ax: Axes) -> str:
        if corners is not None:
            ax.fill(*corners.T, facecolor=BLUE, alpha=0.14, zorder=0)
            ax.fill(*corners.T, fill=False, edgecolor=BLUE, linewidth=1)
        plots.points(ax, X, labels, size=8)
        verdict = "No triangle gives" if corners is None else "This triangle gives"
        return f"The labelling has {count(runs, 'run')} of ×. {verdict} it."

    return Scene(draw)


RUNS = 1000


def _noisy_sample(rng: np.random.Generator, N: int, tau: float) -> tuple[Array, Array]:
    x = rng.uniform(-1, 1, N)
    return x, sign(x) * np.where(rng.random(N) < tau, -1, 1)


@lru_cache(maxsize=8)
def stump_errors(N: int, tau: float, seed: int) -> Array:
    """E_in and E_out of the learned stump, in each trial."""
    rng, errors = np.random.default_rng(seed), []
    for _ in progress(range(RUNS)):
        x, y = _noisy_sample(rng, N, tau)
        g = decision_stump(x, y)
        errors.append([np.mean(g(x) != y), noisy_error(disagreement(g.s, g.theta), tau)])
    return np.array(errors)


def _stump_panels(fig: Figure) -> list[Axes]:
    one, many = fig.subplots(1, 2)
    plots.panel(one, "x", "label y", (-1, 1), (-1.6, 1.6), title="One trial").set_yticks([-1, 1])
    one.axvline(0, color=GREY, linewidth=0.8)
    plots.panel(many, "error", "fraction of trials at or below it", (-0.02, 0.62), (0, 1.03))
    many.set_title(f"{RUNS:,} trials")
    noise = {"color": INK, "linestyle": ":"}
    plots.legend(fig, {**KEY, E_IN: plots.TRAIN, E_OUT: plots.TEST, "noise τ": noise})
    return [one, many]


TRAINING_ERROR = Prediction(
    "stump-training-error",
    "Each label is flipped with probability 0.2. We learn the best stump on 20 examples, and "
    "repeat this many times. What is the mean training error?",
    {
        "Below 0.2": "The target itself has a mean training error of 0.2. The algorithm takes the "
        "best stump for the sample, which is never worse on it and is often better.",
        "Exactly 0.2": "That is the mean training error of the target itself. Another stump often "
        "fits the sample better.",
        "Above 0.2": "That is true of the error on new examples, but not of the training error.",
    },
    answer="Below 0.2",
    explanation=f"The stump fits some of the noise. That lowers {E_IN} and raises {E_OUT}. In the "
    "right panel, a curve that is further to the left has smaller errors.",
)


@explorer(
    stage=_stump_panels,
    predictions=[TRAINING_ERROR],
    N=Stops("examples N", (5, 10, 20, 50, 200), start=20),
    tau=Choice("noise τ", {"0": 0.0, "0.1": 0.1, "0.2": 0.2}, start=0.2),
    seed=NewSample(),
)
def stump_experiment(N: int, tau: float, seed: int) -> Scene:
    """How do the two errors of the best stump compare with the noise?"""
    x, y = _noisy_sample(np.random.default_rng(seed), N, tau)
    g, errors = decision_stump(x, y), stump_errors(N, tau, seed)
    theta, (e_in, e_out) = max(g.theta, -1), errors.mean(axis=0)

    def draw(axes: list[Axes]) -> str:
        one, many = axes
        one.axvspan(theta, g.s, color=tint(BLUE), zorder=0)
        plots.points(one, np.column_stack([x, y]), y)
        for values, style in zip(errors.T, (plots.TRAIN, plots.TEST), strict=True):
            fractions = [*np.linspace(0, 1, RUNS + 1), 1]
            many.step([0, *np.sort(values), 1], fractions, where="post", **style)
        many.axvline(tau, color=INK, linestyle=":", linewidth=1.2)
        return (
            f"The left panel has s = {signed(g.s)} and θ = {num(theta, 2)}, so {E_IN} = "
            f"{num(errors[0, 0], 3)} and {E_OUT} = {num(errors[0, 1], 3)}. Over {RUNS:,} trials, "
            f"the mean {E_IN} is {num(e_in, 3)} and the mean {E_OUT} is {num(e_out, 3)}."
        )

    return Scene(draw)


SIZES = np.geomspace(4, 1e6, 120)
BOUNDS: dict[str, plots.Style] = {
    "VC": {"color": PURPLE},
    "Rademacher penalty": {"color": ORANGE, "linestyle": "-."},
    "Parrondo and Van den Broeck": {"color": GREEN, "linestyle": "--"},
    "Devroye": {"color": RED, "linestyle": ":"},
}


def _bounds_panel(fig: Figure) -> Axes:
    ax = plots.panel(fig.subplots(), "examples N", "bound on ε", (4, 1e6), (0.004, 20), log="xy")
    ax.axhspan(1, 20, color=tint(GREY), zorder=0)
    ax.text(8e5, 15, "above 1: no information", ha="right", va="top")
    plots.legend(fig, BOUNDS)
    return ax


DEVROYE = Prediction(
    "devroye-or-vc",
    "Devroye's bound has m(N²), where the VC bound has only m(2N). With 10,000 examples and a VC "
    "dimension of 7, how does Devroye's bound compare with the VC bound?",
    {
        "It is much larger": "The growth function is inside a logarithm, and ln N² is only 2 ln N.",
        "It is about the same": "Look also at the factors in front: 1/(2N) and 8/N.",
        "It is much smaller": "Its logarithm is nearly twice as large, but the factor in front is "
        "16 times smaller.",
    },
    answer="It is much smaller",
    explanation="It is about a third of the VC bound. For large N the four curves are nearly "
    "parallel, so they differ mainly by constant factors.",
    start={"N": 10_000},
)


@explorer(
    stage=_bounds_panel,
    predictions=[DEVROYE],
    N=Stops("examples N", (5, 10, 100, 1000, 10_000, 100_000), start=1000),
    d_vc=Stops("VC dimension", (2, 4, 7, 20, 50), start=7),
)
def four_bounds(N: int, d_vc: int) -> Scene:
    """Which bound on the gap is smallest?"""
    curves, here = gap_bounds(SIZES, d_vc, 0.05), gap_bounds(N, d_vc, 0.05)

    def draw(ax: Axes) -> str:
        for name, style in BOUNDS.items():
            ax.plot(SIZES, curves[name][1], **style)
        ax.axvline(N, color=GREY, linewidth=0.8)
        values = "; ".join(f"{name}, {num(eps, 3)}" for name, (_, eps) in here.items())
        return f"At N = {N:,} and δ = 0.05 the bounds are: {values}."

    return Scene(draw)
