"""The course's tables, read afresh at each call, and made-up points in the square [−1, 1]².

data/README.md has the licences and credits. For one seed, a larger N only adds points.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from mlcore.inputs import Array, Data, only, real, targets, whole
from mlcore.linear.hypotheses import sign, with_bias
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


def _samples(name: str) -> Array:
    x = [cell.split() for cell in _load(name).column("sample_x")]
    return np.searchsorted(ensemble_points().column("x"), np.array(x, dtype=float))


def _stumps(name: str) -> Table:
    return _load(name).pick("split", "left_class", "right_class")


# How many items of each kind are in buckets "1" to "3", and in Kelleher's card sets "a" to "f".
buckets, card_sets = partial(_counts, "buckets"), partial(_counts, "card_sets")
# Tan et al.'s samples, one to a row, as positions in `ensemble_points()`.
bagging_samples = partial(_samples, "bagging_rounds")
boosting_samples = partial(_samples, "boosting_rounds")
# Their stump for each sample: left_class if x ≤ split, else right_class.
bagging_stumps = partial(_stumps, "bagging_rounds")
boosting_stumps = partial(_stumps, "boosting_rounds")


def _rng(seed: int, purpose: int) -> "np.random.Generator":
    """One seed gives unrelated draws for a line, its points and their noise."""
    return np.random.default_rng([whole("seed", seed), purpose])


def random_line(*, seed: int = 0, spread: float = 1.0) -> Array:
    """The weights, of length 1, of the line through two uniform points of [−spread, spread]²."""
    spread = real("spread", spread, 0, ends=False)
    w = np.cross(*with_bias(_rng(seed, 1).uniform(-spread, spread, (2, 2))))
    return w / np.linalg.norm(w)


def separable(N: int, w_f: Data, *, margin: float = 0.0, seed: int = 0) -> tuple[Array, Array]:
    """N uniform points labelled by w_f, leaving out those with |w_fᵀx| < margin·‖w_f‖."""
    N, margin, w_f = whole("N", N, 1), real("margin", margin, 0, 0.5), targets(w_f, name="w_f")
    if len(w_f) != 3 or not w_f.any():
        raise ValueError(f"w_f is {w_f.tolist()}; it needs three weights, not all 0")
    rng, X = _rng(seed, 2), np.empty((0, 2))
    while len(X) < N:
        more = rng.uniform(-1, 1, (2 * N, 2))
        X = np.vstack([X, more[abs(with_bias(more) @ w_f) >= margin * np.linalg.norm(w_f)]])
    return X[:N], sign(with_bias(X[:N]) @ w_f)


def moons(N: int, *, spread: float = 0.1, seed: int = 0) -> tuple[Array, Array]:
    """Two interlocking arcs that no line separates, blurred by `spread`. Labels alternate."""
    y = np.resize([1, -1], whole("N", N, 1))
    angle = _rng(seed, 3).uniform(0, np.pi, len(y))
    arc = np.column_stack([0.55 * np.cos(angle) - 0.27, 0.7 * np.sin(angle) - 0.17])
    blur = _rng(seed, 4).normal(0, real("spread", spread, 0), arc.shape)
    return np.clip(y[:, None] * arc + blur, -1, 1), y


def flip_labels(y: Data, count: int, *, seed: int = 0) -> Array:
    """A copy of ±1 labels with `count` of them flipped. A larger count flips those and more."""
    y = only(targets(y), "y", -1, 1)
    rows = _rng(seed, 5).permutation(len(y))[: whole("count", count, 0, len(y))]
    return np.where(np.isin(np.arange(len(y)), rows), -y, y).astype(int)
