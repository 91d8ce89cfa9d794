"""The overfitting experiment of Abu-Mostafa, Magdon-Ismail and Lin, *Learning From Data*.

x is uniform on [-1, 1]. The target is a random sum of the Legendre polynomials up to degree Qf,
scaled so that f² is 1 on average over targets. y is f(x) plus Gaussian noise of variance σ².
Polynomials are given by their Legendre weights, and every E_out includes σ².
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from mlcore.inputs import Array, Data, finite, real, whole
from mlcore.linear.least_squares import least_squares, pseudo_inverse, times
from mlcore.linear.regularization import non_negative, ridge_path
from mlcore.linear.transforms import MAX_DEGREE, legendre_basis

__all__ = [
    "LegendreSample",
    "deterministic_noise",
    "expected_e_in",
    "expected_e_out",
    "legendre_curve",
    "legendre_sample",
    "overfit_measure",
    "regularization_curve",
]


def _mean_squares(Q: int) -> Array:
    """The mean of L_q(x)², for q = 0 … Q."""
    return 1 / (2 * np.arange(Q + 1) + 1)


def legendre_curve(w: Data, x: Data) -> Array:
    """Σ w_q L_q(x) at each x. Leading batch axes of w and x broadcast."""
    w = np.atleast_1d(finite(w, "w"))
    return times(legendre_basis(x, w.shape[-1] - 1), w)


@dataclass(frozen=True, eq=False)
class LegendreSample:
    """A target and a data set drawn from it, or many of each along a first axis."""

    target: Array = field(repr=False)  # its Legendre weights
    x: Array = field(repr=False)
    y: Array = field(repr=False)
    sigma2: float

    def fit(self, Q: int) -> Array:
        """The weights of g_Q, the least-squares polynomial of degree Q."""
        return least_squares(legendre_basis(self.x, Q), self.y)

    def best(self, Q: int) -> Array:
        """The weights of the polynomial of degree Q nearest the target: its first terms."""
        return self.target[..., : whole("Q", Q) + 1].copy()

    def e_in(self, w: Data) -> Array:
        return np.mean((legendre_curve(w, self.x) - self.y) ** 2, axis=-1)

    def e_out(self, w: Data) -> Array:
        """σ² + Σ (w_q - target_q)²/(2q + 1). It is exact, so no test set is needed."""
        w = np.atleast_1d(finite(w, "w"))
        Q = max(w.shape[-1], self.target.shape[-1]) - 1
        g, f = (a @ np.eye(a.shape[-1], Q + 1) for a in (w, self.target))  # pad with zeros
        return self.sigma2 + (g - f) ** 2 @ _mean_squares(Q)


def legendre_sample(
    N: int, sigma2: float, Qf: int, *, runs: int | None = None, seed: int = 0
) -> LegendreSample:
    """Draw one experiment, or `runs` of them.

    Under one seed a larger N adds points, a larger Qf adds terms, and σ² stretches the same noise.
    """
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


def _fits(Z: Array, L: Array) -> tuple[Array, Array]:
    """Z†L, and the variance that unit noise gives each weight, summed over the runs.

    Z is the first columns of L. With enough points they are far from dependent, so ZᵀZ is safe.
    """
    N, p = Z.shape[-2:]
    if p * (p + 1) <= 3 * N:
        products = Z.mT @ L
        inverse = np.linalg.inv(products[..., :p])
        return inverse @ products, np.einsum("rjj->j", inverse)
    fitter = pseudo_inverse(Z)
    return fitter @ L, np.einsum("rjn,rjn->j", fitter, fitter)


def _costs(L: Array, Q: int, inside: bool) -> tuple[Array, float]:
    """g_Q's error when the target is one L_q alone, for each q, and when it is unit noise alone.

    L is runs by N by terms, and the errors are summed over the runs. `inside` asks for E_in.
    """
    runs, N, terms = L.shape
    Z, squares = L[..., : Q + 1], _mean_squares(terms - 1)
    W, variances = _fits(Z, L)  # column q holds the weights fitted to L_q
    if inside:
        return np.sum((Z @ W - L) ** 2, axis=(0, 1)) / N, runs * max(0, 1 - (Q + 1) / N)
    W -= np.eye(Q + 1, terms)
    beyond = runs * squares * (np.arange(terms) > Q)
    by_term = squares[: Q + 1] @ np.einsum("rjq,rjq->jq", W, W) + beyond
    return by_term, runs + squares[: Q + 1] @ variances


def _inputs(N: int, top: int, runs: int, seed: int) -> Iterator[Array]:
    """L₀ … L_top at the inputs of every run, a few runs at a time to bound the memory."""
    x = np.random.default_rng(seed).uniform(-1, 1, (N, runs)).T.copy()
    step = max(1, min(8_000, 400_000 // (top + 1)) // N)
    return (legendre_basis(x[i : i + step], top) for i in range(0, runs, step))


def _wholes(values: Data, name: str, low: int, high: float = np.inf) -> Array:
    array = finite(values, name)
    for value in np.unique(array).tolist():
        whole(name, int(value) if value.is_integer() else value, low, high)
    return array.astype(int)


def _expected(
    N: Data, sigma2: Data, Qf: Data, degrees: list[int], runs: int, seed: int, inside: bool = False
) -> Array:
    """The mean error of each degree, along a new first axis.

    The fit is linear in y, and the target's terms and the noise are independent, so their errors
    add. Only the inputs need drawing, and one draw serves every N, σ² and Qf.
    """
    N, sigma2, Qf = np.broadcast_arrays(
        _wholes(N, "N", 1), non_negative(sigma2, "sigma2"), _wholes(Qf, "Qf", 0, MAX_DEGREE)
    )
    runs, seed = whole("runs", runs, 1), whole("seed", seed)
    errors = np.zeros((len(degrees), *N.shape))
    top, cells = max(Qf.max(), *degrees), {n: np.equal(N, n) for n in np.unique(N).tolist()}
    for L in _inputs(N.max(), top, runs, seed):
        for (n, here), (i, Q) in product(cells.items(), enumerate(degrees)):
            by_term, by_noise = _costs(L[:, :n], Q, inside)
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
    """The mean E_out of g_Q, likewise. Below about N = 6Q rare, huge errors rule the mean."""
    return _expected(N, sigma2, Qf, [whole("Q", Q, 0, MAX_DEGREE)], runs, seed)[0]


def overfit_measure(N: Data, sigma2: Data, Qf: Data, *, runs: int = 1000, seed: int = 0) -> Array:
    """The mean of E_out(g10) - E_out(g2), which is positive where g10 overfits.

    It averages over `runs` draws of the inputs, and exactly over targets and noise. N, σ² and Qf
    broadcast. Only a new N costs time, and a cell is the same whatever is asked beside it.
    """
    g2, g10 = _expected(N, sigma2, Qf, [2, 10], runs, seed)
    return g10 - g2


def regularization_curve(
    lams: Data, N: int, sigma2: float, Qf: int, *, Q: int = 15, runs: int = 1000, seed: int = 0
) -> Array:
    """The mean E_out of ridge on the Legendre features up to degree Q, for each λ."""
    sample = legendre_sample(N, sigma2, Qf, runs=whole("runs", runs, 1), seed=seed)
    path = ridge_path(legendre_basis(sample.x, Q), sample.y, lams)
    return np.array([sample.e_out(w).mean() for w in path])
