"""Softmax regression. W has a row of weights for each class, and y[n, k] is 1 if row n is in k."""

import numpy as np

from mlcore.inputs import Array, Columns, Data, Result, finite, labels, numbers, whole
from mlcore.linear.descent import fit
from mlcore.linear.hypotheses import with_bias
from mlcore.ties import first_best


def log_softmax(S: Array) -> Array:
    """ln P, where P[n, k] = exp(S[n, k]) / Σⱼ exp(S[n, j])."""
    return S - np.logaddexp.reduce(S, axis=1, keepdims=True)


def softmax_error(W: Array, Z: Array, y: Array) -> Array:
    return -np.sum(y * log_softmax(Z @ W.T)) / len(Z)


def softmax_gradient(W: Array, Z: Array, y: Array) -> Array:
    P = np.exp(log_softmax(Z @ W.T))
    return (P - y).T @ Z / len(Z)


def softmax_hessian(W: Array, Z: Array, y: Array) -> Array:
    """Shifting all rows of W alike changes nothing. The + 1 keeps Newton from moving that way."""
    P, K = np.exp(log_softmax(Z @ W.T)).T, range(len(W))
    return np.block([[Z.T * (P[j] * ((j == k) - P[k]) + 1) @ Z for k in K] for j in K]) / len(Z)


class Softmax(Result, shows="classes stopped"):
    w: Array  # a row for each class, with the bias first
    columns: Columns
    classes: Array
    stopped: str  # why the search for w ended

    def scores(self, X: Data) -> Array:
        return with_bias(finite(self.columns.match(X), "X")) @ self.w.T

    def probability(self, X: Data) -> Array:
        """A row for each x and a column for each class."""
        return np.exp(log_softmax(self.scores(X)))

    def __call__(self, X: Data) -> Array:
        return self.classes[first_best(self.scores(X))]


def softmax_regression(
    X: Data, y: Data, *, eta: float | None = None, steps: int | None = None
) -> Softmax:
    """Minimise the cross-entropy by Newton's method, or by descent if `eta` or `steps` is given."""
    Z = with_bias(numbers(X))
    classes, k = np.unique(labels(y, len(Z)), return_inverse=True)
    K = whole("the number of classes in y", len(classes), 1, 100)
    loss = softmax_error, softmax_gradient, softmax_hessian
    W, stopped = fit(loss, np.zeros((K, Z.shape[1])), Z, np.eye(K)[k], eta, steps)
    return Softmax(W, Columns.of(X), classes, stopped)
