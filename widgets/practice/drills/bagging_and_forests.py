"""Lecture 20: the probability that a majority is wrong."""

from math import comb, perm

import numpy as np

from mlcore import majority_error, wrong_vote_chances
from widgets.checker import Blank, Carry, Problem
from widgets.quiz import drill
from widgets.sheet import sheet
from widgets.text import num
from widgets.worked.bagging_and_forests import majority_working

LEAST = 1e-3  # smaller probabilities are awkward to write as decimals


@drill(20, "Majority error")
def majority_drill(rng: np.random.Generator) -> Problem | None:
    n, percent = int(rng.choice([3, 5, 5, 7])), int(rng.choice([*range(10, 46), 55, 60, 65, 70]))
    eps, least = percent / 100, n // 2 + 1
    chances, swapped = wrong_vote_chances(n, eps), wrong_vote_chances(n, 1 - eps)
    if chances[n] < LEAST:
        return None
    ordered = {"The order of the wrong voters does not matter: use C(n, i).": perm(n, least)}
    blanks = [
        Blank(f"The number of patterns with exactly {least} wrong voters", comb(n, least), ordered)
    ]
    for i in range(least, n + 1):
        slips = {"The powers are swapped: each voter is wrong with probability ε.": swapped[i]}
        if i < n:
            slips |= {
                "That is one pattern. Multiply by the number of patterns.": chances[i] / comb(n, i),
                "The other voters must be right: include a factor 1 − ε for each.": (
                    comb(n, i) * eps**i
                ),
            }
        blanks.append(Blank(f"The probability that exactly {i} are wrong", chances[i], slips))
    error = majority_error(n, eps)
    slips = {
        "That is only the first term. Add the larger majorities too.": chances[least],
        "That is the probability that the vote is right.": 1 - error,
        "The sum over every i is always 1. Add only the majorities.": 1.0,
    }
    carry = Carry(lambda *terms: sum(terms), *blanks[1:])
    blanks.append(Blank("The probability that the vote is wrong", error, slips, carry))
    if rng.random() < 0.5:
        skill, given = f"has error rate {num(eps)}", {"n": n, "eps": eps}
    else:
        skill, given = f"has accuracy {100 - percent}%", {"n": n, "accuracy": 100 - percent}
    statement = sheet(
        f"An ensemble of {n} classifiers chooses between two classes by majority vote. Each "
        f"classifier {skill}, and their errors are independent. Find the probability that the "
        "vote is wrong, term by term."
    )
    return Problem(statement, blanks, lambda: majority_working(n, eps), given)
