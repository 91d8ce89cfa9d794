"""The widget that stands for each kind of control."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import ipywidgets as w
from traitlets import CInt, Int

from widgets.host.controls import Choice, Control, NewSample, Stops, Toggle
from widgets.host.parts import layout, make
from widgets.text import html, plain


@dataclass(frozen=True)
class Input:
    box: w.Widget
    show: Callable[[Any], None]  # move the widget to a value


class _Stops(w.SelectionSlider):
    """The kernel does not echo a move back, since the browser would have to handle that first."""

    index = Int().tag(sync=True, echo_update=False)


class _Steps(w.IntSlider):
    value = CInt().tag(sync=True, echo_update=False)


def button(label: str, action: Callable[[], None], **options: Any) -> w.Button:
    widget = make(w.Button, description=plain(label), layout={"width": "auto"}, **options)
    widget.on_click(lambda _: action())
    return widget


def row(children: Iterable[w.Widget], css: str = "") -> w.Box:
    flow = {"flex_flow": "row wrap", "align_items": "center", "grid_gap": "0 14px"}
    return make(w.Box, list(children), layout=flow, css=css)


def labelled(label: str, *widgets: w.Widget, css: str = "") -> w.HBox:
    """A widget's own description is cut to a fixed width and cannot hold subscripts."""
    text = make(w.HTML, html(label), layout={"flex": "none"})
    return make(
        w.HBox, [text, *widgets], layout={"align_items": "center"}, css=f"workbook-control {css}"
    )


def _selection(
    label: str, widget: w.Widget, values: list[Any], changed: Callable[[Any], None]
) -> Input:
    widget.observe(lambda change: changed(values[change.new]), "index")
    return Input(labelled(label, widget), lambda v: setattr(widget, "index", values.index(v)))


def make_input(
    control: Control, visited: list[Any], changed: Callable[[Any], None]
) -> Input | None:
    """`visited` holds the start, then each preset's value. Pointer controls have no widget."""
    if isinstance(control, Stops):
        values = sorted({*control.values, *visited})
        options = [(plain(control.show(value)), value) for value in values]
        slider = make(_Stops, options=options, value=visited[0], layout={"width": "205px"})
        return _selection(control.label, slider, values, changed)
    if isinstance(control, Choice):
        names = [plain(name) for name in control.options]
        settings: dict[str, Any] = {"options": names, "index": control.values.index(visited[0])}
        if len(names) <= 4 and len("".join(names)) <= 48:
            chooser = make(w.ToggleButtons, **settings, style={"button_width": "auto"})
        else:
            chooser = make(w.Dropdown, **settings, layout={"width": "auto", "max_width": "320px"})
        return _selection(control.label, chooser, control.values, changed)
    if isinstance(control, Toggle):
        box = make(w.Checkbox, visited[0], indent=False, layout={"width": "auto"})
        box.observe(lambda change: changed(change.new), "value")
        return Input(labelled(control.label, box), lambda value: setattr(box, "value", value))
    if isinstance(control, NewSample):
        seen = [visited[0]]
        again = button(
            control.label, lambda: changed(seen[0] + 1), icon="refresh", css="workbook-control"
        )
        return Input(again, lambda seed: seen.__setitem__(0, seed))
    return None


class Stepper:
    """A slider with back, next and play. The play widget is only a clock: each tick is one step."""

    def __init__(self, changed: Callable[[int], None]) -> None:
        self.slider = slider = make(_Steps, layout={"width": "260px"})
        slider.observe(lambda change: changed(change.new - slider.min), "value")
        self.play = make(w.Play, max=10**9, show_repeat=False, layout={"width": "auto"})
        self.play.observe(self._start, "playing")
        self.play.observe(self._tick, "value")
        back, forward = (
            button("Back", lambda: self._move(-1)),
            button("Next", lambda: self._move(1)),
        )
        self.box = labelled("", slider, back, forward, self.play, css="workbook-stepper")
        self.reveal(False)

    def reveal(self, wanted: bool) -> None:
        self.box.layout = layout(align_items="center", display="flex" if wanted else "none")

    def _move(self, by: int) -> None:
        self.slider.value += by

    def _start(self, change: Any) -> None:
        if change.new and self.slider.value == self.slider.max:
            self.slider.value = self.slider.min

    def _tick(self, _: object) -> None:
        if self.play.playing:
            self._move(1)
            self.play.playing = self.slider.value < self.slider.max

    def show(self, unit: str, first: int, step: int, last: int) -> None:
        self.box.children[0].value = html(unit)
        # One change at a time: given a new range and value together, the browser restores the old.
        self.slider.max = max(self.slider.max, first + last)
        self.slider.min = min(self.slider.min, first)
        self.slider.value = first + step
        self.slider.min, self.slider.max = first, first + last
        self.play.interval = max(100, min(700, 15_000 // (last + 1) // 100 * 100))
