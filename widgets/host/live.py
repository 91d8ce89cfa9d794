"""Put widgets in a cell's output, with a still version to save, and close them when it reruns."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import display

_owned: dict[str | None, list[Callable[[], None]]] = defaultdict(list)


def running_cell() -> str | None:
    """The cell that JupyterLab is running."""
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent().get("metadata", {}).get("cellId") if kernel else None


def release(cell: str | None) -> None:
    for dispose in _owned.pop(cell, []):
        dispose()


def _before_cell(_: object) -> None:
    """A deleted cell keeps its widgets, since the reader may undo the deletion."""
    if cell := running_cell():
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
    widget.add_class("workbook-live")  # so that it says when its kernel has gone
    _owned[running_cell()].append(dispose)
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display(
        {"application/vnd.jupyter.widget-view+json": view, **still},
        metadata={"workbook": {}, **(metadata or {})},
        raw=True,
    )
