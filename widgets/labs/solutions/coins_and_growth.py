"""Lab 2."""

import math
from collections.abc import Callable

import numpy as np

from mlcore.inputs import Array


def heads_probabilities(N: int, mu: float) -> list[float]:
    return [math.comb(N, k) * mu**k * (1 - mu) ** (N - k) for k in range(N + 1)]


def best_coin_probabilities(N: int, mu: float, M: int) -> list[float]:
    p = heads_probabilities(N, mu)
    return [sum(p[k:]) ** M - sum(p[k + 1 :]) ** M for k in range(N + 1)]


def tolerance(N: int, delta: float, M: int) -> float:
    return math.sqrt(math.log(2 * M / delta) / (2 * N))


def interval_labels(x: Array, a: float, b: float) -> Array:
    return np.where((a < x) & (x <= b), 1, -1)


def thresholds(x: Array) -> list[float]:
    values = np.unique(x)
    midpoints = (values[:-1] + values[1:]) / 2
    return [values[0] - 1, *midpoints, values[-1] + 1]


def all_intervals(x: Array) -> list[tuple[float, float]]:
    ends = thresholds(x)
    empty = (ends[0], ends[0])
    return [empty] + [(a, b) for a in ends for b in ends if a < b]


def best_interval(x: Array, y: Array) -> tuple[float, float]:
    intervals = all_intervals(x)
    errors = [np.mean(interval_labels(x, a, b) != y) for a, b in intervals]
    return intervals[np.argmin(errors)]


def learn(X: Array, y: Array) -> Callable[[Array], Array]:
    intervals, errors = [], []
    for x in X.T:
        a, b = best_interval(x, y)
        intervals.append((a, b))
        errors.append(np.mean(interval_labels(x, a, b) != y))
    column = np.argmin(errors)
    a, b = intervals[column]

    def g(X_new: Array) -> Array:
        return interval_labels(X_new[:, column], a, b)

    return g
