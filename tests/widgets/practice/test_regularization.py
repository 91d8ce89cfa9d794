"""The answers to lecture 14's drills and exercises, by another route."""

import numpy as np
import pytest

from tests.widgets.practice import pencil
from tests.widgets.practice.pencil import check
from widgets.practice import regularization as practice
from widgets.practice.drills.regularization import ridge_drill


def test_exercise_keys_by_hand():
    assert np.allclose(practice.two_weights.key.answer, [12 / 6, 7 / 5])
    assert practice.price_of_a_budget.key.answer == pytest.approx(5)


def test_drill_keys_agree_with_plain_sums_exact_or_rounded():
    def solve(problem, r):
        rows, lam = pencil.rows(problem), problem.given["lam"]
        xx, xy = sum(x * x for x, _ in rows), sum(x * y for x, y in rows)
        w = r(xy / (xx + lam))
        e_in = r(sum((w * x - y) ** 2 for x, y in rows) / len(rows))
        return xx, xy, xy / xx, w, e_in, e_in + lam / len(rows) * w * w

    check(ridge_drill, solve)
