"""An Agg canvas that sets each line of text once, and afterwards stamps its picture.

Setting glyphs is most of the cost of a labelled figure, and the same labels come back every frame.
"""

import math
import warnings
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from mlcore.inputs import Array

MISSING = "Glyph .* missing from"


@lru_cache(maxsize=4096)
def _measure(
    text: str, font: FontProperties, is_math: Any, dpi: float
) -> tuple[tuple[float, float, float], bool]:
    """Width, height and descent in pixels, and whether a character is in no font."""
    with warnings.catch_warnings(record=True) as missing:
        warnings.simplefilter("ignore")
        warnings.filterwarnings("always", MISSING)
        return _ruler(dpi).get_text_width_height_descent(text, font, is_math), bool(missing)


@lru_cache(maxsize=1)
def _ruler(dpi: float) -> RendererAgg:
    return RendererAgg(1, 1, dpi)


@lru_cache(maxsize=1024)
def _stamp(
    text: str, font: FontProperties, is_math: Any, dpi: float, angle: float, color: Any
) -> tuple[Array, int, int]:
    """The text's picture, and where in it the baseline starts, from the lower left."""
    (width, height, descent), _ = _measure(text, font, is_math, dpi)
    room = font.get_size_in_points() * dpi / 72 / 2
    turn = complex(math.cos(math.radians(angle)), math.sin(math.radians(angle)))
    corners = turn * np.add.outer(
        [-room, width + room], [-1j * (descent + room), 1j * (height + room)]
    )
    x, y = math.ceil(-corners.real.min()), math.ceil(-corners.imag.min())
    across, up = x + math.ceil(corners.real.max()), y + math.ceil(corners.imag.max())
    scratch = RendererAgg(across, up, dpi)
    scratch.mathtext_parser = _ruler(dpi).mathtext_parser  # which has parsed this text already
    pen = scratch.new_gc()
    pen.set_foreground(color, isRGBA=True)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", MISSING)
        scratch.draw_text(pen, x, up - y, text, font, angle, is_math)
    return np.asarray(scratch.buffer_rgba())[::-1].copy(), x, y


class StampingRenderer(RendererAgg):
    lacks_font = False

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        size, missing = _measure(s, prop.copy(), ismath, self.dpi)
        self.lacks_font |= missing
        return size

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        picture, left, below = _stamp(s, prop.copy(), ismath, self.dpi, angle, gc.get_rgb())
        pen = self.new_gc()  # for the clipping alone: the picture has the colour and transparency
        pen.set_clip_rectangle(gc.get_clip_rectangle())
        self.draw_image(pen, round(x) - left, round(self.height - y) - below, picture)


class StampingCanvas(FigureCanvasAgg):
    """For a figure whose size never changes."""

    def __init__(self, figure: Figure) -> None:
        super().__init__(figure)
        self.stamper = StampingRenderer(*self.get_width_height(), figure.dpi)
        self.renderer = self.stamper

    def get_renderer(self) -> StampingRenderer:
        return self.stamper
