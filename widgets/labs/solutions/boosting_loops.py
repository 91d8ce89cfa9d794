"""Lab 8. The student is given `all_splits`."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from mlcore.inputs import Array

Stump = tuple[int, float, float, float]
Round = tuple[Array, Stump, float]


def all_splits(X: Array) -> list[tuple[int, float]]:
    """Each (column, threshold) that is midway between two neighbouring values, in order."""
    columns = [np.unique(column).tolist() for column in np.transpose(X)]
    return [(j, (a + b) / 2) for j, values in enumerate(columns) for a, b in pairwise(values)]


def stump_predict(stump: Stump, X: Array) -> Array:
    j, threshold, left, right = stump
    return np.where(X[:, j] <= threshold, left, right)


def best_stump(X: Array, y: Array, w: Array) -> Stump:
    stumps = [(0, 0.0, 1, 1), (0, 0.0, -1, -1)]
    for j, threshold in all_splits(X):
        stumps += [(j, threshold, 1, -1), (j, threshold, -1, 1)]
    best, best_error = stumps[0], np.inf
    for stump in stumps:
        error = w[stump_predict(stump, X) != y].sum()
        if error < best_error - 1e-9:
            best, best_error = stump, error
    return best


def update(w: Array, wrong: Array) -> tuple[float, Array]:
    eps = w[wrong].sum()
    alpha = np.log((1 - eps) / eps) / 2
    return alpha, np.where(wrong, w / (2 * eps), w / (2 * (1 - eps)))


def adaboost(X: Array, y: Array, T: int) -> list[Round]:
    w = np.ones(len(y)) / len(y)
    rounds = []
    for _ in range(T):
        stump = best_stump(X, y, w)
        wrong = stump_predict(stump, X) != y
        if not wrong.any():
            return [(w, stump, 1)]
        if w[wrong].sum() > 0.5 - 1e-9:
            break
        alpha, new_w = update(w, wrong)
        rounds.append((w, stump, alpha))
        w = new_w
    return rounds


def learn(X: Array, y: Array, T: int = 20) -> Callable[[Array], Array]:
    rounds = adaboost(X, y, T)

    def g(X_new: Array) -> Array:
        scores = np.zeros(len(X_new))
        for _, stump, alpha in rounds:
            scores += alpha * stump_predict(stump, X_new)
        return np.where(scores > 0, 1, -1)

    return g


def regression_stump(X: Array, r: Array) -> Stump:
    best_loss = np.inf
    for j, threshold in all_splits(X):
        on_left = X[:, j] <= threshold
        stump = (j, threshold, r[on_left].mean(), r[~on_left].mean())
        loss = np.sum((r - stump_predict(stump, X)) ** 2)
        if loss < best_loss - 1e-9:
            best, best_loss = stump, loss
    return best


def gradient_boost(X: Array, y: Array, T: int, eta: float) -> list[Stump]:
    y_hat = np.full(len(y), y.mean())
    stumps = []
    for _ in range(T):
        stump = regression_stump(X, y - y_hat)
        stumps.append(stump)
        y_hat = y_hat + eta * stump_predict(stump, X)
    return stumps


def learn_regression(X: Array, y: Array, T: int = 20, eta: float = 0.3) -> Callable[[Array], Array]:
    stumps = gradient_boost(X, y, T, eta)

    def g(X_new: Array) -> Array:
        y_hat = np.full(len(X_new), y.mean())
        for stump in stumps:
            y_hat = y_hat + eta * stump_predict(stump, X_new)
        return y_hat

    return g
