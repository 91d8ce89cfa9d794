"""Lab 3."""

from collections.abc import Callable

import numpy as np

from mlcore.inputs import Array


def linear_weights(Z: Array, y: Array) -> Array:
    return np.linalg.pinv(Z) @ y


def learn_linear(X: Array, y: Array) -> Callable[[Array], Array]:
    Z = np.column_stack([np.ones(len(X)), X])
    w = linear_weights(Z, y)

    def g(X_new: Array) -> Array:
        return w[0] + X_new @ w[1:]

    return g


def sigmoid(s: Array) -> Array:
    return np.exp(-np.logaddexp(0, -s))


def cross_entropy(Z: Array, y: Array, w: Array) -> float:
    margins = y * (Z @ w)
    return np.mean(np.logaddexp(0, -margins))


def gradient(Z: Array, y: Array, w: Array) -> Array:
    margins = y * (Z @ w)
    factors = -y * sigmoid(-margins)
    return Z.T @ factors / len(y)


def descent_path(Z: Array, y: Array, eta: float, steps: int) -> list[Array]:
    w = np.zeros(Z.shape[1])
    path = [w]
    for _ in range(steps):
        w = w - eta * gradient(Z, y, w)
        path.append(w)
    return path


def learn(X: Array, y: Array, eta: float = 1, steps: int = 100) -> Callable[[Array], Array]:
    Z = np.column_stack([np.ones(len(X)), X])
    w = descent_path(Z, y, eta, steps)[-1]

    def g(X_new: Array) -> Array:
        return sigmoid(w[0] + X_new @ w[1:])

    return g
