"""How alike two vectors are: counts for binary features, and correlation for numbers.

Values are paired by position. A measure that comes to 0/0 is undefined, and is NaN.
"""

from dataclasses import dataclass, field
from math import nan, sqrt

import numpy as np

from mlcore.inputs import Array, Data, finite, is_missing, matrix, targets, whole

__all__ = [
    "BinaryCounts",
    "CovarianceTerms",
    "binary_counts",
    "chance_of_correlation",
    "correlation",
    "covariance",
    "covariance_terms",
    "jaccard",
    "pearson",
    "russell_rao",
    "sokal_michener",
]


@dataclass(frozen=True)
class BinaryCounts:
    """How many features are present in both q and d, in neither, in q alone and in d alone."""

    CP: int
    CA: int
    PA: int
    AP: int

    @property
    def n(self) -> int:
        return self.CP + self.CA + self.PA + self.AP


def _bits(values: Data, name: str, N: int | None = None) -> Array:
    x = targets(values, N, name)
    if len(others := x[(x != 0) & (x != 1)]):
        raise ValueError(f"{name} holds {others[0]:g}; it needs only 0 and 1, or False and True")
    return x == 1


def binary_counts(q: Data, d: Data) -> BinaryCounts:
    """Co-presence, co-absence, presence-absence and absence-presence."""
    q = _bits(q, "q")
    d = _bits(d, "d", len(q))
    return BinaryCounts(*(int(both.sum()) for both in (q & d, ~q & ~d, q & ~d, ~q & d)))


def russell_rao(q: Data, d: Data) -> float:
    """CP / n: the share of features present in both."""
    c = binary_counts(q, d)
    return c.CP / c.n


def sokal_michener(q: Data, d: Data) -> float:
    """(CP + CA) / n: the share of features on which the two agree."""
    c = binary_counts(q, d)
    return (c.CP + c.CA) / c.n


def jaccard(q: Data, d: Data) -> float:
    """CP / (CP + PA + AP), which ignores shared zeros. NaN if both are all zeros."""
    c = binary_counts(q, d)
    return c.CP / (c.CP + c.PA + c.AP) if c.CP + c.PA + c.AP else nan


@dataclass(frozen=True, eq=False)
class CovarianceTerms:
    """The working of a covariance and a correlation."""

    mean_a: float
    mean_b: float
    da: Array = field(repr=False)  # aᵢ − ā
    db: Array = field(repr=False)  # bᵢ − b̄
    products: Array = field(repr=False)
    Saa: float  # Σ da²
    Sbb: float  # Σ db²
    Sab: float  # Σ da·db
    covariance: float
    sd_a: float
    sd_b: float
    correlation: float


def _deviations(x: Array) -> Array:
    x = x - x[0]  # makes a constant exactly 0, although the mean of three 0.1s is not 0.1
    return x - x.mean()


def covariance_terms(a: Data, b: Data, *, ddof: int = 1) -> CovarianceTerms:
    """Every term of cov(a, b) and corr(a, b). The divisor is n − ddof; one row has covariance 0."""
    a = targets(a, name="a")
    b = targets(b, len(a), "b")
    divisor = max(len(a) - whole("ddof", ddof, 0, 1), 1)
    da, db = _deviations(a), _deviations(b)
    Saa, Sbb, Sab = float(da @ da), float(db @ db), float(da @ db)
    cov, sd_a, sd_b = Sab / divisor, sqrt(Saa / divisor), sqrt(Sbb / divisor)
    r = min(1.0, max(-1.0, cov / (sd_a * sd_b))) if sd_a and sd_b else nan
    mean_a, mean_b = float(a.mean()), float(b.mean())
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
    n, r = whole("n", n, 2), finite(r, "r")
    if np.any(abs(r) > 1):
        raise ValueError(f"r reaches {abs(r).max():g} in size; it needs to be from -1 to 1")
    if n == 2:
        return (r < 1) / 2
    area, total = (np.arccos(r), np.pi) if n % 2 else (1 - r, 2.0)
    for m in range(3 - n % 2, n - 2, 2):
        area, total = ((m - 1) * area - r * (1 - r**2) ** ((m - 1) / 2)) / m, total * (m - 1) / m
    return np.clip(area / total, 0, 1)


def with_gaps(values: Data, name: str) -> Array:
    """A new matrix of floats, with NaN where a value is missing."""
    array = matrix(values, name)
    missing = is_missing(array)
    array = np.array(finite(np.where(missing, 0, array) if missing.any() else array, name))
    array[missing] = nan
    return array


def pearson(a: Data, b: Data) -> float:
    """The correlation over the items that both have rated; NaN or None means unrated.

    It is NaN if they share fewer than two items, or if either rates all of those alike.
    """
    a, b = with_gaps(a, "a"), with_gaps(b, "b")
    if a.shape != b.shape or a.shape[1] != 1:
        raise ValueError(
            f"a has shape {a.shape} and b has {b.shape}; they need to be flat, and equally long"
        )
    shared = ~np.isnan(a) & ~np.isnan(b)
    return correlation(a[shared], b[shared]) if shared.any() else nan
