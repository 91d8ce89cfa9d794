"""Reading a student's table in a lecture, and the message that stands in for a traceback."""

import pytest
from IPython.core.formatters import DisplayFormatter

from mlcore import read_table
from widgets import own_table, refuses_plainly, tabular
from widgets.sheet import sheet
from workbook.saving import MARK

ASKED = "a,b,y\n7,7,1\n7,4,0\n3,4,1\n3,7,?"


@pytest.fixture
def shown(monkeypatch):
    monkeypatch.setattr("widgets.own.display", (displayed := []).append)
    return displayed


@refuses_plainly
def total(data):
    return tabular.features(data).sum()


def test_it_shows_the_size_the_kinds_and_the_readers_notes(shown):
    data = own_table("age;job;y\n30,5;cook;<b>\n;nurse;no\n20;cook;no")
    [text] = map(repr, shown)
    assert "3 rows and 2 features: age (numeric, from 20 to 30.5; 1 missing)" in text
    assert "job (categorical: cook, nurse)" in text and "Target: y (categorical: <b>, no)" in text
    assert data.notes and all(note in text for note in data.notes)


def test_a_row_with_no_target_is_a_query_and_not_training_data(shown):
    data = own_table(ASKED)
    assert data.y.tolist() == [1, 0, 1] and data.y.dtype.kind == "i"
    assert tabular.query(data).tolist() == [3, 7] and tabular.query(data.pick("b")).tolist() == [7]
    assert "Not used for training: row 4" in repr(shown[0])
    with pytest.raises(ValueError, match="is empty in row 4"):
        tabular.target(read_table(ASKED))


@pytest.mark.parametrize("given", [[1], [1, 2, 3], ["a", "b"], [[1, 2], [3]], [1, float("nan")]])
def test_a_query_needs_a_number_for_each_feature(given):
    with pytest.raises(ValueError, match=r"needs 2 numbers, one for each feature \(a, b\)"):
        tabular.query(read_table(ASKED), given)


@pytest.mark.parametrize("source", ["a,b\n1\n1,2,3\n4,5", "no such file.csv"])
def test_after_an_unreadable_table_every_use_says_so(shown, source):
    data = own_table(source)
    assert "could not be read" in repr(shown[0])
    assert "no table yet" in total(data.pick("a").complete()).reason
    with pytest.raises(ValueError, match="no table yet"):
        tabular.as_table(data)


def test_a_mistyped_setting_leaves_no_table(shown):
    assert "no table yet" in own_table(ASKED, skp=1).reason and "skp" in repr(shown[0])


def test_a_refusal_is_marked_for_the_build_and_cannot_pass_for_a_working():
    assert total(read_table(ASKED)) == 42
    refusal = total(read_table("<b>,y\nu,1\nv,0", header=True))
    data, metadata = DisplayFormatter().format(refusal)
    assert "is text" in metadata[MARK]["error"] and "&lt;b&gt;" in data["text/html"]
    with pytest.raises(ValueError, match="is text"):
        sheet("A drill's key:", refusal)


def test_only_a_value_error_becomes_a_message():
    with pytest.raises(ZeroDivisionError):
        refuses_plainly(lambda: 1 / 0)()
