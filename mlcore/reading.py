"""Read a table from a file."""

import csv
from pathlib import Path

import numpy as np

from mlcore.table import Table, position

__all__ = ["read_table"]


def read_table(source: Path, *, target: str | int | None = -1, ids: int | None = None) -> Table:
    """Read a comma-separated file with a header."""
    names, *rows = csv.reader(source.read_text(encoding="utf-8-sig").splitlines())
    cells = list(zip(*rows, strict=True))
    name = None if target is None else names[position(names, target)]
    row_names = None
    if ids is not None:
        row_names, _ = cells.pop(ids), names.pop(ids)
    columns = []
    for column in cells:
        try:
            columns.append(np.array([float(cell or "nan") for cell in column]))
        except ValueError:
            columns.append(np.array([cell or None for cell in column], dtype=object))
    return Table.of(np.stack(columns, axis=1), names=names, target=name, ids=row_names)
