"""Lab 4."""

from collections.abc import Callable, Sequence

import numpy as np

from mlcore.inputs import Array
from mlcore.tasks import Learner


def powers(X: Array, Q: int) -> Array:
    return np.column_stack([np.ones(len(X))] + [X**q for q in range(1, Q + 1)])


def ridge_weights(Z: Array, y: Array, lam: float) -> Array:
    identity = np.eye(Z.shape[1])
    return np.linalg.solve(Z.T @ Z + lam * identity, Z.T @ y)


def fit_ridge(X: Array, y: Array, Q: int, lam: float) -> Callable[[Array], Array]:
    w = ridge_weights(powers(X, Q), y, lam)

    def g(X_new: Array) -> Array:
        return powers(X_new, Q) @ w

    return g


def validation_error(learner: Learner, X: Array, y: Array, held_out: list[int]) -> float:
    train = [n for n in range(len(y)) if n not in held_out]
    g_minus = learner(X[train], y[train])
    return np.mean((g_minus(X[held_out]) - y[held_out]) ** 2)


def make_folds(N: int, V: int) -> list[list[int]]:
    return [list(range(v, N, V)) for v in range(V)]


def cv_error(learner: Learner, X: Array, y: Array, V: int) -> float:
    errors = [validation_error(learner, X, y, fold) for fold in make_folds(len(y), V)]
    return sum(errors) / V


def best_lambda(X: Array, y: Array, Q: int, lams: Sequence[float], V: int) -> float:
    def error_of(lam: float) -> float:
        return cv_error(lambda X_train, y_train: fit_ridge(X_train, y_train, Q, lam), X, y, V)

    return min(lams, key=error_of)


def learn(
    X: Array, y: Array, Q: int = 5, lams: Sequence[float] = (0.0001, 0.01, 0.1, 1, 10), V: int = 5
) -> Callable[[Array], Array]:
    return fit_ridge(X, y, Q, best_lambda(X, y, Q, lams, V))
