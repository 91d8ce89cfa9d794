"""Answer the browser. `browser/link.js` is the other end.

A request has an `id` and a `state`, and may have an `action` of the pointer or `typed` text. It
gets exactly one reply. A list of `wishes` names states to draw ahead. Both say which frame the
browser has `seen` last, so that a frame that is still on its way is not drawn again.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from widgets.host import ahead
from widgets.host.controls import Slider, Stops
from widgets.host.painter import Painter
from widgets.host.states import State, spelled
from widgets.host.waiting import reporting
from widgets.text import html, plain

Message = dict[str, Any]


def explain(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "The drawing was interrupted. Move a control to draw again."
    cause = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
    return f"This cannot be drawn: {cause}"


class Link:
    def __init__(self, painter: Painter, send: Callable[[Message, list[bytes]], None]) -> None:
        self.painter, self._send = painter, send
        self._sent: deque[tuple[int, State]] = deque([(0, painter.start)], maxlen=32)
        self._open = True

    def send(self, message: Message, pictures: list[bytes]) -> None:
        """Messages keep their order, so an earlier frame that has not come by now is lost."""
        self._send(message | {"sent": self._sent[-1][0]}, pictures)

    def receive(self, message: Message) -> None:
        wishes = message.get("wishes", ())
        ahead.plan(partial(self._draw_ahead, state, message["seen"]) for state in wishes)
        if "id" in message:
            self._answer(message)

    def _draw(self, state: State, seen: int, reply: Message) -> list[bytes]:
        if any(number > seen and sent == state for number, sent in self._sent):
            return []
        frame, number = self.painter.frame(state), self._sent[-1][0] + 1
        self._sent.append((number, state))
        reply["frame"] = frame.facts
        return [frame.picture]

    def _draw_ahead(self, state: State, seen: int) -> None:
        if not self._open:
            return
        reply: Message = {}
        try:
            with reporting(ahead.refuse):
                if pictures := self._draw(state, seen, reply):
                    self.send(reply, pictures)
        except (Exception, ahead.LongSimulation):  # the reader meets these only by going there
            self.send({"refused": state}, [])

    def _answer(self, request: Message) -> None:
        state, pictures = request["state"], []
        reply: Message = {"id": request["id"]}
        try:
            with reporting(lambda fraction: self.send({"progress": fraction}, [])):
                if "typed" in request:
                    reply |= self._typed(state, *request["typed"])
                elif "action" in request:
                    reply |= self._pointed(state, *request["action"])
                    if reply["changes"]:
                        state = state | {"values": state["values"] | reply["changes"]}
                        pictures = self._draw(state, request["seen"], reply)
                else:
                    pictures = self._draw(state, request["seen"], reply)
        except (Exception, KeyboardInterrupt) as error:
            reply |= {"error": html(explain(error)), "failed": state}
        self.send(reply, pictures)

    def _pointed(self, state: State, action: str, *args: float) -> Message:
        changes = self.painter.point(state, action, *args)
        by_key = action in ("arrow", "enter", "skip")
        return {"changes": changes, "mark": self.painter.pointer.mark() if by_key else None}

    def _typed(self, state: State, name: str, text: str) -> Message:
        """The browser applies the value as it does a move, and then asks for its frame."""
        if name == "step":
            scene = self.painter.scene(state)
            last = scene.first + (scene.steps or 1) - 1
            control: Stops = Slider(scene.unit, scene.first, last, start=scene.first)
        else:
            control = cast(Stops, self.painter.session.controls[name])
        try:
            value, note = control.typed(text)
        except ValueError as error:
            return {"note": html(str(error))}
        return {
            "typed": [name, spelled(control, value), plain(control.show(value))],
            "note": html(note),
        }

    def close(self) -> None:
        self._open = False
        self.painter.close()
