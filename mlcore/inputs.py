"""The types that all of mlcore uses, and the checks on what a caller passes."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, timedelta
from inspect import get_annotations
from math import inf, isfinite
from numbers import Integral, Real
from typing import Any, dataclass_transform

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Data = Any  # a list, a numpy array or a pandas object
Numbers = Any  # one number, or an array of them


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
class Result:
    """A frozen dataclass. It prints all its fields, or else those that it `shows`."""

    _shown = list[str]()

    def __init_subclass__(cls, shows: str = "", eq: bool = False) -> None:
        dataclass(frozen=True, eq=eq, repr=False)(cls)
        cls._shown = cls._shown + (shows.split() or list(get_annotations(cls)))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._shown)
        return f"{type(self).__name__}({fields})"


def _array(values: Data, name: str) -> Array:
    """An array that keeps numbers as numbers even beside text."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths; they need to be equal") from None
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        array = np.array(values, dtype=object)
    for kind in set(map(type, array.flat)) if array.dtype == object else [array.dtype.type]:
        if issubclass(kind, date | timedelta | np.datetime64 | np.timedelta64):
            raise ValueError(f"{name} holds dates or times; convert them to numbers, such as days")
        if kind.__name__ == "NAType":  # pandas's own marker for a missing cell
            array = np.where(_is_a(kind, array), np.array(None), array)
    if array.ndim == 0:
        raise ValueError(f"{name} is {values!r:.60}; it needs to be a list, array or DataFrame")
    if array.size == 0:
        raise ValueError(f"{name} is empty (shape {array.shape}); it needs at least one value")
    return array


def matrix(X: Data, name: str = "X") -> Array:
    """X as N rows by d columns of anything. A flat X is one column, and categoricals are text."""
    if hasattr(X, "iloc"):
        X = X.to_frame() if X.ndim == 1 else X
        if "category" in map(str, X.dtypes):
            X = X.apply(lambda c: c.cat.rename_categories(level) if hasattr(c, "cat") else c)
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


def _is_a(kind: Any, array: Array) -> Array:
    kinds = list(map(type, array.flat))
    verdicts = {found: issubclass(found, kind) for found in set(kinds)}
    return np.reshape([verdicts[found] for found in kinds], array.shape)


def finite(values: Data, name: str) -> Array:
    """An array of finite floats, of whatever shape it came in."""
    array = np.asarray(values) if isinstance(values, Real) else _array(values, name)
    if array.dtype.kind not in "biuf":
        _refuse(is_missing(array), array, name, "missing values need filling in or leaving out")
        _refuse(~_is_a(Real | np.bool_, array), array, name, "a number is needed")
    array = array.astype(float, copy=False)
    _refuse(~np.isfinite(array), array, name, "a finite number is needed")
    return array


def numbers(X: Data, name: str = "X") -> Array:
    """X as N rows by d columns of finite floats."""
    return finite(matrix(X, name), name)


def mixed(X: Data, name: str = "X") -> list[Array]:
    """The columns of X: floats with NaN for missing, or text (objects) with None for missing."""
    columns = []
    for j, column in enumerate(matrix(X, name).T):
        if column.dtype.kind not in "iuf":
            missing = is_missing(column)
            kinds = set(map(type, column[~missing]))
            if bool in kinds or not all(issubclass(kind, Real) for kind in kinds):
                columns.append(np.where(missing, np.array(None), list(map(level, column))))
                continue
            column = np.where(missing, np.nan, column)
        columns.append(column := column.astype(float))
        _refuse(np.isinf(column), column, f"{name}[:, {j}]", "a finite number is needed")
    return columns


def level(cell: Any) -> str:
    """A cell as text. True and False are "true" and "false", as `read_table` gives them."""
    return str(cell).lower() if isinstance(cell, bool | np.bool_) else str(cell)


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
        number = _is_a(Real | np.bool_, array)
        if number.all():
            return np.array(array.tolist())
        _refuse(number, array, name, "the other labels are text; use all text or all numbers")
    return array


def targets(y: Data, N: int | None = None, name: str = "y") -> Array:
    """A flat array of N finite floats."""
    return finite(labels(y, N, name), name)


def signs(y: Data, N: int | None = None) -> tuple[Array, Array]:
    """y as ∓1.0, and the two labels. The later one is +1, unless it has a minus, like "Rh-"."""
    y = labels(y, N)
    classes = np.unique(y)
    if len(classes) > 2:
        raise ValueError(
            f"y has {len(classes)} different labels, starting {classes[:3].tolist()}; "
            "this learner needs two (one_versus_all takes more)"
        )
    minus = [bool(re.search("^[-−–]|[-−–]$", str(label))) for label in classes]
    if len(classes) == 1:
        negative = minus[0] or str(classes[0]).lower() in ("0", "0.0", "false", "no")
        return np.full(len(y), -1.0 if negative else 1.0), classes.repeat(2)
    classes = classes[::-1] if minus == [False, True] else classes
    return np.where(y == classes[1], 1.0, -1.0), classes


def take(X: Data, rows: Any) -> Data:
    """Some rows of X, by position. A DataFrame or a table's X keeps its names."""
    if hasattr(X, "iloc"):
        return X.iloc[rows]
    return (X if isinstance(X, np.ndarray) else _array(X, "X"))[rows]


def names_of(X: Data) -> tuple[Any, ...] | None:
    """The names of the columns of a DataFrame, or of a table's X."""
    return tuple(X.columns) if hasattr(X, "columns") else getattr(X, "column_names", None)


class Columns(Result, eq=True):
    """The columns that a hypothesis was learned from."""

    count: int
    names: tuple[Any, ...] | None = None

    @classmethod
    def of(cls, X: Data) -> "Columns":
        names = names_of(X)
        return cls(len(names) if names else matrix(X).shape[1], names)

    def select(self, X: Data) -> Data:
        """These columns of X, by name. Numbering, such as x1, x2, matches any names by position."""
        if not self.names or (names := names_of(X)) in (None, self.names):
            return X
        wanted, place = list(map(str, self.names)), {str(n): j for j, n in enumerate(names or ())}
        if not (absent := [name for name in wanted if name not in place]):
            return take(X, np.s_[:, [place[name] for name in wanted]])
        numbered = (all(re.fullmatch(r"x?\d*", name) for name in side) for side in (wanted, place))
        if absent == wanted and any(numbered):
            return X
        raise ValueError(f"X lacks the columns {absent}; it has {list(place)}")

    def match(self, X: Data) -> Array:
        """New data as a matrix with these columns, in this order."""
        array = matrix(self.select(X))
        if array.shape[1] != self.count:
            hint = "; write one row as [[...]]" if array.shape == (self.count, 1) else ""
            raise ValueError(f"X has {len(array.T)} column(s); training had {self.count}{hint}")
        return array


class Wrapper(Result):
    """A hypothesis around `g`, which sees `features(X)`. It gives scores if g does, and so on."""

    def __call__(self, X: Data) -> Array:
        return self.g(self.features(X))

    def __getattr__(self, name: str) -> Any:
        if name == "classes":
            return self.g.classes
        if name not in ("score", "scores", "probability", "votes", "staged"):
            raise AttributeError(f"{type(self).__name__} has no {name!r}; its inner g may have it")
        method = getattr(self.g, name)
        return lambda X, *args, **settings: method(self.features(X), *args, **settings)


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


def within(values: Data, name: str, low: float, high: float = inf) -> Array:
    """An array of finite floats from low to high."""
    array = finite(values, name)
    for extreme in array.min(), array.max():
        real(name, float(extreme), low, high)
    return array


def proportions(counts: Data) -> Array:
    """Checked counts, divided by their total along the last axis."""
    counts = np.atleast_1d(within(counts, "a count", 0))
    if not (total := counts.sum(axis=-1, keepdims=True)).all():
        raise ValueError("counts adds up to 0; a set needs counts of 0 or more, and not all 0")
    return counts / total


def only(array: Array, name: str, a: int, b: int) -> Array:
    if (others := array[(array != a) & (array != b)]).size:
        raise ValueError(f"{name} holds {others[0]:g}; it needs only {a} and {b}")
    return array


def one_of(name: str, value: Any, choices: Collection[Any]) -> None:
    if value not in list(choices):
        raise ValueError(f"{name} is {value!r}; it needs to be one of {list(choices)}")
