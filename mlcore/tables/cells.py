"""Decide what the cells of one column mean: numbers, levels or missing values."""

import re
from collections.abc import Collection, Sequence
from unicodedata import normalize

import numpy as np

from mlcore.inputs import Array

GAPS = {"", "?", "？", "na", "n/a", "#n/a", "nan", "null"}  # missing, in numbers or in a target
# Between thousands, as is the mark that is not the decimal one. A plain space parts two numbers.
GROUPING = "\u00a0\u202f'"
CURRENCY = r"(?:NT|US|HK)?[$€£¥]"
UNIT = rf"{CURRENCY}\s?|(?<=\d)\s?(?:[%€KkM元萬坪歲]|[kcm]?[gm]|°[CF]?)$"
NEARLY = rf"(?:{CURRENCY})?\W*\d[\d.,]*(?:/\d+|(?: \d{{3}})+)?\D{{0,4}}"  # (350), 1/3, 2 lb
RANK = r"[<>≤≥]=? ?[\d.]+\D*|\d+(\+|more|以[上下]|st|[nr]d|th)|[\d.]+ ?[-–~…] ?[\d.]+\D*"
CODE = re.compile(r"0\d+|\d{16,}")  # 007, or more digits than a float would keep


def _pattern(decimal: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{other}{GROUPING}]\d{{3}})+"
    digits = rf"(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[-+−–－]?(?:(?:{digits})(?:[eE][-+−]?\d+)?|[iI]nf)")


NUMBER = {".": _pattern(".．", ","), ",": _pattern(",", ".")}


def is_number(cell: str) -> bool:
    """Whether the cell is a number under either decimal mark, with or without a unit."""
    return any(pattern.fullmatch(re.sub(UNIT, "", cell)) for pattern in NUMBER.values())


def leave_out(line: int) -> str:
    return f"delete that line, or pass skip=[{line}] (the list of all lines to leave out)"


class Cells:
    """One column as it was typed, with the line that each cell came from."""

    def __init__(self, name: str, cells: Sequence[str], lines: list[int], kind: str = "") -> None:
        self.name, self.cells, self.lines = name, cells, lines
        self.kind = kind  # "number" or "text", if the file or the caller says which
        self.values = values = [cell for cell in dict.fromkeys(cells) if cell.lower() not in GAPS]
        found = re.search(UNIT, values[0]) if values else None  # such as K or NT$
        self.unit = found[0].strip() if found and all(found[0].strip() in v for v in values) else ""
        self.bare = [value.replace(self.unit, "").strip() for value in values]
        # The decimal marks under which every value is a number.
        self.marks = [mark for mark in NUMBER if all(map(NUMBER[mark].fullmatch, self.bare))]
        self.numeric = bool(values) and (bool(self.marks) or all(map(is_number, values)))

    def at(self, cell: str) -> str:
        return f"line {self.lines[self.cells.index(cell)]}, column {self.name!r} has {cell!r:.60}"

    def decimal_mark(self, likely: Collection[str]) -> str:
        """The column's own decimal mark. 1,234 is a decimal only if its mark is `likely`."""
        if len(self.marks) != 2:
            return self.marks[0] if self.marks else "."
        cell = next((cell for cell in self.values if "." in cell or "," in cell), "")
        if (mark := "," if "," in cell else ".") in cell and mark not in likely:
            raise ValueError(
                f"{self.at(cell)}, where {mark!r} may mark decimals or thousands; "
                "pass decimal='.' or decimal=','"
            )
        return mark

    def numbers(self, mark: str) -> Array:
        pairs = zip(self.values, self.bare, strict=True)
        if mark not in self.marks:
            odd = [cell for cell, bare in pairs if not NUMBER[mark].fullmatch(bare)]
            raise self._not_a_number(min(odd, key=is_number), f" with the decimal mark {mark!r}")
        plain = str.maketrans("−–－．" + mark, "---..", GROUPING + ".,".replace(mark, ""))
        value = {cell: float(bare.translate(plain)) for cell, bare in pairs}
        column = np.array([value.get(cell, np.nan) for cell in self.cells])
        if np.isinf(column).any():
            raise self._not_a_number(self.cells[np.isinf(column).argmax()], " of finite size")
        return column

    def _not_a_number(self, cell: str, detail: str = "") -> ValueError:
        as_text = "" if self.kind else f" kinds={{{self.name!r}: 'text'}} if it is a category,"
        return ValueError(
            f"{self.at(cell)}, which is not a plain number{detail}; correct it, or pass missing="
            f"[{cell!r:.60}] if it marks a gap,{as_text} or drop=[{self.name!r}] to omit the column"
        )

    def guess_kind(self) -> str:
        """Numbers, unless one is a code such as 007. Numbers with a few words are refused."""
        if self.numeric:
            return "text" if any(map(CODE.fullmatch, self.bare)) else "number"
        nearly = list(filter(re.compile(NEARLY).fullmatch, self.values))
        if not nearly or 2 * len(nearly) < len(self.values):
            return "text"
        words = [cell for cell in self.values if not is_number(cell)]
        ranked = all(re.fullmatch(RANK, word) for word in words)  # 2, 3, 4, 5more
        repeated = words == self.values and 2 * len(words) <= len(self.cells)  # 4G, 5G, 4G, 5G
        if len(self.values) <= 10 and (ranked or repeated):
            return "text"
        raise self._not_a_number(words[0])

    def text(self, gaps: Collection[str] = ("",)) -> Array:
        """The cells as typed, except that a column of TRUE and False is put in lower case."""
        truth = all(cell.lower() in ("true", "false") for cell in self.values)
        level: dict[str, str | None] = {cell: cell.lower() for cell in self.values if truth}
        level |= {cell: None for cell in set(self.cells) if cell.lower() in gaps}
        return np.array([level.get(cell, cell) for cell in self.cells], dtype=object)

    def doubts(self, levels: Array) -> list[str]:
        """What may surprise the owner of a column that was read as these levels."""
        notes, spelling = [], dict[str, str]()
        if self.values and all(map(is_number, self.values[0].split())):
            notes.append(f"Categorical, not numeric: {self.at(self.values[0])}")
        if joined := next((cell for cell in self.values if "\n" in cell), None):
            notes.append(f"Quotation marks join several lines into one cell: {self.at(joined)}")
        for level in filter(None, dict.fromkeys(levels)):
            if level == "?":
                notes.append(f"Kept as a level: {self.at('?')}; pass missing=['?'] if it is a gap")
            loosely = normalize("NFKC", level).lower().rstrip(".")
            if (first := spelling.setdefault(loosely, level)) != level:
                return [*notes, f"Kept apart from {first!r:.60}: {self.at(level)}"]
        return notes
