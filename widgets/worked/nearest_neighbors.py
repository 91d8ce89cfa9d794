"""The arithmetic of distances, range normalisation and a k-NN vote."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf
from typing import cast

import numpy as np

from mlcore import Neighbors, Table, datasets, knn, minkowski, range_scaler
from mlcore.inputs import Array, Data
from mlcore.ties import ROUNDING
from widgets import refuses_plainly, tabular
from widgets.sheet import MOST_ROWS, Sheet, sheet, table
from widgets.text import count, factor, num, shown, sup, vec

NAMES = {1: "Manhattan", 2: "Euclidean", inf: "Chebyshev"}


def twenty_athletes() -> Table:
    return datasets.athletes().rows(slice(20))


def measure(p: float) -> str:
    return f"{NAMES.get(p, 'Minkowski')} distance (p = {num(p)})"


def _terms(gaps: Array, p: float) -> str:
    """A distance written out from its differences."""
    parts = [num(gap) for gap in np.abs(gaps)]
    parts = parts if len(parts) <= 5 else [*parts[:3], "…", parts[-1]]
    if p in (1, inf):
        return " + ".join(parts) if p == 1 else f"max({', '.join(parts)})"
    power = int(p) if p == int(p) else num(p)
    total = " + ".join(part if part == "…" else sup(part, power) for part in parts)
    return f"√({total})" if p == 2 else sup(f"({total})", f"1/{num(p)}")


def distance_working(a: Data, b: Data, ps: Iterable[float] = (1, 2, 3, inf)) -> Sheet:
    """The distance between two points, for each p."""
    distances = {p: minkowski(a, b, p=p) for p in ps}
    gaps = np.subtract(a, b)
    if gaps.ndim != 1:
        raise ValueError(f"a − b has shape {gaps.shape}; each needs to be one list of numbers")
    rows = [
        [measure(p), _terms(gaps, p), None if p == inf else np.sum(abs(gaps) ** p), float(d)]
        for p, d in distances.items()
    ]
    return sheet(
        f"The differences are {vec(a)} − {vec(b)} = {vec(gaps)}.",
        table(["measure", "terms", "sum", "distance"], rows),
    )


@refuses_plainly
def scaled(data: Table) -> Table:
    """The same table, with every feature range-normalised, in its queries too."""
    scaler = range_scaler(tabular.features(data))

    def rescaled(rows: Table) -> Table:
        return replace(rows, X=scaler(tabular.features(rows)))

    if (queries := tabular.queries(data)) is None:
        return rescaled(data)
    return replace(cast(tabular.WithQueries, rescaled(data)), queries=rescaled(queries))


def _scaling(data: Table, q: Array) -> tuple[Sheet, Array]:
    scaler = range_scaler(data.X)
    after = scaler([q])[0]

    def line(name: str, low: float, high: float, x: float, new: float) -> list[object]:
        terms = f"({num(x)} − {factor(low)}) / {num(high - low)} = {num(new)}"
        return [name, low, high, terms if high > low else "0, as the column is constant"]

    rows = map(line, data.names, scaler.low, scaler.high, q, after)
    return table(["feature", "training min", "training max", "scaled query"], rows), after


def verdict(found: Neighbors, classes: Array | None) -> str:
    """How the first query's neighbours come to their prediction."""
    answer = shown(found.prediction[0].tolist() if classes is None else found.prediction[0])
    if found.votes is None or classes is None:
        y, weights = found.labels[0], found.weights[0]
        if np.all(weights == 1):
            return f"The prediction is the mean of {vec(y)}, which is {answer}."
        return (
            f"The prediction is Σ (vote weight × target) / Σ vote weight = "
            f"{num(weights @ y)} / {num(weights.sum())} = {answer}."
        )
    votes = found.votes[0]
    tally = ", ".join(f"{num(n)} for {shown(c)}" for c, n in zip(classes, votes, strict=True) if n)
    tied = np.sum(votes >= votes.max() * (1 - ROUNDING)) > 1
    rule = " The tie goes to the class with the nearer row." if tied else ""
    return f"Votes: {tally}.{rule} The prediction is {answer}."


@refuses_plainly
def knn_working(
    data: Table,
    query: Data = None,
    *,
    k: int = 1,
    p: float = 2,
    scale: bool = False,
    weighted: bool = False,
    task: str = "auto",
) -> Sheet:
    """Every row's distance to the query, nearest first, and the answer of the first k.

    With no query, it takes the first row that has ? as its target. With `weighted`, a neighbour's
    vote weight is 1/d².
    """
    X, y, q = tabular.features(data), tabular.target(data), tabular.query(data, query)
    scaling: Sheet | str = ""
    if scale:
        X, (scaling, q) = range_scaler(X)(X), _scaling(data, q)
    g = knn(X, y, k=k, p=p, weighted=weighted, task=task)
    listed = min(len(X), max(k, MOST_ROWS))
    ranked = replace(g, k=listed).neighbors([q])
    rows = [
        [data.ids[n], vec(X[n]), _terms(X[n] - q, p), num(d, 4), y[n]]
        for n, d in zip(ranked.indices[0], ranked.distances[0], strict=True)
    ]
    header = ["row", "scaled features" if scale else "features", "terms", "distance", data.target]
    if weighted:
        header += ["d²", "vote weight"]
        for i, (d, weight) in enumerate(zip(ranked.distances[0], ranked.weights[0], strict=True)):
            rows[i] += [d**2, weight if i < k else None]
    exact = weighted and ranked.distances[0, 0] == 0
    return sheet(
        scaling,
        f"{measure(p)} to q = {vec(q)}, nearest first. Equal distances go in row order.",
        table(header, rows, mark=range(k)),
        f"Left out: {count(len(X) - listed, 'row')} further away." if listed < len(X) else "",
        "1/d² is undefined at distance 0. Only the rows at distance 0 vote." if exact else "",
        f"With k = {k}, only the bold part counts. {verdict(g.neighbors([q]), g.classes)}",
    )
