import numpy as np
import pytest

from mlcore import read_ratings

LIST = "1,1,5 / 1,2,3 / 2,1,4 / 2,2,2 / 2,3,4"
TIMED = LIST.replace(" /", ",881250949 /") + ",881250950"


def read(rows, **settings):
    return read_ratings(rows.replace(" / ", "\n"), **settings)


@pytest.mark.parametrize(
    ("rows", "settings"),
    [
        (f"user,item,rating / {LIST}", {}),
        (f"userId,movieId,rating,timestamp / {TIMED}", {}),
        (TIMED.replace(",", "\t"), {}),
        (TIMED.replace(",", "::"), {}),
        (LIST, {"layout": "list"}),
        ("item,user,rating / 3,2,4 / 1,1,5 / 2,1,3 / 1,2,4 / 2,2,2 / 2,2,2", {}),
        (f"user,item,rating / 2,3,1 / {LIST}", {"repeated": "last"}),
        ("user,1,2,3 / 1,5,3,? / 2,4,2,4", {}),
        ("user,1,2,3 / 1,5,3,0 / 2,4,2,4", {"zero": "unrated"}),
        ("user,1,2,3,note / 1,5,3,?,ok / 2,4,2,4,", {"drop": "note"}),
        ("user,1,2,3 / 1,5,3,- / 2,4,2,4", {"missing": "-"}),
    ],
)
def test_each_layout_gives_the_same_grid(rows, settings):
    table = read(rows, **settings)
    assert (table.ids, table.names, table.y) == (("1", "2"), ("1", "2", "3"), None)
    np.testing.assert_array_equal(table.X, [[5, 3, np.nan], [4, 2, 4]])


@pytest.mark.parametrize(
    ("rows", "ids", "names"),
    [
        ("diner,tea,rice / A,5,3 / B,4,?", "A B", "tea rice"),
        (",tea,rice / A,5,3 / B,4,?", "A B", "tea rice"),
        ("tea,rice / 5,3 / 4,?", "1 2", "tea rice"),
        ("A,tea,5 / A,rice,3 / B,tea,4", "A B", "tea rice"),
        ("A,5,3 / B,4,?", "A B", "x2 x3"),
    ],
)
def test_users_and_items_by_name(rows, ids, names):
    table = read(rows)
    assert (list(table.ids), list(table.names)) == (ids.split(), names.split())
    np.testing.assert_array_equal(table.X, [[5, 3], [4, np.nan]])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (LIST, "layout='list'"),
        (f"user,item,rating / {LIST} / 1,1,2", "line 7 .* repeated='last'"),
        ("user,a,b / A,5,0 / B,?,2", "zero='unrated'"),
        ("diner,1,2,3,4 / A,5,3,4,2 / B,1,2,4,1", "header=True"),
        ("diner,101,205 / A,5,3 / B,1,2", "header=True"),
        ("diner,a,b,c,d / 101,5,3,4,2 / 102,1,2,4,1 / 103,1,1,2,2", "ids=True"),
        ("diner,a,b / name,stars,marks / A,5,3 / B,1,2", "second header"),
        ("user,a,b / A,5,good / B,1,2", "line 2, column 'b'"),
        ("user,a,b,c,d / A,5,1,1,1 / A,1,2,1,1", "repeats a user"),
        ("user,item,rating / A,,5 / B,tea,2", "line 2, column 'item'"),
    ],
)
def test_refusals(rows, message):
    with pytest.raises(ValueError, match=message):
        read(rows)


def test_zero_may_be_a_rating():
    assert read("user,a,b / A,5,0 / B,1,2", zero="rating").X.tolist() == [[5, 0], [1, 2]]


def test_size_limit():
    with pytest.raises(ValueError, match="limit is 25,000,000"):
        read("user,item,rating / " + " / ".join(f"{n},{n},3" for n in range(5001)))
