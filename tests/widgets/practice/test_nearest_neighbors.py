"""The answers to lecture 23's drills and exercises, by another route."""

from tests.widgets.practice import pencil
from tests.widgets.practice.pencil import check
from widgets.practice.drills.nearest_neighbors import distance_drill, knn_drill


def test_distance_keys():
    def solve(problem, _):
        gaps = [
            int(abs(a - b)) for a, b in zip(problem.given["a"], problem.given["b"], strict=True)
        ]
        return [gaps, *(sum(g**p for g in gaps) ** (1 / p) for p in (1, 2, 3)), max(gaps)]

    check(distance_drill, solve)


def test_knn_keys():
    def solve(problem, r):
        features, y = pencil.columns(problem)
        p = 1 if problem.given["distance"].startswith("Manhattan") else 2
        columns = [[int(x) for x in column] for column in features.values()]
        a, b = (
            r([(x - min(c)) / (max(c) - min(c)) for x in [*c, q]])
            for c, q in zip(columns, problem.given["query"].tolist(), strict=True)
        )
        d = r([(abs(a[n] - a[5]) ** p + abs(b[n] - b[5]) ** p) ** (1 / p) for n in range(5)])
        near = sorted(range(5), key=d.__getitem__)[:3]
        votes = sorted(y[n] for n in near)
        return a[:5], b[:5], [a[5], b[5]], d, [n + 1 for n in near], votes.count("yes"), votes[1]

    check(knn_drill, solve)
