import numpy as np
import pandas as pd
import pytest

from mlcore.inputs import Columns, labels, mixed, numbers, one_of, real, signs, take, targets, whole


@pytest.mark.parametrize(
    ("X", "message"),
    [([], "empty"), ([[1], [1, 2]], "lengths"), ([np.nan], "finite"), ([[1, "a"]], "a number")],
)
def test_bad_numbers(X, message):
    with pytest.raises(ValueError, match=message):
        numbers(X)


def test_labels():
    assert signs(["yes", "no"])[0].tolist() == [1, -1]
    with pytest.raises(ValueError, match="2 values for 3 rows"):
        labels([1, 2], 3)


def test_data_frames():
    frame = pd.DataFrame({"a": [1, 2], "b": [True, None]}, index=[5, 0])
    columns = mixed(Columns.of(frame).match(frame[["b", "a"]]))
    assert [column.tolist() for column in columns] == [[1, 2], ["true", None]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: numbers([[1, 2], [3, None]]), r"X\[1, 1\] is None; missing"),
        (lambda: numbers(pd.DataFrame({"a": pd.array([1, None], "Int64")})), r"X\[1, 0\]"),
        (lambda: numbers(np.zeros((2, 2, 2))), r"shape \(2, 2, 2\)"),
        (lambda: numbers("table.csv"), "list, array or DataFrame"),
        (lambda: labels([[1, 2], [3, 4]]), "one value for each row"),
        (lambda: labels(["a", None]), r"y\[1\] is None"),
        (lambda: labels(["a", 1]), "all text or all numbers"),
        (lambda: targets(["1", "2"]), "a number is needed"),
        (lambda: signs([1, 2, 3]), "3 different labels"),
        (lambda: Columns(2).match([1, 2]), r"write one row as \[\["),
        (lambda: whole("k", 2.5), "k is 2.5"),
        (lambda: whole("k", True), "whole number"),
        (lambda: whole("k", 9, 1, 5), "from 1 to 5"),
        (lambda: real("p", np.nan), "p is nan"),
        (lambda: real("p", 1, 0, 1, ends=False), r"in \(0, 1\)"),
        (lambda: one_of("order", "x", ["cyclic"]), r"one of \['cyclic'\]"),
    ],
)
def test_a_refusal_says_what_came_and_what_is_needed(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_shapes_and_types_that_are_accepted():
    assert numbers([1, True]).tolist() == [[1], [1]]
    assert labels(pd.DataFrame({"y": ["a", "b"]})).tolist() == ["a", "b"]
    assert labels(np.array([1, 2], dtype=object)).dtype.kind == "i"
    assert type(whole("N", np.int64(3))) is type(whole("N", 3.0)) is int


def test_a_lone_sign_keeps_its_meaning():
    assert signs([-1, -1])[0].tolist() == [-1, -1] and signs([1])[1].tolist() == [-1, 1]


def test_rows_are_taken_by_position():
    frame = pd.DataFrame({"a": [10, 20, 30]}, index=[2, 0, 1])
    assert take(frame, np.array([0, 2]))["a"].tolist() == [10, 30]
    assert take([[1, "a"], [2, "b"]], np.array([1])).tolist() == [[2, "b"]]
