"""Lab 9."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcore.inputs import Array

Node = dict[str, Any] | None
Seen = list[tuple[float, int]]


def distance(a: Array, b: Array) -> float:
    return float(np.sqrt(np.sum((a - b) ** 2)))


def nearest(X: Array, q: Array, k: int) -> list[int]:
    pairs = [(distance(X[n], q), n) for n in range(len(X))]
    return [n for _, n in sorted(pairs)[:k]]


def vote(labels: list[Any]) -> Any:
    return max(labels, key=labels.count)  # in a tie, max returns the first


def learn(X: Array, y: Array, k: int = 3) -> Callable[[Array], Array]:
    def g(X_new: Array) -> Array:
        return np.array([vote([y[n] for n in nearest(X, q, k)]) for q in X_new])

    return g


def build_tree(X: Array, rows: list[int], depth: int) -> Node:
    if len(rows) == 0:
        return None
    axis = depth % X.shape[1]
    rows = sorted(rows, key=lambda n: (X[n, axis], n))
    middle = len(rows) // 2
    return {
        "row": rows[middle],
        "axis": axis,
        "left": build_tree(X, rows[:middle], depth + 1),
        "right": build_tree(X, rows[middle + 1 :], depth + 1),
    }


def radius(seen: Seen, k: int) -> float:
    if len(seen) < k:
        return np.inf
    return sorted(seen)[k - 1][0]


def search(X: Array, node: Node, q: Array, k: int, seen: Seen) -> Seen:
    if node is None:
        return seen
    row, axis = node["row"], node["axis"]
    if q[axis] <= X[row, axis]:
        near, far = node["left"], node["right"]
    else:
        near, far = node["right"], node["left"]
    seen = search(X, near, q, k, seen)
    seen = [*seen, (distance(X[row], q), row)]
    if abs(q[axis] - X[row, axis]) > radius(seen, k):
        return seen
    return search(X, far, q, k, seen)


def learn_with_tree(X: Array, y: Array, k: int = 3) -> Callable[[Array], Array]:
    root = build_tree(X, list(range(len(X))), 0)

    def g(X_new: Array) -> Array:
        answers = []
        for q in X_new:
            best = sorted(search(X, root, q, k, []))[:k]
            answers.append(vote([y[n] for _, n in best]))
        return np.array(answers)

    return g
