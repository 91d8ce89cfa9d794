from functools import partial

import numpy as np
import pandas as pd
import pytest

import mlcore as ml
from mlcore.tasks import task_of

COUNTS = [0, 0, 1, 5, 9, 2, 3, 8, 7, 4]
X = list(range(10))


def three_nn(X, y):
    return ml.knn(X, y, k=3)


def own_nearest(X, y):
    return lambda new: y[abs(np.subtract.outer(np.ravel(new), np.ravel(X))).argmin(axis=1)]


def own_mean(X, y):
    return lambda new: np.full(len(new), np.mean(y))


# Each gives something that can be compared, from a learner, y and settings.
EXPERIMENTS = {
    "hold_out": lambda learn, y, **s: ml.hold_out(learn, X, y, K=4, **s).error,
    "cross_validate": lambda learn, y, **s: ml.cross_validate(learn, X, y, folds=5, **s).tolist(),
    "leave_one_out": lambda learn, y, **s: ml.leave_one_out(learn, X, y, **s).tolist(),
    "select_model": lambda learn, y, **s: ml.select_model({0: learn}, X, y, **s).errors,
    "the winner": lambda learn, y, **s: ml.select_model({0: learn}, X, y, **s)(X).tolist(),
    "bagging": lambda learn, y, **s: ml.bagging(learn, X, y, **s)(X).tolist(),
    "nested": lambda learn, y, **s: ml.leave_one_out(
        partial(ml.bagging, ml.prepared(learn), n_models=3), X, y, **s
    ).tolist(),
}
each_experiment = pytest.mark.parametrize("run", EXPERIMENTS.values(), ids=EXPERIMENTS)


@pytest.mark.parametrize(
    ("y", "task"),
    [
        (list("abc"), "classification"),
        ([True, False], "classification"),
        ([3.0, 700.0, 3.0], "classification"),
        (pd.Series([1, 2, 3], dtype="category"), "classification"),
        (pd.Categorical([1, 2, 3]), "classification"),
        (pd.DataFrame({"y": [1, 2, 3]}, dtype="category"), "classification"),
        ([0.5, 1.0], "regression"),
        ([0, 1, 2], "auto"),
        (pd.Series([1, 2, 3], name="category"), "auto"),
        (pd.DataFrame({"category": [1, 2, 3]}), "auto"),
    ],
)
def test_the_rule(y, task):
    assert task_of(y) == task


@each_experiment
@pytest.mark.parametrize("learn", [ml.knn, three_nn, own_nearest])
def test_whole_numbers_need_a_task(run, learn):
    with pytest.raises(ValueError, match=r'task="classification".*task="regression"'):
        run(learn, COUNTS)


@each_experiment
@pytest.mark.parametrize(
    ("y", "said", "task"),
    [
        (COUNTS, {"task": "regression"}, "regression"),
        (COUNTS, {"task": "classification"}, "classification"),
        (pd.Series(COUNTS, dtype="category"), {}, "classification"),
        ([0, 1, 0, 1, 1, 0, 0, 1, 0, 0.5], {}, "regression"),
        ([0, 1, 0, 1, 1, 0, 0, 1, 0, 7], {"task": "regression"}, "regression"),
    ],
)
def test_every_fold_and_sample_has_the_task_of_the_whole(run, y, said, task):
    assert run(three_nn, y, **said) == run(partial(ml.knn, k=3, task=task), y)


@each_experiment
@pytest.mark.parametrize(
    ("learn", "task"),
    [
        (ml.linear_regression, "regression"),
        (partial(ml.gradient_boosting, rounds=2), "regression"),
        (partial(ml.with_polynomial, ml.regression_tree), "regression"),
        (own_mean, "regression"),
        (ml.decision_tree, "classification"),
        (partial(ml.one_versus_all, three_nn), "classification"),
    ],
)
def test_a_learner_may_settle_the_task(run, learn, task):
    assert run(learn, COUNTS) == run(learn, COUNTS, task=task)


@pytest.mark.parametrize(
    ("error", "task"), [(ml.zero_one_error, "classification"), (ml.squared_error, "regression")]
)
@pytest.mark.parametrize("learn", [three_nn, own_nearest])
def test_the_error_measure_may_settle_the_task(learn, error, task):
    run = EXPERIMENTS["leave_one_out"]
    assert run(learn, COUNTS, error=error) == run(learn, COUNTS, task=task)


def test_an_error_of_your_own_needs_a_task_only_if_the_predictions_do():
    def worst(predicted, y):
        return max(abs(predicted - y))

    assert ml.leave_one_out(ml.knn, [0, 1, 3], [1, 5, 7], error=worst).tolist() == [4, 4, 2]
    with pytest.raises(ValueError, match="task="):
        ml.leave_one_out(three_nn, X, COUNTS, error=worst)


def test_an_exact_line_needs_no_task():
    assert ml.leave_one_out(ml.ridge, [0, 0, 0], [0, 0, 0]).tolist() == [0, 0, 0]
    assert ml.leave_one_out(ml.linear_regression, X, X).max() < 1e-20


def test_a_regression_is_not_judged_by_its_count_of_mistakes():
    with pytest.raises(ValueError, match="predicts numbers"):
        ml.cross_validate(ml.regression_tree, X, COUNTS, task="classification")


def test_the_task_ends_with_its_experiment():
    next(ml.fold_steps(three_nn, X, COUNTS, task="regression"))
    with pytest.raises(ZeroDivisionError):
        ml.hold_out(lambda X, y: 1 / 0, X, COUNTS, rows=[0], task="regression")
    with pytest.raises(ValueError, match="task="):
        three_nn(X[1:], COUNTS[1:])
