"""Lecture 19: the threshold scan, weighted variance, depth as complexity, and penguins."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import (
    Table,
    Tree,
    datasets,
    decision_tree,
    gain_curve,
    hold_out_rows,
    regression_tree,
    split_by,
    squared_error,
    zero_one_error,
)
from mlcore.inputs import Array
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
from widgets.explorers.decision_trees import growth_panels, growth_scene
from widgets.plots.boards import board, clipped, place
from widgets.plots.splits import score_bars
from widgets.plots.style import COLORS, GREEN, GREY, INK, ORANGE, PURPLE, tint
from widgets.text import E_IN, E_OUT, count, num, shown
from widgets.tree_plots import draw_tree
from widgets.worked.decision_trees import grown, node_splits
from widgets.worked.splits import class_column, tally, weighted_sum
from widgets.worked.thresholds_and_regression_trees import (
    class_changes,
    number_column,
    regression_of,
)

CUT: plots.Style = {"color": ORANGE, "linewidth": 2.2}
CHANGE: plots.Style = {"color": PURPLE, "marker": "o", "linestyle": "none"}
SAME: plots.Style = {**CHANGE, "markerfacecolor": "white"}
MEDIAN: plots.Style = {"color": GREY, "linestyle": ":"}
RIVAL: plots.Style = {"color": GREEN, "linestyle": "--", "linewidth": 1.4}
SIDES = {"all": "all", "at or below the best threshold": "below", "above it": "above"}


def _scan_panels(fig: Figure, data: Table) -> list[Axes]:
    (name, x), classes = number_column(data), np.unique(class_column(data, 6))
    rows = plots.panel(
        place(fig, (90, 8, 450, 90)), xlim=plots.span(x), ylim=(-0.7, len(classes) - 0.3)
    )
    rows.set_yticks(range(len(classes)), [clipped(shown(c), 76, 9) for c in classes.tolist()])
    rows.set_xticks([])
    top = 1.06 * max(1, np.log2(len(classes)))
    gains = place(fig, (90, 110, 450, 150))
    plots.panel(gains, clipped(name, 400, 9.5), "gain, in bits", plots.span(x), (-0.04, top))
    entries = {"threshold": CUT, "class changes": CHANGE, "no change": SAME, "median": MEDIAN}
    plots.legend(fig, entries | {"best other feature": RIVAL})
    return [rows, gains, board(fig, (555, 105, 240, 160))]


@explorer(
    stage=_scan_panels,
    size=(8.0, 3.35),
    data=datasets.vegetation_continuous,
    rows=Choice("rows", SIDES),
)
def threshold_scan(data: Table, rows: str) -> Scene:
    """Which threshold is best, and is its gain above those of the other features?"""
    (name, x), y = number_column(data), class_column(data, 6)
    classes, best = np.unique(y), gain_curve(x, y).best
    if rows != "all" and best is not None:
        here = (x <= best) == (rows == "below")
        data, x, y = data.rows(here), x[here], y[here]
    curve, changes = gain_curve(x, y), class_changes(x, y)
    if curve.best is None:
        raise ValueError(f"column {name!r} has one value in these rows; a threshold needs two")
    stump = grown(data, max_depth=1)
    rivals = {n: s.gain for n, s in node_splits(stump, stump.root).items() if n != name}
    rivals = {n: rivals[n] for n in sorted(rivals, key=lambda n: -round(rivals[n], 12))[:5]}
    ending = f"The best threshold is {curve.best:.10g}."
    longest = max([curve.gains.max(), *rivals.values()])

    def draw(axes: list[Axes], t: int) -> str:
        points, gains, bars = axes
        cut = curve.thresholds[t]
        split = split_by(x, y, threshold=cut)
        assert split.counts is not None and split.classes is not None
        plots.classes(
            points, np.c_[x, np.searchsorted(classes, y)], y, plots.in_look_order(classes)
        )
        for ax in (points, gains):
            ax.axvline(np.median(x), **MEDIAN)
            ax.axvline(cut, **CUT)
        if rivals:
            gains.axhline(max(rivals.values()), **RIVAL)
        flat = np.repeat(np.unique(x), 2)[1:-1], np.repeat(curve.gains, 2)  # across each gap
        gains.plot(*flat, color=tint(PURPLE, 0.6), linewidth=1.2)
        for chosen, style in ((~changes, SAME), (changes, CHANGE)):
            size = 6 if len(changes) < 40 else 3
            gains.plot(curve.thresholds[chosen], curve.gains[chosen], **style, markersize=size)
        scores = {f"≤ {cut:.10g}": split.gain, **rivals}
        top = max(scores.values())
        ahead = [label for label, gain in scores.items() if gain > top - 1e-12]
        score_bars(bars, "gain of each question", scores, ahead, longest)
        below, above = (tally(counts, split.classes) for counts in split.counts)
        return (
            f"At or below {cut:.10g}: {below}. Above: {above}. The gain is {num(split.impurity)} − "
            f"({weighted_sum(split)}) = {num(split.gain)}. "
            + (ending if changes.any() else "These rows are pure.")
        )

    return Scene(draw, steps=len(changes), unit="threshold number", first=1)


def _rental_panels(fig: Figure) -> list[Axes]:
    groups = plots.panel(place(fig, (70, 12, 440, 215)), "", "rentals", (-0.5, 3.5), (0, 7000))
    entries: dict[str, plots.Style] = {
        "one day": plots.PLUS,
        "the part's mean": {"color": INK},
        "deviation": {"color": GREY, "linewidth": 1},
    }
    plots.legend(fig, entries)
    return [groups, board(fig, (525, 60, 270, 110))]


@explorer(
    stage=_rental_panels,
    size=(8.0, 2.9),
    feature=Choice("split on", ["nothing", "season", "work_day"]),
    ddof=Choice("divide by", {"n − 1": 1, "n": 0}),
)
def rental_variance(feature: str, ddof: int) -> Scene:
    """Which split leaves the days closest to the mean of their own part?"""
    data = datasets.bike_rentals()
    y = tabular.target(data, number=True)
    columns = {"nothing": np.full(len(y), "all days")} | {
        n: tabular.full_column(data, n) for n in data.names
    }
    splits = {n: split_by(x, y, criterion="variance", ddof=ddof) for n, x in columns.items()}
    split, scores = splits[feature], {n: splits[n].remainder for n in ("nothing", feature)}

    def draw(axes: list[Axes]) -> str:
        groups, bars = axes
        assert split.means is not None
        width = 4 / len(split.levels)
        middles = width * (np.arange(len(split.levels)) + 0.5) - 0.5
        groups.set_xticks(middles, split.levels)
        at, mean = np.empty(len(y)), np.empty(len(y))
        for middle, rows, part_mean in zip(middles, split.rows, split.means, strict=True):
            at[rows], mean[rows] = middle + width * np.linspace(-0.3, 0.3, len(rows)), part_mean
        groups.vlines(at, mean, y, color=GREY, linewidth=1)
        groups.hlines(split.means, middles - 0.4 * width, middles + 0.4 * width, color=INK)
        groups.plot(at, y, **plots.PLUS)
        score_bars(bars, "weighted variance", scores, [feature], 3.6e6)
        terms = zip(split.sizes, split.impurities, strict=True)
        return (
            f"Splitting on {feature}, the weighted variance is "
            f"{' + '.join(f'{num(n)}/{len(y)} × {num(v, 0)}' for n, v in terms)} "
            f"= {num(split.remainder, 0)}."
        )

    return Scene(draw)


@explorer(stage=growth_panels, size=(8.0, 3.2), data=datasets.bike_rentals)
def regression_steps(data: Table) -> Scene:
    """How does ID3 grow a tree when the target is a number?"""
    return growth_scene(data, regression_of(data))


POINTS, RUNS, DEPTHS, NOISES = 60, 12, range(11), (0.0, 0.25, 0.5)
INSIDE = np.linspace(0, 1, 301)


def rising_wave(x: Array) -> Array:
    return 2.5 * x + 0.38 * np.sin(2 * np.pi * x)


@lru_cache(maxsize=6)
def depth_sweep(
    noise: float, seed: int, grow: Callable[..., Tree] = regression_tree
) -> tuple[Array, tuple[Array, Array, Tree]]:
    """(E_in, E_out) by run and depth; and the first sample with its full tree."""
    errors, samples = np.empty((RUNS, len(DEPTHS), 2)), []
    for run in progress(range(RUNS)):
        rng = np.random.default_rng([seed, run])
        x = rng.random(POINTS)
        y = rising_wave(x) + noise * rng.standard_normal(POINTS)
        tree = grow(x, y, max_depth=DEPTHS[-1], ddof=0)
        samples.append((x, y, tree))
        said = np.empty((len(DEPTHS), POINTS + len(INSIDE)))  # by the tree cut at each depth
        for node, rows in tree.root.reached(np.r_[x, INSIDE][None]):
            said[node.depth :, rows] = node.value
        for depth in DEPTHS:
            missed = squared_error(said[depth, POINTS:], rising_wave(INSIDE))
            errors[run, depth] = squared_error(said[depth, :POINTS], y), missed + noise**2
    return errors, samples[0]


def _depth_panels(fig: Figure) -> list[Axes]:
    fit, errors = fig.subplots(1, 2, width_ratios=[3, 2])
    plots.panel(fit, "x", "target", (0, 1.5), (-1.2, 4), title="One sample")
    fit.axvspan(1, 1.5, color=tint(GREY), zorder=0)
    fit.text(1.25, -0.75, "no data here", ha="center")
    x = np.linspace(0, 1.5, 200)
    fit.plot(x, rising_wave(x), color=GREEN, linestyle="--", linewidth=1.4)
    title = f"Mean and range of {RUNS} samples"
    plots.panel(
        errors, "depth", "mean squared error", (-0.3, 10.3), (0, 0.85), title=title, whole="x"
    )
    entries: dict[str, plots.Style] = {
        "true curve": RIVAL,
        "tree": {"color": INK},
        E_IN: plots.TRAIN,
        f"{E_OUT}, for x up to 1": plots.TEST,
        "noise σ²": MEDIAN,
        "this depth": CUT,
    }
    plots.legend(fig, entries)
    return [fit, errors]


BEYOND = Prediction(
    "tree-beyond-the-data",
    "A deep regression tree is trained on a rising curve, with x between 0 and 1. What "
    "does it predict as x goes from 1 to 1.5?",
    {
        "It keeps rising": "A line would, but a leaf holds only one number.",
        "It stays constant": "Every x above the largest threshold reaches the same leaf.",
        "It returns to the mean of all the targets": "Each x gets the mean of one leaf only.",
    },
    answer="It stays constant",
    explanation="Look at the grey region: the true curve rises, and the tree is flat at every "
    "depth. Predicting outside the range of the data is called extrapolation. A tree "
    "does not continue a trend there.",
    start={"depth": 5},
)


@explorer(
    stage=_depth_panels,
    size=(8.0, 3.3),
    depth=Slider("depth limit", 0, DEPTHS[-1], start=2),
    noise=Stops("noise σ", NOISES, start=0.5),
    seed=NewSample(),
    predictions=[BEYOND],
)
def depth_and_error(
    depth: int, noise: float, seed: int, grow: Callable[..., Tree] = regression_tree
) -> Scene:
    """Is a deeper tree a better one, and what does it predict outside the range of the data?"""
    errors, (x, y, full) = depth_sweep(noise, seed, grow)
    tree, means, at = full.cut(depth), errors.mean(axis=0), np.linspace(0, 1.5, 1500)
    out = means[:, 1].round(3)
    trend = f"is lowest at depth {out.argmin()}" if out[-1] > out.min() else "never rises"

    def draw(axes: list[Axes]) -> str:
        fit, curves = axes
        fit.plot(x, y, ".", color=GREY, markersize=5)
        fit.plot(at, predicted := tree(at), linewidth=1.5)
        for k, style in enumerate((plots.TRAIN, plots.TEST)):
            low, high = errors[..., k].min(axis=0), errors[..., k].max(axis=0)
            curves.fill_between(DEPTHS, low, high, color=style["color"], alpha=0.15, linewidth=0)
            curves.plot(DEPTHS, means[:, k], **style)
        curves.axhline(noise**2, **MEDIAN)
        curves.axvline(depth, **CUT, zorder=1)
        return (
            f"This tree has {count(len(tree.leaves), 'leaf', 'leaves')}, and predicts "
            f"{num(predicted[-1], 2)} for every x beyond 1. On average at depth {depth}, {E_IN} = "
            f"{num(means[depth, 0], 3)} and {E_OUT} = {num(means[depth, 1], 3)}. {E_OUT} {trend}."
        )

    return Scene(draw)


BILL, FLIPPER = (30, 62), (168, 235)
SPECIES = ("Adelie", "Chinstrap", "Gentoo")


@lru_cache(maxsize=4)
def penguin_split(seed: int) -> tuple[Table, Table, Tree]:
    """Training birds, a third held out, and the full tree."""
    data = datasets.penguins().pick("bill_length_mm", "flipper_length_mm").complete()
    train, test = map(data.rows, hold_out_rows(len(data), K=len(data) // 3, seed=seed))
    return train, test, decision_tree(train.X, train.y, names=["bill", "flipper"])


def _penguin_panels(fig: Figure) -> list[Axes]:
    plane = place(fig, (58, 10, 290, 260))
    plots.panel(plane, "bill length, in mm", "flipper length, in mm", BILL, FLIPPER)
    plots.legend(fig, {name: plots.class_style(k) for k, name in enumerate(SPECIES)})
    return [plane, board(fig, (360, 6, 436, 300))]


def _leaf_regions(ax: Axes, tree: Tree) -> None:
    """Shade each leaf's rectangle, given as the low and high corners."""
    waiting, leaves = [(tree.root, np.array([BILL, FLIPPER], dtype=float).T)], []
    while waiting:
        node, corners = waiting.pop()
        if not node.children:
            leaves.append((*corners[0], *(corners[1] - corners[0]), node.value))
        for side, child in enumerate(node.children):
            part = corners.copy()
            part[1 - side, node.column] = node.threshold
            waiting.append((child, part))
    left, bottom, width, height, label = np.array(leaves).T
    faces = [tint(COLORS[int(k)], 0.18) for k in label]
    style: plots.Style = {"facecolors": faces, "edgecolors": GREY, "linewidths": 0.6, "zorder": 0}
    plots.bars(ax, left + width / 2, height, width=width, bottom=bottom, **style)


@explorer(
    stage=_penguin_panels,
    size=(8.0, 3.45),
    depth=Slider("depth limit", 1, 10, start=2),
    seed=NewSample("New split"),
)
def penguin_tree(depth: int, seed: int) -> Scene:
    """What shape are a tree's regions, and what do the deep ones add?"""
    train, test, full = penguin_split(seed)
    tree = full.cut(depth)
    seen, new = (zero_one_error(tree(part.X), part.y) for part in (train, test))

    def draw(axes: list[Axes]) -> str:
        _leaf_regions(axes[0], tree)
        plots.classes(axes[0], train.X, tabular.target(train), SPECIES, size=4)
        note = draw_tree(axes[1], tree, max_depth=3)
        return (
            f"With {len(tree.leaves)} leaves, the tree is wrong on {seen:.1%} of these "
            f"{len(train)} training birds, and on {new:.1%} of {len(test)} other birds. {note}"
        ).strip()

    return Scene(draw)
