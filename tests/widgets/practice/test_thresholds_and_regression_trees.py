"""The answers to lecture 19's drills and exercises, by another route."""

from itertools import pairwise
from statistics import fmean, variance

from tests.widgets.practice import pencil
from tests.widgets.practice.pencil import check
from widgets.practice.drills.thresholds_and_regression_trees import threshold_drill, variance_drill


def test_threshold_drill_keys():
    def solve(problem, r):
        features, y = pencil.columns(problem)
        x = [int(value) for value in features.popitem()[1]]
        rows = sorted(zip(x, y, strict=True))
        cuts = [(a + b) / 2 for (a, s), (b, t) in pairwise(rows) if s != t]
        left = r([pencil.remainder([value > cut for value in x], y) for cut in cuts])
        H = r(pencil.entropy(y))
        return [cuts, H, left, cuts[left.index(min(left))], H - min(left)]

    check(threshold_drill, solve)


def test_variance_drill_keys():
    def solve(problem, r):
        features, labels = pencil.columns(problem)
        y, steps, left = list(map(int, labels)), [], {}
        for name, x in features.items():
            parts = pencil.parts(x, y)
            variances = r([variance(part) for part in parts])
            left[name] = pencil.weighted(parts, variances)
            steps += [[fmean(part) for part in parts], variances, left[name]]
        return [*steps, min(left, key=left.get)]

    check(variance_drill, solve)
