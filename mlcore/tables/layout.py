"""Tell the data from what surrounds it: the header, the totals and the names of the rows."""

import re
from collections.abc import Sequence

from mlcore.tables.cells import GAPS, NUMBER, Cells, is_number, leave_out

TOTAL = r"(?i)((grand |sub)?totals?|sum|[合總总小][計计]|總和)[:：]?"
MEAN = r"(?i)(mean|average|avg|平均值?)[:：]?|"  # or no label at all
VARIABLE = r"[a-hxXtuv]_?\d?"  # as homework names a feature
ROW_NAME = (
    r"(?i:unnamed:? \d+|#|no\.?|row|index|name|(.*[\W_])?id)|.*[a-z]I[dD]|[編编序學学][號号]|姓名"
)


def is_header(columns: Sequence[Cells]) -> bool | None:
    """Whether the top cells, given as the columns' names, are a header. None if nothing shows it.

    Text above numbers is a name. A number above numbers, or a level that comes again, is data.
    """
    corner = not columns[0].name and bool(columns[0].cells)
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
    counted = len(numbers) > 1 and counts_up([c.name for c in numbers])
    if names or (columns and not data) or (counted and (corner or _unlike(numbers))):
        raise header_or_data((names or new or columns)[0])
    return False


def _unlike(numbers: Sequence[Cells]) -> bool:
    """Whether no cell below is a whole number of the same sort as the top cells: a year or not."""
    below = [cell for c in numbers for cell in c.values]
    year = len(numbers[0].name) == 4
    return bool(below) and not any(c.isdecimal() and (len(c) == 4) == year for c in below)


def header_or_data(column: Cells) -> ValueError:
    return ValueError(
        f"the first row may be a header or data: it has {column.name!r:.60} above "
        f"{column.cells[0]!r:.60} (line {column.lines[0]}); pass header=True or header=False"
    )


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are consecutive whole numbers, such as 1, 2, 3."""
    start = int(cells[0]) if re.fullmatch(r"\d{1,15}", cells[0]) else None
    return start is not None and all(cell == str(n) for n, cell in enumerate(cells, start))


def numbers_the_rows(column: Cells) -> bool:
    """Whether it counts up for too long to be a coincidence."""
    least = 3 if column.cells[0] in ("0", "1") else 10
    return len(column.cells) >= least and counts_up(column.cells)


def names_the_rows(first: Cells, width: int, named: bool) -> bool:
    """Whether the first column is row names. If it may as well be a feature, it is refused."""
    N, is_text = len(first.cells), not first.numeric
    if len(first.values) < N or (not is_text and not all(map(str.isdecimal, first.values))):
        return False
    if re.fullmatch(ROW_NAME, first.name):
        return True
    if width < 3:
        return False
    if is_text:  # a level for each row tells a learner nothing
        labels = N > 2 and counts_up([re.sub(r"^\D+0*", "", cell) for cell in first.cells])
        return (labels or N >= 5) and first.guess_kind() == "text"
    if numbers_the_rows(first) and not (named and re.fullmatch(VARIABLE, first.name)):
        raise ValueError(
            f"column {first.name!r} counts {', '.join(first.cells[:3])} and so on; pass ids=0 if "
            "it only numbers the rows, or pass ids=False if it is a feature"
        )
    return False


def is_total(rows: Sequence[Sequence[str]], line: int) -> bool:
    """Whether the last row is labelled as a total. Other summaries and remarks are refused."""
    *above, last = rows
    label = next(filter(None, last))
    if len(above) < 2 or (last[0] and any(row[0] == last[0] for row in above)):
        return False
    if re.fullmatch(TOTAL, label):
        return not any(label in row for row in above)
    remark = not any(last[1:]) and re.search(r"[\s:：]", label)
    numbers = [j for j, cell in enumerate(last) if NUMBER["."].fullmatch(cell)]
    summary = re.fullmatch(MEAN, last[0]) and numbers and all(_sums_up(rows, j) for j in numbers)
    if len(last) > 1 and (remark or summary):
        raise ValueError(
            f"line {line} looks like a {'remark' if remark else 'total or mean'}, not data: "
            f"{list(last)!r:.100}; {leave_out(line)}. If it is data, move it higher up"
        )
    return False


def _sums_up(rows: Sequence[Sequence[str]], j: int) -> bool:
    """Whether the last number in column j is the sum or the mean of the others, as rounded."""
    cells = [row[j] for row in rows if NUMBER["."].fullmatch(row[j])]
    *above, last = Cells("", cells, range(len(cells))).numbers(".")
    rounding = (
        0.51 * 10.0 ** -len(cells[-1].partition(".")[2]) if rows[-1][0] or "." in cells[-1] else 0
    )
    return len(above) > 1 and any(abs(sum(above) / n - last) <= rounding for n in (1, len(above)))
