"""The upload button and the paste box, worked without a browser."""

from datetime import UTC, datetime
from html import unescape

import ipywidgets as w
import pytest

from widgets.desk.desk import Desk, open_desk
from widgets.desk.view import DeskView
from widgets.host.parts import close

TABLE = "name\thours\tpassed\nAnn\t4\tyes\nBo\t1\tno"


@pytest.fixture
def view(tmp_path):
    made = DeskView(Desk(tmp_path / "table.json"))
    yield made
    close(made.box)


def upload(view, content):
    file = {"name": "marks.csv", "type": "", "size": len(content), "content": memoryview(content)}
    view.upload.value = [{**file, "last_modified": datetime.now(UTC)}]


def test_it_starts_with_the_penguins_and_writes_nothing(view):
    assert (len(view.desk.table), view.target.value) == (344, "species")
    assert not view.desk.path.exists()


def test_a_pasted_table_and_the_choices_survive_a_restart(view):
    view.paste.value = TABLE
    view.target.value = "hours"
    view.ticks["name"].value = False
    view.paste.value = TABLE + "\nCy\t2\tno"
    table = Desk(view.desk.path).table
    assert (table.names, table.y.tolist()) == (("passed",), [4, 1, 2])
    assert open_desk(view.desk.path) is open_desk(view.desk.path)


def test_no_table_replaces_another(view):
    view.paste.value = TABLE
    upload(view, b"a,y\n1,2")
    assert view.using.value == "the file marks.csv" and view.paste.value == TABLE
    view.paste.value += " "  # a stray key
    view.using.value = "the penguins"
    restarted = Desk(view.desk.path)
    assert [len(source.table) for source in restarted.sources.values()] == [344, 2, 1]
    view.using.value = "the file marks.csv"
    assert Desk(view.desk.path).table.y.tolist() == [2]


def test_an_emptied_box_does_not_bring_the_penguins_back(view):
    view.paste.value = TABLE
    view.paste.value = ""
    with pytest.raises(ValueError, match="pasted table cannot be read: the table is empty"):
        view.desk.table  # noqa: B018


def test_an_error_is_a_message_and_a_menu_mends_it(view):
    upload(view, "時數,及格\n4,是\n1,否".encode("big5"))
    assert "The file marks.csv cannot be read" in view.summary.value
    with pytest.raises(ValueError, match="marks.csv cannot be read.*encoding"):
        view.desk.table  # noqa: B018
    view.menus["encoding"].value = "Big5"
    assert Desk(view.desk.path).table.y.tolist() == ["是", "否"]


def test_unticking_every_feature_is_a_message_that_can_be_undone(view):
    view.paste.value = TABLE
    view.ticks["name"].value = view.ticks["hours"].value = False
    assert "leaves no feature" in view.summary.value
    view.ticks["hours"].value = True
    assert view.desk.table.names == ("hours",)


def test_a_students_text_is_shown_as_typed(view):
    view.paste.value = "$$,<b>\n1,$5-$10\n2,天氣"
    assert "<b>" not in view.summary.value
    assert "Target <b>: text, 2 level(s): '$5-$10', '天氣'" in unescape(view.summary.value)


def test_a_file_that_cannot_be_kept_or_opened_is_reported(tmp_path):
    desk = Desk(tmp_path / "absent" / "table.json")
    desk.paste(TABLE)
    assert len(desk.table) == 2 and "will be lost" in desk.summary().text
    (tmp_path / "torn.json").write_text("{")
    torn = Desk(tmp_path / "torn.json")
    assert "torn.json cannot be opened" in torn.summary().text
    with pytest.raises(ValueError, match="cannot be read"):
        torn.table  # noqa: B018


def test_closing_leaves_no_widget_open(tmp_path):
    opened = []
    w.Widget.on_widget_constructed(opened.append)
    try:
        view = DeskView(Desk(tmp_path / "table.json"))
        view.paste.value = TABLE
    finally:
        w.Widget.on_widget_constructed(None)
    close(view.box)
    assert opened and not [widget for widget in opened if widget.comm is not None]
