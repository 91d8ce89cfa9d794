"""Split the lines of a table into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mlcore.tables.cells import is_number, leave_out
from mlcore.tables.files import limit
from mlcore.tables.layout import counts_up

SAMPLE = 200  # rows that decide the separator, the width and the header
SEPARATORS = {"\t": "tabs", "|": "vertical bars", ";": "semicolons", ",": "commas"}
SEPARATORS |= {"，": "full-width commas", " ": "spaces"}  # the earlier wins a tie


class Row(NamedTuple):
    line: int
    cells: list[str]


def _rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    """The rows that are not blank."""
    tidy = (" ".join(line.split()) + "\n" for line in lines) if separator == " " else lines
    reader = csv.reader(tidy, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:  # a quote ran on, so make sure that it closes properly
                record = lines[done : reader.line_num]
                list(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            if any(cells := [cell.strip() for cell in cells]):
                yield Row(done + 1, cells)
            done = reader.line_num
    except csv.Error as error:
        raise ValueError(
            f"line {done + 1} has a quotation mark that is not closed, or an overlong cell "
            f"({error}); correct that line"
        ) from None


def _usual_width(rows: Sequence[Row]) -> tuple[int, int]:
    """The commonest number of cells above 1, and how many rows have it; or 1 if few are split."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    last_is_split = bool(rows) and len(rows[-1].cells) > 1
    if 2 * widths.total() > len(rows) or (last_is_split and widths.total() > 1):
        return widths.most_common(1)[0]
    return 1, 0


def find_separator(lines: Sequence[str]) -> str:
    """The separator that cuts the most lines into the same number of cells."""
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
    parts = [cell.split() for row in rows[best] for cell in row.cells]
    joined = any(sum(map(is_number, words)) == len(words) > 1 for words in parts)
    plain = best == "\t" or all(map(is_number, rows[" "][-1].cells))
    return " " if joined and plain and fit[" "] >= fit[best] else best


def _is_title(row: Row, below: Row, width: int, separator: str) -> bool:
    """A comment, one cell of text, or text of another length with a blank line below it."""
    first, filled = next(filter(None, row.cells)), sum(map(bool, row.cells))
    comment = first.startswith("#") and (filled != width or separator == " ")
    alone = filled == 1 and (width > 2 or len(row.cells) < width)
    apart = below.line > row.line + 1 and (filled < width - 1 or len(row.cells) != width != filled)
    return not is_number(first) and (comment or alone or apart)


def _is_short_header(rows: Sequence[Row], width: int, lines: Sequence[str]) -> bool:
    """R writes no name above its row names, which are in quotation marks or count the rows."""
    (line, top), *body = rows
    if not body or width < 3 or len(top) != width - 1 or top[0].startswith("#"):
        return False
    quoted = lines[line - 1].startswith('"') and lines[body[0].line - 1].startswith('"')
    return quoted or (len(body) > 2 and counts_up([row.cells[0] for row in body]))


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
    rows = list(_rows(lines, separator))
    if _is_short_header(sample, width, lines):
        rows[0].cells.insert(0, "")
    start = 0
    while (
        titles
        and start + 1 < len(rows)
        and _is_title(rows[start], rows[start + 1], width, separator)
    ):
        start += 1
    for line, cells in rows[start:]:
        if len(cells) < width or any(cells[width:]):
            raise ValueError(
                f"line {line} has {len(cells)} cell(s) where other lines have {width} (split at "
                f"{separator!r}: {cells[:8]!r:.200}); correct it, and put quotation marks round a "
                f"cell that holds the separator. If it is a title or a remark, {leave_out(line)}"
            )
        del cells[width:]
    return rows[:start], rows[start:]
