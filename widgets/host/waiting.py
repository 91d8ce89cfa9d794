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
Report = Callable[[float], None]  # takes a fraction from 0 to 1

_report: ContextVar[Report] = ContextVar("report")


def reached(fraction: float) -> None:
    """Fill the explorer's progress bar this far, for a long job that is not a loop."""
    _report.get(lambda fraction: None)(fraction)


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


@contextmanager
def passing_bar() -> Iterator[Report]:
    """An unsaved bar in the cell's output, from the first report to the end of the block."""
    bars: list[w.FloatProgress] = []

    def report(fraction: float) -> None:
        if not bars and get_ipython():
            bars.append(make(w.FloatProgress, max=1, layout={"width": "auto", "height": "16px"}))
            live.publish(bars[0], {}, lambda: close(bars[0]))
        for bar in bars:
            bar.value = max(fraction, 0.02)  # a sliver shows that the work has begun

    try:
        yield report
    finally:
        for bar in bars:
            bar.layout = layout(display="none")
