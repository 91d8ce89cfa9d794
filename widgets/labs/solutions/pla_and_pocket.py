"""Lab 1."""

from collections.abc import Callable

import numpy as np

from mlcore.inputs import Array


def add_bias(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def mistakes(Z: Array, y: Array, w: Array) -> list[int]:
    return [n for n in range(len(y)) if y[n] * (Z[n] @ w) <= 0]


def next_mistake(Z: Array, y: Array, w: Array, start: int) -> int | None:
    wrong = mistakes(Z, y, w)
    if len(wrong) == 0:
        return None
    later = [n for n in wrong if n >= start]
    return later[0] if later else wrong[0]


def pla_path(Z: Array, y: Array, max_updates: int) -> list[Array]:
    w = np.zeros(Z.shape[1])
    path = [w]
    start = 0
    for _ in range(max_updates):
        n = next_mistake(Z, y, w, start)
        if n is None:
            break
        w = w + y[n] * Z[n]
        path.append(w)
        start = (n + 1) % len(y)
    return path


def best_weights(Z: Array, y: Array, path: list[Array]) -> Array:
    return min(path, key=lambda w: len(mistakes(Z, y, w)))


def learn(X: Array, y: Array, max_updates: int = 100) -> Callable[[Array], Array]:
    Z = add_bias(X)
    w = best_weights(Z, y, pla_path(Z, y, max_updates))

    def g(X_new: Array) -> Array:
        return np.where(add_bias(X_new) @ w > 0, 1, -1)

    return g
