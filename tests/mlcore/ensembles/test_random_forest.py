import numpy as np
from pytest import approx
from sklearn.ensemble import RandomForestClassifier

import mlcore as ml


def noisy(N, d=4):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(N, d))
    return X, np.where(X[:, 0] + X[:, 1] + 0.7 * rng.normal(size=N) > 0, "yes", "no")


def test_forest_matches_scikit_learn_and_beats_one_tree():
    X, y = noisy(3300)
    g = ml.random_forest(X[:300], y[:300], n_trees=50)
    peer = RandomForestClassifier(50, random_state=0).fit(X[:300], y[:300]).predict
    tree = ml.decision_tree(X[:300], y[:300])
    ours, theirs, alone = [np.mean(h(X[300:]) != y[300:]) for h in (g, peer, tree)]
    assert ours == approx(theirs, abs=0.02) and ours < alone
    assert g.oob_error == approx(ours, abs=0.08)


def test_columns_are_drawn_for_each_split_or_each_tree():
    X, y = noisy(100, d=9)
    for subspace in "split", "tree":
        for tree in ml.random_forest(X, y, n_trees=3, subspace=subspace).models:
            offered = [set(node.scores) for node in tree.nodes if node.children]
            assert {len(columns) for columns in offered} == {3}
            assert (len(set.union(*offered)) == 3) == (subspace == "tree")
    X[:, 1:] = 0
    assert {tree.root.column for tree in ml.random_forest(X, y, n_trees=5).models} == {0}


def test_regression_forest_and_one_row():
    x = np.linspace(0, 1, 50)
    assert ml.random_forest(x, 2 * x, n_trees=20).oob_error < 0.01
    assert np.isnan(ml.random_forest([1], ["a"], n_trees=2).oob_error)
