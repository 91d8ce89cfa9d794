"""The answers to lecture 21's drills and exercises, by another route."""

from collections import Counter
from itertools import pairwise, product
from math import log

import pytest

from tests.lectures.reading import cells
from tests.widgets.practice.pencil import check
from widgets.practice.drills.boosting import boosting_drill


def test_drill_keys_agree_with_pencil_work():
    kinds, runs = Counter(), set()

    def solve(problem, r):
        table, *drawn = cells(problem.statement)
        rows = [[int(c.replace("−", "-")) for c in row[1:]] for row in table]
        names = ["x"] if len(rows[0]) == 2 else ["x₁", "x₂"]
        query = problem.given["query"]

        def stumps(seen):
            found = {f"always {s:+}": (0, 0, s, s) for s in (1, -1)}
            for (j, name), s in product(enumerate(names), (1, -1)):
                for cut in (sum(pair) / 2 for pair in pairwise(sorted({row[j] for row in seen}))):
                    found[f"{s:+} if {name} ≤ {cut:g}, else {-s:+}"] = (j, cut, s, -s)
            return found

        def answer(h, x):
            j, cut, left, right = h
            return left if x[j] <= cut else right

        def error(h, seen, w):
            return sum(v for v, row in zip(w, seen, strict=True) if answer(h, row) != row[-1])

        w = [r(1 / len(rows))] * len(rows)
        score, steps = 0, [w[0]]
        for t in range(3):
            seen = [rows[int(n) - 1] for n in drawn[0][t][1].split(",")] if drawn else rows
            offered = stumps(seen)
            errors = {k: error(h, seen, [1] * len(w) if drawn else w) for k, h in offered.items()}
            name, second = sorted(errors, key=errors.get)[:2]
            assert errors[second] > errors[name] + 1e-9
            h = offered[name]
            eps = r(error(h, rows, w))
            alpha = r(log((1 - eps) / eps) / 2)
            w = r(
                [
                    v / (2 * (eps if answer(h, row) != row[-1] else 1 - eps))
                    for v, row in zip(w, rows, strict=True)
                ]
            )
            steps += [name.replace("-", "−"), eps, alpha, *([w] if t < 2 else [])]
            score += alpha * answer(h, query)
        kinds[len(names), bool(drawn)] += 1
        runs.add(tuple(round(b.answer, 6) for b in problem.blanks if b.label.endswith("ε")))
        return [*steps, score, "+1" if score > 0 else "−1"]

    check(boosting_drill, solve)
    assert len(kinds) == 3 and min(kinds.values()) > kinds.total() / 5 and len(runs) > 50


def test_nearby_fractions_do_not_pass():
    problem = boosting_drill.problem(1)
    _, _, eps, alpha, weights, *_ = problem.blanks
    assert eps.answer == pytest.approx(1 / 9) and alpha.written(alpha.answer) == "1.040"
    assert [eps.judge(text).status for text in ("1/9", "0.111", "1/8")] == ["right"] * 2 + ["wrong"]
    assert alpha.judge("1").status == "wrong"
    for small, large, status in [
        ("1/16", "1/2", "right"),
        ("1/15", "1/2", "wrong"),
        ("1/16", "0.47", "wrong"),
    ]:
        typed = ", ".join(large if w > 0.4 else small for w in weights.answer)
        assert weights.judge(typed).status == status
