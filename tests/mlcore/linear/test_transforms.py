import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.polynomial.legendre import legvander
from numpy.testing import assert_allclose
from sklearn.preprocessing import PolynomialFeatures

import mlcore as ml


@pytest.mark.parametrize(
    ("Q", "d", "size"), [(2, 2, 6), (3, 2, 10), (10, 2, 66), (50, 2, 1326), (10, 10, 184756)]
)
def test_worked_dimensions(Q, d, size):
    """Lin, Machine Learning Foundations."""
    assert ml.polynomial_dimension(np.int8(Q), d) == size
    assert ml.polynomial_transform(np.ones((1, d)), Q).shape == (1, size - 1)


@pytest.mark.parametrize(("Q", "d"), [(1, 1), (7, 1), (2, 2), (4, 3)])
def test_batches_agree_with_scikit_learn(Q, d):
    X = np.random.default_rng(0).normal(size=(2, 5, d))
    oracle = PolynomialFeatures(Q, include_bias=False)
    assert_allclose(ml.polynomial_transform(X, Q), [oracle.fit_transform(A) for A in X])
    assert (ml.polynomial_exponents(Q, d) == oracle.powers_).all()


def test_term_names():
    assert ml.polynomial_terms(2, 2) == ["x₁", "x₂", "x₁²", "x₁·x₂", "x₂²"]
    assert ml.polynomial_terms(12, ["h2o"])[-1] == "h2o¹²"


def test_legendre_features_agree_with_numpy():
    x = np.linspace(-1, 1, 12)
    for Q in 0, 1, 100:
        assert_allclose(ml.legendre_basis(x, Q), legvander(x, Q), atol=1e-12)
        assert_allclose(ml.legendre_transform(x, Q), legvander(x, Q)[:, 1:], atol=1e-12)
    assert_allclose(ml.legendre_transform([[0.5, 1]], 2), [[0.5, 1, -0.125, 0.5, 1]])


def test_e_in_never_rises_with_the_degree_and_either_basis_gives_the_same_fit():
    rng = np.random.default_rng(0)
    X, y = rng.uniform(-1, 1, (30, 2)), rng.normal(size=30)
    fits = [ml.with_polynomial(ml.linear_regression, X, y, Q=Q)(X) for Q in range(9)]
    assert_allclose(fits[0], y.mean())
    assert (np.diff([ml.squared_error(fit, y) for fit in fits]) < 1e-12).all()
    assert_allclose(ml.with_polynomial(ml.linear_regression, X, y, Q=4, legendre=True)(X), fits[4])


@pytest.mark.parametrize(("low", "high"), [(0, 1), (-1, 1), (0, 100), (1990, 2025)])
@pytest.mark.parametrize("legendre", [False, True])
def test_least_squares_is_right_up_to_degree_20_wherever_x_lies(low, high, legendre):
    rng = np.random.default_rng(0)
    x, y = rng.uniform(low, high, 60), rng.normal(size=60)
    for Q in range(21):
        g = ml.with_polynomial(ml.linear_regression, x, y, Q=Q, legendre=legendre)
        exact = np.polynomial.Legendre.fit(x, y, Q)
        assert_allclose(pickle.loads(pickle.dumps(g))(x[:40]), exact(x[:40]), atol=1e-3)


def test_x_is_not_rescaled_without_need_nor_under_a_penalty():
    x = np.linspace(0, 1, 60)
    y = 1 + 2 * x - 3 * x**2
    assert_allclose(ml.with_polynomial(ml.linear_regression, x, y, Q=2).w, [1, 2, -3])
    plain = ml.ridge(ml.polynomial_transform(x, 20), y)
    assert_allclose(ml.with_polynomial(ml.ridge, x, y, Q=20).w, plain.w)


def test_squares_separate_a_centre_from_its_ring():
    X = pd.DataFrame({"a": [0, 2, -2, 0, 0], "b": [0, 0, 0, 3, -3]})
    y = ["in", "out", "out", "out", "out"]
    g = pickle.loads(pickle.dumps(ml.with_transform(ml.logistic_regression, X, y, phi=np.square)))
    assert g(X[["b", "a"]]).tolist() == y
    assert_allclose(g.probability(X), ml.theta(ml.with_bias(X**2) @ g.w))
    assert "0x" not in repr(g)


def test_a_transformed_hypothesis_has_only_what_its_inner_one_has():
    X, y = [-2, -1, 0, 1, 2], list("abcba")
    tree, soft = (ml.with_polynomial(f, X, y) for f in (ml.decision_tree, ml.softmax_regression))
    assert not hasattr(tree, "score") and not hasattr(tree, "w")
    assert not hasattr(ml.with_polynomial(ml.ridge, X, X), "probability")
    assert soft.classes[soft.scores(X).argmax(axis=1)].tolist() == y


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.polynomial_transform(np.ones((1, 64)), 10), "limit is 200,000"),
        (lambda: ml.polynomial_transform(np.ones((1000, 10)), 10), "limit is 50,000"),
        (lambda: ml.polynomial_exponents(200, 10**6), "lower degree"),
        (lambda: ml.polynomial_transform([1e200], 2), "scale it first"),
        (lambda: ml.polynomial_transform([1], 1.5), "Q is 1.5"),
        (lambda: ml.legendre_transform([], 2), "empty"),
        (lambda: ml.legendre_basis([np.nan], 2), "nan"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
