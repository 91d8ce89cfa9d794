"""The answers to lecture 18's drills and exercises, by another route."""

import re

import numpy as np

from tests.lectures import pencil
from widgets.practice.drills.decision_trees import gini_drill, ratio_drill, tree_drill


def test_ratio_drill_keys():
    def solve(problem, r):
        features, y = pencil.columns(problem)
        steps, ratios = [H := pencil.entropy(y, r)], {}
        for name, x in features.items():
            gain, information = H - pencil.remainder(x, y, r), pencil.entropy(x, r)
            ratios[name] = r(gain / information)
            steps += [gain, information, ratios[name]]
        return [*steps, max(ratios, key=ratios.get)]

    pencil.check(ratio_drill, solve, pencil.three_decimals)


def test_gini_drill_keys():
    def solve(problem, r):
        features, y = pencil.columns(problem)
        steps, gains = [before := pencil.gini(y, r)], {}
        for name, x in features.items():
            gains[name] = before - pencil.remainder(x, y, r, pencil.gini)
            steps += [[pencil.gini(part, r) for part in pencil.parts(x, y)], gains[name]]
        return [*steps, max(gains, key=gains.get)]

    pencil.check(gini_drill, solve, pencil.three_decimals)


def test_tree_drill_keys():
    def solve(problem, r):
        features, labels = pencil.columns(problem)
        query, y = dict(re.findall(r"(\w+) = (\w+)", problem.statement.text)), np.array(labels)
        steps, rows, like_query = [pencil.entropy(labels, r)], np.arange(8), np.ones(8, bool)
        while len(rows):
            gains = {
                name: pencil.entropy(y[rows], r) - pencil.remainder(np.array(x)[rows], y[rows], r)
                for name, x in features.items()
            }
            steps += [list(gains.values()), best := max(gains, key=gains.get)]
            x = np.array(features[best])
            if len(set(y[like_query])) > 1:
                like_query &= x == query[best]
            rows = [
                n for part in pencil.parts(x[rows], rows) if len(set(y[part])) > 1 for n in part
            ]
        return [*steps, *set(y[like_query])]

    pencil.check(tree_drill, solve, pencil.three_decimals)
