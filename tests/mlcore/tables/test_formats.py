import io

import pytest
from openpyxl import Workbook

from mlcore import read_table

ARFF = """% A comment
@RELATION r
@attribute 'the size' numeric
@attribute doors{2,4}
@attribute ok {y,'不, 好'}
@data
1,2,y % another
?, 4, '不, 好'
%
"""


def xlsx(*sheets, **cells):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_libsvm():
    table = read_table(b"1 1:0.5 2:3\n-1 1:0.2 2:4\n1 2:1")
    assert (table.X.tolist(), table.y.tolist()) == ([[0.5, 3], [0.2, 4], [0, 1]], [1, -1, 1])
    assert (table.names, table.named) == (("x1", "x2"), False)


def test_a_libsvm_feature_is_never_taken_for_row_names():
    assert read_table("1 1:1 2:3\n-1 1:2 2:4\n1 1:3").X[:, 0].tolist() == [1, 2, 3]


def test_arff_keeps_the_declared_names_and_kinds():
    table = read_table(ARFF.encode())
    assert (table.names, table.kinds) == (("the size", "doors"), ("number", "text"))
    assert table.y.tolist() == ["y", "不, 好"]
    assert table.complete().X.tolist() == [[1, "2"]]


def test_xlsx_from_a_path(tmp_path):
    rows = [[], [None, "Flats"], [], [None, "面積", "lift", "y"], [None, 1.234, True, 3]]
    (path := tmp_path / "t.xlsx").write_bytes(xlsx([*rows, [None, 0.1 + 0.2, False, 4]]))
    table = read_table(path)
    assert (table.names, table.X.tolist()) == (("面積", "lift"), [[1.234, "true"], [0.3, "false"]])
    assert "Header: line 4" in table.notes


def test_one_of_several_sheets_is_chosen():
    content = xlsx([["a", "y"], [1, 2]], [["b", "y"], [3, 4]])
    with pytest.raises(ValueError, match="pass sheet='Sheet1'"):
        read_table(content)
    assert read_table(content, sheet="Sheet2").y.tolist() == [4]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1 1:1 900000000:1\n1 1:2", "limit"),
        ("1 2:1 1:1\n1 1:2", "LIBSVM"),
        (ARFF + "1,2", "line 10 needs one value"),
        (ARFF + "big,2,y", "line 10, column 'the size'"),
        (ARFF.partition("@data")[0], "no rows"),
        (b"PK\3\4 cut short", "xlsx"),
        (xlsx(), "empty"),
        (xlsx(A1=1, XFD1000000=2), "limit"),
    ],
    ids=range(8),
)
def test_refusals(source, message):
    with pytest.raises(ValueError, match=message):
        read_table(source)
