"""The answers to lecture 12's drills and exercises, by another route."""

from itertools import combinations_with_replacement

from tests.widgets.practice.pencil import check
from widgets.practice.drills.nonlinear_transform import dimension_drill


def test_drill_keys_agree_with_listing_the_terms():
    def solve(problem, _):
        d, Q, budget = (problem.given[name] for name in ("d", "Q", "budget"))
        new = [len(list(combinations_with_replacement(range(d), q))) for q in range(Q + 1)]
        fits = max(q for q in range(Q + 1) if sum(new[: q + 1]) <= budget)
        return new[2], sum(new), new[Q], fits

    check(dimension_drill, solve)
