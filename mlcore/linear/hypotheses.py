"""Linear hypotheses: the score wᵀx, as a number or as a label."""

import numpy as np

from mlcore.inputs import Array, Columns, Data, Result, finite, numbers, signs, targets
from mlcore.ties import ROUNDING


def with_bias(X: Array) -> Array:
    """Put x₀ = 1 in front of every row. Leading batch axes pass through."""
    return np.concatenate([np.ones((*np.shape(X)[:-1], 1)), np.asarray(X, dtype=float)], axis=-1)


def scores(Z: Array, w: Array) -> Array:
    """wᵀx for each row of Z. Terms that cancel, as in 0.1 + 0.2 − 0.3, give exactly 0."""
    total = np.matmul(Z, w)
    return np.where(abs(total) > ROUNDING * (np.abs(Z) @ np.abs(w)), total, 0.0)


def sign(score: Data) -> Array:
    """+1 where the score is positive and -1 elsewhere, so a score of 0 gives -1."""
    return np.where(np.asarray(score) > 0, 1, -1)


def two_classes(X: Data, y: Data, w: Data = None, name: str = "start") -> tuple[Array, ...]:
    """Checked inputs: Z with its bias column, y as -1 and +1, and weights that are 0 by default."""
    Z = with_bias(numbers(X))
    w = np.zeros(Z.shape[1]) if w is None else targets(w, name=name).copy()
    if len(w) != Z.shape[1]:
        raise ValueError(f"{name} has {len(w)} weights; it needs {Z.shape[1]}, with the bias first")
    return Z, signs(y, len(Z))[0], w


class Linear(Result, shows="w"):
    """g(x) = wᵀx, where w[0] is the bias."""

    w: Array
    columns: Columns
    classes: Data  # None, unless g is a classifier

    def score(self, X: Data) -> Array:
        return with_bias(finite(self.columns.match(X), "X")) @ self.w

    def __call__(self, X: Data) -> Array:
        return self.score(X)


class LinearClassifier(Linear):
    """g(x) = sign(wᵀx), answered in the caller's labels: classes[1] stands for +1."""

    def __call__(self, X: Data) -> Array:
        Z = with_bias(finite(self.columns.match(X), "X"))
        return self.classes[(scores(Z, self.w) > 0).astype(int)]
