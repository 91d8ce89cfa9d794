"""k nearest neighbours: keep the data, and predict from the rows that are nearest to a query."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from mlcore.inputs import Array, Columns, Data, Result, finite, labels, numbers, targets, whole
from mlcore.limits import blocks
from mlcore.neighbors.distances import exponent, minkowski_distance, rounding_near, smallest
from mlcore.tasks import are_classes
from mlcore.ties import first_best

Distance = Callable[[Array, Array], Data]
BLOCK = 300_000  # how many numbers a search holds at once


class Neighbors(Result):
    """The working of k-NN: a row for each query, with its k neighbours nearest first."""

    indices: Array
    distances: Array
    labels: Array
    weights: Array  # each neighbour's vote weight
    votes: Array | None  # a column for each of g.classes; None when predicting numbers
    prediction: Array


class KNN(Result, shows="k p weighted classes"):
    """g(x) is the commonest class, or the mean target, of the k rows nearest to x."""

    X: Array
    y: Array
    k: int
    p: float
    own_distance: Distance | None  # used in place of Minkowski's
    weighted: bool
    classes: Array | None  # None when predicting numbers
    columns: Columns

    def __call__(self, X: Data) -> Array:
        return np.concatenate([predict(self, *found).prediction for found in self._search(X)])

    def neighbors(self, X: Data) -> Neighbors:
        """Each query's neighbours, their distances and labels, and the votes."""
        return predict(self, *map(np.concatenate, zip(*self._search(X), strict=True)))

    def staged(self, X: Data, ks: Iterable[int]) -> Array:
        """A row of predictions for each number of neighbours in ks, up to k, from one search."""
        found, ks = self.neighbors(X), [whole("each of ks", k, 1, self.k) for k in ks]
        rows, distances = found.indices, found.distances
        return np.array([predict(self, rows[:, :k], distances[:, :k]).prediction for k in ks])

    def distance(self, a: Array, b: Array) -> Array:
        if self.own_distance is None:
            return minkowski_distance(a, b, self.p)
        distances = np.vectorize(self.own_distance, [float], signature="(d),(d)->()")(a, b)
        if len(bad := distances[~np.isfinite(distances) | (distances < -1e-9)]):
            raise ValueError(f"distance gave {bad[0]:g}; it needs to give a number of at least 0")
        return distances.clip(0)

    def rounding(self, q: Array) -> Data:
        return rounding_near(q) if self.own_distance is None else 0

    def _search(self, X: Data) -> Iterator[tuple[Array, Array]]:
        for rows, Q in _shortlists(self, finite(self.columns.match(X), "X")):
            for block in blocks(len(Q), rows.shape[1] * Q.shape[1], BLOCK):
                yield nearest_rows(self, rows[block], Q[block, None])


def nearest_rows(g: KNN, rows: Array, q: Array) -> tuple[Array, Array]:
    """Step 1: which k of these training rows are nearest to the query q, and how near?"""
    distances = g.distance(g.X[rows], q)
    nearest = smallest(distances, g.k, g.rounding(q))  # like np.argsort(distances)[:k]
    return rows[nearest], distances[nearest]


def predict(g: KNN, rows: Array, distances: Array) -> Neighbors:
    """Step 2: these k rows vote. `axis=-1` runs over the k neighbours."""
    y = g.y[rows]  # k targets for each query
    weights = inverse_squares(distances) if g.weighted else np.ones_like(rows)
    if g.classes is None:  # the target is a number
        votes, prediction = None, np.average(y, weights=weights, axis=-1)
    else:
        votes = np.zeros((len(y), len(g.classes)), weights.dtype)  # a column for each class
        for c in set(y.flat):  # each class among the neighbours; searchsorted finds its column
            votes[:, g.classes.searchsorted(c)] = np.sum(weights * (y == c), axis=-1)
        prediction = most_voted(g.classes, votes, y)  # in a tie, the nearer neighbour's class
    return Neighbors(rows, distances, y, weights, votes, prediction)


def inverse_squares(distances: Array) -> Array:
    """1/d². If some neighbours are at distance 0, they have weight 1 and the others have 0."""
    exact = distances == 0
    return np.where(exact.any(axis=-1, keepdims=True), exact, 1 / (distances + exact) ** 2)


def most_voted(classes: Array, votes: Array, y: Array) -> Array:
    """The class with the most votes. A tie goes to the class that is first among the labels y."""
    query = np.arange(len(y))
    support = votes[query[:, None], np.searchsorted(classes, y)]
    return y[query, first_best(support / votes.sum(axis=-1, keepdims=True))]


def _shortlists(g: KNN, queries: Array) -> Iterator[tuple[Array, Array]]:
    """Blocks of queries, each query with every row that could be among its k nearest.

    For p = 2, ‖x‖² − 2xᵀq + ‖q‖² is quick. It is less precise, so it only rules out far rows.
    """
    unit = max(np.abs(g.X).max(), np.abs(queries).max()) or 1  # so that no square overflows
    X = np.asfortranarray(g.X / unit)  # numpy adds whole columns faster than short rows
    xx = np.sum(X**2, axis=1)
    terms = np.vstack([-2 * X.T, xx, np.ones(len(X))])
    for block in blocks(len(queries), len(X) if g.p == 2 else X.size, BLOCK):
        Q = queries[block] / unit
        qq = np.sum(Q**2, axis=1)
        if g.p == 2:
            squares = np.column_stack([Q, np.ones(len(Q)), qq]) @ terms
        else:
            squares = minkowski_distance(X, Q[:, None], g.p) ** 2
        limit = np.partition(squares, g.k - 1)[:, g.k - 1] + 1e-10 * (xx.max() + qq)
        near = squares <= (np.inf if g.own_distance else limit[:, None])
        if np.count_nonzero(near) > len(Q) * g.k:  # ties: add rows to make the lists equally long
            spare = near.sum(axis=1).max() - near.sum(axis=1, keepdims=True)
            near |= np.cumsum(~near, axis=1) <= spare
        yield np.flatnonzero(near).reshape(len(Q), -1) % len(X), queries[block]


def knn(
    X: Data,
    y: Data,
    *,
    k: int = 1,
    p: float = 2,
    distance: Distance | None = None,
    weighted: bool = False,
    task: str = "auto",
) -> KNN:
    """Predict from the k nearest rows, by Minkowski's distance or by your own `distance(a, b)`."""
    columns, X = Columns.of(X), numbers(X).copy()
    k, checked = whole("k", k, 1, len(X)), labels(y, len(X))
    classes = np.unique(checked) if are_classes(y, task, matters=k > 1) else None
    y = targets(checked) if classes is None else checked
    g = KNN(X, y.copy(), k, exponent(p), distance, weighted, classes, columns)
    if distance is not None and (p != 2 or not callable(distance)):
        raise ValueError("distance needs to be a function of two rows, and to be given without p")
    if distance is not None and (first := g.distance(X[0], X))[0] > first.min() + 1e-6:
        raise ValueError(
            "distance puts the first row further from itself than from another row; if the "
            "function is a similarity, use 1 minus it, as in lambda a, b: 1 - cosine(a, b)"
        )
    return g
