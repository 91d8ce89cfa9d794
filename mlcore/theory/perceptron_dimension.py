"""The proof that a perceptron in d dimensions has d_VC = d + 1."""

import numpy as np

from mlcore.inputs import Array, Data, Result, numbers, signs, whole
from mlcore.linear.hypotheses import sign, with_bias
from mlcore.linear.least_squares import column_sizes
from mlcore.ties import ROUNDING


def _rescaled(X: Array) -> Array:
    """The points with x₀ = 1, in units that make rounding the same size in every column."""
    return with_bias((X - X[0]) / column_sizes(X))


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


class Dependence(Result):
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
