"""The answers to lecture 19's drills and exercises, by another route."""

from itertools import pairwise

from tests.lectures import pencil
from widgets.practice.drills.thresholds_and_regression_trees import threshold_drill, variance_drill


def test_threshold_drill_keys():
    def solve(problem, r):
        features, y = pencil.columns(problem)
        x = [int(value) for value in features.popitem()[1]]
        rows = sorted(zip(x, y, strict=True))
        cuts = [(a + b) / 2 for (a, s), (b, t) in pairwise(rows) if s != t]
        left = [pencil.remainder([value > cut for value in x], y, r) for cut in cuts]
        H = pencil.entropy(y, r)
        return [cuts, H, *left, cuts[left.index(min(left))], H - min(left)]

    pencil.check(threshold_drill, solve, pencil.three_decimals)


def test_variance_drill_keys():
    def variance(part, r):
        mean = r(sum(part) / len(part))
        return r(sum(r((t - mean) ** 2) for t in part) / (len(part) - 1))

    def solve(problem, r):
        features, labels = pencil.columns(problem)
        y, steps, left = list(map(int, labels)), [], {}
        for name, x in features.items():
            parts, left[name] = pencil.parts(x, y), pencil.remainder(x, y, r, variance)
            means = [r(sum(part) / len(part)) for part in parts]
            steps += [means, [variance(part, r) for part in parts], left[name]]
        return [*steps, min(left, key=left.get)]

    pencil.check(variance_drill, solve)
