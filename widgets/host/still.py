"""The picture that a saved notebook shows: question, frame and caption in one PNG.

A notebook viewer shows only one form of an output, so the words have to be in the picture.
"""

import textwrap

from matplotlib.colors import to_rgb
from matplotlib.font_manager import FontProperties
from PIL import Image

from widgets.plots.canvas import SHARPNESS
from widgets.plots.lettering import StampingRenderer
from widgets.plots.style import BLUE, INK, house_style
from widgets.text import for_figure

LINE, MARGIN = 21 * SHARPNESS, 8 * SHARPNESS  # in picture pixels
GAP = 18  # empty lines between a prediction and its result
WAKE = 'This is a still picture. To use it, press "Start lecture" in the toolbar of JupyterLab.'
WAIT = "Choose your answer before you scroll down. The result is below this empty space."


def _strip(
    text: str, width: int, weight: str = "normal", color: str = INK, gap: int = 0
) -> Image.Image:
    lines = textwrap.wrap(text, int(width / SHARPNESS * (0.12 if weight == "bold" else 0.134)))
    size = width, LINE * (len(lines) + gap) + MARGIN
    renderer = StampingRenderer(*size, 100 * SHARPNESS)
    pen, font = renderer.new_gc(), FontProperties(weight=weight)
    pen.set_foreground(to_rgb(color))
    for i, line in enumerate(lines, 1):
        typeset, is_math = for_figure(line)
        renderer.draw_text(pen, MARGIN, LINE * i, typeset, font, 0, is_math)
    return Image.frombuffer("RGBA", size, renderer.buffer_rgba())


def still(question: str, frame: Image.Image, caption: str, predicted: bool = False) -> Image.Image:
    with house_style():
        above = [_strip(WAIT, frame.width, color=BLUE, gap=GAP)] if predicted else []
        above.append(_strip(question, frame.width, "bold"))
        below = [_strip(caption, frame.width), _strip(WAKE, frame.width, color=BLUE)]
    parts = [*above, frame, *below]
    whole = Image.new("RGB", (frame.width, sum(part.height for part in parts)), "white")
    top = 0
    for part in parts:
        whole.paste(part, (0, top), None if part is frame else part)
        top += part.height
    return whole
