"""The course's tables (data/README.md has their credits), and made-up points in [−1, 1]²."""

from functools import partial
from pathlib import Path

import numpy as np

from mlcore.inputs import Array, Data, only, real, targets, whole
from mlcore.linear.hypotheses import sign, with_bias
from mlcore.tables.reading import read_table
from mlcore.tables.table import Table


def _load(name: str, target: int | None = -1, ids: int | None = 0) -> Table:
    return read_table(Path(__file__).parent / "data" / f"{name}.csv", target=target, ids=ids)


# From Kelleher et al., chapters 3 to 5.
spam = partial(_load, "spam")  # six emails, three true-or-false features, spam or ham
vegetation = partial(_load, "vegetation")  # seven sites: stream, slope and elevation as levels
vegetation_continuous = partial(_load, "vegetation_continuous")  # with elevation in feet
bike_rentals = partial(_load, "bike_rentals")  # twelve days, by season and work day
athletes = partial(_load, "athletes")  # speed, agility and draft; row 21 is the book's first query
salary_age = partial(_load, "salary_age")  # ten customers, with features on different scales
website_trial = partial(_load, "website_trial")  # five 0-or-1 features of d1, d2 and the query q
basketball = partial(_load, "basketball", None)  # 30 players, rebuilt to match the book's sums

critics = partial(_load, "critics", None)  # seven critics by six films, with gaps (Segaran)
ensemble_points = partial(_load, "ensemble_points", ids=None)  # ten points on a line (Tan et al.)
play_tennis = partial(_load, "play_tennis")  # fourteen days of weather (Quinlan)
penguins = partial(_load, "penguins", target=0, ids=None)  # the species of 344 Palmer penguins
digits = partial(_load, "digits", ids=None)  # 1,797 digits; X[n].reshape(8, 8) is ink from 0 to 16


def _counts(name: str) -> dict[str, list[int]]:
    table = _load(name, None)
    cells = zip(table.ids, table.column("counts_per_kind"), strict=True)
    return {key: [int(count) for count in cell.split()] for key, cell in cells}


def _samples(name: str) -> Array:
    x = [cell.split() for cell in _load(name, None).column("sample_x")]
    return np.searchsorted(ensemble_points().column("x"), np.array(x, dtype=float))


def _stumps(name: str) -> Table:
    return _load(name, None).pick("split", "left_class", "right_class")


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
