"""Lecture 6: the bounding function by its sum and by its recurrence."""

import numpy as np

from mlcore import bounding_function
from widgets.checker import Blank, Problem
from widgets.quiz import drill
from widgets.sheet import sheet
from widgets.worked.theory_of_generalization import sum_working


def _cell(N: int, k: int) -> Blank:
    B = bounding_function(N, k)
    slips = {
        "The sum stops at i = k − 1, and you went on to i = k.": bounding_function(N, k + 1),
        "The sum starts at i = 0, with C(N, 0) = 1.": B - 1,
    }
    return Blank(f"B({N}, {k})", B, slips)


@drill(6, "Bounding function")
def bounding_drill(rng: np.random.Generator) -> Problem | None:
    k = int(rng.integers(2, 6))
    N = k + int(rng.integers(2, 8))
    cells = [(N - 1, k - 1), (N - 1, k), (N, k)]
    far = int(rng.integers(13, 31)), int(rng.integers(3, 5))
    left, above, B = (bounding_function(*cell) for cell in cells)
    slips = {
        "One parent has break point k − 1. You doubled the other.": 2 * above,
        "Add the two parents. Only the twins are counted twice.": above + 2 * left,
    }
    blanks = [
        *(_cell(*cell) for cell in cells[:2]),
        Blank(f"B({N}, {k})", B, slips),
        Blank("Impossible labellings, at least", 2**N - B),
        _cell(*far),
    ]
    statement = sheet(
        "B(N, k) is the largest number of dichotomies on N points that shatter no k of them. "
        f"Find B{cells[0]} and B{cells[1]}, and from them B{cells[2]}. If a hypothesis set has "
        f"break point {k}, at least how many labellings of {N} points are impossible? "
        f"Last, find B{far} by the sum."
    )
    ending = (
        f"So B({N}, {k}) = {left} + {above} = {B}, and at least {2**N} − {B} = {2**N - B} "
        "labellings are impossible."
    )
    return Problem(
        statement,
        blanks,
        lambda: sheet(sum_working([*cells, far]), ending),
        {"cells": cells, "far": far},
    )
