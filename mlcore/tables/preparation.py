"""Turn mixed columns with missing cells into numbers, learning only from the training rows."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlcore.inputs import Array, Columns, Data, is_missing, mixed
from mlcore.tables.scaling import RangeScaler, range_scaler
from mlcore.tables.table import kind, side_by_side

__all__ = ["Filler", "OneHot", "Prepared", "filler", "one_hot", "prepared"]

MAX_ENCODED = 50_000_000  # cells, which take 400 MB


def _like_training(X: Data, columns: Columns, text: list[bool]) -> list[Array]:
    """The columns of new data, each of the kind that it had in training."""
    X = columns.match(X)
    result = mixed(X)
    for j, column in enumerate(result):
        missing = is_missing(column)
        if text[j] and kind(column) == "number":  # such as 2 and 4 from the levels 2, 4, 5more
            result[j] = np.where(missing, np.array(None), X[:, j].astype(str).astype(object))
        elif not text[j] and kind(column) == "text":
            cell = next(
                v
                for v in X[~missing, j].tolist()
                if not isinstance(v, int | float) or isinstance(v, bool)
            )
            name = columns.names[j] if columns.names else j
            raise ValueError(f"column {name!r} has {cell!r}; in training it held only numbers")
    return result


def _training(X: Data) -> list[Array]:
    """The columns of training data. One with no value at all says nothing, so has no levels."""
    return [np.full(len(c), None) if is_missing(c).all() else c for c in mixed(X)]


@dataclass(frozen=True, eq=False)
class Filler:
    """Puts `values[j]` in each missing cell of column j."""

    values: tuple[float | str, ...]
    columns: Columns = field(repr=False)

    def __call__(self, X: Data) -> Array:
        columns = _like_training(X, self.columns, [isinstance(v, str) for v in self.values])
        pairs = zip(columns, self.values, strict=True)
        return side_by_side([np.where(is_missing(c), value, c) for c, value in pairs])


def filler(X: Data) -> Filler:
    """Learn each column's median, or its commonest level (the earliest, in a tie).

    A column with no value in training is filled with the level "missing".
    """

    def typical(column: Array) -> float | str:
        known = column[~is_missing(column)]
        if kind(column) == "number":
            return float(np.median(known))
        return Counter(known.tolist() or ["missing"]).most_common(1)[0][0]

    return Filler(tuple(map(typical, _training(X))), Columns.of(X))


@dataclass(frozen=True, eq=False)
class OneHot:
    """Replaces each text column by one 0-or-1 column for each of its training levels."""

    levels: tuple[tuple[str, ...] | None, ...] = field(repr=False)  # None for a number column
    columns: Columns = field(repr=False)

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the new columns, such as "island=Dream"."""
        old = self.columns.names or [f"x{j + 1}" for j in range(self.columns.count)]
        new = []
        for name, levels in zip(old, self.levels, strict=True):
            new += [str(name)] if levels is None else [f"{name}={level}" for level in levels]
        return tuple(new)

    def __call__(self, X: Data) -> Array:
        columns = _like_training(X, self.columns, [levels is not None for levels in self.levels])
        if len(columns[0]) * len(self.names) > MAX_ENCODED:
            sizes = [len(levels or ()) for levels in self.levels]
            raise ValueError(
                f"column {np.argmax(sizes)} has {max(sizes):,} levels, and encoding would pass "
                f"{MAX_ENCODED:,} cells; leave out columns that only name the rows"
            )
        blocks = []
        for column, levels in zip(columns, self.levels, strict=True):
            if levels is None:
                blocks.append(column[:, None])
            else:
                place = {level: k for k, level in enumerate(levels)}
                found = np.array([place.get(cell, -1) for cell in column])
                blocks.append(found[:, None] == np.arange(len(levels)))
        return np.concatenate(blocks, axis=1, dtype=float)

    def __repr__(self) -> str:
        return f"OneHot({self.columns.count} columns to {len(self.names)})"


def one_hot(X: Data) -> OneHot:
    """Learn the levels of each text column, in sort order. Number columns pass through.

    An unseen or missing level becomes all zeros.
    """
    levels = [None if kind(c) == "number" else tuple(sorted(set(c) - {None})) for c in _training(X)]
    return OneHot(tuple(levels), Columns.of(X))


@dataclass(frozen=True, eq=False)
class Prepared:
    """g, behind the preparation that was learned with it."""

    g: Any
    fill: Filler = field(repr=False)
    encode: OneHot
    scale: RangeScaler | None = field(repr=False)

    def features(self, X: Data) -> Array:
        """The numbers that g sees; `encode.names` names their columns."""
        Z = self.encode(self.fill(X))
        return Z if self.scale is None else self.scale(Z)

    def __call__(self, X: Data) -> Array:
        return self.g(self.features(X))


@dataclass(frozen=True)
class PreparingLearner:
    """A learner that learns its preparation afresh from each training set."""

    learn: Callable[..., Any]
    scale: bool
    settings: dict[str, Any]

    def __call__(self, X: Data, y: Data, **settings: Any) -> Prepared:
        fill, encode = filler(X), one_hot(X)
        Z = encode(fill(X))
        scale = range_scaler(Z) if self.scale else None
        g = self.learn(Z if scale is None else scale(Z), y, **self.settings | settings)
        return Prepared(g, fill, encode, scale)


def prepared(learn: Callable[..., Any], *, scale: bool = True, **settings: Any) -> PreparingLearner:
    """A learner like `learn` that takes text, missing cells and unseen levels.

    It fills, one-hot encodes and (with `scale`) range-scales, all from the rows that it is trained
    on, so nothing leaks in `cross_validate(prepared(knn, k=5), X, y)`. Settings go on to `learn`.
    """
    if not callable(learn):
        raise ValueError(f"learn is {learn!r:.60}; it needs to be a learner, such as knn")
    return PreparingLearner(learn, scale, settings)
