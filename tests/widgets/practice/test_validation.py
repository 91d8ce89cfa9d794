"""The answers to lecture 15's drills and exercises, by another route."""

import numpy as np

from tests.widgets.practice import pencil
from tests.widgets.practice.pencil import check
from widgets.practice import validation as practice
from widgets.practice.drills.validation import leave_one_out_drill


def test_exercise_keys_by_hand():
    assert practice.training_runs.key.answer == [201, 180]
    assert np.allclose(practice.constant_or_line.key.answer, [0.5, 0.75])


def test_drill_keys_agree_with_plain_lines():
    chosen = []

    def solve(problem, r):
        rows, constant, line = pencil.rows(problem), [], []
        for n, (x, _) in enumerate(rows):
            (a, p), (b, q) = rows[:n] + rows[n + 1 :]
            constant.append((p + q) / 2)
            line.append(p + (q - p) / (b - a) * (x - a))
        flat, sloped = (
            r(sum((s - y) ** 2 for s, (_, y) in zip(r(said), rows, strict=True)) / 3)
            for said in (constant, line)
        )
        chosen.append("constant" if flat < sloped else "line")
        return constant, flat, line, sloped, chosen[-1]

    check(leave_one_out_drill, solve)
    assert 0.25 < chosen.count("line") / len(chosen) < 0.75
