import numpy as np
import pandas as pd
import pytest

from mlcore import pla, read_table
from mlcore.inputs import (
    Columns,
    Result,
    labels,
    mixed,
    numbers,
    one_of,
    real,
    signs,
    take,
    targets,
    whole,
)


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


@pytest.mark.parametrize(
    "pair",
    [("-", "+"), ("−", "+"), ("-1", "+1"), ("−1", "1"), ("Rh-", "Rh+"), ("no", "yes")]
    + [(-1, 1), (0, 1), (0.0, 1.0), (False, True), ("false", "true")],
)
def test_a_label_has_the_same_sign_alone_as_in_a_pair(pair):
    minus, plus = pair
    y, classes = signs([plus, minus])
    assert y.tolist() == [1, -1] and classes.tolist() == [minus, plus]
    for label, sign in (minus, -1), (plus, 1):
        y, classes = signs([label, label])
        assert y.tolist() == [sign, sign] and set(classes.tolist()) == {label}


def test_pla_takes_plus_for_plus_one():
    table = read_table("3,3,+\n4,3,+\n1,1,-")
    g = pla(table.X, table.y)
    assert g.w.tolist() == [-3, 1, 1] and g(table.X).tolist() == ["+", "+", "-"]


def test_a_categorical_is_text_whatever_its_categories():
    frame = pd.DataFrame({"n": pd.Categorical([3, None]), "b": pd.Categorical([True, False])})
    columns = mixed(frame.assign(x=[1, 2]))
    assert [c.tolist() for c in columns] == [["3", None], ["true", "false"], [1, 2]]
    assert mixed(frame["n"])[0].tolist() == ["3", None]


def test_the_values_of_a_nullable_frame():
    frame = pd.DataFrame({"n": [1, None], "t": ["a", None]}).convert_dtypes()
    n, t = mixed(frame.values)
    assert n[0] == 1 and np.isnan(n[1]) and t.tolist() == ["a", None]


@pytest.mark.parametrize("read", [mixed, numbers])
@pytest.mark.parametrize("others", [{}, {"x": [1, 2]}])
@pytest.mark.parametrize("unit", ["s", "ns"])
def test_dates_are_refused_plainly(read, others, unit):
    days = pd.to_datetime(["2024-01-01", "2024-01-02"]).as_unit(unit)
    for column in days, days - days[0]:
        with pytest.raises(ValueError, match="convert .* to numbers"):
            read(pd.DataFrame({"day": column} | others))


def test_rows_are_taken_by_position():
    frame = pd.DataFrame({"a": [10, 20, 30]}, index=[2, 0, 1])
    assert take(frame, np.array([0, 2]))["a"].tolist() == [10, 30]
    assert take([[1, "a"], [2, "b"]], np.array([1])).tolist() == [[2, "b"]]


class Step(Result, shows="t"):
    t: int
    rows: list


class LastStep(Step):
    why: str = "done"


def test_a_result_is_frozen_and_prints_what_it_shows():
    step = LastStep(3, [1, 2])
    assert repr(step) == "LastStep(t=3, why='done')"
    assert step != LastStep(3, [1, 2]) and Columns(2) == Columns(2)
    with pytest.raises(AttributeError):
        step.t = 4
