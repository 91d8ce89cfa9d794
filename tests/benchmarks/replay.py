"""The kernel's side of `rivals`: one slider of an explorer, shown by other libraries."""

from importlib import import_module

import bqplot
import ipywidgets as w
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib_inline.backend_inline import set_matplotlib_formats

from widgets.plots.canvas import _typeset
from widgets.plots.style import house_style
from widgets.text import html


def _opened(name):
    """A session, the slider's stops, and a plain slider that starts at the same stop."""
    module, function, control = name.split(".")
    session = getattr(import_module(f"widgets.explorers.{module}"), function)()
    stops = [{control: value} for value in session.controls[control].values]
    start = stops.index({control: session.values[control]})
    return session, stops, w.IntSlider(start, max=len(stops) - 1)


def with_interact(name):
    """The whole figure is drawn again by inline matplotlib, as sharp as ours."""
    session, stops, slider = _opened(name)
    set_matplotlib_formats("retina")

    def show(stop):
        session.set(**stops[stop])
        with house_style():
            fig = plt.figure(figsize=session.explorer.size, layout="constrained")
            axes = session.explorer.stage(fig)
            for ax in fig.axes:
                ax.set_autoscale_on(False)
            session.draw(axes)
            _typeset(fig)
            plt.show()

    w.interact(show, stop=slider)


def _traced(session):
    """A frame's caption, curves and points, in picture pixels."""
    curves, points = [], [np.empty((0, 2))]
    with session.canvas.frame(session.draw) as caption:
        for line in (line for ax in session.canvas.figure.axes for line in ax.lines):
            xy = line.get_transform().transform(line.get_xydata())
            xy = xy.clip(line.axes.bbox.min, line.axes.bbox.max)
            if line.get_linestyle() == "None":
                points.append(xy)
            else:
                curves += [xy, [[np.nan, np.nan]]]
    return html(caption), np.vstack(curves).T, np.vstack(points).T


def with_bqplot(name):
    """Two marks are updated in place. Their numbers are computed beforehand. Nothing is shaded."""
    session, stops, slider = _opened(name)
    frames = []
    for stop in stops:
        session.set(**stop)
        frames.append(_traced(session))
    width, height = session.canvas.figure.bbox.size
    x, y = bqplot.LinearScale(min=0, max=width), bqplot.LinearScale(min=0, max=height)
    lines = bqplot.Lines(scales={"x": x, "y": y})
    dots = bqplot.Scatter(scales={"x": x, "y": y}, colors=["black"])
    axes = [bqplot.Axis(scale=x), bqplot.Axis(scale=y, orientation="vertical")]
    size = {"width": f"{width / 2}px", "height": f"{height / 2}px"}
    caption = w.HTML()

    def update(_=None):
        caption.value, curves, points = frames[slider.value]
        for mark, xy in ((dots, points), (lines, curves)):
            with mark.hold_sync():
                mark.x, mark.y = xy

    update()
    slider.observe(update, "value")
    display(w.VBox([slider, bqplot.Figure(marks=[dots, lines], axes=axes, layout=size), caption]))
