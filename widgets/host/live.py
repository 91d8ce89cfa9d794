"""Put widgets in a cell's output, with a still version to save, and close them when it reruns."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import display

T = TypeVar("T")

_owned: dict[str | None, list[Callable[[], None]]] = defaultdict(list)
_report: ContextVar[Callable[[float], None]] = ContextVar("report")


def close(widget: w.Widget) -> None:
    """Close a widget with its children, layouts and styles, which `Widget.close` leaves alive."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    widget.unobserve_all()
    widget.close()
    for part in (*getattr(widget, "children", ()), *parts):
        if isinstance(part, w.Widget):
            close(part)


def _request() -> dict[str, Any]:
    """What JupyterLab says about the cell that it is running."""
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent().get("metadata", {}) if kernel else {}


def release(cell: str | None) -> None:
    for dispose in _owned.pop(cell, []):
        dispose()


def _before_cell(_: object) -> None:
    request = _request()
    for cell in filter(None, [request.get("cellId"), *request.get("deletedCells", [])]):
        release(cell)


@cache
def _watch_cells() -> None:
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _before_cell)


def publish(
    widget: w.Widget,
    still: dict[str, Any],
    dispose: Callable[[], None],
    metadata: dict[str, Any] | None = None,
) -> None:
    """Show the widget. Saving keeps only `still`: the "workbook" mark tells the save hook so."""
    _watch_cells()
    _owned[_request().get("cellId")].append(dispose)
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display(
        {"application/vnd.jupyter.widget-view+json": view, **still},
        metadata={"workbook": {}, **(metadata or {})},
        raw=True,
    )


def progress(items: Iterable[T]) -> Iterator[T]:
    """Loop over a long simulation's parts, filling the explorer's progress bar."""
    parts = items if isinstance(items, Sized) else list(items)
    report = _report.get(lambda share: None)
    for done, item in enumerate(parts):
        report(done / len(parts))
        yield item


@contextmanager
def reporting(report: Callable[[float], None]) -> Iterator[None]:
    """Send the `progress` of whatever runs inside to `report`, as a share from 0 to 1."""
    token = _report.set(report)
    try:
        yield
    finally:
        _report.reset(token)
