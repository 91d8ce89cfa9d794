"""The answers to lecture 8's drills and exercises, by another route."""

from tests.widgets.practice import pencil
from tests.widgets.practice.pencil import check
from widgets.practice.drills.noise_and_error import weighted_error_drill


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
