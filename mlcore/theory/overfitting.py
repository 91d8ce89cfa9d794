"""The overfitting experiment of Abu-Mostafa, Magdon-Ismail and Lin, *Learning From Data*.

x is uniform on [-1, 1]. The target is a random sum of the Legendre polynomials up to degree Qf,
scaled so that f² is 1 on average over targets. y is f(x) plus Gaussian noise of variance σ².
Polynomials are given by their Legendre weights, and every E_out includes σ².
"""

from itertools import pairwise

import numpy as np

from mlcore.inputs import Array, Data, Result, finite, real, whole
from mlcore.limits import blocks
from mlcore.linear.least_squares import least_squares, pseudo_inverse
from mlcore.linear.regularization import ridge_path
from mlcore.linear.transforms import MAX_DEGREE, legendre_basis


def _mean_squares(Q: int) -> Array:
    """The mean of L_q(x)², for q = 0 … Q."""
    return 1 / (2 * np.arange(Q + 1) + 1)


def legendre_curve(w: Data, x: Data) -> Array:
    """Σ w_q L_q(x) at each x. Leading batch axes of w and x broadcast."""
    w = np.atleast_1d(finite(w, "w"))
    return (legendre_basis(x, w.shape[-1] - 1) @ w[..., None])[..., 0]


def padded_with_zeros(w: Data, target: Array) -> list[Array]:
    """Two polynomials' weights, made equally long."""
    w = np.atleast_1d(finite(w, "w"))
    return [a @ np.eye(a.shape[-1], max(w.shape[-1], target.shape[-1])) for a in (w, target)]


class LegendreSample(Result, shows="sigma2"):
    """A target and a data set drawn from it, or many of each along a first axis."""

    target: Array  # its Legendre weights
    x: Array
    y: Array
    sigma2: float

    def fit(self, Q: int) -> Array:
        """The weights of g_Q, the least-squares polynomial of degree Q."""
        Z = legendre_basis(self.x, Q)  # a column for each of L_0, …, L_Q
        return least_squares(Z, self.y)

    def best(self, Q: int) -> Array:
        """The weights of the polynomial of degree Q nearest the target: its first terms."""
        return self.target[..., : whole("Q", Q) + 1].copy()

    def e_in(self, w: Data) -> Array:
        return np.mean((legendre_curve(w, self.x) - self.y) ** 2, axis=-1)

    def e_out(self, w: Data) -> Array:
        """The exact E_out of the weights w, where a holds the weights of the target."""
        w, a = padded_with_zeros(w, self.target)
        q = np.arange(a.shape[-1])
        return self.sigma2 + np.sum((w - a) ** 2 / (2 * q + 1), axis=-1)


def legendre_sample(
    N: int, sigma2: float, Qf: int, *, runs: int | None = None, seed: int = 0
) -> LegendreSample:
    """Draw one experiment, or `runs` of them. Under one seed, a larger N only adds points."""
    N, sigma2, Qf = whole("N", N, 1), real("sigma2", sigma2, 0), whole("Qf", Qf, 0, MAX_DEGREE)
    batch = () if runs is None else (whole("runs", runs, 1),)
    inputs, terms, noise = np.random.default_rng(whole("seed", seed)).spawn(3)
    target = terms.normal(size=(Qf + 1, *batch)).T / np.sqrt(_mean_squares(Qf).sum())
    x = inputs.uniform(-1, 1, (N, *batch)).T.copy()
    y = legendre_curve(target, x) + sigma2**0.5 * noise.normal(size=(N, *batch)).T
    return LegendreSample(target, x, y, sigma2)


def deterministic_noise(Qf: int, Q: int) -> float:
    """The mean square of the part of the target beyond degree Q, averaged over targets."""
    squares = _mean_squares(whole("Qf", Qf, 0, MAX_DEGREE))
    return float(squares[whole("Q", Q) + 1 :].sum() / squares.sum())


def _costs(L: Array, ZtL: Array, inside: bool) -> tuple[Array, float]:
    """g_Q's error when the target is one L_q alone, for each q, and when it is unit noise alone.

    L is runs by N by terms, and Z is its first Q + 1 columns. The errors are summed over the runs.
    """
    (runs, N, terms), p = L.shape, ZtL.shape[1]
    Z, squares = L[..., :p], _mean_squares(terms - 1)
    if p * (p + 1) <= 3 * N:  # the columns are far from dependent, so the quick (ZᵀZ)⁻¹ is safe
        inverse = np.linalg.inv(ZtL[..., :p])
        W, variances = inverse @ ZtL, np.einsum("rjj->j", inverse)
    else:
        fitter = pseudo_inverse(Z)
        W, variances = fitter @ L, np.einsum("rjn,rjn->j", fitter, fitter)
    if inside:  # E_in. Column q of W holds the weights that are fitted to L_q
        return np.sum((Z @ W - L) ** 2, axis=(0, 1)) / N, runs * max(0, 1 - p / N)
    W -= np.eye(p, terms)
    beyond = runs * squares * (np.arange(terms) >= p)
    return squares[:p] @ np.einsum("rjq,rjq->jq", W, W) + beyond, runs + squares[:p] @ variances


def _expected(
    N: Data, sigma2: Data, Qf: Data, degrees: list[int], runs: int, seed: int, inside: bool = False
) -> Array:
    """The mean error of each degree, along a new first axis.

    The fit is linear in y, and the target's terms and the noise are independent, so their errors
    add. Only the inputs need drawing, and one draw serves every N, σ² and Qf.
    """
    wholes, reals = np.vectorize(whole, [int]), np.vectorize(real, [float])
    N, sigma2, Qf = wholes("N", N, 1), reals("sigma2", sigma2, 0), wholes("Qf", Qf, 0, MAX_DEGREE)
    N, sigma2, Qf = np.broadcast_arrays(N, sigma2, Qf)
    runs, rng = whole("runs", runs, 1), np.random.default_rng(whole("seed", seed))
    x, errors = rng.uniform(-1, 1, (N.max(), runs)).T.copy(), np.zeros((len(degrees), *N.shape))
    top, sizes = max(Qf.max(), *degrees), [0, *np.unique(N).tolist()]
    for block in blocks(runs, N.max(), min(8_000, 400_000 // (top + 1))):
        L = legendre_basis(x[block], top)
        ZtL = np.zeros((len(L), max(degrees) + 1, top + 1))  # a lower degree uses its first rows
        for before, n in pairwise(sizes):  # each size adds its new points to ZᵀL
            ZtL += L[:, before:n, : max(degrees) + 1].mT @ L[:, before:n]
            for i, Q in enumerate(degrees):
                (by_term, by_noise), here = _costs(L[:, :n], ZtL[:, : Q + 1], inside), n == N
                by_target = by_term.cumsum() / _mean_squares(top).cumsum()
                errors[i, here] += by_target[Qf[here]] + sigma2[here] * by_noise
    return errors / runs


def expected_e_in(
    N: Data, sigma2: Data, Qf: Data, *, Q: int, runs: int = 1000, seed: int = 0
) -> Array:
    """The mean E_in of g_Q. Broadcasts over N, σ² and Qf: an array of N gives a learning curve."""
    return _expected(N, sigma2, Qf, [whole("Q", Q, 0, MAX_DEGREE)], runs, seed, inside=True)[0]


def expected_e_out(
    N: Data, sigma2: Data, Qf: Data, *, Q: int, runs: int = 1000, seed: int = 0
) -> Array:
    """The mean E_out of g_Q, likewise. Below about N = 6Q rare, huge errors dominate the mean."""
    return _expected(N, sigma2, Qf, [whole("Q", Q, 0, MAX_DEGREE)], runs, seed)[0]


def overfit_measure(N: Data, sigma2: Data, Qf: Data, *, runs: int = 1000, seed: int = 0) -> Array:
    """The mean of E_out(g10) - E_out(g2), which is positive where g10 overfits. It broadcasts."""
    g2, g10 = _expected(N, sigma2, Qf, [2, 10], runs, seed)
    return g10 - g2


def regularization_curve(
    lams: Data, N: int, sigma2: float, Qf: int, *, Q: int = 15, runs: int = 1000, seed: int = 0
) -> Array:
    """The mean E_out of ridge on the Legendre features up to degree Q, for each λ."""
    sample = legendre_sample(N, sigma2, Qf, runs=whole("runs", runs, 1), seed=seed)
    path = ridge_path(legendre_basis(sample.x, Q), sample.y, lams)
    return np.array([sample.e_out(w).mean() for w in path])
