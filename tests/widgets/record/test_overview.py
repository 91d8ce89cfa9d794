"""The first page's view of a record."""

import shutil
from datetime import datetime, timedelta

import pytest

from tests.workbook.folders import ROOT
from widgets.course import LECTURES
from widgets.record.log import Event, Record
from widgets.record.overview import overview

FIRST, PLA = LECTURES[:2]
DRILL, EXERCISE = "perceptron/drill/pla_drill", "perceptron/exercise/one_update"
BIAS = "The bias changes too: x starts with x₀ = 1."


@pytest.fixture
def record(tmp_path):
    shutil.copy(ROOT / "lectures" / PLA.notebook, tmp_path)
    return Record(tmp_path)


def on(record, day, *event):
    record.append(Event(datetime(2027, 3, 1).astimezone() + timedelta(days=day), *event))


def test_a_new_student_is_sent_to_lecture_1(record):
    assert f'href="{FIRST.notebook}"' in overview(record).html


def test_done_shaky_and_where_to_go_on(record):
    for item in FIRST.items():
        on(record, 0, item, "right")
    assert "problem | ✓ done" in overview(record).text
    assert "Go on with 2. The perceptron" in overview(record).text
    on(record, 1, EXERCISE, "solution")
    on(record, 1.1, EXERCISE, "right")
    on(record, 1.2, "pla_and_pocket/exercise/add_bias", "right")
    on(record, 1.3, "gone/exercise/long_ago", "wrong", "", ("A mistake.",))
    shown = overview(record).text
    assert "perceptron | △ shaky | 0 of 4, 1 shaky" in shown and "Go on with Lab 1" in shown
    on(record, 3, EXERCISE, "right", "another answer")
    assert "perceptron | … begun | 1 of 4" in overview(record).text


def test_a_recurring_mistake_links_to_its_passage_until_it_stops(record):
    on(record, 0, DRILL, "wrong", "1", (BIAS,))
    on(record, 0.1, DRILL, "wrong", "1", (BIAS,))
    assert BIAS not in overview(record).text
    on(record, 1, DRILL, "wrong", "2", (BIAS,))
    assert f"2 times: {BIAS}" in overview(record).text
    assert f'href="{PLA.notebook}#' in overview(record).html
    for day in (2, 3):
        on(record, day, DRILL, "right", f"1{day}")
    assert BIAS not in overview(record).text


def test_an_exercise_links_to_its_own_section_and_stored_text_stays_text(record):
    for day in (0, 1):
        on(record, day, EXERCISE, "wrong", "", ("<b>$1 $2",))
    page = overview(record).html
    assert "#Correct-one-mistake-at-a-time" in page and "&lt;b&gt;" in page
