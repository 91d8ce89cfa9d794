"""Least squares as array formulas.

Z is N by p and already holds its bias column, if it has one. Leading batch axes on Z and y solve
many problems at once. Powers of x are accurate to degree 20 and beyond when x is centred on 0, but
only to about degree 17 on [0, 1], where the columns agree to within rounding. `with_polynomial`
rescales such an x first.
"""

import numpy as np

from mlcore.inputs import Array, Data, finite

__all__ = ["hat_matrix", "least_squares", "pseudo_inverse"]


def design(Z: Data) -> Array:
    """Z as finite floats, with at least two axes. A flat Z is one column."""
    Z = np.atleast_1d(finite(Z, "Z"))
    return Z[:, None] if Z.ndim == 1 else Z


def system(Z: Data, y: Data) -> tuple[Array, Array]:
    """Z and y as finite floats, with one y for each row."""
    Z, y = design(Z), finite(y, "y")
    if y.shape[-1:] != Z.shape[-2:-1]:
        raise ValueError(f"y has shape {y.shape} and Z {Z.shape}; y needs one value for each row")
    return Z, y


def times(A: Array, v: Array) -> Array:
    """The product Av, for batches of matrices and vectors."""
    return (A @ v[..., None])[..., 0]


def svd(Z: Array) -> tuple[Array, Array, Array]:
    """Z = U diag(s) Vᵀ. A direction lost in rounding gets s = 0 and a zero column in U."""
    U, s, Vt = np.linalg.svd(Z, full_matrices=False)
    kept = s > s[..., :1] * max(Z.shape[-2:]) * np.finfo(float).eps
    U *= kept[..., None, :]
    return U, s * kept, Vt.mT


def _factors(Z: Array) -> tuple[Array, Array]:
    """U and B with Z† = BUᵀ, where U is an orthonormal basis for the columns of Z.

    Columns are brought to one size first, or x²⁰ would drown x in rounding. That changes which of
    several equally good w is shortest, so dependent columns stay unscaled if no rank is lost.
    """
    size = np.abs(Z).max(axis=-2, keepdims=True)
    size[size == 0] = 1
    U, s, V = svd(Z / size)
    rank = np.count_nonzero(s, axis=-1)
    if (dependent := rank < Z.shape[-1]).any():
        U0, s0, V0 = svd(Z)
        plain = dependent & (np.count_nonzero(s0, axis=-1) >= rank)
        U[plain], s[plain], V[plain], size[plain] = U0[plain], s0[plain], V0[plain], 1
    return U, V / np.where(s > 0, s, np.inf)[..., None, :] / size.mT


def least_squares(Z: Data, y: Data) -> Array:
    """w = Z†y, which minimises ‖Zw - y‖². If several w do, the shortest."""
    Z, y = system(Z, y)
    U, B = _factors(Z)  # Z† = BUᵀ, from the singular value decomposition
    return times(B, times(U.mT, y))


def pseudo_inverse(Z: Data) -> Array:
    """Z†, which equals (ZᵀZ)⁻¹Zᵀ when the columns are independent, and exists when they are not."""
    U, B = _factors(design(Z))
    return B @ U.mT


def hat_matrix(Z: Data) -> Array:
    """H = ZZ†, which projects y onto the columns of Z. Its trace is the rank of Z."""
    U, _ = _factors(design(Z))
    return U @ U.mT
