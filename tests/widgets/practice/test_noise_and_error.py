"""The answers to lecture 8's drills and exercises, by another route."""

import re

import pytest

from tests.lectures.reading import cells
from widgets.practice.drills.noise_and_error import weighted_error_drill


@pytest.mark.parametrize("digits", [10, 2])
def test_drill_keys_agree_with_a_plain_count_however_it_is_rounded(digits):
    for seed in range(200):
        problem = weighted_error_drill.problem(seed)
        a, r = map(int, re.findall(r"costs (\d+)", problem.statement.text))
        rows = [(float(p), y == "1") for _, p, y in cells(problem.statement)[0]]
        best, typed = round(a / (a + r), digits), []
        for threshold in (0.5, best):
            assert all(abs(p - threshold) > 0.01 for p, _ in rows)
            accepts = sum(p > threshold and not honest for p, honest in rows)
            rejects = sum(p < threshold and honest for p, honest in rows)
            error = round((a * accepts + r * rejects) / len(rows), digits)
            typed += [f"{accepts}, {rejects}", str(error)]
        typed.insert(2, str(best))
        assert {verdict.status for verdict in problem.mark(typed)} == {"right"}
