import ast
import re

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


@pytest.mark.parametrize("mark", ";|")
def test_a_list_of_tags_in_every_row_is_one_cell(mark):
    table = read_table(f"film,tags,y\nA,p{mark}q,1\nB,r{mark}s,0\nC,p{mark}s,1")
    assert (table.names, table.y.tolist()) == (("film", "tags"), [1, 0, 1])


def test_a_saved_index_does_not_clash_with_a_column_called_x1():
    assert read_table(",x1,y\n0,5,p\n1,6,q").names == ("x1",)


def read(rows, **settings):
    return read_table(rows.replace(" / ", "\n"), **settings)


def contents(table):
    return table.names, table.X.tolist(), table.y.tolist()


CLEAN = (("a", "b"), [[10, 5], [20, 7], [30, 4]], [100, 210, 290])


@pytest.mark.parametrize(
    "rows",
    [
        *(
            f"{name},a,b,y / 1,10,5,100 / 2,20,7,210 / 3,30,4,290"
            for name in ["", "ID", "编号", "Unnamed: 0", "PassengerId", "student_id", "No."]
        ),
        "id,a,b,y / 1.0,10,5,100 / 2.0,20,7,210 / 3.0,30,4,290",
        ",Flats,, / ,a,b,y / ,10,5,100 / ,20,7,210 / ,30,4,290 / ,Total,16,600",
        "a,b,y,, / 10,5,100,,200 / 20,7,210,, / 30,4,290,,",
        "a b y / 10,0 5 100 / 20,0 7 210 / 30,0 4 290",
        "Day,a,b,y / D1,10,5,100 / D2,20,7,210 / D3,30,4,290",
        '"a" "b" "y" / "p" 10 5 100 / "q" 20 7 210 / "r" 30 4 290',
        "a b y / 1 10 5 100 / 2 20 7 210 / 3 30 4 290",
        "a,b,y / 10,5,100 / 20,7,210 / 30,4,290 / Grand Total,,600",
        "name,a,b,y / p,10,5,100 / q,20,7,210 / r,30,4,290 / 合計,60,16,600",
        "a,b,y, / 10,5,100, / 20,7,210,check this / 30,4,290,",
        "a,b,y / 10K,5%,NT$100 / 20K,7%,NT$210 / 30K,4%,NT$290",
    ],
)
def test_a_table_as_people_save_it_reads_as_the_clean_one(rows):
    assert contents(read(rows)) == CLEAN


@pytest.mark.parametrize(
    "rows",
    [
        "Day,a,b,y / 1,10,5,100 / 2,20,7,210 / 3,30,4,290",
        "a,id,b,y / 10,1,5,100 / 20,2,7,210 / 30,3,4,290",
        "Flat,,Sale / a,b,y / 10,5,100 / 20,7,210 / 30,4,290",
        "a,b,y / 面積,房,價格 / 10,5,100 / 20,7,210 / 30,4,290",
        "a,b,y / 10,5,100 / a,b,y / 20,7,210 / 30,4,290",
        "a,b,y / 10,5,100 / 20,7,210 / 30,4,290 / ,,600",
        "name,a,b,y / p,10,5,100 / q,20,7,210 / r,30,4,290 / Average,20,5.3,200",
        "name,a,b,y / p,10,5,100 / q,20,7,210 / r,30,4,290 / Source: my survey,,,",
        "a,b,y / 10,5,100 / see below / 20,7,210 / 30,4,290",
    ],
)
def test_following_the_advice_gives_the_clean_table(rows):
    with pytest.raises(ValueError) as refusal:
        read(rows)
    name, value = re.search(r"pass (\w+)=(\[.*?\]|\w+)", str(refusal.value)).groups()
    assert contents(read(rows, **{name: ast.literal_eval(value)})) == CLEAN


def test_a_feature_that_counts_up_is_not_lost():
    assert read("hours,y / 1,5 / 2,7 / 3,8").names == ("hours",)
    assert read("x1,x2,y / 1,4,5 / 2,0,7 / 3,1,8").names == ("x1", "x2")
    assert read("hours,b,y / 1,4,5 / 2,0,7 / 3,1,8", ids=False).names == ("hours", "b")
    assert read("paid,b,y / 7,4,5 / 2,0,7 / 3,1,8").names == ("paid", "b")


def test_a_header_that_resembles_its_levels():
    rows = "windy,rain,no / windy,dry,no / calm,rain,no / calm,dry,yes / calm,dry,yes"
    assert read(f"Windy,Rain,Play / {rows}").names == ("Windy", "Rain")
    assert len(read(rows)) == 5
    with pytest.raises(ValueError, match="header=True"):
        read(f"windy,rain,play / {rows}")


def test_spaces_mixed_with_a_tab():
    table = read('1.5  4\t"red car" / 2.5  6\t"blue van"')
    assert contents(table) == (("x1", "x2"), [[1.5, 4], [2.5, 6]], ["red car", "blue van"])
