"""An update brings the current text, and the student's work stays in its place."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.workbook.folders import contents, edit, insert, publish, read, texts, write
from widgets.files import MARKER
from workbook.cli import main
from workbook.folder import students_folder, update_folder
from workbook.merge import BOTH_CHANGED, MARK, PLACE_GONE
from workbook.report import Outcome

INTRO, ASK_A, ASK_B = "Lines separate points.", "Find the first weight.", "Count every mistake."
A, B = "a = ...\npractice.a.check(a)", "b = ...\npractice.b.check(b)"
MY_A = A.replace("...", "42")
BOTH, GONE = (f"> {MARK} {text}" for text in (BOTH_CHANGED, PLACE_GONE))


class Course:
    def __init__(self, home):
        self.ours = home / "lectures" / "01_first.ipynb"
        self.folder = home / "機器 學習" / "my lectures"
        self.mine = self.folder / self.ours.name
        self.ours.parent.mkdir()

    def update(self):
        return dict(update_folder(self.ours.parent, self.folder).names)

    def release(self, *sources):
        """Publish new text, and give the one outcome of updating to it."""
        publish(self.ours, *sources)
        (outcome,) = self.update()
        return outcome

    def backups(self):
        return [path.read_bytes() for path in sorted(self.folder.glob("backups/*/*"))]


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    assert course.release(INTRO, ASK_A, A, ASK_B, B) == Outcome.ADDED
    return course


def test_with_no_new_text_nothing_is_written(course):
    edit(course.mine, "a = ...", "a = 42")
    before = contents(course.folder)
    assert course.update() == {} and contents(course.folder) == before


def test_running_and_saving_is_not_editing(course):
    notebook = read(course.mine)
    notebook["cells"][2] |= {"execution_count": 7, "source": A.replace("\n", "\r\n") + "\n"}
    notebook["metadata"]["language_info"] = {"name": "python"}
    write(course.mine, notebook)
    insert(course.mine, 5, "")  # Shift+Enter on the last cell
    assert course.release(INTRO, "a = [...]\npractice.a.check(a)") == Outcome.UPDATED
    assert texts(course.mine) == texts(course.ours) and not course.backups()


def test_a_corrected_output_arrives(course):
    lecture = read(course.ours)
    lecture["cells"][2]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "0.92"}]
    write(course.ours, lecture)
    assert course.update() == {Outcome.UPDATED: ["01_first"]}
    assert read(course.mine)["cells"] == lecture["cells"]


def test_an_answer_and_its_helper_follow_their_exercise(course):
    edit(course.mine, "a = ...", "a = 42")
    insert(course.mine, 2, "helper = 1")
    insert(course.mine, 1, "My note")
    before = course.mine.read_bytes()
    assert course.release(ASK_B, B, "Other words now.", A, INTRO) == Outcome.MERGED
    wanted = [ASK_B, B, "Other words now.", "helper = 1", MY_A, INTRO, "My note"]
    assert texts(course.mine) == wanted and course.backups() == [before]


def test_where_both_changed_a_cell_both_are_shown_and_theirs_runs_last(course):
    edit(course.mine, "a = ...", "a = 42")
    new = "weight = ...\npractice.a.check(weight)"
    assert course.release(INTRO, ASK_A, new) == Outcome.MARKED
    assert texts(course.mine) == [INTRO, ASK_A, new, BOTH, MY_A]
    assert course.release(ASK_A, new, INTRO) == Outcome.MARKED
    assert texts(course.mine) == [ASK_A, new, BOTH, MY_A, INTRO]


def test_work_whose_place_has_gone_is_kept_and_marked(course):
    edit(course.mine, "a = ...", "a = 42")
    insert(course.mine, 3, "print(a)")
    assert course.release(INTRO, B) == Outcome.MARKED
    assert texts(course.mine) == [INTRO, GONE, MY_A, "print(a)", B]


def test_a_cut_and_pasted_answer_is_still_the_answer(course):
    notebook = read(course.mine)
    del notebook["cells"][2]
    write(course.mine, notebook)
    insert(course.mine, 0, MY_A)
    assert course.release(ASK_B, B, ASK_A, A) == Outcome.MERGED
    assert texts(course.mine) == [ASK_B, B, ASK_A, MY_A]


def test_a_deleted_cell_returns_only_when_it_is_corrected(course):
    notebook = read(course.mine)
    del notebook["cells"][0]
    write(course.mine, notebook)
    course.release(INTRO, A)
    assert texts(course.mine) == [A]
    course.release("Lines separate some points.", A)
    assert texts(course.mine) == texts(course.ours)


def test_a_copied_file_is_whole_and_merges_in_another_folder(course, tmp_path):
    edit(course.mine, "a = ...", "a = 42")
    publish(course.ours, A, INTRO)
    update_folder(course.ours.parent, other := tmp_path / "other")
    shutil.copy2(course.mine, other)
    update_folder(course.ours.parent, other)
    assert texts(other / course.mine.name) == [MY_A, INTRO]


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_deleted_or_empty_lecture_is_restored(course, spoil):
    spoil(course.mine)
    assert course.update() == {Outcome.RESTORED: ["01_first"]}
    assert texts(course.mine) == texts(course.ours)


@pytest.mark.parametrize(
    "content",
    [
        b'{"cells": [{"sou',
        b"\xff\x00{",
        b"[]",
        b'{"cells": [1]}',
        b'{"cells": [{"source": "a"}]}',
        b'{"cells": [], "metadata": {"workbook": {"release": "?"}}}',
    ],
)
def test_a_damaged_lecture_is_left_alone(course, content):
    course.mine.write_bytes(content)
    assert course.release(INTRO) == Outcome.DAMAGED and course.mine.read_bytes() == content


@pytest.mark.parametrize("newer", [{"format": 3}, {"release": "99.0"}])
def test_what_a_newer_release_wrote_is_left_alone(course, newer):
    notebook = read(course.mine)
    notebook["metadata"]["workbook"] |= newer
    write(course.mine, notebook)
    assert course.release(INTRO) == Outcome.NEWER and read(course.mine) == notebook
    write(course.folder / MARKER, newer)
    course.mine.unlink()
    assert course.update() == {Outcome.NEWER: ["the whole folder"]} and not course.mine.exists()


@pytest.mark.parametrize("record", [b"", b"[]", b"\xff", b'{"files": 3}'])
def test_the_folders_record_is_not_needed(course, record):
    edit(course.mine, "a = ...", "a = 42")
    (course.folder / MARKER).write_bytes(record)
    assert course.release(A) == Outcome.MERGED and texts(course.mine) == [MY_A]


def test_the_students_own_files_are_untouched(course):
    own = {"01_first.py": "# %%\nexported", "jupytext.toml": "", "hw.ipynb": "{}", ".a.part": "b"}
    for name, text in own.items():
        (course.folder / name).write_text(text)
    (course.folder / ".01_first.ipynb.123.part").write_text("left by a killed run")
    course.release(INTRO)
    assert {name: (course.folder / name).read_text() for name in own} == own
    assert len(list(course.folder.iterdir())) == len(own) + 2


def test_the_originals_are_never_updated(course):
    before = contents(course.ours.parent)
    assert not update_folder(course.ours.parent, course.ours.parent / ".." / "lectures").lines()
    assert contents(course.ours.parent) == before


def test_inside_the_folder_the_command_means_that_folder(course, tmp_path, monkeypatch):
    (course.folder / "notes").mkdir()
    for place in (course.folder, course.folder / "notes"):
        monkeypatch.chdir(place)
        assert students_folder(None).samefile(course.folder)
    monkeypatch.chdir(tmp_path)
    assert students_folder(None) == Path.cwd() / "my-lectures"


def test_the_command_gives_notebooks_only_and_prints_in_any_encoding(tmp_path, capsys):
    folder = tmp_path / "講義"
    words = [sys.executable, "-c", "from workbook.cli import main; main()", "update", folder]
    said = subprocess.check_output(words, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert len(said.splitlines()) == 2 and b"Added: 00_start_here, " in said
    assert {path.suffix for path in folder.iterdir() if path.name != MARKER} <= {".ipynb", ""}
    assert not any("jupytext" in read(path)["metadata"] for path in folder.glob("*.ipynb"))
    assert main(["update", str(folder)]) == 0 and "up to date" in capsys.readouterr().out
