"""Boards: panels measured in screen pixels, for diagrams of boxes and short words."""

import warnings
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from widgets.plots import marks
from widgets.plots.lettering import MISSING
from widgets.plots.style import INK, house_style

Box = tuple[float, float, float, float]  # left, top, width, height
PIXELS = 100  # to an inch of the figure
ALIGN = ("left", "center", "right")


def place(fig: Figure, box: Box) -> Axes:
    """A panel at a fixed place, in pixels from the top left. It turns automatic layout off."""
    fig.set_layout_engine("none")
    (left, top, width, height), (across, down) = box, PIXELS * fig.get_size_inches()
    return fig.add_axes((left / across, 1 - (top + height) / down, width / across, height / down))


def board(fig: Figure, box: Box) -> Axes:
    """As `place`, with no axes, and with x and y in pixels from the panel's own top left."""
    return marks.board(place(fig, box), (0, box[2]), (box[3], 0))


def extent(ax: Axes) -> tuple[float, float]:
    """The width and height of a board."""
    return ax.get_xlim()[1], ax.get_ylim()[0]


@lru_cache(maxsize=4096)
def _width(text: str) -> float:
    """In points, at a size of 1."""
    with house_style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", MISSING)  # the canvas reports it, in the caption
        font = FontProperties(size=1)
        return float(text_to_path.get_text_width_height_descent(text, font, False)[0])


def width_of(text: str, size: float) -> float:
    return _width(text) * size * PIXELS / 72


class _Line(Text):
    """One level line, handed straight to the canvas. This skips `Text`'s slow layout."""

    def draw(self, renderer: Any) -> None:
        text, font = self.get_text(), self.get_fontproperties()
        if text and self.get_visible():
            x, y = self.get_transform().transform(self.get_position())
            width = renderer.get_text_width_height_descent(text, font, False)[0]
            x -= width * ALIGN.index(self.get_horizontalalignment()) / 2
            pen = renderer.new_gc()
            pen.set_foreground(self.get_color())
            renderer.draw_text(pen, x, renderer.height - y, text, font, 0)


def clipped(text: str, room: float, size: float) -> str:
    """The text on one line, with its middle left out if it is wider than `room`."""
    whole = " ".join(text.split())
    short, kept = whole, len(whole)
    while kept and (width := width_of(short[:100], size)) > room:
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
    align: str = "center",
    room: float = 800,
    bold: bool = False,
    color: str = INK,
) -> None:
    """A line of text on a board, centred on y."""
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    style: marks.Style = {"color": color, "fontproperties": font, "horizontalalignment": align}
    ax.add_artist(_Line(x, y + 0.48 * size, clipped(text, room, size), clip_on=False, **style))


def boxes(ax: Axes, places: Sequence[Box], **style: Any) -> None:
    """Rectangles on a board, as one artist."""
    corners = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h in places]
    ax.add_collection(PolyCollection(corners, clip_on=False, **style), autolim=False)
