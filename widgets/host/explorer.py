"""Declaring an explorer, and the state of one that is running. No widgets are needed for either."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, update_wrapper
from typing import Any

from mlcore import Table, inputs
from widgets.host.controls import Click, Control, Drag
from widgets.plots.canvas import SIZE, Canvas, Size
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
class Explorer:
    """A figure with controls. Calling it, with keywords for the start, shows it."""

    compute: Callable[..., Scene]
    stage: Callable[..., Any]
    controls: Mapping[str, Control | Callable[..., Control]]
    presets: Mapping[str, Values]
    size: Size
    step: int
    data: Callable[[], Table] | None

    def __post_init__(self) -> None:
        update_wrapper(self, self.compute)
        self.question = " ".join((inspect.getdoc(self.compute) or "").split("\n\n")[0].split())

    def __repr__(self) -> str:
        return f"An explorer. Call it to show it: {self.compute.__name__}()"

    def __call__(self, data: Table | None = None, **start: Any) -> "Session":
        name = self.compute.__name__
        allowed = [*self.controls, "step"]
        if unknown := [setting for setting in start if setting not in allowed]:
            raise TypeError(f"{name} has no setting {unknown[0]!r}; it has {allowed}")
        if self.data:
            start["data"] = self.data() if data is None else data
        elif data is not None:
            raise TypeError(f"{name} takes no table, only these settings, by name: {allowed}")
        return Session(self, start)


def explorer(
    *,
    stage: Callable[..., Any],
    presets: Mapping[str, Values] | None = None,
    size: Size = SIZE,
    step: int = 0,
    data: Callable[[], Table] | None = None,
    **controls: Control | Callable[..., Control],
) -> Callable[[Callable[..., Scene]], Explorer]:
    """Make an explorer of a function from its controls' values to a `Scene`.

    The docstring's first paragraph is the question shown above the picture. `stage(fig)` builds the
    lasting panels and returns what `draw` receives. `step` is where stepping starts; −1 is the end.

    With `data`, which loads the default table, the reader may pass another. The function receives
    it as `data`. So does the stage if it asks, and so does a function that stands in for a control
    and returns one.
    """
    return lambda compute: Explorer(compute, stage, controls, presets or {}, size, step, data)


class Session:
    """One showing of an explorer: its values, its step and its canvas."""

    def __init__(self, explorer: Explorer, given: Values) -> None:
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

    @cached_property
    def canvas(self) -> Canvas:
        stage = self.explorer.stage
        return Canvas(lambda fig: stage(fig, **_asked(stage, self._fixed)), self.explorer.size)

    @cached_property
    def values(self) -> dict[str, Any]:
        return self.values_for({})

    def values_for(self, preset: Values) -> dict[str, Any]:
        """The starting values, but for those that the preset names."""
        starts = {name: control.start for name, control in self.controls.items()}
        chosen = {k: v for k, v in {**self._given, **preset}.items() if k in self.controls}
        return self._merged(self._fixed | starts, chosen, fresh=True)

    def _merged(self, old: Values, changes: Values, fresh: bool = False) -> dict[str, Any]:
        values = {**old, **changes}
        for name, control in self.controls.items():
            follows = isinstance(control, Drag | Click) and callable(control.start)
            if follows and name not in changes and (fresh or _asked(control.start, changes)):
                values[name] = call(control.start, values)
            values[name] = control.accept(name, values[name])
        return values

    def set(self, **changes: Any) -> None:
        """Move some controls. The step stays, and if it was the last it stays the last."""
        self.values, self._scene = self._merged(self.values, changes), None

    def reset(self, preset: Values | None = None) -> None:
        preset = preset or {}
        self.values, self._scene = self.values_for(preset), None
        self._step = {**self._given, **preset}.get("step", self.explorer.step)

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

    def _ipython_display_(self) -> None:
        from widgets.host.view import show  # the view imports this module

        show(Session(self.explorer, self._given))
