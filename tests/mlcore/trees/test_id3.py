import numpy as np
import pytest
from pytest import approx

import mlcore as ml


def test_ties_constant_columns_and_xor():
    X, y = [[5, 0, 0], [5, 0, 1], [5, 1, 0], [5, 1, 1]], [0, 1, 1, 0]
    for criterion in "gain", "gain_ratio", "gini":
        g = ml.decision_tree(X, y, criterion=criterion)
        assert (g(X).tolist(), g.root.column, list(g.root.scores)) == (y, 1, [1, 2])
    assert ml.regression_tree(X, y)(X).tolist() == y
    assert ml.decision_tree([1, 2, 3], list("aba")).root.threshold == 1.5
    assert ml.decision_tree([1, 1], ["b", "a"]).rules() == ["always b"]


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini", "error", "variance"])
def test_every_node_asks_the_best_question_in_its_table(criterion):
    rng = np.random.default_rng(0)
    X, y = rng.integers(6, size=(60, 4)).astype(object), rng.integers(3, size=60)
    X[:, 1] = rng.choice(list("abc"), 60)
    g = (
        ml.regression_tree(X, y)
        if criterion == "variance"
        else ml.decision_tree(X, y, criterion=criterion)
    )
    for node in (node for node in g.nodes if node.children):
        table = g.working(node)
        assert {j: table[g.names[j]].score for j in node.scores} == approx(node.scores, abs=1e-9)
        assert node.scores[node.column] == approx(max(node.scores.values()))
    curve = ml.gain_curve(X[:, 0], y, criterion=criterion)
    slowly = [ml.split_by(X[:, 0], y, criterion=criterion, threshold=t) for t in curve.thresholds]
    assert curve.gains == approx([split.gain for split in slowly])


def test_dividing_by_n_minus_one_predicts_as_well_as_dividing_by_n():
    rng = np.random.default_rng(0)
    X = rng.uniform(size=(1500, 2))
    y = np.sin(6 * X[:, 0]) + X[:, 1] + 0.3 * rng.normal(size=1500)
    trees = [ml.regression_tree(X[:500], y[:500], ddof=ddof) for ddof in (0, 1)]
    by_n, by_n_minus_one = [np.mean((g(X[500:]) - y[500:]) ** 2) for g in trees]
    assert by_n_minus_one == approx(by_n, rel=0.2)
