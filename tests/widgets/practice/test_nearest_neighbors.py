"""The answers to lecture 23's drills and exercises, by another route."""

import re

import pytest

from tests.lectures.pencil import rounded
from tests.lectures.reading import cells
from widgets.practice.drills.nearest_neighbors import distance_drill, knn_drill


def points(problem):
    found = re.findall(r"= \(([-\d, ]+)\)", problem.statement.text.replace("−", "-"))
    return [[int(x) for x in point.split(",")] for point in found]


def test_distance_keys():
    for seed in range(200):
        problem = distance_drill.problem(seed)
        gaps = [abs(a - b) for a, b in zip(*points(problem), strict=True)]
        key = [sum(g**p for g in gaps) ** (1 / p) for p in (1, 2, 3)] + [max(gaps)]
        assert [blank.answer for blank in problem.blanks[1:]] == pytest.approx(key)
        typed = [str(gaps), *(str(rounded(x)) for x in key)]
        assert {verdict.status for verdict in problem.mark(typed)} == {"right"}


def test_knn_keys():
    for seed in range(200):
        problem = knn_drill.problem(seed)
        _, *columns, y = zip(*cells(problem.statement)[0], strict=True)
        p, (query,) = 1 if "Manhattan" in problem.statement.text else 2, points(problem)
        columns = [[int(x) for x in column] for column in columns]
        for r in (float, rounded):
            a, b = (
                [r((x - min(c)) / (max(c) - min(c))) for x in [*c, q]]
                for c, q in zip(columns, query, strict=True)
            )
            sums = [r(abs(a[n] - a[5]) ** p) + r(abs(b[n] - b[5]) ** p) for n in range(5)]
            d = [r(total ** (1 / p)) for total in sums]
            near = sorted(range(5), key=d.__getitem__)[:3]
            vote = sorted(y[n] for n in near)[1]
            typed = [a[:5], b[:5], [a[5], b[5]], d, [n + 1 for n in near], vote]
            assert {verdict.status for verdict in problem.mark(list(map(str, typed)))} == {"right"}
            assert r is rounded or list(problem.blanks[3].answer) == pytest.approx(d)
