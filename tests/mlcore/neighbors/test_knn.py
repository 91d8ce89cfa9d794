import pickle
import tracemalloc
from math import inf

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from mlcore import cosine, datasets, knn, mahalanobis, manhattan, range_scaler


def test_kellehers_athletes():
    table, q = datasets.athletes(), [[6.75, 3]]
    X, y = table.X[:20], table.y[:20]
    assert [knn(X, y, k=k)(q)[0] for k in (1, 3, 5)] == ["yes", "no", "no"]
    found = knn(X, y, k=5).neighbors(q)
    assert (found.indices[0] + 1).tolist() == [18, 12, 10, 20, 9]
    assert found.distances[0] == pytest.approx([1.2748, 1.82, 2.6101, 2.7951, 2.9262], abs=5e-5)
    assert found.votes.tolist() == [[3, 2]]
    order = (knn(X, y, k=20).neighbors(q).indices[0] + 1).tolist()
    assert order[order.index(7) + 1] == 16


def test_scaling_flips_kellehers_customer():
    table, q = datasets.salary_age(), [[56000, 35]]
    scale = range_scaler(table.X)
    assert knn(table.X, table.y)(q)[0] == "yes"
    assert knn(scale(table.X), table.y)(scale(q))[0] == "no"


@pytest.mark.parametrize("p", [1, 2, 3, inf])
@pytest.mark.parametrize("k", [1, 7])
def test_agrees_with_sklearn(p, k):
    rng = np.random.default_rng(0)
    X, Q, y = rng.normal(size=(900, 4)), rng.normal(size=(600, 4)), rng.normal(size=900)
    np.testing.assert_allclose(
        knn(X, y, k=k, p=p)(Q), KNeighborsRegressor(k, p=p).fit(X, y).predict(Q)
    )
    expected = KNeighborsClassifier(k, p=p).fit(X, y > 0).predict(Q)
    assert (knn(X, y > 0, k=k, p=p)(Q) == expected).all()


@pytest.mark.parametrize("p", [1, 2, 3])
@pytest.mark.parametrize(
    ("unit", "offset"), [(0.1, 0), (0.01, 56000), (0.1, 1.7e9), (1, 1.7e12), (1e200, 0)]
)
def test_ties_go_as_in_exact_arithmetic(p, unit, offset):
    X, Q = np.random.default_rng(0).integers(-9, 9, size=(2, 300, 2))
    exact = (np.abs(X - Q[:, None]) ** p).sum(axis=2).argsort(axis=1, kind="stable")
    g = knn(X * unit + offset, np.zeros(300), k=6, p=p)
    assert (g.neighbors(Q * unit + offset).indices == exact[:, :6]).all()


def test_a_far_outlier_does_not_blur_near_points():
    assert knn([1e12, 1.002, 1.001, 1.003], list("abcd"))([1])[0] == "c"


def test_a_tied_vote_goes_to_the_nearest_of_the_tied_classes():
    assert knn([1, 2, 3, 4, 5], list("bcaac"), k=5)([0])[0] == "c"


@pytest.mark.parametrize(
    ("y", "task", "expected"),
    [
        ([1.0, 1.0, -1.0], "auto", 1),
        ([0, 1, 1], "auto", 1),
        ([0, 7, 7], "auto", 7),
        ([0.5, 0.5, 2], "auto", 1),
        ([1, 1, 4], "regression", 2),
        ([800, 900, 1300], "classification", 800),
    ],
)
def test_classes_are_told_from_numbers(y, task, expected):
    assert knn(range(len(y)), y, k=3, task=task)([0])[0] == expected


@pytest.mark.parametrize("y", [[5, 1, 3], [5.0, 1.0, 3.0], [-1, 1, 0], [800, 900, 1300]])
def test_whole_numbers_need_a_task_where_the_answer_would_differ(y):
    with pytest.raises(ValueError, match="task="):
        knn(range(3), y, k=3)
    assert knn(range(3), y, k=1)([0])[0] == y[0]
    assert knn(range(3), pd.Series(y, dtype="category"), k=3)([0])[0] == y[0]


def test_counts_are_never_put_to_a_vote_unasked():
    counts = [0, 0, 1, 5, 9, 2, 3, 8, 7, 4]
    with pytest.raises(ValueError, match="task="):
        knn(range(10), counts, k=3)
    assert knn(range(10), counts, k=3, task="regression")([[4]])[0] == pytest.approx(16 / 3)


def test_weights_agree_with_sklearn():
    rng = np.random.default_rng(0)
    X, Q, y = rng.normal(size=(90, 3)), rng.normal(size=(60, 3)), rng.normal(size=90)
    for model, target in (KNeighborsRegressor, y), (KNeighborsClassifier, y.round().astype(str)):
        expected = model(9, weights=lambda d: 1 / d**2).fit(X, target).predict(Q)
        assert knn(X, target, k=9, weighted=True)(Q).tolist() == pytest.approx(expected.tolist())


def test_one_near_row_outweighs_two_far_ones_and_exact_matches_alone_count():
    found = knn([1, 2, 4], list("abb"), k=3, weighted=True).neighbors([0])
    assert (found.votes.tolist(), found.prediction[0]) == ([[1, 1 / 4 + 1 / 16]], "a")
    assert knn([1, 1, 2], [0.5, 1.5, 9], k=3, weighted=True)([1])[0] == 1


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_a_weighted_vote_does_not_depend_on_the_unit(unit):
    assert knn(np.array([2, 2.1, 2.2]) * unit, list("abb"), k=3, weighted=True)([0])[0] == "b"


@pytest.mark.parametrize("metric", ["cosine", "mahalanobis", "cityblock"])
def test_any_distance_finds_the_neighbours_that_scipy_does(metric):
    X, Q = np.split(np.random.default_rng(0).normal(size=(50, 3)) * [1, 10, 100], [40])
    S = np.cov(np.vstack([Q, X]).T)
    distance = {
        "cosine": lambda a, b: 1 - cosine(a, b),
        "mahalanobis": lambda a, b: mahalanobis(a, b, S),
        "cityblock": lambda a, b: sum(abs(a - b)),
    }[metric]
    found, D = knn(X, X[:, 0], k=4, distance=distance).neighbors(Q), cdist(Q, X, metric)
    assert found.indices.tolist() == D.argsort()[:, :4].tolist()
    np.testing.assert_allclose(found.distances, np.sort(D)[:, :4])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"distance": cosine}, "is a similarity"),
        ({"distance": "cosine"}, "needs to be a function"),
        ({"distance": manhattan, "p": 1}, "without p"),
        ({"distance": lambda a, b: sum(a - b)}, "gave -2"),
        ({"distance": lambda a, b: np.nan}, "gave nan"),
    ],
)
def test_what_is_not_a_distance_is_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        knn([[1, 0], [1, 2]], ["a", "b"], **settings)


def test_pandas_and_pickling():
    X = pd.DataFrame({"a": [0, 9], "b": [9, 0]}, index=[5, 2])
    g = pickle.loads(pickle.dumps(knn(X, pd.Series(["up", "down"], index=[2, 5]))))
    assert g(X[["b", "a"]]).tolist() == ["up", "down"]
    assert repr(g) == f"KNN(k=1, p=2.0, weighted=False, classes={g.classes!r})"


def test_keeps_its_own_copy():
    X, y = np.array([0.0, 1]), np.array([0.5, 1.5])
    g = knn(X, y)
    X[:], y[:] = 9, 9
    assert g([1])[0] == 1.5


@pytest.mark.parametrize("p", [1, 2])
def test_never_holds_all_the_distances(p):
    X = np.random.default_rng(0).normal(size=(4000, 2))
    tracemalloc.start()
    knn(X, X[:, 0], k=3, p=p)(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4000 * 4000 * 8 / 4


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"k": 3}, "from 1 to 2"),
        ({"p": 0}, "p is 0"),
        ({"task": "vote"}, "one of"),
        ({"task": "regression"}, "a number is needed"),
    ],
)
def test_bad_input(settings, message):
    with pytest.raises(ValueError, match=message):
        knn([0, 1], ["a", "b"], **settings)


def test_staged_answers_are_those_of_each_smaller_k():
    rng = np.random.default_rng(0)
    X, y, ks = rng.integers(4, size=(60, 2)), rng.integers(3, size=60), [1, 2, 5, 12]  # many ties
    for task in ("classification", "regression"):
        expected = [knn(X, y, k=k, task=task)(X).tolist() for k in ks]
        assert knn(X, y, k=12, task=task).staged(X, ks).tolist() == expected
    with pytest.raises(ValueError, match="from 1 to 3"):
        knn(X, y, k=3, task=task).staged(X, [4])
