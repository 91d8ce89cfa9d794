"""A gallery with one small picture for each labelling of a few points, and where to put them."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from mlcore import all_labellings
from mlcore.inputs import Array
from widgets.plots import marks
from widgets.plots.style import GREEN, GREY, ORANGE, PALE, tint

UNIT = (-1.15, 1.15)
KEY: dict[str, marks.Style] = {
    "+1": marks.PLUS,
    "−1": marks.MINUS,
    "a hypothesis that does it": {"color": GREEN},
    "impossible": {"facecolor": tint(ORANGE, 0.35)},
}
_REACH = 1.3  # a tile shows the square from −_REACH to _REACH


def on_circle(N: int) -> Array:
    angles = np.pi / 2 - 2 * np.pi * np.arange(N) / N + (np.pi / 4 if N == 4 else 0)
    return np.round(8.6 * np.column_stack([np.cos(angles), np.sin(angles)])) / 10


def number_points(ax: Axes, X: Array) -> None:
    """Write each point's number above it, or the numbers of all the points that share a place."""
    for x in np.unique(X, axis=0):
        names = ", ".join(str(n + 1) for n in np.flatnonzero((x == X).all(axis=1)))
        ax.annotate(names, tuple(x), (0, 9), textcoords="offset points", ha="center")


def chord(w: Array) -> Array:
    """The ends of the part of the line wᵀx = 0 that lies in a tile; no rows if it misses."""
    corners = _REACH * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    before = np.roll(corners, 1, axis=0)
    a, b = w[0] + before @ w[1:], w[0] + corners @ w[1:]
    cut = (a > 0) != (b > 0)
    return before[cut] + (a[cut] / (a - b)[cut])[:, None] * (corners - before)[cut]


def gallery_board(ax: Axes, title: str = "") -> Axes:
    marks.board(ax, (0, 2), (0, 1), title=title).set_aspect("equal")
    return ax


def gallery(ax: Axes, X: Array, paths: Mapping[tuple[int, ...], Array]) -> None:
    """Tile a `gallery_board` with X under every labelling. One that has no path is impossible."""
    labellings: Sequence[tuple[int, ...]] = all_labellings(len(X))
    rows, columns = {1: (1, 2), 2: (1, 4), 3: (2, 4), 4: (3, 6), 5: (4, 8)}[len(X)]
    side, i = 2 / columns, np.arange(len(labellings))
    centres = side * np.column_stack([i % columns + 0.5, (rows - 1) / 2 - i // columns]) + [0, 0.5]
    scale, width = 0.46 * side / _REACH, 0.92 * side
    faces = ["white" if y in paths else tint(ORANGE, 0.35) for y in labellings]
    edges = [PALE if y in paths else GREY for y in labellings]
    x, low = centres[:, 0], centres[:, 1] - width / 2
    marks.bars(ax, x, width, width=width, bottom=low, facecolors=faces, edgecolors=edges)
    pieces = [
        np.vstack([centre + scale * np.clip(paths[y], -_REACH, _REACH), [np.nan, np.nan]])
        for y, centre in zip(labellings, centres, strict=True)
        if y in paths
    ]
    if pieces:
        ax.plot(*np.vstack(pieces).T, color=GREEN, linewidth=1.4)
    placed = (centres[:, None] + scale * X).reshape(-1, 2)
    marks.points(ax, placed, np.ravel(labellings), size=8.5 - 0.8 * len(X))
