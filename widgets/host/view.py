"""An explorer's widgets: the question, the controls, and the picture with its caption."""

from typing import Any

import ipywidgets as w

from widgets.host.controls import Click, Drag
from widgets.host.inputs import Input, make_input, make_stepper, page_button, row
from widgets.host.link import Link, Message
from widgets.host.painter import Frame, Painter
from widgets.host.parts import close, layout, make
from widgets.host.picture import Picture
from widgets.text import html, plain, strong


class View:
    def __init__(self, painter: Painter, opening: Frame, covered: bool = False) -> None:
        self.painter, self.link = painter, Link(painter, self._send)
        session, explorer = painter.session, painter.session.explorer
        presets = {**explorer.presets, "Reset": {}} if session.controls else {}
        visited = [session.values_for(preset) for preset in ({}, *explorer.presets.values())]
        inputs = [
            made
            for name, control in session.controls.items()
            if (made := make_input(name, control, [values[name] for values in visited]))
        ]
        self.stepper: Input | None = self._new_stepper() if opening.facts["steps"] else None
        actions = [page_button(name, f"workbook-preset-{i}") for i, name in enumerate(presets)]
        buttons = make(w.Box, actions, layout={"flex_flow": "row wrap"}, css="workbook-presets")
        self.controls = row([*(made.box for made in (*inputs, self.stepper) if made), buttons])
        # Messages go by way of this box. An anywidget whose module takes two seconds to load,
        # as it can on a busy page, drops every later message of its own.
        self.controls.on_msg(lambda _, message, __: self.link.receive(message))

        pointed = {n: c for n, c in session.controls.items() if isinstance(c, Drag | Click)}
        setup: dict[str, Any] = {
            "channel": self.controls.model_id,
            "question": plain(explorer.question),
            "start": painter.start,
            "frame": opening.facts,
            "controls": [made.wiring for made in inputs],
            "stepper": self.stepper and self.stepper.wiring,
            "presets": [painter.states.of_preset(preset) for preset in presets.values()],
            "pointed": {name: sorted(session.leaders(name)) for name in pointed},
            "drags": any(isinstance(control, Drag) for control in pointed.values()),
            "clicks": any(isinstance(control, Click) for control in pointed.values()),
        }
        self.picture = make(Picture, setup=setup, opening=opening.picture, css="workbook-output")
        words = " ".join([strong(explorer.question), *(c.label for c in pointed.values())])
        parts = [make(w.HTML, html(words), css="workbook-question"), self.controls, self.picture]
        hidden = {"display": "none"} if covered else {}
        self.box = make(w.VBox, parts, layout=hidden, css="workbook-explorer")

    def _new_stepper(self) -> Input:
        return make_stepper(self.painter.session.scene.unit)

    def uncover(self) -> None:
        self.box.layout = layout()

    def _send(self, message: Message, pictures: list[bytes]) -> None:
        if self.stepper is None and message.get("frame", {}).get("steps"):
            self.stepper = self._new_stepper()
            *inputs, buttons = self.controls.children
            self.controls.children = (*inputs, self.stepper.box, buttons)
            message["stepper"] = self.stepper.wiring
        self.controls.send(message, pictures)

    def close(self) -> None:
        self.link.close()
        close(self.box)
