"""The answers to lecture 24's drills and exercises, by another route."""

import statistics

import numpy as np

from tests.lectures.reading import cells
from tests.widgets.practice.pencil import check
from widgets.practice.drills.similarity_measures import binary_drill, pearson_drill


def test_binary_keys():
    def solve(problem, _):
        (_, *d), (_, *q) = cells(problem.statement)[0]
        pairs = [a + b for a, b in zip(q, d, strict=True)]
        counts = CP, CA, PA, AP = [pairs.count(kind) for kind in ("11", "00", "10", "01")]
        return counts, CP / len(q), (CP + CA) / len(q), CP / (CP + PA + AP)

    check(binary_drill, solve)


def test_pearson_keys():
    def solve(problem, r):
        _, *items = zip(*cells(problem.statement)[0], strict=True)
        a, b = zip(*[(int(x), int(y)) for x, y in items if x and y], strict=True)
        means = [sum(x) / len(x) for x in (a, b)]
        da, db = [x - means[0] for x in a], [x - means[1] for x in b]
        Sab, Saa, Sbb = (float(np.dot(u, v)) for u, v in ((da, db), (da, da), (db, db)))
        covariance = r(statistics.covariance(a, b))
        correlation = covariance / statistics.stdev(a) / statistics.stdev(b)
        return means, da, db, Sab, [Saa, Sbb], covariance, correlation

    check(pearson_drill, solve)
