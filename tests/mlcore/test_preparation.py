import pickle

import pytest

from mlcore import cross_validate, datasets, knn, prepared


def test_preparation_comes_from_the_training_rows_alone():
    g = prepared(knn, k=1)([[0, "a"], [2, "b"], [None, "b"], [10, None]], [0, 1, 1, 0])
    g = pickle.loads(pickle.dumps(g))
    assert g.features([[None, "new"], [20, None]]).tolist() == [[0.2, 0, 0], [2, 0, 1]]
    with pytest.raises(ValueError, match="held only numbers"):
        g([["big", "a"]])


def test_cross_validation_on_mixed_columns():
    table = datasets.penguins()
    errors = cross_validate(
        prepared(knn, k=3), table.X, table.y, folds=5, error=lambda g, y: (g != y).mean()
    )
    assert errors.mean() < 0.1
