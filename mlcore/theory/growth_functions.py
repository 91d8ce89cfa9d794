"""Counting dichotomies: growth functions, break points and B(N, k), as exact integers."""

from itertools import combinations
from math import comb

import numpy as np

from mlcore.inputs import Data, finite, one_of, only, whole

HYPOTHESIS_SETS = ("positive rays", "positive intervals", "convex sets", "lines")
MOST_POINTS = 12  # wherever all 2^N labellings or subsets are listed


def growth_function(H: str, N: int) -> int:
    """m_H(N): the number of dichotomies on the N points that allow the most."""
    one_of("H", H, HYPOTHESIS_SETS)
    N = whole("N", N, 1)
    if H == "positive rays":
        return N + 1
    if H == "positive intervals":
        return N * (N + 1) // 2 + 1
    if H == "lines":
        return N**2 - N + 2
    return 2**N  # convex sets shatter points on a circle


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
    """The sets of k columns, from 0, on which the rows (of −1 and +1) show all 2^k patterns."""
    k = whole("k", k, 1)
    if hasattr(rows, "__len__") and len(rows) == 0:
        return []
    rows = finite(rows, "rows")
    if rows.ndim != 2 or rows.shape[1] > MOST_POINTS:
        raise ValueError(
            f"rows has shape {rows.shape}; it needs a row for each dichotomy "
            f"and at most {MOST_POINTS} columns"
        )
    only(rows, "rows", -1, 1)
    return [
        columns
        for columns in combinations(range(rows.shape[1]), k)
        if len(np.unique((rows[:, columns] > 0) @ 2 ** np.arange(k))) == 2**k
    ]
