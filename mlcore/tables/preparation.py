"""Turn mixed columns with missing cells into numbers, learning only from the training rows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from mlcore.inputs import Array, Data, Wrapper, is_missing
from mlcore.linear.regularization import lasso, ridge
from mlcore.tables.encoding import Encoding, positions
from mlcore.tables.scaling import RangeScaler, range_scaler
from mlcore.tasks import Learner

__all__ = ["Filler", "OneHot", "Prepared", "filler", "one_hot", "prepared"]

MAX_ENCODED = 50_000_000  # cells, which take 400 MB


@dataclass(frozen=True, eq=False)
class Filler:
    """Puts `values[j]` in each missing cell of column j."""

    values: tuple[float | str, ...]
    encoding: Encoding = field(repr=False)

    def __call__(self, X: Data) -> Array:
        pairs = zip(self.encoding.read(X), self.values, strict=True)
        return np.column_stack([np.where(is_missing(c), value, c) for c, value in pairs])


def filler(X: Data) -> Filler:
    """Learn each column's median or commonest level, as trees do. An empty column gets 0."""
    encoding = Encoding.of(X)
    return Filler(tuple(0.0 if fill is None else fill for fill in encoding.fills), encoding)


@dataclass(frozen=True, eq=False, repr=False)
class OneHot:
    """Replaces each text column by one 0-or-1 column for each of its training levels."""

    names: tuple[str, ...]  # of the new columns, such as "island=Dream"
    levels: tuple[tuple[str, ...] | None, ...]  # None for a numeric column
    encoding: Encoding

    def __call__(self, X: Data) -> Array:
        columns = self.encoding.read(X)
        if len(columns[0]) * len(self.names) > MAX_ENCODED:
            sizes = list(map(len, self.encoding.levels))
            raise ValueError(
                f"column {np.argmax(sizes)} has {max(sizes):,} levels, and encoding would pass "
                f"{MAX_ENCODED:,} cells; leave out columns that only name the rows"
            )
        blocks = [
            column if levels is None else positions(column, levels)[:, None] == range(len(levels))
            for column, levels in zip(columns, self.levels, strict=True)
        ]
        return np.column_stack(blocks).astype(float, copy=False)

    def __repr__(self) -> str:
        return f"OneHot({len(self.levels)} columns to {len(self.names)})"


def one_hot(X: Data) -> OneHot:
    """Learn each text column's levels, in sort order. An unseen or missing one gives all zeros."""
    seen = Encoding.of(X)
    pairs = zip(seen.levels, seen.fills, strict=True)
    levels = [None if isinstance(fill, float) else found for found, fill in pairs]
    names = []
    for name, found in zip(seen.names, levels, strict=True):
        names += [str(name)] if found is None else [f"{name}={level}" for level in found]
    return OneHot(tuple(names), tuple(levels), seen)


@dataclass(frozen=True, eq=False)
class Prepared(Wrapper):
    """g, behind the preparation that was learned with it."""

    g: Any
    fill: Filler = field(repr=False)
    encode: OneHot
    scale: RangeScaler | None = field(repr=False)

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


@dataclass(frozen=True)
class PreparingLearner:
    """A learner that learns its preparation afresh from each training set."""

    learn: partial[Any]
    scale: bool

    def __call__(self, X: Data, y: Data, **settings: Any) -> Prepared:
        learn = partial(self.learn, **settings)
        if learn.func in (ridge, lasso) and learn.keywords.get("penalty") is None:
            learn = partial(learn, penalty=[0] + [1] * len(one_hot(X).names))
        return prepare_and_learn(learn, X, y, self.scale)


def prepared(learn: Callable[..., Any], *, scale: bool = True, **settings: Any) -> PreparingLearner:
    """A learner like `learn` that takes text, missing cells and unseen levels.

    It fills, one-hot encodes and (with `scale`) range-scales, all from the rows that it is trained
    on, so nothing leaks in `cross_validate(prepared(knn, k=5), X, y)`. Settings go on to `learn`.
    The bias of `ridge` and `lasso` is not penalised, so the target's mean is not shrunk.
    """
    if not callable(learn):
        raise ValueError(f"learn is {learn!r:.60}; it needs to be a learner, such as knn")
    return PreparingLearner(partial(learn, **settings), scale)
