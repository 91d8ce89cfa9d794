"""How far a sample can stray from the truth: Hoeffding's bound, the VC bound, and exact coins.

Bounds and tails broadcast over their arguments, and plain numbers give a plain number. Logarithms
are natural. A bound is not clipped at 1, and its N need not be whole, so that curves are smooth.
In place of `d_vc` you may pass a growth function, such as `lambda N: N + 1`, to see how much is
lost by replacing it with a polynomial.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from mlcore.inputs import Array, Data, finite, real, whole
from mlcore.ties import ROUNDING

__all__ = [
    "any_coin_tail",
    "bad_heads",
    "binomial_tail",
    "expected_least_share",
    "heads_distribution",
    "hoeffding_bound",
    "hoeffding_penalty",
    "hoeffding_sample_size",
    "log_growth_bound",
    "log_vc_bound",
    "vc_bound",
    "vc_penalty",
    "vc_sample_size",
    "vc_sample_size_steps",
    "wilson_interval",
]

MOST_FLIPS = 10**6
MOST_SAMPLES = 10**12
MOST_EXACT_GROWTH = 10**8  # 2^N takes megabytes to write down by here


def _checked(**arguments: Data) -> list[Array]:
    """Each argument as floats, inside the range that its name stands for."""
    ranges = {
        "N": ("at least 1", lambda x: x >= 1),
        "M": ("at least 1", lambda x: x >= 1),
        "eps": ("at least 0", lambda x: x >= 0),
        "delta": ("above 0 and at most 1", lambda x: (x > 0) & (x <= 1)),
        "d_vc": ("a whole number of at least 0", lambda x: (x >= 0) & (x % 1 == 0)),
    }
    arrays = [finite(values, name) for name, values in arguments.items()]
    for name, x in zip(arguments, arrays, strict=True):
        needed, fits = ranges[name]
        if not fits(x).all():
            raise ValueError(f"{name} is {x[~fits(x)][0]:.12g}; it needs to be {needed}")
    return arrays


def _plain(x: Any) -> Any:
    return np.asarray(x).item() if np.ndim(x) == 0 else x


def _least_N(top: Array, eps: Array) -> Array:
    """The least whole N with N ≥ top/ε², to within rounding."""
    if np.any(top > MOST_SAMPLES * eps**2):
        raise ValueError(
            f"eps is {eps.min():g}, which takes over {MOST_SAMPLES:,} examples; "
            "a larger eps or a simpler hypothesis set is needed"
        )
    return np.ceil(top / eps**2 * (1 - ROUNDING)).astype(np.int64)


def hoeffding_bound(N: Data, eps: Data, M: Data = 1) -> Any:
    """2M·exp(−2ε²N) bounds the chance that |E_in − E_out| > ε for at least one of M hypotheses."""
    N, eps, M = _checked(N=N, eps=eps, M=M)
    return _plain(2 * M * np.exp(-2 * eps**2 * N))


def hoeffding_penalty(N: Data, delta: Data, M: Data = 1) -> Any:
    """The ε at which Hoeffding's bound equals δ: √(ln(2M/δ) / 2N)."""
    N, delta, M = _checked(N=N, delta=delta, M=M)
    return _plain(np.sqrt((np.log(2 * M) - np.log(delta)) / (2 * N)))


def hoeffding_sample_size(eps: Data, delta: Data, M: Data = 1) -> Any:
    """The least N at which Hoeffding's bound is at most δ: ln(2M/δ) / 2ε², rounded up."""
    eps, delta, M = _checked(eps=eps, delta=delta, M=M)
    return _plain(_least_N((np.log(2 * M) - np.log(delta)) / 2, eps))


def wilson_interval(wrong: Data, K: int) -> tuple[Any, Any]:
    """The lowest and highest error rates within two of their standard deviations of wrong / K."""
    m, K = finite(wrong, "wrong"), whole("K", K, 1)
    if (outside := (m < 0) | (m > K)).any():
        raise ValueError(f"wrong is {m[outside][0]:g}; it needs to be from 0 to K = {K}")
    half = 2 * np.sqrt(m * (K - m) / K + 1)
    return _plain((m + 2 - half) / (K + 4)), _plain((m + 2 + half) / (K + 4))


def log_growth_bound(N: Data, d_vc: Data) -> Any:
    """The logarithm of the bound on m_H(N) that the VC formulas use.

    It is N^d_VC, plus 1 in the two cases where that alone is too small: d_VC = 1 (positive rays
    have N + 1 dichotomies) and N = 1 (one point has 2). A growth function is used as it is.
    """
    (N,) = _checked(N=N)
    if callable(d_vc):
        if N.max() > MOST_EXACT_GROWTH:
            raise ValueError(
                f"the growth function is wanted at {N.max():g} points, and the limit is "
                f"{MOST_EXACT_GROWTH:,}; pass d_vc instead (with no break point, no N is enough)"
            )
        return _plain(np.vectorize(lambda n: math.log(d_vc(math.ceil(n))), otypes=[float])(N))
    (d,) = _checked(d_vc=d_vc)
    power = d * np.log(N)
    too_small = (d == 1) | ((d > 1) & (N < 2))
    return _plain(np.where(too_small, np.logaddexp(power, 0), power))


def log_vc_bound(N: Data, d_vc: Data, eps: Data) -> Any:
    """The logarithm of `vc_bound`, which stays finite where the bound overflows."""
    N, eps = _checked(N=N, eps=eps)
    return _plain(np.log(4) + log_growth_bound(2 * N, d_vc) - eps**2 * N / 8)


def vc_bound(N: Data, d_vc: Data, eps: Data) -> Any:
    """4·(2N)^d_VC·exp(−ε²N/8) bounds the chance that |E_in − E_out| > ε for some h in H.

    At d_VC = 1, 2N + 1 stands for (2N)^d_VC: see `log_growth_bound`. Past 1e308 it is inf.
    """
    with np.errstate(over="ignore"):
        return _plain(np.exp(log_vc_bound(N, d_vc, eps)))


def vc_penalty(N: Data, d_vc: Data, delta: Data) -> Any:
    """The error bar Ω = √(8/N · ln(4·(2N)^d_VC / δ)), with 2N + 1 for the power at d_VC = 1."""
    N, delta = _checked(N=N, delta=delta)
    log_m = log_growth_bound(2 * N, d_vc)
    return _plain(np.sqrt(8 / N * (np.log(4) + log_m - np.log(delta))))


def vc_sample_size_steps(d_vc: Data, eps: Data, delta: Data) -> Iterator[Any]:
    """Guesses at N: from 1, repeat N ← 8/ε² · ln(4·(2N)^d_VC / δ), rounded up, until it settles.

    The right side grows with N, so the guesses rise and never pass the least N that is enough.
    """
    eps, delta = _checked(eps=eps, delta=delta)
    N = np.array(1)
    while True:
        log_m = log_growth_bound(2 * N, d_vc)
        needed = _least_N(8 * (np.log(4) + log_m - np.log(delta)), eps)
        yield _plain(N + np.zeros_like(needed))
        if np.all(needed <= N):
            return
        N = np.maximum(N, needed)


def vc_sample_size(d_vc: Data, eps: Data, delta: Data) -> Any:
    """The least N at which the VC bound is at most δ. Answers above 10^12 are refused."""
    *_, N = vc_sample_size_steps(d_vc, eps, delta)
    return N


def heads_distribution(N: int, *, mu: float = 0.5, M: int = 1) -> Array:
    """The chance of 0, 1, …, N heads in N flips (at most a million), each heads with chance μ.

    With M independent coins it is for the best coin: the one with the fewest heads, as heads
    stand for errors.
    """
    N, mu, M = whole("N", N, 1, MOST_FLIPS), real("mu", mu, 0, 1), whole("M", M, 1)
    k = np.arange(N + 1)
    if mu in (0, 1):
        return (k == N * mu).astype(float)
    log_choose = np.append(0, np.cumsum(np.log((N - k[:-1]) / k[1:])))
    log_p = log_choose + k * np.log(mu) + (N - k) * np.log1p(-mu)
    log_at_least = np.logaddexp.accumulate(log_p[::-1])[::-1]
    with np.errstate(divide="ignore"):
        # The log of the chance that all M coins pass k heads, given that all have reached k.
        log_pass = float(M) * np.log1p(-np.exp(log_p - log_at_least))
    log_reach = np.append(0, np.cumsum(log_pass[:-1]))
    return np.exp(log_reach) * -np.expm1(log_pass)


def bad_heads(N: int, eps: float, *, mu: float = 0.5) -> Array:
    """Which of 0, 1, …, N heads have |ν − μ| > ε. A gap equal to ε within rounding is not bad."""
    N, eps, mu = whole("N", N, 1, MOST_FLIPS), real("eps", eps, 0), real("mu", mu, 0, 1)
    return np.abs(np.arange(N + 1) / N - mu) > eps + ROUNDING


def binomial_tail(N: Data, eps: Data, *, mu: Data = 0.5, M: Data = 1) -> Any:
    """The exact P(|ν − μ| > ε) for one coin, or for the coin with the fewest heads among M."""

    def tail(N: int, eps: float, mu: float, M: int) -> float:
        return min(1.0, heads_distribution(N, mu=mu, M=M)[bad_heads(N, eps, mu=mu)].sum())

    return _plain(np.vectorize(tail, otypes=[float])(N, eps, mu, M))


def any_coin_tail(N: Data, eps: Data, *, mu: Data = 0.5, M: Data = 1) -> Any:
    """The exact chance that at least one of M independent coins has |ν − μ| > ε.

    It is 1 − (1 − p)^M for one coin's tail p, where the union bound says M·p.
    """
    (M,) = _checked(M=M)
    with np.errstate(divide="ignore"):
        return _plain(-np.expm1(M * np.log1p(-binomial_tail(N, eps, mu=mu))))


def expected_least_share(N: Data, M: Data, *, mu: Data = 0.5) -> Any:
    """The expected share of heads ν of the coin with the fewest, among M coins flipped N times."""

    def share(N: int, M: int, mu: float) -> float:
        return float(heads_distribution(N, mu=mu, M=M) @ np.arange(N + 1) / N)

    return _plain(np.vectorize(share, otypes=[float])(N, M, mu))
