"""Find each student's notebooks, and the lecture or lab that each one is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from widgets.course import LABS, LECTURES, Lab, Lecture
from workbook.cells import Cell, exercise_of, text_of
from workbook.files import shipped_lectures
from workbook.folder import BACKUPS
from workbook.notebooks import parse

UNITS: list[Lecture | Lab] = [*LECTURES, *LABS]
LARGEST = 200e6  # bytes


@dataclass
class Work:
    path: Path
    unit: Lecture | Lab
    cells: list[Cell]  # the code cells
    files: list[Path]  # the student's data beside it

    @property
    def is_untouched(self) -> bool:
        return set(map(text_of, self.cells)) <= set(map(text_of, _our_cells(self.unit)))

    def sources(self) -> list[str]:
        """Each cell's code. An answer cell whose check was deleted gets ours back."""
        present = set(map(exercise_of, self.cells))
        checks = {
            cell["id"]: found[0]
            for cell in _our_cells(self.unit)
            if exercise_of(cell) not in present
            and (found := re.search(r"(?m)^\w+\.\w+\.check\(\w+\)", text_of(cell)))
        }
        return [f"{text_of(cell)}\n{checks.get(cell.get('id'), '')}" for cell in self.cells]


@dataclass
class Student:
    name: str
    works: list[Work] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def _code(content: bytes) -> list[Cell]:
    return [cell for cell in parse(content)["cells"] if cell["cell_type"] == "code"]


@cache
def _our_cells(unit: Lecture | Lab) -> list[Cell]:
    return _code((shipped_lectures() / unit.notebook).read_bytes())


def _unit_of(cells: list[Cell]) -> Lecture | Lab | None:
    """By the exercises that it imports, since students and platforms rename files."""
    code = "\n".join(map(text_of, cells))
    topics = re.findall(r"(?m)^from widgets\.(?:practice|labs) import (\w+)", code)
    return next((unit for topic in topics for unit in UNITS if unit.topic == topic), None)


def _read(student: Student, path: Path, files: list[Path]) -> None:
    try:
        if path.stat().st_size > LARGEST:
            raise ValueError("it is too large")
        cells = _code(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        student.notes.append(f"{path.name} is damaged, or is not a notebook.")
        return
    if unit := _unit_of(cells):
        student.works.append(Work(path, unit, cells, files))
    elif any(map(exercise_of, cells)) or path.stem == student.name:
        student.notes.append(f"{path.name} does not import the exercises of any lecture or lab.")


def students_in(folder: Path, but: Path) -> Iterator[Student]:
    """A subfolder or a file is one student."""
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith((".", "__MACOSX")) or entry.resolve() == but.resolve():
            continue
        student = Student(entry.name if entry.is_dir() else entry.stem)
        if not entry.is_dir():
            _read(student, entry, [])
        for path in sorted(entry.rglob("*.[iI][pP][yY][nN][bB]")):
            if not any(part[0] == "." or part == BACKUPS for part in path.relative_to(entry).parts):
                beside = (p for p in path.parent.iterdir() if p.suffix.lower() != ".ipynb")
                _read(student, path, [p for p in beside if p.is_file() and p.name[0] != "."])
        if not student.works and not student.notes:
            student.notes.append("There is no lecture or lab in this folder.")
        yield student
