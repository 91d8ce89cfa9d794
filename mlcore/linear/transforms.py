"""Feature transforms z = Φ(x). They leave out the constant, which the learners add."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from mlcore.inputs import Array, Columns, Data, Wrapper, finite, numbers, whole
from mlcore.limits import MAX_CELLS, check_size
from mlcore.linear.hypotheses import with_bias
from mlcore.linear.least_squares import column_sizes, design
from mlcore.linear.regression import linear_regression, regression_classifier
from mlcore.tasks import Hypothesis, Learner

MAX_DEGREE, MAX_TERMS = 200, 200_000


def polynomial_dimension(Q: int, d: int) -> int:
    """C(Q + d, d): how many terms have degree at most Q in d inputs, counting the constant."""
    Q, d = whole("Q", Q, 0, MAX_DEGREE), whole("d", d, 1)
    return comb(Q + d, d)


def _terms(Q: int, d: int, rows: int = 1) -> list[tuple[int, ...]]:
    """Each term as the columns to multiply: (0,), (1,), (0, 0), (0, 1) are x₁, x₂, x₁², x₁x₂."""
    size, most = polynomial_dimension(Q, d) - 1, min(MAX_TERMS, MAX_CELLS // rows)
    check_size("the number of terms", size, most, "use a lower degree, or fewer columns or rows")
    degrees = range(1, int(Q) + 1)
    return [term for q in degrees for term in combinations_with_replacement(range(int(d)), q)]


def polynomial_exponents(Q: int, d: int) -> Array:
    """The power of each input (across) in each term (down) of `polynomial_transform`."""
    terms = _terms(Q, d := whole("d", d, 1), rows=d)
    return np.array([np.bincount(term, minlength=d) for term in terms], dtype=int).reshape(-1, d)


def polynomial_terms(Q: int, names: Data) -> list[str]:
    """The terms of `polynomial_transform`, such as "x₁²·x₂", given the inputs' names or number."""
    raised, lowered = (str.maketrans("0123456789", to) for to in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"))
    if not hasattr(names, "__len__"):
        names = [f"x{j + 1}".translate(lowered) for j in range(whole("d", names, 1, MAX_TERMS))]
    return [
        "·".join(f"{names[j]}{str(q).translate(raised) if q > 1 else ''}" for j, q in term.items())
        for term in map(Counter, _terms(Q, len(names)))
    ]


def legendre_basis(x: Data, Q: int) -> Array:
    """L₀(x) … L_Q(x) along a new last axis, the constant L₀ included. x has any shape."""
    x, Q = finite(x, "x"), whole("Q", Q, 0, MAX_DEGREE)
    L = np.empty((Q + 1, *x.shape))
    L[0], L[1:2] = 1, x
    for q in range(2, Q + 1):
        L[q] = (2 - 1 / q) * x * L[q - 1] - (1 - 1 / q) * L[q - 2]
    return np.moveaxis(L, 0, -1)


def _products(X: Data, Q: int, basis: Callable[[Array, int], Array]) -> Array:
    """For each term, multiply together one basis function of each of its inputs."""
    X = design(X, "X")
    terms = _terms(Q, X.shape[-1], rows=X[..., 0].size)
    Z = np.ones((len(terms), *X.shape[:-1]))
    with np.errstate(over="ignore", invalid="ignore"):
        factors = basis(np.moveaxis(X, -1, 0), int(Q))
        for z, term in zip(Z, terms, strict=True):
            for j, q in Counter(term).items():
                z *= factors[j, ..., q]
    if not np.isfinite(Z).all():
        raise ValueError(f"X reaches {np.abs(X).max():g}, too large for degree {Q}; scale it first")
    return np.moveaxis(Z, 0, -1)


def polynomial_transform(X: Data, Q: int) -> Array:
    """Every product of 1 to Q inputs, by rising degree. Leading batch axes pass through."""
    return _products(X, Q, np.polynomial.polynomial.polyvander)


def legendre_transform(X: Data, Q: int) -> Array:
    """`polynomial_transform` with L_q(x) in place of each power of x. Meant for x in [-1, 1]."""
    return _products(X, Q, legendre_basis)


class Transformed(Wrapper, shows="inner"):
    """g(x) = inner(Φ(x)). It has `score` or `probability` if `inner`, learned in Z space, does."""

    inner: Hypothesis
    phi: Callable[[Array], Data]
    columns: Columns
    g = property(lambda self: self.inner)
    w = property(lambda self: self.inner.w)

    def features(self, X: Data) -> Data:
        return self.phi(numbers(self.columns.match(X)))


def with_transform(
    learn: Learner, X: Data, y: Data, *, phi: Callable[[Array], Data]
) -> Transformed:
    """Learn on Φ(X), and return a g that applies Φ to each new x before it answers."""
    Z = phi(numbers(X))
    inner = learn(Z, y)
    return Transformed(inner, phi, Columns.of(X))


def _rank(Z: Data) -> int:
    """How many columns, with the bias, stand well clear of rounding, whatever their units."""
    Z = with_bias(Z)
    return int(np.linalg.matrix_rank(Z / column_sizes(Z), rtol=1e-11))


def _rescaled(phi: Callable[[Array], Array], low: Array, high: Array, X: Array) -> Array:
    """Φ, after each column's range from low to high is mapped onto [-1, 1]."""
    return phi((2 * X - low - high) / np.where(high > low, high - low, 1))


def with_polynomial(
    learn: Learner, X: Data, y: Data, *, Q: int = 2, legendre: bool = False
) -> Transformed:
    """Learn on the terms up to degree Q. At Q = 0 zeros stand in for them.

    Far from 0, high powers agree to within rounding. Then the two least-squares learners get X
    rescaled to [-1, 1], which spans the same polynomials, and w belongs to `g.features(X)`.
    """
    phi = partial(legendre_transform if legendre else polynomial_transform, Q=Q)
    if whole("Q", Q, 0, MAX_DEGREE) == 0:
        return with_transform(learn, X, y, phi=np.zeros_like)
    if learn in (linear_regression, regression_classifier):
        x = numbers(X)
        rescaled = partial(_rescaled, phi, x.min(axis=0), x.max(axis=0))
        Z = phi(x)
        if (rank := _rank(Z)) < min(len(Z), Z.shape[1] + 1) and rank < _rank(rescaled(x)):
            phi = rescaled
    return with_transform(learn, X, y, phi=phi)
