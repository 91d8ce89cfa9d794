"""Linear regression, plain and regularised. The learners add the bias column."""

from dataclasses import dataclass

import numpy as np

from mlcore.inputs import Array, Columns, Data, finite, numbers, real, signs, targets, whole
from mlcore.linear.hypotheses import Linear, LinearClassifier, with_bias
from mlcore.linear.least_squares import hat_matrix, least_squares, pseudo_inverse, times
from mlcore.linear.regularization import lasso_weights, matching_lambda, ridge_path, ridge_weights

__all__ = [
    "LinearErrors",
    "NormalEquations",
    "expected_linear_errors",
    "hat_matrix",
    "lasso",
    "lasso_weights",
    "least_squares",
    "linear_regression",
    "matching_lambda",
    "normal_equations",
    "pseudo_inverse",
    "regression_classifier",
    "ridge",
    "ridge_path",
    "ridge_weights",
    "simulated_linear_errors",
]


def linear_regression(X: Data, y: Data) -> Linear:
    """Minimise the squared error in one step: w = Z†y, where Z is X with its bias column."""
    Z = with_bias(numbers(X))
    return Linear(least_squares(Z, targets(y, len(Z))), Columns.of(X))


def ridge(X: Data, y: Data, *, lam: float = 1.0, penalty: Data = None) -> Linear:
    """Minimise E_in + (λ/N)Σγw², bias included. `penalty` holds γ₀ … γ_d, by default all 1."""
    Z = with_bias(numbers(X))
    return Linear(ridge_weights(Z, targets(y, len(Z)), lam, penalty=penalty), Columns.of(X))


def lasso(X: Data, y: Data, *, lam: float = 1.0, penalty: Data = None) -> Linear:
    """Minimise E_in + (λ/N)Σγ|w|, bias included. `penalty` holds γ₀ … γ_d, by default all 1."""
    return Linear(lasso_weights(with_bias(numbers(X)), y, lam, penalty=penalty), Columns.of(X))


def regression_classifier(X: Data, y: Data, *, lam: float = 0.0) -> LinearClassifier:
    """Regress on the labels as -1 and +1, then take the sign. A positive λ makes it ridge."""
    y, classes = signs(y)
    g = ridge(X, y, lam=lam)
    return LinearClassifier(g.w, g.columns, classes)


@dataclass(frozen=True, eq=False)
class NormalEquations:
    """The working of (ZᵀZ + λI)w = Zᵀy."""

    Z: Array
    gram: Array  # ZᵀZ + λI
    moments: Array  # Zᵀy
    w: Array
    fitted: Array
    residuals: Array  # y - fitted
    e_in: float  # without the penalty


def normal_equations(X: Data, y: Data, *, lam: float = 0.0, bias: bool = True) -> NormalEquations:
    """Linear or ridge regression with its working. `bias=False` fits through the origin."""
    Z = with_bias(numbers(X)) if bias else numbers(X).copy()
    y = targets(y, len(Z))
    w = ridge_weights(Z, y, lam)
    gram, residuals = Z.T @ Z + lam * np.eye(len(w)), y - Z @ w
    return NormalEquations(Z, gram, Z.T @ y, w, Z @ w, residuals, float(np.mean(residuals**2)))


@dataclass(frozen=True, eq=False)
class LinearErrors:
    """Squared errors of least squares on a linear target with noise of variance σ²."""

    e_in: Array
    e_same_inputs: Array  # new noise on the training inputs
    e_out: Array  # new noise on new Gaussian inputs


def expected_linear_errors(N: Data, d: int, sigma2: float = 1.0) -> LinearErrors:
    """The learning curves σ²(1 ∓ (d+1)/N), and the exact E_out for Gaussian inputs.

    N may be an array, and is at least d + 1. With noise, E_out is infinite up to N = d + 2.
    """
    N, d, sigma2 = finite(N, "N"), whole("d", d, 1), real("sigma2", sigma2, 0)
    real("N", float(N.min()), d + 1)
    spare = N - d - 2
    gaussian = sigma2 * (1 + 1 / N) * (N - 2) / np.where(spare > 0, spare, 1)
    e_out = np.where((spare > 0) | (sigma2 == 0), gaussian, np.inf)[()]
    return LinearErrors(sigma2 * (1 - (d + 1) / N), sigma2 * (1 + (d + 1) / N), e_out)


def simulated_linear_errors(
    N: int, d: int, sigma2: float = 1.0, *, runs: int = 1000, seed: int = 0
) -> LinearErrors:
    """The same three errors for each of many data sets with standard Gaussian inputs."""
    N, d, sigma2 = whole("N", N, 1), whole("d", d, 1), real("sigma2", sigma2, 0)
    rng, runs = np.random.default_rng(whole("seed", seed)), whole("runs", runs, 1)
    Z, w_f = with_bias(rng.normal(size=(runs, N, d))), rng.normal(size=(runs, d + 1))
    noise = sigma2**0.5 * rng.normal(size=(runs, N))
    miss = least_squares(Z, times(Z, w_f) + noise) - w_f
    return LinearErrors(
        e_in=np.mean((times(Z, miss) - noise) ** 2, axis=1),
        e_same_inputs=sigma2 + np.mean(times(Z, miss) ** 2, axis=1),
        e_out=sigma2 + np.sum(miss**2, axis=1),
    )
