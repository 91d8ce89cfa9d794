"""The upload button and the paste box, worked without a browser."""

import json
from html import unescape
from io import BytesIO

import ipywidgets as w
import pytest
from openpyxl import Workbook

from widgets.desk import open_desk
from widgets.desk.desk import Desk
from widgets.desk.view import DeskView
from widgets.host.parts import close

TABLE = "class\thours\tpassed\nA\t4\tyes\nB\t1\tno\nA\t6\tyes\nB\t2\tno\nA\t2\tno"
BIG5 = "Big5 (cp950)"

# As releases 0.1.0 and 0.2.0 write it. The uploaded file is in Big5, with decimal commas.
RELEASED = (
    '{"using": "the file \\u6210\\u7e3e.csv", "sources": [{"name": "the penguins", "text": "", '
    '"file": null, "target": "sex", "drop": ["island"], "header": null, "decimal": null, '
    '"encoding": "utf-8-sig"}, {"name": "the pasted table", "text": "7,2,a\\n3,4,b", "file": null, '
    '"target": "x1", "drop": [], "header": false, "decimal": null, "encoding": "utf-8-sig"}, '
    '{"name": "the file \\u6210\\u7e3e.csv", "text": "", '
    '"file": "rsm8xjukwLzGO6TOruYKNCw1OzcwO6xPCjEsNTs0MDunXw==", "target": "\\u53ca\\u683c", '
    '"drop": ["\\u5206\\u6578"], "header": true, "decimal": ",", "encoding": "cp950"}]}'
)


@pytest.fixture
def view(tmp_path):
    made = DeskView(Desk(tmp_path / "table.json"), lambda summary: setattr(made, "said", summary))
    yield made
    close(made.box)


def upload(view, content, name="marks.csv"):
    """Send the bytes in pieces, as the browser does."""
    for start in range(0, len(content) or 1, 7):
        about = {"name": name, "start": start, "size": len(content)}
        view.inbox._handle_custom_msg(about, [memoryview(content[start : start + 7])])


def paste(view, text):
    upload(view, text.encode(), None)


def test_it_starts_with_the_penguins_and_writes_nothing(view):
    assert (len(view.desk.table), view.target.value) == (344, "species")
    assert not view.desk.path.exists()


def test_a_pasted_table_and_the_choices_survive_a_restart(view):
    paste(view, TABLE)
    view.target.value = "hours"
    view.ticks["class"].value = False
    view.menus["task"].value = "numbers"
    paste(view, TABLE + "\nB\t3\tno")
    desk = Desk(view.desk.path)
    assert (desk.table.names, desk.table.y.tolist()) == (("passed",), [4, 1, 6, 2, 2, 3])
    assert desk.task == "regression"
    assert open_desk(view.desk.path) is open_desk(view.desk.path)


def test_whole_numbers_ask_for_a_choice_which_ends_with_the_target(view):
    paste(view, TABLE)
    view.target.value = "hours"
    assert "Choose classes or numbers" in view.said.text
    view.menus["task"].value = "numbers"
    assert "treated as numbers" in view.said.text
    view.target.value = "passed"
    assert "treated as classes" in view.said.text


def test_no_table_replaces_another(view):
    paste(view, TABLE)
    upload(view, b"a,y\n1,2")
    assert view.using.value == "the file marks.csv" and view.inbox.text == TABLE
    paste(view, TABLE + " ")  # a stray key
    view.using.value = "the penguins"
    restarted = Desk(view.desk.path)
    assert [len(source.table) for source in restarted.sources.values()] == [344, 5, 1]
    view.using.value = "the file marks.csv"
    assert Desk(view.desk.path).table.y.tolist() == [2]


@pytest.mark.parametrize(
    ("name", "kept"),
    [("photo.jpg", "the file marks.csv"), ("marks.csv", "the earlier file marks.csv")],
)
def test_unreadable_uploads_keep_the_earlier_table_with_its_choices(view, name, kept):
    upload(view, TABLE.encode())
    view.target.value = "class"
    for _ in range(2):
        upload(view, b"\xff\xd8\xff\xe0\x00", name)
    assert f"The file {name} cannot be read" in view.said.text
    assert Desk(view.desk.path).sources[kept].table.target == "class"
    view.using.value = kept
    assert len(view.desk.table) == 5


@pytest.mark.parametrize("name", ["marks.csv", "marks (1).csv"])
def test_a_corrected_file_keeps_its_choices(view, name):
    upload(view, TABLE.encode())
    view.target.value = "class"
    view.ticks["hours"].value = False
    upload(view, (TABLE + "\nB\t1\tno\textra").encode())
    upload(view, (TABLE + "\nB\t1\tno").encode(), name)
    table = view.desk.table
    assert (len(table), table.target, table.names) == (6, "class", ("passed",))


def test_a_setting_that_the_correction_made_wrong_is_not_kept(view):
    upload(view, f"Marks\tof\tJune\n{TABLE}".encode())
    view.settings.value = "skip=1"
    view.target.value = "class"
    upload(view, TABLE.encode())
    assert (len(view.desk.table), view.target.value, view.settings.value) == (5, "class", "")


def test_another_file_starts_afresh(view):
    upload(view, TABLE.encode())
    view.ticks["hours"].value = False
    upload(view, b"hours,pay\n3,2.5\n8,7.5", "wages.csv")
    assert view.desk.table.names == ("hours",)


def test_an_emptied_box_does_not_bring_the_penguins_back(view):
    paste(view, TABLE)
    paste(view, "")
    assert "pasted table cannot be read: the table is empty" in view.desk.table.reason


def test_an_error_is_a_message_and_a_menu_mends_it(view):
    upload(view, "時數,及格\n4,是\n1,否".encode("big5"))
    assert "The file marks.csv cannot be read" in view.said.text
    assert "encoding" in view.desk.table.reason
    view.menus["encoding"].value = BIG5
    assert Desk(view.desk.path).table.y.tolist() == ["是", "否"]


def test_any_setting_of_the_reader_can_be_typed(view):
    paste(view, "doors,age,y\n2,-999,a\n4,30,b")
    view.settings.value = "missing=['-999'], kinds={'doors': 'text'}"
    assert "doors (categorical: 2, 4)" in view.said.text and "1 missing" in view.said.text


@pytest.mark.parametrize("text", ["skip", "skip=", "skp=1", "missing=NA", "1", "kinds=3", ")("])
def test_a_mistyped_setting_is_a_message_that_can_be_undone(view, text):
    view.settings.value = text
    assert "settings box" in view.said.text
    view.settings.value = ""
    assert (len(view.desk.table), view.target.value) == (344, "species")


def test_a_column_that_cannot_be_read_can_be_unticked(view):
    paste(view, "ratio,age,y\ninf,20,a\n4,30,b")
    assert "column 'ratio' has 'inf'" in view.said.text
    view.ticks["ratio"].value = False
    assert view.desk.table.names == ("age",)


def test_a_column_of_numbers_and_words_leaves_every_tick_box(view):
    paste(view, "pay,age,y\n" + "".join(f"{10 * n + 7},{n % 4},a\n" for n in range(20)) + "ask,3,b")
    assert "cannot be read" in view.said.text and list(view.ticks) == ["pay", "age", "y"]
    view.ticks["pay"].value = False
    assert view.desk.table.names == ("age",)


def test_the_advice_about_row_names_can_be_followed(view):
    paste(view, "ID,age,pay,y\n1,20,5,a\n2,35,9,b\n3,28,4,a\n4,41,7,b")
    assert "pass ids=False" in view.said.text and "type it in the box" in view.said.text
    view.ticks["pay"].value = False
    assert view.desk.table.names == ("age",) and not view.ticks["ID"].value
    view.settings.value = "ids=False"
    assert view.desk.table.names == ("ID", "age") and view.ticks["ID"].value


def spreadsheet():
    book, content = Workbook(), BytesIO()
    for row in [["size", "cost", "ok"], [0.5, 3, "y"], [0.2, 4, "n"], [0, 1, "y"]]:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


ARFF = b"@relation r\n@attribute a real\n@attribute b real\n@attribute ok {y,n}\n@data\n"


@pytest.mark.parametrize(
    ("content", "y"),
    [
        (spreadsheet(), ["y", "n", "y"]),
        (ARFF + b"0.5,3,y\n0.2,4,n\n0,1,y", ["y", "n", "y"]),
        (b"1 1:0.5 2:3\n-1 1:0.2 2:4\n1 2:1", [1, -1, 1]),
    ],
    ids=["xlsx", "ARFF", "LIBSVM"],
)
def test_the_formats_that_courses_hand_out(view, content, y):
    upload(view, content, "homework")
    table = Desk(view.desk.path).table
    assert (table.X.tolist(), table.y.tolist()) == ([[0.5, 3], [0.2, 4], [0, 1]], y)


def test_unticking_every_feature_is_a_message_that_can_be_undone(view):
    paste(view, TABLE)
    view.ticks["class"].value = view.ticks["hours"].value = False
    assert "leaves no feature" in view.said.text
    view.ticks["hours"].value = True
    assert view.desk.table.names == ("hours",)


def test_a_students_text_is_shown_as_typed(view):
    paste(view, "$$,<b>\n1,$5-$10\n2,天氣")
    assert "<b>" not in view.said.html and "<b>" in unescape(view.said.html)
    assert "Target: <b> (categorical: $5-$10, 天氣)" in view.said.text


def test_a_file_from_an_earlier_release_opens_whole_and_stays_whole(view):
    view.desk.path.write_text(RELEASED)
    for _ in range(2):
        desk = Desk(view.desk.path)
        assert (desk.table.X.tolist(), desk.table.y.tolist()) == ([[4.5], [1.5]], ["是", "否"])
        birds, pasted, _ = desk.sources.values()
        assert birds.table.target == "sex" and "island" not in birds.table.names
        assert pasted.text == "7,2,a\n3,4,b" and pasted.table.y.tolist() == [7, 3]
        desk.choose()  # writes it in the present format


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (RELEASED[:200], "damaged"),
        ("", "damaged"),
        ("[]", "damaged"),
        (RELEASED.replace('"cp950"', "950"), "damaged"),
        (json.dumps({"format": 3, "tables": []}), "a newer release"),
    ],
    ids=["cut short", "empty", "a list", "a wrong value", "newer"],
)
def test_a_damaged_or_newer_file_is_never_overwritten(tmp_path, content, reason):
    already_open = Desk(path := tmp_path / "table.json")
    path.write_text(content)
    desk = open_desk(path)
    assert "cannot be read" in desk.table.reason  # and is not the penguins
    for each in (desk, already_open):
        each.paste(TABLE)
        assert len(each.table) == 5 and reason in each.summary().text
        assert path.read_text() == content
    path.unlink()
    assert not open_desk(path).trouble and len(Desk(path).table) == 5


def test_a_file_that_cannot_be_written_is_reported(tmp_path):
    desk = Desk(tmp_path / "absent" / "table.json")
    desk.paste(TABLE)
    assert len(desk.table) == 5 and "will be lost" in desk.summary().text


def test_closing_leaves_no_widget_open(tmp_path):
    opened = []
    w.Widget.on_widget_constructed(opened.append)
    try:
        view = DeskView(Desk(tmp_path / "table.json"), lambda _: None)
        paste(view, TABLE)
    finally:
        w.Widget.on_widget_constructed(None)
    close(view.box)
    assert opened and not [widget for widget in opened if widget.comm is not None]
