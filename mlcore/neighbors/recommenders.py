"""Predict a rating from similar users, or from similar items.

The two methods are one calculation, on the table of ratings or on its transpose. So here a "row"
is a user for the first method, and an item for the second.
"""

from dataclasses import KW_ONLY, dataclass, field

import numpy as np

from mlcore.inputs import Array, Data, Result, one_of, whole
from mlcore.limits import blocks
from mlcore.neighbors.correlation import pearson_r
from mlcore.neighbors.distances import smallest
from mlcore.neighbors.ratings import rating_scale, ratings_table
from mlcore.tables.table import position
from mlcore.ties import ROUNDING

SIMILARITIES = {
    "pearson": pearson_r,
    "euclidean": lambda a, b: 1 / (1 + np.nansum((a - b) ** 2, axis=-1)),
    "euclidean_unsquared": lambda a, b: 1 / (1 + np.sqrt(np.nansum((a - b) ** 2, axis=-1))),
}


def predicted_rating(own_mean: Array, sims: Array, ratings: Array, means: Array) -> Array:
    """The mean-centred formula. `sims`, `ratings` and `means` have an entry for each neighbour."""
    deviations = ratings - means
    top = np.sum(sims * deviations, axis=-1)
    bottom = np.sum(np.abs(sims), axis=-1)
    return own_mean + top / bottom


class PredictedRating(Result):
    """The working of one prediction. Each array has an entry for each neighbour that counts."""

    neighbors: Array  # other users who rated the item, or other items that the user rated
    overlaps: Array  # how many shared ratings each similarity comes from
    similarities: Array
    ratings: Array
    centres: Array  # each neighbour's mean rating, or 0 if not centred
    terms: Array  # similarity × (rating − centre)
    numerator: float
    denominator: float
    base: float  # this user's or item's own mean, or 0 if not centred
    unclipped: float
    prediction: float
    fallback: str | None  # with no neighbour: "user mean", "item mean" or "overall mean"


@dataclass(eq=False)
class Recommender:
    """Ratings and a way of predicting from them, by similar "user"s or by similar "item"s."""

    ratings: Data = field(repr=False)  # from `read_ratings`, or users by items with NaN for unrated
    _: KW_ONLY
    by: str = "user"
    similarity: str = "pearson"  # "euclidean" is 1/(1 + d²), and "euclidean_unsquared" 1/(1 + d)
    centred: bool = True  # average the neighbours' deviations from their means, not their ratings
    negative: bool = False  # let neighbours of negative similarity count
    k: int | None = None  # keep only the k most similar of the neighbours that have the rating
    min_overlap: int = 1  # a similarity is undefined on fewer shared ratings than this
    scale: Data = None  # (low, high), which predictions are clipped to; else the ratings' range

    @np.errstate(invalid="ignore")
    def __post_init__(self) -> None:
        one_of("by", self.by, ["user", "item"])
        one_of("similarity", self.similarity, SIMILARITIES)
        if self.negative and not self.centred:
            raise ValueError("negative=True would subtract whole ratings; it needs centred=True")
        self.k = None if self.k is None else whole("k", self.k, 1)
        whole("min_overlap", self.min_overlap, 1)
        self.table = ratings_table(self.ratings)
        R = self.ratings = np.asarray(self.table.X)
        self.scale, self.overall_mean = rating_scale(R, self.scale), float(np.nanmean(R))
        self.item_means, self.user_means = (np.nansum(R, j) / np.sum(R == R, j) for j in (0, 1))
        self._R, means = (R, self.user_means) if self.by == "user" else (R.T, self.item_means)
        self._R = np.asfortranarray(self._R)  # whole columns are then quick to take
        self._centres = means if self.centred else np.zeros_like(means)
        self._raters = [np.flatnonzero(~np.isnan(column)) for column in self._R.T]

    def similarities(self, row: int | str) -> Array:
        """One user's (or item's) similarity to every one, itself too. NaN where undefined."""
        row = position(self.table.ids if self.by == "user" else self.table.names, row, self.by)
        R = self._R[:, ~np.isnan(self._R[row])]
        if not R.size:
            return np.full(len(R), np.nan)
        enough = np.sum(~np.isnan(R), axis=1) >= self.min_overlap
        return np.where(enough, SIMILARITIES[self.similarity](R[row], R), np.nan)

    def _weights(self, row: int) -> Array:
        """The similarities, with 0 for each row that may not be a neighbour."""
        sims = np.nan_to_num(self.similarities(row))
        sims[row] = 0
        return sims if self.negative else sims.clip(0)

    def _top_k(self, sims: Array) -> Array:
        """Each row of similarities, with 0 for all but the k that are largest in size."""
        if self.k is None:
            return sims
        kept = np.full(sims.shape, False)
        kept[smallest(1 - np.abs(sims), self.k, ROUNDING)] = True
        return sims * kept

    @np.errstate(invalid="ignore")
    def _predict(self, rows: Array, columns: Array) -> Array:
        """These rows by these columns, unclipped. It is 0/0, or NaN, where no neighbour counts."""
        found, centres = np.empty((len(rows), len(columns))), self._centres
        for block in blocks(len(rows), 1, 32):  # all the similarities at once might not fit
            weights = np.array([self._weights(row) for row in rows[block]])
            for j, column in enumerate(columns):
                n, own = self._raters[column], centres[rows[block]]
                sims = self._top_k(weights[:, n])
                found[block, j] = predicted_rating(own, sims, self._R[n, column], centres[n])
        return found

    def _unclipped(self, users: Array, items: Array) -> Array:
        found = self._predict(users, items) if self.by == "user" else self._predict(items, users).T
        for mean in self.user_means[users, None], self.item_means[items], self.overall_mean:
            found = np.where(np.isnan(found), mean, found)
        return found

    def predictions(self) -> Array:
        """Users by items. Rated cells are predicted too, from the neighbours' ratings."""
        return self._unclipped(*map(np.arange, self.ratings.shape)).clip(*self.scale)

    def explain(self, user: int | str, item: int | str) -> PredictedRating:
        """One prediction, term by term. Give names as text, or positions counted from 0."""
        u, i = position(self.table.ids, user, "user"), position(self.table.names, item, "item")
        row, column = (u, i) if self.by == "user" else (i, u)
        sims = self._top_k(self._weights(row)[None, self._raters[column]])[0]
        n, value = self._raters[column][sims != 0], self._unclipped(np.r_[u], np.r_[i]).item()
        known = ~np.isnan([self.user_means[u], self.item_means[i], self.overall_mean])
        sims, ratings, centres = sims[sims != 0], self._R[n, column], self._centres[n]
        return PredictedRating(
            neighbors=n,
            overlaps=np.sum(~np.isnan(self._R[n] + self._R[row]), axis=1),
            similarities=sims,
            ratings=ratings,
            centres=centres,
            terms=sims * (ratings - centres),
            numerator=float(sims @ (ratings - centres)),
            denominator=float(np.abs(sims).sum()),
            base=float(self._centres[row]),
            unclipped=value,
            prediction=float(np.clip(value, *self.scale)),
            fallback=None if len(n) else ["user mean", "item mean", "overall mean"][known.argmax()],
        )

    def top(self, user: int | str, n: int = 3) -> list[tuple[int, float]]:
        """Up to n (item, prediction) pairs that the user has not rated, best and earliest first."""
        u, n = position(self.table.ids, user, "user"), whole("n", n, 1)
        items = np.flatnonzero(np.isnan(self.ratings[u]))
        scores = self._unclipped(np.r_[u], items).clip(*self.scale)
        best = smallest(self.scale[1] - scores, n, ROUNDING * np.abs(self.scale).max())
        return list(zip(items[best[1][0]].tolist(), scores[best][0].tolist(), strict=True))


def user_based(ratings: Data, **settings: Data) -> Array:
    """Predict every rating from similar users. See `Recommender` for the settings."""
    return Recommender(ratings, by="user", **settings).predictions()


def item_based(ratings: Data, **settings: Data) -> Array:
    """Likewise from similar items. Segaran's formula is similarity="euclidean", centred=False."""
    return Recommender(ratings, by="item", **settings).predictions()
