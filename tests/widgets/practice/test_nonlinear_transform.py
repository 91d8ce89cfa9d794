"""The answers to lecture 12's drills and exercises, by another route."""

import re
from itertools import combinations_with_replacement

from tests.lectures.pencil import check
from widgets.practice.drills.nonlinear_transform import dimension_drill


def test_drill_keys_agree_with_listing_the_terms():
    def solve(problem, _):
        pattern = r"d = (\d+) inputs.*Q = (\d+)\..* most (\d+) weights"
        d, Q, budget = map(int, re.search(pattern, problem.statement.text).groups())
        new = [len(list(combinations_with_replacement(range(d), q))) for q in range(Q + 1)]
        fits = max(q for q in range(Q + 1) if sum(new[: q + 1]) <= budget)
        return new[2], sum(new), new[Q], fits

    check(dimension_drill, solve)
