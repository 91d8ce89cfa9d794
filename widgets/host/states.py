"""An explorer's state as the browser holds it: a short text for each control, a step and a width.

Equal states give equal frames, so the browser can keep a frame and show it again.
"""

import pickle
from hashlib import blake2b
from typing import Any, TypedDict

from widgets.host.controls import Choice, Click, Control, Drag, Toggle
from widgets.host.session import Session, Values
from widgets.recent import Recent

AT_START = ""  # points or clicks that are as the author starts them, given the other controls


class State(TypedDict):
    values: dict[str, str]
    step: int  # −1 is the last, however many there are
    width: int  # of a narrow window, or 0


def spelled(control: Control, value: Any) -> str:
    if isinstance(control, Drag | Click):
        return blake2b(pickle.dumps(value), digest_size=8).hexdigest()
    if isinstance(control, Choice):
        return str(control.values.index(value))
    return str(int(value)) if isinstance(control, Toggle) else f"{value:z.15g}"


class States:
    """Converts between a session's values and their texts."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._lasting: dict[tuple[str, str], Any] = {}  # the start and the presets
        self._placed: Recent[tuple[str, str], Any] = Recent(64)  # by the reader's pointer

    def of_preset(self, preset: Values) -> State:
        chosen, values = self.session.chosen_by(preset), self.session.values_for(preset)
        texts = {}
        for name, control in self.session.controls.items():
            unset = isinstance(control, Drag | Click) and name not in chosen
            texts[name] = AT_START if unset else spelled(control, values[name])
            self._lasting[name, texts[name]] = values[name]
        return State(values=texts, step=chosen["step"], width=0)

    def changes(self, before: Values, after: Values) -> dict[str, str]:
        """The new text of each control that the pointer has changed."""
        changed = {}
        for name, control in self.session.controls.items():
            if (text := spelled(control, after[name])) != spelled(control, before[name]):
                changed[name] = text
                self._placed[name, text] = after[name]
        return changed

    def values(self, state: State) -> dict[str, Any]:
        texts = state["values"].items()
        return self.session.completed({n: self._value(n, t) for n, t in texts if t != AT_START})

    def _value(self, name: str, text: str) -> Any:
        control = self.session.controls[name]
        if (name, text) in self._lasting:
            return self._lasting[name, text]
        if isinstance(control, Drag | Click):
            return self._placed[name, text]
        if isinstance(control, Choice):
            return control.values[int(text)]
        stops = {spelled(control, value): value for value in getattr(control, "values", ())}
        return stops.get(text, int(text) if text.lstrip("-").isdigit() else float(text))
