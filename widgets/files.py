"""Find a student's folder, and write files without ever leaving half of one."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

MARKER = ".workbook.json"  # marks a student's folder
DRAFT = re.compile(r"\..+\.\d+\.part")


def students_folder_around(place: Path) -> Path | None:
    return next((folder for folder in (place, *place.parents) if (folder / MARKER).is_file()), None)


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """Replace the files, but only once all of their new contents are safely on disk."""
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}.part") for path in contents}
    try:
        for path, draft in drafts.items():
            with draft.open("wb") as file:
                file.write(contents[path])
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def clear_drafts(folder: Path) -> None:
    """Delete what `write_whole` left under the folder if its process was killed."""
    for path in folder.rglob(".*.part"):
        if DRAFT.fullmatch(path.name):
            path.unlink(missing_ok=True)
