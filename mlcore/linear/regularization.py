"""Ridge regression and the lasso. `penalty` holds a factor γ ≥ 0 for each weight, by default 1."""

import numpy as np

from mlcore.inputs import Array, Columns, Data, numbers, one_of, real, targets, whole, within
from mlcore.linear.hypotheses import Linear, with_bias
from mlcore.linear.least_squares import least_squares, svd, system, times


def lambda_for_each_weight(lam: float, penalty: Data, p: int) -> Array:
    gamma = np.ones(p) if penalty is None else within(penalty, "penalty", 0)
    if gamma.shape != (p,):
        raise ValueError(f"penalty has shape {gamma.shape}; it needs {p} factors, the bias's first")
    return real("lam", lam, 0) * gamma


def add_examples_labelled_zero(Z: Array, y: Array, rows: Array) -> tuple[Array, Array]:
    Z = np.concatenate([Z, np.broadcast_to(rows, (*Z.shape[:-2], *rows.shape))], axis=-2)
    return Z, np.concatenate([y, np.zeros((*y.shape[:-1], len(rows)))], axis=-1)


def solve_ridge(Z: Array, y: Array, lam: Array) -> Array:
    """w = (ZᵀZ + λI)⁻¹Zᵀy, as least squares with one virtual example for each weight."""
    virtual = np.diag(np.sqrt(lam))  # row q has √λ in place q, and zeros elsewhere
    Z, y = add_examples_labelled_zero(Z, y, virtual)
    return least_squares(Z, y)


def ridge_weights(Z: Data, y: Data, lam: float, *, penalty: Data = None) -> Array:
    """Minimise ‖Zw - y‖² + λΣγw². Leading batch axes pass through."""
    Z, y = system(Z, y)
    lams = lambda_for_each_weight(lam, penalty, Z.shape[-1])
    if not lams.any():
        return least_squares(Z, y)
    if Z.shape[-1] <= Z.shape[-2] + 100:
        return solve_ridge(Z, y, lams)
    # Z is wide. The penalised weights, in units where λγ = 1, are a combination of the rows of Z,
    # and so are the free weights. So w = Qv, where Q is a basis for the rows, and v is short.
    units = {1: (lams > 0) / np.sqrt(np.where(lams > 0, lams, 1)), 0: lams == 0}
    bases = {lam: u[:, None] * svd(Z * u)[2] for lam, u in units.items() if u.any()}
    Q = np.concatenate(list(bases.values()), axis=-1)
    return times(Q, solve_ridge(Z @ Q, y, np.repeat(list(bases), Z.shape[-2])))


def ridge(X: Data, y: Data, *, lam: float = 1.0, penalty: Data = None) -> Linear:
    """Minimise E_in + (λ/N)Σγw², bias included. `penalty=[0, 1, …]` leaves the bias free."""
    Z = with_bias(numbers(X))
    return Linear(ridge_weights(Z, targets(y, len(Z)), lam, penalty=penalty), Columns.of(X), None)


def ridge_path(Z: Data, y: Data, lams: Data) -> Array:
    """The ridge weights for each λ, along a new first axis, from one decomposition of Z."""
    Z, y = system(Z, y)
    U, s, V = svd(Z)
    along = times(U.mT, y)
    lam = within(lams, "lams", 0).reshape(-1, *[1] * along.ndim)
    return times(V, along * s / np.where(s > 0, s**2 + lam, 1))


def _descend_with_signs(Z: Array, y: Array, w: Array, signs: Array, lams: Array) -> Array:
    """Minimise the lasso's objective from w, dropping each weight that would change sign."""
    while (on := np.flatnonzero(signs)).size:
        # With the signs fixed, |w| is linear. A trace of ridge makes dependent columns solvable.
        trace = 1e-12 * np.diag(np.linalg.norm(Z[:, on], axis=0))
        Q, R = np.linalg.qr(np.vstack([Z[:, on], trace]))
        pull = np.linalg.solve(R.T, lams[on] * signs[on] / 2)
        goal = np.zeros(len(w))
        goal[on] = np.linalg.solve(R, y @ Q[: len(y)] - pull)
        if not (crossing := np.flatnonzero(goal * signs < 0)).size:
            return goal
        fraction = w[crossing] / (w - goal)[crossing]  # of the way to the goal, where w reaches 0
        w = w + fraction.min() * (goal - w)
        first = crossing[fraction == fraction.min()]
        w[first] = signs[first] = 0
    return w


def lasso_weights(Z: Data, y: Data, lam: float, *, penalty: Data = None) -> Array:
    """Minimise ‖Zw - y‖² + λΣγ|w| by feature-sign search (Lee, Battle, Raina and Ng, 2006)."""
    Z = numbers(Z, "Z")
    y, lams = targets(y, len(Z)), lambda_for_each_weight(lam, penalty, Z.shape[1])
    if not lams.any():
        return least_squares(Z, y)
    Q, Z = np.linalg.qr(Z)  # the same problem in at most p rows
    y, w, objective = y @ Q, np.zeros(len(lams)), np.inf
    while True:  # a weight leaves 0 only if the error falls faster than the penalty rises
        slope = 2 * (y - Z @ w) @ Z
        excess = np.where(w == 0, np.abs(slope) - lams * (1 + 1e-9), 0)
        steepest = np.argsort(-excess, stable=True)[: 1 + np.count_nonzero(w) // 20]
        signs = np.sign(w)
        signs[steepest] += np.sign(slope[steepest]) * (excess[steepest] > 0)
        new = _descend_with_signs(Z, y, w, signs, lams)
        if (lower := np.sum((Z @ new - y) ** 2) + lams @ np.abs(new)) >= objective:
            return w
        w, objective = new, lower


def lasso(X: Data, y: Data, *, lam: float = 1.0, penalty: Data = None) -> Linear:
    """Minimise E_in + (λ/N)Σγ|w|, bias included. Many weights come out as exactly 0."""
    w = lasso_weights(with_bias(numbers(X)), y, lam, penalty=penalty)
    return Linear(w, Columns.of(X), None)


def matching_lambda(Z: Data, y: Data, C: float, *, norm: int = 2) -> float:
    """The λ whose solution is the best one with Σw² ≤ C, or with Σ|w| ≤ C if `norm` is 1."""
    one_of("norm", norm, (1, 2))
    Z, solve = numbers(Z, "Z"), ridge_weights if norm == 2 else lasso_weights
    y, C = targets(y, len(Z)), real("C", C, 0, ends=False)
    if np.sum(np.abs(least_squares(Z, y)) ** norm) <= C:
        return 0.0
    high = float(np.linalg.norm(y @ Z)) * max(2, C**-0.5)  # large enough for either norm
    low = high * 1e-24
    for _ in range(40):
        lam = low * (high / low) ** 0.5
        low, high = (low, lam) if np.sum(np.abs(solve(Z, y, lam)) ** norm) <= C else (lam, high)
    return high


def ridge_leave_one_out(X: Data, y: Data, lams: Data) -> Array:
    """E_loocv of `ridge` for each λ, with no refitting: row n's residual over 1 - H[n, n]."""
    Z = with_bias(numbers(X))
    y, lam = targets(y, whole("the number of rows", len(Z), 2)), within(lams, "lams", 0)
    U, s, _ = svd(Z)
    along, inverse = y @ U, 1 / np.where(s > 0, s**2 + lam[..., None], 1)
    # Each part is its value at λ = 0 plus a multiple of λ. If least squares fits a row whatever
    # its y, both values at 0 vanish, and cancelling λ avoids 0/0.
    slack = 1 - np.sum(U**2, axis=1)
    usual = slack > 1e-13
    factor = np.where(usual, lam[..., None], 1)
    residual = usual * (y - U @ along) + factor * ((inverse * along) @ U.T)
    one_minus_h = usual * slack + factor * (inverse @ (U**2).T)
    return np.mean((residual / one_minus_h) ** 2, axis=-1)
