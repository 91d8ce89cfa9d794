"""The picture that a saved notebook shows: question, frame and caption in one PNG.

A notebook viewer shows only one form of an output, so the words have to be in the picture.
"""

import textwrap
import warnings
from functools import lru_cache

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from PIL import Image

from widgets.plots.canvas import SHARPNESS
from widgets.plots.lettering import MISSING
from widgets.plots.style import BLUE, INK, house_style
from widgets.text import for_figure

LINE, MARGIN = 21 * SHARPNESS, 8 * SHARPNESS  # in picture pixels
GAP = 18 * LINE  # between a prediction and its result
WAKE = 'This is a still picture. To use it, press "Start lecture" in the toolbar of JupyterLab.'
WAIT = "Choose your answer before you scroll down. The result is below this empty space."


@lru_cache(maxsize=4)
def _strip(text: str, width: int, weight: str = "normal", color: str = INK) -> Image.Image:
    lines = textwrap.wrap(text, int(width / SHARPNESS * (0.12 if weight == "bold" else 0.134)))
    size = width, LINE * len(lines) + MARGIN
    renderer = RendererAgg(*size, 100 * SHARPNESS)
    np.asarray(renderer.buffer_rgba()).fill(255)
    pen, font = renderer.new_gc(), FontProperties(weight=weight)
    pen.set_foreground(color)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", MISSING)
        for i, line in enumerate(lines, 1):
            typeset, is_math = for_figure(line)
            renderer.draw_text(pen, MARGIN, LINE * i, typeset, font, 0, is_math)
    return Image.frombuffer("RGBA", size, renderer.buffer_rgba())


def still(question: str, frame: Image.Image, caption: str, predicted: bool = False) -> Image.Image:
    width = frame.width
    with house_style():
        parts = [_strip(question, width, "bold"), frame, _strip(caption, width)]
        parts.append(_strip(WAKE, width, color=BLUE))
        if predicted:
            parts[:0] = _strip(WAIT, width, color=BLUE), Image.new("RGB", (width, GAP), "white")
    whole = Image.new("RGB", (width, sum(part.height for part in parts)))
    top = 0
    for part in parts:
        whole.paste(part, (0, top))
        top += part.height
    return whole
