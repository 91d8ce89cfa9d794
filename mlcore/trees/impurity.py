"""How mixed a set is: entropy (in bits), the Gini index and the variance."""

import heapq

import numpy as np

from mlcore import inputs
from mlcore.inputs import Array, Data, Numbers, Result, one_of, proportions, real, targets, whole
from mlcore.limits import check_size
from mlcore.tasks import task_of


def entropy_of_proportions(p: Array) -> Array:
    """H = Σ p log₂(1/p), where p[k] is the proportion of the rows that are in class k."""
    surprise = np.log2(1 / np.where(p > 0, p, 1))  # where p is 0, the term is 0 × log₂ 1 = 0
    return (p * surprise).sum(axis=0)


def gini_of_proportions(p: Array) -> Array:
    """Gini = 1 − Σ p², where p[k] is the proportion of the rows that are in class k."""
    return 1 - (p**2).sum(axis=0)


def variance_of_sums(n: Array, sum_t: Array, sum_t2: Array, ddof: int) -> Array:
    """var = Σ (t − mean)² / (n − ddof), from the number of rows n and the sums Σ t and Σ t²."""
    mean = sum_t / np.maximum(n, 1)
    squares = np.maximum(sum_t2 - n * mean**2, 0)  # Σ (t − mean)², which cannot be negative
    return squares / np.maximum(n - ddof, 1)  # so the variance of one row is 0


IMPURITY = {
    "gain": entropy_of_proportions,
    "gain_ratio": entropy_of_proportions,
    "gini": gini_of_proportions,
    "error": lambda p: 1 - p.max(axis=0),
}


class Criterion(Result, eq=True):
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
        return number_the_classes(y, N)

    def terms(self, y: Array, weights: Array | None = None) -> Array:
        """A column for each row: its weight under its class and 0 elsewhere, or else 1, t, t²."""
        if self.name == "variance":
            t = y - y.sum() / len(y)  # centred, so that large targets lose no digits
            return np.array([np.ones(len(t)), t, t**2])
        present = np.bincount(y).nonzero()[0]
        if len(present) > 100:  # each row has a term for each class, and all are held in memory
            check_size("classes × rows", len(present) * len(y), 10**7, "use regression_tree")
        return (y == present[:, None]) * (1.0 if weights is None else weights)

    def measure(self, totals: Array) -> tuple[Array, Array]:
        """The size and the impurity of a set of rows, from the totals of their terms."""
        if self.name == "variance":
            n, sum_t, sum_t2 = totals
            return n, variance_of_sums(n, sum_t, sum_t2, self.ddof)
        n = totals.sum(axis=0)
        return n, IMPURITY[self.name](totals / np.where(n > 0, n, 1))


def entropy_of_counts(counts: Data) -> Numbers:
    """H = Σ p log₂(1/p). Counts or probabilities lie along the last axis."""
    return entropy_of_proportions(proportions(counts).T).T


def entropy_terms(counts: Data) -> Array:
    """Each class's p log₂(1/p). Counts or probabilities lie along the last axis."""
    return entropy_of_proportions(proportions(counts)[None])  # each "sum" has one term


def gini_of_counts(counts: Data) -> Numbers:
    """1 − Σ p². Counts or probabilities lie along the last axis."""
    return gini_of_proportions(proportions(counts).T).T


def number_the_classes(y: Data, N: int | None = None) -> tuple[Array, Array]:
    """Each row's position among the classes, and the sorted classes."""
    classes, positions = np.unique(inputs.labels(y, N), return_inverse=True)
    if task_of(y) == "regression" and (targets(classes) % 1).any():
        raise ValueError(
            "the labels include fractions, which are not classes. For probabilities use "
            "entropy_of_counts or gini_of_counts; for amounts use variance or regression_tree"
        )
    return positions, classes


def entropy(labels: Data) -> float:
    """The entropy of a list with each row's class. For counts, use `entropy_of_counts`."""
    return float(entropy_of_counts(np.bincount(number_the_classes(labels)[0])))


def gini(labels: Data) -> float:
    """The probability that two labels drawn with replacement differ."""
    return float(gini_of_counts(np.bincount(number_the_classes(labels)[0])))


def variance(values: Data, *, ddof: int = 1) -> float:
    """Σ (t − mean)² / (n − ddof), and 0 for one value."""
    rule = Criterion("variance", ddof)
    return float(rule.measure(rule.terms(targets(values, name="values")).sum(axis=1))[1])


def huffman_code(counts: Data) -> list[str]:
    """A code of least average length: join the two rarest groups until one is left."""
    groups = sorted((p, [k]) for k, p in enumerate(proportions(counts).ravel().tolist()) if p)
    words = [""] * np.size(counts)  # a kind that never occurs needs no word
    while len(groups) > 1:
        (p, rarer), (q, other) = heapq.heappop(groups), heapq.heappop(groups)
        for bit, kinds in zip("01", sorted([rarer, other]), strict=True):
            for k in kinds:
                words[k] = bit + words[k]
        heapq.heappush(groups, (p + q, sorted(rarer + other)))
    return words
