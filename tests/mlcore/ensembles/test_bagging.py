"""Worked values are from Tan, Steinbach and Kumar, on ensemble methods."""

import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import binom

import mlcore as ml
from mlcore import datasets


def noisy(N, d=4):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(N, d))
    return X, np.where(X[:, 0] + X[:, 1] + 0.7 * rng.normal(size=N) > 0, "yes", "no")


def test_majority_error():
    assert ml.majority_error(25, 0.35) == approx(0.060445, abs=1e-6)
    assert ml.majority_error(5, 0.35) == approx(0.235169, abs=1e-6)
    assert ml.wrong_vote_chances(5, 0.35)[3] == approx(0.181147, abs=1e-6)
    assert ml.majority_error(25, 0.6) == approx(0.8462, abs=5e-5)
    assert ml.majority_error(25, 0.35, rho=1) == approx(0.35)
    assert ml.majority_error(6, 0.35) == approx(ml.majority_error(5, 0.35))
    assert ml.majority_error(5001, 0.49) == approx(binom.sf(2500, 5001, 0.49))
    assert (ml.majority_error(3, 0), ml.majority_error(3, 1)) == (0, 1)


def test_rho_is_the_correlation_of_two_voters():
    _, one, both = ml.wrong_vote_chances(2, 0.3, rho=0.4)
    assert both + one / 2 == approx(0.3)
    assert (both - 0.3**2) / (0.3 * 0.7) == approx(0.4)


def test_sampling():
    samples = ml.bootstrap_samples(10, 4000)
    assert np.mean([len(set(s)) / 10 for s in samples]) == approx(0.6513, abs=0.01)
    assert (ml.bootstrap_samples(10, 3) == samples[:3]).all()
    columns = ml.subspace_samples(5, 2, 4000)
    assert (columns[:, 0] < columns[:, 1]).all()
    assert np.bincount(columns.ravel()) / 4000 == approx([0.4] * 5, abs=0.04)


def test_ten_bagged_stumps():
    points = datasets.ensemble_points()
    stump = partial(ml.decision_tree, max_depth=1)
    g = ml.bagging(stump, points.X, points.y, samples=datasets.bagging_samples())
    assert (g.votes(points.X) @ [-1, 1]).tolist() == [2] * 3 + [-6] * 4 + [2] * 3
    assert (g(points.X) == points.y).all()
    thresholds = [h.root.threshold for h in g.models]
    assert thresholds == [0.35, 0.7, 0.35, 0.3, 0.35, 0.75, 0.75, 0.75, 0.75, None]


def test_numbers_are_averaged_and_labels_are_voted_on():
    x, y = np.arange(8), np.arange(8) ** 2
    g = ml.bagging(ml.regression_tree, x, y, n_models=5)
    assert g(x) == approx(np.mean([h(x) for h in g.models], axis=0))
    assert ml.bagging(lambda X, y: lambda Z: np.full(len(Z), y.mean()), x, y).classes is None
    own = ml.bagging(lambda X, y: lambda Z: np.where(X.mean() < Z, 1.0, -1.0), x, np.sign(x - 3.5))
    assert own([0, 7]).tolist() == [-1, 1]
    tied = ml.bagging(ml.decision_tree, [0, 1], [1, -1], samples=[[0], [1]])
    assert tied([0]).tolist() == [-1]


@pytest.mark.parametrize(
    "learn",
    [partial(ml.bagging, ml.decision_tree, n_models=7), partial(ml.random_forest, n_trees=7)],
)
def test_out_of_bag_error_stages_frames_and_pickling(learn):
    X, y = noisy(40)
    frame = pd.DataFrame(X, columns=list("abcd"), index=np.arange(40)[::-1])
    g = pickle.loads(pickle.dumps(learn(frame, y)))
    yes = np.array([h(frame) == "yes" for h in g.models])
    unseen = np.array([[i not in rows for i in range(40)] for rows in g.samples])
    for t in range(1, 8):
        assert ((g.staged(X)[t - 1] == "yes") == (yes[:t].mean(axis=0) > 0.5)).all()
        judged = [i for i in range(40) if unseen[:t, i].any()]
        wrong = [(yes[:t, i][unseen[:t, i]].mean() > 0.5) != (y[i] == "yes") for i in judged]
        assert g.oob_errors[t - 1] == approx(np.mean(wrong))
    assert (g(frame.iloc[:, ::-1]) == g.staged(X)[-1]).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.majority_error(5, 1.2), "eps is 1.2"),
        (lambda: ml.bagging(ml.decision_tree, [1, 2], [0, 1], n_models=0), "n_models"),
        (lambda: ml.bagging(ml.decision_tree, [1, 2], [0, 1], samples=[[2]]), "from 0 to 1"),
        (lambda: ml.bagging(ml.regression_tree, [1, 1], [0, 1], combine="vote")([1]), "0.5"),
        (lambda: ml.random_forest([1, 2], [0, 1], n_features=2), "n_features"),
        (lambda: ml.random_forest([1, 2], [0, 1], subspace="leaf"), "one of"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "learn",
    [
        partial(ml.random_forest, n_trees=3),
        partial(ml.bagging, ml.knn, n_models=3),
        partial(ml.bagging, lambda X, y: lambda Z: np.full(len(Z), y[0]), n_models=3),
    ],
)
def test_whole_numbers_need_a_task(learn):
    x, y = range(10), [0, 0, 1, 5, 9, 2, 3, 8, 7, 4]
    with pytest.raises(ValueError, match='task="classification"'):
        learn(x, y)
    assert learn(x, y, task="regression").classes is None
    assert learn(x, y, task="classification").classes.tolist() == sorted(set(y))
    assert learn(x, pd.Series(y, dtype="category")).classes is not None
    assert learn(x, [3, 7] * 5).classes.tolist() == [3, 7]
    halves = np.array(y) / 2
    assert learn(x, halves).classes is None
    assert set(learn(x, halves, task="classification")(x)) <= set(halves)


def test_models_that_know_their_task_need_none_and_combine_overrides_it():
    x, y = np.arange(9), np.arange(9) % 3
    assert ml.bagging(ml.decision_tree, x, y).classes.tolist() == [0, 1, 2]
    assert ml.bagging(ml.gradient_boosting, x, y, n_models=2).classes is None
    assert ml.bagging(ml.ridge, x, y % 2).classes is None
    g = ml.bagging(ml.decision_tree, x, y, combine="mean")
    assert g(x) == approx(np.mean([h(x) for h in g.models], axis=0))


@pytest.mark.parametrize("names", [["no", "yes"], ["-", "+"]])
def test_an_ensemble_keeps_the_scores_and_probabilities_of_its_models(names):
    X, y = noisy(60)
    y = np.array(names)[1 * (y == "yes")]
    g = ml.bagging(ml.logistic_regression, X, y, n_models=4)
    assert g.score(X) == approx(np.mean([h.score(X) for h in g.models], axis=0))
    assert g.probability(X) == approx(np.mean([h.probability(X) for h in g.models], axis=0))
    forest = ml.random_forest(X, y, n_trees=5)
    plus = np.mean([h(X) == names[1] for h in forest.models], axis=0)
    assert forest.probability(X) == approx(plus) and forest.score(X) == approx(2 * plus - 1)


def test_only_a_vote_between_two_classes_has_a_score():
    for y in [0.5, 1, 2], list("abc"):
        g = ml.random_forest([1, 2, 3], y, n_trees=2)
        assert not hasattr(g, "score") and not hasattr(g, "probability")


def test_a_model_that_saw_one_class_scores_for_that_class():
    g = ml.bagging(ml.regression_classifier, [1, 2], ["a", "b"], samples=[[0, 0]])
    assert g.score([1, 2]).tolist() == [-1, -1]


@pytest.mark.parametrize(
    "learn",
    [
        partial(ml.bagging, partial(ml.regression_classifier, lam=9), n_models=5),
        partial(ml.random_forest, n_trees=8),
    ],
)
def test_one_versus_all_ranks_the_classes_through_an_ensemble(learn):
    digits = datasets.digits()
    X, y, new, truth = digits.X[:400], digits.y[:400], digits.X[400:800], digits.y[400:800]
    by_score = ml.one_versus_all(learn, X, y)
    by_answer = by_score.classes[np.argmax([g(new) for g in by_score.models], axis=0)]
    assert np.mean(by_score(new) != truth) < 0.75 * np.mean(by_answer != truth)


def test_bagging_sees_through_preparation():
    means = ml.prepared(ml.knn, task="regression")  # with k = 1, every answer is a value of y
    assert ml.bagging(means, [1, 2, 3], [0, 1, 5], n_models=3).classes is None
