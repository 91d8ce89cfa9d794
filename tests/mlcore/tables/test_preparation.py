import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

import mlcore as ml
from mlcore import (
    cross_validate,
    datasets,
    fold_steps,
    knn,
    one_hot,
    prepared,
    range_scaler,
)


def test_preparation_comes_from_the_training_rows_alone():
    g = prepared(knn, k=1)([[0, "a"], [2, "b"], [None, "b"], [10, None]], [0, 1, 1, 0])
    g = pickle.loads(pickle.dumps(g))
    assert g.features([[None, "new"], [20, None]]).tolist() == [[0.2, 0, 0], [2, 0, 1]]
    with pytest.raises(ValueError, match="held only numbers"):
        g([["big", "a"]])


def test_cross_validation_on_mixed_columns():
    table = datasets.penguins()
    errors = cross_validate(
        prepared(knn, k=3), table.X, table.y, folds=5, error=lambda g, y: (g != y).mean()
    )
    assert errors.mean() < 0.1


def test_each_fold_is_prepared_as_scikit_learn_prepares_its_training_rows():
    X = np.random.default_rng(0).lognormal(size=(40, 3))
    X[::3, 0] = X[1::4, 2] = np.nan
    for fold in fold_steps(prepared(knn), X, np.arange(40) / 2, folds=4):
        theirs = make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler()).fit(X[fold.train])
        assert fold.g.features(X) == pytest.approx(theirs.transform(X))


def test_a_row_is_prepared_alike_alone_and_in_company():
    table = datasets.penguins()
    g = prepared(knn)(table.X[100:], table.y[100:])
    alone = [g.features(table.X[[n]])[0] for n in range(12)]
    np.testing.assert_array_equal(alone, g.features(table.X[:12]))


def test_one_hot_agrees_with_scikit_learn_and_names_its_columns():
    frame = pd.DataFrame({"sky": ["sun", "rain", "sun"], "wind": ["no", "yes", "no"]})
    new = pd.DataFrame({"sky": ["snow", "rain"], "wind": ["yes", "no"]})
    theirs = OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(frame)
    encode = one_hot(frame)
    assert encode(new[["wind", "sky"]]).tolist() == theirs.transform(new).tolist()
    assert encode.names == ("sky=rain", "sky=sun", "wind=no", "wind=yes")


def test_settings_reach_the_learner_and_scaling_can_be_left_out():
    g = prepared(knn, scale=False, k=1, p=1)([0, 10, 20], list("abb"), k=3)
    assert (g.g.k, g.g.p, g.features([20]).tolist()) == (3, 1, [[20]])


def test_a_column_of_names_is_refused_before_it_fills_the_memory():
    names = [f"n{n}" for n in range(8000)]
    with pytest.raises(ValueError, match="8,000 levels"):
        one_hot(names)(names)


@pytest.mark.parametrize("learn", [ml.ridge, ml.lasso, partial(ml.ridge, lam=9)])
def test_a_prepared_penalty_does_not_shrink_the_mean(learn):
    X, y = [[1, "a"], [2, "b"], [3, "a"], [4, "c"], [5, "a"]], np.arange(1001, 1006)
    g = prepared(learn)(X, y)
    assert g(X).mean() == pytest.approx(1003)
    assert g(X) == pytest.approx(prepared(learn)(X, y - 1000)(X) + 1000)


def test_a_given_penalty_is_kept():
    g = prepared(ml.ridge, penalty=[1, 1])([0, 1], [1001, 1005])
    assert g.g.w == pytest.approx(ml.ridge([0, 1], [1001, 1005]).w)


def test_one_versus_all_is_the_same_with_the_preparation_inside_or_outside():
    birds = datasets.penguins()
    inside = ml.one_versus_all(prepared(ml.regression_classifier), birds.X, birds.y)
    outside = prepared(partial(ml.one_versus_all, ml.regression_classifier))(birds.X, birds.y)
    assert inside.scores(birds.X) == pytest.approx(outside.scores(birds.X))


def test_scaler_agrees_with_sklearn_on_new_data():
    X, new = np.random.default_rng(0).normal(size=(2, 20, 3))
    np.testing.assert_allclose(range_scaler(X)(new), MinMaxScaler().fit(X).transform(new))


def test_scaler_matches_names_and_zeroes_a_constant_column():
    scale = range_scaler(pd.DataFrame({"a": [1, 3], "b": [7, 7]}))
    assert scale(pd.DataFrame({"b": [9], "a": [5]})).tolist() == [[2, 0]]
