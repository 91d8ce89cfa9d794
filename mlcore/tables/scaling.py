"""Range normalisation, which makes columns comparable."""

from dataclasses import dataclass, field

import numpy as np

from mlcore.inputs import Array, Columns, Data, finite, numbers

__all__ = ["RangeScaler", "range_scaler"]


@dataclass(frozen=True, eq=False)
class RangeScaler:
    """x ↦ (x − low) / (high − low), with each column's low and high from the training data."""

    low: Array
    high: Array
    columns: Columns = field(repr=False)

    def __call__(self, X: Data) -> Array:
        shifted = finite(self.columns.match(X), "X") - self.low
        span = self.high - self.low
        return np.divide(shifted, span, out=np.zeros_like(shifted), where=span > 0)


def range_scaler(X: Data) -> RangeScaler:
    """Learn to map each column of X onto [0, 1]. New values may fall outside it.

    A constant column tells no rows apart, so it becomes 0, in new data too.
    """
    columns, X = Columns.of(X), numbers(X)
    return RangeScaler(X.min(axis=0), X.max(axis=0), columns)
