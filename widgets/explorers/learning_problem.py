"""Lecture 1: the five parts of a learning problem, a line by hand, and fitting against learning."""

from functools import cache, lru_cache, partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from mlcore import best_hypothesis, random_line, separable, sign, with_bias, zero_one_error
from mlcore.inputs import Array
from widgets import Choice, Drag, NewSample, Prediction, Scene, Stops, Toggle, explorer, plots
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, RED, tint
from widgets.text import E_IN, E_OUT, count, num
from widgets.worked.learning_problem import Rule, counted_error, memoriser

SQUARE, ROOM = (-1.0, 1.0), (-1.06, 1.06)
SIZES = (3, 5, 10, 20, 50, 100, 200)
LINES, RUNS = 300, 60
LABELS = {"y = +1": plots.PLUS, "y = −1": plots.MINUS}
TARGET: plots.Style = {"color": INK, "linestyle": "--", "linewidth": 1.4}
WRONG: plots.Style = {"facecolor": tint(ORANGE, 0.55)}
SLOPE = np.array([0.0, -0.6, 0.8])
RADIUS = (2 / np.pi) ** 0.5  # a disc that covers half of the square


def side(w: Array, X: Array) -> Array:
    return sign(w[0] + X @ w[1:])


def _patternless(X: Array) -> Array:
    """A coin tossed once for each of 200 by 200 tiny cells."""
    i, j = np.minimum(100 * (X + 1), 199).astype(int).T
    return np.random.default_rng(0).choice([-1, 1], (200, 200))[i, j]


TARGETS: dict[str, Rule] = {
    "a line": partial(side, SLOPE),
    "a disc": lambda X: sign(RADIUS - np.hypot(*X.T)),
    "no pattern": _patternless,
}


@cache
def everywhere(n: int = 100) -> Array:
    """The centres of n² equal cells, which stand for the whole square."""
    return plots.grid((1 / n - 1, 1 - 1 / n), (1 / n - 1, 1 - 1 / n), n)


def e_out(g: Rule, f: Rule) -> float:
    return zero_one_error(g(everywhere()), f(everywhere()))


def _shade_errors(ax: Axes, g: Rule, f: Rule) -> None:
    at = plots.grid(SQUARE, SQUARE, 200)
    if (wrong := (g(at) != f(at)).reshape(200, 200)).any():
        x, color = at[:200, 0], WRONG["facecolor"]
        ax.contourf(x, x, wrong.astype(float), levels=[0.5, 2], colors=[color], zorder=0.5)


def _outline(ax: Axes, target: str) -> None:
    if target == "a line":
        plots.line(ax, SLOPE, **TARGET)
    elif target == "a disc":
        angle = np.linspace(0, 2 * np.pi, 100)
        ax.plot(RADIUS * np.cos(angle), RADIUS * np.sin(angle), **TARGET)


def _chosen(ax: Axes, w: Array) -> None:
    """One of `lines`, with an arrow to its +1 side."""
    foot = -w[0] * w[1:]
    plots.line(ax, w, color=GREEN, linewidth=2.4)
    plots.arrow(ax, foot, foot + 0.25 * w[1:], GREEN, 1.4)


def draws(seed: int, runs: int = RUNS) -> Array:
    """Uniform inputs, by run, row and coordinate."""
    return np.random.default_rng([seed, 1]).uniform(-1, 1, (runs, SIZES[-1], 2))


def lines(seed: int) -> Array:
    """The weights of a hypothesis set, drawn without sight of the data."""
    angle, offset = np.random.default_rng([seed, 2]).uniform((0, -1), (2 * np.pi, 1), (LINES, 2)).T
    return np.column_stack([offset, np.cos(angle), np.sin(angle)])


def _learn(W: Array, X: Array, y: Array) -> tuple[Rule, Array]:
    H: list[Rule] = [partial(side, w) for w in W]
    g = best_hypothesis(H, X, y)
    return g, W[H.index(g)]


PARTS = {
    "target f": (0.2, 0.86),
    "data D": (0.2, 0.5),
    "hypothesis set H": (0.55, 0.14),
    "algorithm A": (0.55, 0.5),
    "result g": (0.88, 0.5),
}


def _parts_panels(fig: Figure) -> list[Axes]:
    plane, chart = fig.subplots(1, 2, width_ratios=[2, 3])
    plots.panel(plane, "x₁", "x₂", ROOM, ROOM, equal=True)
    plots.board(chart, (0.05, 1))
    for start, end in (
        ((0.2, 0.78), (0.2, 0.58)),
        ((0.29, 0.5), (0.42, 0.5)),
        ((0.55, 0.22), (0.55, 0.42)),
        ((0.68, 0.5), (0.79, 0.5)),
    ):
        plots.arrow(chart, start, end, GREY, 1.4)
    chart.plot([0.3, 0.88, 0.88], [0.86, 0.86, 0.58], ":", color=GREY)
    chart.text(0.6, 0.89, "we hope that g ≈ f", ha="center")
    entries = {"f": TARGET, "g, pointing to +1": {"color": GREEN}, "g ≠ f": WRONG}
    plots.legend(fig, {**LABELS, **entries})
    return [plane, chart]


@explorer(
    stage=_parts_panels,
    step=-1,
    target=Choice("target f", ["a line", "a disc"]),
    N=Stops("examples N", SIZES, start=10),
    M=Stops("lines in H", (1, 3, 10, 30, 100, LINES), start=30),
    seed=NewSample(),
)
def five_parts(target: str, N: int, M: int, seed: int) -> Scene:
    """Which parts of a learning problem can the learner see?"""
    f, X, W = TARGETS[target], draws(seed, 1)[0, :N], lines(seed)[:M]
    y = f(X)
    g, w = _learn(W, X, y)
    foot, along = -W[:, :1] * W[:, 1:], 2 * W[:, :0:-1] * [-1, 1]
    mistakes = count(int(np.sum(g(X) != y)), "mistake")
    captions = (
        f"The target f is {target}: +1 on the blue part and −1 on the red. "
        "The learner never sees this figure. Press Next.",
        f"The data D are {N} random inputs, each labelled by f. The learner sees only these.",
        f"The hypothesis set H holds {count(M, 'line')}, each with a +1 side. "
        "It was chosen without looking at the data.",
        "The algorithm A counts the mistakes of each line on D, and keeps the one with the fewest. "
        f"That line makes {mistakes}. A ring marks each mistake.",
        f"The final hypothesis g makes {mistakes} on the {N} examples. It differs from f on the "
        f"gold part, which is {e_out(g, f):.0%} of the square.",
    )

    def draw(axes: list[Axes], t: int) -> str:
        plane, chart = axes
        for k, (name, (across, up)) in enumerate(PARTS.items()):
            box = {"boxstyle": "round,pad=0.5", "fc": tint(GREEN, 0.3 * (k == t)), "ec": GREY}
            chart.text(across, up, name, ha="center", va="center", bbox=box)
        if t == 0:
            at = plots.grid(SQUARE, SQUARE, 120)
            plots.regions(plane, at, f(at))
        else:
            plots.points(plane, X, y, ring=g(X) != y if t == 3 else None, size=5.5)
        if t in (0, 4):
            _outline(plane, target)
        if t in (2, 3):
            ends = list(np.stack([foot - along, foot + along], axis=1))
            plane.add_collection(LineCollection(ends, colors=tint(GREY, 0.5), linewidths=0.6))
        if t >= 3:
            _chosen(plane, w)
        if t == 4:
            _shade_errors(plane, g, f)
        return captions[t]

    return Scene(draw, steps=len(PARTS), unit="part", first=1)


def hidden(N: int, seed: int) -> tuple[Array, Array, Array]:
    """X, y and the weights of a hidden line that has +1 above it. Both labels occur."""
    w_f = random_line(seed=seed, spread=0.4)
    w_f = w_f * np.sign(w_f[2])
    X, y = separable(SIZES[-1], w_f, seed=seed)
    other = np.argmax(y != y[0])
    rows = np.r_[other, np.delete(np.arange(len(y)), other)][:N]
    return X[rows], y[rows], w_f


def _hand_panels(fig: Figure) -> list[Axes]:
    plane, errors = fig.subplots(1, 2, width_ratios=[3, 2])
    plots.panel(plane, "x₁", "x₂", ROOM, ROOM, equal=True)
    plots.panel(errors, "", "fraction wrong", (-0.6, 1.6), (0, 1.1))
    errors.set_xticks([0, 1], ["on the data", "on the square"])
    handle = {"color": GREEN, "marker": "s", "linestyle": "none"}
    entries = {"mistake": plots.RING, "handle": handle, "f": TARGET, "your line ≠ f": WRONG}
    plots.legend(fig, {**LABELS, **entries})
    return [plane, errors]


@explorer(
    stage=_hand_panels,
    ends=Drag("Drag the two green handles.", [[-0.7, -0.5], [0.7, -0.5]]),
    N=Stops("examples N", SIZES, start=10),
    reveal=Toggle("reveal the target"),
    seed=NewSample(),
)
def line_by_hand(ends: Array, N: int, reveal: bool, seed: int) -> Scene:
    """If your line gets every example right, is it the target?"""
    X, y, w_f = hidden(N, seed)
    w = np.cross(*with_bias(ends))
    g, f = partial(side, w), partial(side, w_f)

    def draw(axes: list[Axes]) -> str:
        plane, errors = axes
        plots.halfplane(plane, w)
        plots.points(plane, X, y, ring=g(X) != y, size=5.5)
        plane.plot(*ends.T, "s", color=GREEN, markersize=9, zorder=5)
        heights = [zero_one_error(g(X), y), e_out(g, f)][: 1 + reveal]
        plots.bars(errors, range(len(heights)), heights, facecolor=[BLUE, WRONG["facecolor"]])
        for k in (0, 1):
            known = k < len(heights)
            label = num(heights[k], 2) if known else "?"
            errors.text(k, 0.02 + (heights[k] if known else 0), label, ha="center")
        caption = f"Your line predicts +1 on its blue side, and {E_IN} = {counted_error(g(X), y)}."
        if not reveal:
            return f"{caption} The target is hidden, so {E_OUT} is unknown."
        _shade_errors(plane, g, f)
        plots.line(plane, w_f, **TARGET)
        return f"{caption} It is wrong in the gold region, so {E_OUT} = {num(heights[1], 2)}."

    return Scene(draw)


@lru_cache(maxsize=6)
def line_errors(target: str, seed: int) -> tuple[Array, Array]:
    """E_in and E_out of the best of the lines, by run and size."""
    f, X, W, at = TARGETS[target], draws(seed), lines(seed), everywhere()
    wrong = sign(with_bias(X) @ W.T) != f(X.reshape(-1, 2)).reshape(RUNS, -1, 1)
    e_in = np.stack([wrong[:, :N].mean(axis=1) for N in SIZES], axis=1)
    outside = np.mean((W @ with_bias(at).T > 0) != (f(at) > 0), axis=1)
    return e_in.min(axis=2), outside[e_in.argmin(axis=2)]


def _curve_panels(fig: Figure) -> list[Axes]:
    plane, *curves = fig.subplots(1, 3)
    plots.panel(plane, "x₁", "x₂", ROOM, ROOM, title="One data set", equal=True)
    for ax, title in zip(curves, ("The memoriser", f"The best of {LINES} lines"), strict=True):
        plots.panel(ax, "examples N", "error", (2.5, 240), (-0.03, 0.65), title=title, log="x")
        ax.set_xticks([3, 10, 50, 200])
        ax.set_box_aspect(1)
    entries: dict[str, plots.Style] = {
        "best line": {"color": GREEN},
        "f": TARGET,
        E_IN: plots.TRAIN,
        E_OUT: plots.TEST,
        "80% of runs": {"facecolor": tint(RED, 0.2)},
    }
    plots.legend(fig, {**LABELS, **entries})
    return [plane, *curves]


MORE_EXAMPLES = Prediction(
    "more-examples",
    "The target is a disc, and the algorithm chooses the line with the lowest training error. The "
    "number of examples grows from 3 to 200. What happens to the training error, on average?",
    {
        "It falls": "That is true of the out-of-sample error. But each new example is one more "
        "point that the line must fit.",
        "It stays about the same": "That is true for a line that is chosen before the data. This "
        "line is chosen to fit the data.",
        "It rises": "A line can usually fit 3 points. No line can fit 200 points that a disc has "
        "labelled.",
    },
    answer="It rises",
    explanation=f"In the right panel, {E_IN} rises while {E_OUT} falls. Both end far above 0, "
    "because no line is close to a disc.",
    start={"target": "a disc", "N": 200},
)


@explorer(
    stage=_curve_panels,
    predictions=[MORE_EXAMPLES],
    size=(8.0, 3.1),
    target=Choice("target f", list(TARGETS)),
    N=Stops("examples N", SIZES, start=20),
    seed=NewSample(),
)
def fit_or_learn(target: str, N: int, seed: int) -> Scene:
    """How do the two errors change with the number of examples?"""
    f, X, k = TARGETS[target], draws(seed, 1)[0, :N], SIZES.index(N)
    y, (inside, outside) = f(X), line_errors(target, seed)
    _, w = _learn(lines(seed), X, y)
    rote = memoriser(X, y)
    rote_errors = (
        zero_one_error(rote(X), y),
        zero_one_error(rote(everywhere(40)), f(everywhere(40))),
    )

    def draw(axes: list[Axes]) -> str:
        plane, by_rote, by_line = axes
        plots.points(plane, X, y, size=4.5)
        _chosen(plane, w)
        _outline(plane, target)
        band = np.quantile(outside, [0.1, 0.9], axis=0)
        by_line.fill_between(SIZES, *band, color=tint(RED, 0.2), linewidth=0)
        flat, means = np.outer(rote_errors, np.ones(len(SIZES))), np.mean([inside, outside], axis=1)
        for ax, (low, high) in ((by_rote, flat), (by_line, means)):
            ax.axvline(N, color=GREY, linewidth=0.8)
            ax.plot(SIZES, low, **plots.TRAIN, marker="o", markevery=[k])
            ax.plot(SIZES, high, **plots.TEST, marker="o", markevery=[k])
        return (
            f"With {N} examples the memoriser has {E_IN} = {num(rote_errors[0], 2)} and "
            f"{E_OUT} = {num(rote_errors[1], 2)}. Averaged over {RUNS} data sets, the best line "
            f"has {E_IN} = {num(means[0, k], 2)} and {E_OUT} = {num(means[1, k], 2)}."
        )

    return Scene(draw)
