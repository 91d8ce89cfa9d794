"""k nearest neighbours: keep the data, and let the rows nearest to a query answer for it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from mlcore.inputs import Array, Columns, Data, finite, labels, numbers, targets, whole
from mlcore.neighbors.distances import blur, closest, exponent, length, reach
from mlcore.tasks import are_classes

__all__ = ["KNN", "Neighbors", "knn"]

BLOCK = 500_000  # queries go in blocks whose working arrays hold about this many numbers


@dataclass(frozen=True, eq=False)
class Neighbors:
    """The working of k-NN: a row for each query, with its k neighbours nearest first."""

    indices: Array
    distances: Array
    labels: Array
    votes: Array | None  # a column for each of g.classes; None when predicting numbers
    prediction: Array


@dataclass(frozen=True, eq=False, repr=False)
class KNN:
    """g(x) is the commonest class, or the mean target, of the k rows nearest to x."""

    X: Array
    y: Array
    k: int
    p: float
    classes: Array | None  # None when predicting numbers
    columns: Columns

    def __call__(self, X: Data) -> Array:
        return np.concatenate([self._answer(*found).prediction for found in self._search(X)])

    def neighbors(self, X: Data) -> Neighbors:
        """Each query's neighbours, their distances and labels, and the votes."""
        indices, distances = zip(*self._search(X), strict=True)
        return self._answer(np.concatenate(indices), np.concatenate(distances))

    def staged(self, X: Data, ks: Iterable[int]) -> Array:
        """A row of predictions for each number of neighbours in ks, up to k, from one search."""
        found = self.neighbors(X)
        nearest = [np.s_[:, : whole("each of ks", k, 1, self.k)] for k in ks]
        return np.array(
            [self._answer(found.indices[n], found.distances[n]).prediction for n in nearest]
        )

    def _answer(self, indices: Array, distances: Array) -> Neighbors:
        y = self.y[indices]
        if self.classes is None:
            return Neighbors(indices, distances, y, None, y.mean(axis=1))
        query, choice = np.arange(len(y))[:, None], np.searchsorted(self.classes, y)
        votes = np.zeros((len(y), len(self.classes)), dtype=int)
        np.add.at(votes, (query, choice), 1)
        winner = votes[query, choice].argmax(axis=1)  # the nearest whose class has most votes
        return Neighbors(indices, distances, y, votes, y[query[:, 0], winner])

    def _search(self, X: Data) -> Iterator[tuple[Array, Array]]:
        """The neighbours' rows and distances, for one block of queries after another."""
        queries = finite(self.columns.match(X), "X")
        squares_fit = max(np.abs(queries).max(), np.abs(self.X).max()) < 1e150
        shortlists = _by_products if self.p == 2 and squares_fit else _by_differences
        for Q, near in shortlists(self, queries):
            query, rows = np.divmod(np.flatnonzero(near), len(self.X))
            parts = _blocks(len(rows), Q.shape[1])
            d = np.concatenate([length(self.X[rows[s]] - Q[query[s]], self.p) for s in parts])
            best = closest(query, rows, d, self.k, blur(Q, self.p))
            yield rows[best], d[best]

    def __repr__(self) -> str:
        answer = "the mean" if self.classes is None else f"a vote on {len(self.classes)} classes"
        return f"KNN(k={self.k}, p={self.p:g}, {len(self.X)} rows, predicting by {answer})"


def _blocks(count: int, width: int) -> list[slice]:
    size = max(1, BLOCK // width)
    return [slice(start, start + size) for start in range(0, count, size)]


def _ceiling(scores: Array, k: int) -> Array:
    """At least each row's k-th smallest score: the k-th smallest of its groups' minima."""
    groups = min(scores.shape[1], max(256, 8 * k))
    even = scores[:, : scores.shape[1] // groups * groups]
    minima = even.reshape(len(scores), -1, groups).min(axis=1)
    return np.partition(minima, k - 1, axis=1)[:, k - 1]


def _by_differences(g: KNN, queries: Array) -> Iterator[tuple[Array, Array]]:
    """Blocks of queries, each with a mask of the rows that could be among the k nearest."""
    X = np.asfortranarray(g.X)  # numpy sums whole columns much faster than short rows
    for block in _blocks(len(queries), X.size):
        Q = queries[block]
        d = length((X.T - Q[:, :, None]).swapaxes(1, 2), g.p)
        yield Q, d <= reach(reach(_ceiling(d, g.k), blur(Q, g.p)), 0)[:, None]


def _by_products(g: KNN, queries: Array) -> Iterator[tuple[Array, Array]]:
    """The same for p = 2, from ‖x − q‖² = ‖x‖² − 2xᵀq + ‖q‖², allowing for its rounding."""
    centre, floats = g.X.mean(axis=0), np.finfo(float)
    X = g.X - centre
    xx = np.einsum("ij,ij->i", X, X)
    terms = np.vstack([-2 * X.T, xx])
    for block in _blocks(len(queries), len(X)):
        Q = queries[block]
        q = Q - centre
        qq = np.einsum("ij,ij->i", q, q)
        scores = np.column_stack([q, np.ones(len(q))]) @ terms
        error = 4 * (len(terms) + 2) * floats.eps * (xx.max() + qq) + floats.tiny
        radius = reach(np.sqrt(_ceiling(scores, g.k) + qq + error), blur(Q, 2))
        yield Q, scores <= (radius**2 - qq + error)[:, None]


def knn(X: Data, y: Data, *, k: int = 1, p: float = 2, task: str = "auto") -> KNN:
    """Predict from the k rows nearest by Minkowski distance. X is not scaled for you.

    Distances equal to within rounding go to the earlier row, and a tied vote to the tied class
    with the nearest neighbour.

    `task` is "classification" (a vote) or "regression" (the mean). With "auto", text, booleans,
    0 and 1, ±1, and integer codes that run from 0 to at most 9 are classes. Numbers with fractions
    are averaged. Other whole numbers could be codes, counts or ratings, so for k > 1 the guess
    comes with a warning. It is a vote for integers from −1 to 9, for two values, or for up to 20
    with two rows to a value on average.
    """
    columns, X = Columns.of(X), numbers(X).copy()
    y = labels(y, len(X))
    k = whole("k", k, 1, len(X))
    vote = are_classes(y, task, matters=k > 1)
    y, classes = (y, np.unique(y)) if vote else (targets(y), None)
    return KNN(X, y.copy(), k, exponent(p), classes, columns)
