"""Lab 5."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcore.inputs import Array


def entropy(y: Array) -> float:
    _, counts = np.unique(y, return_counts=True)
    p = counts / len(y)
    return float(np.sum(p * np.log2(1 / p)))


def gain(column: Array, y: Array) -> float:
    remainder = 0.0
    for level in np.unique(column):
        part = y[column == level]
        remainder += len(part) / len(y) * entropy(part)
    return entropy(y) - remainder


def best_feature(X: Array, y: Array) -> int | None:
    candidates = [j for j in range(X.shape[1]) if len(set(X[:, j])) > 1]
    if not candidates:
        return None
    return max(candidates, key=lambda j: gain(X[:, j], y))


def majority(y: Array) -> Any:
    labels = y.tolist()
    return max(labels, key=labels.count)


def grow(X: Array, y: Array) -> dict[str, Any]:
    j = best_feature(X, y)
    if len(set(y)) == 1 or j is None:
        return {"answer": majority(y)}
    branches = {}
    for level in np.unique(X[:, j]).tolist():
        rows = X[:, j] == level
        branches[level] = grow(X[rows], y[rows])
    return {"answer": majority(y), "feature": j, "branches": branches}


def predict_one(tree: dict[str, Any], x: Array) -> Any:
    if "feature" not in tree:
        return tree["answer"]
    level = x[tree["feature"]]
    if level not in tree["branches"]:
        return tree["answer"]
    return predict_one(tree["branches"][level], x)


def learn(X: Array, y: Array) -> Callable[[Array], Array]:
    tree = grow(X, y)

    def g(X_new: Array) -> Array:
        return np.array([predict_one(tree, x) for x in X_new])

    return g
