"""Check that a student's table suits a worked table or a figure, and say what would if not."""

from dataclasses import field, replace
from numbers import Real

import numpy as np

from mlcore import Table
from mlcore.inputs import Array, Data, is_missing
from widgets.refusal import Refusal
from widgets.text import count, plain, shown

LARGEST = 1e50


class WithQueries(Table):
    """The rows that have a target, with the rows that had none kept beside them."""

    queries: Table = field(kw_only=True)


def as_table(data: object) -> Table:
    if isinstance(data, Refusal):
        raise ValueError(data.reason)
    if not isinstance(data, Table):
        raise ValueError(
            f"the data are a {type(data).__name__}, and a table is needed; "
            "make one with read_table(...) or Table.of(X, y)"
        )
    return data


def _unlabelled(data: Table) -> Array:
    return np.zeros(len(data), dtype=bool) if data.y is None else is_missing(data.y)


def without_queries(data: Table) -> Table:
    """The rows that have a target. `queries` gives the others back."""
    asked = _unlabelled(as_table(data))
    if not asked.any():
        return data
    if asked.all():
        raise ValueError(f"the target {data.target!r} has no values, so there is nothing to learn")
    known, others = data.rows(~asked), replace(data.rows(asked), y=None, target=None)
    y = Table.of(known.X, known.y).y  # whole numbers again, now that no cell is missing
    return WithQueries(**vars(replace(known, y=y)), queries=others)


def queries(data: Table) -> Table | None:
    """The rows that were set aside because they have no target, if there are any."""
    return data.queries.pick(*data.names) if isinstance(data, WithQueries) else None


def query(data: Table, given: Data = None) -> Array:
    """One point with a number for each feature: the given one, or else the first query row."""
    names = ", ".join(as_table(data).names[:10]) + (", …" if data.names[10:] else "")
    if given is None:
        if (rows := queries(data)) is None:
            raise ValueError(
                "there is no query; add a row with ? as its target, "
                f"or give a list with a number for each feature ({names})"
            )
        return np.asarray(features(rows)[0])
    point = np.array(given, dtype=object).ravel()
    is_number = [isinstance(x, Real) and np.isfinite(float(x)) for x in point]
    if is_number != [True] * len(data.names):
        raise ValueError(
            f"the query is {given!r:.80}, and it needs {count(len(data.names), 'number')}, "
            f"one for each feature ({names}); change the query"
        )
    return point.astype(float)


def in_range(data: Table, name: str) -> Array:
    """One column, unless it has a number so large that sums of squares would overflow."""
    column = data.column(name)
    if column.dtype.kind == "f" and (huge := abs(column) > LARGEST).any():
        raise ValueError(
            f"column {name!r} has {column[huge.argmax()]:g} in row {data.ids[huge.argmax()]}, and "
            f"the limit is {LARGEST:g}; correct it, or use a larger unit"
        )
    return column


def full_column(data: Table, name: str) -> Array:
    """One column, with no missing cell."""
    column = in_range(data, name)
    if (missing := is_missing(column)).any():
        raise ValueError(
            f"column {name!r} is empty in row {data.ids[missing.argmax()]}; "
            "fill it in, or keep only the full rows with mine = mine.complete()"
        )
    return column


def features(data: Table, *, columns: range | None = None, most_rows: int | None = None) -> Array:
    """X as floats. `columns` is how many columns can be shown, such as range(2, 3)."""
    N, d = as_table(data).X.shape
    if text := [name for name, kind in zip(data.names, data.kinds, strict=True) if kind == "text"]:
        raise ValueError(
            f"column {text[0]!r} is text, and this needs numbers; "
            f"correct it, delete it, or leave it out with drop={text[0]!r}"
        )
    if columns and d not in columns:
        wanted = " to ".join(map(str, dict.fromkeys([columns[0], columns[-1]])))
        some = ", ".join(map(repr, data.names[: min(columns[-1], 3)]))
        raise ValueError(
            f"the table has {count(d, 'feature column')}, and this can show {wanted}"
            + (f"; choose them, as in mine.pick({some})" if d > columns[-1] else "")
        )
    if most_rows and most_rows < N:
        raise ValueError(
            f"the table has {N:,} rows, and this can show up to {most_rows:,}; "
            f"choose some, as in mine.rows(slice({most_rows}))"
        )
    return np.column_stack([full_column(data, name) for name in data.names])


def target(
    data: Table, *, most_classes: int | None = None, varied: bool = False, number: bool = False
) -> Array:
    """y, with no missing cell. It can be asked to have few classes, two or more, or numbers."""
    if as_table(data).y is None or data.target is None:
        raise ValueError("the table has no target; name one with target=... where it is read")
    if (asked := _unlabelled(data)).any():
        raise ValueError(
            f"the target {data.target!r} is empty in row {data.ids[asked.argmax()]}; fill it in, "
            "or read the table with own_table(...), which takes such a row as a query"
        )
    y = in_range(data, data.target)
    if varied and (y == y[0]).all():
        raise ValueError(
            f"the target {data.target!r} is {plain(shown(y[0]))} in every row, so there is "
            "nothing to learn; the table needs rows with another value"
        )
    if number and y.dtype == object:
        raise ValueError(f"the target {data.target!r} is text, and this needs numbers")
    if most_classes and len(levels := np.unique(y)) > most_classes:
        raise ValueError(
            f"the target {data.target!r} has {len(levels)} classes "
            f"({', '.join(plain(shown(level)) for level in levels[:4].tolist())}"
            f"{', …' if len(levels) > 4 else ''}), and this can show up to {most_classes}"
        )
    return y
