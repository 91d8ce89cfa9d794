"""Linear regression: the learner, its working by hand, and its use as a classifier."""

from dataclasses import dataclass

import numpy as np

from mlcore.inputs import Array, Columns, Data, numbers, signs, targets
from mlcore.linear.hypotheses import Linear, LinearClassifier, with_bias
from mlcore.linear.least_squares import check_size, least_squares
from mlcore.linear.regularization import ridge, ridge_weights

__all__ = ["NormalEquations", "linear_regression", "normal_equations", "regression_classifier"]


def linear_regression(X: Data, y: Data) -> Linear:
    """Minimise the squared error in one step."""
    Z = with_bias(numbers(X))
    w = least_squares(Z, targets(y, len(Z)))
    return Linear(w, Columns.of(X), classes=None)


def regression_classifier(X: Data, y: Data, *, lam: float = 0.0) -> LinearClassifier:
    """Regress on the labels as -1 and +1, then take the sign. A positive λ makes it ridge."""
    y, classes = signs(y)
    return LinearClassifier(ridge(X, y, lam=lam).w, Columns.of(X), classes)


@dataclass(frozen=True, eq=False)
class NormalEquations:
    Z: Array
    gram: Array  # ZᵀZ + λI
    moments: Array  # Zᵀy
    w: Array
    fitted: Array
    residuals: Array  # y - fitted
    e_in: float  # without the penalty


def normal_equations(X: Data, y: Data, *, lam: float = 0.0, bias: bool = True) -> NormalEquations:
    """The working of (ZᵀZ + λI)w = Zᵀy. `bias=False` fits through the origin."""
    Z = with_bias(numbers(X)) if bias else numbers(X).copy()
    check_size(f"ZᵀZ for {Z.shape[1]:,} weights", Z.shape[1] ** 2)
    y = targets(y, len(Z))
    w = ridge_weights(Z, y, lam)
    gram, residuals = Z.T @ Z + lam * np.eye(len(w)), y - Z @ w
    return NormalEquations(Z, gram, Z.T @ y, w, Z @ w, residuals, float(np.mean(residuals**2)))
