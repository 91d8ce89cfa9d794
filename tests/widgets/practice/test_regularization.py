"""The answers to lecture 14's drills and exercises, by another route."""

import re

import numpy as np
import pytest

from tests.lectures.reading import cells
from widgets.practice import regularization as practice
from widgets.practice.drills.regularization import ridge_drill


def number(text):
    return float(text.replace("−", "-"))


def test_exercise_keys_by_hand():
    assert np.allclose(practice.two_weights.key.answer, [12 / 6, 7 / 5])
    assert practice.price_of_a_budget.key.answer == pytest.approx(5)


def test_drill_keys_agree_with_plain_sums_exact_or_rounded():
    for seed in range(200):
        problem = ridge_drill.problem(seed)
        rows = [(number(x), number(y)) for _, x, y in cells(problem.statement)[0]]
        lam, N = int(re.search(r"λ = (\d+)", problem.statement.text)[1]), len(rows)
        xx, xy = sum(x * x for x, _ in rows), sum(x * y for x, y in rows)
        for digits in (12, 2):
            w = round(xy / (xx + lam), digits)
            e_in = round(sum(round((w * x - y) ** 2, digits) for x, y in rows) / N, digits)
            penalty = round(round(lam / N, digits) * round(w * w, digits), digits)
            steps = [xx, xy, round(xy / xx, digits), w, e_in, e_in + penalty]
            assert {v.status for v in problem.mark([f"{s:.6f}" for s in steps])} == {"right"}
            if digits == 12:
                assert np.allclose(steps, [blank.answer for blank in problem.blanks])
