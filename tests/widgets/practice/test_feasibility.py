"""The answers to lecture 4's drills and exercises, by another route."""

import re
from math import ceil, log

from tests.lectures.pencil import check, three_decimals
from widgets.checker import Blank
from widgets.practice.drills.feasibility import sample_size_drill


def test_drill_keys():
    def solve(problem, r):
        text = problem.statement.text.replace(",", "")
        M, eps, delta, more = map(float, re.findall(r"(?:=|for) (\d+(?:\.\d+)?)", text))
        top, divisor = r(log(2 * M / delta)), 2 * eps**2
        return top, divisor, ceil(top / divisor), ceil(r(log(2 * more / delta)) / divisor)

    check(sample_size_drill, solve, three_decimals)


def test_the_drill_wants_a_whole_number_rounded_up():
    least = sample_size_drill.problem(2).blanks[3]
    assert least.answer == 113
    assert [least.judge(N).status for N in ("113", "112", "112.1")] == ["right", "wrong", "wrong"]
    assert "whole number" in Blank("N", 113, slack=2).judge("112.1").message
