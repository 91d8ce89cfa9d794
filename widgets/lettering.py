"""Diagrams with many short words: panels measured in screen pixels, and text that draws quickly."""

import warnings
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from widgets import plots
from widgets.style import INK, house_style

Box = tuple[float, float, float, float]  # left, top, width, height
PIXELS = 100  # to an inch of the figure
WEIGHT = {False: "normal", True: "bold"}


def place(fig: Figure, box: Box) -> Axes:
    """A panel at a fixed place, in pixels from the top left. It turns automatic layout off."""
    fig.set_layout_engine("none")
    (left, top, width, height), (across, down) = box, PIXELS * fig.get_size_inches()
    return fig.add_axes((left / across, 1 - (top + height) / down, width / across, height / down))


def board(fig: Figure, box: Box) -> Axes:
    """As `place`, with no axes, and with x and y in pixels from the panel's own top left."""
    return plots.board(place(fig, box), (0, box[2]), (box[3], 0))


def extent(ax: Axes) -> tuple[float, float]:
    """The width and height of a board."""
    return ax.get_xlim()[1], ax.get_ylim()[0]


@lru_cache(maxsize=4096)
def _outline(text: str, bold: bool) -> tuple[Path | None, float]:
    """The letters at a size of 1, or None if no font has one of them; and their width."""
    if not text:
        return None, 0.0
    with house_style(), warnings.catch_warnings(record=True, action="always") as missing:
        points, codes = text_to_path.get_text_path(FontProperties(weight=WEIGHT[bold]), text)
    if not len(points):
        return None, 0.0
    shape = Path(np.asarray(points) / text_to_path.FONT_SCALE, codes)
    return None if missing else shape, float(np.max(np.asarray(shape.vertices)[:, 0])) + 0.05


class _Line(Text):
    """One line of text, filled in from a cached outline: several times quicker than `ax.text`."""

    def draw(self, renderer: Any) -> None:
        shape = _outline(self.get_text(), self.get_fontweight() == "bold")[0]
        if shape is None:
            super().draw(renderer)
        elif self.get_visible():
            at = self.get_transform().transform(self.get_position())
            to_page = Affine2D().scale(renderer.points_to_pixels(self.get_fontsize()))
            pen = renderer.new_gc()
            pen.set_linewidth(0)
            pen.set_snap(False)
            renderer.draw_path(pen, shape, to_page.translate(*at), to_rgba(self.get_color()))


def width_of(text: str, size: float, bold: bool = False) -> float:
    return _outline(text, bold)[1] * size * PIXELS / 72


def clipped(text: str, room: float, size: float, bold: bool = False) -> str:
    """The text on one line, with its middle left out if it is wider than `room`."""
    whole = " ".join(text.split())
    short, kept = whole, len(whole)
    while kept and (width := width_of(short[:100], size, bold)) > room:
        kept = min(kept - 1, int(min(kept, 100) * room / width))
        short = whole[: kept - kept // 3] + "…" + whole[len(whole) - kept // 3 :]
    return short


def write(
    ax: Axes,
    x: float,
    y: float,
    text: str,
    *,
    size: float = 9,
    align: float = 0.5,
    room: float = 800,
    bold: bool = False,
    color: str = INK,
) -> None:
    """A line of text on a board, centred on y. `align` is 0 to start at x, and 1 to end there."""
    text = clipped(text, room, size, bold)
    left, base = x - align * width_of(text, size, bold), y + 0.48 * size
    font = FontProperties(size=size, weight=WEIGHT[bold])
    ax.add_artist(_Line(left, base, text, color=color, fontproperties=font, clip_on=False))


def boxes(ax: Axes, places: Sequence[Box], **style: Any) -> None:
    """Rectangles on a board, as one artist."""
    corners = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h in places]
    ax.add_collection(PolyCollection(corners, clip_on=False, **style), autolim=False)
