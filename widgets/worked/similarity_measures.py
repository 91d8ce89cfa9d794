"""The arithmetic of the binary measures, of covariance and of Pearson's r."""

from collections.abc import Sequence

import numpy as np

from mlcore import Table, binary_counts, covariance_terms, jaccard, russell_rao, sokal_michener
from mlcore.inputs import Array, is_missing
from mlcore.neighbors.correlation import CovarianceTerms
from mlcore.neighbors.ratings import ratings_table
from mlcore.tables.table import position
from widgets import refuses_plainly, tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import count, num, shown

MEASURES = {"Russell-Rao": russell_rao, "Sokal-Michener": sokal_michener, "Jaccard": jaccard}
PAIRS = ("0 1", "false true", "f t", "no yes", "n y", "否 是", "無 有")
BITS = {word: bit for pair in PAIRS for bit, word in enumerate(pair.split())}


def bits(data: Table) -> Array:
    """X as 0 and 1, from 0 and 1, true and false, or yes and no."""
    if len(tabular.as_table(data)) < 2:
        raise ValueError("the table has 1 row; it needs a query and a row to compare it with")
    words = np.where(is_missing(data.X), "", [[shown(v) for v in row] for row in data.X])
    for (n, j), word in np.ndenumerate(words):
        if word.lower() not in BITS:
            found = f"holds {str(word)!r}" if word else "is empty"
            raise ValueError(
                f"column {data.names[j]!r} {found} in row {data.ids[n]}; "
                "it needs 0 or 1, true or false, or yes or no"
            )
    return np.array([[BITS[word.lower()] for word in row] for row in words])


@refuses_plainly
def binary_working(data: Table, query: str | int = -1) -> Sheet:
    """The four counts and three measures between one row, by default the last, and each other."""
    X, q = bits(data), position(data.ids, query, "row")

    def line(n: int) -> list[object]:
        c = binary_counts(X[q], X[n])
        terms = (
            f"{c.CP}/{c.n}",
            f"({c.CP} + {c.CA})/{c.n}",
            f"{c.CP}/({c.CP} + {c.PA} + {c.AP})",
        )
        values = (num(measure(X[q], X[n])) for measure in MEASURES.values())
        sums = (f"{term} = {value}" for term, value in zip(terms, values, strict=True))
        return [data.ids[n], c.CP, c.CA, c.PA, c.AP, *sums]

    return sheet(
        f"The query is row {data.ids[q]}. PA counts features present in the query alone.",
        table(
            ["against", "CP", "CA", "PA", "AP", *MEASURES],
            [line(n) for n in range(len(X)) if n != q],
        ),
        f"Column {data.target} is the target, so it is not compared." if data.target else "",
    )


def _deviations(ids: Sequence[str], names: list[str], a: Array, b: Array) -> Sheet:
    t = covariance_terms(a, b)
    rows = list(zip(ids, a, b, t.da, t.db, t.products, t.da**2, t.db**2, strict=True))
    totals = ("sum", a.sum(), b.sum(), 0, 0, t.Sab, t.Saa, t.Sbb)
    header = ["", f"a: {names[0]}", f"b: {names[1]}", "a − ā", "b − b̄", "product"]
    return sheet(
        f"The means are ā = {num(a.sum())}/{len(a)} = {num(t.mean_a)} "
        f"and b̄ = {num(b.sum())}/{len(b)} = {num(t.mean_b)}.",
        table([*header, "(a − ā)²", "(b − b̄)²"], [*rows, totals], mark=[len(rows)]),
    )


def _covariance(t: CovarianceTerms) -> str:
    return f"cov(a, b) = {num(t.Sab)}/{len(t.da) - 1} = {num(t.covariance)}."


@refuses_plainly
def covariance_working(
    data: Table, a: str | int | None = None, b: str | int | None = None
) -> Sheet:
    """The sample covariance and correlation of two columns: by default, the first numeric ones."""
    kinds = zip(tabular.as_table(data).names, data.kinds, strict=True)
    given = [data.pick(name).names[0] for name in (a, b) if name is not None]
    chosen = given + [name for name, kind in kinds if kind == "number" and name not in given]
    if len(chosen) < 2:
        raise ValueError("the table has fewer than 2 numeric columns; a covariance needs 2")
    picked = [data.pick(name) for name in chosen[:2]]
    if len(data) < 2:
        raise ValueError("the table has 1 row; a covariance needs at least 2")
    x, y = (tabular.features(column)[:, 0] for column in picked)
    t, divisor = covariance_terms(x, y), len(x) - 1
    return sheet(
        _deviations(data.ids, [column.names[0] for column in picked], x, y),
        f"{_covariance(t)} sd(a) = √({num(t.Saa)}/{divisor}) = {num(t.sd_a)} "
        f"and sd(b) = √({num(t.Sbb)}/{divisor}) = {num(t.sd_b)}.",
        f"corr(a, b) = {num(t.covariance)} / ({num(t.sd_a)} × {num(t.sd_b)}), "
        f"which is {num(t.correlation)}.",
    )


def ratings_of(data: Table) -> Array:
    """Raters by items, with NaN for unrated."""
    return np.asarray(ratings_table(tabular.as_table(data)).X)


@refuses_plainly
def pearson_working(data: Table, a: str | int, b: str | int) -> Sheet:
    """Pearson's r between two rows of a table of ratings, over the items that both have rated."""
    R = ratings_of(data)
    pair = [position(data.ids, rater, "row") for rater in (a, b)]
    shared, names = np.flatnonzero(~np.isnan(R[pair]).any(axis=0)), [data.ids[n] for n in pair]
    opening = f"{names[0]} and {names[1]} have both rated {count(len(shared), 'item')}."
    if len(shared) < 2:
        return sheet(f"{opening} Pearson's r needs at least two, so it is undefined.")
    x, y = R[pair][:, shared]
    t = covariance_terms(x, y)
    return sheet(
        opening,
        _deviations([data.names[j] for j in shared], names, x, y),
        _covariance(t),
        f"r = {num(t.Sab)} / √({num(t.Saa)} × {num(t.Sbb)}), which is {num(t.correlation)}.",
    )
