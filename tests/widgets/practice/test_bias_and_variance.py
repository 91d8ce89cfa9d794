"""The answers to lecture 28's drill and exercises, by another route."""

import numpy as np
import pytest

from mlcore.theory.bias_variance import decompose
from tests.widgets.practice import pencil
from widgets.practice import bias_and_variance as practice
from widgets.practice.drills.bias_and_variance import decomposition_drill


def test_exercise_keys():
    assert practice.three_predictions.key.answer == pytest.approx([4, 14 / 3])
    x = np.linspace(-0.99, 0.99, 100)
    x1, x2 = (grid.reshape(-1, 1) for grid in np.meshgrid(x, x))
    parts = decompose((x1 + x2) * x - x1 * x2, x**2)
    wanted = pytest.approx([parts.bias, parts.variance], rel=1e-3)
    assert practice.line_on_a_parabola.key.answer == wanted


def test_drill_keys_agree_with_plain_sums_exact_or_rounded():
    def solve(problem, r):
        x, sigma2 = problem.given["x"], problem.given["sigma2"]
        g = [b + a * x for b, a in pencil.rows(problem)]
        mean = sum(g) / 4
        bias, variance = r((mean - x * x) ** 2), r(sum(p * p for p in g) / 4 - mean**2)
        return g, mean, bias, variance, bias + variance + sigma2

    pencil.check(decomposition_drill, solve)
