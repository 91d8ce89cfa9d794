"""Read a table from a file or from pasted text, and say what was understood."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from mlcore.inputs import Array, Data, one_of, whole
from mlcore.tables import formats, layout
from mlcore.tables.cells import GAPS, Cells, is_number, leave_out
from mlcore.tables.layout import ROW_NAME, SAMPLE, SEPARATORS, Row, counts_up, is_header, is_total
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
    """Read a path, pasted text or a file's bytes. docs/your-own-data.md explains the settings."""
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
        if not is_target and layout.names_the_rows(kept[0], len(kept), named):
            row_names = kept[0]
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


def several(given: Data) -> list[Data]:
    return [given] if isinstance(given, str | int | float) else list(given)


def read_columns(
    source: Data,
    header: bool | None = None,
    skip: int | Iterable[int] | None = None,
    separator: str | None = None,
    encoding: str = "utf-8-sig",
    sheet: str | None = None,
    find_header: Callable[[Sequence[Cells]], bool | None] = is_header,
) -> tuple[list[Cells], bool, list[str]]:
    """The columns, whether the source names them, and notes on how it was read."""
    one_of("header", header, [None, True, False])
    content = formats.content_of(source)
    zipped = isinstance(content, bytes) and content.startswith(b"PK\3\4")
    lines = formats.xlsx_lines(content, sheet) if zipped else formats.lines_of(content, encoding)
    listed = isinstance(skip, Iterable)
    for line in several(skip) if listed else range(1, whole("skip", skip or 0, 0, len(lines)) + 1):
        lines[whole("a line to skip", line, 1, len(lines)) - 1] = "\n"
    form = ".xlsx" if zipped else formats.format_of(lines) if separator in (None, "|", "::") else ""
    if form == "ARFF":
        return formats.arff_columns(lines), True, ["Format: ARFF"]
    if form == "LIBSVM":
        return formats.libsvm_columns(lines), False, ["Format: LIBSVM"]
    if form == "Markdown":
        lines, header = list(map(formats.markdown_line, lines)), header is not False
    if form == "MovieLens":
        lines = [line.replace("::", "\t") for line in lines]
    separator = "\t" if form else layout.find_separator(lines) if separator is None else separator
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f"separator is {separator!r}; it needs to be one character, such as ';'")
    titles, rows = layout.split(lines, separator, titles=skip is None or listed)
    notes = [f"Format: {form}" if form else f"Separator: {SEPARATORS.get(separator, separator)}"]
    notes += [f"Skipped {'' if listed else 'the first '}line(s): {skip}"] if skip else []
    notes += [f"Skipped title, line {n}: {lines[n - 1].strip()!r:.80}" for n, _ in titles]

    top = rows[0]
    if header is None:
        below = [row for row in rows[1:SAMPLE] if row.cells != top.cells]
        header = find_header(_columns(top.cells, below))
    doubt = " (assumed: pass header=False if it is data)" if header is None else ""
    header = header is not False
    notes.append(f"Header: line {top.line}{doubt}" if header else "Header: none")
    if header:
        _check_header(rows.pop(0), rows)
    while len(rows) > 2 and is_total(*rows[-1], above=(row.cells[0] for row in rows[:-1])):
        notes.append(f"Skipped total, line {rows.pop().line}")
    names = [(name or f"unnamed {j}") if header else f"x{j}" for j, name in enumerate(top.cells, 1)]
    columns = _columns(names, rows)
    blank = [c.name for c in columns if c.name not in top.cells and _is_margin(c, header)]
    notes += [f"Left out, with no name and little or no data: {blank}"] if blank else []
    return [c for c in columns if c.name not in blank], header, notes


def _columns(names: list[str], rows: list[Row]) -> list[Cells]:
    lines = [row.line for row in rows]
    columns = zip(*(row.cells for row in rows), strict=True) if rows else [()] * len(names)
    return [Cells(name, cells, lines) for name, cells in zip(names, columns, strict=True)]


def _check_header(top: Row, rows: list[Row]) -> None:
    if not rows:
        raise ValueError(f"line {top.line} is a header with no rows; pass header=False for data")
    if twice := [name for name, count in Counter(top.cells).items() if name and count > 1]:
        raise ValueError(
            f"line {top.line} repeats the name {twice[0]!r}; "
            "rename a column, or pass header=False if the line is data"
        )
    if again := next((row.line for row in rows if row.cells == top.cells), None):
        raise ValueError(f"line {again} repeats the header; {leave_out(again)}, or header=False")
    line, second = rows[0]
    above = [c.name for c in _columns(second, rows[1:SAMPLE]) if c.numeric]
    words = [cell for cell in above if cell.lower() not in GAPS and not is_number(cell)]
    if len(words) > 1 and not any(map(is_number, second)):
        spare = top.line if top.cells.count("") > second.count("") else line  # the less complete
        raise ValueError(f"line {spare} looks like a second header; {leave_out(spare)}")


def _is_margin(column: Cells, header: bool) -> bool:
    """Whether a column with no name is empty, apart from a few remarks."""
    filled, N = sum(map(bool, column.cells)), len(column.cells)
    return 2 * filled <= N if header else 3 * filled <= N and not column.numeric


def without(gaps: list[Data], column: Cells, kind: str) -> Cells:
    """The column, with the cells that mean missing made empty."""
    empty = dict.fromkeys(map(str, gaps), "")
    return Cells(column.name, [empty.get(c, c) for c in column.cells], column.lines, kind)


def numbers_of(columns: list[Cells], decimal: str | None, notes: list[str]) -> dict[str, Array]:
    """The columns as numbers. One with a clear decimal mark shows what 1,234 means in another."""
    one_of("decimal", decimal, [None, ".", ","])
    seen = {c.marks[0] for c in columns if len(c.marks) == 1}
    usual = set() if "Separator: semicolons" in notes else {"."}
    likely = (seen or usual) if len(seen) < 2 else set()
    marks = {c.name: decimal or c.decimal_mark(likely) for c in columns}
    if commas := [name for name, mark in marks.items() if mark == ","]:
        notes.append(f"Decimal commas in: {commas!r:.200}")
    notes += [f"Column {c.name!r} is in units of {c.unit}" for c in columns if c.unit]
    return {c.name: c.numbers(marks[c.name]) for c in columns}
