"""Migrate from format 1, where jupytext paired every notebook in the folder with a .py script."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from workbook.cells import Cell, fingerprint, pair_up, text_of
from workbook.merge import note

SETTINGS = "jupytext.toml"
SETTINGS_START = b"# Saving a notebook also saves its .py twin"
BOTH_HALVES = (
    "You had changed the cell above in this notebook, and differently in the lecture's .py file. "
    "The version from the .py file is below. Delete this note and the one that you do not need."
)


def is_paired(folder: Path, record: dict[str, Any]) -> bool:
    """Whether the folder has the pairing settings that format 1 put there."""
    path = folder / SETTINGS
    return path.is_file() and (
        record.get("format") == 1 or path.read_bytes().startswith(SETTINGS_START)
    )


def is_as_given(script: Path, record: dict[str, Any]) -> bool:
    mark = hashlib.sha256(script.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
    return record.get("files", {}).get(script.name) == mark


def script_cells(script: Path) -> list[Cell]:
    import jupytext  # slow to load, and needed only once for a folder

    cells = jupytext.reads(script.read_text(encoding="utf-8-sig"), fmt="py:percent").cells
    return [cell | {"id": "script"} for cell in cells if text_of(cell)]


def _lines(cells: Sequence[Cell]) -> list[str]:
    return [line.strip() for cell in cells for line in text_of(cell).splitlines() if line.strip()]


def only_repeats(script: Path, cells: Sequence[Cell]) -> bool:
    """Whether the script is one that jupytext wrote from these cells."""
    marked = script.read_bytes().startswith(b"# %%") or not script.read_bytes().strip()
    return marked and _lines(script_cells(script)) == _lines(cells)


def with_script_edits(cells: Sequence[Cell], script: Sequence[Cell]) -> list[Cell]:
    """A lecture's cells, with whatever the student wrote only in its script."""
    pairs = pair_up(script, cells)
    groups: list[list[Cell]] = [[], *([cell] for cell in cells)]
    ids, group = {cell.get("id") for cell in cells}, groups[0]
    for i, written in enumerate(script):
        if i in pairs:
            group = groups[pairs[i] + 1]
        if fingerprint(written) in ids or (i in pairs and _lines([written]) == _lines(group[:1])):
            continue  # it is as we gave it, or as the notebook has it
        if i not in pairs:
            group.append(written)
        elif fingerprint(group[0]) == group[0].get("id"):
            group[0] = written | {"id": group[0]["id"]}
        else:
            group += [note(BOTH_HALVES), written]
    return [cell for group in groups for cell in group]


def notebooks_under(folder: Path, but: Path) -> Iterator[Path]:
    """Every notebook that the folder's settings paired, outside hidden folders and `but`."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [f for f in folders if not f.startswith(".") and Path(parent, f) != but]
        yield from (Path(parent, name) for name in sorted(names) if name.endswith(".ipynb"))
