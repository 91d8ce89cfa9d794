"""The course's tables. Each call reads a fresh copy; data/README.md has licences and credits."""

import os

import numpy as np

from mlcore.inputs import Array
from mlcore.tables.reading import read_table
from mlcore.tables.table import Table


def _load(name: str, *, target: int | None = -1, ids: int | None = 0) -> Table:
    path = os.path.join(os.path.dirname(__file__), "data", f"{name}.csv")  # pathlib loads slowly
    return read_table(path, target=target, ids=ids)


def spam() -> Table:
    """Six emails, three true-or-false features, spam or ham (Kelleher et al., ch. 4)."""
    return _load("spam")


def vegetation() -> Table:
    """Seven sites: stream, slope and elevation as levels (Kelleher et al., ch. 4)."""
    return _load("vegetation")


def vegetation_continuous() -> Table:
    """The same seven sites, with elevation in feet (Kelleher et al., ch. 4)."""
    return _load("vegetation_continuous")


def bike_rentals() -> Table:
    """Rentals on twelve days, by season and work day (Kelleher et al., ch. 4)."""
    return _load("bike_rentals")


def athletes() -> Table:
    """Speed, agility and draft of 21 athletes (Kelleher et al., ch. 5).

    The last row is the book's first query, added afterwards: `.rows(slice(20))` leaves it out.
    """
    return _load("athletes")


def salary_age() -> Table:
    """Ten customers, with features on very different scales (Kelleher et al., ch. 5)."""
    return _load("salary_age")


def website_trial() -> Table:
    """Five 0-or-1 features of users d1 and d2 and of the query q (Kelleher et al., ch. 5).

    The query's target is None: `.labelled()` gives d1 and d2, and `.rows("q")` the query.
    """
    return _load("website_trial")


def basketball() -> Table:
    """Height, weight and age of 30 players, with no target.

    A reconstruction that matches the published sums of Kelleher et al., ch. 3.
    """
    return _load("basketball", target=None)


def critics() -> Table:
    """Seven critics (ids) by six films (names), with NaN for unrated (Segaran, ch. 2)."""
    return _load("critics", target=None)


def ensemble_points() -> Table:
    """Ten points on a line, labelled +1 or -1, that no one stump gets right (Tan et al.)."""
    return _load("ensemble_points", ids=None)


def play_tennis() -> Table:
    """Fourteen days of weather, and whether to play (Quinlan, 1986)."""
    return _load("play_tennis")


def penguins() -> Table:
    """The species of 344 Palmer penguins, from mixed columns with 19 missing cells (CC0)."""
    return _load("penguins", target=0, ids=None)


def digits() -> Table:
    """1,797 handwritten digits (UCI, CC BY 4.0). `X[n].reshape(8, 8)` is ink from 0 to 16."""
    return _load("digits", ids=None)


def _counts(name: str) -> dict[str, list[int]]:
    table = _load(name, target=None)
    cells = zip(table.ids, table.column("counts_per_kind"), strict=True)
    return {key: [int(count) for count in cell.split()] for key, cell in cells}


def buckets() -> dict[str, list[int]]:
    """How many items of each kind are in buckets "1", "2" and "3"."""
    return _counts("buckets")


def card_sets() -> dict[str, list[int]]:
    """How many cards of each kind are in sets "a" to "f" (after Kelleher et al., ch. 4)."""
    return _counts("card_sets")


def _samples(name: str) -> Array:
    x = [cell.split() for cell in _load(name, target=None).column("sample_x")]
    return np.searchsorted(ensemble_points().column("x"), np.array(x, dtype=float))


def bagging_samples() -> Array:
    """Tan et al.'s ten bootstrap samples, one to a row, as positions in `ensemble_points()`."""
    return _samples("bagging_rounds")


def boosting_samples() -> Array:
    """Tan et al.'s three weighted samples, one to a row, as positions in `ensemble_points()`."""
    return _samples("boosting_rounds")


def bagging_stumps() -> Table:
    """Tan et al.'s stump for each bagging sample: left_class if x <= split, else right_class."""
    return _load("bagging_rounds", target=None).pick("split", "left_class", "right_class")


def boosting_stumps() -> Table:
    """Tan et al.'s stump for each boosting sample, laid out as in `bagging_stumps`."""
    return _load("boosting_rounds", target=None).pick("split", "left_class", "right_class")
