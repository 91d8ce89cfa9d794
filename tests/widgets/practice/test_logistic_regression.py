"""The answers to lecture 10's drills and exercises, by another route."""

from math import exp

from tests.lectures.reading import cells
from tests.widgets.practice.pencil import check
from widgets.practice.drills.logistic_regression import gradient_drill


def test_drill_keys_agree_with_a_plain_loop():
    def solve(problem, r):
        eta, w = problem.given["eta"], problem.given["w"].tolist()
        rows = [[int(c.replace("−", "-")) for c in row[1:]] for row in cells(problem.statement)[0]]
        signed = [[y * v for v in (1, *x)] for *x, y in rows]
        margins = [sum(a * b for a, b in zip(w, z, strict=True)) for z in signed]
        pulls = r([1 / (1 + exp(m)) for m in margins])
        gradient = [
            r(-sum(p * z[j] for p, z in zip(pulls, signed, strict=True)) / 3) for j in range(len(w))
        ]
        after = [a - eta * b for a, b in zip(w, gradient, strict=True)]
        return margins, pulls, gradient, after

    check(gradient_drill, solve)
