"""The widget that stands for each kind of control.

The browser holds an explorer's state and sends all of it with each request, so the kernel neither
watches these widgets nor moves them. `wiring` tells the browser how to do both.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import ipywidgets as w

from widgets.host.controls import Choice, Control, NewSample, Stops, Toggle
from widgets.host.parts import make
from widgets.host.states import spelled
from widgets.text import html, plain


@dataclass(frozen=True)
class Input:
    box: w.Widget
    wiring: dict[str, Any]


class _Unwatched(w.Widget):
    def set_state(self, sync_data: Any) -> None:
        """An answer would arrive late, and could undo a newer move."""

    def get_state(self, *args: Any, **options: Any) -> dict[str, Any]:
        """A page that reconnects asks for the state again, and must keep the reader's settings."""
        state = super().get_state(*args, **options)
        theirs = ("index", "value", "min", "max") if self.comm else ()
        return {key: value for key, value in state.items() if key not in theirs}


class _Stops(_Unwatched, w.SelectionSlider): ...


class _Steps(_Unwatched, w.IntSlider): ...


class _Buttons(_Unwatched, w.ToggleButtons): ...


class _Menu(_Unwatched, w.Dropdown): ...


class _Tick(_Unwatched, w.Checkbox): ...


class _Button(_Unwatched, w.Button): ...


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


def page_button(label: str, css: str, icon: str = "") -> w.Button:
    """A button that the browser acts on. It knows which by the class `css`."""
    return make(_Button, description=plain(label), icon=icon, layout={"width": "auto"}, css=css)


def make_input(name: str, control: Control, visited: list[Any]) -> Input | None:
    """`visited` holds the start, then each preset's value. Pointer controls have no widget."""
    css = f"workbook-for-{name}"
    if isinstance(control, Stops):
        kind, values = "slider", sorted({*control.values, *visited})
        options = [(plain(control.show(value)), value) for value in values]
        widget = make(_Stops, options=options, value=visited[0])
    elif isinstance(control, Choice):
        kind, values = "choice", control.values
        names = [plain(name) for name in control.options]
        settings: dict[str, Any] = {"options": names, "index": values.index(visited[0])}
        if len(names) <= 4 and len("".join(names)) <= 48:
            widget = make(_Buttons, **settings, style={"button_width": "auto"})
        else:
            widget = make(_Menu, **settings, layout={"width": "auto"})
    elif isinstance(control, Toggle):
        kind, values = "toggle", [False, True]
        widget = make(_Tick, visited[0], indent=False, layout={"width": "auto"})
    elif isinstance(control, NewSample):
        again = page_button(control.label, f"workbook-control {css}", "refresh")
        return Input(again, {"name": name, "kind": "seed"})
    else:
        return None
    wiring = {"name": name, "kind": kind, "model": widget.model_id, "label": plain(control.label)}
    wiring["stops"] = [spelled(control, value) for value in values]
    return Input(labelled(control.label, widget, css=css), wiring)


def make_stepper(unit: str) -> Input:
    """A slider with Back, Next and Play. Each frame brings its name and its range."""
    slider = make(_Steps)
    back, forward, play = (
        page_button(label, f"workbook-{label.lower()}") for label in ("Back", "Next", "Play")
    )
    box = labelled(unit, slider, back, forward, play, css="workbook-stepper workbook-for-step")
    parts = {"slider": slider, "play": play, "label": box.children[0]}
    return Input(box, {part: widget.model_id for part, widget in parts.items()})
