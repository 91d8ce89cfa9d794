"""Lecture 2: a line from three weights, PLA step by step, its guarantee, and the pocket."""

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
from widgets import Choice, NewSample, Scene, Slider, Stops, explorer, plots, progress, tabular
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, tint
from widgets.text import W_F, count, num, shown, signed, vec
from widgets.worked.perceptron import four_points

SQUARE = (-1.08, 1.08)
SIZES = (10, 30, 100, 300, 1000)
MARGINS = (0.02, 0.05, 0.1, 0.2, 0.3)
LABELS = {"y = +1": plots.PLUS, "y = −1": plots.MINUS}
VECTORS = {"w": (GREY, 1.0), "y·x": (ORANGE, 1.8), "w + y·x": (GREEN, 3.0)}  # colour and width


def sample(N: int, margin: float, seed: int) -> tuple[Array, Array, Array]:
    """X, y and the target's weights. Its line passes near the middle, so both labels occur."""
    w_f = random_line(seed=seed, spread=0.3)
    X, y = separable(N, w_f, margin=margin, seed=seed)
    spare, normal = y * scores(with_bias(X), w_f) - margin, w_f[1:] / (w_f[1:] @ w_f[1:])
    for label in set(y):  # slide each class's nearest point up to the edge of the gap
        n = np.argmin(np.where(y == label, spare, np.inf))
        X[n] = np.clip(X[n] - label * spare[n] * normal, -1, 1)
    return X, y, w_f


def _one_plane(fig: Figure) -> Axes:
    plots.legend(fig, {**LABELS, "mistake": plots.RING, "(w₁, w₂)": {"color": GREEN}})
    return plots.panel(fig.subplots(), "x₁", "x₂", (-8.5, 8.5), (-4, 4), equal=True, whole="xy")


@explorer(
    stage=_one_plane,
    w0=Slider("bias w₀", -6, 6, start=0, step=0.5),
    w1=Slider("weight w₁", -3, 3, start=0.5, step=0.25),
    w2=Slider("weight w₂", -3, 3, start=2, step=0.25),
)
def line_from_weights(w0: float, w1: float, w2: float) -> Scene:
    """Can you find three weights that get all four points right?"""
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


def _run_panels(fig: Figure, labels: dict[str, plots.Style]) -> list[Axes]:
    plane, weights, history = fig.subplots(1, 3)
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, title="The data", equal=True)
    plots.panel(weights, "w₁", "w₂", (-5, 5), (-5, 5), title="The next update", equal=True)
    plots.panel(history, "updates t", "mistakes", (0, 100), (0, 100), title="The run", whole="xy")
    history.set_box_aspect(1)
    arrows = {name: {"color": c, "linewidth": width} for name, (c, width) in VECTORS.items()}
    plots.legend(fig, {**labels, "next mistake": plots.RING, **arrows})
    return [plane, weights, history]


def _run_scene(X: Array, y: Array, ids: list[str], steps: list[PLAStep]) -> Scene:
    mistakes = [step.mistakes for step in steps]
    # Room for the whole run, and for the origin, where the arrows start.
    W = np.array([step.w[1:] for step in steps])
    middle, reach = (W.min(axis=0) + W.max(axis=0)) / 2, 0.6 * max(1.0, np.ptp(W, axis=0).max())
    longest, most = plots.ceiling(max(5, len(steps) - 1)), plots.ceiling(len(y))

    def draw(axes: list[Axes], t: int) -> str:
        plane, weights, history = axes
        w, n = steps[t].w, steps[t].row
        plots.halfplane(plane, w)
        plots.points(plane, X, y, ring=n, size=5.5)
        weights.set(
            xlim=(middle[0] - reach, middle[0] + reach), ylim=(middle[1] - reach, middle[1] + reach)
        )
        plots.arrow(weights, (0, 0), w[1:], *VECTORS["w"])
        history.set(xlim=(-0.03 * longest, 1.03 * longest), ylim=(-0.03 * most, 1.03 * most))
        history.plot(mistakes[: t + 1], color=PURPLE, marker="o", markevery=[-1])
        state = (
            f"After {count(t, 'update')}, w = {vec(w, 2)} makes {count(mistakes[t], 'mistake')}."
        )
        if n is None:
            rises = int(np.sum(np.diff(mistakes) > 0))
            return f"{state} PLA stops. The count of mistakes rose at {count(rises, 'update')}."
        if t == len(steps) - 1:
            return f"{state} The run was cut off here, and a line may not exist."
        after = steps[t + 1]
        plots.arrow(weights, (0, 0), after.w[1:], *VECTORS["w + y·x"])
        plots.arrow(weights, w[1:], after.w[1:], *VECTORS["y·x"])
        return (
            f"{state} Row {ids[n]} has y = {signed(y[n])} and x = {vec([1, *X[n]], 2)}. "
            f"Adding y·x gives {vec(after.w, 2)}, which makes {count(after.mistakes, 'mistake')}."
        )

    return Scene(draw, steps=len(steps), unit="updates t")


@explorer(
    stage=lambda fig: _run_panels(fig, LABELS),
    size=(8.0, 3.1),
    step=2,
    N=Slider("points N", 10, 100, start=20, step=5),
    margin=Stops("margin", MARGINS, start=0.05),
    order=Choice("order", ["cyclic", "random"]),
    seed=NewSample(),
    presets={"Wide gap": {"margin": 0.3}, "Narrow gap": {"margin": 0.02, "N": 100}},
)
def pla_updates(N: int, margin: float, order: str, seed: int) -> Scene:
    """Does every update lower the number of mistakes?"""
    X, y, _ = sample(N, margin, seed)
    steps = list(pla_steps(X, y, order=order, seed=seed))
    return _run_scene(X, y, [str(n + 1) for n in range(N)], steps)


def _plane_of(data: Table) -> tuple[Array, Array, Array]:
    X = tabular.features(data, columns=range(2, 3), most_rows=2000)
    return X, *signs(tabular.target(data, most_classes=2))


def _table_panels(fig: Figure, data: Table) -> list[Axes]:
    X, _, (minus, plus) = _plane_of(data)
    names = {f"{shown(plus)} (+1)": plots.PLUS, f"{shown(minus)} (−1)": plots.MINUS}
    axes = _run_panels(fig, LABELS if (minus, plus) == (-1, 1) else names)
    (across, up), (xlim, ylim) = data.names, (plots.span(column, 0.15) for column in X.T)
    plots.panel(axes[0], across, up, xlim, ylim, title="The data")
    axes[0].set(aspect="auto", box_aspect=1)
    return axes


@explorer(stage=_table_panels, size=(8.0, 3.1), step=1, data=four_points)
def pla_on(data: Table) -> Scene:
    """What does cyclic PLA do with this table?"""
    X, y, _ = _plane_of(data)
    return _run_scene(X, y, list(data.ids), list(pla_steps(X, y, max_updates=1000)))


def _proof_panels(fig: Figure) -> list[Axes]:
    lengths, angle = fig.subplots(1, 2)
    times = (0.8, 1e4)
    plots.panel(lengths, "updates t", "length", times, (0.015, 300), log="xy")
    plots.panel(angle, "updates t", f"cosine between {W_F} and w", times, (0, 1.05), log="x")
    lengths.set_title("The run must stay inside the wedge")
    angle.set_title("The floor under the cosine rises to 1")
    angle.axhline(1, color=GREY, linewidth=0.8)
    entries: dict[str, plots.Style] = {
        "‖w‖": {"color": ORANGE, "linewidth": 4},
        f"{W_F}ᵀw": {"color": BLUE, "linewidth": 1.2},
        "cosine": {"color": PURPLE},
        "ceiling √t·R": {"color": INK, "linestyle": ":"},
        "floors t·ρ and √t·ρ/R": {"color": INK, "linestyle": "--", "linewidth": 1.2},
    }
    plots.legend(fig, entries)
    return [lengths, angle]


@explorer(stage=_proof_panels, margin=Stops("margin", MARGINS, start=0.05), seed=NewSample())
def pla_squeeze(margin: float, seed: int) -> Scene:
    """Why can the updates not go on for ever?"""
    X, y, w_f = sample(100, margin, seed)
    promise = pla_guarantee(X, y, w_f)
    W = np.array([step.w for step in pla_steps(X, y)])[1:]
    t, along, length = np.arange(1, len(W) + 1), W @ w_f, np.linalg.norm(W, axis=1)

    def draw(axes: list[Axes]) -> str:
        lengths, angle = axes
        s = np.geomspace(1, promise.bound, 40)
        floor, ceiling = s * promise.rho, np.sqrt(s) * promise.R
        lengths.fill_between(s, floor, ceiling, color=tint(GREY), zorder=0)
        lengths.plot(s, ceiling, ":")
        for ax, low in ((lengths, floor), (angle, floor / ceiling)):
            ax.plot(s, low, "--", linewidth=1.2)
        lengths.text(promise.bound, 1.4 * floor[-1], "R²/ρ²", ha="right")
        lengths.plot(t, length, "o-", color=ORANGE, linewidth=4, markersize=5)
        lengths.plot(t, along, ".-", color=BLUE, linewidth=1.2, markersize=4)
        angle.plot(t, along / length, ".-", color=PURPLE)
        falls = int(np.sum(np.diff(along / length) < 0))
        return (
            f"These 100 points have R = {num(promise.R, 2)} and ρ = {num(promise.rho, 3)}, so the "
            f"wedge closes at R²/ρ² = {num(promise.bound, 0)}. PLA stopped after "
            f"{count(len(W), 'update')}. The cosine fell at {falls} of them."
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


def _count_panels(fig: Figure) -> list[Axes]:
    by_size, by_margin = fig.subplots(1, 2)
    plots.panel(by_size, "points N", "updates", (7, 1400), (0.8, 2e4), log="xy")
    plots.panel(by_margin, "margin", "updates", (0.016, 0.38), (0.8, 2e4), log="xy")
    by_size.set_xticks(SIZES)
    by_margin.set_xticks(MARGINS)
    entries: dict[str, plots.Style] = {
        "one data set": {"color": GREY, "marker": ".", "linestyle": "none"},
        "median": {"color": PURPLE},
        "guarantee 3/margin²": {"color": INK, "linestyle": "--"},
    }
    plots.legend(fig, entries)
    return [by_size, by_margin]


@explorer(
    stage=_count_panels,
    margin=Stops("margin (left)", MARGINS, start=0.1),
    N=Stops("points N (right)", SIZES, start=100),
    seed=NewSample(),
)
def updates_needed(margin: float, N: int, seed: int) -> Scene:
    """Which makes PLA slow: many points, or a narrow gap?"""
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


POINTS, BUDGET = 60, 200


def _pocket_panels(fig: Figure) -> list[Axes]:
    plane, history = fig.subplots(1, 2, width_ratios=[2, 3])
    plots.panel(plane, "x₁", "x₂", SQUARE, SQUARE, equal=True)
    plots.panel(history, "updates t", "mistakes", (-3, BUDGET + 3), (-1, POINTS + 2))
    entries: dict[str, plots.Style] = {
        "PLA": {"color": PURPLE},
        "pocket": {"color": GREEN, "linestyle": "--"},
    }
    plots.legend(fig, {**LABELS, "flipped": plots.RING, **entries})
    return [plane, history]


@explorer(
    stage=_pocket_panels,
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
            f"{best.mistakes}. The target makes {flipped}."
        )

    return Scene(draw, steps=len(steps), unit="updates t")
