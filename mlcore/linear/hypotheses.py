"""Linear hypotheses: the score wᵀx, as a number or as a label."""

from dataclasses import dataclass, field

import numpy as np

from mlcore.inputs import Array, Columns, Data, finite
from mlcore.ties import ROUNDING

__all__ = ["Linear", "LinearClassifier", "scores", "sign", "with_bias"]


def with_bias(X: Array) -> Array:
    """Put x₀ = 1 in front of every row. Leading batch axes pass through."""
    X = np.asarray(X, dtype=float)
    return np.concatenate([np.ones((*X.shape[:-1], 1)), X], axis=-1)


def scores(Z: Array, w: Array) -> Array:
    """wᵀx for each row of Z. Terms that cancel, as in 0.1 + 0.2 − 0.3, give exactly 0."""
    total = Z @ w
    return np.where(abs(total) > ROUNDING * (abs(Z) @ abs(w)), total, 0.0)


def sign(score: Data) -> Array:
    """+1 where the score is positive and -1 elsewhere, so a score of 0 gives -1."""
    return np.where(np.asarray(score) > 0, 1, -1)


@dataclass(frozen=True, eq=False)
class Linear:
    """g(x) = wᵀx, where w[0] is the bias."""

    w: Array
    columns: Columns = field(repr=False)

    def score(self, X: Data) -> Array:
        return self.w[0] + finite(self.columns.match(X), "X") @ self.w[1:]

    def __call__(self, X: Data) -> Array:
        return self.score(X)


@dataclass(frozen=True, eq=False)
class LinearClassifier(Linear):
    """g(x) = sign(wᵀx), answered in the caller's labels: classes[1] stands for +1."""

    classes: Array

    def __call__(self, X: Data) -> Array:
        Z = with_bias(finite(self.columns.match(X), "X"))
        return self.classes[(scores(Z, self.w) > 0).astype(int)]
