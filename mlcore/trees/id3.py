"""ID3: the one grower behind decision trees, regression trees, forests and boosted trees."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

import numpy as np

from mlcore.inputs import Array, Data, targets, whole
from mlcore.tables.encoding import Encoding
from mlcore.ties import ROUNDING, first_best
from mlcore.trees.impurity import Criterion, branch_rows, branch_totals, split_of_totals
from mlcore.trees.thresholds import midpoint, scan

MAX_DEPTH = 200  # well inside Python's limit on recursion
BLOCK = 2**15  # how many terms to scan at once: few enough to stay in the processor's cache

Offer = Callable[[], Iterable[Sequence[int]]]  # groups of columns, tried until one can split
# A column, its score and the values on each side of its best cut, which a text column lacks.
Candidate = tuple[int, float, Any, Any]
SCORE = itemgetter(1)


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """A node with its working. The children follow the sorted levels, or are ≤ and then >."""

    rows: Array = field(repr=False)  # positions in the training data
    depth: int
    value: float = field(repr=False)  # the mean, or the majority's position among the classes
    stop: str = ""  # for a leaf: "pure", "empty", "depth limit", "no split" or "pruned"
    column: int | None = None
    threshold: float | None = None
    candidates: Sequence[Candidate] = field(default=(), repr=False)
    children: tuple["Node", ...] = field(default=(), repr=False)

    @property
    def scores(self) -> dict[int, float]:
        """The score of each column that could split here."""
        return {column: score for column, score, *_ in self.candidates}


@dataclass(frozen=True, eq=False)
class Task:
    """Checked training data, and the settings to grow by."""

    encoding: Encoding
    x: Array  # d by N
    y: Array  # numbers, or positions among the classes
    classes: Array | None
    criterion: Criterion
    max_depth: int
    min_leaf: int
    weights: Array | None = None

    @classmethod
    def of(
        cls,
        X: Data,
        y: Data,
        criterion: Criterion,
        max_depth: int | None,
        min_leaf: int = 1,
        names: Data = None,
        weights: Data = None,
    ) -> "Task":
        encoding = Encoding.of(X, names)
        x = encoding(X)
        y, classes = criterion.read(y, x.shape[1])
        depth = MAX_DEPTH if max_depth is None else whole("max_depth", max_depth, 0, MAX_DEPTH)
        if weights is not None:
            weights = targets(weights, len(y), "weights").copy()
            if weights.min() < 0 or weights.max() == 0:
                came = f"weights run from {weights.min():g} to {weights.max():g}"
                raise ValueError(f"{came}; they need to be 0 or more, and not all 0")
        return cls(
            encoding, x, y, classes, criterion, depth, whole("min_leaf", min_leaf, 1), weights
        )

    def weights_of(self, rows: Array) -> Any:
        return None if self.weights is None else self.weights[rows]

    def best_guess(self, rows: Array) -> float:
        """The mean, or the majority class. Of tied classes, that of the earliest row."""
        y = self.y[rows]
        if self.classes is None:
            return float(y.sum() / len(y))
        support = np.bincount(y, self.weights_of(rows))[y]
        tied_to_rounding = self.weights is not None
        return y.item(first_best(support, support.max()) if tied_to_rounding else support.argmax())

    def branches(self, rows: Array, column: int, threshold: float | None) -> tuple[Array, ...]:
        x = self.x[column][rows]
        if threshold is None:
            return branch_rows(rows, x.astype(int), len(self.encoding.levels[column]))
        left = x <= threshold
        return rows[left], rows[~left]


def id3(task: Task, rows: Array, offer: Offer, depth: int = 0, parent_guess: float = 0) -> Node:
    """Ask the best question about these rows, then do the same for each answer."""
    if len(rows) == 0:
        return Node(rows, depth, parent_guess, "empty")
    y = task.y[rows]
    if not np.count_nonzero(y != y[0]):
        return Node(rows, depth, y.item(0), "pure")
    guess = task.best_guess(rows)
    if depth == task.max_depth:
        return Node(rows, depth, guess, "depth limit")
    best, candidates = best_question(task, rows, offer)
    if best is None:
        return Node(rows, depth, guess, "no split")
    column, threshold = question(best)
    parts = task.branches(rows, column, threshold)
    children = [id3(task, part, offer, depth + 1, guess) for part in parts]
    return Node(rows, depth, guess, "", column, threshold, tuple(candidates), tuple(children))


def best_question(
    task: Task, rows: Array, offer: Offer
) -> tuple[Candidate | None, list[Candidate]]:
    """The earliest candidate of highest score, and all the candidates, text and number alike."""
    terms = task.criterion.terms(task.y[rows])
    if task.weights is not None:
        terms *= task.weights[rows] / task.weights[rows].max()
    scale = 1.0 if task.classes is not None else terms[2].sum() / len(rows)
    levels, step = task.encoding.levels, max(BLOCK // terms.size, 1)
    for columns in offer():
        found, numeric = [], []
        for j in sorted(columns):
            if levels[j]:
                found += _by_level(task, rows, terms, j)
            else:
                numeric.append(j)
        for start in range(0, len(numeric), step):
            found += _by_threshold(task, rows, terms, numeric[start : start + step], scale)
        if found:
            found.sort()
            enough = max(found, key=SCORE)[1] - ROUNDING * scale
            for candidate in found:
                if candidate[1] >= enough:
                    return candidate, found
    return None, []


def question(candidate: Candidate) -> tuple[int, float | None]:
    """The candidate's column, and its threshold if that is a number column."""
    column, _, low, high = candidate
    return column, None if low is None else midpoint(low, high)


def _by_level(task: Task, rows: Array, terms: Array, j: int) -> list[Candidate]:
    _, branch, sizes = np.unique(task.x[j][rows], return_inverse=True, return_counts=True)
    if len(sizes) < 2 or sizes.min() < task.min_leaf:
        return []
    split = split_of_totals(branch_totals(terms, branch, len(sizes)), (), task.criterion)
    return [(j, split.score, None, None)]


def _by_threshold(
    task: Task, rows: Array, terms: Array, columns: list[int], scale: float
) -> list[Candidate]:
    first, count = columns[0], len(columns)
    if columns[-1] - first + 1 == count:  # neighbouring columns, which are quicker to fetch
        x = task.x[first : first + count].take(rows, axis=1)
    else:
        x = task.x[np.array(columns)[:, None], rows]
    ordered, gains, _ = scan(x, terms, task.criterion)
    if barred := task.min_leaf - 1:
        gains[:, :barred] = gains[:, -barred:] = -np.inf
    found: list[Candidate] = []
    for k, i in enumerate(first_best(gains, scale).tolist()):
        if (score := gains.item(k, i)) > -np.inf:
            low, high = ordered.item(k, i), ordered.item(k, i + 1)
            if task.criterion.name == "gain_ratio":
                totals = branch_totals(terms, x[k] > low, 2)
                score = split_of_totals(totals, (), task.criterion).score
            found.append((columns[k], score, low, high))
    return found
