"""Every learner takes lists, arrays and pandas objects, pickles, prints and suits scikit-learn."""

import inspect
import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler

import mlcore as ml
from mlcore.sklearn_adapter import Classifier, Regressor

RIVALS = {"stump": partial(ml.decision_tree, max_depth=1), "k-NN": ml.knn}

# Each learner, with two values for one setting. The first is used where no search is made.
CLASSIFIERS = [
    (ml.pla, {"max_updates": [20, 1]}),
    (ml.pocket, {"max_updates": [20, 1]}),
    (ml.logistic_regression, {"steps": [20, 1]}),
    (ml.regression_classifier, {"lam": [0, 9]}),
    (ml.naive_bayes, {}),
    (ml.decision_tree, {"max_depth": [3, 1]}),
    (ml.random_forest, {"n_trees": [3, 1]}),
    (ml.adaboost, {"rounds": [4, 1]}),
    (ml.knn, {"k": [3, 1]}),
    (partial(ml.bagging, ml.decision_tree), {"n_models": [3, 1]}),
    (partial(ml.one_versus_all, ml.regression_classifier), {}),
    (partial(ml.one_versus_one, ml.regression_classifier), {}),
    (partial(ml.with_polynomial, ml.regression_classifier), {"Q": [2, 1]}),
    (partial(ml.select_model, RIVALS, error=ml.zero_one_error), {"folds": [2, 3]}),
    (ml.prepared(ml.knn), {"k": [3, 1]}),
]
REGRESSORS = [
    (ml.linear_regression, {}),
    (ml.ridge, {"lam": [0.1, 9]}),
    (ml.lasso, {"lam": [0.1, 9]}),
    (ml.regression_tree, {"max_depth": [3, 1]}),
    (ml.random_forest, {"n_trees": [3, 1]}),
    (ml.gradient_boosting, {"rounds": [3, 1]}),
    (ml.knn, {"k": [3, 1]}),
    (partial(ml.bagging, ml.ridge), {"n_models": [3, 1]}),
    (partial(ml.with_transform, ml.ridge), {"phi": [np.square, np.sin]}),
]
CASES = [(Classifier, *case) for case in CLASSIFIERS] + [(Regressor, *case) for case in REGRESSORS]


def name_of(learn):
    return getattr(getattr(learn, "func", learn), "__name__", "prepared")


each_learner = pytest.mark.parametrize(
    ("kind", "learn", "grid"), CASES, ids=[f"{c[0].__name__}-{name_of(c[1])}" for c in CASES]
)


def sample(kind):
    rng = np.random.default_rng(0)
    X, new = rng.normal(size=(2, 30, 3))
    score = X @ [3, -1, 0.2] + rng.normal(size=30)
    return X, np.where(score > 0, "是", "no") if kind is Classifier else score, new


def first(grid):
    return {name: values[0] for name, values in grid.items()}


def test_no_learner_is_missing_from_the_list():
    """A learner takes X and y, and returns something that can be called."""

    def is_learner(function):
        signature = inspect.signature(function, eval_str=True)
        result = signature.return_annotation
        gives_g = inspect.isclass(result) and "__call__" in dir(result)
        return {"X", "y"} <= set(signature.parameters) and gives_g

    found = {name for name, f in inspect.getmembers(ml, inspect.isfunction) if is_learner(f)}
    assert found | {"prepared"} == {name_of(learn) for _, learn, _ in CASES}


@each_learner
def test_lists_arrays_and_frames_agree(kind, learn, grid):
    X, y, new = sample(kind)
    learn, shuffled = partial(learn, **first(grid)), np.random.default_rng(1).permutation
    wanted = learn(X, y)(new).tolist()
    assert len(set(wanted)) > 1 and (kind is Regressor or set(wanted) == set(y))
    assert learn(X.tolist(), y.tolist())(new.tolist()).tolist() == pytest.approx(wanted)

    frame, new_frame = (pd.DataFrame(A, shuffled(30), list("abc")) for A in (X, new))
    target = pd.Series(y, shuffled(30))
    for labels in [target, target.astype("category")] if kind is Classifier else [target]:
        g = learn(frame, labels)
        for rows in (new_frame, new_frame.assign(extra="text")[["c", "extra", "a", "b"]], new):
            assert g(rows).tolist() == pytest.approx(wanted)
    with pytest.raises(ValueError, match=r"lacks the columns \['b'\]"):
        g(new_frame.rename(columns={"b": "B"}))


@each_learner
def test_a_hypothesis_pickles_and_prints_briefly(kind, learn, grid):
    X, y, new = sample(kind)
    g = learn(X, y, **first(grid))
    copy = pickle.loads(pickle.dumps(g))
    assert copy(new).tolist() == g(new).tolist() and repr(copy) == repr(g)
    assert len(repr(g)) < 800 and " at 0x" not in repr(g)


@each_learner
def test_the_adapter_gives_what_the_learner_does(kind, learn, grid):
    X, y, new = sample(kind)
    folds = KFold(2)
    scoring = "accuracy" if kind is Classifier else "neg_mean_squared_error"

    def by_hand(train, test, settings):
        scale = MinMaxScaler().fit(X[train]).transform
        said = learn(scale(X[train]), y[train], **settings)(scale(X[test]))
        return np.mean(said == y[test]) if kind is Classifier else -ml.squared_error(said, y[test])

    pipeline = Pipeline([("scale", MinMaxScaler()), ("g", kind(learn, **first(grid)))])
    found = cross_val_score(pipeline, X, y, cv=folds, scoring=scoring)
    assert found == pytest.approx([by_hand(*rows, first(grid)) for rows in folds.split(X)])

    choices = {f"g__{name}": values for name, values in grid.items()}
    search = GridSearchCV(pipeline, choices, cv=folds, scoring=scoring).fit(X, y)
    last = {name: values[-1] for name, values in grid.items()}
    wanted = np.mean([by_hand(*rows, last) for rows in folds.split(X)])
    assert search.cv_results_["mean_test_score"][-1] == pytest.approx(wanted)
    assert search.predict(new).shape == (30,)
