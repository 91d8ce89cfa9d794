"""What holds for every drill. Each lecture's own tests also solve it by another route."""

import re
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from mlcore import Table
from tests.widgets.near_misses import near_misses
from widgets.checker.compare import leaves, native
from widgets.course import LECTURES
from widgets.sheet import data_table
from widgets.text import num, plain

DRILLS = {name: drill for lecture in LECTURES for name, drill in lecture.drills().items()}
every_drill = pytest.mark.parametrize("name", DRILLS)


@cache
def problems(name):
    return [DRILLS[name].problem(number) for number in range(150)]


def key_of(problem):
    return [blank.written(blank.answer) for blank in problem.blanks]


def by_rounding(problem):
    return [blank.written(right[0]) for blank, right in problem.rounding_each_step()]


def steps(problem):
    """Each blank, with what a student who has rounded every earlier step is holding."""
    held = {}
    for blank, text in zip(problem.blanks, by_rounding(problem), strict=True):
        yield blank, held
        held[blank] = blank.holding(blank.read(text), held)


@every_drill
def test_the_printed_key_passes_and_so_does_a_student_who_rounds_each_step(name):
    for problem in problems(name)[:60]:
        for texts in (key_of(problem), by_rounding(problem)):
            assert [verdict.status for verdict in problem.mark(texts)] == ["right"] * len(texts)


@every_drill
def test_exact_values_carry_forward_to_the_exact_answer(name):
    for problem in problems(name):
        for i, blank in enumerate(problem.blanks):
            if blank.carry:
                assert set(blank.carry.sources) <= set(problem.blanks[:i])
                assert blank.carry.results({})[0] == pytest.approx(native(blank.answer), abs=1e-9)


@every_drill
def test_a_named_mistake_never_passes_and_is_named(name):
    for problem in problems(name)[:60]:
        assert any(blank.mistakes for blank in problem.blanks)
        for blank, held in steps(problem):
            for message, slip in blank.mistakes.items():
                verdict = blank.judge(blank.written(slip), held)
                assert verdict.status == "wrong" and message in verdict.message, blank


@every_drill
def test_a_neighbouring_fraction_or_a_value_a_few_percent_out_never_passes(name):
    """In any one entry. After rounded steps, the value is out from the student's own result."""
    for problem in problems(name)[:15]:
        for blank, held in steps(problem):
            values, right = leaves(native(blank.answer)), blank.options(held)
            for i, value in enumerate([] if blank.choices else values):
                carried = [leaves(native(option))[i] for option in right]
                for miss in near_misses(value):
                    text = ", ".join(map(str, [*values[:i], miss, *values[i + 1 :]]))
                    assert blank.judge(text).status == "wrong", (blank, text)
                    room = 0 if isinstance(miss, Fraction) else 0.01
                    if not np.isclose(float(miss), carried, rtol=room, atol=1e-9).any():
                        assert blank.judge(text, held).status == "wrong", (blank, text)


@every_drill
def test_the_statement_shows_the_given_values(name):
    for problem in problems(name)[:20]:
        assert problem.given
        text = re.sub(r"(?<=\d),(?=\d{3})", "", problem.statement.text)
        for value in problem.given.values():
            if isinstance(value, Table):
                assert data_table(value).html in problem.statement.html
            else:
                for leaf in leaves(native(value)):
                    shown = plain(leaf) if isinstance(leaf, str) else num(leaf)
                    assert re.search(rf"(?<![\d.]){re.escape(shown)}(?!\d)", text)


@every_drill
def test_problems_are_small_varied_and_repeatable(name):
    for problem in problems(name):
        assert 2 <= len(problem.blanks) <= 16
        assert all(blank.answer in blank.choices for blank in problem.blanks if blank.choices)
    assert len({tuple(key_of(problem)) for problem in problems(name)}) >= 20
    for number, problem in enumerate(problems(name)[:3]):
        again = DRILLS[name].problem(number)
        assert again.statement == problem.statement
        assert not re.search(r"\bnan\b|np\.", again.statement.text + again.working().text)


@every_drill
def test_the_drill_is_also_solved_by_another_route(name):
    """That test is the one that finds a blank whose `carry` was forgotten."""
    topic, _, function = name.split("/")
    tests = Path(__file__).with_name("practice") / f"test_{topic}.py"
    assert len(re.findall(rf"\b{function}\b", tests.read_text(encoding="utf-8"))) >= 2
