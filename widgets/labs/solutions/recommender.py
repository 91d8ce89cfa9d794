"""Lab 10."""

from collections.abc import Callable

import numpy as np

from mlcore.inputs import Array


def known_mean(ratings: Array) -> float:
    known = ratings[~np.isnan(ratings)]
    return float(known.mean()) if len(known) > 0 else np.nan


def pearson(a: Array, b: Array) -> float:
    shared = ~np.isnan(a) & ~np.isnan(b)
    a, b = a[shared], b[shared]
    if len(set(a)) < 2 or len(set(b)) < 2:
        return 0.0
    da, db = a - a.mean(), b - b.mean()
    return float(da @ db / np.sqrt((da @ da) * (db @ db)))


def neighbours(R: Array, sims: Array, u: int, i: int) -> list[int]:
    return [n for n in range(len(R)) if n != u and not np.isnan(R[n, i]) and sims[n] > 1e-9]


def fallback(R: Array, u: int, i: int) -> float:
    if not np.isnan(known_mean(R[u])):
        return known_mean(R[u])
    if not np.isnan(known_mean(R[:, i])):
        return known_mean(R[:, i])
    return known_mean(R.ravel())


def predict(R: Array, sims: Array, means: Array, u: int, i: int) -> float:
    rows = neighbours(R, sims, u, i)
    if len(rows) == 0:
        return fallback(R, u, i)
    deviations = R[rows, i] - means[rows]
    rating = means[u] + sims[rows] @ deviations / sims[rows].sum()
    return float(np.clip(rating, np.nanmin(R), np.nanmax(R)))


def recommend(R: Array, u: int, n: int) -> list[int]:
    sims = np.array([pearson(R[u], other) for other in R])
    means = np.array([known_mean(row) for row in R])
    unrated = [i for i in range(len(R[u])) if np.isnan(R[u, i])]
    return sorted(unrated, key=lambda i: predict(R, sims, means, u, i), reverse=True)[:n]


def to_table(X: Array, y: Array, users: int, items: int) -> Array:
    R = np.full((users, items), np.nan)
    for (u, i), rating in zip(X, y, strict=True):
        R[u, i] = rating
    return R


def learn(X: Array, y: Array) -> Callable[[Array], Array]:
    def g(X_new: Array) -> Array:
        users, items = np.vstack([X, X_new]).max(axis=0) + 1
        R = to_table(X, y, users, items)
        means = np.array([known_mean(row) for row in R])
        sims = {u: np.array([pearson(R[u], other) for other in R]) for u in set(X_new[:, 0])}
        return np.array([predict(R, sims[u], means, u, i) for u, i in X_new])

    return g
