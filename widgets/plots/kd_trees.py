"""Draw a k-d tree twice over: as cells in the plane, and as nodes and branches."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import IdentityTransform

from mlcore import Box, KDNode, KDTree
from mlcore.inputs import Array, Data
from widgets.plots.style import GREEN, GREY, INK, PALE, PURPLE, tint
from widgets.text import num

AXIS_COLORS = (PURPLE, GREEN)
MOST_LABELS = 31  # a larger tree is drawn without words
Word = tuple[str, Data, float]  # the text, its place, and a shift upwards in points


@lru_cache(maxsize=1024)
def _outline(text: str, size: float, lift: float) -> Path:
    path = TextPath((0, 0), text, size=size)
    x = np.asarray(path.vertices)[np.asarray(path.codes) != Path.CLOSEPOLY, 0]
    return Path(np.add(path.vertices, [-(x.min() + x.max()) / 2, lift - 0.36 * size]), path.codes)


def words(ax: Axes, items: Sequence[Word], size: float = 8.5, color: str = INK) -> None:
    """Many short centred labels as one artist, far quicker than a `Text` for each."""
    if items:
        marks = PathCollection(
            [_outline(text, size, lift) for text, _, lift in items],
            sizes=[1],
            offsets=[place for _, place, _ in items],
            offset_transform=ax.transData,
            facecolors=color,
            linewidths=0,
            zorder=8,
            clip_on=False,
        )
        marks.set_transform(IdentityTransform())
        ax.add_collection(marks, autolim=False)


def flat(points: Data) -> Array:
    """Points in the plane. Those with one coordinate lie along the line x₂ = 0."""
    points = np.atleast_2d(points)
    return points if points.shape[1] == 2 else np.column_stack([points, np.zeros(len(points))])


@lru_cache(maxsize=8)
def cells(tree: KDTree) -> dict[KDNode, Box]:
    """The region that the splits above each node leave to it. Its sides may be ±inf."""
    d = tree.X.shape[1]
    found = {tree.root: Box((-np.inf,) * d, (np.inf,) * d)}
    for node in tree.nodes:
        if node.axis is not None and node.threshold is not None:
            j, cell = node.axis, found[node]
            low, high = ((*corner[:j], node.threshold, *corner[j + 1 :]) for corner in cell)
            sides = {node.left: Box(cell.low, high), node.right: Box(low, cell.high)}
            found |= {child: side for child, side in sides.items() if child}
    return found


def corners(ax: Axes, box: Box) -> tuple[Array, Array]:
    """The lowest and highest corner of the part of a box that the panel shows."""
    low, high = np.sort([ax.get_xlim(), ax.get_ylim()]).T
    return np.clip([*box.low, -np.inf][:2], low, high), np.clip([*box.high, np.inf][:2], low, high)


def shade(ax: Axes, boxes: Iterable[Box], **style: Any) -> None:
    ends = (corners(ax, box) for box in boxes)
    shapes = [[(a, b), (c, b), (c, d), (a, d)] for (a, b), (c, d) in ends]
    ax.add_collection(PolyCollection(shapes, **{"zorder": 0, **style}), autolim=False)


def walls(
    ax: Axes, tree: KDTree, splits: Sequence[KDNode], width: float = 1.3, faint: bool = False
) -> None:
    """Each splitting plane, across its own cell."""
    for axis, color in enumerate(AXIS_COLORS):
        if here := [node for node in splits if node.axis == axis]:
            ends = np.clip([cells(tree)[node] for node in here], -1e300, 1e300)
            if ends.shape[2] == 1:
                ends = np.dstack([ends, np.tile(ax.get_ylim(), (len(here), 1))])
            ends = ends.clip(*np.transpose([ax.get_xlim(), ax.get_ylim()]))
            ends[:, :, axis] = [[node.threshold] for node in here]
            line = np.concatenate([ends, np.full((len(here), 1, 2), np.nan)], axis=1)
            ax.plot(
                *line.reshape(-1, 2).T, color="white" if faint else color, linewidth=width, zorder=1
            )


def emptiest(ax: Axes, box: Box, X: Array) -> Array | None:
    """Where a label would best keep clear of the points X, or None if the box is too small."""
    low, high = corners(ax, box)
    room = np.ptp(ax.get_xlim()) * np.array([0.14, 0.04])
    if np.any(high - low < 2 * room):
        return None
    spots = np.stack(np.meshgrid(*np.linspace(low + room, high - room, 5).T), -1).reshape(-1, 2)
    clearance = (abs(spots[:, None] - X) / room).max(axis=2).min(axis=1).clip(max=1.8)
    centrality = abs((spots - (low + high) / 2) / (high - low)).sum(axis=1)
    return spots[np.argmax(clearance - 0.1 * centrality)]


def layout(tree: KDTree) -> dict[KDNode, tuple[float, int]]:
    """Each node's place: across from 0 to 1 in left-to-right order, and down by depth."""

    def in_order(node: KDNode | None) -> list[KDNode]:
        return [] if node is None else [*in_order(node.left), node, *in_order(node.right)]

    order = in_order(tree.root)
    return {node: ((i + 0.5) / len(order), node.depth) for i, node in enumerate(order)}


def diagram(
    ax: Axes,
    places: Mapping[KDNode, tuple[float, int]],
    tags: Sequence[str],
    fills: Mapping[KDNode, str],
    *,
    current: KDNode | None = None,
    unsplit: Iterable[KDNode] = (),
    thresholds: bool = True,
) -> None:
    """The nodes in `places`. Each shows its rows, and has its threshold just above it.

    Nodes in `unsplit` are still waiting to be split, and show how many rows they have.
    """
    waiting, labelled = set(unsplit), len(tags) <= MOST_LABELS
    edges = [(n, c) for n in places for c in (n.left, n.right) if c is not None and c in places]
    colors = [tint(GREY, 0.45) if fills.get(child) == PALE else GREY for _, child in edges]
    lines = LineCollection([[places[a], places[b]] for a, b in edges], colors=colors, linewidths=1)
    ax.add_collection(lines, autolim=False)
    rims = [GREY if n.axis is None or n in waiting else AXIS_COLORS[n.axis] for n in places]
    size = 230 if labelled else 22
    faces = [fills.get(node, "white") for node in places]
    x, y = np.transpose(list(places.values()))
    ax.scatter(x, y, size, faces, edgecolors=rims, linewidths=1.5 if labelled else 0.7, zorder=3)
    if current is not None:
        ring = {"markersize": size**0.5 + 5, "markerfacecolor": "none", "markeredgewidth": 1.6}
        ax.plot(*places[current], "o", **ring, zorder=4)
    if not labelled:
        return
    outwards = {child: -0.02 if child is node.left else 0.02 for node, child in edges}
    inside: list[Word] = []
    beside: list[Word] = []
    for node, place in places.items():
        if node in waiting:
            inside.append(("?", place, 0))
            beside.append((f"{len(node.members)} rows", place, -17))
        elif len(node.rows) > 1:
            inside += [(tags[n], place, -16 - 9.5 * i) for i, n in enumerate(node.rows)]
        else:
            inside += [(tags[n], place, 0) for n in node.rows]
        if node.axis is not None and node not in waiting and len(cut := num(node.threshold)) <= 6:
            beside.append((cut, (place[0] + outwards.get(node, 0), place[1]), 15))
    words(ax, inside)
    words(ax, beside if thresholds else [], 7.5)
