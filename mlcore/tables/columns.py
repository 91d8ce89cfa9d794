"""Turn a source in any format into named columns of cells."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from mlcore.inputs import Array, Data, one_of, whole
from mlcore.tables import formats
from mlcore.tables.cells import GAPS, Cells, is_number, leave_out
from mlcore.tables.files import content_of, lines_of
from mlcore.tables.layout import is_header, is_total
from mlcore.tables.rows import (
    SAMPLE,
    SEPARATORS,
    Row,
    columns_under,
    find_separator,
    is_markdown,
    split,
)


def several(given: Any) -> list[Any]:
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
    content, notes = content_of(source), []
    if isinstance(content, bytes) and content.startswith(b"PK\3\4"):
        lines, separator, notes = formats.xlsx_lines(content, sheet), "\t", ["Format: .xlsx"]
    else:
        lines = lines_of(content, encoding)
    listed = isinstance(skip, Iterable)
    for line in several(skip) if listed else range(1, whole("skip", skip or 0, 0, len(lines)) + 1):
        lines[whole("a line to skip", line, 1, len(lines)) - 1] = "\n"
    if formats.is_arff(lines):
        return formats.arff_columns(lines), True, ["Format: ARFF"]
    if separator is None and formats.is_libsvm(lines):
        return formats.libsvm_columns(lines), False, ["Format: LIBSVM"]
    if separator == "::" or (separator is None and all("::" in x for x in lines[:9] if x.strip())):
        lines, separator, notes = [x.replace("::", "\t") for x in lines], "\t", ["Separator: ::"]
    separator = find_separator(lines) if separator is None else separator
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f"separator is {separator!r}; it needs to be one character, such as ';'")
    titles, rows = split(lines, separator, titles=skip is None or listed)
    notes = notes or [f"Separator: {SEPARATORS.get(separator, repr(separator))}"]
    notes += [f"Skipped {'' if listed else 'the first '}line(s): {skip}"] if skip else []
    notes += [f"Skipped title, line {n}: {lines[n - 1].strip()!r:.80}" for n, _ in titles]

    top = rows[0]
    if header is None:
        ruled = is_markdown(lines, separator) and "-" in "".join(lines[top.line : top.line + 1])
        below = [row for row in rows[1:SAMPLE] if row.cells != top.cells]
        header = ruled or find_header(columns_under(top.cells, below))
    doubt = " (assumed: pass header=False if it is data)" if header is None else ""
    header = header is not False
    notes.append(f"Header: line {top.line}{doubt}" if header else "Header: none")
    if header:
        _check_header(rows.pop(0), rows)
    if is_total([row.cells for row in rows], rows[-1].line):
        notes.append(f"Skipped total, line {rows.pop().line}")
    names = [(name or f"unnamed {j}") if header else f"x{j}" for j, name in enumerate(top.cells, 1)]
    columns = columns_under(names, rows)
    blank = [
        c.name
        for c, name in zip(columns, top.cells, strict=True)
        if not (header and name) and _is_margin(c)
    ]
    notes += [f"Left out, with no name and little or no data: {blank}"] if blank else []
    return [c for c in columns if c.name not in blank], header, notes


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
    above = [c.name for c in columns_under(second, rows[1:SAMPLE]) if c.numeric]
    words = [cell for cell in above if cell.lower() not in GAPS and not is_number(cell)]
    if len(words) > 1 and not any(map(is_number, second)):
        raise ValueError(
            f"line {line} looks like a second header: {second!r:.100}; {leave_out(line)}"
        )


def _is_margin(column: Cells) -> bool:
    """Whether it is empty, apart from a few remarks."""
    filled = sum(map(bool, column.cells))
    return not filled or (2 * filled <= len(column.cells) and not column.numeric)


def without(missing: Any, column: Cells) -> Cells:
    """The column, with the cells that mean missing made empty."""
    gaps = set(map(str, several(missing)))
    return replace(column, cells=["" if c in gaps else c for c in column.cells]) if gaps else column


def numbers_of(columns: list[Cells], decimal: str | None, notes: list[str]) -> dict[str, Array]:
    """The columns as numbers. One with a clear decimal mark shows what 1,234 means in another."""
    one_of("decimal", decimal, [None, ".", ","])
    seen = {c.marks[0] for c in columns if len(c.marks) == 1}
    likely = (
        seen if len(seen) == 1 else set() if seen or "Separator: semicolons" in notes else {"."}
    )
    marks = {c.name: decimal or c.decimal_mark(likely) for c in columns}
    if commas := [name for name, mark in marks.items() if mark == ","]:
        notes.append(f"Decimal commas in: {commas!r:.200}")
    notes += [f"Column {c.name!r} is in units of {c.unit}" for c in columns if c.unit]
    return {c.name: c.numbers(marks[c.name]) for c in columns}
