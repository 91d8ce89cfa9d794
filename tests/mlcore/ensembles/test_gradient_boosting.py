import pickle
from itertools import product

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import GradientBoostingRegressor

import mlcore as ml
from mlcore import datasets


def wave(seed=0):
    rng = np.random.default_rng(seed)
    X = rng.uniform(size=(80, 2))
    return X, np.sin(6 * X[:, 0]) + X[:, 1] + 0.3 * rng.normal(size=80)


def test_one_round_by_hand():
    start, step = ml.residual_rounds(
        [1, 2, 3, 4], [1, 3, 7, 9], rounds=1, eta=0.5, gamma=2, max_depth=1
    )
    assert (start.fitted.tolist(), start.loss, start.penalty) == ([5] * 4, 40, 0)
    assert step.residuals.tolist() == [-4, -2, 2, 4]
    assert step.tree.rules() == ["if x ≤ 2.5: -3", "if x > 2.5: 3"]
    assert step.fitted.tolist() == [3.5, 3.5, 6.5, 6.5]
    assert (step.loss, step.penalty, step.objective) == (13, 4, 17)


@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_scikit_learn(seed):
    X, y = wave(seed)
    g = pickle.loads(pickle.dumps(ml.gradient_boosting(X, y, rounds=10)))
    peer = GradientBoostingRegressor(n_estimators=10, learning_rate=0.3, random_state=0).fit(X, y)
    assert g.staged(X)[1:] == approx(np.array(list(peer.staged_predict(X))))
    assert g(X) == approx(g.rounds[-1].fitted)


@pytest.mark.parametrize("eta", [0.2, 1])
def test_the_objective_falls_and_the_penalty_prunes(eta):
    X, y = wave()
    leaves = []
    for gamma in 0, 0.1, 1, 1000:
        g = ml.gradient_boosting(X, y, rounds=15, eta=eta, gamma=gamma)
        assert (np.diff([step.objective for step in g.rounds]) < 0).all()
        leaves.append(sum(len(step.tree.leaves) for step in g.rounds[1:]))
        assert g.rounds[-1].penalty == approx(gamma * leaves[-1])
    assert (np.diff(leaves) < 0).all()
    assert g(X) == approx(np.full(80, y.mean())) and "would not lower" in g.stopped


@pytest.mark.parametrize("gamma", [0.2, 1, 3])
def test_pruning_finds_the_best_subtree(gamma):
    def prunings(node):
        below = product(*map(prunings, node.children)) if node.children else []
        return [[node], *(sum(parts, []) for parts in below)]

    X, y = wave()
    r = y - y.mean()
    objectives = [
        sum(((r[n.rows] - 0.5 * n.value) ** 2).sum() + gamma for n in leaves)
        for leaves in prunings(ml.regression_tree(X, r, max_depth=3, ddof=0).root)
    ]
    g = ml.gradient_boosting(X, y, rounds=1, eta=0.5, gamma=gamma)
    assert g.rounds[1].objective == approx(min(objectives))


def test_text_columns_and_nothing_left_to_fit():
    bikes = datasets.bike_rentals()
    g = ml.gradient_boosting(bikes.X, bikes.y, eta=1)
    assert len(g.rounds) == 2
    assert g([["summer", True]]) == approx([6000])
    assert len(ml.gradient_boosting([1, 2, 3], [0.1] * 3).rounds) == 1


@pytest.mark.parametrize("options", [{"eta": 0}, {"gamma": -1}, {"rounds": 1.5}, {"max_depth": -1}])
def test_bad_input(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        ml.gradient_boosting([1, 2], [1, 2], **options)
