"""Decide what the cells of a table mean: numbers, levels, missing values or column names."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from unicodedata import normalize

import numpy as np

from mlcore.inputs import Array

NO_NUMBER = {"", "?", "na", "n/a", "#n/a", "nan", "null"}  # missing, in a number column
# Between thousands, as is the mark that is not the decimal one. A plain space parts two numbers.
GROUPING = "\u00a0\u202f'"
DRESSED = r"(?:NT)?\W*\d[\d.,/]*\D{0,3}"  # such as 12%, $5, (1, 1/3 and 70 kg


def _pattern(decimal: str, other: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:[{other}{GROUPING}]\d{{3}})+"
    digits = rf"(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return rf"[-+−–－]?(?:(?:{digits})(?:[eE][-+−]?\d+)?|[iI]nf)"


NUMBER = {".": _pattern(".．", ","), ",": _pattern(",", ".")}


def is_number(cell: str) -> bool:
    """Whether the cell is a number under either decimal mark."""
    return any(re.fullmatch(pattern, cell) for pattern in NUMBER.values())


@dataclass(frozen=True)
class Cells:
    """One column as it was typed, with the line that each cell came from."""

    name: str
    cells: Sequence[str]
    lines: Sequence[int]

    def at(self, cell: str) -> str:
        return f"line {self.lines[self.cells.index(cell)]}, column {self.name!r} has {cell!r:.60}"

    @cached_property
    def values(self) -> list[str]:
        """The different cells, apart from those that could mark a missing number."""
        return [cell for cell in dict.fromkeys(self.cells) if cell.lower() not in NO_NUMBER]

    @cached_property
    def marks(self) -> list[str]:
        """The decimal marks under which every value is a number."""
        return [m for m in NUMBER if all(map(re.compile(NUMBER[m]).fullmatch, self.values))]

    @cached_property
    def numeric(self) -> bool:
        return bool(self.values) and (bool(self.marks) or all(map(is_number, self.values)))

    @cached_property
    def code(self) -> str | None:
        """A cell such as 007, or a very long whole number, which a float would not keep."""
        return next(filter(re.compile(r"0\d+|\d{16,}").fullmatch, self.values), None)

    def decimal_mark(self, likely: Collection[str]) -> str:
        """The column's own decimal mark. 1,234 is a decimal only if its mark is `likely`."""
        if len(self.marks) != 2:
            return self.marks[0] if self.marks else "."
        for cell in self.values:
            for mark in NUMBER:
                if mark in cell and mark not in likely:
                    raise ValueError(
                        f"{self.at(cell)}, where {mark!r} may mark decimals or thousands; "
                        "pass decimal='.' or decimal=','"
                    )
                if mark in cell:
                    return mark
        return "."

    def numbers(self, mark: str) -> Array:
        if mark not in self.marks:
            cell = next(cell for cell in self.values if not re.fullmatch(NUMBER[mark], cell))
            raise ValueError(
                f"{self.at(cell)}, which is not a number with the decimal mark {mark!r}; correct "
                f"it, or pass missing=[{cell!r:.60}] or kinds={{{self.name!r}: 'text'}}"
            )
        plain = str.maketrans("−–－．" + mark, "---..", GROUPING + ".,".replace(mark, ""))
        value = {cell: float(cell.translate(plain)) for cell in self.values}
        column = np.array([value.get(cell, np.nan) for cell in self.cells])
        if np.isinf(column).any():
            cell = self.cells[np.isinf(column).argmax()]
            raise ValueError(
                f"{self.at(cell)}; a finite number is needed, or pass missing=[{cell!r:.60}]"
            )
        return column

    def text(self) -> Array:
        """The cells as typed, except that a column of TRUE and False is put in lower case."""
        truth = all(cell.lower() in ("true", "false") for cell in self.values)
        level = {cell: cell.lower() for cell in self.values} if truth else {}
        return np.array([level.get(cell, cell) or None for cell in self.cells], dtype=object)

    def doubts(self) -> list[str]:
        """What may surprise the owner of a column that was read as text."""
        notes = []
        words = [cell for cell in self.values if not is_number(cell)]
        if self.values and 2 * len(words) <= len(self.values):
            cell = words[0] if words else self.code or ""
            fix = f"missing=[{cell!r:.60}] if it marks a gap"
            fix = fix if words else f"kinds={{{self.name!r}: 'number'}} if it is no code"
            notes.append(f"Text, not numbers: {self.at(cell)}; pass {fix}")
        elif words and all(is_number(part) for part in words[0].split()):
            notes.append(f"Several numbers in one cell: {self.at(words[0])}; try separator=' '")
        elif words and all(re.fullmatch(DRESSED, word) for word in words):
            notes.append(
                f"Text, not numbers: {self.at(words[0])}; for numbers, type plain decimals"
            )
        if joined := next((word for word in words if "\n" in word), None):
            notes.append(f"Quotation marks join several lines into one cell: {self.at(joined)}")
        if "?" in self.cells:
            notes.append(f"Kept as a level: {self.at('?')}; missing=['?'] makes it missing")
        spelling: dict[str, str] = {}
        for level in filter(None, dict.fromkeys(self.text())):
            loosely = normalize("NFKC", level).lower().rstrip(".")
            if (first := spelling.setdefault(loosely, level)) != level:
                return [*notes, f"Kept apart from {first!r:.60}: {self.at(level)}"]
        return notes


def is_header(rows: Sequence[Sequence[str]], lines: Sequence[int]) -> bool | None:
    """Whether the first row names the columns, or None if nothing shows that it is data.

    Text above numbers is a name. A number above numbers, or a level that comes again, is data.
    """
    names, data, odd, numbers = [], [], [], []
    for j, (top, *rest) in enumerate(zip(*rows, strict=True)):
        below = Cells(top, rest, lines[1:])
        if top.lower() in NO_NUMBER:
            continue
        if is_number(top):
            data.append(j)
            numbers.append(below)
        elif below.numeric:
            names.append(j)
        elif top.lower() in map(str.lower, below.values):
            data.append(j)
        elif 0 < 2 * len(below.values) <= len(rest):
            odd.append(j)  # a level seen once, in a column whose levels repeat
    if not data:
        return True if names else None
    outvoted = len(names) + len(odd) >= len(data)
    if names or outvoted or _count_up(numbers, corner=rows[0][0]):
        j = (names or odd or data)[0]
        raise ValueError(
            f"line {lines[0]} may be a header or data: column {j + 1} has {rows[0][j]!r:.60} "
            f"above {rows[1][j]!r:.60}, in the row {list(rows[0][:6])}; "
            "pass header=True or header=False"
        )
    return False


def _count_up(columns: Sequence[Cells], corner: str) -> bool:
    """Whether the top cells run 0, 1, 2 or 2020, 2021, unlike the numbers below them."""
    if len(columns) < 2 or not all(re.fullmatch(r"\d{1,4}", c.name) for c in columns):
        return False
    tops = [int(c.name) for c in columns]
    below = [cell for c in columns for cell in c.values]
    alike = any(cell.isdecimal() and (len(cell) == 4) == (tops[0] > 999) for cell in below)
    return bool(below) and set(np.diff(tops)) == {1} and not (alike and corner)
