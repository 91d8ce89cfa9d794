"""ID3: the one recursion behind decision trees, regression trees, forests and boosted trees."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from mlcore.inputs import Array, Data, Result, whole
from mlcore.limits import blocks
from mlcore.tables.column_kinds import Encoding
from mlcore.ties import ROUNDING, first_best
from mlcore.trees.gain import Split, branch_totals, partition
from mlcore.trees.impurity import Criterion
from mlcore.trees.thresholds import midpoint, scan

MAX_DEPTH = 200  # well inside Python's limit on recursion
BLOCK = 2**14  # how many terms to scan at once: few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """A leaf, or a question. Its children follow the sorted levels, or are ≤ and then >."""

    rows: Array = field(repr=False)  # positions in the training data
    depth: int
    value: float  # the mean, or the majority's position among the classes
    column: int | None = None
    threshold: float | None = None
    children: Sequence["Node"] = field(default=(), repr=False)
    scores: dict[int, float] = field(default_factory=dict, repr=False)  # by candidate column
    stop: str = ""  # for a leaf: "pure", "empty", "depth limit", "no split" or "pruned"

    def reached(self, x: Array) -> Iterator[tuple["Node", Array]]:
        """Each node that some of the encoded rows reach, with those rows. Parents come first."""
        waiting = [(self, np.arange(x.shape[1]))]
        while waiting:
            node, rows = waiting.pop()
            yield node, rows
            if node.column is not None:
                parts = partition(rows, x[node.column][rows], node.threshold, len(node.children))
                waiting += [pair for pair in zip(node.children, parts, strict=True) if len(pair[1])]


class Question(NamedTuple):
    """The best way to split on one column."""

    column: int
    score: float
    scale: float  # the size of the impurities behind the score, which says how close a tie is
    threshold: float | None = None  # for a numeric feature


class Training(Result):
    """Checked training data, and the settings to grow by."""

    encoding: Encoding
    x: Array  # d by N
    y: Array  # numbers, or positions among the classes
    classes: Array | None
    criterion: Criterion
    max_depth: int
    min_leaf: int
    weights: Array | None = None
    offer: Callable[[], Iterator[Data]] | None = None  # groups of columns, tried until one splits

    @classmethod
    def of(
        cls, X: Data, y: Data, rule: Criterion, max_depth: int | None, min_leaf: int, names: Data
    ) -> "Training":
        encoding = Encoding.of(X, names)
        x = encoding(X)
        depth = MAX_DEPTH if max_depth is None else whole("max_depth", max_depth, 0, MAX_DEPTH)
        y, classes = rule.read(y, len(x.T))
        return cls(encoding, x, y, classes, rule, depth, whole("min_leaf", min_leaf, 1))

    def weights_of(self, rows: Array) -> Array | None:
        return None if self.weights is None else self.weights[rows]


def id3(data: Training, rows: Array, depth: int = 0, parent_answer: float = 0) -> Node:
    """Ask the question of highest score on these rows, then do the same for each part."""
    t = data.y[rows].tolist()  # the targets of these rows
    if len(t) == 0:
        return Node(rows, depth, parent_answer, stop="empty")
    if len(set(t)) == 1:
        return Node(rows, depth, t[0], stop="pure")
    answer = majority_or_mean(data, rows)
    if depth == data.max_depth:
        return Node(rows, depth, answer, stop="depth limit")
    questions = possible_questions(data, rows)  # one for each feature that divides the rows
    if not questions:
        return Node(rows, depth, answer, stop="no split")
    best = highest_scoring(questions)
    d, threshold = best.column, best.threshold
    n_levels = len(data.encoding.levels[d])  # how many values a categorical feature d can take
    parts = partition(rows, data.x[d][rows], threshold, n_levels)
    children = [id3(data, part, depth + 1, answer) for part in parts]
    scores = {question.column: question.score for question in questions}
    return Node(rows, depth, answer, d, threshold, children, scores)


def majority_or_mean(data: Training, rows: Array) -> float:
    """A node's answer: the mean target, or the majority class (in a tie, the earliest row's)."""
    t = data.y[rows]
    if data.classes is None:
        return float(t.sum() / len(t))
    support = np.bincount(t, data.weights_of(rows))[t]  # for each row, the size of its class
    return t.item(support.argmax() if data.weights is None else first_best(support, support.max()))


def highest_scoring(questions: list[Question]) -> Question:
    """Scores that differ only by rounding are tied, and the earlier column wins."""
    highest = max(q.score for q in questions)
    return next(q for q in questions if q.score >= highest - ROUNDING * q.scale)


def possible_questions(data: Training, rows: Array) -> list[Question]:
    for columns in data.offer() if data.offer else [range(len(data.x))]:
        if questions := sorted(questions_on(data, rows, columns)):
            return questions
    return []


def questions_on(data: Training, rows: Array, columns: Data) -> Iterator[Question]:
    """A question for each of these columns that can divide the rows."""
    rule, levels = data.criterion, data.encoding.levels
    terms = rule.terms(data.y[rows], data.weights_of(rows))
    scale = 1.0 if data.classes is not None else terms[2].sum() / len(rows)
    for j in [j for j in columns if levels[j]]:
        _, branch, sizes = np.unique(data.x[j][rows], return_inverse=True, return_counts=True)
        if len(sizes) > 1 and sizes.min() >= data.min_leaf:
            yield Question(j, Split.of(branch_totals(terms, branch, len(sizes)), rule).score, scale)
    numeric = [j for j in columns if not levels[j]]
    for block in (numeric[part] for part in blocks(len(numeric), terms.size, BLOCK)):
        x = np.array([data.x[j][rows] for j in block])
        ordered, gains = scan(x, terms, rule)
        if too_few := data.min_leaf - 1:
            gains[:, :too_few] = gains[:, -too_few:] = -np.inf
        for k, i in enumerate(first_best(gains, scale).tolist()):
            score, low, high = gains.item(k, i), ordered.item(k, i), ordered.item(k, i + 1)
            if score > -np.inf:
                if rule.name == "gain_ratio":
                    score = Split.of(branch_totals(terms, x[k] > low, 2), rule).score
                yield Question(block[k], score, scale, midpoint(low, high))
