"""Distances. Coordinates lie along the last axis, so `euclidean(X, q)` has one for each row."""

from math import inf

import numpy as np

from mlcore.inputs import Array, Data, finite, numbers, real
from mlcore.ties import ROUNDING


def minkowski_distance(a: Array, b: Array, p: float) -> Array:
    """(Σ|aᵢ − bᵢ|ᵖ)^(1/p). `axis=-1` runs over the features i."""
    differences = np.abs(a - b)
    if p == 1:  # Manhattan
        return differences.sum(axis=-1)
    if p == 2:  # Euclidean: the square root of the sum of squares
        return np.hypot.reduce(differences, axis=-1)
    m = differences.max(axis=-1)
    if p == inf:  # Chebyshev
        return m
    fractions = differences / np.where(m > 0, m, 1)[..., None]  # each one divided by m (unless 0)
    return m * (fractions**p).sum(axis=-1) ** (1 / p)


def exponent(p: float) -> float:
    """Minkowski's p, checked: below 1 the triangle inequality fails."""
    return inf if p == inf else real("p", p, 1)


def two_points(a: Data, b: Data) -> tuple[Array, Array]:
    a, b = np.atleast_1d(finite(a, "a"), finite(b, "b"))
    if a.shape[-1] != b.shape[-1]:
        raise ValueError(f"a has {len(a.T)} coordinate(s) and b {len(b.T)}; give the same number")
    return a, b


def minkowski(a: Data, b: Data, *, p: float = 2) -> Array:
    """(Σ|aᵢ − bᵢ|ᵖ)^(1/p), for p from 1 to `math.inf`, where it is the largest difference."""
    return minkowski_distance(*two_points(a, b), exponent(p))


def euclidean(a: Data, b: Data) -> Array:
    """The length of the straight line: Minkowski with p = 2."""
    return minkowski(a, b, p=2)


def manhattan(a: Data, b: Data) -> Array:
    """The length of a path along the axes: Minkowski with p = 1."""
    return minkowski(a, b, p=1)


def mahalanobis(a: Data, b: Data, covariance: Data) -> Array:
    """√((a − b)ᵀ Σ⁻¹ (a − b)), where Σ is the covariance matrix of the features."""
    a, b = two_points(a, b)
    S, d = numbers(covariance, "covariance"), a.shape[-1]
    if S.shape != (d, d) or not np.allclose(S, S.T, atol=0):
        raise ValueError(f"covariance, of shape {S.shape}, needs to be symmetric and {d} by {d}")
    sd = np.sqrt(S.diagonal().clip(0))
    if not sd.all() or np.linalg.eigvalsh(S / np.outer(sd, sd))[0] < ROUNDING:
        raise ValueError(
            "covariance is not positive definite; check its values, and leave out any feature "
            "that is constant or is a linear combination of the others"
        )
    return np.sqrt(np.vecdot((a - b) @ np.linalg.inv(S), a - b))


def rounding_near(q: Array) -> Array:
    """The error in a distance that comes from storing coordinates the size of q's as floats."""
    return 2 * np.spacing(np.abs(q)).sum(axis=-1)


def further(distance: Data, other: Data, rounding: Data) -> Data:
    """Whether `distance` is larger than `other` by more than rounding error."""
    return distance > other * (1 + ROUNDING) + rounding


def smallest(distances: Array, k: int, rounding: Data) -> tuple[Array, Array]:
    """An index of the k smallest in each row, smallest first. In a tie the earlier one is first."""
    row, order = np.arange(len(distances))[:, None], np.argsort(distances)
    d = distances[row, order]
    rank = np.zeros(d.shape, dtype=int)  # tied distances have the same rank
    rank[:, 1:] = further(d[:, 1:], d[:, :-1], rounding).cumsum(axis=1)
    return row, order[row, np.lexsort((order, rank))[:, :k]]
