"""The answers to lecture 8's drills and exercises, by another route."""

import numpy as np
import pytest

from tests.widgets.practice import pencil
from tests.widgets.practice.pencil import check
from widgets.practice.drills.noise_and_error import weighted_error_drill
from widgets.practice.noise_and_error import error_of_a_rule, error_with_flips


def test_drill_keys_agree_with_a_plain_count():
    def solve(problem, r):
        accept, reject = problem.given["false_accept"], problem.given["false_reject"]
        rows, best, steps = pencil.rows(problem), r(accept / (accept + reject)), []
        for threshold in (0.5, best):
            assert all(abs(p - threshold) > 0.01 for p, _ in rows)
            accepts = sum(p > threshold and y < 0 for p, y in rows)
            rejects = sum(p < threshold and y > 0 for p, y in rows)
            steps += [[accepts, rejects], (accept * accepts + reject * rejects) / len(rows)]
        return [*steps[:2], best, *steps[2:]]

    check(weighted_error_drill, solve)


def test_errors_against_noisy_targets_agree_with_a_simulation():
    rng, N = np.random.default_rng(0), 200_000
    x = rng.choice(3, N, p=[0.2, 0.3, 0.5])
    positive = rng.random(N) < np.array([0.3, 0.8, 0.4])[x]
    measured = [np.mean(positive != (x < 2)), np.mean(positive != (x == 1))]
    assert error_of_a_rule.key.answer == pytest.approx(measured, abs=0.004)
    x = rng.uniform(-1, 1, N)
    positive = (x > 0) ^ (rng.random(N) < 0.1)
    assert error_with_flips.key.answer == pytest.approx(np.mean(positive != (x > 0.5)), abs=0.004)
