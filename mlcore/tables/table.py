"""A table: the features X, the target y, and the names of the rows and columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore.inputs import Array, Data, Result, is_missing, mixed, names_of

SHOWN = 20  # the most columns that a summary lists


class Named(np.ndarray):
    """A table's X. It keeps its column names only while each column holds what its name says."""

    column_names: tuple[str, ...] | None = None
    target_name: str | None = None  # of the table whose whole X this is

    def __getitem__(self, key: Any) -> Any:
        part = np.asarray(self)[key]
        rows, columns = key if isinstance(key, tuple) and len(key) == 2 else (key, slice(None))
        choices = [isinstance(k, slice) or k is ... or np.ndim(k) == 1 for k in (rows, columns)]
        if self.column_names and all(choices) and np.ndim(part) == 2:
            return with_names(part, np.array(self.column_names, dtype=object)[columns])
        return part

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(key, value)
        self.column_names = None if np.ndim(value) else self.column_names

    def sort(self, *args: Any, **settings: Any) -> None:
        self.column_names = None
        super().sort(*args, **settings)

    def partition(self, *args: Any, **settings: Any) -> None:
        self.column_names = None
        super().partition(*args, **settings)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else array

    def __reduce__(self) -> Any:
        return with_names, (np.asarray(self), self.column_names)

    def copy(self, order: Any = "C") -> Any:
        return with_names(np.array(self, order=order), self.column_names)

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def with_names(X: Array, names: Any, target: str | None = None) -> Array:
    if names is None or len(set(names)) < len(names):
        return np.asarray(X)
    named = X.view(Named)
    named.column_names, named.target_name = tuple(names), target
    return named


def position(names: Sequence[str], key: str | int, what: str = "column") -> int:
    """Where `key` is: text is a name, and a whole number counts from 0 (or from -1 at the end)."""
    if isinstance(key, str) and key in names:
        return names.index(key)
    is_whole = isinstance(key, int | np.integer) and not isinstance(key, bool)
    if is_whole and -len(names) <= int(key) < len(names):
        return int(key) % len(names)
    listed = f"{list(names[:SHOWN])}{' and more' if len(names) > SHOWN else ''}"
    raise ValueError(
        f"there is no {what} {key!r}; give a name from {listed}, "
        f"or a position from 0 to {len(names) - 1}"
    )


def kind(column: Array) -> str:
    return "number" if column.dtype.kind in "iuf" else "text"


def _describe(column: Array) -> str:
    missing = is_missing(column)
    values = column[~missing]
    if not len(values):
        summary = "no values"
    elif kind(column) == "number":
        summary = f"from {values.min():zg} to {values.max():zg}"
    else:
        levels = list(dict.fromkeys(values.tolist()))
        summary = f"{len(levels)} level(s): " + ", ".join(f"{v!r:.30}" for v in levels[:5])
        summary += ", ..." if len(levels) > 5 else ""
    return f"{kind(column)}, {summary}" + (f"; {missing.sum()} missing" if missing.any() else "")


class Table(Result):
    """N rows of features, with or without a target. Make one with `read_table` or `Table.of`."""

    X: Array  # floats, or objects if there is text. A gap is NaN among numbers and None among text
    y: Array | None  # integers, if it holds only whole numbers
    names: tuple[str, ...]  # of X's columns
    target: str | None
    ids: tuple[str, ...]  # of the rows
    notes: tuple[str, ...] = ()  # how the source was understood
    named: bool = True  # False if the names were made up. Otherwise X carries them to learners

    def __post_init__(self) -> None:
        X = with_names(self.X, self.names if self.named else None, self.target)
        object.__setattr__(self, "X", X)

    @classmethod
    def of(
        cls, X: Data, y: Data = None, *, names: Data = None, target: Data = None, ids: Data = None
    ) -> "Table":
        """A table from lists, arrays or pandas. With no y, `target` names a column of X."""
        columns = mixed(X)
        N, d = len(columns[0]), len(columns)
        names = names_of(X) if names is None else names
        heads = [f"x{j + 1}" for j in range(d)] if names is None else list(map(str, names))
        rows = tuple(map(str, range(1, N + 1) if ids is None else ids))
        if len(heads) != d or len(rows) != N:
            raise ValueError(f"{len(heads)} names and {len(rows)} ids do not fit X, {N} by {d}")
        if repeated := [name for name, count in Counter(heads).items() if count > 1]:
            raise ValueError(f"the names {repeated} are repeated; each column needs its own")
        if y is not None:
            target = target or str(getattr(y, "name", None) or "y")
            y, *others = mixed(y, "y")
            if others or len(y) != N:
                raise ValueError(f"y is {len(y)} by {len(others) + 1}; it needs {N} values")
        elif target is not None:
            j = position(heads, target)
            target, y = heads.pop(j), columns.pop(j)
        if not columns:
            raise ValueError(f"the only column is the target {target!r}; pass target=None")
        if y is not None and kind(y) == "number" and np.all((y % 1 == 0) & (abs(y) < 2**53)):
            y = y.astype(int)
        return cls(np.column_stack(columns), y, tuple(heads), target, rows, named=names is not None)

    def __len__(self) -> int:
        return len(self.X)

    @property
    def kinds(self) -> tuple[str, ...]:
        """For each column of X, "number" or "text"."""
        return tuple(map(kind, mixed(self.X)))

    def column(self, name: str | int) -> Array:
        """One column of X, by name or position, or the target by name."""
        if self.y is not None and name == self.target:
            return self.y
        return mixed(self.X[:, position(self.names, name)])[0]

    def pick(self, *names: str | int) -> "Table":
        """Only these columns of X, in this order. The target stays."""
        if not names:
            raise ValueError(f"no column was named; pick some of {list(self.names)}")
        places = [position(self.names, name) for name in names]
        X = np.column_stack(mixed(self.X[:, places]))
        return replace(self, X=X, names=tuple(self.names[j] for j in places))

    def rows(self, which: Data) -> "Table":
        """Only these rows: a slice, a mask of True and False, or a list of positions or ids."""
        if not isinstance(which, slice):
            keys, which = np.array(which, dtype=object, ndmin=1), np.atleast_1d(which)
            if which.dtype != bool:
                which = [position(self.ids, key, "row") for key in keys.tolist()]
            elif which.shape != (len(self),):
                raise ValueError(f"the mask has shape {which.shape}; it needs {len(self)} values")
        kept = np.arange(len(self))[which]
        if not len(kept):
            raise ValueError("no rows would be left; a table needs at least one")
        y = None if self.y is None else self.y[kept]
        return replace(self, X=self.X[kept], y=y, ids=tuple(self.ids[n] for n in kept))

    def labelled(self) -> "Table":
        """Only the rows that have a target."""
        return self if self.y is None else self.rows(~is_missing(self.y))

    def complete(self) -> "Table":
        """Only the rows with no missing cell, in X or in y."""
        return self.rows(~is_missing(self.X).any(axis=1)).labelled()

    def __repr__(self) -> str:
        missing = is_missing(self.X).sum() + (0 if self.y is None else is_missing(self.y).sum())
        size = f"{len(self)} row(s), {len(self.names)} feature(s), {missing} missing cell(s)"
        lines = [f"  {n}: {_describe(self.column(j))}" for j, n in enumerate(self.names[:SHOWN])]
        if rest := Counter(self.kinds[SHOWN:]):
            lines.append("  and more columns: " + ", ".join(f"{n} {k}" for k, n in rest.items()))
        target = "No target" if self.y is None else f"Target {self.target}: {_describe(self.y)}"
        return "\n".join([size, *self.notes, *lines, target])
