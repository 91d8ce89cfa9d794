"""Naive Bayes against scikit-learn, and on columns that have no spread."""

import tracemalloc

import numpy as np
import pytest
from pytest import approx
from sklearn.naive_bayes import GaussianNB

from mlcore import naive_bayes


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_scikit_learn_on_three_unequal_classes(seed):
    rng = np.random.default_rng(seed)
    kind = np.repeat([0, 1, 2], [30, 12, 6])
    X, y = rng.normal(kind[:, None], 1 + kind[:, None], (48, 4)), np.array(["a", "b", "是"])[kind]
    new, g, theirs = rng.normal(1, 2, (200, 4)), naive_bayes(X, y), GaussianNB(var_smoothing=0)
    assert g.score(new) == approx(theirs.fit(X, y).predict_joint_log_proba(new))
    assert g(new).tolist() == theirs.predict(new).tolist()


def test_a_constant_column_changes_nothing():
    x, y, new = [1, 2, 4, 7, 9], [0, 0, 0, 1, 1], np.linspace(0, 10, 21)
    g = naive_bayes([[v, 0.1] for v in x], y)
    assert g([[v, 5] for v in new]).tolist() == naive_bayes(x, y)(new).tolist()


def test_a_class_of_one_row_claims_only_its_own_value():
    assert naive_bayes([1, 2, 3, 9], list("aaab"))([2, 8.9, 9]).tolist() == ["a", "a", "b"]


def test_text_and_missing_cells_are_refused():
    with pytest.raises(ValueError, match="a number is needed"):
        naive_bayes([["hot"], ["cold"]], [0, 1])
    with pytest.raises(ValueError, match="missing values"):
        naive_bayes([[1], [None]], [0, 1])


def test_predicting_never_holds_a_copy_of_X_for_each_class():
    X = np.random.default_rng(0).normal(size=(2000, 50))
    g = naive_bayes(X, np.arange(2000) % 20)
    tracemalloc.start()
    g(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * X.nbytes
