"""Turn mixed columns with missing cells into numbers, learning only from the training rows."""

from functools import partial

import numpy as np

from mlcore.inputs import Array, Columns, Data, Result, Wrapper, finite, is_missing, numbers
from mlcore.limits import check_size
from mlcore.linear.regularization import lasso, ridge
from mlcore.tables.column_kinds import Encoding, positions
from mlcore.tasks import Hypothesis, Learner


class RangeScaler(Result, shows="low high"):
    """x ↦ (x − low) / (high − low), with each column's low and high from the training data."""

    low: Array
    high: Array
    columns: Columns  # checks that new data has the same columns

    def __call__(self, X: Data) -> Array:
        shifted = finite(self.columns.match(X), "X") - self.low
        span = self.high - self.low
        return np.where(span > 0, shifted, 0) / np.where(span > 0, span, 1)  # 0 if it is constant


def range_scaler(X: Data) -> RangeScaler:
    """Learn to map each column of X onto [0, 1]. A constant column becomes 0, in new data too."""
    columns, X = Columns.of(X), numbers(X)
    return RangeScaler(X.min(axis=0), X.max(axis=0), columns)


class Filler(Result, shows="values"):
    """Puts `values[j]` in each missing cell of column j."""

    values: tuple[float | str, ...]
    encoding: Encoding

    def __call__(self, X: Data) -> Array:
        pairs = zip(self.encoding.read(X), self.values, strict=True)
        return np.column_stack([np.where(is_missing(c), value, c) for c, value in pairs])


def filler(X: Data) -> Filler:
    """Learn each column's median or commonest level, as trees do. An empty column gets 0."""
    encoding = Encoding.of(X)
    return Filler(tuple(0.0 if fill is None else fill for fill in encoding.fills), encoding)


class OneHot(Result, shows="names"):
    """Replaces each text column by one 0-or-1 column for each of its training levels."""

    names: tuple[str, ...]  # of the new columns, such as "island=Dream"
    levels: tuple[tuple[str, ...] | None, ...]  # None for a numeric column
    encoding: Encoding

    def __call__(self, X: Data) -> Array:
        columns = self.encoding.read(X)
        sizes = list(map(len, self.encoding.levels))
        advice = f"column {np.argmax(sizes)} has {max(sizes):,} levels; does it only name the rows?"
        check_size("the number of encoded cells", len(columns[0]) * len(self.names), advice=advice)
        blocks = [
            column if levels is None else positions(column, levels)[:, None] == range(len(levels))
            for column, levels in zip(columns, self.levels, strict=True)
        ]
        return np.column_stack(blocks).astype(float, copy=False)


def one_hot(X: Data) -> OneHot:
    """Learn each text column's levels, in sort order. An unseen or missing one gives all zeros."""
    seen = Encoding.of(X)
    pairs = zip(seen.levels, seen.fills, strict=True)
    levels = [None if isinstance(fill, float) else found for found, fill in pairs]
    names = []
    for name, found in zip(seen.names, levels, strict=True):
        names += [str(name)] if found is None else [f"{name}={level}" for level in found]
    return OneHot(tuple(names), tuple(levels), seen)


class Prepared(Wrapper, shows="g encode"):
    """g, behind the preparation that was learned with it."""

    g: Hypothesis
    fill: Filler
    encode: OneHot
    scale: RangeScaler | None

    def features(self, X: Data) -> Array:
        """The numbers that g sees; `encode.names` names their columns."""
        Z = self.encode(self.fill(X))
        return Z if self.scale is None else self.scale(Z)


def prepare_and_learn(learn: Learner, X: Data, y: Data, scale: bool) -> Prepared:
    """Learn each step from the training rows X, and keep it to apply to new rows."""
    fill = filler(X)  # each column's median, or its commonest level
    encode = one_hot(X)  # a 0-or-1 column for each level
    Z = encode(fill(X))
    rescale = None
    if scale:
        rescale = range_scaler(Z)  # each column's range becomes [0, 1]
        Z = rescale(Z)
    g = learn(Z, y)
    return Prepared(g, fill, encode, rescale)


def _prepared(learn: Learner, scale: bool, X: Data, y: Data, **settings: Data) -> Prepared:
    learn = partial(learn, **settings)
    if learn.func in (ridge, lasso) and learn.keywords.get("penalty") is None:
        learn = partial(learn, penalty=[0] + [1] * len(one_hot(X).names))
    return prepare_and_learn(learn, X, y, scale)


def prepared(learn: Learner, *, scale: bool = True, **settings: Data) -> Learner:
    """`learn` with these settings, after filling gaps, one-hot encoding and range scaling."""
    if not callable(learn):
        raise ValueError(f"learn is {learn!r:.60}; it needs to be a learner, such as knn")
    return partial(_prepared, learn, scale, **settings)
