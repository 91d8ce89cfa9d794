"""What holds for every learner and wrapper: its inputs, its task, its scores and scikit-learn."""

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
    (ml.softmax_regression, {"steps": [20, 1]}),
    (ml.regression_classifier, {"lam": [0, 9]}),
    (ml.naive_bayes, {}),
    (ml.decision_stump, {}),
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
    return getattr(learn, "func", learn).__name__.lstrip("_")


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


def as_table(X, names):
    lines = [names, *(map(str, row) for row in X.tolist())]
    return ml.read_table("\n".join(map(",".join, lines)), target=None)


WRAPPERS = {
    "prepared": lambda learn: ml.prepared(learn, scale=False),
    "selected": lambda learn: partial(ml.select_model, {"only": learn}, folds=2),
    "transformed": lambda learn: partial(ml.with_transform, learn, phi=np.positive),
}


@each_learner
@pytest.mark.parametrize("way", ["plain", "fold", *WRAPPERS])
def test_a_table_is_matched_by_name(kind, learn, grid, way):
    X, y, new = sample(kind)
    learn = WRAPPERS.get(way, partial)(partial(learn, **first(grid)))

    def fit(X):
        return ml.hold_out(learn, X, y).g if way == "fold" else learn(X, y)

    g, wanted = fit(as_table(X, "abc").X), fit(X)(new).tolist()
    turned = as_table(new[:, [2, 0, 1]], "cab").X
    extra = as_table(np.column_stack([X[:, 0], turned]), "zcab").X
    for rows in turned, extra, pd.DataFrame(turned, columns=list("cab")), new, ml.Table.of(new).X:
        assert g(rows).tolist() == pytest.approx(wanted)
    with pytest.raises(ValueError, match=r"lacks the columns \['b'\]"):
        g(as_table(new, "aBc").X)


@each_learner
def test_new_cells_are_read_as_the_training_cells_were(kind, learn, grid):
    doors = ["5more", "2", "4"] * 4
    y = list("aab") * 4 if kind is Classifier else [0.5, 1.5, 9.5] * 4
    train, new = as_table(np.array([doors]).T, ["doors"]), ml.read_table("doors\n2\n4", target=None)
    learners = [ml.prepared(learn, **first(grid))]
    if name_of(learn) in ("decision_tree", "regression_tree", "random_forest", "adaboost"):
        learners.append(partial(learn, **first(grid)))
    assert new.kinds == ("number",)
    for learner in learners:
        g = learner(train.X, y)
        assert g(new.X).tolist() == g(["2", "4"]).tolist() != g(["unseen"] * 2).tolist()


@each_learner
@pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)
def test_a_wrapper_has_what_its_g_has_and_no_more(kind, learn, grid, wrap):
    X, y, new = sample(kind)
    learn = partial(learn, **first(grid))
    g, wrapped = learn(X, y), pickle.loads(pickle.dumps(wrap(learn)(X, y)))
    np.testing.assert_array_equal(wrapped.classes, g.classes)
    assert (g.classes is None) == (kind is Regressor)
    for name in "score", "scores", "probability", "votes":
        assert hasattr(wrapped, name) == hasattr(g, name)
        if hasattr(g, name):
            assert getattr(wrapped, name)(new) == pytest.approx(getattr(wrapped.g, name)(new))


@each_learner
def test_whole_numbers_are_never_guessed_at(kind, learn, grid):
    X, y, _ = sample(kind)
    learn = partial(learn, **first(grid))
    if kind is Classifier:
        y, task, error = np.where(y == "no", 3, 70), "classification", ml.zero_one_error
    else:
        y, task, error = y.round(), "regression", ml.squared_error
    run = partial(ml.cross_validate, lambda X, y: learn(X, y), X, y, folds=2)
    wanted = run(error=error).tolist()
    assert run(task=task).tolist() == wanted
    if kind is Regressor and learn.func in (ml.knn, ml.random_forest):
        for call in run, partial(learn, X, y):
            with pytest.raises(ValueError, match="task="):
                call()
        assert learn(X, pd.Series(y, dtype="category")).classes is not None
    else:
        assert run().tolist() == wanted


@each_learner
def test_nullable_values_are_read_and_dates_are_refused(kind, learn, grid):
    X, y, new = sample(kind)
    learn, frame = partial(learn, **first(grid)), pd.DataFrame(X).convert_dtypes()
    assert learn(frame.values, y)(new).tolist() == pytest.approx(learn(X, y)(new).tolist())
    frame.iloc[0, 0], X[0, 0] = pd.NA, np.nan
    ours, plain = (ml.prepared(learn)(rows, y)(new).tolist() for rows in (frame.values, X))
    assert ours == plain
    with pytest.raises(ValueError, match="dates"):
        learn(pd.DataFrame({"day": pd.date_range("2024-01-01", periods=30)}), y)


@pytest.mark.parametrize(("learn", "grid"), CLASSIFIERS, ids=[name_of(c[0]) for c in CLASSIFIERS])
def test_plus_and_minus_come_back_the_right_way_round(learn, grid):
    X, y, _ = sample(Classifier)
    y = np.where(y == "no", "−", "+")
    g = learn(X, y, **first(grid))
    assert np.mean(g(X) == y) > 0.7
    if hasattr(g, "score") and g.score(X).ndim == 1:
        assert (g.score(X) > 0).tolist() == (g(X) == "+").tolist()


@pytest.mark.parametrize(("learn", "grid"), CLASSIFIERS, ids=[name_of(c[0]) for c in CLASSIFIERS])
@pytest.mark.parametrize("names", ["−+", "ba"])
def test_the_adapter_has_probabilities_where_g_has(learn, grid, names):
    X, y, _ = sample(Classifier)
    y = np.where(y == "no", *names)
    model = Classifier(learn, **first(grid)).fit(X, y)
    assert hasattr(model, "predict_proba") == hasattr(model.g_, "probability")
    if hasattr(model, "predict_proba"):
        p = model.predict_proba(X)
        assert p.sum(axis=1) == pytest.approx(np.ones(30))
        assert model.classes_[p.argmax(axis=1)].tolist() == model.predict(X).tolist()
