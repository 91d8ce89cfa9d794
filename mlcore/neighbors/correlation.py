"""Covariance, and Pearson's correlation. Values are paired by position, and 0/0 is NaN."""

from math import sqrt

import numpy as np

from mlcore.inputs import Array, Data, Result, mixed, targets, whole, within
from mlcore.ties import ROUNDING


@np.errstate(invalid="ignore")  # 0/0 gives NaN, without a warning
def pearson_r(a: Array, b: Array) -> Array:
    """Pearson's r over the entries that a and b both have. NaN marks a missing entry."""
    shared = ~np.isnan(a) & ~np.isnan(b)
    da, db = deviations(a, shared), deviations(b, shared)  # aᵢ − ā and bᵢ − b̄
    Sab = np.sum(da * db, axis=-1)
    Saa = np.sum(da**2, axis=-1)
    Sbb = np.sum(db**2, axis=-1)
    return without_rounding_error(Sab / np.sqrt(Saa * Sbb))


def deviations(x: Array, shared: Array) -> Array:
    """Each shared entry minus the mean of the shared entries, and 0 for the other entries."""
    x = np.where(shared, x, np.nan)
    x = np.fmax(x - np.fmin.reduce(x, axis=-1, keepdims=True), 0)  # a constant becomes exactly 0
    return (x - x.sum(axis=-1, keepdims=True) / shared.sum(axis=-1, keepdims=True)) * shared


def without_rounding_error(r: Array) -> Array:
    return np.where(np.abs(r) < ROUNDING, 0, r.clip(-1, 1))


class CovarianceTerms(Result, shows="mean_a mean_b Saa Sbb Sab covariance sd_a sd_b correlation"):
    mean_a: float
    mean_b: float
    da: Array  # aᵢ − ā
    db: Array  # bᵢ − b̄
    products: Array
    Saa: float  # Σ da²
    Sbb: float  # Σ db²
    Sab: float  # Σ da·db
    covariance: float
    sd_a: float
    sd_b: float
    correlation: float


def covariance_terms(a: Data, b: Data, *, ddof: int = 1) -> CovarianceTerms:
    """Every term of cov(a, b) and corr(a, b). The divisor is n − ddof; one row has covariance 0."""
    a = targets(a, name="a")
    b = targets(b, len(a), "b")
    divisor = max(len(a) - whole("ddof", ddof, 0, 1), 1)
    da, db = deviations(np.array([a, b]), np.full(len(a), True))
    Saa, Sbb, Sab = float(da @ da), float(db @ db), float(da @ db)
    cov, sd_a, sd_b = Sab / divisor, sqrt(Saa / divisor), sqrt(Sbb / divisor)
    mean_a, mean_b, r = float(a.mean()), float(b.mean()), float(pearson_r(a, b))
    return CovarianceTerms(mean_a, mean_b, da, db, da * db, Saa, Sbb, Sab, cov, sd_a, sd_b, r)


def covariance(a: Data, b: Data, *, ddof: int = 1) -> float:
    """Σ(aᵢ − ā)(bᵢ − b̄) / (n − ddof)."""
    return covariance_terms(a, b, ddof=ddof).covariance


def correlation(a: Data, b: Data) -> float:
    """cov(a, b) / (sd(a) sd(b)), from −1 to 1. NaN if either is constant."""
    return covariance_terms(a, b).correlation


def chance_of_correlation(r: Data, n: int) -> Array:
    """P[correlation > r], for −1 ≤ r ≤ 1, between n pairs of independent normal values.

    The angle between the deviations has density ∝ sinⁿ⁻³, which integrates by parts.
    """
    n, r = whole("n", n, 2), within(r, "r", -1, 1)
    if n == 2:
        return (r < 1) / 2
    area, total = (np.arccos(r), np.pi) if n % 2 else (1 - r, 2.0)
    for m in range(3 - n % 2, n - 2, 2):
        area, total = ((m - 1) * area - r * (1 - r**2) ** ((m - 1) / 2)) / m, total * (m - 1) / m
    return np.clip(area / total, 0, 1)


def pearson(a: Data, b: Data) -> float:
    """The correlation over the items that both have rated. NaN or None means unrated."""
    x, y = np.hstack(mixed(a, "a")), np.hstack(mixed(b, "b"))
    if object in (x.dtype, y.dtype) or not len(a) == len(x) == len(y) == len(b):
        raise ValueError("a and b need to be equally long lists of numbers, with None for unrated")
    return float(pearson_r(x, y))
