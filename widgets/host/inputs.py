"""The widget that stands for each kind of control."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import ipywidgets as w

from widgets.host.controls import Choice, Control, NewSample, Stops, Toggle
from widgets.text import html, plain


@dataclass(frozen=True)
class Input:
    box: w.Widget
    show: Callable[[Any], None]  # move the widget to a value


def button(label: str, action: Callable[[], None], **options: Any) -> w.Button:
    widget = w.Button(description=plain(label), layout={"width": "auto"}, **options)
    widget.on_click(lambda _: action())
    return widget


def row(children: Iterable[w.Widget]) -> w.Box:
    layout = {"flex_flow": "row wrap", "align_items": "center", "grid_gap": "0 14px"}
    return w.Box(list(children), layout=layout)


def labelled(label: str, *widgets: w.Widget) -> w.HBox:
    """A widget's own description is cut to a fixed width and cannot hold subscripts."""
    text = w.HTML(html(label), layout={"flex": "none"})
    return w.HBox([text, *widgets], layout={"align_items": "center"}).add_class("workbook-control")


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
        slider = w.SelectionSlider(options=options, value=visited[0], layout={"width": "205px"})
        return _selection(control.label, slider, values, changed)
    if isinstance(control, Choice):
        names = [plain(name) for name in control.options]
        settings = {"options": names, "index": control.values.index(visited[0])}
        if len(names) <= 4 and len("".join(names)) <= 48:
            chooser = w.ToggleButtons(**settings, style={"button_width": "auto"})
        else:
            chooser = w.Dropdown(**settings, layout={"width": "auto", "max_width": "320px"})
        return _selection(control.label, chooser, control.values, changed)
    if isinstance(control, Toggle):
        box = w.Checkbox(visited[0], indent=False, layout={"width": "auto"})
        box.observe(lambda change: changed(change.new), "value")
        return Input(labelled(control.label, box), lambda value: setattr(box, "value", value))
    if isinstance(control, NewSample):
        seen = [visited[0]]
        again = button(control.label, lambda: changed(seen[0] + 1), icon="refresh")
        return Input(again.add_class("workbook-control"), lambda seed: seen.__setitem__(0, seed))
    return None


class Stepper:
    """Back, play, forward and a slider."""

    def __init__(self, changed: Callable[[int], None]) -> None:
        self.first = 0
        self.slider = slider = w.IntSlider(layout={"width": "260px"})
        self.play = w.Play(interval=700, show_repeat=False, layout={"width": "auto"})
        self.link = w.jslink((self.play, "value"), (slider, "value"))
        slider.observe(lambda change: changed(change.new - self.first), "value")
        back = button("Back", lambda: setattr(slider, "value", slider.value - 1))
        forward = button("Next", lambda: setattr(slider, "value", slider.value + 1))
        self.box = labelled("", slider, back, forward, self.play).add_class("workbook-stepper")

    def show(self, unit: str, first: int, step: int, last: int) -> None:
        self.box.children[0].value = html(unit)
        self.first = first
        if (self.slider.min, self.slider.max) != (first, first + last):
            for widget in (self.slider, self.play):
                with widget.hold_sync(), widget.hold_trait_notifications():
                    widget.min, widget.max, widget.value = first, first + last, first + step
            self.play.interval = max(100, min(700, 15_000 // (last + 1)))
        self.slider.value = first + step
