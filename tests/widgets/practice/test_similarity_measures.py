"""The answers to lecture 24's drills and exercises, by another route."""

import statistics
from math import sqrt

import numpy as np
import pytest

from tests.lectures.pencil import rounded
from tests.lectures.reading import cells
from widgets.practice.drills.similarity_measures import binary_drill, pearson_drill


def test_binary_keys():
    for seed in range(200):
        problem = binary_drill.problem(seed)
        (_, *d), (_, *q) = cells(problem.statement)[0]
        pairs = [a + b for a, b in zip(q, d, strict=True)]
        counts = CP, CA, PA, AP = [pairs.count(kind) for kind in ("11", "00", "10", "01")]
        key = [CP / len(q), (CP + CA) / len(q), CP / (CP + PA + AP)]
        assert [blank.answer for blank in problem.blanks[1:]] == pytest.approx(key)
        typed = [str(counts), *(str(rounded(x)) for x in key)]
        assert {verdict.status for verdict in problem.mark(typed)} == {"right"}


def test_pearson_keys():
    for seed in range(200):
        problem = pearson_drill.problem(seed)
        _, *items = zip(*cells(problem.statement)[0], strict=True)
        a, b = zip(*[(int(x), int(y)) for x, y in items if x and y], strict=True)
        key = [statistics.covariance(a, b), statistics.correlation(a, b)]
        assert [blank.answer for blank in problem.blanks[-2:]] == pytest.approx(key)
        means = [sum(x) / len(x) for x in (a, b)]
        da, db = [x - means[0] for x in a], [x - means[1] for x in b]
        Sab, Saa, Sbb = (float(np.dot(u, v)) for u, v in ((da, db), (da, da), (db, db)))
        cov, sd_a, sd_b = (rounded(S / (len(a) - 1)) for S in (Sab, Saa, Sbb))
        for r in (Sab / rounded(sqrt(Saa * Sbb)), cov / rounded(sqrt(sd_a)) / rounded(sqrt(sd_b))):
            typed = map(str, [means, da, db, Sab, [Saa, Sbb], cov, rounded(r)])
            assert {verdict.status for verdict in problem.mark(list(typed))} == {"right"}
