"""What the training data says about each column: its kind, its levels and how to fill its gaps."""

from contextlib import suppress
from typing import Any

import numpy as np

from mlcore.inputs import Array, Columns, Data, Result, finite, is_missing, level, mixed


class Encoding(Result):
    """Reads new data as the training data was read. Trees and `prepared` both use it."""

    columns: Columns
    names: tuple[Any, ...]
    levels: tuple[tuple[str, ...], ...]  # sorted; empty for a numeric column
    fills: tuple[Any, ...]  # the median, or the first commonest level; None if there was no value

    @classmethod
    def of(cls, X: Data, names: Data = None) -> "Encoding":
        columns = Columns.of(X)
        d = columns.count
        if names is None:
            names = columns.names or (["x"] if d == 1 else [f"x{j + 1}" for j in range(d)])
        elif columns.names is None:
            columns = Columns(d, tuple(names))
        if isinstance(names, str) or not len(set(names)) == len(names) == d:
            raise ValueError(f"names is {names!r}; it needs a list of {d} different name(s)")
        levels, fills = [], []
        for column in mixed(X):
            known = column[~is_missing(column)]
            if column.dtype == object:
                found, counts = np.unique(known, return_counts=True)
                levels.append(tuple(found))
                fills.append(found[counts.argmax()])
            else:
                levels.append(())
                fills.append(float(np.median(known)) if len(known) else None)
        return cls(columns, tuple(names), tuple(levels), tuple(fills))

    def read(self, X: Data) -> list[Array]:
        """The columns of X, each of the kind that it had in training. Gaps are None or NaN."""
        columns = []
        for j, cells in enumerate(self.columns.match(X).T):
            column = np.full(len(cells), None if self.levels[j] else np.nan)
            known = ~is_missing(cells)
            if self.levels[j]:
                column[known] = _as_levels(cells[known].tolist(), self.levels[j])
            elif self.fills[j] is not None:  # a column with no training value is ignored
                name = f"column {self.names[j]!r} held only numbers in training, but its cell "
                filled = np.where(known, cells, np.zeros(1, cells.dtype))
                column[known] = finite(filled, name)[known]
            columns.append(column)
        return columns

    def __call__(self, X: Data) -> Array:
        """d by N floats, with no gaps. A level becomes its position, and an unseen one −1."""
        x = []
        for column, levels, fill in zip(self.read(X), self.levels, self.fills, strict=True):
            column[is_missing(column)] = 0 if fill is None else fill
            x.append(positions(column, levels) if levels else column)
        return np.array(x, dtype=float)


def _as_levels(cells: list[Any], levels: tuple[str, ...]) -> list[str]:
    """Cells as text. The number 2.0 is the level "2", if the levels are "2", "4" and "5more"."""
    spelling: dict[Any, str] = {n: t for n, t in enumerate(["false", "true"]) if t in levels}
    for text in levels:
        with suppress(ValueError):
            spelling[float(text)] = text
    return [level(c) if isinstance(c, bool) else spelling.get(c, level(c)) for c in cells]


def positions(column: Array, levels: tuple[str, ...]) -> Array:
    place = {text: k for k, text in enumerate(levels)}
    return np.array([place.get(cell, -1) for cell in column])
