"""Prepare a new kernel while its notebook is still opening, so that the lecture starts sooner.

This is an IPython extension. It shows nothing and puts no name in the student's namespace.
"""

import gc

from widgets.plots.canvas import Canvas, jpeg, png
from widgets.text import E_OUT


def load_ipython_extension(_: object) -> None:
    """Importing this module has loaded the libraries. One small picture loads fonts and codecs."""
    canvas = Canvas(lambda fig: fig.subplots().set_xlabel(E_OUT), size=(1, 1))
    canvas.render(lambda _: None)
    jpeg(canvas.image())
    png(canvas.image())
    # The libraries stay for good. Unless they are set aside, each full collection of garbage
    # spends a tenth of a second on them, in the middle of a cell or a drag.
    gc.freeze()
