"""Information gain and the gain ratio: how much entropy, or other impurity, a split removes."""

import numpy as np

from mlcore import inputs
from mlcore.inputs import Array, Data, Numbers, Result, one_of, proportions, real, targets
from mlcore.trees.impurity import IMPURITY, Criterion, entropy_of_proportions


def remainder(sizes: Data, H_parts: Data) -> Numbers:
    """rem = Σ (n / N) × H, where a part has n of the N rows and the entropy H."""
    N = sum(sizes)
    return sum(n / N * H for n, H in zip(sizes, H_parts, strict=True))


def gain(H: Data, sizes: Data, H_parts: Data) -> Numbers:
    """IG = H − rem: the entropy before the split, less the entropy that remains after it."""
    return H - remainder(sizes, H_parts)


class Split(Result, shows="criterion impurity sizes impurities levels threshold gain"):
    """The working of one split, with an entry for each branch in every array."""

    criterion: str
    impurity: float  # before the split
    sizes: Array
    weights: Array  # the sizes as proportions
    impurities: Array
    remainder: float
    gain: float  # never negative, except for a variance that divides by n − 1
    split_information: float
    gain_ratio: float  # 0 when every row takes the same branch
    score: float  # the gain or the gain ratio, as the criterion says
    levels: tuple[Data, ...] = ()  # "≤" and ">" for a threshold
    threshold: float | None = None
    rows: tuple[Array, ...] = ()  # positions, from 0
    classes: Array | None = None
    counts: Array | None = None  # branches by classes
    means: Array | None = None  # of a numeric target; NaN if empty

    @classmethod
    def of(cls, totals: Array, rule: Criterion, **working: Data) -> "Split":
        """From the totals of the terms, with a column for each branch."""
        n, H_parts = rule.measure(totals)
        p, H_parts = n / n.sum(), np.where(n > 0, H_parts, 0)
        H, rem = float(rule.measure(totals.sum(axis=1))[1]), float(remainder(n, H_parts))
        IG = float(gain(H, n, H_parts)) if rem < H or rule.name == "variance" else 0.0
        SI = float(entropy_of_proportions(p))
        ratio = IG / SI if SI else 0.0
        score = ratio if rule.name == "gain_ratio" else IG
        return cls(rule.name, H, n, p, H_parts, rem, IG, SI, ratio, score, **working)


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
    working: dict[str, Data] = {"rows": tuple(partition(rows, x, threshold, B)), "classes": classes}
    if classes is None:
        working["means"] = np.bincount(branch, y, B) / np.where(totals[0], totals[0], np.nan)
    else:
        K = len(classes)
        working["counts"] = np.bincount(branch * K + y, weights, B * K).reshape(B, K)
    return Split.of(totals, criterion, levels=levels, threshold=threshold, **working)


def split_by(
    feature: Data, y: Data, *, criterion: str = "gain", threshold: Data = None, ddof: int = 1
) -> Split:
    """Split by the feature's sorted levels, or at a threshold. The criterion may be "variance"."""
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
