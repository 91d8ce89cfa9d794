"""Lecture 17: the remainder and gain of a split, and why its parts are weighted."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import Split, Table, datasets, split_of_counts
from mlcore.inputs import Array
from widgets import Choice, Click, Prediction, Scene, Slider, Target, explorer, plots, tabular
from widgets.plots.boards import board, boxes, write
from widgets.plots.splits import class_color, grid
from widgets.plots.style import COLORS, GREEN, GREY, INK, ORANGE, PURPLE, look_of, tint
from widgets.text import num, shown
from widgets.worked.splits import class_column, level_splits, tally, weighted_sum

MOST_ROWS, MOST_FEATURES, MOST_LEVELS = 14, 4, 7
WIDE, TALL = 460, 300  # the table's panel
Cells = Sequence[tuple[int, int]]


def _visible(data: Table, feature: str) -> list[str]:
    """The columns on show: the first few features, the chosen one and the target."""
    first = list(data.names[:MOST_FEATURES])
    return [*(first if feature in first else [*first[:-1], feature]), str(data.target)]


def _shape(data: Table) -> tuple[Array, float]:
    """The edges of the columns, and the height of a row."""
    edges = np.linspace(42, WIDE - 62, min(len(data.names), MOST_FEATURES) + 1)
    return np.array([0, *edges, WIDE]), min(44, TALL / (min(len(data), MOST_ROWS) + 1))


def _cells(data: Table, feature: str) -> list[Target]:
    """The cells on show, but for those of a column with one level, which a click cannot change."""
    (edges, height), names = _shape(data), [*data.names, data.target]
    return [
        Target(
            (left + right) / 2,
            height * (row + 1.5),
            size=(right - left, height),
            key=(row, names.index(name)),
        )
        for row in range(min(len(data), MOST_ROWS))
        for name, (left, right) in zip(_visible(data, feature), pairwise(edges[1:]), strict=True)
        if (data.column(name) != data.column(name)[0]).any()
    ]


def flipped(data: Table, clicks: Cells) -> Table:
    """The table with each clicked (row, column) moved on to its column's next level."""
    before = [*data.X.T, tabular.target(data)]
    after = [column.copy() for column in before]
    for row, j in clicks:
        levels = np.unique(before[j]).tolist()
        after[j][row] = levels[(levels.index(after[j][row]) + 1) % len(levels)]
    return replace(data, X=np.column_stack(after[:-1]), y=after[-1])


def _features(data: Table) -> Choice:
    class_column(data, len(COLORS))
    level_splits(data)  # refuses an empty cell
    return Choice("split on", data.names, start=data.names[min(1, len(data.names) - 1)])


def _partitions(ax: Axes, split: Split, classes: list[object]) -> None:
    assert split.counts is not None and split.classes is not None
    N, B = int(split.sizes.sum()), len(split.levels)
    listed = B if B <= MOST_LEVELS else MOST_LEVELS - 1
    tall, unit = min(75, 208 / min(B, MOST_LEVELS)), min(26, 105 / split.sizes.max())
    write(ax, 0, 10, "the parts", align="left", color=GREY)
    write(ax, 315, 10, "weight × entropy", align="right", color=GREY)
    places, faces = [], []
    for b in range(listed):
        y, n = 22 + tall * (b + 0.5), split.counts[b]
        label = f"{shown(split.levels[b])}: {tally(n, split.classes)}"
        write(ax, 0, y - 8, label, align="left", room=315)
        term = f"{num(n.sum())}/{N} × {num(split.impurities[b])}"
        write(
            ax, 315, y + 8, f"{term} = {num(split.weights[b] * split.impurities[b])}", align="right"
        )
        kinds = np.repeat([classes.index(label) for label in split.classes.tolist()], n)
        sizes = np.ones(len(kinds)) if unit > 5 else n[n > 0]  # a box a row, or else a class
        for k, end, size in zip(
            kinds[sizes.cumsum().astype(int) - 1], sizes.cumsum(), sizes, strict=True
        ):
            places.append((unit * (end - size), y + 2, unit * size, 13.0))
            faces.append(class_color(look_of(k, len(classes)), 0.6))
    boxes(ax, places, facecolors=faces, edgecolors="white")
    if listed < B:
        write(ax, 0, 22 + tall * (listed + 0.5), f"and {B - listed:,} more levels", align="left")
    left = 315 * split.remainder / (split.impurity or 1)
    right = 315 * split.gain / (split.impurity or 1)
    boxes(ax, [(0, 256, left, 20), (left, 256, right, 20)], facecolors=[tint(GREY, 0.5), ORANGE])
    write(ax, 157, 243, f"entropy before the split: {num(split.impurity)}")
    write(ax, 0, 289, f"remainder {num(split.remainder)}", align="left")
    write(ax, 315, 289, f"gain {num(split.gain)}", align="right", bold=True)


ONE_LABEL = Prediction(
    "gain-one-wrong-label",
    "On the six emails, suspicious_words has a gain of 1 bit. Suppose that one spam email "
    "is wrongly labelled ham. What is the gain now?",
    {
        "About 0.83": "Five of the six labels are unchanged, but the gain "
        "is not proportional to that number.",
        "About 0.67": "It falls further than that.",
        "Below 0.5": "One label removes more than half of the gain.",
    },
    answer="Below 0.5",
    explanation="Click the class of a spam email to check. The entropy before is now 0.918, and "
    "the remainder is 3/6 × 0.918 + 3/6 × 0 = 0.459. So the gain is 0.459. A gain "
    "that is computed from a few rows is not reliable.",
    start={"feature": "suspicious_words"},
)


@explorer(
    stage=lambda fig: [board(fig, (4, 5, WIDE, TALL)), board(fig, (480, 5, 316, TALL))],
    size=(8.0, 3.1),
    data=datasets.spam,
    feature=_features,
    clicks=Click(
        "Click a cell of the table to change its value.",
        (),
        lambda value, target: (*value, target),
        targets=_cells,
    ),
    predictions=[ONE_LABEL],
)
def split_on(data: Table, feature: str, clicks: Cells) -> Scene:
    """How much of the target's entropy does one feature remove?"""
    now, names = flipped(data, clicks), _visible(data, feature)
    splits, classes = level_splits(now), np.unique(tabular.target(data)).tolist()
    split, (edges, height) = splits[feature], _shape(data)
    columns = [now.column(name)[:MOST_ROWS].tolist() for name in names]
    rows = [list(map(shown, row)) for row in zip(data.ids, *columns, strict=False)]
    fills = {(i, names.index(feature) + 1): tint(ORANGE, 0.2) for i in range(-1, len(rows))}
    fills |= {
        (i, len(names)): class_color(look_of(classes.index(t), len(classes)), 0.4)
        for i, t in enumerate(columns[-1])
    }
    changed = [
        (edges[j] + 2, height * (i + 1) + 2, edges[j + 1] - edges[j] - 4, height - 4)
        for j, name in enumerate(names, 1)
        for i in np.flatnonzero(now.column(name) != data.column(name))
    ]

    def draw(axes: list[Axes]) -> str:
        grid(axes[0], ["row", *names], rows, list(edges), fills=fills, height=height)
        boxes(axes[0], changed, facecolors="none", edgecolors=INK, linewidths=1.5)
        _partitions(axes[1], split, classes)
        gains = [f"{name} {num(splits[name].gain)}" for name in names[:-1] if name != feature]
        part = len(data) > MOST_ROWS or len(data.names) > MOST_FEATURES
        return (
            f"Splitting on {feature} leaves {weighted_sum(split)} = {num(split.remainder)}, so "
            f"the gain is {num(split.impurity)} − {num(split.remainder)} = {num(split.gain)}."
            + (f" Other gains: {', '.join(gains)}." if gains else "")
            + (" The picture shows only the start of the table." if part else "")
        )

    return Scene(draw)


HALF = 20  # emails of each class


def peeled(n: int) -> Split:
    """n of the spam emails go one way, and everything else goes the other."""
    return split_of_counts([[0, n], [HALF, HALF - n]])


def unweighted_gain(split: Split) -> float:
    return split.impurity - float(split.impurities.mean())


def _weight_panels(fig: Figure) -> list[Axes]:
    parts, gains = fig.subplots(1, 2)
    plots.panel(parts, "proportion of the 40 emails", "entropy of the part", ylim=(0, 1.05))
    parts.set_title("The shaded area is the remainder")
    plots.panel(gains, "emails in the pure part", "gain, in bits", (0, 20.5), (0, 1.05), whole="x")
    n = range(1, HALF + 1)
    right: plots.Style = {"color": GREEN}
    wrong: plots.Style = {"color": PURPLE, "linestyle": ":"}
    gains.plot(n, [peeled(k).gain for k in n], **right)
    gains.plot(n, [unweighted_gain(peeled(k)) for k in n], **wrong)
    plots.legend(fig, {"parts weighted by size": right, "parts counted equally (wrong)": wrong})
    return [parts, gains]


@explorer(stage=_weight_panels, size=(8.0, 3.0), n=Slider("pure part's size", 1, HALF, start=4))
def why_weight(n: int) -> Scene:
    """Is a split good because one of its parts is pure?"""
    split = peeled(n)
    edge, H = split.weights[0], split.impurities[1]

    def draw(axes: list[Axes]) -> str:
        parts, gains = axes
        plots.bars(parts, [(1 + edge) / 2], H, width=1 - edge, facecolor=tint(GREY, 0.35))
        parts.plot([0, edge, edge, 1], [0, 0, H, H], linewidth=2.5, clip_on=False)
        parts.axhline(split.remainder, color=GREEN)
        parts.axhline(split.impurities.mean(), color=PURPLE, linestyle=":")
        gains.plot(n, split.gain, "o", color=GREEN)
        gains.plot(n, unweighted_gain(split), "s", color=PURPLE)
        return (
            f"One part has {n} spam. The other has {HALF - n} spam and {HALF} ham. The remainder "
            f"is {weighted_sum(split)} = {num(split.remainder)}, a gain of {num(split.gain)}. "
            f"Counting the parts equally would give {num(unweighted_gain(split))}."
        )

    return Scene(draw)
