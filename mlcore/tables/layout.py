"""Tell the data from what surrounds it: the header, the totals and the names of the rows."""

import re
from collections.abc import Iterable, Sequence

from mlcore.tables.cells import GAPS, Cells, is_number, leave_out

TOTAL = r"(?i)((grand |sub)?totals?|sum|[合總总小][計计]|總和)[:：]?"
MEAN = r"(?i)(mean|average|avg|平均值?)[:：]?"
WHOLE = re.compile(r"\d+(\.0+)?")
VARIABLE = r"[a-hxXtuv]_?\d?"  # as homework names a feature
ROW_NAME = r"(?i:unnamed:? \d+|#|no\.?|row|index|name|(.*\b|.*_)id)|.*[a-z]I[dD]|[編编序學][號号]"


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
    counted = (3 if first.cells[0] in ("0", "1", "0.0", "1.0") else 10) <= N and counts_up(
        first.cells
    )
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
