"""Merge a student's cells into the current text of a lecture. No line of theirs is dropped.

`given` has the fingerprint of each cell, by id, as the student last received it. Against that, a
cell of theirs is untouched, edited or their own, and a cell of ours is changed or not.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbook.cells import Cell, exercise_of, fingerprint, pair_up, text_of, unused_id

MARK = "**Note from the update.**"
BOTH_CHANGED = (
    "The cell above is the new version of a cell that you had changed. Your version is below. "
    "Compare the two, then delete this note and the one that you do not need."
)
PLACE_GONE = (
    "Your work below was in a part of this lecture that has been rewritten or removed. "
    "Move it or delete it, then delete this note."
)


def note(text: str) -> Cell:
    return {"cell_type": "markdown", "id": "note", "metadata": {}, "source": f"> {MARK} {text}"}


@dataclass
class Merged:
    cells: list[Cell] = field(default_factory=list)
    kept: int = 0  # cells that the student wrote or edited


def _origins(theirs: Sequence[Cell], given: Mapping[str, str]) -> dict[int, str]:
    """The id that each of their cells was given with. Their own cells are left out."""
    origins: dict[int, str] = {}
    for i, cell in enumerate(theirs):
        if cell.get("id") in given and cell["id"] not in origins.values():
            origins[i] = cell["id"]
    lost = {mark: id for id, mark in given.items() if id not in origins.values()}
    for i, cell in enumerate(theirs):  # cutting and pasting a cell can give it another id
        if i not in origins and fingerprint(cell) in lost:
            origins[i] = lost.pop(fingerprint(cell))
    return origins


def _places(
    theirs: Sequence[Cell], ours: Sequence[Cell], origins: dict[int, str]
) -> dict[int, int]:
    """For their cells, the position of the same cell among ours: by its id, or else by its text."""
    position = {cell["id"]: j for j, cell in enumerate(ours)}
    places = {i: position[id] for i, id in origins.items() if id in position}
    free = [j for j in range(len(ours)) if j not in places.values()]
    texts = {text_of(ours[j]) for j in free}
    loose = [
        i
        for i, cell in enumerate(theirs)
        if i not in places and (i in origins or exercise_of(cell) or text_of(cell) in texts)
    ]
    pairs = pair_up([theirs[i] for i in loose], [ours[j] for j in free])
    return places | {loose[i]: free[j] for i, j in pairs.items()}


def merge(theirs: Sequence[Cell], ours: Sequence[Cell], given: Mapping[str, str]) -> Merged:
    """Our cells in our order, with the student's work in its place among them."""
    origins = _origins(theirs, given)
    places = _places(theirs, ours, origins)
    merged = Merged()
    # What stands at each of our cells. One that they deleted comes back only if we changed it.
    at = [[] if given.get(cell["id"]) == fingerprint(cell) else [cell] for cell in ours]
    before: dict[int, list[Cell]] = defaultdict(list)
    after: dict[int, list[Cell]] = defaultdict(list)

    def received(i: int) -> str | None:
        return given.get(origins.get(i) or ours[places[i]]["id"])

    for i, j in places.items():
        cell, new = theirs[i], ours[j]
        same_type = cell["cell_type"] == new["cell_type"]
        if same_type and fingerprint(cell) in (received(i), fingerprint(new)):
            at[j] = [new | {"metadata": cell.get("metadata", {})}]
            continue
        merged.kept += 1
        if received(i) == fingerprint(new):
            at[j] = [cell | {"id": new["id"]}]
        else:  # theirs comes last, so that the cells below still get their values
            at[j] = [new, note(BOTH_CHANGED), cell | {"id": "yours"}]

    landmarks, noted = sorted({*origins, *places}), -1  # their cells that came from us
    for i, cell in enumerate(theirs):
        is_untouched = i in origins and fingerprint(cell) == received(i)
        if i in places or is_untouched or not text_of(cell):
            continue
        merged.kept += 1
        above = max((n for n in landmarks if n <= i), default=-1)
        below = min((n for n in landmarks if n >= i), default=-1)
        is_beside_above = above in places or above == -1
        if below in places and (exercise_of(theirs[below]) or not is_beside_above):
            before[places[below]].append(cell)  # an answer may need what was defined just above it
            continue
        spot = after[places.get(max((n for n in places if n < i), default=-1), -1)]
        if not is_beside_above and above != noted:
            spot.append(note(PLACE_GONE))
            noted = above
        spot.append(cell)

    taken = {cell["id"] for cell in ours}

    def apart(cells: list[Cell]) -> list[Cell]:
        return [cell | {"id": unused_id(cell.get("id") or "yours", taken)} for cell in cells]

    merged.cells = apart(after[-1])
    for j, cells in enumerate(at):
        merged.cells += [*apart(before[j]), *cells[:1], *apart(cells[1:] + after[j])]
    return merged
