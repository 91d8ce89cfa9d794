"""The arithmetic of the cosine similarity and the Mahalanobis distance, and of k-NN with each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from mlcore import KNN, Table, cosine, knn, mahalanobis
from mlcore.inputs import Array, Data
from widgets import refuses_plainly, tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import count, factor, num, vec
from widgets.worked.nearest_neighbors import knn_working, verdict


def five_users() -> Table:
    X, liked = [[2, 4], [4, 2], [6, 6], [8, 10], [10, 8]], ["no", "no", "yes", "yes", "no"]
    return Table.of(X, liked, names=["action", "comedy"], target="liked", ids="ABCDE")


weighted_working = partial(knn_working, weighted=True)


def _ranking(
    data: Table, g: KNN, q: Array, header: list[str], terms: Callable[[Array], list[object]]
) -> Sheet:
    """Every row with its terms, nearest first, and the prediction from the first k."""
    order = replace(g, k=len(data)).neighbors([q]).indices[0]
    rows = [[data.ids[n], vec(g.X[n]), *terms(g.X[n]), g.y[n]] for n in order]
    return sheet(
        table(["row", "features x", *header, data.target], rows, mark=range(g.k)),
        f"With k = {g.k}, only the bold part counts. {verdict(g.neighbors([q]), g.classes)}",
    )


@refuses_plainly
def cosine_working(data: Table, query: Data = None, *, k: int = 1, task: str = "auto") -> Sheet:
    """Every row's cosine similarity to the query, highest first, and the answer of the first k."""
    X, y, q = tabular.features(data), tabular.target(data), tabular.query(data, query)
    for name, x in zip([*(f"row {name}" for name in data.ids), "the query"], [*X, q], strict=True):
        if not x.any():
            raise ValueError(f"{name} is all zeros, so its cosine similarity is 0/0; leave it out")

    def terms(x: Array) -> list[object]:
        products = " + ".join(f"{factor(a)} × {factor(b)}" for a, b in zip(q, x, strict=True))
        inner = f"{products} = {num(q @ x)}" if len(q) <= 4 else num(q @ x)
        return [inner, f"√{factor(x @ x)} = {num(np.sqrt(x @ x))}", float(cosine(q, x))]

    g = knn(X, y, k=k, distance=lambda a, b: 1 - cosine(a, b), task=task)
    return sheet(
        f"Cosine similarity to q = {vec(q)}, highest first. "
        f"‖q‖ = √{factor(q @ q)} = {num(np.sqrt(q @ q))}.",
        _ranking(data, g, q, ["qᵀx", "‖x‖", "qᵀx / (‖q‖ ‖x‖)"], terms),
    )


def _rows_of(matrix: Array) -> str:
    """A matrix as a list of its rows."""
    return f"[{', '.join(map(vec, matrix))}]"


def _inverse(S: Array) -> str:
    if len(S) != 2:
        return f"Σ⁻¹ has the rows {_rows_of(np.linalg.inv(S))}." if len(S) <= 4 else ""
    (a, c), (_, b) = S
    return (
        f"Σ has the rows {_rows_of(S)}. Its determinant is {factor(a)} × {factor(b)} − "
        f"{factor(c)}² = {num(a * b - c * c)}. So Σ⁻¹ has the rows "
        f"{_rows_of(np.array([[b, -c], [-c, a]]))}, divided by {num(a * b - c * c)}."
    )


@refuses_plainly
def mahalanobis_working(
    data: Table, query: Data = None, *, covariance: Data = None, k: int = 1, task: str = "auto"
) -> Sheet:
    """Every row's Mahalanobis distance to the query. By default, Σ comes from the rows."""
    X = tabular.features(data, most_rows=1000)
    y, q = tabular.target(data), tabular.query(data, query)
    if covariance is None:
        if len(X) <= len(q):
            raise ValueError(
                f"the table has {count(len(X), 'row')} and {count(len(q), 'feature')}, so its "
                "covariance matrix has no inverse; it needs more rows than features"
            )
        covariance = np.atleast_2d(np.cov(X.T))
    distance = partial(mahalanobis, covariance=covariance)
    g, S = knn(X, y, k=k, distance=distance, task=task), np.array(covariance, dtype=float)

    def terms(x: Array) -> list[object]:
        d = float(distance(x, q))
        return [vec(x - q), vec(np.linalg.solve(S, x - q)), d**2, d]

    return sheet(
        f"Mahalanobis distance to q = {vec(q)}, nearest first. {_inverse(S)}",
        _ranking(data, g, q, ["δ = x − q", "Σ⁻¹δ", "δᵀΣ⁻¹δ", "distance"], terms),
    )
