"""What an explorer's author declares. Nothing here is a widget yet."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore import inputs
from widgets.text import num, plain


class Control:
    label: str
    start: Any

    def accept(self, name: str, value: Any) -> Any:
        """The value as the explorer receives it, or a ValueError that says what is allowed."""
        return value


class Stops(Control):
    """A slider over the given numbers, in rising order. `show` writes its read-out."""

    def __init__(
        self,
        label: str,
        values: Iterable[float],
        *,
        start: float,
        show: Callable[[Any], str] = lambda v: f"{v:,}" if v >= 10_000 else num(v),
    ) -> None:
        self.label, self.values, self.start, self.show = label, list(values), start, show

    def accept(self, name: str, value: Any) -> Any:
        if np.ndim(value) == 0 and value in self.values:
            return self.values[self.values.index(value)]
        is_whole = all(isinstance(v, int) for v in self.values)
        check = inputs.whole if is_whole else inputs.real
        return check(name, value, self.values[0], self.values[-1])

    def nearest(self, number: float) -> Any:
        """What a typed number becomes. An explorer may have simulated the listed values only."""
        return min(self.values, key=lambda value: abs(value - number))

    def typed(self, text: str) -> tuple[Any, str]:
        """The value for what was typed in the read-out, and a note if it is not that number."""
        shown = {plain(self.show(value)): value for value in self.values}
        if (text := text.strip()) in shown:
            return shown[text], ""
        low, *_, high = [*shown] * 2
        try:
            number = float(re.sub(r"(?<=\d),(?=\d{3}\b)(?<!^0,)", "", text).replace("−", "-"))
        except ValueError:
            number = math.nan
        if not self.values[0] <= number <= self.values[-1]:
            raise ValueError(f"For {self.label}, type a number from {low} to {high}.")
        value = self.nearest(number)
        note = f"This slider cannot take {text}. The nearest value is {self.show(value)}."
        return value, "" if value == number else note


class _Range(Stops):
    """A slider whose explorer can also take the numbers between its stops."""

    def nearest(self, number: float) -> Any:
        return round(number) if all(isinstance(v, int) for v in self.values) else number


class Slider(_Range):
    """Even steps from low to high: whole numbers if all three are ints."""

    def __init__(
        self, label: str, low: float, high: float, *, start: float, step: float = 1
    ) -> None:
        steps = range(round((high - low) / step) + 1)
        super().__init__(label, [round(low + i * step, 10) for i in steps], start=start)


class LogSlider(_Range):
    """Round numbers, six to a power of ten: whole ones if both ends are ints. `zero` adds 0."""

    def __init__(
        self, label: str, low: float, high: float, *, start: float, zero: bool = False
    ) -> None:
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        values = {float(f"{m}e{power}") for power in powers for m in (1, 1.5, 2, 3, 5, 7)}
        kind = int if isinstance(low + high, int) else float
        kept = {kind(v) for v in (low, high, *values) if low <= v <= high}
        super().__init__(label, sorted(kept | {kind(0)} if zero else kept), start=start)


class Choice(Control):
    """One of several options: a list of names, or a mapping from each name to its value."""

    def __init__(
        self, label: str, options: Sequence[str] | Mapping[str, Any], *, start: Any = None
    ) -> None:
        self.label = label
        self.options = dict(options) if isinstance(options, Mapping) else {o: o for o in options}
        self.values = list(self.options.values())
        self.start = self.values[0] if start is None else start

    def accept(self, name: str, value: Any) -> Any:
        if value not in self.values and isinstance(value, str):  # the name on the button will do
            value = {plain(k): v for k, v in self.options.items()}.get(value, value)
        inputs.one_of(name, value, self.values)
        return value


@dataclass
class Toggle(Control):
    label: str
    start: bool = False

    def accept(self, name: str, value: Any) -> bool:
        inputs.one_of(name, value, (False, True))
        return bool(value)


@dataclass
class NewSample(Control):
    """A button that moves on to the next seed."""

    label: str = "New sample"
    start: int = 0

    def accept(self, name: str, value: Any) -> int:
        return inputs.whole(name, value)


@dataclass
class Drag(Control):
    """One point (x, y), which jumps to the pointer, or an n by 2 array of points to pick up.

    `label` tells the reader what to do. `start` may be a function of other controls, and the
    points then go back to it whenever one of those changes. `panel` counts the figure's axes
    from 0, and `snap` is the spacing of a grid that dragged points keep to.
    """

    label: str
    start: Any
    panel: int = 0
    snap: float | None = None

    def accept(self, name: str, value: Any) -> Any:
        points = inputs.finite(value, name)
        if points.ndim not in (1, 2) or points.shape[-1] != 2:
            raise ValueError(f"{name} has shape {np.shape(value)}; it needs (x, y) pairs")
        return points


@dataclass(frozen=True)
class Target:
    """Something drawn that can be clicked, with its centre at (x, y) in a panel's own units.

    With a `size` (width, height) it is a rectangle. Without, it is a point that is clicked from
    close by. `key` is what `Click.on` receives as `target`; by default, the place in the list.
    """

    x: float
    y: float
    size: tuple[float, float] | None = None
    panel: int = 0
    key: Any = None


@dataclass
class Click(Control):
    """A value that a click changes to `on(value, target, x, y, panel, ...)`; by default to (x, y).

    `targets` returns the `Target`s that are drawn. The keyboard steps through them, a click
    elsewhere does nothing, and x and y are the centre of the one that was clicked. Without
    `targets`, every place in `panels` can be clicked. A target may lie on a point of a `Drag`:
    moving the point drags it, and a press that does not move it is a click.

    `on` and `targets` name only the arguments they need, which may include `value` and other
    controls. `label` and `start` are as for `Drag`.
    """

    label: str
    start: Any
    on: Callable[..., Any] = lambda x, y: (x, y)
    panels: tuple[int, ...] = (0,)
    targets: Callable[..., Iterable[Target]] | None = None
