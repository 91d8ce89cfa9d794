"""Write a command's files for a lecturer, who may have edited the ones from the last run."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from widgets.files import write_whole
from workbook.errors import CommandError


def file_names(students: Iterable[str]) -> dict[str, str]:
    """For each student, a name that every system can give a file, and that no other student has."""
    names: dict[str, str] = {}
    taken = {"con", "prn", "aux", "nul"}  # Windows keeps these for itself
    for student in students:
        name = stem = re.sub(r"[\W_]+", "_", student).strip("_")[:60] or "student"
        while name.casefold() in taken:
            name = f"{stem}_{len(taken)}"
            stem = name
        taken.add(name.casefold())
        names[student] = name
    return names


def write_files(contents: Mapping[Path, bytes], force: bool) -> None:
    """All the files or none. One that holds something else is replaced only with `force`."""
    different = [p for p, content in contents.items() if p.exists() and p.read_bytes() != content]
    if different and not force:
        more = f" and {len(different) - 1} more" * (len(different) > 1)
        raise CommandError(
            f"Nothing was written, since it would overwrite {different[0]}{more}. "
            "Choose another --out, or add --force."
        )
    try:
        for path in contents:
            path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(contents)
    except OSError as error:
        raise CommandError(f"Cannot write ({error}). Choose another folder with --out.") from error
