"""The ten points and the three samples are from Tan, Steinbach and Kumar."""

import pickle

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

import mlcore as ml
from mlcore import datasets

GROUPS = [0, 3, 7]  # one each of the low, middle and high points


def noisy(N, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(N, 3))
    return X, np.where(X[:, 0] + X[:, 1] ** 2 + 0.5 * rng.normal(size=N) > 1, 1, -1)


def check(g, stumps, weights, eps, alphas, scores):
    assert [repr(step.stump) for step in g.rounds] == stumps
    assert np.array([s.weights[GROUPS] for s in g.rounds[1:]]) == approx(
        np.array(weights), abs=1e-6
    )
    assert [step.eps for step in g.rounds] == approx(eps, abs=1e-6)
    assert g.alphas == approx(alphas, abs=5e-5)
    assert g.score([0.1, 0.4, 0.8]) == approx(scores, abs=5e-5)


def test_ten_points_by_reweighting():
    points = datasets.ensemble_points()
    g = ml.adaboost(points.X, points.y, rounds=3)
    check(
        g,
        ["+1 if x ≤ 0.35, else -1", "-1 if x ≤ 0.75, else +1", "always +1"],
        [[0.071429, 0.071429, 0.166667], [0.166667, 0.045455, 0.106061]],
        [0.3, 0.214286, 0.181818],
        [0.4236, 0.6496, 0.7520],
        [0.5260, -0.3213, 0.9780],
    )
    assert g([0.32, 0.35, 0.36, 0.75, 0.76]).tolist() == [1, 1, -1, -1, 1]
    assert (g.staged(points.X) != points.y).sum(axis=1).tolist() == [3, 3, 0]


def test_ten_points_on_the_published_samples():
    points = datasets.ensemble_points()
    g = ml.adaboost(points.X, points.y, samples=datasets.boosting_samples())
    check(
        g,
        ["-1 if x ≤ 0.75, else +1", "always +1", "+1 if x ≤ 0.3, else -1"],
        [[0.166667, 0.071429, 0.071429], [0.116667, 0.125, 0.05]],
        [0.3, 0.285714, 0.15],
        [0.4236, 0.4581, 0.8673],
        [0.9018, -0.8328, 0.0145],
    )
    assert g([0.3, 0.32]).tolist() == [1, -1]
    assert g.stopped == "every round was run"


def test_stopping():
    g = ml.adaboost([1, 2], ["a", "b"])
    assert (g.alphas.tolist(), g([1, 2]).tolist()) == ([1], ["a", "b"]) and "ε = 0" in g.stopped
    late = ml.adaboost([1, 2, 3, 4], [1, 1, 1, -1], samples=[[0], [2, 3]])
    assert late.alphas[1] == approx(late.alphas[0] + 1)
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    for resample in False, True:
        g = ml.adaboost(X, [-1, 1, 1, -1], resample=resample)
        assert g.rounds == () and "ε ≥ 1/2" in g.stopped
        assert g(X).tolist() == [-1] * 4 and g.staged(X).shape == (0, 4)
    assert ml.adaboost(X, [-1, 1, 1, -1], max_depth=2)(X).tolist() == [-1, 1, 1, -1]


@pytest.mark.parametrize(
    "options", [{}, {"resample": True}, {"max_depth": 2}, {"max_depth": 2, "resample": True}]
)
@pytest.mark.parametrize("seed", range(3))
def test_mistakes_get_half_the_weight_and_the_error_bound_holds(options, seed):
    X, y = noisy(80, seed)
    g = ml.adaboost(X, y, rounds=10, seed=seed, **options)
    assert len(g.rounds) == 10
    for step in g.rounds:
        assert (step.wrong == (step.stump(X) != y)).all()
        assert step.next_weights @ step.wrong == approx(0.5)
    bound = np.cumprod([2 * np.sqrt(s.eps * (1 - s.eps)) for s in g.rounds])
    assert np.exp(-y * g.staged_scores(X)).mean(axis=1) == approx(bound)
    assert ((g.staged(X) != y).mean(axis=1) <= bound).all()


def test_agrees_with_scikit_learn():
    X, y = noisy(3400)
    trees = DecisionTreeClassifier(max_depth=2)
    peer = AdaBoostClassifier(trees, n_estimators=8, random_state=0).fit(X[:400], y[:400])
    assert 2 * ml.adaboost(X[:400], y[:400], rounds=8, max_depth=2).alphas == approx(
        peer.estimator_weights_
    )
    ours, theirs = (
        ml.adaboost(X[:400], y[:400]),
        AdaBoostClassifier(random_state=0).fit(X[:400], y[:400]).predict,
    )
    assert np.mean(ours(X[400:]) != y[400:]) == approx(
        np.mean(theirs(X[400:]) != y[400:]), abs=0.03
    )


def test_text_missing_cells_frames_and_pickling():
    tennis = datasets.play_tennis()
    frame = pd.DataFrame(tennis.X, columns=tennis.names)
    g = pickle.loads(pickle.dumps(ml.adaboost(frame, tennis.y)))
    assert (g(frame.iloc[:, ::-1]) == tennis.y).all()
    assert ml.adaboost([1, 2, None, 9], list("aaab"))([None, 9]).tolist() == ["a", "b"]
    assert ml.adaboost([1, 2, 3, 9], list("aaab"))([None, 9]).tolist() == ["a", "b"]


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        ([0, 1, 2], {}, "needs two"),
        ([0, 1], {}, "2 values for 3 rows"),
        ([0, 1, 1], {"rounds": 0}, "rounds is 0"),
        ([0, 1, 1], {"max_depth": 0}, "max_depth is 0"),
        ([0, 1, 1], {"samples": [[0.1, 0.2]]}, "whole number from 0 to 2"),
        ([0, 1, 1], {"samples": []}, "number of samples is 0"),
    ],
)
def test_bad_input(y, options, message):
    with pytest.raises(ValueError, match=message):
        ml.adaboost([1, 2, 3], y, **options)


def test_the_update_equals_the_rescaled_exponential_one():
    weights, wrong = np.array([0.1, 0.2, 0.3, 0.4]), np.array([True, True, False, False])
    scaled = weights * np.exp(np.where(wrong, 1, -1) * ml.ensembles.adaboost.vote_weight(0.3))
    assert ml.ensembles.adaboost.reweight(weights, wrong) == approx(scaled / scaled.sum())
    assert ml.ensembles.adaboost.vote_weight(0.001) == approx(3.4534, abs=1e-4)


@pytest.mark.parametrize("max_depth", [1, 2])
def test_starting_weights_carry_on_a_run(max_depth):
    X, y = noisy(60)
    run = ml.adaboost(X, y, rounds=5, max_depth=max_depth)
    rest = ml.adaboost(X, y, rounds=3, max_depth=max_depth, weights=7 * run.rounds[2].weights)
    assert [s.eps for s in rest.rounds] == approx([s.eps for s in run.rounds[2:]])
    assert rest.rounds[0].weights == approx(run.rounds[2].weights)


def test_starting_weights_by_hand():
    (step,) = ml.boosting_rounds([1, 2, 3, 4], [1, -1, 1, -1], rounds=1, weights=[2, 1, 3, 4])
    assert (repr(step.stump), step.eps) == ("+1 if x ≤ 3.5, else -1", approx(0.1))
    assert step.next_weights == approx([1 / 9, 1 / 2, 1 / 6, 2 / 9])
    for weights, message in (
        ([1, 1], "2 values for 3"),
        ([1, -1, 1], "a weight is -1"),
        ([0] * 3, "the total weight is 0"),
    ):
        with pytest.raises(ValueError, match=message):
            ml.adaboost([1, 2, 3], [0, 1, 0], weights=weights)


def test_the_weights_still_add_up_to_one_after_many_rounds():
    g = ml.adaboost(*noisy(200), rounds=3000)
    assert len(g.rounds) == 3000 and g.rounds[-1].weights.sum() == approx(1, abs=1e-13)
