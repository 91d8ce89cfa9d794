"""Draw the frame for any state of one explorer, in whatever order the states are asked for."""

import json
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from widgets.host.pointer import Pointer
from widgets.host.session import Scene, Session
from widgets.host.states import State, States
from widgets.plots.canvas import SHARPNESS, Canvas, jpeg
from widgets.recent import Recent
from widgets.text import html

# A canvas holds megabytes of pixels. Those of explorers that are not in use are made again.
_canvases: Recent["Painter", Canvas] = Recent(8)


@dataclass(frozen=True)
class Frame:
    picture: bytes
    caption: str
    facts: dict[str, Any]  # all that the browser shows with the picture


class Painter:
    def __init__(self, session: Session) -> None:
        self.session, self.states, self.pointer = session, States(session), Pointer(session)
        self.start = self.states.of_preset({})
        self._scenes: Recent[str, Scene] = Recent(8)
        self._opening: Scene | None = None  # the scene that every canvas is laid out for

    def scene(self, state: State) -> Scene:
        """Move the session to this state."""
        key = json.dumps(state["values"], sort_keys=True)
        scene = self._opening if state["values"] == self.start["values"] else None
        scene = scene or self._scenes.get(key)
        self.session.move_to(self.states.values(state), state["step"], scene)
        self._scenes[key] = self.session.scene
        return self.session.scene

    def _canvas_for(self, state: State) -> Canvas:
        width = state["width"] or None
        if self not in _canvases or _canvases[self].width != width:
            canvas = self.session.new_canvas(width)
            if self._opening:
                self.scene(self.start)
                canvas.render(self.session.draw)
            _canvases[self] = canvas
        for other, canvas in [*_canvases.items()]:
            if other is not self:
                canvas.rest()
                other.session.__dict__.pop("canvas", None)
        self.session.canvas = _canvases[self]
        return self.session.canvas

    def frame(self, state: State) -> Frame:
        began, session = perf_counter(), self.session
        canvas = self._canvas_for(state)
        scene = self.scene(state)
        caption = canvas.render(session.draw)
        if state == self.start:
            self._opening = scene
        picture = jpeg(canvas.image())
        facts = {
            "state": state | {"step": session.step},
            "last": session.last_step,
            "steps": scene.steps and {"unit": html(scene.unit), "first": scene.first},
            "caption": html(caption),
            "size": [side / SHARPNESS for side in canvas.image().size],
            "grips": self.pointer.grips(),
            "cost": round(1000 * (perf_counter() - began)),
        }
        return Frame(picture, caption, facts)

    def point(self, state: State, action: str, *args: float) -> dict[str, str]:
        """Do one of `Pointer`'s actions on this state's picture, and return what it changed."""
        canvas = self._canvas_for(state)
        if canvas.redraws > 1 and self.pointer.held is None:  # the axes may be another frame's
            self.scene(state)
            canvas.render(self.session.draw)
        before = self.states.values(state)
        self.session.move_to(before, state["step"])
        getattr(self.pointer, action)(*args)
        return self.states.changes(before, self.session.values)

    def close(self) -> None:
        _canvases.pop(self, None)
