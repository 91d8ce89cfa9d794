"""Split the lines of a table into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mlcore.tables.cells import Cells, is_number, leave_out
from mlcore.tables.files import limit
from mlcore.tables.layout import counts_up, is_header

SAMPLE = 200  # rows that decide the separator, the width and the header
SEPARATORS = {  # the earlier wins a tie
    "\t": "tabs",
    "|": "vertical bars",
    ";": "semicolons",
    ",": "commas",
    "，": "full-width commas",
    " ": "spaces",
}
RULE = r"\s*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?)?\s*"  # under a Markdown header


class Row(NamedTuple):
    line: int
    cells: list[str]


def columns_under(top: Sequence[str], rows: Sequence[Row]) -> list[Cells]:
    """The rows turned into columns, with the names in `top`."""
    lines = [row.line for row in rows]
    columns = zip(*(row.cells for row in rows), strict=False) if rows else [()] * len(top)
    return [Cells(name, cells, lines) for name, cells in zip(top, columns, strict=False)]


def _markdown_rows(lines: Sequence[str]) -> Iterator[Row]:
    rule = next(n for n, line in enumerate(lines) if re.fullmatch(RULE, line))
    for n, line in enumerate(lines):
        if n != rule:
            cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
            yield Row(n + 1, [cell.strip().replace("\\|", "|") for cell in cells])


def _csv_rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    tidy = (" ".join(line.split()) + "\n" for line in lines) if separator == " " else lines
    reader = csv.reader(tidy, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:  # a quote ran on, so make sure that it closes properly
                record = lines[done : reader.line_num]
                list(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            yield Row(done + 1, [cell.strip() for cell in cells])
            done = reader.line_num
    except csv.Error as error:
        raise ValueError(
            f"line {done + 1} has a quotation mark that is not closed, or an overlong cell "
            f"({error}); correct that line"
        ) from None


def is_markdown(lines: Sequence[str], separator: str) -> bool:
    return separator == "|" and any(re.fullmatch(RULE, line) for line in lines[:SAMPLE])


def _rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    """The rows that are not blank."""
    rows = _markdown_rows(lines) if is_markdown(lines, separator) else _csv_rows(lines, separator)
    return (row for row in rows if any(row.cells))


def _usual_width(rows: Sequence[Row]) -> tuple[int, int]:
    """The commonest number of cells above 1, and how many rows have it; or 1 if few are split."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    last_is_split = bool(rows) and len(rows[-1].cells) > 1
    if 2 * widths.total() > len(rows) or (last_is_split and widths.total() > 1):
        return widths.most_common(1)[0]
    return 1, 0


def find_separator(lines: Sequence[str]) -> str:
    """The separator that cuts the most lines into the same number of cells."""
    if is_markdown(lines, "|"):
        return "|"
    sample = list(islice(filter(str.strip, lines), SAMPLE))
    # Line by line, so that a stray quotation mark cannot hide the rest.
    unquoted = [re.sub(r'"[^"]*"', "q", line).replace('"', "q")[:100_000] for line in sample]
    rows = {s: list(_rows(unquoted, s)) for s in SEPARATORS}
    fit = {s: _usual_width(rows[s])[1] for s in SEPARATORS}
    best = max(list(SEPARATORS)[:-1], key=lambda s: fit[s] + (s != ",") * min(fit[s], 1.5))
    if not fit[best]:
        return " " if fit[" "] else ","
    if fit[","] == len(rows[","]) and len(rows[best][0].cells) == 1:
        best = ","  # the other mark is inside a cell, as in a list of tags
    # A .dat file mixes tabs with spaces, which leaves several numbers in one tab-separated cell.
    cells = [cell.split() for row in rows[best] for cell in row.cells]
    joined = any(sum(map(is_number, parts)) == len(parts) > 1 for parts in cells)
    body = rows[" "][len(sample) // 2 :]
    all_numbers = all(is_number(cell) for row in body for cell in row.cells)
    mixed = joined and best == "\t" and fit[" "] >= fit[best]
    return (
        " " if mixed or (all_numbers and (fit[" "] > fit[best] or (fit[" "] and joined))) else best
    )


def _title_rows(rows: Sequence[Row], width: int) -> int:
    """How many rows come before the table. One that may be a broken header is no title."""

    def filled(cells: list[str]) -> int:
        return sum(map(bool, cells))

    def starts(cells: list[str]) -> bool:
        full = filled(cells) >= max(2, width - 1) or not cells[0] or any(map(is_number, cells))
        comment = re.match(r"#\s*\w", cells[0]) and filled(cells) < width
        return len(cells) >= width and not any(cells[width:]) and full and not comment

    n = next((n for n, row in enumerate(rows) if starts(row.cells)), 0) if width > 1 else 0
    if n == 0 or rows[n].line > rows[n - 1].line + 1:
        return n
    above = [cells for _, cells in rows[:n] if not cells[0].startswith("#")]
    if all(filled(cells) == 1 and not is_number(cells[0]) for cells in above) and width > 2:
        return n
    table = [row for row in rows[n:] if len(row.cells) >= width]
    header = is_header(columns_under(table[0].cells[:width], table[1:]))
    lone = all(filled(cells) == 1 for cells in above)
    return n if header or not above or (lone and header is None) else 0


def _is_short_header(rows: Sequence[Row], width: int, lines: Sequence[str]) -> bool:
    """R writes no name above its row names, which are in quotation marks or count the rows."""
    (line, top), *body = rows
    if not body or width < 3 or len(top) != width - 1 or top[0].startswith("#"):
        return False
    quoted = lines[line - 1].startswith('"') and lines[body[0].line - 1].startswith('"')
    return quoted or (len(body) > 1 and counts_up([row.cells[0] for row in body]))


def split(lines: Sequence[str], separator: str, *, titles: bool) -> tuple[list[Row], list[Row]]:
    """The title rows, and the table's rows, which all have the same number of cells."""
    sample = list(islice(_rows(lines, separator), SAMPLE))
    if not sample:
        raise ValueError("the table is empty; it needs at least one row of values")
    usual = _usual_width(sample)[0]
    width = max(  # without the empty cells that end every row
        (j + 1 for _, cells in sample if len(cells) == usual for j, c in enumerate(cells) if c),
        default=usual,
    )
    limit(width * sum(map(bool, map(str.strip, lines))))
    short = _is_short_header(sample, width, lines)
    start = _title_rows(sample, width) if titles and not short else 0
    if titles and separator == " ":  # a comment may happen to have as many words as a row has cells
        start = next((n for n in range(start, len(sample)) if sample[n].cells[0] != "#"), start)
    rows = list(islice(_rows(lines, separator), start, None))
    if short:
        rows[0].cells.insert(0, "")
    for line, cells in rows:
        if len(cells) < width or any(cells[width:]):
            raise ValueError(
                f"line {line} has {len(cells)} cell(s) where other lines have {width} (split at "
                f"{separator!r}: {cells[:8]!r:.200}); correct it, and put quotation marks round a "
                f"cell that holds the separator. If it is a title or a remark, {leave_out(line)}"
            )
        del cells[width:]
    return sample[:start], rows
