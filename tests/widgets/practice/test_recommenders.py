"""The answers to lecture 25's drills and exercises, by another route."""

from statistics import correlation, fmean

import numpy as np
import pytest

from mlcore import Recommender, datasets
from tests.widgets.practice import pencil
from tests.widgets.practice.pencil import check
from widgets.practice import recommenders as practice
from widgets.practice.drills.recommenders import item_drill, user_drill


def test_the_exercises_can_be_done_from_the_printed_numbers():
    sims = [pencil.as_told(1 / (1 + d2)) for d2 in (3.5, 10, 1.5)]
    assert practice.lady_by_items.key.judge(np.dot(sims, [2, 3, 5]) / sum(sims)).status == "right"
    data, item = datasets.critics(), "Just My Luck"
    p = Recommender(data.X).explain(data.ids.index("Toby"), data.names.index(item))
    for digits in (3, 4):
        sims, means = p.similarities.round(digits), p.centres.round(digits)
        luck = round(p.base, digits) + sims @ (p.ratings - means) / sims.sum()
        assert practice.just_my_luck.key.judge(pencil.as_told(luck)).status == "right"


def by_users(rows, r):
    *others, you = rows
    sims = [r(round(correlation(you, other[:4]), 9)) for other in others]
    weights, kept = zip(
        *[(s, row) for s, row in zip(sims, others, strict=True) if s > 0], strict=True
    )
    means = [r(fmean(row)) for row in kept]
    deviations = [row[4] - mean for row, mean in zip(kept, means, strict=True)]
    top = sum(w * d for w, d in zip(weights, deviations, strict=True))
    return sims, means, deviations, top, sum(weights), fmean(you) + top / sum(weights)


def by_items(rows, r):
    *others, you = rows
    squares = [sum((row[j] - row[3]) ** 2 for row in others) for j in range(3)]
    sims = [r(1 / (1 + d2)) for d2 in squares]
    top = sum(s * rating for s, rating in zip(sims, you, strict=True))
    return squares, sims, top, sum(sims), r(top / sum(sims))


@pytest.mark.parametrize(("drill", "solve"), [(user_drill, by_users), (item_drill, by_items)])
def test_drill_keys(drill, solve):
    check(drill, lambda problem, r: solve(pencil.rows(problem), r))
