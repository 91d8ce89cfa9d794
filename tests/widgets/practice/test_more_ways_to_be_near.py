"""The answers to lecture 32's drills, by another route."""

from math import dist, hypot, sqrt

from tests.widgets.practice.pencil import check
from widgets.practice.drills.more_ways_to_be_near import (
    cosine_drill,
    mahalanobis_drill,
    weighted_drill,
)


def given(problem):
    _, *rows = problem.statement.blocks[-1].rows
    X = [[int(cell) for cell in row[1:-1]] for row in rows]
    return X, [row[-1] for row in rows], problem.given["q"].tolist()


def test_weighted_keys():
    def solve(problem, r):
        X, y, q = given(problem)
        squares = [round(dist(x, q) ** 2) for x in X]
        near = sorted(range(5), key=squares.__getitem__)[:3]
        weights = r([1 / squares[n] for n in near])
        yes, no = (
            sum(w for w, n in zip(weights, near, strict=True) if y[n] == c) for c in ("yes", "no")
        )
        return squares, [n + 1 for n in near], weights, [yes, no], "yes" if yes > no else "no"

    check(weighted_drill, solve)


def test_cosine_keys():
    def solve(problem, _):
        X, y, q = given(problem)
        inner = [sum(a * b for a, b in zip(x, q, strict=True)) for x in X]
        cosines = [i / hypot(*x) / hypot(*q) for i, x in zip(inner, X, strict=True)]
        squares = [sum(a * a for a in x) for x in [q, *X]]
        return inner, squares, cosines, y[cosines.index(max(cosines))]

    check(cosine_drill, solve)


def test_mahalanobis_keys():
    def solve(problem, r):
        (X, y, q), ((v1, c), (_, v2)) = given(problem), problem.given["S"].tolist()
        determinant, deltas = v1 * v2 - c * c, [[x[0] - q[0], x[1] - q[1]] for x in X]
        squares = r([(v2 * a * a - 2 * c * a * b + v1 * b * b) / determinant for a, b in deltas])
        nearer = y[squares.index(min(squares))]
        return determinant, *deltas, squares, [sqrt(s) for s in squares], nearer

    check(mahalanobis_drill, solve)
