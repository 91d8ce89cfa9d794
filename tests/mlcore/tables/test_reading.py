import tracemalloc

import pytest

from mlcore import read_table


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


def test_the_advised_encoding_reads_a_taiwanese_file():
    content = "名,y\n恒,1\n碁,2".encode("cp950")
    with pytest.raises(ValueError, match="encoding='cp950'"):
        read_table(content)
    assert read_table(content, encoding="cp950").column(0).tolist() == ["恒", "碁"]


def test_a_dropped_column_is_not_checked():
    assert read("a,b,y / inf,1,p / 2,3,q", drop="a").names == ("b",)
