"""Show how far a long simulation has come."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

import ipywidgets as w
from IPython.core.getipython import get_ipython

from widgets.host import live
from widgets.host.parts import close, layout, make

T = TypeVar("T")
Report = Callable[[float], None]  # takes a share from 0 to 1

_report: ContextVar[Report] = ContextVar("report")


def reached(share: float) -> None:
    """Fill the explorer's progress bar this far, for a long job that is not a loop."""
    _report.get(lambda share: None)(share)


def progress(items: Iterable[T]) -> Iterator[T]:
    """Loop over a long simulation's parts, filling the explorer's progress bar."""
    parts = items if isinstance(items, Sized) else list(items)
    for done, item in enumerate(parts):
        reached(done / len(parts))
        yield item


@contextmanager
def reporting(report: Report) -> Iterator[None]:
    """Send the `progress` of whatever runs inside to `report`."""
    token = _report.set(report)
    try:
        yield
    finally:
        _report.reset(token)


class Bar:
    """A progress bar that keeps its place while it is hidden, so that nothing jumps."""

    LOOK = {"width": "auto", "height": "16px", "margin": "0"}

    def __init__(self) -> None:
        self.widget = make(w.FloatProgress, max=1, layout=self.LOOK | {"visibility": "hidden"})

    def show(self, share: float) -> None:
        self.widget.value = max(share, 0.02)  # a sliver shows that the work has begun
        self.widget.layout = layout(**self.LOOK, visibility="visible")

    def hide(self) -> None:
        self.widget.layout = layout(**self.LOOK, visibility="hidden")


@contextmanager
def passing_bar() -> Iterator[Report]:
    """An unsaved bar in the cell's output, from the first report to the end of the block."""
    bars: list[Bar] = []

    def report(share: float) -> None:
        if not bars and get_ipython():
            bars.append(Bar())
            live.publish(bars[0].widget, {}, lambda: close(bars[0].widget))
        for bar in bars:
            bar.show(share)

    try:
        yield report
    finally:
        for bar in bars:
            bar.widget.layout = layout(display="none")
