"""Lecture 29: find the best stump, and its error under label noise."""

import numpy as np

from mlcore import decision_stump
from widgets.checker import Blank, Carry, Problem
from widgets.quiz import drill
from widgets.sheet import sheet, table
from widgets.text import E_IN, E_OUT, num, signed
from widgets.worked.your_own_hypothesis_set import (
    disagreement,
    noisy_error,
    stump_mistakes,
    stump_working,
)


@drill(29, "Decision stump")
def stump_drill(rng: np.random.Generator) -> Problem | None:
    N, tau = int(rng.integers(6, 9)), float(rng.choice([0.1, 0.2, 0.3]))
    x = np.sort(rng.choice([*range(-9, 0), *range(1, 10)], N, replace=False)) / 10
    y = np.where(x > 0, 1, -1) * np.where(rng.random(N) < 0.3, -1, 1)
    g, wrong = decision_stump(x, y), stump_mistakes(x, y)[1]
    fewest, second = np.sort([*wrong, *(N - wrong)])[:2].tolist()
    if fewest in (0, second) or not 0.01 < abs(g.theta) < 1:
        return None
    mu = disagreement(g.s, g.theta)
    e_out = noisy_error(mu, tau)
    halve = {"The range of x has length 2, so divide |θ| by 2.": mu + g.s * abs(g.theta) / 2}
    disagree = Blank("The probability μ that h and f disagree", mu, halve)
    both = {"If h disagrees with f and the label is flipped, h is right.": mu + tau}
    blanks = [
        Blank("The direction s", g.s, {"That direction makes the most mistakes.": -g.s}),
        Blank("The threshold θ", g.theta),
        Blank(E_IN, fewest / N, {"Divide the number of mistakes by N.": fewest}),
        disagree,
        Blank(E_OUT, e_out, both, Carry(lambda mu: noisy_error(mu, tau), disagree)),
    ]
    statement = sheet(
        table(["x", *map(num, x)], [["y", *map(signed, y.tolist())]]),
        "Find the stump h(x) = s·sign(x − θ) with the fewest mistakes, where s is +1 or −1 and θ "
        f"is halfway between two neighbouring values. Give its {E_IN}. New inputs are uniform "
        "between −1 and 1. Their labels are f(x) = sign(x), each flipped with probability "
        f"{num(tau)}. Find the probability μ that h and f disagree, and then {E_OUT}.",
    )
    ending = (
        f"μ = {'1 − ' * (g.s < 0)}{num(abs(g.theta))}/2 = {num(mu)}. So {E_OUT} = {num(mu)} × "
        f"{num(1 - tau)} + {num(1 - mu)} × {num(tau)} = {num(e_out)}."
    )
    given = {"x": x, "y": y, "tau": tau}
    return Problem(statement, blanks, lambda: sheet(stump_working(x, y), ending), given)
