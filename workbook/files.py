"""Where the lectures are, and how to write a file without ever leaving half of it."""

import os
from collections.abc import Mapping
from pathlib import Path


def shipped_lectures() -> Path:
    """The lectures inside an installed wheel, or else those of this checkout."""
    package = Path(__file__).resolve().parent
    packaged = package / "lectures"
    return packaged if packaged.is_dir() else package.parent / "lectures"


def lecture_scripts(folder: Path) -> list[Path]:
    """Every NN_topic.py in the folder, in course order."""
    return sorted(folder.glob("[0-9][0-9]_*.py"))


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
