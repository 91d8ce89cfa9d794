"""Lab 6."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcore.inputs import Array


def midpoints(x: Array) -> Array:
    values = np.unique(x)
    return (values[:-1] + values[1:]) / 2


def weighted_variance(x: Array, y: Array, threshold: float) -> float:
    left, right = y[x <= threshold], y[x > threshold]
    return float(len(left) * np.var(left) + len(right) * np.var(right)) / len(y)


def best_split(X: Array, y: Array) -> tuple[int, float] | None:
    best, lowest = None, np.inf
    for j in range(X.shape[1]):
        for threshold in midpoints(X[:, j]):
            variance = weighted_variance(X[:, j], y, threshold)
            if variance < lowest:
                best, lowest = (j, float(threshold)), variance
    return best


def grow(X: Array, y: Array, max_depth: int) -> dict[str, Any]:
    answer = float(np.mean(y))
    if max_depth == 0 or len(set(y)) == 1:
        return {"answer": answer}
    split = best_split(X, y)
    if split is None:
        return {"answer": answer}
    j, threshold = split
    left = X[:, j] <= threshold
    return {
        "answer": answer,
        "feature": j,
        "threshold": threshold,
        "left": grow(X[left], y[left], max_depth - 1),
        "right": grow(X[~left], y[~left], max_depth - 1),
    }


def predict(tree: dict[str, Any], X: Array) -> Array:
    answers = []
    for x in X:
        node = tree
        while "feature" in node:
            node = node["left"] if x[node["feature"]] <= node["threshold"] else node["right"]
        answers.append(node["answer"])
    return np.array(answers)


def prune(tree: dict[str, Any], X_val: Array, y_val: Array) -> dict[str, Any]:
    leaf = {"answer": tree["answer"]}
    if "feature" not in tree:
        return leaf
    left = X_val[:, tree["feature"]] <= tree["threshold"]
    subtree = dict(tree)
    subtree["left"] = prune(tree["left"], X_val[left], y_val[left])
    subtree["right"] = prune(tree["right"], X_val[~left], y_val[~left])
    as_leaf = np.sum((y_val - tree["answer"]) ** 2)
    as_subtree = np.sum((y_val - predict(subtree, X_val)) ** 2)
    return leaf if as_leaf <= as_subtree else subtree


def learn(X: Array, y: Array, max_depth: int = 20, K: int = 0) -> Callable[[Array], Array]:
    n = len(y) - K
    tree = grow(X[:n], y[:n], max_depth)
    if K > 0:
        tree = prune(tree, X[n:], y[n:])

    def g(X_new: Array) -> Array:
        return predict(tree, X_new)

    return g
