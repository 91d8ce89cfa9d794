"""Where the lectures are: ours, and the student's copy."""

from pathlib import Path

LABS = "labs"
USUAL_FOLDER = "my-lectures"


def shipped_lectures() -> Path:
    """The lectures inside an installed wheel, or else those of this checkout."""
    package = Path(__file__).resolve().parent
    packaged = package / "lectures"
    return packaged if packaged.is_dir() else package.parent / "lectures"


def lecture_scripts(folder: Path) -> list[Path]:
    """Every NN_topic.py in the folder, in course order."""
    return sorted(folder.glob("[0-9][0-9]_*.py"))


def lecture_notebooks(folder: Path) -> list[Path]:
    """The lectures, and then the labs."""
    return [
        path for part in (folder, folder / LABS) for path in sorted(part.glob("[0-9][0-9]_*.ipynb"))
    ]
