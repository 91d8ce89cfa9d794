import pickle
import tracemalloc
from math import inf

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from mlcore import datasets, knn, range_scaler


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


@pytest.mark.parametrize(
    ("y", "guess", "expected"),
    [
        ([5, 1, 3], "take a vote", 5),
        ([5.0, 1.0, 3.0], "average", 3),
        ([-1, 1, 1, 0, 0], "take a vote", 1),
        ([30, 30, 10, 10, 20, 20], "take a vote", 30),
        ([30, 30, 15, 15, 20], "average", 25),
        ([100, 100, 400], "take a vote", 100),
        ([800, 900, 1300], "average", 1000),
    ],
)
def test_a_guess_about_whole_numbers_is_never_silent(y, guess, expected):
    with pytest.warns(UserWarning, match=f"should {guess}.*task="):
        assert knn(range(len(y)), y, k=3)([0])[0] == expected
    assert knn(range(len(y)), y, k=1)([0])[0] == y[0]


def test_pandas_and_pickling():
    X = pd.DataFrame({"a": [0, 9], "b": [9, 0]}, index=[5, 2])
    g = pickle.loads(pickle.dumps(knn(X, pd.Series(["up", "down"], index=[2, 5]))))
    assert g(X[["b", "a"]]).tolist() == ["up", "down"]
    assert repr(g) == "KNN(k=1, p=2, 2 rows, predicting by a vote on 2 classes)"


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
        knn(X, y, k=3).staged(X, [4])
