"""The answers to lecture 31's drills, worked from their printed statements."""

import re

from tests.lectures.reading import cells
from tests.widgets.practice.pencil import check
from widgets.practice.drills.pruning_trees import cost_complexity_drill, reduced_error_drill


def solved(problem, leaf_cost):
    """`leaf_cost` is given a node's conditions, its training counts and its majority class."""
    nodes = {
        tuple(re.findall(r"(\w+) = (\w+)", name)): (list(map(int, re.findall(r"\d+", rows))), label)
        for name, rows, label, _ in cells(problem.statement)[0]
    }
    answers = []

    def visit(path):
        leaf = leaf_cost(path, *nodes[path])
        below = [visit(other) for other in nodes if other and other[:-1] == path]
        if not below:
            return leaf, 1
        subtree, leaves = map(sum, zip(*below, strict=True))
        answers.extend([leaf, subtree, "prune" if leaf <= subtree else "keep"])
        return min((leaf, 1), (subtree, leaves))

    leaves = visit(())[1]
    return [*answers, leaves]


def test_reduced_error_drill_keys():
    def solve(problem, r):
        data = problem.given["validation"]

        def mistakes(path, counts, label):
            return sum(
                all(data.column(name)[n] == level for name, level in path) and data.y[n] != label
                for n in range(len(data))
            )

        return solved(problem, mistakes)

    check(reduced_error_drill, solve)


def test_cost_complexity_drill_keys():
    def solve(problem, r):
        return solved(problem, lambda _, n, label: sum(n) - max(n) + problem.given["gamma"])

    check(cost_complexity_drill, solve)
