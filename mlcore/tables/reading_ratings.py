"""Read ratings, from a grid or from a list, as a table of users by items."""

import re
from collections.abc import Sequence

import numpy as np

from mlcore.inputs import Array, Data, one_of
from mlcore.tables.cells import GAPS, Cells, is_number
from mlcore.tables.formats import limit
from mlcore.tables.layout import ROW_NAME, USER, header_or_data
from mlcore.tables.reading import numbers_of, read_columns, several, without
from mlcore.tables.table import Table, position

ITEM = r"(?i)(item|movie|film|product|book|song)[\W_]?(id|name)?|title|項目|電影|商品"
RATING = r"(?i)(.*[\W_])?(ratings?|score|stars)|評分|分數"


def read_ratings(
    source: Data,
    *,
    layout: str | None = None,
    ids: bool | None = None,
    zero: str | None = None,
    repeated: str | None = None,
    drop: Data = (),
    decimal: str | None = None,
    missing: Data = (),
    **settings: Data,
) -> Table:
    """A table of users (`ids`) by items (`names`), from a "grid" or a "list" of ratings."""
    one_of("layout", layout, [None, "grid", "list"])
    one_of("zero", zero, [None, "rating", "unrated"])
    one_of("repeated", repeated, [None, "last"])
    columns, named, notes = read_columns(source, **settings, find_header=_is_header)
    dropped = {position([c.name for c in columns], key) for key in several(drop)}
    if not (columns := [column for j, column in enumerate(columns) if j not in dropped]):
        raise ValueError("every column is left out; keep the users and the ratings")
    layout = layout or _layout(columns, named)
    notes.append(f"Layout: {layout}")
    if layout == "list":
        user, item, *rated = _user_item_rating(columns)
    else:
        has_users = _has_users(columns[0]) if ids is None else ids is not False
        user, rated = columns[0], columns[has_users:]
    if not rated:
        raise ValueError("there is no column of ratings; pass separator= to split the lines")
    rated = [without(several(missing), column, "number") for column in rated]
    R = np.column_stack(list(numbers_of(rated, decimal, notes).values()))
    if zero is None and np.any(R == 0) and not np.any(R < 0):
        raise ValueError("some ratings are 0; pass zero='unrated', or else pass zero='rating'")
    if zero == "unrated":
        R[R == 0] = np.nan
    if layout == "list":
        R, users, items = _grid(user, item, R[:, 0], repeated)
    else:
        users = tuple(user.cells if has_users else map(str, range(1, len(R) + 1)))
        items = tuple(column.name for column in rated)
    if len(set(users)) < len(users):
        raise ValueError(f"column {user.name!r} repeats a user; for a list, pass layout='list'")
    return Table(R, None, items, None, users, tuple(notes))


def _is_header(columns: Sequence[Cells]) -> bool:
    """A word above numbers is a name. Rising numbers may be the items' numbers."""
    first, *rest = columns
    words = [c for c in columns if c.name.lower() not in GAPS and not is_number(c.name)]
    if _find(USER, [first]) or len(words) == len(columns) or any(c.numeric for c in words):
        return True
    items = [int(column.name) for column in rest if column.name.isdecimal()]
    rising = len(items) == len(rest) > 1 and items == sorted(set(items))
    if rising and first.cells and (len(rest) > 3 or not is_number(first.name)):
        raise header_or_data(rest[-1])
    return False


def _find(pattern: str, columns: list[Cells]) -> Cells | None:
    return next((column for column in columns if re.fullmatch(pattern, column.name)), None)


def _layout(columns: list[Cells], named: bool) -> str:
    if len(columns) > 2 and _find(RATING, columns):
        return "list"
    if len(columns) not in (3, 4) or any(c.lower() in GAPS for x in columns[:2] for c in x.cells):
        return "grid"
    user, item, _, *time = columns
    timed = time and time[0].values and all(len(cell) >= 8 for cell in time[0].values)
    once = len(user.values) == len(user.cells)
    if timed or not item.numeric or not (named or once or user.numeric):
        return "list"
    if once and (named or not user.numeric):
        return "grid"
    raise ValueError(
        "the rows may be user, item, rating, or each may be one user's ratings of "
        "several items; pass layout='list' for the first, or pass layout='grid' for the second"
    )


def _has_users(first: Cells) -> bool:
    if _find(f"{USER}|{ROW_NAME}", [first]) or not any(map(is_number, first.values)):
        return bool(first.values)
    if len(first.values) == len(first.cells) > 2 and not any("." in c for c in first.values):
        raise ValueError(f"if {first.name!r} names the users, pass ids=True; if not, ids=False")
    return False


def _user_item_rating(columns: list[Cells]) -> list[Cells]:
    """The three columns by name, and any that is not named so by its position."""
    if len(columns) < 3:
        raise ValueError("a list needs three columns: user, item and rating")
    found = [_find(pattern, columns) for pattern in (USER, ITEM, RATING)]
    others = (c for c in columns if c not in found and not c.name.lower().startswith("unnamed"))
    return [column or next(others, columns[0]) for column in found]


def _grid(
    user: Cells, item: Cells, ratings: Array, repeated: str | None
) -> tuple[Array, tuple[str, ...], tuple[str, ...]]:
    users, items = _places(user), _places(item)
    limit(len(users) * len(items), 25_000_000)
    R = np.full((len(users), len(items)), np.nan)
    for n in np.flatnonzero(~np.isnan(ratings)).tolist():
        place = users[user.cells[n]], items[item.cells[n]]
        if not (repeated or np.isnan(R[place]) or R[place] == ratings[n]):
            raise ValueError(
                f"line {user.lines[n]} gives user {user.cells[n]!r} a second rating of item "
                f"{item.cells[n]!r}; delete one, or pass repeated='last' to keep the later line"
            )
        R[place] = ratings[n]
    return R, tuple(users), tuple(items)


def _places(column: Cells) -> dict[str, int]:
    """A position for each name: numbers in rising order, and other names as they first appear."""
    if "" in column.cells:
        raise ValueError(f"{column.at('')}; each rating needs a user and an item")
    names = list(dict.fromkeys(column.cells))
    names = sorted(names, key=int) if all(map(str.isdecimal, names)) else names
    return {name: n for n, name in enumerate(names)}
