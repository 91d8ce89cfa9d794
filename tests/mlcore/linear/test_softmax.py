import numpy as np
import pytest
from numpy.testing import assert_allclose

import mlcore as ml
from tests.mlcore.linear.oracle import unpenalised


@pytest.mark.parametrize("K", [2, 4])
def test_the_minimum_is_scikit_learns_in_any_units(K):
    rng = np.random.default_rng(0)
    y = rng.integers(0, K, 200)
    X = rng.normal(size=(K, 3))[y] + 2 * rng.normal(size=(200, 3))
    oracle = unpenalised(tol=1e-12, max_iter=1000).fit(X, y)
    for given in X, np.column_stack([X * [1e5, 1, 1e-5] + 50, X[:, 1]]):
        g = ml.softmax_regression(given, y)
        assert_allclose(g.probability(given), oracle.predict_proba(X), atol=1e-6)
        assert g.stopped == "at the minimum" and (g(given) == oracle.predict(X)).all()


def test_one_step_by_hand():
    g = ml.softmax_regression([-1, 0, 1], list("abc"), eta=0.3, steps=1)
    assert_allclose(g.w, [[0, -0.1], [0, 0], [0, 0.1]], atol=1e-15)


def test_separable_classes():
    X, y = [10, 20, 30, 40, 50, 60], list("aabbcc")
    g = ml.softmax_regression(X, y)
    assert g(X).tolist() == y and "are separable" in repr(g)
    g = ml.softmax_regression([1, 1, 1, 5, 5], list("aabcd"))
    assert_allclose(g.probability([1, 5]), [[2 / 3, 1 / 3, 0, 0], [0, 0, 0.5, 0.5]], atol=1e-6)
    assert "partly separable" in g.stopped


def test_too_many_classes():
    with pytest.raises(ValueError, match="number of classes in y is 101"):
        ml.softmax_regression(range(101), range(101))
