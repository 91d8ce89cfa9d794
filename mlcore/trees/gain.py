"""Information gain and the gain ratio: how much entropy, or other impurity, a split removes."""

from typing import Any

import numpy as np

from mlcore import inputs
from mlcore.inputs import Array, Data, Result, one_of, real, targets
from mlcore.trees.impurity import IMPURITY, Criterion, entropy_of_proportions, proportions


def remainder(sizes: Data, H_parts: Data) -> Any:
    """rem = Σ (n / N) × H, where a part has n of the N rows and the entropy H."""
    N = sum(sizes)
    return sum(n / N * H for n, H in zip(sizes, H_parts, strict=True))


def gain(H: Data, sizes: Data, H_parts: Data) -> Any:
    """IG = H − rem: the entropy before the split, less the entropy that remains after it."""
    return H - remainder(sizes, H_parts)


class Split(Result, shows="criterion impurity sizes impurities levels threshold"):
    """The working of one split, with an entry for each branch in every array."""

    criterion: str
    impurity: float  # before the split
    sizes: Array
    impurities: Array
    levels: tuple[Any, ...] = ()  # "≤" and ">" for a threshold
    threshold: float | None = None
    rows: tuple[Array, ...] = ()  # positions, from 0
    classes: Array | None = None
    counts: Array | None = None  # branches by classes
    means: Array | None = None  # of a numeric target; NaN if empty

    @classmethod
    def of(cls, totals: Array, criterion: Criterion, **working: Any) -> "Split":
        """From the totals of the terms, with a column for each branch."""
        sizes, impurities = criterion.measure(totals)
        before = float(criterion.measure(totals.sum(axis=1))[1])
        return cls(criterion.name, before, sizes, np.where(sizes > 0, impurities, 0), **working)

    @property
    def weights(self) -> Array:
        return self.sizes / self.sizes.sum()

    @property
    def remainder(self) -> float:
        return float(remainder(self.sizes, self.impurities))

    @property
    def gain(self) -> float:
        """Never negative, except for a variance that divides by n − 1."""
        IG = float(gain(self.impurity, self.sizes, self.impurities))
        return IG if IG > 0 or self.criterion == "variance" else 0.0

    @property
    def split_information(self) -> float:
        return float(entropy_of_proportions(self.weights))

    @property
    def gain_ratio(self) -> float:
        """0 when every row takes the same branch."""
        return self.gain / self.split_information if self.split_information else 0.0

    @property
    def score(self) -> float:
        return self.gain_ratio if self.criterion == "gain_ratio" else self.gain


def branch_totals(terms: Array, branch: Array, n_branches: int) -> Array:
    return np.array([np.bincount(branch, term, n_branches) for term in terms])


def partition(rows: Array, x: Array, threshold: float | None, n_levels: int) -> list[Array]:
    """The rows of each branch: by x ≤ threshold, or else by the level's position x, if not −1."""
    if threshold is not None:
        return [rows[x <= threshold], rows[x > threshold]]
    order = x.argsort(kind="stable")
    return np.split(rows[order], x[order].searchsorted(range(n_levels)))[1:]


def full_split(
    x: Array,
    levels: Data,
    threshold: float | None,
    y: Array,
    classes: Array | None,
    criterion: Criterion,
    rows: Array,
    weights: Array | None = None,
) -> Split:
    """A split with all its working. x and the threshold are as in `partition`."""
    levels = tuple(levels if threshold is None else "≤>")
    branch, B = (x if threshold is None else x > threshold).astype(int), len(levels)
    totals = branch_totals(criterion.terms(y, weights), branch, B)
    working: dict[str, Any] = {"rows": tuple(partition(rows, x, threshold, B)), "classes": classes}
    if classes is None:
        working["means"] = np.bincount(branch, y, B) / np.where(totals[0], totals[0], np.nan)
    else:
        K = len(classes)
        working["counts"] = np.bincount(branch * K + y, weights, B * K).reshape(B, K)
    return Split.of(totals, criterion, levels=levels, threshold=threshold, **working)


def split_by(
    feature: Data,
    y: Data,
    *,
    criterion: str = "gain",
    threshold: float | None = None,
    ddof: int = 1,
) -> Split:
    """Split the rows by the feature's sorted levels, or at a threshold, and keep the working.

    The criterion is one of `decision_tree`'s, or "variance". No value may be missing.
    """
    if threshold is None:
        levels, x = np.unique(inputs.labels(feature, name="feature"), return_inverse=True)
    else:
        levels, x = np.array([]), targets(feature, name="feature")
        threshold = real("threshold", threshold)
    rule = Criterion(criterion, ddof)
    return full_split(x, levels.tolist(), threshold, *rule.read(y, len(x)), rule, np.arange(len(x)))


def split_of_counts(counts: Data, *, criterion: str = "gain") -> Split:
    """The working from a table of counts: a row for each branch, a column for each class."""
    one_of("criterion", criterion, IMPURITY)
    table = inputs.numbers(counts, "counts").copy()
    proportions(table.ravel())  # refuses a negative count and an empty table
    return Split.of(table.T, Criterion(criterion), levels=tuple(range(len(table))), counts=table)


def information_gain(feature: Data, labels: Data) -> float:
    """Entropy before, less the size-weighted entropy after. Each distinct value is a level."""
    return split_by(feature, labels).gain


def gain_ratio(feature: Data, labels: Data) -> float:
    """The gain divided by the feature's own entropy, and 0 for a constant feature."""
    return split_by(feature, labels).gain_ratio
