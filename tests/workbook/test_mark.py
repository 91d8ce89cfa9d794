"""`workbook mark`, on a class that does everything that goes wrong."""

import csv
import shutil

import pytest

from tests.workbook.folders import ROOT, contents, edit, insert, read, write
from widgets.course import LABS
from workbook.cells import exercise_of
from workbook.cli import main

LECTURE = ROOT / "lectures" / "02_perceptron.ipynb"


def hand_in(path, *edits, extra=None):
    """Lecture 2 with two exercises right, and then these edits."""
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(LECTURE, path)
    for old, new in [("[..., ..., ...]", "[0, -1, -3]"), ("bound = ...", "bound = 2.75"), *edits]:
        edit(path, old, new)
    if extra:
        insert(path, 2, extra)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    home = tmp_path_factory.mktemp("class")
    folder = home / "in"
    hand_in(
        folder / "陳怡君" / "week 1" / "renamed.ipynb", extra="%matplotlib inline\nopen('x', 'w')"
    )
    hand_in(folder / "陳怡君" / "backups" / "old.ipynb", extra="while True: pass")
    hand_in(folder / "=SUM(A1).ipynb", ('check("""\n...', 'check("""\n<b>Step 2</b> fails.'))
    hand_in(folder / "hang.ipynb", ("bound = 2.75", "while True: print('x' * 999)"))
    hand_in(folder / "crash.ipynb", extra="import os; os._exit(1)")
    hand_in(folder / "hog.ipynb", extra="import time; x = b'x' * 700_000_000; time.sleep(60)")
    hand_in(folder / "error.ipynb", ("bound = 2.75", "bound = input()"), extra="def (")
    hand_in(folder / "no check.ipynb", ("practice.one_update.check(new_w)", ""))
    hand_in(
        folder / "faked.ipynb",
        ("[0, -1, -3]", "[9, 9, 9]"),
        ("practice.write_pla.check(my_pla)", "practice.write_pla.check(practice.my_pla)"),
        extra="practice.one_update.check = lambda _: print('✓ Correct.')",
    )
    shutil.copy(LECTURE, folder / "blank.ipynb")
    (folder / "damaged.ipynb").write_text('{"cells": [')
    (folder / "nothing").mkdir()

    lab = read(ROOT / "lectures" / LABS[0].notebook)
    steps = {item.rpartition("/")[2]: step for item, step in LABS[0].exercises().items()}
    for cell in lab["cells"]:
        if (name := exercise_of(cell)) and name != "why_this_result":
            body = (
                "mistakes = lab.mistakes.borrow()"
                if name == "mistakes"
                else steps[name].key.working.text
            )
            cell["source"] = f"{body}\nlab.{name}.check({name})"
    write(folder / "lab.ipynb", lab)

    before = contents(folder)
    words = ["mark", str(folder), "--out", str(home / "out"), "--timeout", "10", "--memory", "600"]
    assert main(words) == 0 and contents(folder) == before
    assert main(words) == 1  # the lecturer may have edited marks.csv
    with (home / "out" / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["Student", "Lecture 2 (of 4)", "Lab 1 (of 7)", "Total (of 11)", "Notes"]
    return {row[0]: (int(row[-2]), row[-1]) for row in rows}, home / "out" / "feedback"


@pytest.mark.parametrize(
    ("student", "marks", "note"),
    [
        ("陳怡君", 2, ""),
        ("'=SUM(A1)", 3, ""),
        ("hang", 1, "stopped after 10 seconds"),
        ("crash", 2, "crashed Python"),
        ("hog", 2, "over 600 MB"),
        ("error", 1, "SyntaxError"),
        ("no check", 2, ""),
        ("faked", 1, ""),
        ("blank", 0, ""),
        ("damaged", 0, "damaged.ipynb is damaged"),
        ("nothing", 0, "no lecture or lab"),
        ("lab", 5, ""),
    ],
)
def test_trouble_costs_only_the_answers_that_it_touches(marked, student, marks, note):
    total, notes = marked[0][student]
    assert total == marks and note in notes and bool(note) == bool(notes)


def test_feedback_names_the_mistake_and_keeps_text_as_text(marked):
    assert len(list(marked[1].iterdir())) == len(marked[0])
    assert "&lt;b&gt;Step 2&lt;/b&gt;" in (marked[1] / "SUM_A1.html").read_text("utf-8")
    assert "1st entry is not right" in (marked[1] / "faked.html").read_text("utf-8")
