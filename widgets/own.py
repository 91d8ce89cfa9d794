"""Read a student's own table in a lecture, and show how it was read."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from IPython.display import display

from mlcore import Table, read_table
from mlcore.inputs import Array, Data, is_missing
from widgets.plots.style import GREEN
from widgets.refusal import Refusal
from widgets.sheet import Sheet, boxed, data_table, folded, sheet
from widgets.tabular import queries, without_queries
from widgets.text import count, shown, strong

MOST_LISTED = 12


def _listed(texts: list[str], most: int = MOST_LISTED) -> str:
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if texts[most:] else "")


def _described(name: str, column: Array) -> str:
    missing = is_missing(column)
    values = np.unique(column[~missing].astype(str) if column.dtype == object else column[~missing])
    if not len(values):
        kind = "empty"
    elif column.dtype == object:
        kind = f"categorical: {_listed([value[:30] for value in values], 4)}"
    else:
        kind = f"numeric, from {shown(values[0])} to {shown(values[-1])}"
    return f"{strong(name)} ({kind}" + (f"; {missing.sum():,} missing)" if missing.any() else ")")


def how_read(data: Table) -> Sheet:
    """The size of a table, the kind of each column, the reader's notes, and the rows."""
    d = len(data.names)
    columns = [_described(name, data.column(j)) for j, name in enumerate(data.names[:MOST_LISTED])]
    rest = f" and {d - MOST_LISTED:,} more" if d > MOST_LISTED else ""
    size = f"{count(len(data), 'row')} and {count(d, 'column' if data.y is None else 'feature')}"
    lines = [f"Read {size}: {', '.join(columns)}{rest}."]
    if data.y is not None:
        lines.append(f"Target: {_described(str(data.target), data.y)}.")
    lines.append(" ".join(f"{note.rstrip('.')}." for note in data.notes))
    first = data.rows(slice(20))
    title = "The table as it was read" if len(first) == len(data) else "The first 20 rows"
    return sheet("\n".join(filter(None, lines)), folded(title, data_table(first)))


def own_table(source: Data, *, read: Callable[..., Table] = read_table, **settings: Any) -> Table:
    """Read a table with `read_table` and its settings, and show how it was read.

    A row whose target is empty or ? is a query, and is set aside. If the table cannot be read,
    a message says why, and every working or picture that is given the result says so too.
    """
    if isinstance(source, str):  # so that line 1 is the first line below the opening quotes
        source = source.removeprefix("\n")
    try:
        data = without_queries(read(source, **settings))
    except (ValueError, OSError, TypeError) as error:  # the last is a mistyped setting
        display(Refusal(f"the table could not be read: {error}"))
        return cast(Table, Refusal("there is no table yet; correct it, and run its cell again"))
    aside = ""
    if rows := queries(data):
        aside = f"Not used for training: row {_listed(list(rows.ids))} (no target, so a query)."
    display(boxed(GREEN, how_read(data), aside))
    return data
