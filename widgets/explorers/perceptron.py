"""Lecture 2: a line from three weights, PLA step by step, its guarantee, and the pocket."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    PLAStep,
    Table,
    flip_labels,
    pla,
    pla_guarantee,
    pla_steps,
    random_line,
    scores,
    separable,
    with_bias,
)
from mlcore.inputs import Array, signs
from widgets import (
    Choice,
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
from widgets.explorers import perceptron_panels as panels
from widgets.explorers.perceptron_panels import BUDGET, LABELS, MARGINS, POINTS, SIZES
from widgets.plots.style import BLUE, GREEN, GREY, ORANGE, PURPLE, tint
from widgets.text import count, num, shown, vec
from widgets.worked.perceptron import four_points

Run = Callable[..., Iterable[PLAStep]]


def sample(N: int, margin: float, seed: int) -> tuple[Array, Array, Array]:
    """X, y and the target's weights. Its line passes near the middle, so both labels occur."""
    w_f = random_line(seed=seed, spread=0.3)
    X, y = separable(N, w_f, margin=margin, seed=seed)
    spare, normal = y * scores(with_bias(X), w_f) - margin, w_f[1:] / (w_f[1:] @ w_f[1:])
    for label in set(y):  # slide each class's nearest point up to the edge of the gap
        n = np.argmin(np.where(y == label, spare, np.inf))
        X[n] = np.clip(X[n] - label * spare[n] * normal, -1, 1)
    return X, y, w_f


@explorer(
    stage=panels.one_plane,
    w0=Slider("bias w₀", -6, 6, start=0, step=0.5),
    w1=Slider("weight w₁", -3, 3, start=0.5, step=0.25),
    w2=Slider("weight w₂", -3, 3, start=2, step=0.25),
)
def line_from_weights(w0: float, w1: float, w2: float) -> Scene:
    """Can you find three weights that get all four customers right?"""
    data, w = four_points(), np.array([w0, w1, w2])
    X, y = data.X, tabular.target(data)
    margins = y * scores(with_bias(X), w)

    def draw(ax: Axes) -> str:
        plots.halfplane(ax, w)
        plots.arrow(ax, (0, 0), w[1:], GREEN)
        plots.points(ax, X, y, ring=margins <= 0, size=8)
        for name, x in zip(data.ids, X, strict=True):
            ax.text(x[0] + 0.35, x[1] + 0.25, name)
        return (
            f"With w = {vec(w)}, the four values of y·wᵀx are {vec(margins)}: "
            f"{count(int(np.sum(margins <= 0)), 'mistake')}. The blue side is predicted +1."
        )

    return Scene(draw)


MISTAKES = Prediction(
    "pla-mistakes",
    "Each PLA update is made for one wrong point. What can it do to the total number of mistakes?",
    {
        "It always lowers the total": "The update moves the line for all the points, not only one.",
        "It lowers the total or leaves it": "The update ignores the points that are already right, "
        "so nothing keeps them on their side of the line.",
        "It can raise the total": "The line moves, so points that were right can become wrong.",
    },
    answer="It can raise the total",
    explanation="The right panel shows the whole run. The number of mistakes goes up as well as "
    "down, and it still ends at 0. Press Back to find an update that raised it.",
    start={"step": -1},
)


@explorer(
    stage=lambda fig: panels.run_panels(fig, LABELS),
    predictions=[MISTAKES],
    size=(8.0, 3.1),
    step=2,
    N=Slider("points N", 10, 100, start=20, step=5),
    margin=Stops("margin", MARGINS, start=0.05),
    order=Choice("order", ["cyclic", "random"]),
    seed=NewSample(),
    presets={"Wide gap": {"margin": 0.3}, "Narrow gap": {"margin": 0.02, "N": 100}},
)
def pla_updates(N: int, margin: float, order: str, seed: int, run: Run = pla_steps) -> Scene:
    """Does every update lower the number of mistakes?"""
    X, y, _ = sample(N, margin, seed)
    steps = list(run(X, y, order=order, seed=seed, max_updates=1000))
    return panels.run_scene(X, y, [str(n + 1) for n in range(N)], steps)


def _plane_of(data: Table) -> tuple[Array, Array, Array]:
    X = tabular.features(data, columns=range(2, 3), most_rows=2000)
    return X, *signs(tabular.target(data, most_classes=2))


def _table_panels(fig: Figure, data: Table) -> list[Axes]:
    X, _, (minus, plus) = _plane_of(data)
    names = {f"{shown(plus)} (+1)": plots.PLUS, f"{shown(minus)} (−1)": plots.MINUS}
    axes = panels.run_panels(fig, LABELS if (minus, plus) == (-1, 1) else names)
    (across, up), (xlim, ylim) = data.names, (plots.span(column, 0.15) for column in X.T)
    plots.panel(axes[0], across, up, xlim, ylim, title="The data")
    axes[0].set(aspect="auto", box_aspect=1)
    return axes


@explorer(stage=_table_panels, size=(8.0, 3.1), step=1, data=four_points)
def pla_on(data: Table) -> Scene:
    """What does cyclic PLA do with this table?"""
    X, y, _ = _plane_of(data)
    return panels.run_scene(X, y, list(data.ids), list(pla_steps(X, y, max_updates=1000)))


@explorer(stage=panels.proof_panels, margin=Stops("margin", MARGINS, start=0.05), seed=NewSample())
def pla_squeeze(margin: float, seed: int) -> Scene:
    """Why can the updates not go on for ever?"""
    X, y, w_f = sample(100, margin, seed)
    promise = pla_guarantee(X, y, w_f)
    W = np.array([step.w for step in pla_steps(X, y)])[1:]
    t, along, length = np.arange(1, len(W) + 1), W @ w_f, np.linalg.norm(W, axis=1)

    def draw(axes: list[Axes]) -> str:
        lengths, angle = axes
        s = np.geomspace(1, promise.bound, 40)
        lower, upper = s * promise.rho, np.sqrt(s) * promise.R
        lengths.fill_between(s, lower, upper, color=tint(GREY), zorder=0)
        lengths.plot(s, upper, ":")
        for ax, low in ((lengths, lower), (angle, lower / upper)):
            ax.plot(s, low, "--", linewidth=1.2)
        lengths.text(promise.bound, 1.4 * lower[-1], "R²/ρ²", ha="right")
        lengths.plot(t, length, "o-", color=ORANGE, linewidth=4, markersize=5)
        lengths.plot(t, along, ".-", color=BLUE, linewidth=1.2, markersize=4)
        angle.plot(t, along / length, ".-", color=PURPLE)
        falls = int(np.sum(np.diff(along / length) < 0))
        return (
            f"These 100 points have R = {num(promise.R, 2)} and ρ = {num(promise.rho, 3)}, so the "
            f"bounds meet at R²/ρ² = {num(promise.bound, 0)}. PLA stopped after "
            f"{count(len(W), 'update')}. The cosine fell in {falls} of the updates."
        )

    return Scene(draw)


RUNS = 9


@lru_cache(maxsize=4)
def update_counts(seed: int) -> Array:
    """PLA's updates, by margin, size and run."""
    return np.array(
        [
            [
                [pla(*sample(N, m, RUNS * seed + run)[:2]).updates for run in range(RUNS)]
                for N in SIZES
            ]
            for m in progress(MARGINS)
        ]
    )


SIZE = Prediction(
    "pla-size",
    "The margin stays the same, and the number of examples grows from 10 to 1,000. That is 100 "
    "times as many. How many updates does PLA need now?",
    {
        "About 100 times as many": "Each visit to all the rows takes 100 times as long. But the "
        "upper bound on the updates, R²/ρ², does not contain N.",
        "Only a few times as many": "More examples lie near the edges of the gap, so the count "
        "grows a little. It can never pass R²/ρ², which does not contain N.",
        "Fewer than before": "New examples only add conditions that the line must meet.",
    },
    answer="Only a few times as many",
    explanation="In the left panel, N grows and the dashed upper bound stays level. In the right "
    "panel, a smaller margin raises both the bound and the number of updates.",
)


@explorer(
    stage=panels.count_panels,
    predictions=[SIZE],
    margin=Stops("margin (left)", MARGINS, start=0.1),
    N=Stops("points N (right)", SIZES, start=100),
    seed=NewSample(),
)
def updates_needed(margin: float, N: int, seed: int) -> Scene:
    """How does the number of updates depend on N, and on the margin?"""
    counts = update_counts(seed)
    by_size, by_margin = counts[MARGINS.index(margin)], counts[:, SIZES.index(N)]

    def draw(axes: list[Axes]) -> str:
        sides = (
            (SIZES, by_size, np.full(len(SIZES), margin), f"Margin {num(margin)}"),
            (MARGINS, by_margin, np.array(MARGINS), f"N = {N}"),
        )
        for ax, (x, runs, rho, title) in zip(axes, sides, strict=True):
            ax.plot(np.repeat(x, RUNS), runs.ravel(), ".", color=GREY)
            ax.plot(x, np.median(runs, axis=1), color=PURPLE)
            ax.plot(x, 3 / rho**2, "--")
            ax.set_title(title)
        medians = [vec(np.median(runs, axis=1)) for runs in (by_size, by_margin)]
        return (
            f"Median updates over {RUNS} data sets. At margin {num(margin)}, as N grows: "
            f"{medians[0]}. At N = {N}, as the margin widens: {medians[1]}."
        )

    return Scene(draw)


@explorer(
    stage=panels.pocket_panels,
    step=-1,
    flipped=Slider("flipped labels", 0, 12, start=4),
    seed=NewSample(),
    presets={"Clean data": {"flipped": 0}, "One bad label": {"flipped": 1}},
)
def pocket_against_pla(flipped: int, seed: int) -> Scene:
    """What happens when no line is perfect?"""
    X, clean, _ = sample(POINTS, 0.05, seed)
    y = flip_labels(clean, flipped, seed=seed)
    steps = list(pla_steps(X, y, order="random", max_updates=BUDGET, seed=seed))
    mistakes = np.array([step.mistakes for step in steps])

    def draw(axes: list[Axes], t: int) -> str:
        plane, history = axes
        so_far = mistakes[: t + 1]
        best = steps[int(so_far.argmin())]
        plots.line(plane, steps[t].w, color=PURPLE)
        plots.line(plane, best.w, color=GREEN, linestyle="--", linewidth=2.4)
        plots.points(plane, X, y, ring=y != clean, size=5.5)
        history.plot(so_far, color=PURPLE, linewidth=1, marker="o", markevery=[-1])
        history.step(range(t + 1), np.minimum.accumulate(so_far), "--", where="post", color=GREEN)
        return (
            f"After {count(t, 'update')}, PLA's line makes {count(steps[t].mistakes, 'mistake')} "
            f"on {POINTS} points. The pocket holds the line from update {best.t}, which makes "
            f"{best.mistakes}. The line that labelled the data makes {flipped}."
        )

    return Scene(draw, steps=len(steps), unit="updates t")
