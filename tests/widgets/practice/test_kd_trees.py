"""The answers to lecture 26's drills and exercises, by another route."""

import math

from tests.lectures.reading import cells
from widgets.practice.drills.kd_trees import build_drill, search_drill


def passes(problem, answers):
    return {verdict.status for verdict in problem.mark(list(map(str, answers)))} == {"right"}


def test_build_keys_agree_with_plain_sorting():
    for seed in range(200):
        problem = build_drill.problem(seed)
        groups = [[list(map(int, row)) for row in cells(problem.statement)[0]]]
        answers = []
        for i in range(7):
            order = sorted(groups[i], key=lambda row, i=i: row[2 if i in (1, 2) else 1])
            middle = len(order) // 2
            groups += [order[:middle], order[middle + 1 :]]
            answers += [[row[0] for row in order], order[middle][0]]
        assert passes(problem, [*answers[:6], answers[7::2]])


def by_hand(nodes, name, q, seen, tests, digits):
    _, a, b, axis, left, right = nodes[name]
    if axis:
        gap = q[0] - int(a) if axis == "x₁" else q[1] - int(b)
        near, far = (left, right) if gap < 0 else (right, left)
        by_hand(nodes, near, q, seen, tests, digits)
    seen[int(name)] = round(math.dist(q, (int(a), int(b))), digits)
    if axis:
        r = min(seen.values())
        assert gap and abs(gap) != r
        tests.append((name, [r, abs(gap), "cross" if abs(gap) < r else "prune"]))
        if abs(gap) < r:
            by_hand(nodes, far, q, seen, tests, digits)


def test_search_keys_agree_with_a_plain_search_even_if_rounded():
    for seed in range(200):
        problem = search_drill.problem(seed)
        q, root = problem.given["q"], str(problem.given["root"])
        nodes = {row[0]: row for row in cells(problem.statement)[0]}
        for digits in (9, 3):
            seen, tests = {}, []
            by_hand(nodes, root, list(map(int, q)), seen, tests, digits)
            first = next(iter(seen.items()))
            answers = [*first, *tests[0][1], *dict(tests)[root], [*seen], min(seen, key=seen.get)]
            assert passes(problem, answers)
