"""The answers to lecture 15's drills and exercises, by another route."""

from fractions import Fraction

import numpy as np

from tests.lectures.reading import cells
from widgets.practice import validation as practice
from widgets.practice.drills.validation import leave_one_out_drill


def test_exercise_keys_by_hand():
    assert practice.training_runs.key.answer == [201, 180]
    assert np.allclose(practice.constant_or_line.key.answer, [0.5, 0.75])


def test_drill_keys_agree_with_fractions_exact_or_rounded():
    chosen = []
    for seed in range(200):
        problem = leave_one_out_drill.problem(seed)
        rows = [[Fraction(c.replace("−", "-")) for c in r[1:]] for r in cells(problem.statement)[0]]
        for keep in (lambda v: v, lambda v: round(float(v), 2)):
            constant, line = [], []
            for n, (x, _) in enumerate(rows):
                (a, p), (b, q) = rows[:n] + rows[n + 1 :]
                constant.append(keep((p + q) / 2))
                line.append(keep(p + keep((q - p) / (b - a)) * (x - a)))
            typed, means = [], []
            for said in (constant, line):
                squares = [keep((s - y) ** 2) for s, (_, y) in zip(said, rows, strict=True)]
                means.append(keep(sum(squares) / 3))
                typed += [", ".join(str(float(s)) for s in said), str(float(means[-1]))]
            chosen.append("constant" if means[0] < means[1] else "line")
            assert {v.status for v in problem.mark([*typed, chosen[-1]])} == {"right"}, seed
    assert 0.25 < chosen.count("line") / len(chosen) < 0.75
