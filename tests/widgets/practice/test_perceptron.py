"""The answers to lecture 2's drills and exercises, by another route."""

from tests.lectures.reading import cells
from widgets.practice.drills.perceptron import pla_drill


def test_drill_keys_agree_with_a_plain_loop():
    for seed in range(200):
        problem = pla_drill.problem(seed)
        rows = [[int(c.replace("−", "-")) for c in row] for row in cells(problem.statement)[0]]
        w, typed = [0, 0, 0], []
        for name, a, b, y in rows * 6:
            if y * (w[0] + w[1] * a + w[2] * b) <= 0:
                w = [w[0] + y, w[1] + y * a, w[2] + y * b]
                typed += [str(name), str(w)]
        assert {verdict.status for verdict in problem.mark(typed)} == {"right"}
