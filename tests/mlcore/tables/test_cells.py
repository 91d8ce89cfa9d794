import numpy as np
import pytest

from mlcore import read_table


def test_kinds_and_missing_cells():
    text = 'n,t,doors,ok\n1,None,2,TRUE\n?,NA,4,true\nNA,"a, b",5more,False\n2,,2,false'
    table = read_table(text)
    np.testing.assert_array_equal(table.column("n"), [1, np.nan, np.nan, 2])
    assert table.column("t").tolist() == ["None", "NA", "a, b", None]
    assert table.y.tolist() == ["true", "true", "false", "false"]
    assert table.kinds == ("number", "text", "text")
    assert "Categorical, not numeric: line 2, column 'doors'" in repr(table)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("a,y\n007,1\n8,2", "Categorical, not numeric: line 2, column 'a' has '007'"),
        ("0.5 1.25,1\n-3.5 2,-1", "Categorical, not numeric: line 1"),
        ("a,y\np,1\n?,2", "Kept as a level: line 3"),
        ("a,y\n1,yes\n2,Yes", "Kept apart from 'yes': line 3"),
        ("a,y\n1,yes\n2,yes.", "Kept apart from 'yes': line 3"),
        ("a,y\n1,yes\n2,ｙｅｓ", "Kept apart from 'yes': line 3"),
        ("a,y\n12%,1\n9%,2", "Column 'a' is in units of %"),
        ('a,x,y\n"p,1,u\nq",2,v\nr,3,u', "join several lines into one cell: line 2"),
        ("編號,a,y\n1,5,p\n2,6,q", "Row names: '編號'"),
        ("sky,play\nsun,no\nrain,yes", "assumed: pass header=False"),
    ],
)
def test_whatever_may_surprise_is_pointed_out(text, note):
    assert note in repr(read_table(text))


def test_three_digit_numbers_in_a_course_file_are_not_joined_as_thousands():
    assert read_table("100 200\t1\n150 250\t-1").X.tolist() == [[100, 200], [150, 250]]
    assert read_table("a;y\n1\u00a0200;1\n950;2").X.tolist() == [[1200], [950]]


def read(rows, **settings):
    return read_table(rows.replace(" / ", "\n"), **settings)


def test_a_gap_in_a_text_target_is_no_class():
    assert read("a,y / 5,p / 2,? / 7,NA / 1,q").y.tolist() == ["p", None, None, "q"]
    assert read("a,y / 5,EU / 2,NA", kinds={"y": "text"}).y.tolist() == ["EU", "NA"]


def test_prices():
    rows = 'a,price / 5,"NT$4,659,000" / 2,"NT$980,000"'
    assert read(rows).y.tolist() == [4659000, 980000]
    with pytest.raises(ValueError, match=r"line 4.*missing=\['面議'\]"):
        read(f"{rows} / 9,面議")
    assert read(f"{rows} / 9,面議", missing=["面議"]).labelled().y.tolist() == [4659000, 980000]


@pytest.mark.parametrize("levels", ["<=30 31…40 >40", "0 1 3+", "1st 2nd 3rd", "good average poor"])
def test_ranks_and_ranges_are_levels(levels):
    rows = " / ".join(f"{level},{n * n}" for n, level in enumerate(levels.split()))
    assert read(f"a,y / {rows}").column("a").tolist() == levels.split()
