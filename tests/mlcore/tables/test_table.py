import pickle

import numpy as np
import pandas as pd
import pytest

from mlcore import Table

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
