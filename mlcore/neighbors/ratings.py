"""Check that ratings are a grid of users by items, with gaps for the unrated cells."""

import numpy as np

from mlcore.inputs import Array, Data, finite
from mlcore.tables.table import Table

ADVICE = "read_ratings(...) reads a grid, or a list of user, item, rating"


def ratings_table(ratings: Data) -> Table:
    """A copy as a table of floats."""
    table = ratings if isinstance(ratings, Table) else Table.of(ratings)
    if target := table.target or getattr(ratings, "target_name", None):
        raise ValueError(f"column {target!r} is a target, and ratings have none; {ADVICE}")
    if {"user", "item", "rating"} & set(map(str.lower, table.names)) or _looks_like_a_list(table):
        raise ValueError(
            f"the ratings look like a list, or have a column of ids; {ADVICE}. If they are "
            "already a grid of users by items, leave empty a cell that you want to predict"
        )
    if "text" in table.kinds:
        name = table.names[table.kinds.index("text")]
        raise ValueError(f"column {name!r} is text, and a number is needed; {ADVICE}")
    return Table.of(table.X, names=table.names, ids=table.ids)


def _looks_like_a_list(table: Table) -> bool:
    """User, item, rating and perhaps time: no gap or row name, and each pair of ids once."""
    X, N = table.X, len(table)
    if X.shape[1] not in (3, 4) or X.dtype == object or np.isnan(X).any() or table.ids[0] != "1":
        return False
    ids = X[:, :2]
    repeated = all(len(np.unique(column)) < N for column in ids.T)
    return repeated and not np.any(ids % 1) and len(np.unique(ids, axis=0)) == N


def rating_scale(R: Array, scale: Data) -> tuple[float, float]:
    """The lowest and highest possible rating: `scale`, or else the range of the ratings."""
    if np.isnan(R).all():
        raise ValueError("ratings has only missing values; it needs at least one rating")
    low, high = float(np.nanmin(R)), float(np.nanmax(R))
    ends = finite((low, high) if scale is None else scale, "scale").ravel().tolist()
    if np.any(R == 0) and not np.isnan(R).any() and (scale is None or ends[0] > 0):
        raise ValueError(
            "the ratings have zeros and no empty cell; if 0 means unrated, write ? in its place "
            f"(None in a list), and if 0 is a rating, give scale=({low:g}, {high:g})"
        )
    if len(ends) != 2 or low < ends[0] or high > ends[1]:
        raise ValueError(
            f"scale is {scale!r}; it needs to be (low, high) and to cover the ratings, "
            f"which run from {low:g} to {high:g}"
        )
    return ends[0], ends[1]
