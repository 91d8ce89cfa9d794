"""The answers to lecture 17's drills and exercises, by another route."""

from math import log2

from tests.lectures import pencil
from tests.lectures.reading import cells
from widgets.practice.drills.entropy_and_gain import entropy_drill, gain_drill


def test_entropy_drill_keys():
    def solve(problem, r):
        counts = [int(n) for n in cells(problem.statement)[0][0][1:]]
        p = [r(n / sum(counts)) for n in counts]
        terms = [r(share * r(-log2(share))) for share in p]
        return [p, [r(-log2(share)) for share in p], terms, sum(terms)]

    pencil.check(entropy_drill, solve, pencil.three_decimals)


def test_gain_drill_keys():
    def solve(problem, r):
        features, y = pencil.columns(problem)
        steps, left = [H := pencil.entropy(y, r)], {}
        for name, x in features.items():
            left[name] = pencil.remainder(x, y, r)
            steps += [
                [pencil.entropy(p, r) for p in pencil.parts(x, y)],
                left[name],
                H - left[name],
            ]
        return [*steps, min(left, key=left.get)]

    pencil.check(gain_drill, solve, pencil.three_decimals)


def test_a_small_gain_is_told_from_none():
    gains = [b for n in range(200) for b in gain_drill.problem(n).blanks if "gain of" in b.label]
    small = [blank for blank in gains if 0.007 < blank.answer < 0.025]
    assert small and all(blank.judge("0").status == "wrong" for blank in small)
    assert all(blank.judge(f"{blank.answer:.2f}").status == "right" for blank in gains)
