"""The answers to lecture 6's drills and exercises, by another route."""

import re
from functools import cache

from tests.lectures.pencil import check
from widgets.practice.drills.theory_of_generalization import bounding_drill


@cache
def B(N, k):
    return 1 if k == 1 else 2 if N == 1 else B(N - 1, k) + B(N - 1, k - 1)


def test_drill_keys():
    def solve(problem, _):
        found = re.findall(r"B\((\d+), (\d+)", problem.statement.text)
        *asked, far = [tuple(map(int, cell)) for cell in found]
        return [*(B(*cell) for cell in asked), 2 ** asked[-1][0] - B(*asked[-1]), B(*far)]

    check(bounding_drill, solve)
