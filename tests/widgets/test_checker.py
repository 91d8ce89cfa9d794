import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from tests.test_imports import imports
from widgets.checker import Blank, Carry, Explanation, FunctionKey, Key, Problem, guard
from widgets.checker.precision import RULE, written
from widgets.quiz import drill, exercise
from widgets.sheet import sheet


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        *[
            (3 / 7, t)
            for t in ("3/7", " 3 / 7 ", "0.429", ".4286", "0,429", "42.9%", "０．４２９", "4.29e-1")
        ],
        *[(-1, t) for t in ("-1", "−1", "– 1", "-1.0", "(-1)")],
        *[(1301, t) for t in ("1301", "1,301", "1 301", "1.301×10^3")],
        (1.557, "1,557"),
        (0.000952, "9.52 × 10⁻⁴"),
        (float("inf"), "∞"),
        *[([1, -2, 0.5], t) for t in ("1, -2, 1/2", "(1 −2 .5)", "[1;-2;0,5]", "1，-2，0.5")],
    ],
)
def test_answers_as_people_type_them(answer, text):
    assert Blank("x", answer).judge(text).status == "right"


@pytest.mark.parametrize(
    ("answer", "text", "message"),
    [
        (3 / 7, "0.43", "three decimal places"),
        (3 / 7, "0.428", "keep more digits"),
        (3 / 7, "429/1000", "exact fraction"),
        (1 / 24, "0.042", "three significant figures"),
        (1234.5678, "1235", "not right"),
        (0.0, "0.0004", "not right"),
        (113, "112.1", "whole number"),
        (2, "1e999", "whole number"),
        ([1, 2, 3, 4, 5], "1 2 3 9 5", "The 4th entry"),
        (3 / 7, "0.9", "not right"),
        (1301, "1300", "not right"),
        (0.018, "0.03", "not right"),
        (2, "1+1", "cannot be read"),
        (2, "__import__('os').getpid()", "cannot be read"),
        (102, "10²", "cannot be read"),
        (5.5, "1 1/2", "cannot be read"),
        (2, "1/0", "divides by zero"),
        (2, "nan", "cannot be read"),
        (2, "9" * 5000, "longer than"),
        ([1, 2], "1", "too few entries"),
    ],
)
def test_wrong_or_unreadable_answers(answer, text, message):
    verdict = Blank("x", answer).judge(text)
    assert verdict.status == "wrong" and message in verdict.message


def test_marking_stops_at_the_first_wrong_step():
    blanks = [Blank("a", 1), Blank("b", 2, {"Doubled.": 4}), Blank("c", 3)]
    verdicts = Problem(sheet(), blanks, sheet, {}).mark(["", "4", "9"])
    assert [(v.status, v.message) for v in verdicts[1:]] == [("wrong", "Doubled.")]


def test_a_problem_whose_mistake_looks_right_is_not_offered():
    @drill(1, "Squares")
    def squares(rng):
        x = int(rng.integers(1, 4))
        return Problem(sheet(), [Blank("x²", x * x, {"That is 2x.": 2 * x})], sheet, {})

    assert {squares.problem(n).blanks[0].answer for n in range(50)} == {1, 9}


@pytest.mark.parametrize(
    ("x", "text"),
    [
        (1 / 9, "0.111"),
        (1.0397, "1.040"),
        (0.0625, "0.0625"),
        (0.3125, "0.313"),
        (-0.5, "−0.5"),
        (1 / 300, "0.00333"),
        (1e-17, "0"),
        (12.0, "12"),
        (1234.5678, "1234.568"),
    ],
)
def test_the_key_is_written_by_the_rule(x, text):
    assert written(x) == text and Blank("x", x).judge(text).status == "right"


@pytest.mark.parametrize(
    ("first", "second", "status", "note"),
    [
        ("0.333", "33.3", "right", "33.333"),
        ("0.333", "33.333", "right", ""),
        ("0.3333", "33.33", "right", "33.333"),
        ("0.333", "33.32", "wrong", None),
        ("1/3", "33.3", "wrong", None),
        ("", "33.3", "wrong", None),
        ("", "100/3", "right", ""),
    ],
)
def test_only_the_students_own_values_are_carried_forward(first, second, status, note):
    third = Blank("p", 1 / 3)
    percent = Blank("100p", 100 / 3, carry=Carry(lambda p: 100 * p, third))
    verdict = Problem(sheet(), [third, percent], sheet, {}).mark([first, second])[1]
    assert verdict.status == status and note in (None, verdict.message)


def test_an_exercise_states_its_precision_and_holds_a_fraction_to_be_exact():
    key = Key(0.47005, {}, ["Think."], "So.")
    assert RULE in key.judge(...).message and RULE in key.judge(0.5).message
    assert [key.judge(x).status for x in (0.47, 39 / 83, "39/83")] == ["right", "wrong", "wrong"]
    assert RULE not in Key(7, {}, ["Count."], "So.").judge(...).message
    assert "within 1%" in Key(5000, {}, ["Guess."], "So.", within=0.01).judge(...).message


def test_an_explanation_is_never_called_right():
    why = exercise(lambda: Explanation("The score rises.", ["It adds y·x.", "‖x‖² > 0."]))
    for answer in ("The score rises.", "<b>nonsense</b>", "...", ..., 3):
        shown = why.check(answer)
        assert "✓" not in shown.html and "✗" not in shown.html and "rises" not in shown.text
        assert "The score rises." in shown.html.partition("<details>")[2]
        assert "2. ‖x‖²" in shown.html
    assert [why.key.judge(a).status for a in ("Because.", "\n...\n")] == ["unmarked", "blank"]


def test_tables_of_answers():
    key = Key({"a": [1, 0.5], "b": "yes"}, {}, ["Think."], "So.")
    assert key.judge({"b": "Yes", "a": np.array([1, 0.5001])}).status == "right"
    assert key.judge({"a": [1, ...], "b": "yes"}).status == "blank"
    assert "2nd entry of the entry 'a'" in key.judge({"a": (1, 0.7), "b": "yes"}).message
    assert "keys ['a', 'b']" in key.judge(3).message


def test_hints_open_one_inside_another():
    page = exercise(lambda: Key(1, {}, ["First.", "Second."], "Last.")).check(...).html
    assert page.count("<details>") == 3 and "</details>" not in page.partition("Last.")[0]


def total(x):
    return x.sum()


KEY = FunctionKey(
    reference=np.sum,
    solution=total,
    inputs=lambda rng, size: (rng.integers(1, 9, size),),
    mistakes={"That is the mean.": np.mean},
    hints=["Add."],
)


def test_a_function_is_shown_its_smallest_failure():
    verdict = KEY.judge(lambda x: x[:4].sum())
    assert verdict.status == "wrong" and verdict.detail.text.count(",") == 4
    assert KEY.judge(lambda x: sum(x) / len(x)).message == "That is the mean."


def test_unfinished_broken_and_endless_functions(monkeypatch):
    def unfinished(x):
        while ...:
            pass

    def indexes(x):
        x[...] = 2 * x
        return x.sum() / 2

    def broken(x):
        return x[99]

    def silent(x):
        x.sum()

    def endless(x):
        while len(x):
            pass

    assert KEY.judge(unfinished).status == "blank"
    assert KEY.judge(indexes).status == "right"
    assert "IndexError" in KEY.judge(broken).detail.text
    assert "return x[99]" in KEY.judge(broken).detail.text
    assert "`return` missing" in KEY.judge(silent).message
    assert "without calling it" in KEY.judge(7).message
    monkeypatch.setattr(guard, "PATIENCE", 0.05)
    assert "every loop end" in KEY.judge(endless).message


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: print('again')",
        "while True:\n  try: sum(range(99))\n  except Exception: pass",
        "return sum(1 for _ in iter(int, 1))",
    ],
)
def test_an_endless_loop_is_stopped_and_its_printing_is_cut_short(body, monkeypatch, capsys):
    monkeypatch.setattr(guard, "PATIENCE", 0.2)
    exec(f"def endless(x):\n {body}", cell := {})
    threads, stdout = set(threading.enumerate()), sys.stdout
    verdict = KEY.judge(cell["endless"])
    assert "every loop end" in verdict.message and len(verdict.detail.text) < 2500
    assert ("again" in verdict.detail.text) == ("print" in body)
    assert set(threading.enumerate()) <= threads and sys.stdout is stdout
    assert not capsys.readouterr().out


def test_a_function_that_cannot_be_stopped_does_not_hang_the_checker(monkeypatch):
    monkeypatch.setattr(guard, "PATIENCE", 0.05)
    gate = threading.Event()
    verdict = KEY.judge(lambda x: gate.wait())
    gate.set()
    assert verdict.status == "wrong" and "Restart Kernel" in verdict.message


def test_a_huge_value_gets_a_message():
    itself = []
    itself.append(itself)
    for value in (10**400, [-(10**5000)], {10**5000}, range(10**12), np.zeros(10**6), itself):
        for verdict in (KEY.judge(lambda x, v=value: v), Key(1.5, {}, [], "").judge(value)):
            assert verdict.status == "wrong" and "far too" in verdict.message
    assert "KeyError" in KEY.judge(lambda x: {}[10**5000]).detail.text
    assert "SystemExit" in KEY.judge(lambda x: sys.exit()).detail.text


def test_marking_imports_no_view():
    for path in Path(guard.__file__).parent.glob("*.py"):
        views = ("ipywidgets", "IPython", "widgets.quiz", "widgets.host", "widgets.plots")
        assert not [name for name in imports(path) if name.startswith(views)], path
