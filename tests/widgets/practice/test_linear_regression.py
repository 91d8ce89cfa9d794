"""The answers to lecture 9's drills and exercises, by another route."""

import numpy as np

from tests.lectures.reading import cells
from tests.widgets.practice.pencil import check
from widgets.practice.drills.linear_regression import normal_equations_drill
from widgets.practice.linear_regression import write_regression


def test_drill_keys_agree_with_the_textbook_slope():
    def solve(problem, r):
        rows = [[int(c.replace("−", "-")) for c in row[1:]] for row in cells(problem.statement)[0]]
        N, (sx, sy) = len(rows), map(sum, zip(*rows, strict=True))
        sxx, sxy = sum(x * x for x, _ in rows), sum(x * y for x, y in rows)
        slope = r((sxy - sx * sy / N) / (sxx - sx * sx / N))
        bias = r((sy - slope * sx) / N)
        misses = [r(y - bias - slope * x) for x, y in rows]
        e_in = r(sum(miss**2 for miss in misses) / N)
        return [N, sx, sxx], [sy, sxy], N * sxx - sx * sx, [bias, slope], misses, e_in

    check(normal_equations_drill, solve)


def test_the_lectures_inverse_and_other_right_solutions_pass():
    for solve in (
        lambda Z, y: np.linalg.inv(Z.T @ Z) @ Z.T @ y,
        lambda Z, y: np.linalg.solve(Z.T @ Z, Z.T @ y),
        lambda Z, y: np.linalg.lstsq(Z, y)[0],
    ):
        verdict = write_regression.key.judge(lambda X, y, f=solve: f(np.insert(X, 0, 1, 1), y))
        assert verdict.status == "right"
