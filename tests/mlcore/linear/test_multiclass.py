import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import RidgeClassifier
from sklearn.multiclass import OneVsOneClassifier

import mlcore as ml

SCHEMES = [ml.one_versus_all, ml.one_versus_one]


def test_scores_and_votes_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    y = rng.integers(0, 4, 100)
    X = rng.normal(size=(4, 3))[y] + rng.normal(size=(100, 3))
    oracle = RidgeClassifier(alpha=1e-10).fit(X, y)
    g = ml.one_versus_all(ml.regression_classifier, X, y)
    assert_allclose(g.scores(X), oracle.decision_function(X), atol=1e-8)
    assert (g(X) == oracle.predict(X)).all()
    votes = ml.one_versus_one(ml.regression_classifier, X, y).votes(X)
    assert (votes == OneVsOneClassifier(oracle).fit(X, y).decision_function(X).round()).all()


@pytest.mark.parametrize("scheme", SCHEMES)
def test_text_labels_named_columns_transforms_and_pickling(scheme):
    X = pd.DataFrame({"x": [-2.1, -2, 0, 0.1, 2, 2.1], "u": 0}, index=[5, 2, 4, 0, 1, 3])
    y = pd.Series(list("ccaabb"))
    g = scheme(partial(ml.with_polynomial, ml.regression_classifier, Q=2), X, y)
    assert pickle.loads(pickle.dumps(g))(X[["u", "x"]]).tolist() == y.tolist()


def test_one_versus_all_has_probabilities_only_if_its_models_do():
    X, y = [1, 2, 3, 2, 3, 4, 3, 4, 5], list("aaabbbccc")
    g = ml.one_versus_all(ml.prepared(ml.logistic_regression), X, y)
    each = ml.theta(ml.one_versus_all(ml.logistic_regression, X, y).scores(X))
    assert_allclose(g.probability(X), each / each.sum(axis=1, keepdims=True))
    assert not hasattr(ml.one_versus_all(ml.regression_classifier, X, y), "probability")


def test_a_plain_function_is_a_learner_and_ties_go_to_the_earlier_class():
    g = ml.one_versus_all(lambda X, y: lambda X: [-1] * len(X), [1, 2, 3], ["c", "a", "b"])
    assert g([7]).tolist() == ["a"]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_bad_input(scheme):
    with pytest.raises(ValueError, match="2 values for 3 rows"):
        scheme(ml.regression_classifier, [1, 2, 3], [1, 2])
