"""Logistic regression. In the formulas, Z holds its bias column and y is -1 or +1."""

from collections.abc import Iterator
from functools import partial
from itertools import count, tee

import numpy as np

from mlcore.inputs import Array, Columns, Data, Result, finite, one_of, only, real, signs, whole
from mlcore.linear.descent import descend, descend_by_rows, fit
from mlcore.linear.hypotheses import LinearClassifier, two_classes
from mlcore.linear.least_squares import system, times


def theta(s: Data) -> Array:
    """The sigmoid θ(s) = 1 / (1 + e⁻ˢ), arranged so that no exponential can overflow."""
    s = np.asarray(s, dtype=float)
    return np.exp(np.minimum(s, 0)) / (1 + np.exp(-np.abs(s)))


def mean_error(w: Array, Z: Array, y: Array) -> Array:
    return np.logaddexp(0, -y * times(Z, w)).mean(axis=-1)


def mean_gradient(w: Array, Z: Array, y: Array) -> Array:
    """∇E_in(w), the mean of θ(-y wᵀx)(-y x) over the rows x of Z."""
    margins = y * (Z @ w)
    pulls = theta(-margins)
    return Z.T @ (-y * pulls) / len(y)


def mean_hessian(w: Array, Z: Array, y: Array) -> Array:
    """The second derivatives of E_in(w): the mean of θ(wᵀx) θ(-wᵀx) xxᵀ."""
    s = Z @ w
    curvatures = theta(s) * theta(-s)
    return (Z.T * curvatures) @ Z / len(y)


def _checked(w: Data, Z: Data, y: Data) -> tuple[Array, Array, Array]:
    w, (Z, y) = finite(w, "w"), system(Z, y)
    if w.shape[-1:] != Z.shape[-1:]:
        raise ValueError(f"w has shape {w.shape} and Z {Z.shape}; Z needs a column for each weight")
    return w, Z, only(y, "y", -1, 1)


def cross_entropy(w: Data, Z: Data, y: Data) -> Array:
    """E_in(w), the mean of ln(1 + exp(-y wᵀx)). A grid of w gives a grid of errors."""
    return mean_error(*_checked(w, Z, y))


def cross_entropy_gradient(w: Data, Z: Data, y: Data) -> Array:
    """∇E_in(w), for one w or for each w of a grid."""
    return np.vectorize(mean_gradient, signature="(p),(n,p),(n)->(p)")(*_checked(w, Z, y))


def _rows(N: int, order: str, seed: int) -> Iterator[int]:
    one_of("order", order, ("random", "cyclic"))
    rng = np.random.default_rng(whole("seed", seed))
    arrange = np.arange if order == "cyclic" else rng.permutation
    return (n for _ in count() for n in arrange(N).tolist())


class DescentStep(Result, shows="t w row"):
    t: int  # updates so far
    w: Array
    row: int | None  # the one example that a stochastic descent uses next
    Z: Array
    y: Array

    @property
    def gradient(self) -> Array:
        rows = slice(None) if self.row is None else [self.row]
        return mean_gradient(self.w, self.Z[rows], self.y[rows])

    @property
    def margins(self) -> Array:
        return self.y * (self.Z @ self.w)

    @property
    def pulls(self) -> Array:
        return theta(-self.margins)

    @property
    def e_in(self) -> float:
        return float(mean_error(self.w, self.Z, self.y))


def gradient_descent_steps(
    X: Data, y: Data, *, eta: float = 0.1, steps: int = 1000, start: Data = None
) -> Iterator[DescentStep]:
    """The states t = 0 … steps of descent along the mean gradient, from w = 0 or `start`."""
    Z, y, w = two_classes(X, y, start)
    path = descend(partial(mean_gradient, Z=Z, y=y), w, real("eta", eta, 0, ends=False))
    return (DescentStep(t, next(path), None, Z, y) for t in range(whole("steps", steps) + 1))


def stochastic_descent_steps(
    X: Data,
    y: Data,
    *,
    eta: float = 0.1,
    steps: int = 1000,
    start: Data = None,
    order: str = "random",
    seed: int = 0,
) -> Iterator[DescentStep]:
    """The same with one row a step. Each epoch of N steps is shuffled, unless `order="cyclic"`."""
    Z, y, w = two_classes(X, y, start)
    used, rows = tee(_rows(len(y), order, seed))
    path = descend_by_rows(mean_gradient, w, Z, y, real("eta", eta, 0, ends=False), used)
    return (DescentStep(t, next(path), next(rows), Z, y) for t in range(whole("steps", steps) + 1))


class Logistic(LinearClassifier):
    stopped: str  # why the search for w ended

    def probability(self, X: Data) -> Array:
        """θ(wᵀx), the estimated probability of the label that stands for +1, classes[1]."""
        return theta(self.score(X))


def logistic_regression(
    X: Data,
    y: Data,
    *,
    eta: float | None = None,
    steps: int | None = None,
    stochastic: bool = False,
    order: str = "random",
    seed: int = 0,
) -> Logistic:
    """Minimise the cross-entropy by Newton's method, or by descent if a setting asks for it."""
    Z, signed, w = two_classes(X, y)
    rows = _rows(len(Z), order, seed) if stochastic or order != "random" else None
    w, stopped = fit((mean_error, mean_gradient, mean_hessian), w, Z, signed, eta, steps, rows)
    return Logistic(w, Columns.of(X), signs(y)[1], stopped)
