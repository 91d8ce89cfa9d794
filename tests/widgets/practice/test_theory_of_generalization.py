"""The answers to lecture 6's drills and exercises, by another route."""

from functools import cache

from tests.widgets.practice.pencil import check
from widgets.practice.drills.theory_of_generalization import bounding_drill


@cache
def B(N, k):
    return 1 if k == 1 else 2 if N == 1 else B(N - 1, k) + B(N - 1, k - 1)


def test_drill_keys():
    def solve(problem, _):
        asked, far = problem.given["cells"], problem.given["far"]
        return [*(B(*cell) for cell in asked), 2 ** asked[-1][0] - B(*asked[-1]), B(*far)]

    check(bounding_drill, solve)
