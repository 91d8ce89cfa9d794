"""Lecture 12: count the terms of a polynomial transform."""

import numpy as np

from mlcore import polynomial_dimension
from widgets.checker import Blank, Problem
from widgets.quiz import drill
from widgets.sheet import sheet
from widgets.worked.nonlinear_transform import dimension_working, new_terms


@drill(12, "Dimension of a transform")
def dimension_drill(rng: np.random.Generator) -> Problem | None:
    Q, d = int(rng.integers(3, 8)), int(rng.integers(2, 9))
    total = polynomial_dimension(Q, d)
    if total > 500:
        return None
    fits = int(rng.integers(1, Q))
    budget = int(rng.integers(polynomial_dimension(fits, d), polynomial_dimension(fits + 1, d)))
    blanks = [
        Blank(
            "Terms of degree exactly 2",
            new_terms(2, d),
            {"x₁x₂ and x₂x₁ are one term.": d * d, "Count products such as x₁x₂ too.": d},
        ),
        Blank(
            f"Weights at degree {Q}, counting the constant",
            total,
            {
                "Count the constant too.": total - 1,
                "That leaves out products of different inputs.": 1 + Q * d,
                f"That is degree exactly {Q}. Count the lower degrees too.": new_terms(Q, d),
            },
        ),
        Blank(
            f"Terms of degree exactly {Q}",
            new_terms(Q, d),
            {"Reordering the factors of a product does not make a new term.": d**Q},
        ),
        Blank(
            f"The highest degree with at most {budget} weights",
            fits,
            {"That is the first degree with too many.": fits + 1},
        ),
    ]
    statement = sheet(
        f"A polynomial transform of degree Q makes every distinct product of at most Q of the "
        f"inputs, with repeats allowed, and the constant 1. Each term gets one weight. There are "
        f"d = {d} inputs. Count the terms for Q = {Q}. Then find the highest degree that needs at "
        f"most {budget} weights."
    )
    last = (
        f"Degree {fits} needs {polynomial_dimension(fits, d)} weights and degree {fits + 1} needs "
        f"{polynomial_dimension(fits + 1, d)}, so {budget} allow degree {fits}."
    )
    return Problem(
        statement,
        blanks,
        lambda: sheet(dimension_working(Q, d), last),
        {"d": d, "Q": Q, "budget": budget},
    )
