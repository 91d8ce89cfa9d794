import ast
import re
import tracemalloc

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
    assert "Categorical, not numeric: line 2, column 'doors'" in repr(table)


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
        ("a,2020,y\n1,2,3\n4,5,6", "may be a header"),
        ("a,b,y\n1,2,3\n4,5\n6,7,8", "line 3 has 2 cell"),
        ('a,y\n1,"x\n2,z', "line 2 has a quotation"),
        ("a,a,y\n1,2,3", "repeats the name"),
        ("天,y\n1,2".encode("big5"), "encoding="),
        ("\n\n", "empty"),
        ("a,y\n1,1\n(350),2\n3,1", "line 3, column 'a' has '.350.'"),
        ("(1, 2), 1\n(3, 4), -1", "line 1, column 'x1' has '.1'"),
        ("a,y\n950K,p\n1.2M,q", "not a plain number"),
        ("a,y\n1/3,p\n2/3,q", "not a plain number"),
        ("C:\new\table.csv", "backslash"),
        ("data\train.txt", "backslash"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(ValueError, match=message):
        read_table(source)


def test_size_limit():
    with pytest.raises(ValueError, match="limit is 5,000,000"):
        read_table("1,2\n" * 5_000_001)


def test_a_course_file_has_no_header_even_under_comments(tmp_path):
    path = tmp_path / "作業 1.dat"
    path.write_bytes(b"# Source: class\r\n 0.5  1.25\t1\r\n -3.5 2e-2\t-1")
    table = read_table(str(path))
    assert (table.names, table.X.tolist()) == (("x1", "x2"), [[0.5, 1.25], [-3.5, 0.02]])
    assert "Header: none" in table.notes and "Skipped title, line 1" in repr(table)


@pytest.mark.parametrize("start", ["", "\ufeff"])
def test_chinese_headers_and_levels(start):
    table = read_table(f"{start}天氣,溫度,打球\n晴, 30 ,否\n\n 雨 ,18,是\n".encode())
    assert (table.names, table.target) == (("天氣", "溫度"), "打球")
    assert table.X.tolist() == [["晴", 30], ["雨", 18]]


@pytest.mark.parametrize(
    ("choices", "names", "y"),
    [
        ({}, "abc", [4]),
        ({"target": "b"}, "acd", [2]),
        ({"target": 0, "drop": ["c", 3]}, "b", [1]),
        ({"drop": "d"}, "ab", [3]),
        ({"target": None}, "abcd", None),
    ],
)
def test_the_target_and_the_columns_left_out(choices, names, y):
    table = read_table("a,b,c,d\n1,2,3,4", **choices)
    assert (table.names, table.y if y is None else table.y.tolist()) == (tuple(names), y)


def test_the_display_says_what_was_understood():
    assert repr(read_table("Marks\n\nid;a;y\n1;1,5;p\n2;;q", drop="id")).splitlines() == [
        "2 row(s), 1 feature(s), 1 missing cell(s)",
        "Separator: semicolons",
        "Skipped title, line 1: 'Marks'",
        "Header: line 3",
        "Left out: ['id']",
        "Decimal commas in: ['a']",
        "  a: number, from 1.5 to 1.5; 1 missing",
        "Target y: text, 2 level(s): 'p', 'q'",
    ]


def test_each_guess_can_be_overridden():
    assert read_table("1,2\n3,4", header=True).names == ("1",)
    assert len(read_table("a,b\nc,d", header=False)) == 2
    assert read_table("a:y\n1:2", separator=":").y.tolist() == [2]
    assert read_table("a,y\n007,1\n8,2", kinds={"a": "number"}).X.tolist() == [[7], [8]]
    assert read_table("a,y\n-999,1\n8,2", missing=-999).complete().ids == ("2",)
    with pytest.raises(ValueError, match="line 3, column 'a' has '5more'"):
        read_table("a,y\n2,1\n5more,2", kinds={"a": "number"})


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


@pytest.mark.parametrize("mark", ";|")
def test_a_list_of_tags_in_every_row_is_one_cell(mark):
    table = read_table(f"film,tags,y\nA,p{mark}q,1\nB,r{mark}s,0\nC,p{mark}s,1")
    assert (table.names, table.y.tolist()) == (("film", "tags"), [1, 0, 1])


def test_a_saved_index_does_not_clash_with_a_column_called_x1():
    assert read_table(",x1,y\n0,5,p\n1,6,q").names == ("x1",)


def test_a_path_may_be_in_quotation_marks(tmp_path):
    (path := tmp_path / "t.csv").write_text("a,y\n1,2")
    assert read_table(f'"{path}"').y.tolist() == [2]


def test_memory_grows_in_step_with_the_table():
    def peak(rows):
        text = "a,b,y\n" + "\n".join(f"{n},{n / 7},c{n % 3}" for n in range(rows))
        tracemalloc.start()
        try:
            assert len(read_table(text)) == rows
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(4000) < 6 * peak(1000)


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


def test_spaces_mixed_with_a_tab():
    table = read('1.5  4\t"red car" / 2.5  6\t"blue van"')
    assert contents(table) == (("x1", "x2"), [[1.5, 4], [2.5, 6]], ["red car", "blue van"])


def test_the_advised_encoding_reads_a_taiwanese_file():
    content = "名,y\n恒,1\n碁,2".encode("cp950")
    with pytest.raises(ValueError, match="encoding='cp950'"):
        read_table(content)
    assert read_table(content, encoding="cp950").column(0).tolist() == ["恒", "碁"]


def test_a_dropped_column_is_not_checked():
    assert read("a,b,y / inf,1,p / 2,3,q", drop="a").names == ("b",)
