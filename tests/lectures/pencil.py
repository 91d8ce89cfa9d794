"""Impurities in plain Python, exactly or as a student who rounds every step would find them."""

from collections import Counter
from math import log2

from pytest import approx

from tests.lectures.reading import cells


def exact(x):
    return x


def rounded(x):
    return round(x, 2) if abs(x) >= 0.1 else float(f"{x:.2g}")


def three_figures(x):
    return float(f"{x:.3g}")


def three_decimals(x):
    return round(x, 3)


def entropy(labels, r=exact):
    shares = [r(n / len(labels)) for n in Counter(labels).values()]
    return sum(r(p * r(log2(1 / p))) for p in shares)


def gini(labels, r=exact):
    return 1 - sum(r(r(n / len(labels)) ** 2) for n in Counter(labels).values())


def parts(feature, y):
    return [[t for v, t in zip(feature, y, strict=True) if v == k] for k in sorted(set(feature))]


def remainder(feature, y, r=exact, impurity=entropy):
    return sum(r(r(len(part) / len(y)) * impurity(part, r)) for part in parts(feature, y))


def columns(problem):
    """The printed table's features by name, and its target."""
    header = next(line for line in problem.statement.text.splitlines() if line.startswith("row |"))
    _, *features, y = zip(*cells(problem.statement)[0], strict=True)
    return dict(zip(header.split(" | ")[1:-1], features, strict=True)), y


def check(drill, solve, rounding=rounded):
    """`solve(problem, r)` gives the key when exact, and passes when it rounds."""
    for seed in range(200):
        problem = drill.problem(seed)
        for blank, value in zip(problem.blanks, solve(problem, exact), strict=True):
            assert blank.answer == (value if blank.choices else approx(value, abs=1e-9)), seed
        for blank, value in zip(problem.blanks, solve(problem, rounding), strict=True):
            assert blank.judge(str(value)).status == "right", (seed, blank, value)
