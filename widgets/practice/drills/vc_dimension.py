"""Lecture 7: the VC error bar, and the sample size that it asks for."""

import math

import numpy as np

from mlcore import log_growth_bound, vc_penalty
from widgets.checker import Blank, Carry, Problem
from widgets.quiz import drill
from widgets.sheet import sheet
from widgets.text import D_VC, E_IN, E_OUT, num
from widgets.worked.vc_dimension import error_bar_working, next_guess, sample_size_working

LOG = f"{D_VC}·ln(2N) + ln(4/δ)"
BASE_TEN = "That uses logarithms to base 10. The bound uses natural ones."


def _model(rng: np.random.Generator) -> tuple[int, str, dict[str, float], Blank]:
    d = int(rng.integers(2, 10))
    slip = {"The bias counts too: a perceptron with d features has VC dimension d + 1.": d}
    if rng.integers(2):
        words, slip = (
            f"A model's smallest break point is {d + 1}.",
            {"That is the break point.": d + 1},
        )
        return d, words, {"break_point": d + 1}, Blank(D_VC, d, slip)
    return d + 1, f"A perceptron has {d} features and a bias.", {"d": d}, Blank(D_VC, d + 1, slip)


def _logarithm(label: str, N: int, d_vc: int, delta: float, guess: Blank | None = None) -> Blank:
    def at(N: float) -> float:
        return log_growth_bound(2 * int(N), d_vc) + math.log(4 / delta)

    total = at(N)
    mistakes = {
        BASE_TEN: total / math.log(10),
        "The growth function is taken at 2N, not at N.": total - d_vc * math.log(2),
        "The 4 is missing: add ln(4/δ), not ln(1/δ).": total - math.log(4),
    }
    return Blank(label, total, mistakes, Carry(at, guess) if guess else None)


@drill(7, "VC error bar")
def error_bar_drill(rng: np.random.Generator) -> Problem | None:
    d_vc, words, given, first = _model(rng)
    N = int(rng.choice([2000, 4000, 5000, 8000, 10_000, 20_000, 40_000, 50_000]))
    delta, e_in = float(rng.choice([0.01, 0.02, 0.05, 0.1, 0.2])), int(rng.integers(3, 21)) / 100
    omega = vc_penalty(N, d_vc, delta)
    total = _logarithm(LOG, N, d_vc, delta)
    bar = Blank(
        "The error bar Ω",
        omega,
        {"That is Ω². Take the square root.": omega**2},
        Carry(lambda total: np.sqrt(8 / N * total), total),
    )
    bound = Blank(
        f"The upper bound on {E_OUT}",
        e_in + omega,
        {f"Add {E_IN} to Ω.": omega},
        Carry(lambda omega: e_in + omega, bar),
    )
    blanks = [first, total, bar, bound]
    given = {**given, "N": N, "e_in": e_in, "delta": delta}
    statement = sheet(
        f"{words} Trained on N = {N:,} examples, it reaches {E_IN} = {num(e_in)}. Bound {E_OUT} "
        f"from above with δ = {num(delta)}, using Ω = √(8/N × ({LOG}))."
    )
    ending = f"So {E_OUT} ≤ {num(e_in)} + {num(omega)} = {num(e_in + omega)}."
    return Problem(
        statement, blanks, lambda: sheet(error_bar_working([N], d_vc, delta), ending), given
    )


@drill(7, "VC sample size")
def vc_size_drill(rng: np.random.Generator) -> Problem | None:
    d_vc, words, given, first = _model(rng)
    eps = float(rng.choice([0.05, 0.1, 0.2, 0.25]))
    delta, guess = float(rng.choice([0.01, 0.05, 0.1, 0.2])), int(rng.choice([500, 1000, 2000]))
    second = next_guess(guess, d_vc, eps, delta)
    third = next_guess(second, d_vc, eps, delta)
    scale = round(8 / eps**2)

    def guess_from(total: Blank) -> Carry:
        return Carry(lambda total: math.ceil(np.round(scale * total, 6)), total)

    at_first = _logarithm(f"{LOG} at N = {guess:,}", guess, d_vc, delta)
    slip = {BASE_TEN: math.ceil(second / math.log(10))}
    improved = Blank("The second guess at N", second, slip, guess_from(at_first))
    at_second = _logarithm(f"{LOG} at the second guess", second, d_vc, delta, improved)
    slip = {"That is the second guess again. Use the new logarithm.": second}
    blanks = [
        first,
        Blank("8/ε²", scale, {"Square ε before you divide.": 8 / eps}),
        at_first,
        improved,
        at_second,
        Blank("The third guess at N", third, slip, guess_from(at_second)),
    ]
    given = {**given, "eps": eps, "delta": delta, "N": guess}
    statement = sheet(
        f"{words} How many examples does the VC bound need for ε = {num(eps)} and "
        f"δ = {num(delta)}? Start from the guess N = {guess:,}, and twice replace N by "
        f"8/ε² × ({LOG}), rounded up."
    )
    return Problem(
        statement, blanks, lambda: sample_size_working(d_vc, eps, delta, guess=guess), given
    )
