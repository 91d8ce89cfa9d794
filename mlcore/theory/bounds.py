"""Hoeffding's bound and the VC bound. They broadcast, and `d_vc` may be a growth function."""

import math
from collections.abc import Callable, Iterator
from functools import wraps
from inspect import signature

import numpy as np

from mlcore.inputs import Array, Data, Numbers, finite
from mlcore.ties import ROUNDING

MOST_SAMPLES = 10**12
MOST_EXACT_GROWTH = 10**8  # 2^N takes megabytes to write down by here
RANGES = {
    "N": ("at least 1", lambda x: x >= 1),
    "M": ("at least 1", lambda x: x >= 1),
    "K": ("a whole number of at least 1", lambda x: (x >= 1) & (x % 1 == 0)),
    "mu": ("from 0 to 1", lambda x: (x >= 0) & (x <= 1)),
    "eps": ("at least 0", lambda x: x >= 0),
    "delta": ("above 0 and at most 1", lambda x: (x > 0) & (x <= 1)),
    "d_vc": ("a whole number of at least 0", lambda x: (x >= 0) & (x % 1 == 0)),
    "wrong": ("a count of mistakes, not an error rate", lambda x: abs(x - x.round()) < 1e-9),
}


def checked(formula: Callable[..., Numbers]) -> Callable[..., Numbers]:
    """Check each argument against the range for its name. Plain numbers give a plain number."""
    bind = signature(formula).bind

    @wraps(formula)
    def door(*args: Data, **settings: Data) -> Numbers:
        given = bind(*args, **settings).arguments
        for name, values in given.items():
            if name != "d_vc" or not callable(values):
                x = given[name] = finite(values, name)[()]
                needed, fits = RANGES[name]
                if not fits(x).all():
                    raise ValueError(f"{name} is {x[~fits(x)][0]:.12g}; it needs to be {needed}")
        return _plain(formula(**given))

    return door


def _plain(x: Numbers) -> Numbers:
    return x.item() if isinstance(x, np.ndarray | np.generic) and x.ndim == 0 else x


def _least_N(top: Array, eps: Array) -> Array:
    """The least whole N with N ≥ top/ε², to within rounding."""
    if np.any(eps > 1):
        raise ValueError(f"eps is {eps.max():g}; it needs to be at most 1, so write 5% as 0.05")
    if np.any(top > MOST_SAMPLES * eps**2):
        raise ValueError(
            f"eps is {eps.min():g}, which takes over {MOST_SAMPLES:,} examples; "
            "a larger eps or a simpler hypothesis set is needed"
        )
    return np.ceil(top / eps**2 * (1 - ROUNDING)).astype(np.int64)


@checked
def hoeffding_bound(N: Data, eps: Data, M: Data = 1) -> Numbers:
    """An upper bound on the probability that |E_in − E_out| > ε for any of M hypotheses."""
    return 2 * M * np.exp(-2 * eps**2 * N)


@checked
def hoeffding_penalty(N: Data, delta: Data, M: Data = 1) -> Numbers:
    """The ε at which Hoeffding's bound equals δ: √(ln(2M/δ) / 2N)."""
    return np.sqrt((np.log(2 * M) - np.log(delta)) / (2 * N))


@checked
def hoeffding_sample_size(eps: Data, delta: Data, M: Data = 1) -> Numbers:
    """The least N at which Hoeffding's bound is at most δ: ln(2M/δ) / 2ε², rounded up."""
    return _least_N((np.log(2 * M) - np.log(delta)) / 2, eps)


@checked
def wilson_interval(wrong: Data, K: Data) -> tuple[Numbers, Numbers]:
    """The lowest and highest error rates within two of their standard deviations of wrong / K."""
    if (outside := (wrong < 0) | (wrong > K)).any():
        raise ValueError(f"wrong is {wrong[outside][0]:g}; it needs to be from 0 to K = {K:g}")
    half = 2 * np.sqrt(wrong * (K - wrong) / K + 1)
    return _plain((wrong + 2 - half) / (K + 4)), _plain((wrong + 2 + half) / (K + 4))


@checked
def log_growth_bound(N: Data, d_vc: Data) -> Numbers:
    """The logarithm of the bound on m_H(N) that the VC formulas use.

    It is N^d_VC, plus 1 in the two cases where that alone is too small: d_VC = 1 (positive rays
    have N + 1 dichotomies) and N = 1 (one point has 2). A growth function is used as it is.
    """
    if callable(d_vc):
        if N.max() > MOST_EXACT_GROWTH:
            raise ValueError(
                f"the growth function is wanted at {N.max():g} points, and the limit is "
                f"{MOST_EXACT_GROWTH:,}; pass d_vc instead (with no break point, no N is enough)"
            )
        return np.vectorize(lambda n: math.log(d_vc(math.ceil(n))), otypes=[float])(N)
    power, too_small = d_vc * np.log(N), (d_vc == 1) | ((d_vc > 1) & (N < 2))
    return np.where(too_small, np.logaddexp(power, 0), power)


@checked
def log_vc_bound(N: Data, d_vc: Data, eps: Data) -> Numbers:
    """The logarithm of `vc_bound`, which stays finite where the bound overflows."""
    return np.log(4) + log_growth_bound(2 * N, d_vc) - eps**2 * N / 8


@np.errstate(over="ignore")
def vc_bound(N: Data, d_vc: Data, eps: Data) -> Numbers:
    """4·(2N)^d_VC·exp(−ε²N/8) bounds the probability that |E_in − E_out| > ε for some h in H."""
    return _plain(np.exp(log_vc_bound(N, d_vc, eps)))


@checked
def vc_penalty(N: Data, d_vc: Data, delta: Data) -> Numbers:
    """The error bar Ω = √(8/N · ln(4·(2N)^d_VC / δ))."""
    log_m = log_growth_bound(2 * N, d_vc)  # d_VC·ln(2N), or ln(2N + 1) if d_VC = 1
    return np.sqrt(8 / N * (log_m + np.log(4 / delta)))


@checked
def vc_sample_size_steps(d_vc: Data, eps: Data, delta: Data) -> Iterator[Numbers]:
    """Guesses at N: from 1, repeat N ← 8/ε² · ln(4·(2N)^d_VC / δ), rounded up, until it settles.

    The right side grows with N, so the guesses rise and never pass the least N that is enough.
    """
    N = np.array(1)
    while True:
        needed = _least_N(8 * (log_growth_bound(2 * N, d_vc) + np.log(4 / delta)), eps)
        yield _plain(N + np.zeros_like(needed))
        if np.all(needed <= N):
            return
        N = np.maximum(N, needed)


def vc_sample_size(d_vc: Data, eps: Data, delta: Data) -> Numbers:
    """The least N at which the VC bound is at most δ. Answers above 10^12 are refused."""
    return list(vc_sample_size_steps(d_vc, eps, delta))[-1]
