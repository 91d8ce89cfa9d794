"""Keep a student's folder up to date, without ever overwriting their work.

A file is replaced only when it is provably ours: it still has the fingerprint that the record
noted when it was copied. The record is written after the files, and a file that already equals
the new version needs no record, so the next run finishes whatever an interrupted one began.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from widgets.files import write_whole
from workbook.files import lecture_scripts

RECORD = ".workbook.json"
RECORD_FORMAT = 1


@dataclass
class Changes:
    """What happened to each lecture, by name. Those with nothing to report are left out."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)  # edited, and there is a newer version
    unknown: list[str] = field(default_factory=list)  # different, and the record cannot say why


def update_copy(source: Path, folder: Path) -> Changes:
    """Add new lectures to the folder, and update those that the student has not touched."""
    changes = Changes()
    folder.mkdir(parents=True, exist_ok=True)
    if folder.samefile(source):
        return changes
    record = read_record(folder)
    for name, originals in units(source).items():
        contents = {folder / path.name: path.read_bytes() for path in originals}
        new = {path.name: fingerprint(path) for path in originals}
        present = {path.name: fingerprint(path) for path in contents if path.exists()}
        if any(mark not in (new[file], record.get(file)) for file, mark in present.items()):
            if not new.keys() <= record.keys():
                changes.unknown.append(name)
            elif not new.items() <= record.items():
                changes.outdated.append(name)
            continue
        if present != new:
            write_whole(contents)
            (changes.updated if present else changes.added).append(name)
        if not new.items() <= record.items():
            record |= new
            write_record(folder, record)
    return changes


def units(source: Path) -> dict[str, list[Path]]:
    """The files that are copied together: the pairing settings, then each lecture's pair."""
    found = {"jupytext.toml": [source / "jupytext.toml"]}
    for script in lecture_scripts(source):
        # The script goes last: jupytext is wary of a notebook that is newer than its script.
        found[script.stem] = [
            path for path in (script.with_suffix(".ipynb"), script) if path.exists()
        ]
    return found


def fingerprint(path: Path) -> str:
    """A hash that changes with any edit or new output, but not when a notebook is only opened.

    JupyterLab notes the Python version in a notebook that it opens, and saves that by itself.
    """
    content = path.read_bytes()
    if path.suffix == ".ipynb":
        try:
            content = json.dumps(json.loads(content)["cells"], sort_keys=True).encode()
        except (ValueError, KeyError, TypeError):
            return "damaged"
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def read_record(folder: Path) -> dict[str, str]:
    """Each file's fingerprint when it was copied. A record we cannot read vouches for nothing."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    match record:
        case {"format": version, "files": dict(files)} if version == RECORD_FORMAT:
            return files
    return {}


def write_record(folder: Path, files: Mapping[str, str]) -> None:
    record = {"format": RECORD_FORMAT, "files": files}
    write_whole({folder / RECORD: json.dumps(record, indent=1, sort_keys=True).encode()})


def describe(changes: Changes) -> list[str]:
    """The lines that tell the student what happened, and what they can do about it."""
    headings = {
        "Added": changes.added,
        "Updated": changes.updated,
        "Kept as you left them, though there is a newer version": changes.outdated,
        "Kept as they are, though they differ from this version": changes.unknown,
    }
    lines = [f"{heading}: {', '.join(names)}" for heading, names in headings.items() if names]
    if changes.outdated or changes.unknown:
        lines.append(
            "To get the new version, rename yours or move it out of the folder (a lecture is two "
            "files, .ipynb and .py), then run this command again. Or get a fresh copy of "
            "everything with: workbook open ANOTHER_FOLDER"
        )
    return lines
