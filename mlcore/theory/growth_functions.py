"""Counting dichotomies: growth functions, break points, B(N, k), and d_VC = d + 1.

Counts are exact Python integers. A hypothesis set H is named by one of `HYPOTHESIS_SETS`.
"""

from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from mlcore.inputs import Array, Data, finite, numbers, one_of, signs, whole
from mlcore.linear.hypotheses import sign, with_bias
from mlcore.ties import ROUNDING

HYPOTHESIS_SETS = ("positive rays", "positive intervals", "convex sets", "lines")
MOST_POINTS = 12  # wherever all 2^N labellings or subsets are listed


def growth_function(H: str, N: int) -> int:
    """m_H(N): the number of dichotomies on the N points that allow the most."""
    one_of("H", H, HYPOTHESIS_SETS)
    N = whole("N", N, 1)
    if H == "positive rays":
        return N + 1
    if H == "positive intervals":
        return comb(N + 1, 2) + 1
    if H == "lines":
        return N**2 - N + 2
    return 1 << N  # 2^N: convex sets shatter points on a circle


def break_point(H: str) -> int | None:
    """The smallest k with m_H(k) < 2^k, which is d_VC + 1. Convex sets have none."""
    return next((k for k in range(1, MOST_POINTS) if growth_function(H, k) < 2**k), None)


def bounding_function(N: int, k: int) -> int:
    """B(N, k) = Σ C(N, i) for i < k: the most dichotomies on N points that shatter no k of them."""
    N, k = whole("N", N, 1), whole("k", k, 1)
    return sum(comb(N, i) for i in range(min(k, N + 1)))


def bounding_table(N: int, k: int) -> dict[tuple[int, int], int]:
    """B[n, j] for n = 1…N and j = 1…k (each at most 1,000), in the order they are filled by hand.

    Outside the first row and column, a cell is the sum of B[n − 1, j] and B[n − 1, j − 1].
    """
    N, k = whole("N", N, 1, 1000), whole("k", k, 1, 1000)
    B: dict[tuple[int, int], int] = {}
    for n in range(1, N + 1):
        for j in range(1, k + 1):
            if j == 1:
                B[n, j] = 1
            elif n == 1:
                B[n, j] = 2
            else:
                B[n, j] = B[n - 1, j] + B[n - 1, j - 1]
    return B


def shattered_columns(rows: Data, k: int) -> list[tuple[int, ...]]:
    """The sets of k columns, counted from 0, on which the rows show all 2^k patterns.

    Each row is a dichotomy of at most 12 points, in −1 and +1. No rows shatter nothing.
    """
    k = whole("k", k, 1)
    if hasattr(rows, "__len__") and len(rows) == 0:
        return []
    rows = finite(rows, "rows")
    if rows.ndim != 2 or rows.shape[1] > MOST_POINTS:
        raise ValueError(
            f"rows has shape {rows.shape}; it needs a row for each dichotomy "
            f"and at most {MOST_POINTS} columns"
        )
    if (other := rows[np.abs(rows) != 1]).size:
        raise ValueError(f"rows holds {other[0]:g}; every label needs to be -1 or +1")
    return [
        columns
        for columns in combinations(range(rows.shape[1]), k)
        if len(np.unique((rows[:, columns] > 0) @ 2 ** np.arange(k))) == 2**k
    ]


def _rescaled(X: Array) -> Array:
    """The points with x₀ = 1, in units that make rounding the same size in every column."""
    size = np.abs(X).max(axis=0)
    return with_bias((X - X[0]) / np.where(size > 0, size, 1))


def _independent(Z: Array) -> bool:
    return bool(np.linalg.matrix_rank(Z, tol=ROUNDING) == len(Z))


def shatterable_points(d: int) -> Array:
    """d + 1 points that a perceptron shatters: the origin, and one step along each axis."""
    d = whole("d", d, 1)
    return np.eye(d + 1, d, k=-1)


def shattering_weights(X: Data, y: Data) -> Array:
    """d_VC ≥ d + 1: with x₀ = 1, w = X⁻¹y gives d + 1 independent points any labels y."""
    X = numbers(X)
    y, _ = signs(y, len(X))
    N, d = X.shape
    if d + 1 != N:
        raise ValueError(f"X has {N} points in {d} dimension(s); it needs d + 1 = {d + 1}")
    if not _independent(_rescaled(X)):
        raise ValueError(
            "the points of X are dependent, like three on a line; shattering needs independent ones"
        )
    return np.linalg.solve(with_bias(X), y)


@dataclass(frozen=True, eq=False)
class Dependence:
    """With x₀ = 1, the point X[row] is Σ a[n]·X[n] over the rows before it.

    Weights that give those rows the labels sign(a) give X[row] a positive score, so no perceptron
    gives the labelling y, where it is −1. The labels of later rows, and where a is 0, play no part.
    """

    row: int
    a: Array
    y: Array


def impossible_labelling(X: Data) -> Dependence:
    """d_VC ≤ d + 1: among any d + 2 points, one is a combination of those before it."""
    Z = _rescaled(numbers(X))
    for row in range(1, len(Z)):
        if not _independent(Z[: row + 1]):
            a = np.linalg.lstsq(Z[:row].T, Z[row], rcond=None)[0]
            a[np.abs(a) < ROUNDING] = 0
            return Dependence(row, a, y=np.append(sign(a), np.full(len(Z) - row, -1)))
    raise ValueError(
        f"the {len(Z)} point(s) of X are independent, so every labelling is possible; "
        f"d + 2 = {Z.shape[1] + 1} points always have an impossible one"
    )
