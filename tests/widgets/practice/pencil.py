"""A student with a pencil, who solves a drill in plain Python and rounds as the rule says."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from math import log2
from random import Random

from pytest import approx

from tests.lectures.reading import cells


def as_told(x):
    if isinstance(x, list | tuple):
        return [as_told(item) for item in x]
    if isinstance(x, str | int):
        return x
    exact = Decimal(f"{x:.12f}")
    last = min(-3, exact.adjusted() - 2) if exact else -3
    return float(exact.quantize(Decimal(10) ** last, ROUND_HALF_UP))


def entropy(labels):
    return sum(n / len(labels) * log2(len(labels) / n) for n in Counter(labels).values())


def gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())


def parts(feature, y):
    return [[t for v, t in zip(feature, y, strict=True) if v == k] for k in sorted(set(feature))]


def weighted(groups, values):
    return sum(len(g) * v for g, v in zip(groups, values, strict=True)) / sum(map(len, groups))


def remainder(feature, y):
    groups = parts(feature, y)
    return weighted(groups, map(entropy, groups))


def rows(problem):
    """The numbers in the printed table, without the names of the rows."""
    table = cells(problem.statement)[0]
    return [[float(c.replace("−", "-")) for c in row[1:] if c] for row in table]


def columns(problem):
    """The printed table's features by name, and its target."""
    _, *features, y = zip(*cells(problem.statement)[0], strict=True)
    return dict(zip(problem.given["data"].names, features, strict=True)), y


def check(drill, solve):
    """`solve(problem, r)` applies r to each answer before a later step uses it.

    With no rounding it gives the key. It passes whether it goes on from the rounded answers,
    from the calculator's values, or sometimes from each.
    """
    coin = Random(0)

    def sometimes(x):
        return as_told(x) if coin.random() < 0.5 else x

    for seed in range(150):
        problem = drill.problem(seed)
        for blank, value in zip(problem.blanks, solve(problem, lambda x: x), strict=True):
            assert blank.answer == (value if blank.choices else approx(value, abs=1e-9)), seed
        for r in (as_told, lambda x: x, sometimes):
            typed = [str(as_told(value)) for value in solve(problem, r)]
            verdicts = problem.mark(typed)
            assert {verdict.status for verdict in verdicts} == {"right"}, (seed, typed, verdicts)
