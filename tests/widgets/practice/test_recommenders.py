"""The answers to lecture 25's drills and exercises, by another route."""

from statistics import correlation, fmean

import numpy as np
import pytest

from tests.lectures.pencil import exact, rounded
from tests.lectures.reading import cells
from widgets.practice import recommenders as practice
from widgets.practice.drills.recommenders import item_drill, user_drill


def test_the_exercises_can_be_done_from_the_printed_numbers():
    sims = [rounded(1 / (1 + d2)) for d2 in (3.5, 10, 1.5)]
    assert practice.lady_by_items.key.judge(np.dot(sims, [2, 3, 5]) / sum(sims)).status == "right"
    sims, departures = [0.99, 0.38, 0.89, 0.92], [0, -1.75, -0.5, -0.83]
    luck = 3.17 + rounded(np.dot(sims, departures) / sum(sims))
    assert practice.just_my_luck.key.judge(luck).status == "right"


def by_users(rows, r):
    *others, you = rows
    sims = [r(round(correlation(you, other[:4]), 9)) for other in others]
    weights, kept = zip(
        *[(s, row) for s, row in zip(sims, others, strict=True) if s > 0], strict=True
    )
    means = [r(fmean(row)) for row in kept]
    departures = [row[4] - mean for row, mean in zip(kept, means, strict=True)]
    top = sum(r(w * d) for w, d in zip(weights, departures, strict=True))
    return sims, means, departures, top, sum(weights), fmean(you) + r(top / sum(weights))


def by_items(rows, r):
    *others, you = rows
    squares = [sum((row[j] - row[3]) ** 2 for row in others) for j in range(3)]
    sims = [r(1 / (1 + d2)) for d2 in squares]
    top = sum(r(s * rating) for s, rating in zip(sims, you, strict=True))
    return squares, sims, top, sum(sims), r(top / sum(sims))


@pytest.mark.parametrize(("drill", "solve"), [(user_drill, by_users), (item_drill, by_items)])
def test_drill_keys(drill, solve):
    for seed in range(200):
        problem = drill.problem(seed)
        rows = [[int(c) for c in row[1:] if c] for row in cells(problem.statement)[0]]
        for blank, value in zip(problem.blanks, solve(rows, exact), strict=True):
            assert blank.answer == pytest.approx(value, abs=1e-8)
        typed = [str(np.round(value, 4).tolist()) for value in solve(rows, rounded)]
        assert {verdict.status for verdict in problem.mark(typed)} == {"right"}
