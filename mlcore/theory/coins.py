"""Exact probabilities for coin flips, to compare with Hoeffding's bound."""

import numpy as np

from mlcore.inputs import Array, Data, Numbers, real, whole
from mlcore.theory.bounds import checked
from mlcore.ties import ROUNDING

MOST_FLIPS = 10**6


@np.errstate(divide="ignore")
def heads_distribution(N: int, *, mu: float = 0.5, M: int = 1) -> Array:
    """P(0 heads), …, P(N heads) for the coin with the fewest among M, each with P(heads) = μ."""
    N, mu, M = whole("N", N, 1, MOST_FLIPS), real("mu", mu, 0, 1), whole("M", M, 1)
    k = np.arange(N + 1)
    if mu in (0, 1):
        return (k == N * mu).astype(float)
    log_choose = np.append(0, np.cumsum(np.log((N - k[:-1]) / k[1:])))
    log_p = log_choose + k * np.log(mu) + (N - k) * np.log1p(-mu)
    log_at_least = np.logaddexp.accumulate(log_p[::-1])[::-1]
    # The log of the probability that all M coins pass k heads, given that all have reached k.
    log_pass = float(M) * np.log1p(-np.exp(log_p - log_at_least))
    log_reach = np.append(0, np.cumsum(log_pass[:-1]))
    return np.exp(log_reach) * -np.expm1(log_pass)


def bad_heads(N: int, eps: float, *, mu: float = 0.5) -> Array:
    """Which of 0, 1, …, N heads have |ν − μ| > ε. A gap equal to ε within rounding is not bad."""
    N, eps, mu = whole("N", N, 1, MOST_FLIPS), real("eps", eps, 0), real("mu", mu, 0, 1)
    return np.abs(np.arange(N + 1) / N - mu) > eps + ROUNDING


@checked
def binomial_tail(N: Data, eps: Data, *, mu: Data = 0.5, M: Data = 1) -> Numbers:
    """The exact P(|ν − μ| > ε) for one coin, or for the coin with the fewest heads among M."""

    def tail(N: int, eps: float, mu: float, M: int) -> float:
        return min(1.0, heads_distribution(N, mu=mu, M=M)[bad_heads(N, eps, mu=mu)].sum())

    return np.vectorize(tail, otypes=[float])(*np.broadcast_arrays(N, eps, mu, M))


@checked
@np.errstate(divide="ignore")
def any_coin_tail(N: Data, eps: Data, *, mu: Data = 0.5, M: Data = 1) -> Numbers:
    """The probability 1 − (1 − p)^M that any of M coins has |ν − μ| > ε, where p is one coin's."""
    return -np.expm1(M * np.log1p(-binomial_tail(N, eps, mu=mu)))


@checked
def expected_least_share(N: Data, M: Data, *, mu: Data = 0.5) -> Numbers:
    """The expected fraction of heads ν of the coin with the fewest, among M flipped N times."""

    def fraction(N: int, M: int, mu: float) -> float:
        return float(heads_distribution(N, mu=mu, M=M) @ np.arange(N + 1) / N)

    return np.vectorize(fraction, otypes=[float])(*np.broadcast_arrays(N, M, mu))
