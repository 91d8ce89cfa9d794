"""Similarity measures: three for binary features, and the cosine. One that comes to 0/0 is NaN."""

from math import nan

import numpy as np

from mlcore.inputs import Array, Data, Result, only, targets
from mlcore.neighbors.distances import two_points


class BinaryCounts(Result, eq=True):
    """How many features are present in both q and d, in neither, in q alone and in d alone."""

    CP: int
    CA: int
    PA: int
    AP: int

    @property
    def n(self) -> int:
        return self.CP + self.CA + self.PA + self.AP


def _bits(values: Data, name: str, N: int | None = None) -> Array:
    return only(targets(values, N, name), name, 0, 1) == 1


def binary_counts(q: Data, d: Data) -> BinaryCounts:
    """Count the features of each kind. `&` means "and", and `~` means "not"."""
    q = _bits(q, "q")  # True where the feature is present
    d = _bits(d, "d", len(q))
    CP, CA, PA, AP = np.sum([q & d, ~q & ~d, q & ~d, ~q & d], axis=1).tolist()
    return BinaryCounts(CP, CA, PA, AP)


def russell_rao(q: Data, d: Data) -> float:
    """CP / n: the fraction of features present in both."""
    c = binary_counts(q, d)
    return c.CP / c.n


def sokal_michener(q: Data, d: Data) -> float:
    """(CP + CA) / n: the fraction of features on which the two agree."""
    c = binary_counts(q, d)
    return (c.CP + c.CA) / c.n


def jaccard(q: Data, d: Data) -> float:
    """CP / (CP + PA + AP), which ignores shared zeros. NaN if both are all zeros."""
    c = binary_counts(q, d)
    return c.CP / (c.CP + c.PA + c.AP) if c.CP + c.PA + c.AP else nan


@np.errstate(invalid="ignore")
def cosine(a: Data, b: Data) -> Array:
    """aᵀb / (‖a‖ ‖b‖), the cosine of the angle between a and b. NaN if either is all zeros."""
    a, b = two_points(a, b)
    return np.clip(np.vecdot(a, b) / np.sqrt(np.vecdot(a, a) * np.vecdot(b, b)), -1, 1)
