"""Logistic regression, by batch and by stochastic gradient descent.

In the formulas Z holds its bias column and y is -1 or +1. Leading batch axes pass through, so a
grid of w gives a contour map in one call.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice, repeat

import numpy as np

from mlcore.inputs import Array, Columns, Data, finite, numbers, real, signs, targets, whole
from mlcore.linear.hypotheses import LinearClassifier, with_bias
from mlcore.linear.least_squares import system, times

__all__ = [
    "DescentStep",
    "Logistic",
    "MarginLosses",
    "cross_entropy",
    "cross_entropy_gradient",
    "gradient_descent_steps",
    "logistic_regression",
    "margin_losses",
    "stochastic_descent_steps",
    "theta",
]


def theta(s: Data) -> Array:
    """θ(s) = 1 / (1 + e⁻ˢ), arranged so that no exponential can overflow."""
    s = np.asarray(s, dtype=float)
    return np.exp(np.minimum(s, 0)) / (1 + np.exp(-np.abs(s)))


def _checked(w: Data, Z: Data, y: Data) -> tuple[Array, Array, Array]:
    w, (Z, y) = finite(w, "w"), system(Z, y)
    if w.shape[-1:] != Z.shape[-1:]:
        raise ValueError(f"w has shape {w.shape} and Z {Z.shape}; Z needs a column for each weight")
    if (other := y[np.abs(y) != 1]).size:
        raise ValueError(f"y holds {other[0]:g}; this formula needs labels of -1 and +1")
    return w, Z, y


def cross_entropy(w: Data, Z: Data, y: Data) -> Array:
    """E_in(w), the mean of ln(1 + exp(-y wᵀz))."""
    w, Z, y = _checked(w, Z, y)
    return np.logaddexp(0, -y * times(Z, w)).mean(axis=-1)


def mean_gradient(w: Array, Z: Array, y: Array) -> Array:
    """The mean of θ(-y wᵀz)(-y z): the more wrong an example, the harder it pulls."""
    pulls = theta(-y * times(Z, w))
    return times(Z.mT, -y * pulls) / y.shape[-1]


def cross_entropy_gradient(w: Data, Z: Data, y: Data) -> Array:
    """∇E_in(w), the mean of θ(-y wᵀz)(-y z)."""
    return mean_gradient(*_checked(w, Z, y))


@dataclass(frozen=True, eq=False)
class DescentStep:
    """The state after t updates. The next w is w - η·gradient."""

    t: int
    w: Array
    gradient: Array
    row: int | None  # the one example behind a stochastic gradient
    Z: Array = field(repr=False)
    y: Array = field(repr=False)

    @property
    def margins(self) -> Array:
        """y wᵀz for every example."""
        return self.y * (self.Z @ self.w)

    @property
    def pulls(self) -> Array:
        """θ(-y wᵀz) for every example: its weight in the gradient."""
        return theta(-self.margins)

    @property
    def e_in(self) -> float:
        """The cross-entropy on all the examples."""
        return float(cross_entropy(self.w, self.Z, self.y))


def descend(
    Z: Array, y: Array, w: Array, rows: Iterable[int | None], eta: float
) -> Iterator[DescentStep]:
    """Step against the gradient of each given row in turn. None stands for all the rows."""
    for t, n in enumerate(rows):
        batch = slice(None) if n is None else slice(n, n + 1)
        gradient = mean_gradient(w, Z[batch], y[batch])
        yield DescentStep(t, w, gradient, n, Z, y)
        w = w - eta * gradient


def _start(X: Data, y: Data, start: Data) -> tuple[Array, Array, Array]:
    Z = with_bias(numbers(X))
    w = np.zeros(Z.shape[1]) if start is None else targets(start, name="start").copy()
    if len(w) != Z.shape[1]:
        raise ValueError(f"start has {len(w)} weights; it needs {Z.shape[1]}, the bias first")
    return Z, signs(y, len(Z))[0], w


def gradient_descent_steps(
    X: Data, y: Data, *, eta: float = 0.1, steps: int = 1000, start: Data = None
) -> Iterator[DescentStep]:
    """The states t = 0 … steps of descent along the mean gradient, from w = 0 or `start`."""
    rows = repeat(None, whole("steps", steps) + 1)
    return descend(*_start(X, y, start), rows, real("eta", eta, 0, ends=False))


def stochastic_descent_steps(
    X: Data, y: Data, *, eta: float = 0.1, steps: int = 1000, start: Data = None, seed: int = 0
) -> Iterator[DescentStep]:
    """The same with one example a step. Each epoch of N steps takes them in a new random order."""
    Z, y, w = _start(X, y, start)
    rng = np.random.default_rng(whole("seed", seed))
    epochs = (n for _ in count() for n in rng.permutation(len(y)).tolist())
    rows = islice(epochs, whole("steps", steps) + 1)
    return descend(Z, y, w, rows, real("eta", eta, 0, ends=False))


@dataclass(frozen=True, eq=False)
class Logistic(LinearClassifier):
    """A linear classifier that also says how sure it is."""

    def probability(self, X: Data) -> Array:
        """θ(wᵀx), the estimated chance of the later label, classes[1]."""
        return theta(self.score(X))


def logistic_regression(
    X: Data,
    y: Data,
    *,
    eta: float = 0.1,
    steps: int = 1000,
    stochastic: bool = False,
    seed: int = 0,
) -> Logistic:
    """Take `steps` steps down the cross-entropy from w = 0, and keep the last w.

    The step size is fixed, and the default suits columns of about unit size: scale them first.
    """
    if stochastic:
        path = stochastic_descent_steps(X, y, eta=eta, steps=steps, seed=seed)
    else:
        path = gradient_descent_steps(X, y, eta=eta, steps=steps)
    return Logistic(deque(path, maxlen=1)[0].w, Columns.of(X), signs(y)[1])


@dataclass(frozen=True, eq=False)
class MarginLosses:
    """The pointwise errors of the linear models, as functions of the margin ys."""

    zero_one: Array  # a margin of 0 counts as a mistake
    squared: Array
    cross_entropy: Array
    scaled_cross_entropy: Array  # in base 2, which makes it an upper bound on zero_one


def margin_losses(ys: Data) -> MarginLosses:
    """Each loss at the margins ys, where y is -1 or +1 and s = wᵀx is the score."""
    ys = finite(ys, "ys")
    logistic = np.logaddexp(0, -ys)
    return MarginLosses((ys <= 0) * 1.0, (ys - 1) ** 2, logistic, logistic / np.log(2))
