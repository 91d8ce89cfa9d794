"""Decision stumps: one threshold on one column, for AdaBoost or as a learner of their own."""

from collections.abc import Callable
from dataclasses import field

import numpy as np

from mlcore.inputs import Array, Data, Result, numbers, signs
from mlcore.tables.column_kinds import Encoding
from mlcore.ties import first_best
from mlcore.trees.thresholds import midpoint


class Stump(Result, eq=True):
    """Answers `left` where x ≤ threshold, else `right`. A constant stump's threshold is −∞."""

    column: int
    threshold: float
    left: int
    right: int
    encoding: Encoding = field(compare=False)
    name = property(lambda self: self.encoding.names[self.column])

    def answers(self, x: Array) -> Array:
        return np.where(x[self.column] <= self.threshold, self.left, self.right)

    def __call__(self, X: Data) -> Array:
        return self.answers(self.encoding(X))

    def __repr__(self) -> str:
        if self.left == self.right:
            return f"always {self.left:+}"
        return f"{self.left:+} if {self.name} ≤ {self.threshold:.10g}, else {self.right:+}"


def stump_finder(x: Array, y: Array, encoding: Encoding) -> Callable[[Array], Stump]:
    """Sort each row of x (d by N) once, and give a function from weights to the best stump."""
    order, x = x.argsort(), np.sort(x)
    is_cut = np.diff(x, prepend=x[:, :1]) > 0  # the cut at place i has i rows on its left
    is_cut[0, 0] = True  # nothing on the left: the constant stumps
    order = np.insert(order[:, :-1], 0, len(y), axis=1)  # each running total starts at `half`
    edge, size = np.empty(x.shape), np.empty(x.shape)  # reused, as new memory is slow

    def best_stump(w: Array) -> Stump:
        # The edge 1/2 − ε, for −1 on the left and +1 on the right, is ½ Σ wy less the left's Σ wy.
        half = w @ y / 2
        np.append(-w * y, half).take(order, out=edge, mode="clip").cumsum(axis=1, out=edge)
        np.multiply(np.abs(edge, out=size), is_cut, out=size)
        j, i = divmod(int(first_best(size.ravel())), len(y))
        right = 1 if edge[j, i] > 0 else -1
        threshold, left = (midpoint(x[j, i - 1], x[j, i]), -right) if i else (-np.inf, right)
        return Stump(j, threshold, left, right, encoding)

    return best_stump


class DecisionStump(Stump):
    """g(x) = s·sign(x[column] − θ), answered in the caller's labels: classes[1] stands for +1."""

    classes: Array = field(compare=False)
    s, theta = property(lambda self: self.right), property(lambda self: self.threshold)

    def __call__(self, X: Data) -> Array:
        x = numbers(self.encoding.columns.match(X)).T
        return self.classes[(self.answers(x) > 0).astype(int)]


def decision_stump(X: Data, y: Data) -> DecisionStump:
    """The stump of least E_in. Ties go to a constant, then the first column, then the lowest θ."""
    x = numbers(X).T
    y, classes = signs(y, len(x.T))
    h = stump_finder(x, y, Encoding.of(X))(np.full(len(y), 1 / len(y)))
    return DecisionStump(**vars(h), classes=classes)
