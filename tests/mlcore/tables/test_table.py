import copy
import pickle

import numpy as np
import pandas as pd
import pytest

from mlcore import Table, decision_tree, linear_regression, read_table
from mlcore.inputs import names_of

GAPS = Table.of([[1, "a"], [None, "b"], [3, None], [4, "a"]], ["u", "v", "u", None], ids="pqrs")


def test_lists_keep_numbers_beside_text():
    assert (GAPS.kinds, GAPS.names, GAPS.target) == (("number", "text"), ("x1", "x2"), "y")
    np.testing.assert_array_equal(GAPS.column(0), [1, np.nan, 3, 4])
    assert GAPS.column("x2").tolist() == ["a", "b", None, "a"]


def test_a_frame_gives_its_names_and_is_matched_by_position():
    frame = pd.DataFrame({"n": pd.array([1, None], "Int64"), "t": ["a", None]}, index=[9, 2])
    table = Table.of(frame, pd.Series([5, 6], index=[2, 9], name="mark"))
    assert (table.names, table.target, table.y.tolist()) == (("n", "t"), "mark", [5, 6])
    assert table.kinds == ("number", "text") and table.complete().ids == ("1",)


def test_a_column_can_become_the_target():
    table = Table.of([[1, 2.5, 3]], names="abc", target="b")
    assert (table.names, table.X.tolist(), table.y.tolist()) == (("a", "c"), [[1, 3]], [2.5])


def test_only_whole_targets_become_integers():
    kinds = [Table.of([1, 2], y).y.dtype.kind for y in ([1.0, 2.0], [1, 2.5], [1, None], [1, 1e20])]
    assert kinds == ["i", "f", "f", "f"]


def test_a_table_does_not_share_the_callers_array():
    X = np.ones((2, 2))
    table = Table.of(X, X[:, 0] / 2)
    X[:] = 7
    assert table.X.tolist() == [[1, 1], [1, 1]]


def test_choosing_rows_and_columns():
    assert GAPS.rows(["s", 0]).ids == ("s", "p") and GAPS.rows(slice(-1)).ids == tuple("pqr")
    assert GAPS.rows([False, True, False, False]).y.tolist() == ["v"]
    assert (GAPS.labelled().ids, GAPS.complete().ids) == (tuple("pqr"), ("p",))
    assert GAPS.pick("x2", 0).names == ("x2", "x1") and GAPS.pick(0).X.dtype == float


def test_it_pickles_and_describes_itself():
    summary = repr(pickle.loads(pickle.dumps(GAPS)))
    assert "4 row(s), 2 feature(s), 3 missing" in summary and "from 1 to 4; 1 missing" in summary
    assert len(repr(Table.of(np.eye(500))).splitlines()) < 25


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Table.of([[1, 2]], names=["a"]), "1 names"),
        (lambda: Table.of([[1, 2]], names="aa"), "repeated"),
        (lambda: Table.of([1, 2], [1]), "needs 2 values"),
        (lambda: Table.of([1, 2], target="x1"), "only column"),
        (lambda: Table.of([1, np.inf]), "finite"),
        (lambda: GAPS.pick("z"), "no column 'z'"),
        (lambda: GAPS.rows([True]), "mask"),
        (lambda: GAPS.rows(slice(0)), "no rows"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def square():
    """Square, so that no shape gives a wrong name away. Column a holds 0, b holds 1, c holds 2."""
    return Table.of([[0, 1, 2]] * 3, names="abc")


@pytest.mark.parametrize(
    ("change", "names"),
    [
        (lambda X: X[1:], "abc"),
        (lambda X: X[[2, 0], ...], "abc"),
        (lambda X: X[X[:, 0] == 0], "abc"),
        (lambda X: X[:, ::-1], "cba"),
        (lambda X: X[:2, [2, 0]], "ca"),
        (lambda X: X[..., [True, False, True]], "ac"),
        (lambda X: X.copy(), "abc"),
        (copy.deepcopy, "abc"),
        (lambda X: pickle.loads(pickle.dumps(X)), "abc"),
    ],
)
def test_names_follow_their_columns(change, names):
    X = change(square().X)
    assert names_of(X) == tuple(names) and X[0].tolist() == list(map("abc".index, names))


def swapped(X):
    X[:, [0, 1]] = X[:, [1, 0]]
    return X


@pytest.mark.parametrize(
    "change",
    [
        lambda X: X.T,
        lambda X: X.T[1:],
        lambda X: X[:, [0, 0]],
        lambda X: X[:, 0][:, None],
        lambda X: X[np.ix_([0, 1, 2], [2, 1, 0])],
        lambda X: X[[[0, 1, 2]] * 3, [2, 1, 0]],
        lambda X: X @ X,
        lambda X: X + X[:, ::-1],
        lambda X: X.reshape(3, 3, order="F"),
        lambda X: X.take([2, 1, 0], axis=1),
        lambda X: np.roll(X, 1, axis=1),
        lambda X: np.delete(X, 0, axis=1),
        lambda X: np.vstack([X, X[:, ::-1]]),
        lambda X: np.sort(X[:, ::-1]),
        lambda X: np.partition(X[:, ::-1], 1),
        lambda X: np.insert(X, 0, 9, axis=1),
        np.fliplr,
        np.rot90,
        np.zeros_like,
        np.cov,
        swapped,
    ],
)
def test_a_name_is_never_wrong(change):
    X = change(square().X)
    np.testing.assert_array_equal(X, change(np.array(square().X)))
    assert names_of(X) is None or (list(map("abc".index, names_of(X))) == X).all()


def test_x_prints_and_computes_as_a_plain_array():
    X = square().X
    assert repr(X) == repr(np.array(X)) and type(X.sum()) is np.float64
    assert type(X.mean(axis=0)) is type(X[0]) is type(2 * X) is np.ndarray


def test_made_up_names_match_by_position_and_real_ones_by_name():
    X, y = [[0, 0], [1, 0], [0, 1]], [0, 1, 10]
    headless = read_table("1,2\n3,4", target=None)
    for train in Table.of(X, names="ab").X, Table.of(X).X, pd.DataFrame(X):
        for new in headless.X, pd.DataFrame([[1, 2], [3, 4]]), Table.of(headless.X, names="ab").X:
            assert linear_regression(train, y)(new) == pytest.approx([21, 43])
    g = linear_regression(Table.of(X, names=["x2", "x1"]).X, y)
    assert g(headless.X) == pytest.approx([21, 43])
    assert g(read_table("x1,x2\n1,2", target=None).X) == pytest.approx([12])
    g = decision_tree(headless.X, ["u", "v"], names=headless.names)
    assert g(Table.of([[3, 4]], names="ab").X).tolist() == ["v"]
