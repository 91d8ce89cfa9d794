"""Where the lectures are."""

from pathlib import Path


def shipped_lectures() -> Path:
    """The lectures inside an installed wheel, or else those of this checkout."""
    package = Path(__file__).resolve().parent
    packaged = package / "lectures"
    return packaged if packaged.is_dir() else package.parent / "lectures"


def lecture_scripts(folder: Path) -> list[Path]:
    """Every NN_topic.py in the folder, in course order."""
    return sorted(folder.glob("[0-9][0-9]_*.py"))
