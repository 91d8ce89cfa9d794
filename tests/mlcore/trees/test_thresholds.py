import numpy as np
from pytest import approx

import mlcore as ml
from mlcore import datasets


def grow(table, learn=ml.decision_tree, **options):
    return learn(table.X, table.y, names=table.names, **options)


def test_continuous_elevation():
    table = datasets.vegetation_continuous()
    curve = ml.gain_curve(table.X[:, 2], table.y)
    assert curve.thresholds.tolist() == [750, 1350, 2250, 3450, 4175, 4725]
    assert curve.gains == approx([0.3060, 0.1839, 0.5917, 0.5917, 0.8631, 0.3060], abs=5e-5)
    remainders = curve.impurity - curve.gains
    assert remainders == approx([1.2507, 1.3728, 0.9650, 0.9650, 0.6935, 1.2507], abs=5e-5)
    assert curve.best == 4175
    g = grow(table)
    assert g.rules() == [
        "if elevation ≤ 4175 and stream = false: chaparral",
        "if elevation ≤ 4175 and stream = true and elevation ≤ 2250: riparian",
        "if elevation ≤ 4175 and stream = true and elevation > 2250: chaparral",
        "if elevation > 4175: conifer",
    ]
    low = g.root.children[0]
    assert g.impurity(low) == approx(0.9710, abs=5e-5)
    assert low.scores == approx({0: 0.42, 1: 0.3219, 2: 0.42}, abs=5e-5)
    below = ml.gain_curve(table.X[low.rows, 2], table.y[low.rows])
    assert below.gains == approx([0.3219, 0.02, 0.42, 0.171], abs=5e-5)


def test_thresholds():
    assert ml.gain_curve([1, 1, 2, 2], list("ABBB")).gains == approx([0.3113], abs=5e-5)
    assert ml.gain_curve([1, 1], list("AB")).best is None
    assert ml.decision_tree([0.1, 0.7], ["a", "b"])([0.4, 0.4001]).tolist() == ["a", "b"]
    for x in [1.0, np.nextafter(1, 2)], [-1e308, 1e308], [0, 5e-324]:
        assert ml.decision_tree(x, [0, 1])(x).tolist() == [0, 1]
