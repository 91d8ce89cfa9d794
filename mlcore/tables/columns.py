"""Turn a source in any format into named columns of cells."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from mlcore.inputs import Array, Data, one_of, whole
from mlcore.tables import formats
from mlcore.tables.cells import GAPS, Cells, is_number, leave_out
from mlcore.tables.formats import content_of, lines_of
from mlcore.tables.layout import SAMPLE, SEPARATORS, Row, find_separator, is_header, is_total, split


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
    content = content_of(source)
    zipped = isinstance(content, bytes) and content.startswith(b"PK\3\4")
    lines = formats.xlsx_lines(content, sheet) if zipped else lines_of(content, encoding)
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
    separator = "\t" if form else find_separator(lines) if separator is None else separator
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f"separator is {separator!r}; it needs to be one character, such as ';'")
    titles, rows = split(lines, separator, titles=skip is None or listed)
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


def without(gaps: list[Any], column: Cells, kind: str) -> Cells:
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
