"""Read a class list, as a registry or a learning platform exports it."""

import csv
import re
from collections import Counter
from pathlib import Path

from mlcore.tables.formats import content_of, lines_of, xlsx_lines
from mlcore.tables.layout import find_separator
from workbook.errors import CommandError

MOST = 2000
# The headings of columns that say who a student is.
WHO = re.compile(
    r"(?i)((student|sis user|full|first|last|given|family)[ _-]?)?(id|name|number|no\.?)s?"
    r"|students?|surname|username|e-?mail( address)?|(學生|中文|英文)?姓名|學號|學生"
)
ID = re.compile(r"(?i)id|number|no|user|mail|學號")


def _rows(path: Path) -> list[list[str]]:
    content = content_of(path)
    is_xlsx = content[:2] == b"PK" and path.suffix.lower() == ".xlsx"
    try:
        lines = xlsx_lines(content, None) if is_xlsx else lines_of(content, "utf-8-sig")
    except ValueError as error:  # its advice names settings that this command does not have
        raise ValueError(f"{str(error).partition(';')[0]}; save the list as CSV UTF-8") from None
    separator = find_separator(lines).replace(" ", "\t")  # a name may have spaces in it
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[" ".join(cell.split()) for cell in row] for row in rows if "".join(row).strip()]


def read_roster(path: Path) -> list[str]:
    """Each student, as the cells under the headings of names and ids, or else as the whole row."""
    try:
        rows = _rows(path)
    except (ValueError, csv.Error) as error:
        raise CommandError(f"Cannot read the roster: {error}.") from error
    top = next((n for n, row in enumerate(rows[:10]) if any(map(WHO.fullmatch, row))), None)
    if top is not None:
        columns = [j for j, heading in enumerate(rows[top]) if WHO.fullmatch(heading)]
        # Ids go last, so that a student keeps their paper when the columns are reordered.
        columns.sort(key=lambda j: bool(ID.search(rows[top][j])))
        rows = [[row[j] for j in columns if j < len(row)] for row in rows[top + 1 :]]
    students = [" ".join(filter(None, row)) for row in rows]
    students = [name for name in students if name not in ("", "Points Possible")]  # from Canvas
    if not 1 <= len(students) <= MOST:
        raise CommandError(f"The roster has {len(students)} students. It needs from 1 to {MOST}.")
    if twice := [name for name, times in Counter(students).items() if times > 1]:
        raise CommandError(
            f"The roster has {twice[0]} more than once. Add a column headed ID to tell them apart."
        )
    return students
