import mlcore as ml
from mlcore import (
    knn,
    one_hot,
    prepared,
)


def test_levels_that_look_like_numbers_stay_levels():
    assert one_hot(["2", "4", "5more"])([4, 2]).tolist() == [[0, 1, 0], [1, 0, 0]]
    assert one_hot([True, False])([1, 0]).tolist() == [[0, 1], [1, 0]]


def test_a_column_that_was_empty_in_training_says_nothing():
    g = prepared(knn)([[0, None], [1, None]], ["a", "b"])
    assert g.features([[1, 99], [0, "text"]]).tolist() == [[1], [0]]


def test_trees_and_preparation_fill_a_gap_alike():
    X = ["walk", "bus", None]
    assert ml.filler(X)([None]).tolist() == [["bus"]]
    for learn in ml.decision_tree, prepared(knn):
        assert learn(X, ["on foot", "by bus", "by bus"])([None]).tolist() == ["by bus"]
