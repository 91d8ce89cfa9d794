"""The state of a running explorer. It needs no widgets."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mlcore import Table, inputs
from widgets.host.controls import Click, Control, Drag
from widgets.plots.canvas import Canvas, Size
from widgets.tabular import as_table

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Scene:
    """What the controls' values come to. `draw` adds marks to the stage and returns the caption.

    With `steps`, the host adds a slider named `unit`, which counts from `first`, and calls
    `draw(axes, t)` with t from 0 to steps − 1. Without, it calls `draw(axes)`.
    """

    draw: Callable[..., str]
    steps: int | None = None
    unit: str = "step"
    first: int = 0


def _asked(function: Callable[..., Any], values: Values) -> dict[str, Any]:
    return {name: values[name] for name in inspect.signature(function).parameters if name in values}


def call(function: Callable[..., Any], values: Values) -> Any:
    """Call a function with those of the values that it names."""
    return function(**_asked(function, values))


@dataclass(eq=False, repr=False)
class Design:
    """What an explorer's author declares."""

    compute: Callable[..., Scene]
    stage: Callable[..., Any]
    controls: Mapping[str, Control | Callable[..., Control]]
    presets: Mapping[str, Values]
    size: Size
    step: int
    data: Callable[[], Table] | None

    @property
    def question(self) -> str:
        return " ".join((inspect.getdoc(self.compute) or "").split("\n\n")[0].split())


class Session:
    """One showing of an explorer: its values, its step and its canvas."""

    def __init__(self, explorer: Design, given: Values) -> None:
        self.explorer, self._given = explorer, given
        self._scene: Scene | None = None
        self._step = given.get("step", explorer.step)

    @cached_property
    def _fixed(self) -> dict[str, Table]:
        return {"data": as_table(self._given["data"])} if self.explorer.data else {}

    @cached_property
    def controls(self) -> dict[str, Control]:
        return {
            name: control if isinstance(control, Control) else call(control, self._fixed)
            for name, control in self.explorer.controls.items()
        }

    def new_canvas(self, width: int | None = None) -> Canvas:
        stage, size = self.explorer.stage, self.explorer.size
        return Canvas(lambda fig: stage(fig, **_asked(stage, self._fixed)), size, width)

    @cached_property
    def canvas(self) -> Canvas:
        return self.new_canvas()

    @cached_property
    def values(self) -> dict[str, Any]:
        return self.values_for({})

    def chosen_by(self, preset: Values) -> dict[str, Any]:
        """The step, and each control that the cell or the preset sets."""
        chosen = {"step": self.explorer.step, **self._given, **preset}
        return {k: v for k, v in chosen.items() if k in self.controls or k == "step"}

    def values_for(self, preset: Values) -> dict[str, Any]:
        """The starting values, but for those that the preset names."""
        return self.completed(self.chosen_by(preset))

    def completed(self, chosen: Values) -> dict[str, Any]:
        """The chosen values, with every other control as its author starts it."""
        starts = {name: control.start for name, control in self.controls.items()}
        changes = {name: value for name, value in chosen.items() if name in self.controls}
        return self._merged(self._fixed | starts, changes, fresh=True)

    def leaders(self, name: str) -> set[str]:
        """The controls whose moves send this one back to its start."""
        start = self.controls[name].start
        follows = isinstance(self.controls[name], Drag | Click) and callable(start)
        return {*_asked(start, self.controls)} if follows else {*()}

    def _merged(self, old: Values, changes: Values, fresh: bool = False) -> dict[str, Any]:
        values = {**old, **changes}
        for name, control in self.controls.items():
            follows = isinstance(control, Drag | Click) and callable(control.start)
            if follows and name not in changes and (fresh or self.leaders(name) & changes.keys()):
                values[name] = call(control.start, values)
            values[name] = control.accept(name, values[name])
        return values

    def set(self, **changes: Any) -> None:
        """Move some controls. The step stays, and if it was the last it stays the last."""
        self.values, self._scene = self._merged(self.values, changes), None

    def reset(self, preset: Values | None = None) -> None:
        self.move_to(self.values_for(preset or {}), self.chosen_by(preset or {})["step"])

    def move_to(self, values: Values, step: int, scene: Scene | None = None) -> None:
        """Take all the values at once, and their scene if it has been computed before."""
        self.values, self._step, self._scene = dict(values), step, scene

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            self._scene = self.explorer.compute(**self.values)
        return self._scene

    @property
    def last_step(self) -> int:
        return (self.scene.steps or 1) - 1

    @property
    def step(self) -> int:
        wanted = inputs.whole("step", self._step, -1)
        return self.last_step if wanted == -1 else min(wanted, self.last_step)

    @step.setter
    def step(self, t: int) -> None:
        self._step = -1 if 0 < self.last_step <= t else t

    def draw(self, axes: Any) -> str:
        scene = self.scene
        return scene.draw(axes) if scene.steps is None else scene.draw(axes, self.step)

    def render(self) -> str:
        """Draw the present frame on the canvas, and return its caption."""
        return self.canvas.render(self.draw)
