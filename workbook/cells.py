"""Recognise a cell after its text has changed. Cells are the dictionaries of a notebook's JSON."""

import hashlib
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

Cell = dict[str, Any]
ALIKE = 0.5  # the fraction of their words that two versions of one cell have in common


def text_of(cell: Cell) -> str:
    """The cell's source, without the line ends and outer spaces that editors change."""
    return "".join(cell["source"]).replace("\r\n", "\n").strip()


def fingerprint(cell: Cell) -> str:
    """A hash of the cell's text. In format 1 this was also the cell's id."""
    return hashlib.sha256(f"1 {text_of(cell)}".encode(errors="replace")).hexdigest()[:12]


def exercise_of(cell: Cell) -> str | None:
    """The name of the exercise or lab step that this cell answers."""
    found = re.search(r"\b(?:practice|lab)\.(\w+)\.check\(", text_of(cell))
    return found[1] if found and cell["cell_type"] == "code" else None


def _likeness(one: Cell, other: Cell) -> float:
    if one["cell_type"] != other["cell_type"]:
        return 0
    if text_of(one) == text_of(other):
        return 3
    if exercise_of(one) or exercise_of(other):
        return 2 * (exercise_of(one) == exercise_of(other))
    a, b = (re.findall(r"\w+", text_of(cell)) for cell in (one, other))
    words = SequenceMatcher(None, a, b, autojunk=False)
    return words.ratio() if words.quick_ratio() >= ALIKE else 0


def pair_up(these: Sequence[Cell], those: Sequence[Cell]) -> dict[int, int]:
    """For positions in `these`, the position of the same cell in `those`, where it has one.

    Equal texts pair first, then cells of the same exercise, then the texts that are most alike.
    """
    scored = [(-_likeness(a, b), i, j) for i, a in enumerate(these) for j, b in enumerate(those)]
    pairs: dict[int, int] = {}
    for score, i, j in sorted(scored):
        if -score >= ALIKE and i not in pairs and j not in pairs.values():
            pairs[i] = j
    return pairs


def unused_id(wanted: str, taken: set[str]) -> str:
    """The wanted id, with a number after it if a cell has it already. It is added to `taken`."""
    free, number = wanted, 1
    while free in taken:
        free = f"{wanted[:56]}-{(number := number + 1)}"
    taken.add(free)
    return free


def give_lasting_ids(cells: Sequence[Cell], before: Sequence[Cell]) -> None:
    """Each cell keeps the id that it had in the lecture's last build, or else gets a new one."""
    pairs, taken = pair_up(cells, before), {cell["id"] for cell in before}
    for i, cell in enumerate(cells):
        cell["id"] = before[pairs[i]]["id"] if i in pairs else unused_id(fingerprint(cell), taken)
