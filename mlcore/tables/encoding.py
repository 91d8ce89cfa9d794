"""Text and number columns as one array of floats, which is what a tree works on."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore.inputs import Array, Columns, Data, finite, is_missing, mixed


@dataclass(frozen=True, eq=False)
class Encoding:
    """What the training data said about each column."""

    columns: Columns
    names: tuple[Any, ...]
    levels: tuple[tuple[str, ...], ...]  # sorted; empty for a number column
    fills: tuple[Any, ...]  # what a missing cell is read as: the median, or the commonest level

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

    def __call__(self, X: Data) -> Array:
        """d by N floats. A level becomes its position among the levels, and an unseen one −1."""
        cells = self.columns.match(X).T
        x, kind = np.zeros(cells.shape), float if cells.dtype.kind in "biuf" else object
        for j, (levels, fill) in enumerate(zip(self.levels, self.fills, strict=True)):
            if levels:
                # The added text keeps a level such as 2 from being read as a number.
                text = mixed(np.append(cells[j].astype(object), fill))[0][:-1]
                code = {level: i for i, level in enumerate(levels)} | {None: levels.index(fill)}
                x[j] = [code.get(cell, -1) for cell in text]
            elif fill is not None:  # a column with no training values is never asked about
                filled = np.where(is_missing(cells[j]), fill, cells[j].astype(kind))
                x[j] = finite(filled, f"X[:, {j}]")
        return x
