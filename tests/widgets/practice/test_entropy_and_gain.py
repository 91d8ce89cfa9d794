"""The answers to lecture 17's drills and exercises, by another route."""

from math import log2

from tests.lectures.reading import cells
from tests.widgets.practice import pencil
from tests.widgets.practice.pencil import check
from widgets.practice.drills.entropy_and_gain import entropy_drill, gain_drill


def test_entropy_drill_keys():
    def solve(problem, r):
        counts = [int(n) for n in cells(problem.statement)[0][0][1:]]
        p = r([n / sum(counts) for n in counts])
        surprises = r([-log2(proportion) for proportion in p])
        terms = r([a * b for a, b in zip(p, surprises, strict=True)])
        return [p, surprises, terms, sum(terms)]

    check(entropy_drill, solve)


def test_gain_drill_keys():
    def solve(problem, r):
        features, y = pencil.columns(problem)
        steps, left = [H := r(pencil.entropy(y))], {}
        for name, x in features.items():
            parts = pencil.parts(x, y)
            entropies = r([pencil.entropy(part) for part in parts])
            left[name] = r(pencil.weighted(parts, entropies))
            steps += [entropies, left[name], H - left[name]]
        return [*steps, min(left, key=left.get)]

    check(gain_drill, solve)


def test_a_small_gain_is_told_from_none():
    gains = [b for n in range(200) for b in gain_drill.problem(n).blanks if "gain of" in b.label]
    small = [blank for blank in gains if 0.007 < blank.answer < 0.025]
    assert small and all(blank.judge("0").status == "wrong" for blank in small)
