"""An array that knows the names of its columns, so that learners can match new data by name."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


class Named(np.ndarray):
    """A table's X. Choosing rows or columns, copying and pickling keep the names of its columns.

    After anything else, a column may no longer hold what its name says, so the names are dropped.
    """

    names: tuple[str, ...] | None = None

    def __getitem__(self, key: Any) -> Any:
        part = np.asarray(self)[key]
        rows, columns = key if isinstance(key, tuple) and len(key) == 2 else (key, slice(None))
        if self.names and _is_choice(rows) and _is_choice(columns) and np.ndim(part) == 2:
            return with_names(part, np.array(self.names, dtype=object)[columns])
        return part

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(key, value)
        self.names = None if np.ndim(value) else self.names

    def sort(self, *args: Any, **settings: Any) -> None:
        self.names = None
        super().sort(*args, **settings)

    def partition(self, *args: Any, **settings: Any) -> None:
        self.names = None
        super().partition(*args, **settings)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else array

    def __reduce__(self) -> Any:
        return with_names, (np.asarray(self), self.names)

    def copy(self, order: Any = "C") -> Any:
        return with_names(np.array(self, order=order), self.names)

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def _is_choice(key: Any) -> bool:
    return isinstance(key, slice) or key is ... or np.ndim(key) == 1


def with_names(X: NDArray[Any], names: Any) -> NDArray[Any]:
    if names is None or len(set(names)) < len(names):
        return np.asarray(X)
    named = X.view(Named)
    named.names = tuple(names)
    return named


def names_of(X: Any) -> tuple[Any, ...] | None:
    return tuple(X.columns) if hasattr(X, "columns") else X.names if isinstance(X, Named) else None
