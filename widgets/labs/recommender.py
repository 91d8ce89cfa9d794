"""Lab 10: a recommender."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcore import datasets
from mlcore.inputs import Array
from mlcore.neighbors.recommenders import PredictedRating
from widgets import Prediction
from widgets.checker import Explanation
from widgets.checker.functions import Function
from widgets.explorers.recommenders import prediction_terms
from widgets.labkit import step, watch
from widgets.labs.solutions import recommender as ours
from widgets.quiz import exercise

Rng = np.random.Generator
nan = np.nan
CRITICS = np.asarray(datasets.critics().X)
GAPS = np.array([[5, 2, nan], [4, nan, nan], [nan, nan, nan]])
ZEROS = np.array([[0, 2, 4, nan], [0, 3, 5, 0], [1, 1, 4, 3]])
SIZES = (2, 3, 4, 5, 7)


def _ratings(rng: Rng, *shape: int) -> Array:
    """Whole numbers from 1 to 5, with gaps. The first entry is known."""
    R = np.where(rng.random(shape) < 0.25, nan, rng.integers(1, 6, shape))
    R.flat[0] = rng.integers(1, 6)
    return R


known_mean = step(
    ours.known_mean,
    lambda rng, size: (_ratings(rng, size),),
    special={"no ratings": (GAPS[2],), "one rating": (GAPS[1],), "a 0": (np.array([0, nan, 3]),)},
    mistakes={
        "A sum that includes `nan` is `nan`. Leave out the unrated entries first.": np.mean,
        "An unrated item is not a 0. Divide by the number of known ratings.": (
            lambda r: np.nansum(r) / len(r)
        ),
        "Divide by the number of known ratings, not by the number of all the entries.": (
            lambda r: ours.known_mean(r) * np.mean(~np.isnan(r))
        ),
        "If there are no known ratings, return `np.nan`, not 0.": (
            lambda r: np.nan_to_num(ours.known_mean(r))
        ),
        "0 is a rating too. Only `nan` means unrated.": lambda r: ours.known_mean(r[r != 0]),
    },
    hints=["`ratings[~np.isnan(ratings)]` has the known ratings. Test its length before the mean."],
)


def _cosine(centre: Function = lambda _, shared: shared.mean(), root: Any = np.sqrt) -> Function:
    """`pearson` with one thing changed. `centre` is given a user's ratings, and the shared ones."""

    def similarity(a: Array, b: Array) -> float:
        shared = ~np.isnan(a + b)
        if shared.sum() < 2:
            return 0
        da, db = (r[shared] - centre(r, r[shared]) for r in (a, b))
        return da @ db / root(da @ da * (db @ db)) if da.any() and db.any() else 0

    return similarity


def _undefined(a: Array, b: Array) -> float:
    shared = ~np.isnan(a + b)
    return ours.pearson(a, b) if min(len(set(a[shared])), len(set(b[shared]))) > 1 else nan


pearson = step(
    ours.pearson,
    lambda rng, size: tuple(_ratings(rng, 2, size)),
    special={
        "no shared items": (np.array([1, nan]), np.array([nan, 2])),
        "one shared item": (GAPS[0], GAPS[1]),
        "two shared items": (CRITICS[6], CRITICS[2]),
        "a rating of 0": (ZEROS[0], ZEROS[2]),
        "a's shared ratings are equal": (np.array([3.0, 3, 5]), np.array([1, 4, nan])),
        "b's shared ratings are equal": (np.array([1, 4, nan]), np.array([3.0, 3, 5])),
    },
    mistakes={
        "Inside Pearson's r, each mean uses only the shared items.": (
            _cosine(lambda ratings, _: ours.known_mean(ratings))
        ),
        "Take the square root in the denominator.": _cosine(root=float),
        "Subtract each user's mean. Without that, this is the cosine similarity.": (
            _cosine(lambda *_: 0)
        ),
        "An unrated item is not a 0. Leave out the items that are not shared.": (
            lambda a, b: ours.pearson(np.nan_to_num(a), np.nan_to_num(b))
        ),
        "If r is undefined, return 0, not `nan`.": _undefined,
        "If one user's shared ratings are all equal, the denominator is 0. Return 0.": (
            lambda a, b: _undefined(a, b) if np.sum(~np.isnan(a + b)) > 1 else 0
        ),
    },
    hints=[
        "`shared = ~np.isnan(a) & ~np.isnan(b)`. From then on, use `a[shared]` and `b[shared]`.",
        "Return 0 if there are fewer than two shared items, or if the denominator is 0.",
    ],
)


def _cell(rng: Rng, size: int) -> tuple[Array, int, int]:
    return _ratings(rng, size, 4), int(rng.integers(size)), int(rng.integers(4))


def _with_sims(rng: Rng, size: int) -> tuple[Array, Array, int, int]:
    R, u, i = _cell(rng, size)
    sims = rng.integers(-2, 5, size) / 4 * ~np.isnan(R[u]).all()
    sims[u] = sims.any()
    return R, sims, u, i


def _keeping(test: Function) -> Function:
    """`neighbours`, with a test on: is another user, has rated the item, and the similarity."""
    return lambda R, sims, u, i: np.flatnonzero(
        test(np.arange(len(R)) != u, ~np.isnan(R[:, i]), sims)
    )


neighbours = step(
    ours.neighbours,
    _with_sims,
    sizes=SIZES,
    observe=lambda rows, *_: sorted(rows),
    special={
        "a similarity that is a rounding error": (GAPS, np.array([1e-16, 1, 0]), 1, 1),
        "a rating of 0": (ZEROS, np.ones(3), 0, 3),
    },
    mistakes={
        "0 is a rating too. Only `nan` means unrated.": (
            lambda R, *rest: ours.neighbours(np.where(R == 0, nan, R), *rest)
        ),
        "User `u` is not their own neighbour.": _keeping(lambda _, rated, s: rated & (s > 1e-9)),
        "A neighbour must have rated item `i`. Test it with `np.isnan`, not with `==` or `!=`.": (
            _keeping(lambda other, _, s: other & (s > 1e-9))
        ),
        "Leave out the users whose similarity is 0 or negative.": (
            _keeping(lambda other, rated, _: other & rated)
        ),
        "Test `> 1e-9`, not `> 0`, so that a rounding error does not make a neighbour.": (
            _keeping(lambda other, rated, s: other & rated & (s > 0))
        ),
    },
    hints=["Loop over `range(len(R))`, and keep each `n` that passes all three tests."],
)

fallback = step(
    ours.fallback,
    _cell,
    sizes=SIZES,
    special={
        "a new user": (GAPS, 2, 0),
        "a new item": (GAPS, 0, 2),
        "both are new": (GAPS, 2, 2),
        "a mean of 0": (np.array([[0, nan], [1, 4]]), 0, 1),
    },
    mistakes={
        "Try the user's mean first, and the item's mean second.": (
            lambda R, u, i: ours.fallback(R.T, i, u)
        ),
        "If the user has no ratings, continue to the item's mean. Test with `np.isnan`.": (
            lambda R, u, i: ours.known_mean(R[u])
        ),
    },
    hints=["Call your `known_mean` on `R[u]`, then on `R[:, i]`, and then on `R.ravel()`."],
)


def _means(R: Array) -> Array:
    return np.array([ours.known_mean(row) for row in R])


def _with_means(R: Array, sims: Array, u: int, i: int) -> tuple[Any, ...]:
    return R, sims, _means(R), u, i


def _centred(own: float, sims: Array, ratings: Array, means: Array) -> Any:
    return own + sims @ (ratings - means) / sims.sum()


def _in_range(value: float, R: Array) -> Any:
    return np.clip(value, np.nanmin(R), np.nanmax(R))


def _formula(rating: Function = _centred, clip: Function = _in_range) -> Function:
    """`predict`, from the user's mean and the neighbours' similarities, ratings and means."""

    def predict(R: Array, sims: Array, means: Array, u: int, i: int) -> Any:
        if not (rows := ours.neighbours(R, sims, u, i)):
            return ours.fallback(R, u, i)
        return clip(rating(means[u], sims[rows], R[rows, i], means[rows]), R)

    return predict


predict = step(
    ours.predict,
    lambda rng, size: _with_means(*_with_sims(rng, size)),
    sizes=SIZES,
    special={
        "a new user": _with_means(GAPS, np.zeros(3), 2, 0),
        "above the highest rating": _with_means(np.array([[5, nan], [1, 4]]), np.ones(2), 0, 1),
        "below the lowest rating": _with_means(np.array([[2, nan], [5, 3]]), np.ones(2), 0, 1),
    },
    mistakes={
        "Clip the result to the lowest and highest ratings in `R`.": _formula(clip=lambda x, R: x),
        "The ratings are not always from 1 to 5. Find the lowest and the highest in `R`.": (
            _formula(clip=lambda x, R: np.clip(x, 1, 5))
        ),
        "`R.min()` is `nan` if any cell is unrated. Use `np.nanmin` and `np.nanmax`.": (
            _formula(clip=lambda x, R: np.clip(x, R.min(), R.max()))
        ),
        "A new user has no mean. If there are no neighbours, call your `fallback`.": (
            lambda R, sims, means, u, i: ours.predict(R, sims, means, u, i) + 0 * means[u]
        ),
        "Use each neighbour's deviation from their own mean, not the rating itself.": (
            _formula(lambda own, s, r, m: s @ r / s.sum())
        ),
        "Add the mean rating of user `u`.": _formula(lambda own, s, r, m: s @ (r - m) / s.sum()),
        "Divide by the sum of the neighbours' similarities, not by the number of neighbours.": (
            _formula(lambda own, s, r, m: own + s @ (r - m) / len(s))
        ),
    },
    hints=[
        "Call your `neighbours`. If there are none, return your `fallback`.",
        "If `rows` lists the neighbours, `R[rows, i] - means[rows]` has their deviations.",
        "`np.nanmin(R)` and `np.nanmax(R)` are the lowest and the highest known rating.",
    ],
)


@watch(
    prediction_terms,
    "explain",
    lambda p: [[p.neighbors, p.similarities, p.centres, p.prediction]],
    by="user",
    similarity="pearson",
    centred=True,
    own=CRITICS[-1],
)
def watch_prediction(
    known_mean: Function, pearson: Function, neighbours: Function, predict: Function
) -> Function:
    def explain(model: Any, u: int, i: int) -> PredictedRating:
        R = model.ratings
        sims = np.array([pearson(R[u], other) for other in R], dtype=float)
        means = np.array([known_mean(row) for row in R], dtype=float)
        rows, value = sorted(neighbours(R, sims, u, i)), float(predict(R, sims, means, u, i))
        terms = sims[rows] * (R[rows, i] - means[rows])
        if not rows or not np.isfinite(terms.sum() + means[u] + value):
            raise ValueError("your functions give no neighbours, or a result that is nan")
        return PredictedRating(
            neighbors=np.array(rows),
            overlaps=np.sum(~np.isnan(R[rows] + R[u]), axis=1),
            similarities=sims[rows],
            ratings=R[rows, i],
            centres=means[rows],
            terms=terms,
            numerator=terms.sum(),
            denominator=np.abs(sims[rows]).sum(),
            base=means[u],
            unclipped=value,
            prediction=value,
            fallback=None,
        )

    return explain


def _scores(R: Array, u: int) -> Array:
    sims, means = np.array([ours.pearson(R[u], other) for other in R]), _means(R)
    return np.array([ours.predict(R, sims, means, u, i) for i in range(len(R[u]))])


def _is_top(items: Any, R: Array, u: int, n: int) -> str | None:
    best, scores = ours.recommend(R, u, n), _scores(R, u)
    if len(items) != len(best):
        return f"The list needs {len(best)} item(s), and yours has {len(items)}."
    if len(set(items) & set(np.flatnonzero(np.isnan(R[u])))) < len(items):
        return "The list must have the numbers of different items that the user has not rated."
    if not np.allclose(scores[list(items)], scores[best]):
        return "These are not the items with the highest predictions, highest first."
    return None


def _a_user(rng: Rng, size: int) -> tuple[Array, int, int]:
    R, u = _ratings(rng, size, 6), int(rng.integers(size))
    R[u, rng.choice(range(1, 6), 2, replace=False)] = nan
    return R, u, int(rng.integers(1, 4))


recommend = step(
    ours.recommend,
    _a_user,
    sizes=SIZES,
    accept=_is_top,
    special={
        "Toby": (CRITICS, 6, 2),
        "a user who has rated everything": (CRITICS, 0, 2),
        "a rating of 0": (ZEROS, 0, 2),
    },
    mistakes={
        "Put the highest prediction first.": lambda R, u, n: sorted(
            np.flatnonzero(np.isnan(R[u])), key=lambda i: _scores(R, u)[i]
        )[:n],
        "Recommend only items that the user has not rated.": (
            lambda R, u, n: np.argsort(-_scores(R, u), kind="stable")[:n]
        ),
        "Return at most `n` items.": lambda R, u, n: ours.recommend(R, u, len(R[u])),
    },
    hints=[
        "`np.array([pearson(R[u], other) for other in R])` is `sims`. Make `means` likewise.",
        "Make a pair `(prediction, i)` for each unrated item `i`, and sort with `reverse=True`.",
    ],
)


def as_rows(R: Array) -> tuple[Array, Array]:
    """A row (user, item) for each known rating in a table, and those ratings."""
    known = ~np.isnan(R)
    return np.argwhere(known), R[known]


def _shuffled_rows(rng: Rng, size: int) -> tuple[Array, Array]:
    X, y = as_rows(_ratings(rng, size, 4))
    order = rng.permutation(len(y))
    return X[order], y[order]


to_table = step(
    ours.to_table,
    lambda rng, size: (*_shuffled_rows(rng, size), size + int(rng.integers(2)), 4),
    sizes=SIZES,
    special={"a user and an item with no ratings": (*as_rows(GAPS / 2), 3, 3)},
    mistakes={
        "An unrated cell is `np.nan`, not 0.": lambda *given: np.nan_to_num(ours.to_table(*given)),
        "The table has a row for each user, not a column.": lambda *given: ours.to_table(*given).T,
    },
    hints=[
        "Start from `np.full((users, items), np.nan)`.",
        "For each `n`, write `u, i = X[n]`, and put `y[n]` in that cell.",
    ],
)


def _on_new_pairs(g: Function, X: Array, y: Array) -> Any:
    """Empty cells, then a new user, a new item, and both. Then a second call, with one pair."""
    users, items = X.max(axis=0) + 1
    gaps = np.argwhere(np.isnan(ours.to_table(X, y, users, items)))[:5]
    return [*g(np.vstack([gaps, [[users, 0], [0, items], [users + 1, items]]])), *g(X[:1] * 0)]


def item_means(X: Array, y: Array) -> Callable[[Array], Array]:
    """The baseline learner: each item's mean rating, or the mean of all ratings for a new item."""
    means = {i: y[X[:, 1] == i].mean() for i in set(X[:, 1])}
    return lambda X_new: np.array([means.get(i, y.mean()) for i in X_new[:, 1]])


learn = step(
    ours.learn,
    _shuffled_rows,
    sizes=SIZES,
    observe=_on_new_pairs,
    special={"the critics": as_rows(CRITICS), "ratings of 0": as_rows(ZEROS)},
    mistakes={
        "Column 0 of `X` is the user, and column 1 is the item.": (
            lambda X, y: lambda new: ours.learn(X[:, ::-1], y)(new[:, ::-1])
        ),
    },
    hints=[
        "Do the work inside `g`, because the size of the table depends on `X_new` too.",
        "`users, items = np.vstack([X, X_new]).max(axis=0) + 1` gives the size of the table.",
        "Keep the similarities in a dictionary, with an array for each user in `X_new`.",
    ],
)


def critics() -> tuple[Array, Array]:
    """The 35 ratings of lecture 25."""
    return as_rows(CRITICS)


def pixels(known: int) -> tuple[Array, Array]:
    """50 images of 0 or 1 as users, each with this many random pixels as its ratings."""
    digits = datasets.digits()
    images = np.asarray(digits.X)[digits.column("digit") <= 1][:50]
    turn = np.random.default_rng(0).random(images.shape).argsort(axis=1)
    return as_rows(np.where(turn < known, images, nan))


prediction = Prediction(
    "lab-recommender-sparse",
    "We keep only 12 pixels of each image, chosen at random. Which method then predicts a hidden "
    "pixel better: your recommender, or the baseline?",
    {
        "The recommender, as before": "It needs reliable similarities. Two images now share very "
        "few pixels.",
        "They are equally good": "The recommender does not become the baseline. It still uses "
        "its similarities, and each image's own mean.",
        "The baseline": "The baseline estimates only one number for each pixel.",
    },
    answer="The baseline",
    explanation="Run the next cell to measure it with your own learner.",
)


@exercise
def why_this_result() -> Explanation:
    return Explanation(
        "Two images share about 12 × 12 / 64 ≈ 2 pixels, and fewer in a training fold. With two "
        "shared items, Pearson's r is +1, −1 or undefined, so the neighbours are chosen mostly by "
        "luck. Each image's mean also comes from only a few pixels, so the deviations are noisy. "
        "The baseline averages all the known values of a pixel, so it has less variance. A website "
        "should require a minimum number of shared items, and use item means until it has them.",
        [
            "Two images share only about two pixels.",
            "A correlation from so few items is mostly luck, and each user's mean is noisy too.",
            "The baseline estimates less from the same data, so it has less variance.",
        ],
    )
