"""Read a table from a file or from pasted text, and say what was understood."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from mlcore.inputs import Array, Data, one_of, whole
from mlcore.tables.cells import Cells, is_header
from mlcore.tables.rows import SAMPLE, SEPARATORS, Row, find_separator, is_markdown, lines_of, split
from mlcore.tables.table import Table, position, side_by_side

__all__ = ["read_table"]

Key = str | int
SUMMARIES = ("total", "totals", "sum", "mean", "average", "合計", "總計", "平均")
ROW_NAMES = ("", "#", "id", "no", "no.", "row", "index", "編號", "序號", "學號")


def read_table(
    source: Data,
    *,
    target: Key | None = -1,
    ids: Key | None = None,
    drop: Key | Iterable[Key] = (),
    header: bool | None = None,
    skip: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    kinds: Mapping[Key, str] | None = None,
    missing: str | Iterable[str] = (),
    encoding: str = "utf-8-sig",
) -> Table:
    """Read a path, pasted text of two or more lines, or a file's bytes. Display the result to
    see how it was understood. The limit is 5,000,000 cells and 100 MB.

    Cells may be separated by commas, semicolons, tabs or spaces, or be a Markdown table. An empty
    cell is missing. So are ?, NA, N/A, NaN and null in a number column; in a text column they are
    levels. A column with any other word in it, or a code such as 007, is text.

    Give a column by name, or by its position in the source, from 0. With no header the names are
    x1, x2, ... and y for the target.

    target: the column to predict, or None. A negative position counts back over the kept columns.
    ids: a column of row names.
    drop: columns to leave out.
    header: whether the first row names the columns.
    skip: how many lines come before the table.
    separator: one character; " " means any run of spaces and tabs.
    decimal: "." or ","; the other may then separate thousands.
    kinds: "number" or "text" for some columns, as in {"doors": "text"}.
    missing: more cells that mean missing, in any column.
    encoding: of a file or bytes, such as "big5".
    """
    one_of("header", header, [None, True, False])
    one_of("decimal", decimal, [None, ".", ","])
    lines = lines_of(source, encoding)
    skipped = whole("skip", 0 if skip is None else skip, 0, len(lines))
    lines[:skipped] = ["\n"] * skipped
    if separator is None:
        separator = find_separator(lines)
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f"separator is {separator!r}; it needs to be one character, such as ';'")
    titles, rows = split(lines, separator, titles=skip is None)
    notes = [f"Separator: {SEPARATORS.get(separator, repr(separator))}"]
    notes += [f"Skipped the first {skipped} line(s)"] if skipped else []
    notes += [f"Skipped title, line {n}: {lines[n - 1].strip()!r:.80}" for n, _ in titles]

    if header is None:
        named = is_markdown(lines, separator) and rows[0].line < len(lines)
        named = named and "-" in lines[rows[0].line]  # the rule is just below
        sample = rows[:SAMPLE]
        header = named or is_header([row.cells for row in sample], [row.line for row in sample])
    doubt = " (assumed: pass header=False if it is data)" if header is None else ""
    header = header is None or header
    notes.append(f"Header: line {rows[0].line}{doubt}" if header else "Header: none")
    if rows[-1].cells[0].lower().rstrip(":") in SUMMARIES:
        notes.append(f"Line {rows[-1].line} may be a summary; if so, delete it")
    columns = _columns(rows, header, {str(cell) for cell in _several(missing)})

    names = [column.name for column in columns]
    left_out = {position(names, key) for key in _several(drop)}
    if header:
        left_out |= {j for j, c in enumerate(columns) if not rows[0].cells[j] and not any(c.cells)}
    else:
        left_out |= {j for j, c in enumerate(columns) if not any(c.cells)}
    notes += [f"Left out: {[names[j] for j in sorted(left_out)]}"] if left_out else []
    row_names = None if ids is None else columns[position(names, ids)]
    notes += [f"Row names: {row_names.name!r}"] if row_names else []
    kept = [c for j, c in enumerate(columns) if j not in left_out and c is not row_names]
    goal = _target(target, names, [column.name for column in kept])
    first_is_feature = kept[0] is columns[0] and kept[0].name != goal
    if row_names is None and first_is_feature and rows[0].cells[0].lower() in ROW_NAMES:
        notes += (
            ["If the first column only names the rows, leave it out or pass ids=0"]
            if header
            else []
        )

    chosen = {names[position(names, key)]: kind for key, kind in (kinds or {}).items()}
    arrays = _convert(kept, chosen, decimal, separator, notes)
    y = None if goal is None else arrays.pop(goal)
    table = Table.of(
        side_by_side(list(arrays.values())),
        y,
        names=arrays,
        target=goal if header or goal is None else "y",
        ids=row_names.cells if row_names else None,
    )
    return replace(table, notes=tuple(notes))


def _several(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | int | float) else list(given)


def _columns(rows: Sequence[Row], header: bool, missing: set[str]) -> list[Cells]:
    """The rows turned into named columns."""
    top, body = rows[0], rows[1:] if header else rows
    if not body:
        raise ValueError(f"line {top.line} is a header with no rows; pass header=False for data")
    if header and (again := next((row for row in body if row.cells == top.cells), None)):
        raise ValueError(f"line {again.line} repeats the header; remove it, or pass header=False")
    lines = [row.line for row in body]
    columns: dict[str, Cells] = {}
    for j, cells in enumerate(zip(*(row.cells for row in body), strict=True)):
        name = (top.cells[j] or f"unnamed {j + 1}") if header else f"x{j + 1}"
        if name in columns:
            raise ValueError(
                f"line {top.line}, column {j + 1} repeats the name {name!r}; "
                "rename it, or pass header=False if the line is data"
            )
        columns[name] = Cells(name, ["" if cell in missing else cell for cell in cells], lines)
    return list(columns.values())


def _target(target: Key | None, names: list[str], kept: list[str]) -> str | None:
    """The target's name, once it is sure that a feature is left beside it."""
    if len(kept) < 1 + (target is not None):
        raise ValueError(
            f"the columns kept are {kept}, which leaves no feature; pass target=None if there is "
            "no target, or separator= if the lines were not split"
        )
    if target is None:
        return None
    among = kept if isinstance(target, int) and target < 0 else names
    if (name := among[position(among, target)]) not in kept:
        raise ValueError(f"the target {name!r} is empty or left out; choose one of {kept[:20]}")
    return name


def _convert(
    columns: list[Cells],
    kinds: dict[str, str],
    decimal: str | None,
    separator: str,
    notes: list[str],
) -> dict[str, Array]:
    """Each column as numbers or text. Whatever may surprise is added to `notes`."""
    for name, kind in kinds.items():
        one_of(f"the kind of {name!r}", kind, ["number", "text"])
    guessed = {c.name: "number" if c.numeric and not c.code else "text" for c in columns}
    kind_of = guessed | kinds
    numeric = [c for c in columns if kind_of[c.name] == "number"]
    seen = {c.marks[0] for c in numeric if len(c.marks) == 1}
    likely = seen if len(seen) == 1 else set() if seen or separator == ";" else {"."}
    arrays, commas = {}, []
    for column in columns:
        if kind_of[column.name] == "number":
            mark = decimal or column.decimal_mark(likely)
            arrays[column.name] = column.numbers(mark)
            commas += [column.name] if mark == "," else []
        else:
            arrays[column.name] = column.text()
            notes += [] if column.name in kinds else column.doubts()
    notes += [f"Decimal commas in: {commas!r:.200}"] if commas else []
    return arrays
