"""Check what a caller passes, once, at the door.

Rows are matched by position, never by a pandas index. Columns are matched by name when both the
training data and the new data have names.
"""

from collections.abc import Collection
from dataclasses import dataclass
from math import inf, isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Data = Any  # a list, a numpy array or a pandas object


def _array(values: Data, name: str) -> Array:
    """An array that keeps numbers as numbers even beside text."""
    if hasattr(values, "isna"):  # pandas has several markers for a missing cell
        array = values.to_numpy()
        if array.dtype == object:
            array = np.where(np.asarray(values.isna()), None, array)
    else:
        try:
            array = np.asarray(values)
        except ValueError:
            lengths = sorted({len(row) if hasattr(row, "__len__") else 1 for row in values})
            raise ValueError(
                f"{name} has rows of different lengths {lengths}; every row needs the same length"
            ) from None
        if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
            array = np.array(values, dtype=object)
    if array.ndim == 0:
        raise ValueError(f"{name} is {values!r:.60}; it needs to be a list, array or DataFrame")
    if array.size == 0:
        raise ValueError(f"{name} is empty (shape {array.shape}); it needs at least one value")
    return array


def matrix(X: Data, name: str = "X") -> Array:
    """X as N rows by d columns of anything. A flat X is one column."""
    array = _array(X, name)
    if array.ndim > 2:
        raise ValueError(f"{name} has shape {array.shape}; it needs N rows by d columns")
    return array.reshape(len(array), -1)


def is_missing(values: Array) -> Array:
    """Where the cells are None or NaN."""
    if values.dtype == object:
        return (values != values) | np.equal(values, np.array(None))
    return values != values


def _refuse(bad: Array, array: Array, name: str, needed: str) -> None:
    if bad.any():
        where = np.argwhere(bad)[0].tolist()
        raise ValueError(f"{name}{where} is {array.item(*where)!r}; {needed}")


def _is_number(array: Array) -> Array:
    if array.dtype == object:
        kinds = list(map(type, array.flat))
        number = {kind: issubclass(kind, Real | np.bool_) for kind in set(kinds)}
        return np.reshape([number[kind] for kind in kinds], array.shape)
    return np.full(array.shape, array.dtype.kind in "biuf")


def finite(values: Data, name: str) -> Array:
    """An array of finite floats, of whatever shape it came in."""
    array = np.asarray(values) if isinstance(values, Real) else _array(values, name)
    if array.dtype.kind not in "biuf":
        _refuse(is_missing(array), array, name, "missing values need filling in or leaving out")
        _refuse(~_is_number(array), array, name, "a number is needed")
    array = array.astype(float, copy=False)
    _refuse(~np.isfinite(array), array, name, "a finite number is needed")
    return array


def numbers(X: Data, name: str = "X") -> Array:
    """X as N rows by d columns of finite floats."""
    return finite(matrix(X, name), name)


def mixed(X: Data, name: str = "X") -> list[Array]:
    """The columns of X: floats with NaN for missing, or text (objects) with None for missing.

    True and False are the levels "true" and "false", as `read_table` gives them.
    """
    columns = []
    for j, column in enumerate(matrix(X, name).T):
        if column.dtype.kind in "iuf":
            column = column.astype(float)
        else:
            missing = is_missing(column)
            cells = column[~missing].tolist()
            if all(issubclass(t, Real) and t is not bool for t in set(map(type, cells))):
                column = np.where(missing, np.nan, column).astype(float)
            else:
                column = np.full(len(column), None)
                column[~missing] = [
                    str(v).lower() if isinstance(v, bool | np.bool_) else str(v) for v in cells
                ]
        if column.dtype != object:
            _refuse(np.isinf(column), column, f"{name}[:, {j}]", "a finite number is needed")
        columns.append(column)
    return columns


def labels(y: Data, N: int | None = None, name: str = "y") -> Array:
    """A flat array of N labels, none missing, as they came."""
    array = _array(y, name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(f"{name} has shape {array.shape}; it needs one value for each row")
    if N is not None and len(array) != N:
        raise ValueError(f"{name} has {len(array)} values for {N} rows; it needs one for each row")
    _refuse(is_missing(array), array, name, "every row needs a value")
    if array.dtype == object:
        number = _is_number(array)
        if number.all():
            return np.array(array.tolist())
        _refuse(number, array, name, "the other labels are text; use all text or all numbers")
    return array


def targets(y: Data, N: int | None = None, name: str = "y") -> Array:
    """A flat array of N finite floats."""
    return finite(labels(y, N, name), name)


def signs(y: Data, N: int | None = None) -> tuple[Array, Array]:
    """y as -1.0 and +1.0, and the two labels that they stand for. The later label is +1."""
    y = labels(y, N)
    classes = np.unique(y)
    if len(classes) > 2:
        raise ValueError(
            f"y has {len(classes)} different labels, starting {classes[:3].tolist()}; "
            "this learner needs two (one_versus_all takes more)"
        )
    if len(classes) == 1:
        signed = y.dtype.kind in "if" and abs(classes[0]) == 1
        classes = np.array([-1, 1], dtype=y.dtype) if signed else classes.repeat(2)
    return np.where(y == classes[1], 1.0, -1.0), classes


def take(X: Data, rows: Array) -> Data:
    """Some rows of X, by position. A DataFrame stays a DataFrame, so it keeps its names."""
    return X.iloc[rows] if hasattr(X, "iloc") else _array(X, "X")[rows]


@dataclass(frozen=True)
class Columns:
    """The columns that a hypothesis was learned from."""

    count: int
    names: tuple[Any, ...] | None = None

    @classmethod
    def of(cls, X: Data) -> "Columns":
        if hasattr(X, "columns"):
            return cls(len(X.columns), tuple(X.columns))
        return cls(matrix(X).shape[1])

    def match(self, X: Data) -> Array:
        """New data as a matrix with these columns, in this order."""
        if self.names and hasattr(X, "columns") and tuple(X.columns) != self.names:
            if absent := [name for name in self.names if name not in X.columns]:
                raise ValueError(f"X lacks the columns {absent}; it has {list(X.columns)}")
            X = X[list(self.names)]
        array = matrix(X)
        if array.shape[1] != self.count:
            hint = "; write one row as [[...]]" if array.shape == (self.count, 1) else ""
            raise ValueError(
                f"X has {array.shape[1]} column(s); the training data had {self.count}{hint}"
            )
        return array


def whole(name: str, value: Any, low: float = 0, high: float = inf) -> int:
    """A whole number from low to high, as a Python int, which cannot overflow."""
    is_whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if isinstance(value, bool) or not is_whole or not low <= value <= high:
        limits = f"of at least {low}" if high == inf else f"from {low} to {high}"
        raise ValueError(f"{name} is {value!r}; it needs to be a whole number {limits}")
    return int(value)


def real(
    name: str, value: Any, low: float = -inf, high: float = inf, *, ends: bool = True
) -> float:
    """A finite number between low and high. With `ends=False` it may equal neither."""
    if isinstance(value, Real) and isfinite(x := float(value)):
        inside = low <= x <= high if ends else low < x < high
        if inside:
            return x
    left, right = ("[" if ends and low > -inf else "("), ("]" if ends and high < inf else ")")
    raise ValueError(f"{name} is {value!r}; it needs to be a number in {left}{low}, {high}{right}")


def one_of(name: str, value: Any, choices: Collection[Any]) -> None:
    if value not in list(choices):
        raise ValueError(f"{name} is {value!r}; it needs to be one of {list(choices)}")
