import numpy as np
import pytest

from widgets.checker import Blank, FunctionKey, Key, Problem, drill, exercise, functions
from widgets.checker.drill_view import DrillView
from widgets.practice.drills import drills_of, mixed_drill
from widgets.sheet import sheet


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        *[
            (3 / 7, t)
            for t in ("3/7", " 3 / 7 ", "0.43", ".4286", "0,43", "43%", "０．４３", "4.3e-1")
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
        (3 / 7, "0.4", "keep more digits"),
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
        ([1, 2], "1", "list of 2"),
    ],
)
def test_wrong_or_unreadable_answers(answer, text, message):
    verdict = Blank("x", answer).judge(text)
    assert verdict.status == "wrong" and message in verdict.message


def test_marking_stops_at_the_first_wrong_step():
    blanks = [Blank("a", 1), Blank("b", 2, {"Doubled.": 4}), Blank("c", 3)]
    verdicts = Problem(sheet(), blanks, sheet).mark(["", "4", "9"])
    assert [(v.status, v.message) for v in verdicts[1:]] == [("wrong", "Doubled.")]


def test_a_problem_whose_mistake_looks_right_is_not_offered():
    @drill(1, "Squares")
    def squares(rng):
        x = int(rng.integers(1, 4))
        return Problem(sheet(), [Blank("x²", x * x, {"That is 2x.": 2 * x})], sheet)

    assert {squares.problem(n).blanks[0].answer for n in range(50)} == {1, 9}


def test_a_mixed_drill_takes_each_drill_in_turn():
    view, seen = DrillView(mixed_drill([2, 17])), []
    for _ in drills_of([2, 17]):
        seen.append(view.heading.split(" (lecture")[0])
        view.renew()
    assert len(set(seen)) == len(seen) > 1


def test_tables_of_answers():
    key = Key({"a": [1, 0.5], "b": "yes"}, {}, ["Think."], "So.")
    assert key.judge({"b": "Yes", "a": np.array([1, 0.501])}).status == "right"
    assert key.judge({"a": [1, ...], "b": "yes"}).status == "blank"
    assert "['a'][1]" in key.judge({"a": (1, 0.7), "b": "yes"}).message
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
    monkeypatch.setattr(functions, "PATIENCE", 0.05)
    assert "every loop end" in KEY.judge(endless).message
