"""Mark a class, and write the table of marks and each student's feedback."""

import csv
import io
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from widgets.course import Lab, Lecture
from widgets.papers.pages import page
from widgets.sheet import sheet
from widgets.text import html
from workbook.cells import text_of
from workbook.errors import CommandError
from workbook.marking.submissions import UNITS, Student, Work, students_in
from workbook.marking.supervisor import Limits, Results, run_notebook
from workbook.output import file_names, write_files

EARNS_A_MARK = ("right", "unmarked")  # an explanation earns its mark by being written


@dataclass
class Marked:
    work: Work
    results: Results

    @property
    def marks(self) -> int:
        return sum(status in EARNS_A_MARK for status, _ in self.results.answers.values())

    @property
    def faults(self) -> list[str]:
        def cell(n: int) -> str:
            first_line = text_of(self.work.cells[n]).partition("\n")[0][:50] if n >= 0 else ""
            return f"{self.work.path.name}, code cell {n + 1} ({first_line})"

        return [f"{cell(n)}: {why}" for n, why in sorted(self.results.faults.items())]


def _title(unit: Lecture | Lab) -> str:
    return f"{type(unit).__name__} {unit.number}"


def _best(student: Student, limits: Limits) -> dict[Lecture | Lab, Marked]:
    """The student's best copy of each notebook that they have worked in."""
    best: dict[Lecture | Lab, Marked] = {}
    for work in student.works:
        if not work.is_untouched:
            marked = Marked(work, run_notebook(work.unit, work.sources(), work.files, limits))
            best[work.unit] = max(best.get(work.unit, marked), marked, key=lambda m: m.marks)
    return best


def _feedback(student: Student, marked: dict[Lecture | Lab, Marked]) -> str:
    sections = []
    for unit, done in marked.items():
        names = [item.rpartition("/")[2] for item in unit.exercises()]
        sections.append(
            f"<h2>{_title(unit)}. {html(unit.title)}: {done.marks} of {len(names)}</h2>"
        )
        sections.append(sheet(*done.faults).html)
        for name in names:
            missing = "", "<p>No answer reached the checker.</p>"
            sections.append(f"<h3>{name}</h3>{done.results.answers.get(name, missing)[1]}")
    opening = sheet(*student.notes, "" if marked else "No answers were found.")
    return page(f"Feedback for {student.name}", opening.html, sections)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _table(students: Sequence[Student], results: Sequence[dict[Lecture | Lab, Marked]]) -> bytes:
    units = [unit for unit in UNITS if any(unit in marked for marked in results)]
    most = [len(unit.exercises()) for unit in units]
    text = io.StringIO()
    table = csv.writer(text)
    headings = [f"{_title(unit)} (of {n})" for unit, n in zip(units, most, strict=True)]
    table.writerow(["Student", *headings, f"Total (of {sum(most)})", "Notes"])
    for student, marked in zip(students, results, strict=True):
        marks = [marked[unit].marks if unit in marked else 0 for unit in units]
        notes = " ".join([*student.notes, *(f for done in marked.values() for f in done.faults)])
        table.writerow([_as_text(student.name), *marks, sum(marks), _as_text(notes[:1000])])
    return text.getvalue().encode("utf-8-sig", "replace")  # the mark at its start is for Excel


def mark_class(folder: Path, out: Path, limits: Limits, force: bool) -> str:
    if not folder.is_dir():
        raise CommandError(f"{folder} is not a folder. If it is a zip file, unpack it first.")
    if (out / "marks.csv").exists() and not force:
        raise CommandError(f"{out / 'marks.csv'} exists. Choose another --out, or add --force.")
    students: dict[str, Student] = {}
    for found in students_in(folder, but=out):
        if (student := students.setdefault(found.name, found)) is not found:
            student.works += found.works
            student.notes += found.notes
    if not students:
        raise CommandError(f"{folder} is empty. It needs a subfolder or a file for each student.")

    results = []
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        for marked in pool.map(lambda student: _best(student, limits), students.values()):
            results.append(marked)
            print(
                f"\rMarked {len(results)} of {len(students)}", end="", file=sys.stderr, flush=True
            )
    finally:
        pool.shutdown(cancel_futures=True)
        print(file=sys.stderr)

    files = {out / "marks.csv": _table(list(students.values()), results)}
    for (name, file), marked in zip(file_names(students).items(), results, strict=True):
        feedback = _feedback(students[name], marked)
        files[out / "feedback" / f"{file}.html"] = feedback.encode(errors="replace")
    write_files(files, force)
    return f"Wrote {out / 'marks.csv'}, and a page for each student in {out / 'feedback'}."
