"""Marks that many figures share. All else is ordinary matplotlib."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from mlcore.inputs import Array, Data
from widgets.plots.style import BLUE, COLORS, GREEN, INK, MARKERS, RED, look_of, tint
from widgets.text import sup

Limits = tuple[float, float]
Style = dict[str, Any]


def class_style(k: int, size: float = 6.5) -> Style:
    """The keywords that make `ax.plot` draw points of class number k."""
    return {
        "color": COLORS[k % len(COLORS)],
        "marker": MARKERS[k % len(MARKERS)],
        "markersize": size,
        "markerfacecolor": "none",
        "markeredgewidth": 1.5,
        "linestyle": "none",
    }


PLUS, MINUS = class_style(0), class_style(1)  # ○ for +1, × for −1
RING: Style = {**class_style(0, 14), "color": INK, "markeredgewidth": 1.2}
# An error curve looks the same in every lecture.
TRAIN: Style = {"color": BLUE, "linestyle": "--"}  # on the training data
VALID: Style = {"color": GREEN, "linestyle": "-."}  # on rows held out, or out of bag
TEST: Style = {"color": RED}  # on new data


def _power_of_ten(x: float, _: object) -> str:
    power = round(np.log10(x))
    return sup("10", power) if abs(power) > 3 and np.isclose(x / 10.0**power, 1) else f"{x:g}"


def panel(
    ax: Axes,
    xlabel: str = "",
    ylabel: str = "",
    xlim: Limits = (0, 1),
    ylim: Limits = (0, 1),
    *,
    title: str = "",
    log: str = "",
    whole: str = "",
    equal: bool = False,
) -> Axes:
    """Label a panel and fix its limits.

    `log` and `whole` name the axes ("x", "y" or "xy") with a log scale or whole-number ticks.
    Use `equal` wherever the reader is to see angles or distances.
    """
    for name, axis in (("x", ax.xaxis), ("y", ax.yaxis)):
        if name in log:
            ax.set(**{f"{name}scale": "log"})
            axis.set_major_formatter(FuncFormatter(_power_of_ten))
            axis.set_minor_locator(NullLocator())
        else:
            axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=name in whole))
    ax.set(xlabel=xlabel, ylabel=ylabel, xlim=xlim, ylim=ylim, title=title)
    if equal:
        ax.set_aspect("equal")
    return ax


def board(ax: Axes, xlim: Limits = (0, 1), ylim: Limits = (0, 1), *, title: str = "") -> Axes:
    """A panel without axes, for a diagram or a tree."""
    ax.set(xlim=xlim, ylim=ylim, title=title)
    ax.set_axis_off()
    return ax


def legend(fig: Figure, entries: Mapping[str, Style], columns: int | None = None) -> None:
    """A key under the panels, where it hides no data. Call it in the stage.

    Each entry has the keywords of `ax.plot`, or {"facecolor": ...} for a shaded area.
    """
    handles = [Patch(**s) if "facecolor" in s else Line2D([], [], **s) for s in entries.values()]
    fig.legend(
        handles,
        list(entries),
        loc="outside lower center",
        ncols=columns or len(entries),
        columnspacing=1.3,
        handletextpad=0.5,
    )


def ceiling(value: float) -> float:
    """The first of 1, 2, 5, 10, 20... at or above a positive value: a limit that rarely moves."""
    unit = 10.0 ** np.floor(np.log10(value))
    return float(next(step * unit for step in (1, 2, 5, 10) if step * unit >= value))


def span(values: Data, margin: float = 0.08) -> Limits:
    """Limits that hold all the values, with room to spare."""
    low, high = float(np.min(values)), float(np.max(values))
    room = margin * (high - low) or max(1.0, margin * abs(low))
    return low - room, high + room


def classes(ax: Axes, X: Array, y: Array, levels: Sequence[Any], size: float = 6.5) -> None:
    """Points in the plane, where `levels[k]` is drawn as class number k."""
    for k, level in enumerate(levels):
        ax.plot(*X[y == level].T, **class_style(k, size), zorder=3)


def in_look_order(y: Data) -> list[Any]:
    """The different labels, as `classes` and `regions` should be given them."""
    labels = np.unique(y).tolist()
    return [labels[look_of(k, len(labels))] for k in range(len(labels))]


def points(ax: Axes, X: Array, y: Array, *, ring: Any = None, size: float = 6.5) -> None:
    """Points labelled ±1, with a ring round the rows in `ring` (a number, list or mask)."""
    classes(ax, X, y, (1, -1), size)
    if ring is not None:
        ax.plot(*np.atleast_2d(X[ring]).T, **RING, zorder=4)


def _cut(ax: Axes, w: Array) -> tuple[list[Array], list[Array]]:
    """The corners of the part of the panel where wᵀx > 0, and those that lie on the line."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    scores = w[0] + corners @ w[1:]
    inside, ends = [], []
    for i in range(4):
        a, b = scores[i - 1], scores[i]
        if (a > 0) != (b > 0):
            ends.append(corners[i - 1] + a / (a - b) * (corners[i] - corners[i - 1]))
            inside.append(ends[-1])
        if b > 0:
            inside.append(corners[i])
    return inside, ends


def line(ax: Axes, w: Data, **style: Any) -> None:
    """The line w₀ + w₁x₁ + w₂x₂ = 0, if it crosses the panel."""
    if ends := _cut(ax, np.asarray(w, dtype=float))[1]:
        ax.plot(*np.transpose(ends), **style)


def halfplane(ax: Axes, w: Data) -> None:
    """The perceptron sign(wᵀx): blue where it says +1, red where it says −1."""
    w = np.asarray(w if np.any(w) else [-1, 0, 0], dtype=float)  # a score of 0 says −1
    for side, color in ((w, BLUE), (-w, RED)):
        if inside := _cut(ax, side)[0]:
            ax.fill(*np.transpose(inside), color=tint(color), linewidth=0, zorder=0)
    line(ax, w)


def grid(xlim: Limits, ylim: Limits, n: int = 80) -> Array:
    """n² points that cover a panel, one a row, for `regions`."""
    x1, x2 = np.meshgrid(np.linspace(*xlim, n), np.linspace(*ylim, n))
    return np.column_stack([x1.ravel(), x2.ravel()])


def regions(ax: Axes, at: Array, predicted: Array, levels: Sequence[Any] = (1, -1)) -> None:
    """Shade the plane by the label predicted at each point of a `grid`."""
    n = round(len(at) ** 0.5)
    for k, level in enumerate(levels):
        if (here := predicted == level).any():
            color = tint(COLORS[k % len(COLORS)])
            z = here.reshape(n, n).astype(float)
            ax.contourf(at[:n, 0], at[::n, 1], z, levels=[0.49, 2], colors=[color], zorder=0)


def bars(
    ax: Axes, x: Data, height: Data, *, width: float = 0.7, bottom: Data = 0, **style: Any
) -> None:
    """Upright bars as one artist, many times quicker than `ax.bar`."""
    x, height, bottom = np.broadcast_arrays(x, height, bottom)
    left, right, top = x - width / 2, x + width / 2, bottom + height
    corners = np.array([[left, bottom], [left, top], [right, top], [right, bottom]])
    ax.add_collection(PolyCollection(list(corners.transpose(2, 0, 1)), **style), autolim=False)


def arrow(ax: Axes, start: Data, end: Data, color: str = INK, width: float = 2.0) -> None:
    """A vector, with its tip exactly at `end`."""
    shape = {"arrowstyle": "-|>", "color": color, "lw": width, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(end), tuple(start), arrowprops=shape, annotation_clip=False, zorder=5)
