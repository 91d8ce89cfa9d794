"""Split lines into rows of cells, and tell the data from the titles, header, totals and ids."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from mlcore.tables.cells import GAPS, Cells, is_number, leave_out
from mlcore.tables.formats import limit

SAMPLE = 200  # rows that decide the separator, the width and the header
SEPARATORS = {"\t": "tabs", "|": "vertical bars", ";": "semicolons", ",": "commas"}
SEPARATORS |= {"，": "full-width commas", " ": "spaces"}  # the earlier wins a tie
TOTAL = r"(?i)((grand |sub)?totals?|sum|[合總总小][計计]|總和)[:：]?"
MEAN = r"(?i)(mean|average|avg|平均值?)[:：]?"
WHOLE = re.compile(r"\d+(\.0+)?")
VARIABLE = r"[a-hxXtuv]_?\d?"  # as homework names a feature
USER = r"(?i:(users?|customer|critic|person|reviewer)[\W_]?(id|name)?)|使用者|用戶|顧客"
ROW_NAME = r"(?i:unnamed:? \d+|#|no\.?|row|index|name|(.*\b|.*_)id)|.*[a-z]I[dD]|[編编序學][號号]"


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
    is_title = (titles and _is_title(*pair, width, separator) for pair in pairwise(rows))
    start = sum(takewhile(bool, is_title))
    for line, cells in rows[start:]:
        if len(cells) < width or any(cells[width:]):
            raise ValueError(
                f"line {line} has {len(cells)} cell(s) where other lines have {width} (split at "
                f"{separator!r}: {cells[:8]!r:.200}); correct it, and put quotation marks round a "
                f"cell that holds the separator. If it is a title or a remark, {leave_out(line)}"
            )
        del cells[width:]
    return rows[:start], rows[start:]


def is_header(columns: Sequence[Cells]) -> bool | None:
    """Whether the columns' names are a header, as text above numbers is. None if unclear."""
    corner = columns[0].cells and re.fullmatch(f"|{USER}|{ROW_NAME}", columns[0].name)
    columns = [c for c in columns if c.name.lower() not in GAPS]
    numbers = [c for c in columns if is_number(c.name)]
    words = [c for c in columns if not is_number(c.name)]
    names = [c for c in words if c.numeric]
    levels = [c for c in words if c.name in c.values]
    new = [c for c in words if c not in levels and 0 < len(c.values) < len(c.cells)]
    capitalised = all(c.name.lower() in map(str.lower, c.values) for c in columns)
    if not (numbers or levels or capitalised):
        return True if names else None
    data = len(numbers) + len(levels) > len(new) if numbers else levels and not new
    counted = len(numbers) > 1 and counts_up([c.name for c in numbers])  # 0, 1, 2 or 2020, 2021
    lengths = {len(cell) > 3 for c in numbers for cell in c.values if cell.isdecimal()}
    unlike = counted and numbers[0].values and (corner or (len(numbers[0].name) > 3) not in lengths)
    if names or (columns and not data) or unlike:
        raise header_or_data((names or new or columns)[0])
    return False


def header_or_data(column: Cells) -> ValueError:
    return ValueError(
        f"the first row may be a header or data: it has {column.name!r:.60} above "
        f"{column.cells[0]!r:.60} (line {column.lines[0]}); pass header=True or header=False"
    )


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are consecutive whole numbers, such as 1, 2, 3."""
    whole = all(map(WHOLE.fullmatch, cells))
    return whole and all(float(cell) == float(cells[0]) + n for n, cell in enumerate(cells))


def names_the_rows(first: Cells, width: int, named: bool) -> bool:
    """Whether the first column is row names. If it may as well be a feature, it is refused."""
    N, is_text = len(first.cells), not first.numeric
    if len(first.values) < N or (not is_text and not all(map(WHOLE.fullmatch, first.values))):
        return False
    if re.fullmatch(ROW_NAME, first.name):
        return True
    if width < 3:
        return False
    if is_text:  # a level for each row tells a learner nothing
        labels = N > 2 and counts_up([re.sub(r"^\D+0*", "", cell) for cell in first.cells])
        return (labels or N >= 5) and first.guess_kind() == "text"
    counted = counts_up(first.cells) and (3 if float(first.cells[0]) <= 1 else 10) <= N
    if counted and not (named and re.fullmatch(VARIABLE, first.name)):
        raise ValueError(
            f"column {first.name!r} counts {', '.join(first.cells[:3])} and so on; pass ids=0 if "
            "it only numbers the rows, or pass ids=False if it is a feature"
        )
    return False


def is_total(line: int, last: list[str], above: Iterable[str]) -> bool:
    """Whether the last row is a total. One that may be a mean, a sum or a remark is refused."""
    label, unique = next(filter(None, last)), last[0] not in above
    if re.fullmatch(TOTAL, label) and (unique or not last[0]):
        return True
    remark = not any(last[1:]) and re.search(r"[\s:：]", label)
    unlabelled = not last[0] and all(map(is_number, filter(None, last)))
    if unique and len(last) > 1 and (remark or unlabelled or re.fullmatch(MEAN, label)):
        raise ValueError(
            f"line {line} looks like a summary or a remark: {last!r:.100}; {leave_out(line)}. "
            "If it is data, move it higher up"
        )
    return False
