import pickle
import tracemalloc
from math import nan

import numpy as np
import pandas as pd
import pytest

from mlcore import (
    Recommender,
    Table,
    datasets,
    item_based,
    pearson,
    user_based,
)

TOBY, UNSEEN = 6, [5, 0, 2]  # The Night Listener, Lady in the Water, Just My Luck
LISTED = [[1, 1, 5], [1, 2, 3], [2, 1, 4], [2, 2, 2], [2, 3, 4]]
COURSE = {"similarity": "euclidean", "centred": False}


@pytest.mark.parametrize(
    ("predict", "settings", "expected"),
    [
        (user_based, {}, [3.2934, 2.8623, 2.5761]),
        (user_based, {"negative": True}, [3.1127, 3.1286, 2.5761]),
        (user_based, {"centred": False}, [3.3478, 2.8325, 2.531]),
        (user_based, {"centred": False, "similarity": "euclidean"}, [3.5002, 2.7561, 2.462]),
        (
            user_based,
            {"centred": False, "similarity": "euclidean_unsquared"},
            [3.4571, 2.7786, 2.4225],
        ),
        (item_based, COURSE, [3.1826, 2.4731, 2.5983]),
        (item_based, COURSE | {"similarity": "euclidean_unsquared"}, [3.1667, 2.8688, 2.9366]),
    ],
)
def test_segarans_toby(predict, settings, expected):
    found = predict(datasets.critics().X, **settings)[TOBY, UNSEEN]
    assert found == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize(
    ("similarity", "expected"),
    [
        ("pearson", [0.9912, 0.3812, -1, 0.8934, 0.9245, 0.6628]),
        ("euclidean", [0.2222, 0.1081, 0.2857, 0.2353, 0.3077, 0.1176]),
        ("euclidean_unsquared", [0.3483, 0.2582, 0.3874, 0.3568, 0.4, 0.2675]),
    ],
)
def test_segarans_critics(similarity, expected):
    g = Recommender(datasets.critics().X, similarity=similarity)
    assert g.similarities(TOBY)[:6] == pytest.approx(expected, abs=5e-5)
    assert g.user_means == pytest.approx([3, 3.25, 3.25, 3.5, 2.8333, 3.7, 3.1667], abs=5e-5)


def test_segarans_films_and_top_lists():
    R = datasets.critics().X
    g = Recommender(R, by="item", **COURSE)
    np.testing.assert_allclose(
        [g.explain(TOBY, film).similarities for film in UNSEEN],
        [[0.1818, 0.1026, 0.1481], [0.2222, 0.0909, 0.4], [0.1053, 0.0645, 0.1818]],
        atol=5e-5,
    )
    assert [film for film, _ in g.top(TOBY, 9)] == [5, 2, 0]
    assert Recommender(R).top(TOBY, 1) == [(5, pytest.approx(3.2934, abs=5e-5))]
    assert g.top(0) == []


def by_loops(R, u, i, similarity, centred, negative, min_overlap, k):
    terms = []
    for n in range(len(R)):
        if n == u or np.isnan(R[n, i]) or np.isfinite(R[u] + R[n]).sum() < min_overlap:
            continue
        d2 = np.nansum((R[u] - R[n]) ** 2)
        s = pearson(R[u], R[n]) if similarity == "pearson" else 1 / (1 + d2)
        if (abs(s) if negative else s) > 1e-9:
            terms.append((abs(s), s * (R[n, i] - centred * np.nanmean(R[n]))))
    terms = sorted(terms, key=lambda term: -round(term[0], 9))[:k]
    bottom, top = np.sum([(0, 0), *terms], axis=0)
    return centred * np.nanmean(R[u]) + top / bottom if bottom else nan


@pytest.mark.parametrize("by", ["user", "item"])
@pytest.mark.parametrize("similarity", ["pearson", "euclidean"])
@pytest.mark.parametrize(
    "rest",
    [
        (True, True, 1, None),
        (False, False, 1, None),
        (True, False, 3, None),
        (True, True, 1, 2),
        (False, False, 2, 1),
    ],
)
def test_matrix_and_working_agree_with_plain_loops(by, similarity, rest):
    rng = np.random.default_rng(0)
    R = np.where(rng.random((10, 8)) < 0.6, rng.integers(1, 6, (10, 8)) / 10, nan)
    settings = dict(zip(["centred", "negative", "min_overlap", "k"], rest, strict=True))
    g = Recommender(R, by=by, similarity=similarity, **settings)
    for (u, i), predicted in np.ndenumerate(g.predictions()):
        raw = by_loops(*((R, u, i) if by == "user" else (R.T, i, u)), similarity, *rest)
        w = g.explain(u, i)
        assert predicted == pytest.approx(w.prediction, rel=1e-14, abs=0)
        assert w.unclipped == pytest.approx(np.nanmean(R[u]) if np.isnan(raw) else raw)
        assert (w.fallback is not None) == np.isnan(raw)
        assert w.fallback or w.base + w.numerator / w.denominator == pytest.approx(raw)
        assert (w.overlaps >= g.min_overlap).all()
        assert 0.1 <= predicted <= 0.5


def test_undefined_and_uncorrelated_neighbours_are_skipped():
    R = [[1, 2, 3, nan], [3, 3, 3, 5], [0.1, 0.1, 0.1, 5], [1, nan, nan, 5], [0.3, 0.7, 0.3, 5]]
    w = Recommender(R, negative=True).explain(0, 3)
    assert (len(w.neighbors), w.fallback, w.prediction) == (0, "user mean", 2)


def test_opposite_similarities_do_not_cancel_in_the_divisor():
    R = [[1, 2, 3, 4, nan], [1, 2, 4, 4, 5], [4, 2, 3, 1, 1]]
    w = Recommender(R, negative=True).explain(0, 4)
    assert w.similarities == pytest.approx([0.9, -0.8], abs=0.05)
    assert 1 <= w.unclipped <= 5


def test_predictions_are_clipped_to_the_scale():
    R = [[4, 5, nan], [1, 2, 5]]
    assert (user_based(R)[0, 2], user_based(R, scale=(0, 6))[0, 2]) == (5, 6)


@pytest.mark.parametrize("by", ["user", "item"])
@pytest.mark.parametrize("k", [None, 1])
def test_fallbacks(by, k):
    g = Recommender([[1, None, None], [None, 4, None], [None, None, None]], by=by, k=k)
    assert g.predictions().tolist() == [[1, 1, 1], [4, 4, 4], [1, 4, 2.5]]
    fallbacks = [g.explain(*cell).fallback for cell in [(0, 2), (2, 0), (2, 2)]]
    assert fallbacks == ["user mean", "item mean", "overall mean"]


def test_a_table_gives_what_its_X_does_and_takes_names():
    table = datasets.critics()
    g = Recommender(table)
    assert g.predictions().tolist() == user_based(table.X).tolist()
    assert g.explain("Toby", "The Night Listener").prediction == pytest.approx(3.2934, abs=5e-5)
    assert g.top("Toby") == g.top(TOBY)


@pytest.mark.parametrize("predict", [user_based, item_based])
def test_the_defaults_beat_each_items_mean(predict):
    """Simulated: user and item biases, latent tastes, and a long tail of rarely rated items."""
    rng = np.random.default_rng(0)
    taste = rng.normal(0, 0.25, (300, 3)) @ rng.normal(0, 1, (3, 200))
    biases = rng.normal(0, 0.45, (300, 1)) + rng.normal(0, 0.45, 200)
    truth = np.round(3.5 + biases + taste + rng.normal(0, 0.7, taste.shape)).clip(1, 5)
    rated = rng.random(truth.shape) < rng.lognormal(0, 0.7, (300, 1)) / np.arange(1, 201) ** 0.45
    hidden = rated & (rng.random(truth.shape) < 0.2)
    R = np.where(rated & ~hidden, truth, nan)
    ours, baseline = (np.mean((p - truth)[hidden] ** 2) for p in (predict(R), np.nanmean(R, 0)))
    assert ours < 0.9 * baseline


def test_pandas_and_pickling():
    R = datasets.critics().X
    g = pickle.loads(pickle.dumps(Recommender(pd.DataFrame(R).astype("Float64"))))
    np.testing.assert_allclose(g.predictions(), user_based(R))


def test_never_holds_all_the_similarities():
    R = np.random.default_rng(0).integers(1, 6, (800, 4))
    tracemalloc.start()
    user_based(R)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 800 * 800 * 8 / 4


@pytest.mark.parametrize(
    ("ratings", "settings", "message"),
    [
        ([[nan, nan]], {}, "at least one rating"),
        ([[1, "good"]], {}, "a number is needed"),
        ([[1, np.inf]], {}, "finite"),
        ([[1, 9]], {"scale": (1, 5)}, "from 1 to 9"),
        ([[1, 2]], {"similarity": "cosine"}, "one of"),
        ([[1, 2]], {"negative": True, "centred": False}, "needs centred=True"),
        ([[1, 2]], {"min_overlap": 0}, "at least 1"),
        ([[1, 2]], {"k": 0}, "k is 0"),
        (LISTED, {}, "look like a list"),
        (LISTED, {"scale": (1, 5)}, "look like a list"),
        ([[*row, 978300760] for row in LISTED], {}, "look like a list"),
        (pd.DataFrame({"user": ["A"], "item": ["x"], "Rating": [5]}), {}, "look like a list"),
        (Table.of([[1, 5], [2, nan]], names=["item", "rating"], ids="AA"), {}, "look like a list"),
        (
            Table.of(LISTED, names=["user", "item", "y"], target="y").X,
            {},
            "is a target",
        ),
        (Table.of([[5, 3], [1, nan]], [4, 2]), {}, "is a target"),
        ([[5, 0], [4, 2]], {}, "if 0 means unrated"),
        ([[5, 0], [4, 2]], {"scale": (1, 5)}, "if 0 means unrated"),
    ],
)
def test_bad_input(ratings, settings, message):
    with pytest.raises(ValueError, match=message):
        user_based(ratings, **settings)
