"""The answers to lecture 5's drills and exercises, by another route."""

from functools import cache
from itertools import groupby, product

from tests.widgets.practice.pencil import check
from widgets.practice.drills.training_versus_testing import break_point_drill, growth_drill

RUNS_OF_LABELS = {  # words of the rule, and the longest patterns that they allow
    "right of a threshold and": ["-+"],
    "left of a threshold and": ["+-"],
    "either side": ["-+", "+-"],
    "+1 inside one interval and": ["-+-"],
    "−1 inside one interval and": ["+-+"],
    "either one": ["-+-", "+-+"],
    "union of one interval and a ray": ["-+-+"],
    "two intervals": ["-+-+-"],
}


@cache
def listed(words, N):
    runs = ("".join(label for label, _ in groupby(y)) for y in product("-+", repeat=N))
    return sum(any(run in pattern for pattern in RUNS_OF_LABELS[words]) for run in runs)


def family(problem):
    (words,) = [words for words in RUNS_OF_LABELS if words in problem.given["rule"]]
    return words


def test_growth_keys():
    def solve(problem, _):
        words, sizes = family(problem), problem.given["sizes"]
        return [listed(words, N) for N in sizes]

    check(growth_drill, solve)


def test_break_point_keys():
    def solve(problem, _):
        words, N = family(problem), problem.given["N"]
        k = next(n for n in range(1, 9) if listed(words, n) < 2**n)
        return k, listed(words, k), listed(words, N), 2**N - listed(words, N)

    check(break_point_drill, solve)
