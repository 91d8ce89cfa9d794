"""The answers to lecture 18's drills and exercises, by another route."""

import numpy as np

from tests.widgets.practice import pencil
from tests.widgets.practice.pencil import check
from widgets.practice.drills.decision_trees import gini_drill, ratio_drill, tree_drill


def test_ratio_drill_keys():
    def solve(problem, r):
        features, y = pencil.columns(problem)
        steps, ratios = [H := r(pencil.entropy(y))], {}
        for name, x in features.items():
            left, information = r(pencil.remainder(x, y)), r(pencil.entropy(x))
            gain = r(H - left)
            ratios[name] = gain / information
            steps += [left, gain, information, ratios[name]]
        return [*steps, max(ratios, key=ratios.get)]

    check(ratio_drill, solve)


def test_gini_drill_keys():
    def solve(problem, r):
        features, y = pencil.columns(problem)
        steps, gains = [before := r(pencil.gini(y))], {}
        for name, x in features.items():
            parts = pencil.parts(x, y)
            indices = r([pencil.gini(part) for part in parts])
            gains[name] = before - pencil.weighted(parts, indices)
            steps += [indices, gains[name]]
        return [*steps, max(gains, key=gains.get)]

    check(gini_drill, solve)


def test_tree_drill_keys():
    def solve(problem, r):
        features, labels = pencil.columns(problem)
        query, y = dict(zip(features, problem.given["query"], strict=True)), np.array(labels)
        steps, rows, like_query = [], np.arange(8), np.ones(8, bool)
        while len(rows):
            left = [pencil.remainder(np.array(x)[rows], y[rows]) for x in features.values()]
            steps.append(H := r(pencil.entropy(y[rows])))
            if len(rows) == 8:
                steps.append(left := r(left))
            gains = {name: H - rest for name, rest in zip(features, left, strict=True)}
            steps += [list(gains.values()), best := max(gains, key=gains.get)]
            x = np.array(features[best])
            if len(set(y[like_query])) > 1:
                like_query &= x == query[best]
            rows = [
                n for part in pencil.parts(x[rows], rows) if len(set(y[part])) > 1 for n in part
            ]
        return [*steps, *set(y[like_query])]

    check(tree_drill, solve)
