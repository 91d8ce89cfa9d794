"""Minkowski distances."""

from math import inf

import numpy as np

from mlcore.inputs import Array, Data, finite, real
from mlcore.ties import ROUNDING

__all__ = ["euclidean", "manhattan", "minkowski"]


def exponent(p: float) -> float:
    """Minkowski's p, checked: below 1 the triangle inequality fails."""
    return inf if p == inf else real("p", p, 1)


def length(v: Array, p: float) -> Array:
    """(Σ|vᵢ|ᵖ)^(1/p) along the last axis. Taking out the largest |vᵢ| prevents overflow."""
    v = np.abs(v)
    if p == 1:
        return v.sum(axis=-1)
    if p == 2:
        return np.hypot.reduce(v, axis=-1)
    largest = v.max(axis=-1)
    if p == inf:
        return largest
    unit = np.where(largest > 0, largest, 1)[..., None]
    return largest * ((v / unit) ** p).sum(axis=-1) ** (1 / p)


def minkowski(a: Data, b: Data, *, p: float = 2) -> Array:
    """(Σ|aᵢ − bᵢ|ᵖ)^(1/p), for p from 1 to `math.inf`, where it is the largest difference.

    Coordinates lie along the last axis and are matched by position. Other axes broadcast, so
    `minkowski(X, q)` is the distance from every row of X to q.
    """
    a, b = np.atleast_1d(finite(a, "a"), finite(b, "b"))
    if a.shape[-1] != b.shape[-1]:
        raise ValueError(
            f"a has {a.shape[-1]} coordinate(s) and b has {b.shape[-1]}; they need the same number"
        )
    return length(a - b, exponent(p))


def euclidean(a: Data, b: Data) -> Array:
    """The length of the straight line: Minkowski with p = 2."""
    return minkowski(a, b, p=2)


def manhattan(a: Data, b: Data) -> Array:
    """The length of a path along the axes: Minkowski with p = 1."""
    return minkowski(a, b, p=1)


def blur(q: Array, p: float) -> Array:
    """How far storing coordinates the size of q's as floats can part two equal distances."""
    return length(2 * np.spacing(q), p)


def reach(distance: Data, blurred: Data) -> Data:
    """The largest distance that still ties with this one."""
    return distance * (1 + ROUNDING) + blurred


def closest(query: Array, rows: Array, distances: Array, k: int, blurs: Array) -> Array:
    """Pick each query's k nearest from (query, row, distance) triples; ties go to earlier rows.

    Gives positions in the triples, a row for each query, nearest first.
    """
    order = np.lexsort((distances, query))
    query, d = query[order], distances[order]
    starts = np.searchsorted(query, np.arange(len(blurs)))
    limit = reach(d, blurs[query])
    rank = np.cumsum(np.append(False, d[1:] > limit[:-1]))  # tied distances share a rank
    too_far = d > limit[starts + k - 1][query]
    order = order[np.lexsort((rows[order], rank, too_far, query))]
    return order[starts[:, None] + np.arange(k)]
