"""How mixed a set is, and how much a split unmixes it. Entropy is in bits, and 0 log 0 = 0."""

import heapq
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlcore import inputs
from mlcore.inputs import Array, Data, finite, one_of, real, targets, whole

__all__ = [
    "Split",
    "entropy",
    "entropy_of_counts",
    "entropy_terms",
    "gain_ratio",
    "gini",
    "gini_of_counts",
    "huffman_code",
    "information_gain",
    "split_by",
    "split_of_counts",
    "variance",
]

MAX_TERMS = 10**7  # each row has a term for each class, and they are all held in memory
TINY = 1e-300  # lifts 0 under a logarithm or a fraction bar, and changes no other number


def _p_log_p(p: Array) -> Array:
    return p * np.log2(p + TINY)


def _entropy(p: Array) -> Array:
    return 0.0 - _p_log_p(p).sum(axis=0)  # 0.0 − 0.0 is 0.0, where −0.0 would print a sign


def _gini(p: Array) -> Array:
    return 1 - (p * p).sum(axis=0)


def _error(p: Array) -> Array:
    return 1 - p.max(axis=0)


# Each takes the shares of the classes, along the first axis.
IMPURITY = {"gain": _entropy, "gain_ratio": _entropy, "gini": _gini, "error": _error}


def _shares(counts: Data) -> Array:
    counts = np.atleast_1d(finite(counts, "counts"))
    total = counts.sum(axis=-1, keepdims=True)
    if counts.min() < 0 or total.min() == 0:
        came = f"includes {counts.min():g}" if counts.min() < 0 else "adds up to 0"
        raise ValueError(f"counts {came}; a set needs counts of 0 or more, and not all 0")
    return counts / total


def _counts(labels: Data) -> Array:
    return np.unique(inputs.labels(labels, name="labels"), return_counts=True)[1]


def entropy_terms(counts: Data) -> Array:
    """Each class's p log₂(1/p). Counts or shares lie along the last axis."""
    return 0.0 - _p_log_p(_shares(counts))


def entropy_of_counts(counts: Data) -> Any:
    """H = Σ p log₂(1/p). Counts or shares lie along the last axis."""
    return _entropy(_shares(counts).T).T


def gini_of_counts(counts: Data) -> Any:
    """1 − Σ p². Counts or shares lie along the last axis."""
    return _gini(_shares(counts).T).T


def huffman_code(counts: Data) -> list[str]:
    """A code of least average length: join the two rarest groups until one is left."""
    groups = sorted((p, [k]) for k, p in enumerate(_shares(counts).ravel().tolist()) if p)
    words = [""] * np.size(counts)  # a kind that never occurs needs no word
    while len(groups) > 1:
        (p, rarer), (q, other) = heapq.heappop(groups), heapq.heappop(groups)
        for bit, kinds in zip("01", sorted([rarer, other]), strict=True):
            for k in kinds:
                words[k] = bit + words[k]
        heapq.heappush(groups, (p + q, sorted(rarer + other)))
    return words


def entropy(labels: Data) -> float:
    """The average surprise of a label drawn at random, in bits."""
    return float(entropy_of_counts(_counts(labels)))


def gini(labels: Data) -> float:
    """The chance that two labels drawn with replacement differ."""
    return float(gini_of_counts(_counts(labels)))


def variance(values: Data, *, ddof: int = 1) -> float:
    """Σ (t − mean)² / (n − ddof), and 0 for one value."""
    t = targets(values, name="values")
    return float(((t - t.mean()) ** 2).sum() / max(len(t) - whole("ddof", ddof, 0, 1), 1))


@dataclass(frozen=True)
class Criterion:
    """An impurity, computed from terms that add up over rows, so one pass scores every cut."""

    name: str
    ddof: int = 1

    def __post_init__(self) -> None:
        one_of("criterion", self.name, [*IMPURITY, "variance"])
        whole("ddof", self.ddof, 0, 1)

    def read(self, y: Data, N: int) -> tuple[Array, Array | None]:
        """Checked targets and None, or class numbers and the sorted classes."""
        if self.name == "variance":
            t = targets(y, N).copy()
            real("the largest size of y", np.abs(t).max().item(), 0, 1e100)  # it will be squared
            return t, None
        classes, codes = np.unique(inputs.labels(y, N), return_inverse=True)
        if len(classes) > 100 and len(classes) * N > MAX_TERMS:
            raise ValueError(
                f"y has {len(classes):,} classes in {N:,} rows; with over 100 classes, classes × "
                f"rows needs to be at most {MAX_TERMS:,}. For a number target use regression_tree"
            )
        return codes, classes

    def terms(self, y: Array) -> Array:
        """A column for each row: 1 under its class and 0 elsewhere, or else 1, t and t²."""
        if self.name == "variance":
            t = y - y.sum() / len(y)  # centred, so that large targets lose no digits
            return np.array([np.ones(len(t)), t, t * t])
        return (y == np.bincount(y).nonzero()[0][:, None]).astype(float)

    def measure(self, totals: Array) -> tuple[Array, Array]:
        """The size and impurity of sets, from their summed terms along the first axis."""
        if self.name == "variance":
            n, t, tt = totals
            squares = np.maximum(tt - t * t / np.maximum(n, 1), 0)
            return n, squares / np.maximum(n - self.ddof, 1)
        n = totals.sum(axis=0)
        return n, IMPURITY[self.name](totals / (n + TINY))


@dataclass(frozen=True, eq=False)
class Split:
    """The working of one split, with an entry for each branch in every array."""

    criterion: str
    levels: tuple[Any, ...]  # "≤" and ">" for a threshold
    impurity: float  # before the split
    sizes: Array
    impurities: Array
    threshold: float | None = None
    rows: tuple[Array, ...] = field(default=(), repr=False)  # positions, from 0
    classes: Array | None = field(default=None, repr=False)
    counts: Array | None = field(default=None, repr=False)  # branches by classes
    means: Array | None = field(default=None, repr=False)  # of a number target; NaN if empty

    @property
    def weights(self) -> Array:
        return self.sizes / self.sizes.sum()

    @property
    def remainder(self) -> float:
        return float(self.weights @ self.impurities)

    @property
    def gain(self) -> float:
        """Never negative, except for a variance that divides by n − 1."""
        gain = self.impurity - self.remainder
        return gain if self.criterion == "variance" else max(0.0, gain)

    @property
    def split_information(self) -> float:
        return float(_entropy(self.weights))

    @property
    def gain_ratio(self) -> float:
        """0 when every row takes the same branch."""
        return self.gain / self.split_information if self.split_information else 0.0

    @property
    def score(self) -> float:
        return self.gain_ratio if self.criterion == "gain_ratio" else self.gain


def split_of_totals(totals: Array, levels: Data, criterion: Criterion, **working: Any) -> Split:
    sizes, impurities = criterion.measure(totals)
    before = float(criterion.measure(totals.sum(axis=1))[1])
    impurities = np.where(sizes > 0, impurities, 0.0)
    return Split(criterion.name, tuple(levels), before, sizes, impurities, **working)


def branch_totals(terms: Array, branch: Array, n_branches: int) -> Array:
    return np.array([np.bincount(branch, term, n_branches) for term in terms])


def branch_rows(rows: Array, branch: Array, n_branches: int) -> tuple[Array, ...]:
    ends = np.bincount(branch, minlength=n_branches).cumsum()
    return tuple(np.split(rows[branch.argsort(kind="stable")], ends[:-1]))


def split_of_branches(
    branch: Array,
    levels: Data,
    y: Array,
    classes: Array | None,
    criterion: Criterion,
    rows: Array,
    threshold: float | None = None,
    weights: Array | None = None,
) -> Split:
    """The working when each of the rows takes the branch with that number."""
    B, w = len(levels), 1 if weights is None else weights
    totals = branch_totals(criterion.terms(y) * w, branch, B)
    working: dict[str, Any] = {"rows": branch_rows(rows, branch, B), "threshold": threshold}
    if classes is None:
        working["means"] = np.bincount(branch, y, B) / np.where(totals[0], totals[0], np.nan)
    else:
        K = len(classes)
        working["counts"] = np.bincount(branch * K + y, weights, B * K).reshape(B, K)
    return split_of_totals(totals, levels, criterion, classes=classes, **working)


def split_by(
    feature: Data,
    y: Data,
    *,
    criterion: str = "gain",
    threshold: float | None = None,
    ddof: int = 1,
) -> Split:
    """Split the rows by the feature's sorted levels, or at a threshold, and keep the working.

    The criterion is "gain", "gain_ratio", "gini", "error" (the share outside the majority) or
    "variance". A value equal to the threshold goes left. No value may be missing.
    """
    if threshold is None:
        found, branch = np.unique(inputs.labels(feature, name="feature"), return_inverse=True)
        levels = found.tolist()
    else:
        threshold = real("threshold", threshold)
        levels, branch = ["≤", ">"], (targets(feature, name="feature") > threshold).astype(int)
    rule, N = Criterion(criterion, ddof), len(branch)
    return split_of_branches(branch, levels, *rule.read(y, N), rule, np.arange(N), threshold)


def split_of_counts(counts: Data, *, criterion: str = "gain") -> Split:
    """The working from a table of counts: a row for each branch, a column for each class."""
    one_of("criterion", criterion, IMPURITY)
    table = inputs.numbers(counts, "counts").copy()
    _shares(table.ravel())  # refuses a negative count and an empty table
    return split_of_totals(table.T, range(len(table)), Criterion(criterion), counts=table)


def information_gain(feature: Data, labels: Data) -> float:
    """Entropy before, less the size-weighted entropy after. Each distinct value is a level."""
    return split_by(feature, labels).gain


def gain_ratio(feature: Data, labels: Data) -> float:
    """The gain divided by the feature's own entropy, and 0 for a constant feature."""
    return split_by(feature, labels).gain_ratio
