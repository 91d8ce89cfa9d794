"""The picture that a saved notebook shows: question, frame and caption in one PNG.

A notebook viewer shows only one form of an output, so the words have to be in the picture.
"""

import textwrap

from matplotlib.figure import Figure
from PIL import Image

from widgets.plots.canvas import SHARPNESS, Canvas

LINE = 0.21  # in hundreds of screen pixels


def _strip(text: str, width: float, weight: str) -> Image.Image:
    lines = textwrap.wrap(text, int(width * (12 if weight == "bold" else 13.4)))
    height = round(LINE * len(lines) + 0.1, 2)

    def stage(fig: Figure) -> None:
        fig.set_layout_engine(None)
        for i, line in enumerate(lines):
            fig.text(0.01, 1 - LINE * (i + 1) / height, line, weight=weight)

    canvas = Canvas(stage, (width, height))
    canvas.render(lambda _: None)
    return canvas.image()


def still(question: str, frame: Image.Image, caption: str) -> Image.Image:
    width = frame.width / (100 * SHARPNESS)
    parts = [_strip(question, width, "bold"), frame, _strip(caption, width, "normal")]
    whole = Image.new("RGB", (frame.width, sum(part.height for part in parts)), "white")
    top = 0
    for part in parts:
        whole.paste(part.convert("RGB"), (0, top))
        top += part.height
    return whole
