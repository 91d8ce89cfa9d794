"""Linear regression: its working, its learning curves, and its use as a classifier."""

import numpy as np

from mlcore.inputs import Array, Columns, Data, Result, finite, numbers, real, signs, targets, whole
from mlcore.limits import blocks, check_size
from mlcore.linear.hypotheses import Linear, LinearClassifier, with_bias
from mlcore.linear.least_squares import least_squares, times
from mlcore.linear.regularization import ridge, ridge_weights


def linear_regression(X: Data, y: Data) -> Linear:
    """Minimise the squared error in one step."""
    Z = with_bias(numbers(X))
    w = least_squares(Z, targets(y, len(Z)))
    return Linear(w, Columns.of(X), classes=None)


def regression_classifier(X: Data, y: Data, *, lam: float = 0.0) -> LinearClassifier:
    """Regress on the labels as -1 and +1, then take the sign. A positive λ makes it ridge."""
    y, classes = signs(y)
    return LinearClassifier(ridge(X, y, lam=lam).w, Columns.of(X), classes)


class NormalEquations(Result):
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
    check_size("the size of ZᵀZ", Z.shape[1] ** 2)
    y = targets(y, len(Z))
    w = ridge_weights(Z, y, lam)
    gram, residuals = Z.T @ Z + lam * np.eye(len(w)), y - Z @ w
    return NormalEquations(Z, gram, Z.T @ y, w, Z @ w, residuals, float(np.mean(residuals**2)))


class LinearErrors(Result):
    """Squared errors on a linear target with noise of variance σ²."""

    e_in: Array
    e_same_inputs: Array  # new noise on the training inputs
    e_out: Array  # new noise on new Gaussian inputs


def expected_linear_errors(N: Data, d: int, sigma2: float = 1.0) -> LinearErrors:
    """σ²(1 ∓ (d+1)/N) for each N > d, and the exact E_out, which is infinite up to N = d + 2."""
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
    check_size("runs × N × (d + 1)", runs * N * (d + 1), advice="use fewer runs or rows")
    errors = []
    for size in (part.stop - part.start for part in blocks(runs, N * (d + 1), 2_000_000)):
        Z, w_f = with_bias(rng.normal(size=(size, N, d))), rng.normal(size=(size, d + 1))
        noise = sigma2**0.5 * rng.normal(size=(size, N))
        miss = least_squares(Z, times(Z, w_f) + noise) - w_f
        e_in = np.mean((times(Z, miss) - noise) ** 2, axis=1)
        e_same_inputs = sigma2 + np.mean(times(Z, miss) ** 2, axis=1)
        errors.append([e_in, e_same_inputs, sigma2 + np.sum(miss**2, axis=1)])
    return LinearErrors(*np.hstack(errors))
