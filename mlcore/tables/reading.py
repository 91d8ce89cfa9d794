"""Read a table from a file or from pasted text, and say what was understood."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from mlcore.inputs import Data, one_of
from mlcore.tables.cells import GAPS
from mlcore.tables.columns import numbers_of, read_columns, several, without
from mlcore.tables.layout import ROW_NAME, counts_up, names_the_rows
from mlcore.tables.table import Table, position

Key = str | int


def read_table(
    source: Data,
    *,
    target: Key | None = -1,
    ids: Key | None = None,
    drop: Key | Iterable[Key] = (),
    header: bool | None = None,
    skip: int | Iterable[int] | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    kinds: Mapping[Key, str] | None = None,
    missing: str | Iterable[str] = (),
    encoding: str = "utf-8-sig",
    sheet: str | None = None,
) -> Table:
    """Read a path, pasted text of two or more lines, or a file's bytes. Display the result to
    see how it was understood. Where a table is ambiguous, the error names the setting to give.

    `target`, `ids` (the row names), `drop` and `kinds` take columns by name, or by position from 0.
    docs/your-own-data.md lists the formats and the settings.
    """
    columns, named, notes = read_columns(source, header, skip, separator, encoding, sheet)
    names, missing = [column.name for column in columns], several(missing)
    columns = [without(missing, c, c.kind) for c in columns] if missing else columns
    for key, kind in (kinds or {}).items():
        one_of(f"the kind of {key!r}", kind, ["number", "text"])
        columns[position(names, key)].kind = kind
    dropped = {position(names, key) for key in several(drop)}
    notes += [f"Left out: {[names[j] for j in sorted(dropped)]}"] if dropped else []
    kept = [column for j, column in enumerate(columns) if j not in dropped]

    row_names = None if ids is None or ids is False else columns[position(names, ids)]
    if ids is None and len(kept) > 1 and 0 not in dropped and not kept[0].kind:
        is_target = _target(target, names, [column.name for column in kept]) == names[0]
        row_names = kept[0] if not is_target and names_the_rows(kept[0], len(kept), named) else None
    if row_names:
        doubt = " (pass ids=False if it is a feature)" if ids is None else ""
        notes.append(f"Row names: {row_names.name!r}{doubt}")
    kept = [column for column in kept if column is not row_names]
    goal = _target(target, names, [column.name for column in kept])
    for c in kept[1:] if ids is None else []:
        if re.fullmatch(ROW_NAME, c.name) and c.name != goal and counts_up(c.cells):
            raise ValueError(f"{c.name!r} numbers the rows; pass drop=[{c.name!r}] or ids=False")

    arrays = numbers_of([c for c in kept if (c.kind or c.guess_kind()) == "number"], decimal, notes)
    for column in (column for column in kept if column.name not in arrays):
        gaps = {""} if column.name != goal else {"", "?"} if column.kind else GAPS
        arrays[column.name] = column.text(gaps)
        notes += [] if column.kind else column.doubts(arrays[column.name])
    features = [column.name for column in kept if column.name != goal]
    X = np.column_stack([arrays[name] for name in features])
    y, target = arrays.get(goal or ""), goal if named or goal is None or "y" in features else "y"
    table = Table.of(X, y, names=features, target=target, ids=getattr(row_names, "cells", None))
    return replace(table, notes=tuple(notes), named=named)


def _target(target: Key | None, names: list[str], kept: list[str]) -> str | None:
    """The target's name, once it is sure that a feature is left beside it."""
    if len(kept) < 1 + (target is not None):
        raise ValueError(
            f"the columns kept are {kept}, which leaves no feature; pass target=None if there is "
            "no target, ids=False if the first column is a feature, or separator= to split lines"
        )
    if target is None:
        return None
    among = kept if isinstance(target, int) and target < 0 else names
    if (name := among[position(among, target)]) not in kept:
        raise ValueError(f"the target {name!r} is left out; choose one of {kept[:20]}")
    return name
