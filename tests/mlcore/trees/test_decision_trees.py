"""Worked values are from Kelleher, Mac Namee and D'Arcy, chapter 4."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import mlcore as ml
from mlcore import datasets


def grow(table, learn=ml.decision_tree, **options):
    return learn(table.X, table.y, names=table.names, **options)


@pytest.mark.parametrize("criterion", ["gain", "gini"])
def test_vegetation(criterion):
    assert grow(datasets.vegetation(), criterion=criterion).rules() == [
        "if elevation = high and slope = flat: conifer",
        "if elevation = high and slope = moderate: chaparral",
        "if elevation = high and slope = steep: chaparral",
        "if elevation = highest: conifer",
        "if elevation = low: riparian",
        "if elevation = medium and stream = false: chaparral",
        "if elevation = medium and stream = true: riparian",
    ]


def test_vegetation_by_gain_ratio():
    g = grow(datasets.vegetation(), criterion="gain_ratio")
    assert g.rules() == [
        "if slope = flat: conifer",
        "if slope = moderate: riparian",
        "if slope = steep and elevation = high: chaparral",
        "if slope = steep and elevation = highest: conifer",
        "if slope = steep and elevation = low: chaparral",
        "if slope = steep and elevation = medium and stream = false: chaparral",
        "if slope = steep and elevation = medium and stream = true: riparian",
    ]
    assert g([[True, "moderate", "high"]]).tolist() == ["riparian"]


def test_nodes_keep_their_working():
    g = grow(datasets.vegetation())
    high, _, _, medium = g.root.children
    assert g.root.scores == approx({0: 0.305958, 1: 0.577406, 2: 0.877387}, abs=1e-6)
    assert (high.rows.tolist(), g.counts(high).tolist()) == ([0, 4, 6], [2, 1, 0])
    assert [g.impurity(n) for n in g.root.children] == approx([0.9183, 0, 0, 1], abs=5e-5)
    for node, gains in (high, [0.2516, 0.9183]), (medium, [1, 0]):
        assert list(g.working(node)) == ["stream", "slope"]
        assert [s.gain for s in g.working(node).values()] == approx(gains, abs=5e-5)
    path = g.explain([True, "moderate", "high"])
    assert repr(path) == "if elevation = high and slope = moderate: chaparral"
    assert path.nodes[-1].stop == "empty"


@pytest.mark.parametrize("ddof", [0, 1])
def test_bike_rentals(ddof):
    g = grow(datasets.bike_rentals(), ml.regression_tree, ddof=ddof)
    assert g.root.column == 0
    assert [g.answer(n) for n in g.leaves] == [2895, 2820, 2100, 4820, 3000, 6000, 813, 900]
    assert g.working(g.root)["season"].remainder == approx([919554.2222, 1379331.3333][ddof])


def test_unseen_levels_and_missing_cells():
    g = grow(datasets.vegetation())
    assert g([["true", "steep", "alpine"], [None, "flat", None]]).tolist() == [
        "chaparral",
        "conifer",
    ]
    assert "not seen in training" in repr(g.explain(["true", "steep", "alpine"]))
    assert "missing, read as high" in repr(g.explain([None, "flat", None]))
    g = ml.decision_tree([[1, None], [2, None], [9, None], [None, None]], list("aaba"))
    assert g([[np.nan, 1], [8, 1]]).tolist() == ["a", "b"]
    assert ml.decision_tree(["2", "5more", "5more"], list("abb"))([2]).tolist() == ["a"]


def test_data_frames_are_matched_by_name_and_not_aliased():
    table = datasets.penguins()
    frame = (
        pd.DataFrame(table.X, columns=table.names).infer_objects().sample(frac=1, random_state=0)
    )
    y = pd.Series(table.y)[frame.index]
    g = ml.decision_tree(frame, y)
    answers = g(frame.iloc[:, ::-1])
    assert g.names == tuple(table.names)
    assert (answers == y).mean() > 0.99
    assert [g.explain(frame.iloc[i, ::-1]).answer for i in range(20)] == answers[:20].tolist()
    X, t = np.array([1.0, 2.0]), np.array([3.0, 4.0])
    g = ml.regression_tree(X, t)
    X[:] = t[:] = 0
    assert g.working(g.root)["x"].means.tolist() == [3, 4]


def test_a_tree_at_the_depth_limit_says_so_and_pickles():
    x = np.arange(300)
    g = ml.decision_tree(x, x % 2)
    assert g.depth == ml.MAX_DEPTH
    assert "depth limit" in repr(g) and len(repr(g)) < 6000
    assert (pickle.loads(pickle.dumps(g))(x) == g(x)).all()


@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, weights = rng.normal(size=(400, 4)), rng.uniform(size=400)
    t = X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=400)
    y = np.digitize(t, [-1, 0, 1])
    for ours, theirs, w in ("gain", "entropy", None), ("gini", "gini", weights):
        data = ml.decision_tree(X, y, criterion=ours, max_depth=3, min_leaf=10).data
        g = ml.Tree.grow(replace(data, weights=w))  # as AdaBoost grows them
        peer = DecisionTreeClassifier(
            criterion=theirs, max_depth=3, min_samples_leaf=10, random_state=0
        )
        leaf_of = peer.fit(X, y, w).apply(X)
        expected = sorted(np.flatnonzero(leaf_of == leaf).tolist() for leaf in set(leaf_of))
        assert sorted(leaf.rows.tolist() for leaf in g.leaves) == expected
    peer = DecisionTreeRegressor(max_depth=4, random_state=0).fit(X, t).predict(X)
    for scale, shift in (1, 0), (1e-9, 0), (1, 1e8):
        g = ml.regression_tree(X, scale * t + shift, max_depth=4, ddof=0)
        assert (g(X) - shift) / scale == approx(peer, abs=1e-6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.decision_tree([1, 2], [0, 1], criterion="entropy"), "one of"),
        (lambda: ml.decision_tree([1, 2], [0, 1], max_depth=201), "from 0 to 200"),
        (lambda: ml.decision_tree([1, 2], [0, 1], min_leaf=0), "min_leaf"),
        (lambda: ml.decision_tree([1, 2], [0, 1], names=["a", "b"]), "1 different name"),
        (lambda: ml.decision_tree([1, np.inf], [0, 1]), "finite"),
        (lambda: ml.decision_tree([1, 2], [0, 1])(["tall"]), "'tall'; a number is needed"),
        (lambda: ml.decision_tree([1, 2], [0, 1]).explain([[1], [2]]), "2 rows"),
        (lambda: ml.decision_tree(range(4000), range(4000)), "use regression_tree"),
        (lambda: ml.regression_tree([1, 2], [0, 1e200]), "largest size of y"),
        (lambda: ml.regression_tree([1, 2], ["a", "b"]), "a number is needed"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
