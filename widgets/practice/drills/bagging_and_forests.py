"""Lecture 20: the chance that a majority is wrong."""

from math import comb, perm

import numpy as np

from mlcore import majority_error, wrong_vote_chances
from widgets.checker import Blank, Problem, drill
from widgets.sheet import sheet
from widgets.text import num
from widgets.worked.bagging_and_forests import majority_working

LEAST = 1e-3  # smaller chances are awkward to write as decimals


def _chance(label: str, answer: float, slips: dict[str, float]) -> Blank:
    """A blank with room for rounded powers, naming the slips that would show in it."""
    slack = max(0.015 * answer, 5e-5)  # the key prints four decimals
    return Blank.showing(label, answer, {why: v for why, v in slips.items() if v >= LEAST}, slack)


@drill(20, "Majority error")
def majority_drill(rng: np.random.Generator) -> Problem | None:
    n, percent = int(rng.choice([3, 5, 5, 7])), int(rng.choice([*range(10, 46), 55, 60, 65, 70]))
    eps, least = percent / 100, n // 2 + 1
    chances, swapped = wrong_vote_chances(n, eps), wrong_vote_chances(n, 1 - eps)
    if chances[n] < LEAST:
        return None
    ordered = {"The order of the wrong voters does not matter: use C(n, i).": perm(n, least)}
    blanks = [Blank(f"The patterns with exactly {least} wrong voters", comb(n, least), ordered)]
    for i in range(least, n + 1):
        slips = {
            "That is one pattern. Multiply by the number of patterns.": chances[i] / comb(n, i),
            "The powers are swapped: each wrong voter has chance ε, the error rate.": swapped[i],
            "The other voters must be right: include a factor 1 − ε for each.": comb(n, i) * eps**i,
        }
        blanks.append(_chance(f"The chance that exactly {i} are wrong", chances[i], slips))
    error = majority_error(n, eps)
    slips = {
        "That is only the first term. Add the larger majorities too.": chances[least],
        "That is the chance that the vote is right.": 1 - error,
        "The sum over every i is always 1. Add only the majorities.": 1.0,
    }
    blanks.append(_chance("The chance that the vote is wrong", error, slips))
    skill = f"has error rate {num(eps)}" if rng.random() < 0.5 else f"has accuracy {100 - percent}%"
    statement = sheet(
        f"An ensemble of {n} classifiers chooses between two classes by majority vote. Each "
        f"classifier {skill}, and their errors are independent. Find the chance that the vote is "
        "wrong, term by term. Keep at least three significant figures."
    )
    return Problem(statement, blanks, lambda: majority_working(n, eps))
