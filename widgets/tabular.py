"""Check that a student's table suits a worked table or a figure, and say what would if not."""

import numpy as np

from mlcore import Table
from mlcore.inputs import Array, is_missing
from widgets.text import count, plain, shown


def as_table(data: object) -> Table:
    if not isinstance(data, Table):
        raise ValueError(
            f"the data are a {type(data).__name__}, and a table is needed; "
            "make one with read_table(...) or Table.of(X, y)"
        )
    return data


def _no_gaps(data: Table, name: str) -> Array:
    column = data.column(name)
    if (missing := is_missing(column)).any():
        raise ValueError(
            f"column {name!r} is empty in row {data.ids[missing.argmax()]}; "
            "fill it in, or keep the full rows with data.complete()"
        )
    return column


def features(data: Table, *, columns: range | None = None, most_rows: int | None = None) -> Array:
    """X as floats. `columns` is how many columns can be shown, such as range(2, 3)."""
    N, d = as_table(data).X.shape
    if text := [name for name, kind in zip(data.names, data.kinds, strict=True) if kind == "text"]:
        raise ValueError(
            f"column {text[0]!r} is text, and this needs numbers; "
            "choose the number columns with data.pick(...)"
        )
    if columns and d not in columns:
        wanted = " to ".join(map(str, dict.fromkeys([columns[0], columns[-1]])))
        raise ValueError(
            f"the table has {count(d, 'feature column')}, and this can show {wanted}"
            + ("; choose them with data.pick(...)" if d > columns[-1] else "")
        )
    if most_rows and most_rows < N:
        raise ValueError(
            f"the table has {N:,} rows, and this can show up to {most_rows:,}; "
            f"choose some with data.rows(slice({most_rows}))"
        )
    return np.column_stack([_no_gaps(data, name) for name in data.names])


def target(data: Table, *, most_classes: int | None = None, number: bool = False) -> Array:
    """y, with no missing cell, and with few enough classes or all numbers if that is asked."""
    if as_table(data).y is None or data.target is None:
        raise ValueError("the table has no target; name one with read_table(..., target=...)")
    y = _no_gaps(data, data.target)
    if number and y.dtype == object:
        raise ValueError(f"the target {data.target!r} is text, and this needs numbers")
    if most_classes and len(levels := np.unique(y)) > most_classes:
        raise ValueError(
            f"the target {data.target!r} has {len(levels)} classes "
            f"({', '.join(plain(shown(level)) for level in levels[:4].tolist())}"
            f"{', …' if len(levels) > 4 else ''}), and this can show up to {most_classes}"
        )
    return y
