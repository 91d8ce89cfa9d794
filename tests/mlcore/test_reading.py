import numpy as np
import pytest

from mlcore import read_table


@pytest.mark.parametrize(
    "text",
    [
        "a,b,y\n1.5,2,1\n-3,4.25,-1",
        "My homework\n\na;b;y\n1,5;2;1\n;;\n−3;4,25;-1\n",
        "Title,,\na , b,y\n1.5,2,+1,\n-3,4.25,-1\n",
        "```csv\na,b,y\n１．５,2,1\n－3,4.25,-1\n```",
        "a\tb\ty\r\n1.5\t2\t1\r\n-3\t4.25\t-1\r\n",
        "| a | b | y |\n|---|:-:|--|\n| 1.5 | 2 | 1 |\n| -3 | 4.25 | -1 |",
        "  1.5e0   2\t1\r\n -3 425E-2\t-1",
        "\ufeff天氣,b,y\n1.5,2,1\n-3,4.25,-1".encode(),
    ],
)
def test_layouts(text):
    table = read_table(text)
    assert table.X.tolist() == [[1.5, 2], [-3, 4.25]]
    assert table.y.tolist() == [1, -1]


def test_kinds_and_missing_cells():
    text = 'n,t,doors,ok\n1,None,2,TRUE\n?,NA,4,true\nNA,"a, b",5more,False\n2,,2,false'
    table = read_table(text)
    np.testing.assert_array_equal(table.column("n"), [1, np.nan, np.nan, 2])
    assert table.column("t").tolist() == ["None", "NA", "a, b", None]
    assert table.y.tolist() == ["true", "true", "false", "false"]
    assert table.kinds == ("number", "text", "text")
    assert "line 4, column 'doors' has '5more'" in repr(table)


def test_overrides(tmp_path):
    path = tmp_path / "t.csv"
    path.write_bytes('note\n名,a,b,c\n甲,"1,234",1,2\n乙,5,3,4'.encode("big5"))
    table = read_table(
        path, encoding="big5", skip=1, ids="名", drop="c", decimal=".", kinds={"b": "text"}
    )
    assert (table.ids, table.X.tolist()) == (("甲", "乙"), [[1234], [5]])
    assert table.y.tolist() == ["1", "3"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("no such, file.csv", "there is no file"),
        ('a,y\n"1,234",1\n5,2', "line 2, column 'a'.*decimal="),
        ("a,2020,y\n1,2,3\n4,5,6", "line 1 may be a header"),
        ("a,b,y\n1,2,3\n4,5\n6,7,8", "line 3 has 2 cell"),
        ('a,y\n1,"x\n2,z', "line 2 has a quotation"),
        ("a,a,y\n1,2,3", "repeats the name"),
        ("天,y\n1,2".encode("big5"), "encoding="),
        ("\n\n", "empty"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(ValueError, match=message):
        read_table(source)


def test_size_limit():
    with pytest.raises(ValueError, match="limit is 5,000,000"):
        read_table("1,2\n" * 5_000_001)


def test_a_total_row_is_kept_and_pointed_out():
    table = read_table("name,a,y\np,1,2\nq,3,4\nTotal,4,6")
    assert len(table) == 3
    assert "Line 4 may be a summary" in repr(table)
