"""The answers to lecture 22's drills and exercises, by another route."""

from tests.lectures.reading import cells
from tests.widgets.practice.pencil import check
from widgets.practice.drills.boosted_trees import residual_drill


def test_drill_keys_agree_with_pencil_work():
    def solve(problem, r):
        _, xs, ys = zip(*[map(int, row) for row in cells(problem.statement)[0]], strict=True)
        eta, gamma = problem.given["eta"], problem.given["gamma"]

        def mean(values):
            return r(sum(values) / len(values))

        def squares(values, centres):
            return sum((v - c) ** 2 for v, c in zip(values, centres, strict=True))

        N, start = len(ys), mean(ys)
        left = [y - start for y in ys]
        stumps = {i: [mean(left[:i])] * i + [mean(left[i:])] * (N - i) for i in range(1, N)}
        i, second = sorted(stumps, key=lambda i: squares(left, stumps[i]))[:2]
        assert squares(left, stumps[second]) > squares(left, stumps[i]) + 0.5
        fitted = [start + eta * value for value in stumps[i]]
        before, after = squares(ys, [start] * N), r(squares(ys, fitted))
        verdict = "keep it" if after + 2 * gamma < before else "leave it out"
        stump = [(xs[i - 1] + xs[i]) / 2, [stumps[i][0], stumps[i][-1]]]
        return [start, left, before, *stump, fitted, after, after + 2 * gamma, verdict]

    check(residual_drill, solve)
