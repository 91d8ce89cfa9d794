"""Lecture 4: how many examples a finite hypothesis set needs."""

import math

import numpy as np

from mlcore import hoeffding_sample_size
from widgets.checker import Blank, Carry, Problem
from widgets.quiz import drill
from widgets.sheet import sheet
from widgets.text import E_IN, E_OUT, num
from widgets.worked.feasibility import sample_size_working


@drill(4, "Hoeffding sample size")
def sample_size_drill(rng: np.random.Generator) -> Problem | None:
    eps = float(rng.choice([0.02, 0.04, 0.05, 0.1, 0.15, 0.2]))
    delta = float(rng.choice([0.01, 0.02, 0.04, 0.05, 0.1]))
    M, times = int(rng.choice([1, 2, 5, 8, 10, 20, 50, 100])), int(rng.choice([10, 20, 100]))
    divisor = 2 * eps**2

    def least(top: float) -> int:
        return math.ceil(round(top / divisor, 6))

    top, more = (math.log(2 * m / delta) for m in (M, times * M))
    N, N_more = (hoeffding_sample_size(eps, delta, m) for m in (M, times * M))
    routes = round(more, 3), round(round(top, 3) + math.log(times), 3)
    if least(round(top, 3)) != N or {*map(least, routes)} != {N_more}:
        return None  # the least N is not to depend on rounding
    logarithms = {
        "That is the logarithm to base 10. Use the natural one.": top / math.log(10),
        "The 2 in 2M is missing. A sample can deviate in either direction.": top - math.log(2),
    }
    first = Blank("ln(2M/δ)", top, logarithms)
    second = Blank(
        f"ln(2M/δ) for {times * M:,} hypotheses",
        more,
        {"Multiply M, not the logarithm.": times * top},
        Carry(lambda top: top + math.log(times), first),
    )
    down = "Round up. With one example fewer, the bound is still above δ."
    blanks = [
        first,
        Blank("2ε²", divisor, {"Square ε.": 2 * eps, "Square ε alone, not 2ε.": 2 * divisor}),
        Blank(
            "The least N", N, {"Divide by 2ε², not by ε².": 2 * N, down: N - 1}, Carry(least, first)
        ),
        second,
        Blank(
            f"The least N for {times * M:,} hypotheses",
            N_more,
            {"N grows with ln M, not with M.": times * N, down: N_more - 1},
            Carry(least, second),
        ),
    ]
    statement = sheet(
        f"A hypothesis set has size M = {M}. The probability that {E_IN} and {E_OUT} differ by "
        f"more than ε = {num(eps)} for at least one hypothesis must be at most δ = {num(delta)}. "
        "Using the bound 2M·exp(−2ε²N), find the least number of examples N. "
        f"Then find it again for {times * M:,} hypotheses."
    )
    given = {"M": M, "eps": eps, "delta": delta, "larger_M": times * M}
    return Problem(
        statement, blanks, lambda: sample_size_working(eps, delta, [M, times * M]), given
    )
