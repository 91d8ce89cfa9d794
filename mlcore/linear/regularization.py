"""Penalised least squares as array formulas. Z already holds its bias column.

`penalty` gives each weight its own factor γ ≥ 0, and a factor of 0 leaves that weight free.
"""

import numpy as np

from mlcore.inputs import Array, Data, finite, numbers, one_of, real, targets
from mlcore.linear.least_squares import least_squares, svd, system, times

__all__ = ["lasso_weights", "matching_lambda", "ridge_path", "ridge_weights"]


def non_negative(values: Data, name: str) -> Array:
    """An array of finite floats, none below 0."""
    array = finite(values, name)
    real(name, float(array.min()), 0)
    return array


def _prices(lam: float, penalty: Data, p: int) -> Array:
    """λγ for each of the p weights."""
    gamma = np.ones(p) if penalty is None else non_negative(penalty, "penalty")
    if gamma.shape != (p,):
        raise ValueError(f"penalty has shape {gamma.shape}; it needs {p} factors, the bias's first")
    return real("lam", lam, 0) * gamma


def ridge_weights(Z: Data, y: Data, lam: float, *, penalty: Data = None) -> Array:
    """w = (ZᵀZ + λΓ)⁻¹Zᵀy, with Γ = diag(γ). Leading batch axes pass through.

    The penalty is the squared error on one virtual example for each weight, asking it to be 0.
    """
    Z, y = system(Z, y)
    prices = _prices(lam, penalty, Z.shape[-1])
    virtual = np.diag(np.sqrt(prices))[prices > 0]
    Z = np.concatenate([Z, np.broadcast_to(virtual, (*Z.shape[:-2], *virtual.shape))], axis=-2)
    y = np.concatenate([y, np.zeros((*y.shape[:-1], len(virtual)))], axis=-1)
    return least_squares(Z, y)


def ridge_path(Z: Data, y: Data, lams: Data) -> Array:
    """The ridge weights for each λ, along a new first axis, from one decomposition of Z.

    Columns whose sizes differ by more than about 10¹⁰ need scaling first.
    """
    Z, y = system(Z, y)
    U, s, V = svd(Z)
    along = times(U.mT, y)
    lam = non_negative(lams, "lams").reshape(-1, *[1] * along.ndim)
    return times(V, along * s / np.where(s > 0, s**2 + lam, 1))


def _descend_with_signs(Z: Array, y: Array, w: Array, signs: Array, prices: Array) -> Array:
    """Minimise the lasso's objective from w, dropping each weight that would change sign."""
    w, signs = w.copy(), signs.copy()
    while (on := np.flatnonzero(signs)).size:
        # With the signs fixed, |w| is linear. A trace of ridge makes dependent columns solvable.
        trace = 1e-12 * np.diag(np.linalg.norm(Z[:, on], axis=0))
        Q, R = np.linalg.qr(np.vstack([Z[:, on], trace]))
        pull = np.linalg.solve(R.T, prices[on] * signs[on] / 2)
        goal = np.linalg.solve(R, y @ Q[: len(y)] - pull)
        crossing = np.flatnonzero(goal * signs[on] < 0)
        if not crossing.size:
            w[on] = goal
            break
        share = w[on][crossing] / (w[on] - goal)[crossing]
        w[on] += share.min() * (goal - w[on])
        first = on[crossing[share.argmin()]]
        w[first] = signs[first] = 0
    return w


def lasso_weights(Z: Data, y: Data, lam: float, *, penalty: Data = None) -> Array:
    """Minimise ‖Zw - y‖² + λΣγ|w|, with exact zeros. One problem at a time.

    A weight leaves 0 only if the error falls faster than the penalty rises. This is the
    feature-sign search of Lee, Battle, Raina and Ng (2006).
    """
    Z = numbers(Z, "Z")
    y, prices = targets(y, len(Z)), _prices(lam, penalty, Z.shape[1])
    if not prices.any():
        return least_squares(Z, y)
    Q, Z = np.linalg.qr(Z)  # the same problem in at most p rows
    y, w = y @ Q, np.zeros(len(prices))
    objective = y @ y
    while True:
        slope = 2 * (y - Z @ w) @ Z
        excess = np.where(w == 0, np.abs(slope) - prices * (1 + 1e-9), 0)
        if excess[j := excess.argmax()] <= 0:
            return w
        signs = np.sign(w)
        signs[j] = np.sign(slope[j])
        new = _descend_with_signs(Z, y, w, signs, prices)
        lower = np.sum((Z @ new - y) ** 2) + prices @ np.abs(new)
        if lower >= objective:  # only rounding is left
            return w
        w, objective = new, lower


def matching_lambda(Z: Data, y: Data, C: float, *, norm: int = 2) -> float:
    """The λ whose solution is the best one with Σw² ≤ C, or with Σ|w| ≤ C if `norm` is 1.

    It is 0 when least squares already meets the constraint.
    """
    one_of("norm", norm, (1, 2))
    Z = numbers(Z, "Z")
    y, C = targets(y, len(Z)), real("C", C, 0, ends=False)
    solve = ridge_weights if norm == 2 else lasso_weights

    def allowed(lam: float) -> bool:
        return bool(np.sum(np.abs(solve(Z, y, lam)) ** norm) <= C)

    if allowed(0):
        return 0.0
    high = float(np.linalg.norm(y @ Z)) * max(2, C**-0.5)  # large enough for either norm
    low = high * 1e-24
    for _ in range(40):
        middle = low * (high / low) ** 0.5
        low, high = (low, middle) if allowed(middle) else (middle, high)
    return high
