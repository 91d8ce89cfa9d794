"""Bring a student's folder up to date, without losing any of their work.

Each notebook carries its own stamp, and each step is one whole-file write, made after its backup.
So a run can be killed at any moment, and the next run finishes it.
"""

import json
from datetime import datetime
from pathlib import Path
from typing import Any

from widgets.files import MARKER, clear_drafts, students_folder_around, write_whole
from workbook import notebooks, pairs
from workbook.cells import text_of, unused_id
from workbook.files import USUAL_FOLDER, lecture_notebooks
from workbook.merge import MARK, merge
from workbook.report import Outcome, Report
from workbook.running import open_notebooks

BACKUPS = "backups"


def students_folder(named: Path | None) -> Path:
    """The folder named; or else the student's folder that we are in; or else the usual one."""
    if named is not None:
        return named.expanduser().absolute()
    usual = Path.cwd() / USUAL_FOLDER
    return students_folder_around(usual) or usual


def update_folder(source: Path, folder: Path) -> Report:
    """Give the folder each lecture in `source`, merged with the student's work on it."""
    folder.mkdir(parents=True, exist_ok=True)
    return Report() if folder.samefile(source) else Update(source, folder).run()


def read_record(folder: Path) -> dict[str, Any]:
    """What the last run noted about the folder. Losing it loses nothing but a message's wording."""
    try:
        record = json.loads((folder / MARKER).read_bytes())
        notebooks.is_newer(record), dict(record.get("files", {})), set(record.get("lectures", []))
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        return {}
    return record


class Update:
    def __init__(self, source: Path, folder: Path) -> None:
        self.originals = {
            folder / path.relative_to(source): path for path in lecture_notebooks(source)
        }
        self.folder, self.report, self.record = folder, Report(), read_record(folder)
        self.is_open = open_notebooks(folder)
        self.paired = pairs.is_paired(folder, self.record)
        self.earlier = {*self.record.get("lectures", ()), *self.record.get("files", ())}

    def run(self) -> Report:
        if notebooks.is_newer(self.record):
            self.report.add(Outcome.NEWER, "the whole folder")
            return self.report
        clear_drafts(self.folder)
        found = pairs.notebooks_under(self.folder, self.folder / BACKUPS) if self.paired else ()
        for path in dict.fromkeys([*self.originals, *found]):
            try:
                outcome = self._lecture(path) if path in self.originals else self._unpair(path)
            except ValueError:
                outcome = Outcome.DAMAGED if path in self.originals else None
            if outcome:
                self.report.add(outcome, path.stem)
        if self.paired and Outcome.OPEN in self.report.names:
            return self.report  # the next run still needs the record and settings of format 1
        if self.paired:
            self._back_up(self.folder / pairs.SETTINGS)
            (self.folder / pairs.SETTINGS).unlink()
        record = notebooks.this_release() | {"lectures": [path.name for path in self.originals]}
        if record != self.record:
            write_whole({self.folder / MARKER: json.dumps(record, indent=1).encode()})
        return self.report

    def _lecture(self, path: Path) -> Outcome | None:
        lecture = notebooks.parse(self.originals[path].read_bytes())
        content = path.read_bytes() if path.exists() else b""
        theirs = notebooks.parse(content) if content.strip() else None
        stamp = notebooks.stamp_of(theirs) if theirs else {}
        script = path.with_suffix(".py")
        has_twin = script.is_file() and (self.paired or bool(theirs and not stamp))
        is_current = stamp.get("edition") == notebooks.edition(lecture)
        if is_current and not has_twin:
            return None
        if notebooks.is_newer(stamp):
            return Outcome.NEWER
        if path.exists() and self.is_open(path):
            return Outcome.OPEN

        script_changed = has_twin and not pairs.is_as_given(script, self.record)
        if script_changed and (theirs is None or stamp):
            self._back_up(script)
            self.report.add(Outcome.SCRIPT_ONLY, path.stem)
        outcome = None
        if theirs is None:
            is_new = not path.exists() and path.name not in self.earlier
            outcome = Outcome.ADDED if is_new else Outcome.RESTORED
            path.parent.mkdir(exist_ok=True)
            write_whole({path: notebooks.students_copy(lecture, lecture["cells"], {})})
        elif not is_current:
            outcome = self._merge(path, theirs, lecture, script_changed and not stamp)
        if has_twin:
            script.unlink()
        return outcome

    def _merge(
        self, path: Path, theirs: notebooks.Notebook, lecture: notebooks.Notebook, twin: bool
    ) -> Outcome:
        cells, given = theirs["cells"], notebooks.given_cells(theirs)
        if twin:
            cells = pairs.with_script_edits(cells, pairs.script_cells(path.with_suffix(".py")))
            self._back_up(path.with_suffix(".py"))
        merged = merge(cells, lecture["cells"], given)
        if merged.kept:
            self._back_up(path)
        write_whole({path: notebooks.students_copy(lecture, merged.cells, theirs["metadata"])})
        if any(MARK in text_of(cell) for cell in merged.cells):
            return Outcome.MARKED
        return Outcome.MERGED if merged.kept else Outcome.UPDATED

    def _unpair(self, path: Path) -> Outcome | None:
        """Free one of the student's own notebooks from its script."""
        if self.is_open(path):
            return Outcome.OPEN
        notebook, script = notebooks.parse(path.read_bytes()), path.with_suffix(".py")
        if notebook["metadata"].pop("jupytext", None) is not None:
            self._back_up(path)
            write_whole({path: notebooks.serialise(notebook)})
        if not script.is_file():
            return None
        if not pairs.only_repeats(script, notebook["cells"]):
            return Outcome.TWO_FILES
        self._back_up(script)
        script.unlink()
        return Outcome.TWIN

    def _back_up(self, path: Path) -> None:
        if self.report.backups is None:
            taken = {other.name for other in self.folder.glob(f"{BACKUPS}/*")}
            name = unused_id(f"{datetime.now():%Y-%m-%d_%H-%M-%S}", taken)
            self.report.backups = self.folder / BACKUPS / name
        copy = self.report.backups / path.relative_to(self.folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        write_whole({copy: path.read_bytes()})
