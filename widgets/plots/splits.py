"""What the tree lectures draw beside a split: the rows at a node, and the features' scores."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from widgets.plots.boards import boxes, extent, write
from widgets.plots.style import COLORS, GREY, ORANGE, PALE, tint
from widgets.text import num

ROW = 22  # pixels


def class_color(k: int, strength: float = 0.28) -> str:
    return tint(COLORS[k % len(COLORS)], strength)


def grid(
    ax: Axes,
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    edges: Sequence[float],
    *,
    fills: Mapping[tuple[int, int], str],
    height: float = ROW,
    size: float = 8.5,
) -> None:
    """A table on a board. Columns lie between `edges`, and `fills` colours (row, column) cells.

    The header is row −1, at the top of the board.
    """
    widths = [right - left for left, right in zip(edges, edges[1:], strict=False)]
    places, faces = [], []
    for i, row in enumerate([header, *rows]):
        for j, (text, left, width) in enumerate(zip(row, edges, widths, strict=False)):
            write(ax, left + width / 2, (i + 0.5) * height, text, size=size, room=width - 3)
            places.append((left, i * height, width, height))
            faces.append(fills.get((i - 1, j), "white" if i else tint(GREY)))
    boxes(ax, places, facecolors=faces, edgecolors=PALE, linewidths=0.8)


def score_bars(
    ax: Axes, title: str, scores: Mapping[Any, float], best: Collection[Any], full: float
) -> None:
    """Named bars on a board, where `full` is the longest. If they do not fit, the best are kept."""
    width, height = extent(ax)
    fit = int(height // ROW) - 1
    top = scores[next(iter(best))]  # the highest gain, or the lowest variance
    kept = sorted(scores, key=lambda name: (name not in best, abs(scores[name] - top)))[:fit]
    names = [name for name in scores if name in kept]
    cut = f" ({fit} of {len(scores)})" if len(scores) > fit else ""
    write(ax, width / 2, ROW / 2, title + cut, room=width, size=9.5)
    start, places = 0.42 * width, []
    digits = 0 if full >= 1000 else 4 if full >= 0.01 else None
    labels = [num(scores[name], digits) for name in names]
    longest = width - start - 9 * max(map(len, labels)) - 4
    for i, (name, label) in enumerate(zip(names, labels, strict=True), 1):
        length = max(1.0, longest * scores[name] / (full or 1))
        write(ax, start - 5, (i + 0.5) * ROW, str(name), align="right", room=start - 7)
        write(ax, start + length + 4, (i + 0.5) * ROW, label, align="left", bold=name in best)
        places.append((start, i * ROW + 4.0, length, ROW - 8.0))
    boxes(ax, places, facecolors=[ORANGE if name in best else tint(GREY, 0.5) for name in names])
