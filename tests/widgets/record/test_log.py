"""The record keeps what was done, and only in a student's folder."""

import json
import subprocess
import sys

import pytest

from widgets.files import MARKER
from widgets.labs import pla_and_pocket as lab
from widgets.practice import perceptron as practice
from widgets.practice.drills import mixed_drill
from widgets.practice.drills.perceptron import pla_drill
from widgets.quiz.questions import Asked
from widgets.record import log
from widgets.record.log import Record


@pytest.fixture
def record(tmp_path, monkeypatch):
    """A cell that JupyterLab runs, in a folder inside the student's."""
    (tmp_path / MARKER).touch()
    (tmp_path / "labs").mkdir()
    monkeypatch.chdir(tmp_path / "labs")
    monkeypatch.setattr(log, "running_cell", lambda: "a cell")
    return Record.here()


def outcomes(record):
    return [event.outcome for event in record.events()]


def test_without_an_editor_or_a_students_folder_there_is_no_record(record, monkeypatch):
    record.note("a/exercise/b", "right")
    with monkeypatch.context() as patch:
        patch.setattr(log, "running_cell", lambda: None)  # as under nbval and `workbook build`
        practice.one_update.check([0, -1, -3])
        assert Record.here().events() == []
    (record.home / MARKER).unlink()
    practice.one_update.check([0, -1, -3])
    assert len(record.events()) == 1


def test_run_all_is_not_practice(record):
    for answer in (..., [2, 5, 1], [0, -1, -3]):
        for _ in range(3):
            practice.one_update.check(answer)
            practice.write_pla.check(practice.my_pla if answer is ... else ...)
            pla_drill().view()
    assert outcomes(record) == ["right", "wrong", "right"]
    assert record.events()[1].mistakes[0].startswith("You added x")


def test_help_is_noted_until_the_answer_is_right(record):
    stuck = practice.one_update.check(...)
    assert "Put x₀ = 1" not in stuck._live().html
    for _ in range(5):
        stuck.open_next()
    assert "So w becomes" in stuck._live().text
    practice.one_update.check([0, -1, -3]).open_next()
    assert outcomes(record) == ["hint", "hint", "solution", "right"]


def test_a_lab_saves_no_solution_and_notes_a_borrowed_step_once(record):
    assert "column_stack" not in lab.add_bias.check(lambda X: X).html
    for _ in range(2):
        lab.add_bias.check(lab.add_bias.borrow())
    assert outcomes(record) == ["wrong", "solution"]


def test_a_question_hides_its_reasons_until_a_choice_is_made(record):
    question = practice.questions.questions[1]
    asked = Asked([question], record)
    keys = {choice: f"0-{k}" for k, choice in enumerate(question.choices())}
    assert question.right[1] not in asked.page.html
    for choice in ("It doubles", "It doubles", "It stays the same", "It halves"):
        asked.page.press(keys[choice])
    assert outcomes(record) == ["wrong", "right"] and question.right[1] in asked.page.html


def test_a_drill_notes_each_try_and_reopens_where_it_was_left(record):
    view = pla_drill().view()
    view.renew()
    view.fields[0].value = "1"
    view.fields[1].value = ", ".join(map(str, next(iter(view.problem.blanks[1].mistakes.values()))))
    view.check()
    view.check()
    view.reveal()
    assert outcomes(record) == ["wrong", "solution"] and record.events()[0].mistakes

    again = pla_drill().view()
    assert again.number.value == view.number.value != 1
    assert [field.value for field in again.fields] == [field.value for field in view.fields]
    assert pla_drill(7).view().number.value == 7 and mixed_drill([17]).view().number.value == 1
    for path in record.home.glob("record/place-*"):
        path.write_text('{"format": 1, "place": {"number": "x"')
    assert pla_drill().view().number.value == 1


def test_a_damaged_or_later_line_costs_only_itself(record):
    record.note("a/drill/b", "right")
    (path,) = record.home.glob("record/*.jsonl")
    good = json.loads(path.read_text())
    odd = [
        good | {"format": 2},
        good | {"time": "soon"},
        good | {"item": 3},
        good | {"mistakes": 1},
    ]
    with path.open("ab") as file:
        file.write(b"\n".join([b"", *(json.dumps(o).encode() for o in odd), b"[]", b'\xff{"form']))
    record.note("a/drill/b", "wrong")
    assert outcomes(record) == ["right", "wrong"]


def test_two_kernels_at_once_lose_nothing(record):
    code = "import sys; from widgets.record.log import *\n"
    code += (
        "for n in range(300): Record(Path('..')).note('a/drill/b', 'right', f'{os.getpid()} {n}')"
    )
    kernels = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(2)]
    assert [kernel.wait() for kernel in kernels] == [0, 0] and len(record.events()) == 600


def test_with_no_place_to_write_everything_else_works(record):
    (record.home / "record").touch()  # a file in the folder's place
    assert practice.one_update.check([0, -1, -3]).verdict.status == "right"
    pla_drill().view().renew()
    assert record.events() == []
