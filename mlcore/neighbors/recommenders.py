"""Predict a rating from similar users, or from similar items.

Ratings are users by items, with NaN or None for unrated; users and items go by position. The two
methods are one calculation, on the table or on its transpose, so here a "row" is a user for the
first and an item for the second.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore.inputs import Array, Data, finite, one_of, whole
from mlcore.neighbors.similarity import with_gaps
from mlcore.ties import ROUNDING, first_best

__all__ = ["PredictedRating", "Recommender", "item_based", "user_based"]


@dataclass(frozen=True, eq=False)
class PredictedRating:
    """The working of one prediction: base + Σ similarity × (rating − centre) / Σ |similarity|.

    The arrays have an entry for each neighbour that counts, in the order of the table.
    """

    neighbors: Array  # other users who rated the item, or other items that the user rated
    overlaps: Array  # how many shared ratings each similarity rests on
    similarities: Array
    ratings: Array
    centres: Array  # each neighbour's mean rating, or 0 if not centred
    terms: Array
    base: float  # this user's or item's own mean, or 0 if not centred
    numerator: float
    denominator: float
    unclipped: float
    prediction: float
    fallback: str | None  # with no neighbour: "user mean", "item mean" or "overall mean"


def _divide(top: Array, bottom: Array) -> Array:
    """top / bottom, or NaN where there is nothing to divide by."""
    return top / np.where(bottom > 0, bottom, np.nan)


def _pearson(a: Array, B: Array, shared: Array) -> Array:
    """Pearson's r between a and each column of B, over the entries that `shared` marks with 1."""
    ones = np.ones(len(a))
    n, sum_a, sum_aa = np.array([ones, a, a * a]) @ shared
    (sum_b, sum_ab), sum_bb = np.array([ones, a]) @ B, ones @ (B * B)
    Saa, Sbb, Sab = n * sum_aa - sum_a**2, n * sum_bb - sum_b**2, n * sum_ab - sum_a * sum_b
    varies = (Saa > ROUNDING * n * sum_aa) & (Sbb > ROUNDING * n * sum_bb)
    r = _divide(Sab, np.sqrt(Saa * Sbb * varies))
    return r.clip(-1, 1) * (np.abs(r) > ROUNDING) + 0.0  # rounding must not make a neighbour


class Recommender:
    """Ratings and a way of predicting from them, by similar "user"s or by similar "item"s.

    - `similarity` uses shared ratings only, and is undefined on fewer than `min_overlap`. It is
      "pearson", "euclidean" for 1/(1 + d²), or "euclidean_unsquared" for 1/(1 + d).
    - `centred` averages the neighbours' departures from their own means, not their ratings.
    - `negative` lets neighbours of negative similarity count. It needs `centred`.
    - Predictions are clipped to `scale`, (low, high): by default, the range of the ratings.

    By default, users are compared by Pearson and centred; items by "euclidean" and not centred.
    With no usable neighbour, the prediction is the user's mean; for a user with no ratings, the
    item's mean; failing both, the overall mean. Nothing is its own neighbour. Memory is in
    proportion to the table, and each user (or item) takes time in proportion to the ratings.
    """

    def __init__(
        self,
        ratings: Data,
        *,
        by: str = "user",
        similarity: str | None = None,
        centred: bool | None = None,
        negative: bool = False,
        min_overlap: int = 1,
        scale: tuple[float, float] | None = None,
    ) -> None:
        one_of("by", by, ["user", "item"])
        if similarity is None:
            similarity = "pearson" if by == "user" else "euclidean"
        one_of("similarity", similarity, ["pearson", "euclidean", "euclidean_unsquared"])
        self.by, self.similarity, self.negative = by, similarity, negative
        self.centred = by == "user" if centred is None else centred
        if negative and not self.centred:
            raise ValueError(
                "negative=True came without centring, and would subtract whole ratings; "
                "it needs centred=True"
            )
        self.min_overlap = whole("min_overlap", min_overlap, 1)
        self.ratings = with_gaps(ratings, "ratings")

        # Each column's ratings lie together, as a table and as a list of (column, row, value).
        self._table = self.ratings.T if by == "user" else self.ratings
        self._rated = np.ascontiguousarray(~np.isnan(self._table))
        columns, self._rows = np.divmod(np.flatnonzero(self._rated), self._rated.shape[1])
        values = self._table[columns, self._rows]
        self.scale = _scale(scale, values)
        self._columns, self._starts = np.unique(columns, return_index=True)
        row_means = _means(self._rows, values, self._table.shape[1])
        means = (row_means, _means(columns, values, len(self._table)))
        self.user_means, self.item_means = means if by == "user" else means[::-1]
        self.overall_mean = float(values.mean())
        self._centres = row_means if self.centred else np.zeros_like(row_means)
        self._departures = values - self._centres[self._rows]
        self._filled = np.zeros(self._table.shape)
        shift = row_means[self._rows] if similarity == "pearson" else 0  # r stays; sums shrink
        self._filled[columns, self._rows] = values - shift

    def similarities(self, row: int) -> Array:
        """One user's (or item's) similarity to every one, itself too. NaN where undefined."""
        row = whole(self.by, row, 0, len(self._centres) - 1)
        own = np.flatnonzero(self._rated[:, row])
        a, B, shared = self._filled[own, row], self._filled[own], self._rated[own].astype(float)
        ones = np.ones(len(own))
        if self.similarity == "pearson":
            similarity = _pearson(a, B, shared)
        else:
            d2 = ones @ ((B - a[:, None]) * shared) ** 2
            similarity = 1 / (1 + (d2 if self.similarity == "euclidean" else np.sqrt(d2)))
        return np.where(ones @ shared >= self.min_overlap, similarity, np.nan)

    def _weighted_mean(self, row: int) -> tuple[Array, Array, Array, Array]:
        """One row's weights, and for every column the two sums and the estimate (or NaN)."""
        similarity = self.similarities(row)
        weights = np.nan_to_num(similarity) if self.negative else np.fmax(similarity, 0)
        weights[row] = 0  # nobody is their own neighbour
        w = weights.take(self._rows)  # the weight of every rating in the table
        top = self._sum_by_column(w * self._departures)
        bottom = self._sum_by_column(np.abs(w))
        return weights, top, bottom, self._centres[row] + _divide(top, bottom)

    def _sum_by_column(self, terms: Array) -> Array:
        """Add up a term for each rating."""
        sums = np.zeros(len(self._table))
        sums[self._columns] = np.add.reduceat(terms, self._starts)
        return sums

    def _fallback(self, user: Data, item: Data) -> Array:
        own, others = self.user_means[user], self.item_means[item]
        return np.where(np.isnan(own), np.where(np.isnan(others), self.overall_mean, others), own)

    def predictions(self) -> Array:
        """Users by items. Rated cells are predicted too, from the neighbours' ratings."""
        result = np.empty(self.ratings.shape)
        for row, out in enumerate(result if self.by == "user" else result.T):
            out[:] = self._predict(row)
        return result

    def _predict(self, row: int) -> Array:
        estimate, every = self._weighted_mean(row)[-1], slice(None)
        fallback = self._fallback(row, every) if self.by == "user" else self._fallback(every, row)
        return np.where(np.isnan(estimate), fallback, estimate).clip(*self.scale)

    def explain(self, user: int, item: int) -> PredictedRating:
        """One prediction, term by term."""
        user = whole("user", user, 0, len(self.user_means) - 1)
        item = whole("item", item, 0, len(self.item_means) - 1)
        row, column = (user, item) if self.by == "user" else (item, user)
        weights, top, bottom, estimate = self._weighted_mean(row)
        n = np.flatnonzero(self._rated[column] & (weights != 0))
        ratings, centres = self._table[column, n], self._centres[n]
        value, fallback = estimate[column], None
        if len(n) == 0:
            known = ~np.isnan([self.user_means[user], self.item_means[item], self.overall_mean])
            fallback = ["user mean", "item mean", "overall mean"][known.argmax()]
            value = self._fallback(user, item)
        return PredictedRating(
            neighbors=n,
            overlaps=self._rated[self._rated[:, row]].sum(axis=0)[n],
            similarities=weights[n],
            ratings=ratings,
            centres=centres,
            terms=weights[n] * (ratings - centres),
            base=float(self._centres[row]),
            numerator=float(top[column]),
            denominator=float(bottom[column]),
            unclipped=float(value),
            prediction=float(np.clip(value, *self.scale)),
            fallback=fallback,
        )

    def top(self, user: int, n: int = 3) -> list[tuple[int, float]]:
        """Up to n (item, prediction) pairs that the user has not rated, best and earliest first."""
        user, n = whole("user", user, 0, len(self.user_means) - 1), whole("n", n, 1)
        items = np.flatnonzero(np.isnan(self.ratings[user]))
        if self.by == "user":
            scores = self._predict(user)[items]
        else:
            scores = np.array([self._predict(item)[user] for item in items.tolist()])
        chosen = []
        for _ in range(min(n, len(items))):
            best = first_best(scores, max(map(abs, self.scale)))
            chosen.append((int(items[best]), float(scores[best])))
            scores[best] = -np.inf
        return chosen

    def __repr__(self) -> str:
        users, items = self.ratings.shape
        return (
            f"Recommender({users} users, {items} items, by={self.by!r}, "
            f"similarity={self.similarity!r}, centred={self.centred})"
        )


def _means(groups: Array, values: Array, count: int) -> Array:
    return _divide(np.bincount(groups, values, count), np.bincount(groups, minlength=count))


def _scale(scale: Data, values: Array) -> tuple[float, float]:
    if len(values) == 0:
        raise ValueError("ratings has only missing values; it needs at least one rating")
    low, high = float(values.min()), float(values.max())
    ends = finite((low, high) if scale is None else scale, "scale")
    if ends.shape != (2,) or low < ends[0] or high > ends[1]:
        raise ValueError(
            f"scale is {scale!r}; it needs to be (low, high) and to cover the ratings, "
            f"which run from {low:g} to {high:g}"
        )
    return float(ends[0]), float(ends[1])


def user_based(ratings: Data, **settings: Any) -> Array:
    """Predict every rating from similar users: by default, mean-centred Pearson over the positive
    neighbours. See `Recommender` for the settings, the working and top-n lists."""
    return Recommender(ratings, by="user", **settings).predictions()


def item_based(ratings: Data, **settings: Any) -> Array:
    """Predict every rating from the user's ratings of other items: by default, their mean weighted
    by 1/(1 + d²). See `Recommender` for the settings, the working and top-n lists."""
    return Recommender(ratings, by="item", **settings).predictions()
