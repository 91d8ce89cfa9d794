import pickle
from itertools import product

import numpy as np
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeRegressor

import mlcore as ml
from mlcore import datasets
from mlcore.trees.pruning import prune


def vegetation():
    sites = datasets.vegetation()
    return ml.decision_tree(sites.X, sites.y, names=sites.names)


def test_reduced_error_pruning_by_hand():
    tree = vegetation()
    before = tree.rules()
    rows = [
        ["true", "flat", "high", "chaparral"],  # the leaf says conifer, and its parent chaparral
        ["true", "steep", "high", "chaparral"],
        ["false", "steep", "medium", "chaparral"],
        ["true", "steep", "medium", "riparian"],
        ["true", "steep", "low", "riparian"],
    ]
    g = tree.pruned([row[:3] for row in rows], [row[3] for row in rows])
    working = [(g.names[s.node.column], s.as_leaf, s.as_subtree, s.pruned) for s in g.pruning]
    assert working == [("slope", 0, 1, True), ("stream", 1, 0, False), ("elevation", 2, 0, False)]
    assert g.rules() == ["if elevation = high: chaparral", *before[3:]]
    assert g.leaves[0].stop == "pruned" and tree.rules() == before
    assert pickle.loads(pickle.dumps(g)).rules() == g.rules()


def test_a_tie_is_pruned_even_where_no_validation_row_comes():
    g = vegetation().pruned([["true", "steep", "low"]], ["riparian"])
    assert [step.pruned for step in g.pruning] == [True, True, False]


def test_a_row_with_an_unseen_level_counts_on_both_sides():
    g = vegetation().pruned([["true", "vertical", "high"]], ["conifer"])
    assert [(s.as_leaf, s.as_subtree) for s in g.pruning] == [(1, 1), (0, 0), (1, 1)]
    assert g.rules() == ["always chaparral"]


@pytest.mark.parametrize("learn", [ml.decision_tree, ml.regression_tree])
@pytest.mark.parametrize("seed", range(8))
def test_it_finds_the_smallest_subtree_of_least_validation_error(learn, seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(5, size=(70, 3)).astype(object)
    X[:, 0] = [*rng.choice(list("abc"), 40), *rng.choice(list("abcz"), 30)]
    y = ((X[:, 1] > 2) + 1 * (X[:, 0] == "a") + (rng.random(70) < 0.3)) % 3
    tree = learn(X[:40], y[:40], max_depth=3)
    paths = [tree.explain(row).nodes for row in X[40:]]

    def leaf_sets(node):
        below = product(*map(leaf_sets, node.children)) if node.children else []
        return [[node], *(sum(parts, []) for parts in below)]

    def error(said):
        misses = np.array(said) - y[40:]
        return round(float(np.sum(misses**2 if tree.classes is None else misses != 0)), 9)

    def answers(leaves):
        return [tree.answer(next((n for n in path if n in leaves), path[-1])) for path in paths]

    best = min((error(answers(leaves)), len(leaves)) for leaves in leaf_sets(tree.root))
    g = tree.pruned(X[40:], y[40:])
    assert (error(g(X[40:])), len(g.leaves)) == best
    assert min(g.pruning[-1].as_leaf, g.pruning[-1].as_subtree) == approx(best[0])


@pytest.mark.parametrize("gamma", [0.1, 1, 5])
def test_cost_complexity_pruning_agrees_with_scikit_learn(gamma):
    rng = np.random.default_rng(0)
    X = rng.uniform(size=(100, 2))
    y = np.sin(6 * X[:, 0]) + 0.3 * rng.normal(size=100)
    tree = ml.regression_tree(X, y, ddof=0)
    g = tree.after(prune(tree.root, lambda n: ((y[n.rows] - n.value) ** 2).sum(), gamma))
    assert g(X) == approx(DecisionTreeRegressor(ccp_alpha=gamma / 100).fit(X, y).predict(X))


def test_the_deepest_tree_can_be_pruned():
    x = np.arange(300)
    g = ml.decision_tree(x, x % 2).pruned(x, x % 2)
    assert g.depth > 190 and pickle.loads(pickle.dumps(g)).depth == g.depth


@pytest.mark.parametrize(
    ("y", "message"), [(["hi.", "lo."], "shares no label"), (["hi"], "y_val has 1 values for 2")]
)
def test_bad_validation_data(y, message):
    with pytest.raises(ValueError, match=message):
        ml.decision_tree([1, 2], ["hi", "lo"]).pruned([1, 2], y)
