"""The answers to lecture 4's drills and exercises, by another route."""

from math import ceil, log

from tests.widgets.practice.pencil import check
from widgets.practice.drills.feasibility import sample_size_drill
from widgets.practice.feasibility import lucky_coin, write_sample_size


def test_drill_keys():
    def solve(problem, r):
        M, eps, delta, larger = (problem.given[k] for k in ("M", "eps", "delta", "larger_M"))
        top, more, divisor = r(log(2 * M / delta)), r(log(2 * larger / delta)), 2 * eps**2
        return top, divisor, ceil(round(top / divisor, 6)), more, ceil(round(more / divisor, 6))

    check(sample_size_drill, solve)


def test_the_drill_wants_a_whole_number_rounded_up():
    least = sample_size_drill.problem(2).blanks[4]
    assert least.answer == 113
    assert [least.judge(N).status for N in ("113", "112", "112.1")] == ["right", "wrong", "wrong"]
    assert "whole number" in least.judge("112.1").message
    assert "Round up" in least.judge("112").message
    unrounded = write_sample_size.key.judge(lambda e, d, M: log(2 * M / d) / (2 * e**2))
    assert "whole number" in unrounded.message


def test_the_exact_probability_is_not_a_nearby_one():
    verdicts = [lucky_coin.key.judge(p).status for p in (0.47, 1 - (31 / 32) ** 20, 0.48, 0.471)]
    assert verdicts == ["right", "right", "wrong", "wrong"]
