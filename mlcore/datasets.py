"""The course's tables. Each call reads a fresh copy; data/README.md has licences and credits."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from mlcore.inputs import Array
from mlcore.tables.reading import read_table
from mlcore.tables.table import Table


def _load(name: str, target: int | None = None, ids: int | None = 0) -> Table:
    return read_table(Path(__file__).parent / "data" / f"{name}.csv", target=target, ids=ids)


def _data(name: str, doc: str, target: int | None = -1, ids: int | None = 0) -> Callable[[], Table]:
    def load() -> Table:
        return _load(name, target, ids)

    load.__name__, load.__qualname__, load.__doc__ = name, name, doc
    return load


# From Kelleher et al., chapters 3 to 5.
spam = _data("spam", "Six emails, three true-or-false features, spam or ham.")
vegetation = _data("vegetation", "Seven sites: stream, slope and elevation as levels.")
vegetation_continuous = _data("vegetation_continuous", "The seven sites, with elevation in feet.")
bike_rentals = _data("bike_rentals", "Rentals on twelve days, by season and work day.")
athletes = _data("athletes", "Speed, agility and draft. Row 21 is the book's first query.")
salary_age = _data("salary_age", "Ten customers, with features on very different scales.")
website_trial = _data("website_trial", "Five 0-or-1 features of users d1 and d2, and of query q.")
basketball = _data("basketball", "30 players, reconstructed to match the book's sums.", None)

critics = _data("critics", "Seven critics by six films, with NaN for unrated (Segaran).", None)
ensemble_points = _data("ensemble_points", "Ten points on a line (Tan et al.).", ids=None)
play_tennis = _data("play_tennis", "Fourteen days of weather, and whether to play (Quinlan).")
penguins = _data("penguins", "The species of 344 Palmer penguins, with gaps.", target=0, ids=None)
digits = _data("digits", "1,797 digits. X[n].reshape(8, 8) is ink from 0 to 16.", ids=None)


def _counts(name: str) -> dict[str, list[int]]:
    table = _load(name)
    cells = zip(table.ids, table.column("counts_per_kind"), strict=True)
    return {key: [int(count) for count in cell.split()] for key, cell in cells}


def buckets() -> dict[str, list[int]]:
    """How many items of each kind are in buckets "1", "2" and "3"."""
    return _counts("buckets")


def card_sets() -> dict[str, list[int]]:
    """How many cards of each kind are in sets "a" to "f" (after Kelleher et al., ch. 4)."""
    return _counts("card_sets")


def _samples(name: str) -> Array:
    x = [cell.split() for cell in _load(name).column("sample_x")]
    return np.searchsorted(ensemble_points().column("x"), np.array(x, dtype=float))


def bagging_samples() -> Array:
    """Tan et al.'s ten bootstrap samples, one to a row, as positions in `ensemble_points()`."""
    return _samples("bagging_rounds")


def boosting_samples() -> Array:
    """Tan et al.'s three weighted samples, one to a row, as positions in `ensemble_points()`."""
    return _samples("boosting_rounds")


def bagging_stumps() -> Table:
    """Tan et al.'s stump for each bagging sample: left_class if x <= split, else right_class."""
    return _load("bagging_rounds").pick("split", "left_class", "right_class")


def boosting_stumps() -> Table:
    """Tan et al.'s stump for each boosting sample, laid out as in `bagging_stumps`."""
    return _load("boosting_rounds").pick("split", "left_class", "right_class")
