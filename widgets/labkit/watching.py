"""Run a lecture's explorer on the student's code, above the same explorer on `mlcore`'s."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec

from widgets.checker import guard
from widgets.checker.compare import difference
from widgets.checker.functions import Function, explain
from widgets.checker.precision import by_machine
from widgets.checker.steps import obstacle
from widgets.host.controls import Drag, NewSample
from widgets.host.explorer import Explorer
from widgets.host.session import Scene, call
from widgets.host.waiting import reached
from widgets.quiz.feedback import box
from widgets.refusal import Refusal
from widgets.text import strong

SAMPLES = 5  # tried at the start, to find one on which a bug shows
HEADING = 0.22  # the height of the words above each half


def guarded(function: Function) -> Function:
    """The student's function, with a ValueError in plain words if it fails or never ends."""

    def run(*arguments: Any) -> Any:
        outcome = guard.call(function, arguments)
        if isinstance(outcome.error, guard.Endless):
            seconds = f"{guard.PATIENCE:g} seconds"
            raise ValueError(f"your function was stopped after {seconds}. Does every loop end?")
        if outcome.error:
            raise ValueError(f"your function failed. {explain(outcome.error, function).text}")
        return guarded(outcome.result) if callable(outcome.result) else outcome.result

    return run


@dataclass
class _Half:
    """Stands in for the figure, so that a stage builds its panels in one part of it."""

    figure: Figure
    place: SubplotSpec
    has_legend: bool
    heading: Axes

    def add_gridspec(self, nrows: int = 1, ncols: int = 1, **ratios: Any) -> Any:
        return self.place.subgridspec(nrows, ncols, **ratios)

    def subplots(self, *shape: int, sharex: Any = False, sharey: Any = False, **ratios: Any) -> Any:
        ratios |= ratios.pop("gridspec_kw", {})
        return self.add_gridspec(*shape, **ratios).subplots(sharex=sharex, sharey=sharey)

    def add_axes(self, box: Sequence[float]) -> Axes:
        """A panel at a fixed distance from the top, which is the top of this half."""
        left, bottom, width, height = box
        top, words = 0.5 if self.has_legend else 1, HEADING / self.figure.get_figheight()
        self.heading.set_position((0.01, top - words, 0.98, words))
        return self.figure.add_axes((left, bottom + top - words - 1, width, height))

    def legend(self, *arguments: Any, **settings: Any) -> None:
        if self.has_legend:
            self.figure.legend(*arguments, **settings)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.figure, name)


def _two_stages(explorer: Explorer, fig: Figure, data: Any = None) -> list[Any]:
    grid = fig.add_gridspec(4, 1, height_ratios=2 * [HEADING, explorer.size[1]])
    stages = []
    for row, words in ((0, "Your code"), (2, "mlcore")):
        heading = fig.add_subplot(grid[row])
        heading.set_axis_off()
        heading.text(0, 0.2, words, weight="bold", size=11)
        half = _Half(fig, grid[row + 1], has_legend=row > 0, heading=heading)
        stages.append(call(partial(explorer.stage, half), {"data": data}))
    return stages


@dataclass
class _Pair:
    """Both versions of one explorer. The fields are the arguments of `watch`."""

    explorer: Explorer
    slot: str
    theirs: Function
    trace: Callable[[Any], Sequence[Any]]
    fixed: dict[str, Any]

    def _scene(self, algorithm: Function, values: dict[str, Any]) -> tuple[Scene, list[Any]]:
        traced: list[Any] = []

        def recorded(*arguments: Any, **settings: Any) -> Any:
            result = algorithm(*arguments, **settings)
            result = list(result) if isinstance(result, Iterator) else result
            traced.extend(self.trace(result))
            return result

        return self.explorer.compute(**values | self.fixed | {self.slot: recorded}), traced

    def compare(self, values: dict[str, Any]) -> tuple[list[Scene], int | None]:
        """Their scene and ours, and the first step at which the two differ."""
        ours = inspect.signature(self.explorer.compute).parameters[self.slot].default
        scenes, traces = zip(*(self._scene(f, values) for f in (self.theirs, ours)), strict=True)
        differs = (difference(a, [b], by_machine) for a, b in zip_longest(*traces))
        return list(scenes), next((t for t, found in enumerate(differs) if found), None)

    def scene(self, **values: Any) -> Scene:
        """Does your code do the same as mlcore?"""
        reached(0)  # like a long simulation, a student's code runs only when they ask
        scenes, parting = self.compare(values)
        ours = scenes[1]
        if parting is None:
            verdict = "The two agree" + (" at every step." if ours.steps else ".")
        elif ours.steps:
            verdict = f"The two first differ when “{ours.unit}” is {ours.first + parting}."
        else:
            verdict = "The two differ."

        def draw(stages: list[Any], t: int = 0) -> str:
            theirs, right = (
                scene.draw(axes, min(t, scene.steps - 1)) if scene.steps else scene.draw(axes)
                for scene, axes in zip(scenes, stages, strict=True)
            )
            return f"{strong(verdict)}\nYour code: {theirs}\nmlcore: {right}"

        steps = ours.steps and max(scene.steps or 1 for scene in scenes)
        return Scene(draw, steps, ours.unit, ours.first)

    def show(self) -> Any:
        """The explorer, opened on a sample and a step where the two differ, if there is one."""
        explorer = self.explorer
        both = replace(
            explorer,
            compute=self.scene,
            stage=partial(_two_stages, explorer),
            controls={  # the first heading is panel 0
                name: replace(c, panel=c.panel + 1) if isinstance(c, Drag) else c
                for name, c in explorer.controls.items()
                if name not in self.fixed
            },
            presets={k: v for k, v in explorer.presets.items() if not v.keys() & self.fixed.keys()},
            size=(explorer.size[0], round(2 * (explorer.size[1] + HEADING), 2)),
            predictions={},
        )
        seeds = {name: c.start for name, c in both.controls.items() if isinstance(c, NewSample)}
        for later in range(SAMPLES if seeds else 1):
            start: dict[str, Any] = {name: seed + later for name, seed in seeds.items()}
            if (parting := self.compare(both(**start).values)[1]) is not None:
                return both(**start, step=parting)
        return both()


def watch(
    explorer: Explorer, slot: str, trace: Callable[[Any], Sequence[Any]], **fixed: Any
) -> Callable[[Callable[..., Function]], Callable[..., Any]]:
    """Make a lab's figure from a function that wraps the student's functions to look like ours.

    `slot` names the parameter of the explorer's function whose default is `mlcore`'s algorithm.
    `trace` turns the algorithm's result into the numbers to compare, with one entry for each step.
    `fixed` sets the controls that the student's version does not have, and any `Click`.
    """

    def decorate(adapt: Callable[..., Function]) -> Callable[..., Any]:
        def figure(*functions: Function) -> Any:
            if found := next(filter(None, map(obstacle, functions)), None):
                return box(found)
            try:
                return _Pair(explorer, slot, adapt(*map(guarded, functions)), trace, fixed).show()
            except Exception as error:
                advice = "The check of that step shows the smallest input that fails"
                return Refusal(f"This cannot be drawn: {str(error).rstrip('.')}. {advice}")

        return figure

    return decorate
