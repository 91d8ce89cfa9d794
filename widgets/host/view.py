"""An explorer in the notebook: controls above, the picture, and its caption below."""

import asyncio
import gc
from base64 import b64encode
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import ipywidgets as w
from ipyevents import Event

from widgets.host import live
from widgets.host.controls import Click, Drag
from widgets.host.explorer import Session, Values
from widgets.host.inputs import Input, Stepper, button, make_input, row
from widgets.host.parts import close, make
from widgets.host.pointer import Pointer
from widgets.host.still import still
from widgets.host.waiting import Bar, Report, passing_bar, reporting
from widgets.plots.canvas import SHARPNESS, jpeg, png
from widgets.plots.style import RED
from widgets.sheet import boxed
from widgets.text import html, plain, strong

CSS = """<style>
.workbook-pointable { cursor: crosshair }
.workbook-explorer .widget-slider, .workbook-explorer .widget-toggle-buttons { margin-left: 8px }
.workbook-explorer img, .workbook-caption, .workbook-control { contain: content }
.workbook-stepper .widget-play button:nth-child(2) { display: none }
.workbook-stale { opacity: 0.15 }
.workbook-explorer .widget-readout { min-width: 52px; max-width: none; text-align: left }
</style>"""


def _explain(error: Exception) -> str:
    cause = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
    return f"This cannot be drawn: {cause}"


def _paragraph(markup: str) -> str:
    return f'<div style="line-height:1.45" aria-live="polite">{markup}</div>'


def _alert(message: str) -> str:
    return _paragraph(boxed(RED, message).html)


def as_address(picture: bytes) -> bytes:
    """The browser shows a JPEG sooner from a data address than from bytes, which it must fetch."""
    return b"data:image/jpeg;base64," + b64encode(picture)


class View:
    def __init__(self, session: Session) -> None:
        self.session, self.pointer = session, Pointer(session)
        self.text = ""
        self.error: str | None = None
        self._showing = False  # the widgets are being moved by us, not by the reader
        self._due = False
        self._events: list[Event] = []
        explorer = session.explorer
        visited = [session.values_for(preset) for preset in ({}, *explorer.presets.values())]

        self.inputs: dict[str, Input] = {}
        for name, control in session.controls.items():
            if made := make_input(control, [v[name] for v in visited], partial(self._set, name)):
                self.inputs[name] = made
        self.stepper = Stepper(self._step)
        self.bar = Bar()
        self.report: Report = self.bar.show
        width, height = (round(100 * side) for side in explorer.size)
        fit = {"max_width": "100%", "height": "auto", "margin": "0"}
        self.image = make(w.Image, format="url", width=width, height=height, layout=fit)
        self.caption = make(
            w.HTML,
            layout={"min_height": "4.5em", "max_width": f"{width}px"},
            css="workbook-caption",
        )

        hints = [c.label for c in session.controls.values() if isinstance(c, Drag | Click)]
        if hints:
            self._listen()
        presets = {**explorer.presets, "Reset": {}} if session.controls else {}
        actions = [button(name, partial(self._reset, preset)) for name, preset in presets.items()]
        buttons = make(w.Box, actions, layout={"flex_flow": "row wrap"}, css="workbook-presets")
        parts = [
            make(w.HTML, CSS + _paragraph(html(" ".join([strong(explorer.question), *hints])))),
            row([*(made.box for made in self.inputs.values()), self.stepper.box, buttons]),
            self.bar.widget,
            self.image,
            self.caption,
        ]
        self.box = make(w.VBox, parts, layout={"max_width": "900px"}, css="workbook-explorer")

    def _listen(self) -> None:
        buttons = ["mousedown", "mouseup", "mouseleave"]
        self._events = [
            Event(source=self.image, watched_events=buttons, prevent_default_action=True),
            Event(source=self.image, wait=15, throttle_or_debounce="throttle"),
        ]
        for events in self._events:
            events.on_dom_event(self._point)
        self.image.add_class("workbook-pointable")

    def _point(self, event: dict[str, Any]) -> None:
        handlers = {"mousedown": self.pointer.press, "mousemove": self.pointer.move}
        try:
            changed = handlers.get(event["type"], self.pointer.release)(
                event["dataX"], event["dataY"]
            )
        except Exception as error:
            self._fail(error)
            return
        # Moves are sent only while a point is held, so hovering leaves the kernel idle.
        self._events[1].watched_events = ["mousemove"] if self.pointer.held else []
        if changed:
            self._refresh_soon()

    def _refresh_soon(self) -> None:
        """Draw once the moves already waiting have been read, so that none builds a backlog.

        Sliders need no such care: the browser holds theirs back while the kernel is busy.
        """
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            self.refresh()
            return
        if not self._due:
            self._due = True
            loop.call_later(0.003, self.refresh)

    def _set(self, name: str, value: Any) -> None:
        if not self._showing:
            self.refresh(lambda: self.session.set(**{name: value}))

    def _step(self, t: int) -> None:
        if not self._showing:
            self.refresh(lambda: setattr(self.session, "step", t))

    def _reset(self, preset: Values) -> None:
        self.stepper.play.playing = False
        self.refresh(lambda: self.session.reset(preset))

    def refresh(self, change: Callable[[], None] = lambda: None) -> None:
        self._due, self._showing = False, True
        try:
            with reporting(self.report):
                change()
                for name, made in self.inputs.items():
                    made.show(self.session.values[name])
                self._say(self.session.canvas.render(self._draw))
            self.image.value = as_address(jpeg(self.session.canvas.image()))
            self.image.remove_class("workbook-stale")
            self.error = None
            scene = self.session.scene
            self.stepper.reveal(scene.steps is not None)
            self.stepper.show(scene.unit, scene.first, self.session.step, self.session.last_step)
        except Exception as error:
            self._fail(error)
        finally:
            self._showing = False
            self.bar.hide()

    def _draw(self, axes: Any) -> str:
        """Send the caption at once, so that the browser sets it while the picture is painted."""
        self._say(self.session.draw(axes))
        return self.text

    def _say(self, text: str) -> None:
        self.text = text
        self.caption.value = _paragraph(html(text))

    def _fail(self, error: Exception) -> None:
        self.error = _explain(error)
        self.caption.value = _alert(self.error)
        self.image.add_class("workbook-stale")

    def close(self) -> None:
        for widget in (*self._events, self.box):
            close(widget)


def _publish_error(message: str, widget: w.Widget, dispose: Callable[[], None]) -> None:
    saved = {"text/html": _alert(message), "text/plain": plain(message)}
    live.publish(widget, saved, dispose, {"workbook": {"error": plain(message)}})


@cache
def _settle() -> None:
    """Spare the garbage collector the imported libraries: searching them stalls a frame 80 ms."""
    gc.freeze()


def show(session: Session) -> None:
    _settle()
    try:
        view = View(session)
    except ValueError as error:  # a start or a table that the controls cannot take
        note = make(w.HTML, _alert(_explain(error)))
        _publish_error(_explain(error), note, lambda: close(note))
        return
    with passing_bar() as view.report:  # the explorer's own bar is not on the page yet
        view.refresh()
    view.report = view.bar.show
    if view.error:
        _publish_error(view.error, view.box, view.close)
        return
    question = session.explorer.question
    picture = still(question, session.canvas.image(), view.text)
    words = plain(f"{question}\n{view.text}")
    saved = {"image/png": b64encode(png(picture)).decode(), "text/plain": words}
    metadata = {"image/png": {"width": picture.width // SHARPNESS, "alt": words}}
    live.publish(view.box, saved, view.close, metadata)
