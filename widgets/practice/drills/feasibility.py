"""Lecture 4: how many examples a finite hypothesis set needs."""

import math

import numpy as np

from mlcore import hoeffding_sample_size
from widgets.checker import Blank, Problem, drill
from widgets.sheet import sheet
from widgets.text import E_IN, E_OUT, num
from widgets.worked.feasibility import sample_size_working


@drill(4, "Hoeffding sample size")
def sample_size_drill(rng: np.random.Generator) -> Problem | None:
    eps = float(rng.choice([0.02, 0.04, 0.05, 0.1, 0.15, 0.2]))
    delta = float(rng.choice([0.01, 0.02, 0.04, 0.05, 0.1]))
    M, times = int(rng.choice([1, 2, 5, 8, 10, 20, 50, 100])), int(rng.choice([10, 20, 100]))
    top, divisor = math.log(2 * M / delta), 2 * eps**2
    N, more = (hoeffding_sample_size(eps, delta, m) for m in (M, times * M))

    def room(m: int) -> int:
        """How far a logarithm that is right to three decimals can move N."""
        low, high = ((math.log(2 * m / delta) + error) / divisor for error in (-0.001, 0.001))
        return math.ceil(high) - math.ceil(low)

    logarithms = {
        "That is the logarithm to base 10. Use the natural one.": top / math.log(10),
        "The 2 in 2M is missing. A sample can stray in either direction.": top - math.log(2),
    }
    scaled = {"N grows with ln M, not with M.": times * N}
    blanks = [
        Blank("ln(2M/δ)", top, logarithms, slack=0.012),
        Blank("2ε²", divisor, {"Square ε.": 2 * eps, "Square ε alone, not 2ε.": 2 * divisor}),
        Blank("The least N", N, {"Divide by 2ε², not by ε².": 2 * N}, room(M)),
        Blank(f"The least N for {times * M:,} hypotheses", more, scaled, room(times * M)),
    ]
    statement = sheet(
        f"A hypothesis set has size M = {M}. The chance that {E_IN} and {E_OUT} differ by over "
        f"ε = {num(eps)} for at least one hypothesis must be at most δ = {num(delta)}. Using the "
        "bound 2M·exp(−2ε²N), find the least number of examples N. "
        f"Then find it again for {times * M:,} hypotheses. Keep three decimals in a logarithm."
    )
    return Problem(statement, blanks, lambda: sample_size_working(eps, delta, [M, times * M]))
