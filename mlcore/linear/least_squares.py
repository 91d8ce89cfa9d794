"""Least squares. Z is N by p, with its bias column. Leading batch axes solve many problems."""

from typing import NamedTuple

import numpy as np

from mlcore.inputs import Array, Data, finite
from mlcore.limits import check_size


def design(Z: Data, name: str = "Z") -> Array:
    """Z as finite floats, with at least two axes. A flat Z is one column."""
    Z = finite(Z, name)
    return Z if Z.ndim > 1 else Z.reshape(-1, 1)


def system(Z: Data, y: Data) -> tuple[Array, Array]:
    """Z and y as finite floats, with one y for each row."""
    Z, y = design(Z), finite(y, "y")
    if y.shape[-1:] != Z.shape[-2:-1]:
        raise ValueError(f"y has shape {y.shape} and Z {Z.shape}; y needs one value for each row")
    return Z, y


def times(A: Array, v: Array) -> Array:
    """The product Av, for batches of matrices and vectors."""
    return (A @ v[..., None])[..., 0]


def column_sizes(Z: Array) -> Array:
    size = np.abs(Z).max(axis=-2, keepdims=True)
    return np.where(size > 0, size, 1)


def svd(Z: Array) -> tuple[Array, Array, Array]:
    """Z = U diag(s) Vᵀ. A direction lost in rounding gets s = 0 and a zero column in U."""
    U, s, Vt = np.linalg.svd(Z, full_matrices=False)
    kept = s > s[..., :1] * max(Z.shape[-2:]) * np.finfo(float).eps
    return U * kept[..., None, :], s * kept, Vt.mT


class Factors(NamedTuple):
    """Z† = BUᵀ. Multiplying by one factor at a time loses fewer digits than forming Z† does."""

    B: Array
    U: Array  # an orthonormal basis for the columns of Z

    def __matmul__(self, y: Array) -> Array:
        return times(self.B, times(self.U.mT, y))


def factored_pseudo_inverse(Z: Array) -> Factors:
    """Z†, from the singular value decomposition.

    Columns are brought to one size first, or x would be lost in the rounding of x²⁰. That changes
    which of several equally good w is shortest, so dependent columns stay unscaled if they can.
    """
    size = column_sizes(Z)
    U, s, V = svd(Z / size)
    rank = np.count_nonzero(s, axis=-1)
    if (dependent := rank < Z.shape[-1]).any():
        U0, s0, V0 = svd(Z)
        plain = dependent & (np.count_nonzero(s0, axis=-1) >= rank)
        U[plain], s[plain], V[plain], size[plain] = U0[plain], s0[plain], V0[plain], 1
    return Factors(V / np.where(s > 0, s, np.inf)[..., None, :] / size.mT, U)


def least_squares(Z: Data, y: Data) -> Array:
    """w = Z†y, which minimises ‖Zw - y‖². If several w do, the shortest."""
    Z, y = system(Z, y)  # checks that there is one y for each row
    return factored_pseudo_inverse(Z) @ y


def pseudo_inverse(Z: Data) -> Array:
    """Z†, which equals (ZᵀZ)⁻¹Zᵀ when the columns are independent, and exists when they are not."""
    B, U = factored_pseudo_inverse(design(Z))
    return B @ U.mT


def hat_matrix(Z: Data) -> Array:
    """H = ZZ†, which projects y onto the columns of Z. Its trace is the rank of Z."""
    Z = design(Z)
    check_size("the size of the hat matrix", Z[..., 0].size * Z.shape[-2])
    U = factored_pseudo_inverse(Z).U
    return U @ U.mT
