"""Put an explorer in its cell's output: the live widgets, and what is saved in their place."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from widgets.host import live
from widgets.host.link import explain
from widgets.host.painter import Painter
from widgets.host.parts import close, make
from widgets.host.prediction import Asking, Prediction
from widgets.host.session import Session
from widgets.host.still import still
from widgets.host.view import View
from widgets.host.waiting import passing_bar, reporting
from widgets.plots.canvas import SHARPNESS, png
from widgets.plots.style import RED
from widgets.sheet import Sheet, boxed
from widgets.text import plain


def _publish(widget: w.Widget, saved: Sheet, dispose: Callable[[], None], **marks: Any) -> None:
    forms = {"text/html": saved.html, "text/plain": saved.text}
    live.publish(widget, forms, dispose, {"workbook": marks})


def show(session: Session, prediction: Prediction | None = None) -> None:
    try:
        painter = Painter(session)
        with passing_bar() as report, reporting(report):
            opening = painter.frame(painter.start)
        view = View(painter, opening, covered=prediction is not None)
    except Exception as error:  # such as a start or a table that the explorer cannot take
        alert = boxed(RED, explain(error))
        note = make(w.HTML, alert.html, css="workbook-question")
        _publish(note, alert, lambda: close(note), error=alert.text)
        return
    if prediction:
        asking = Asking(prediction, view.uncover)
        _publish(asking.box, prediction.saved(), lambda: close(asking.box))
    question = session.explorer.question
    picture = still(question, session.canvas.image(), opening.caption, bool(prediction))
    words = plain(f"{question}\n{opening.caption}")
    saved = {"image/png": b64encode(png(picture)).decode(), "text/plain": words}
    metadata = {"image/png": {"width": picture.width // SHARPNESS, "alt": words}}
    live.publish(view.box, saved, view.close, metadata)
