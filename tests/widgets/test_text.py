import unicodedata

import numpy as np
import pytest

from tests.lectures.reading import cells, shows_as_typed
from widgets import sheet as sheets
from widgets.sheet import folded, narrowed, picture, sheet, table
from widgets.text import E_IN, MARKS, for_figure, html, num, plain, sub, sup, vec


@pytest.mark.parametrize(
    ("x", "digits", "text"),
    [
        (3.0, None, "3"),
        (np.int64(-2), 3, "−2"),
        (3 / 7, None, "0.4286"),
        (1 / 300, None, "0.00333"),
        (0.03125, None, "0.0313"),
        (-2.5, 0, "−3"),
        (-1e-17, 3, "0.000"),
        (-1e-17, None, "0"),
        (4.1223e-9, None, "4.12 × 10⁻⁹"),
        (1379331.33333, None, "1379331.3333"),
        (float("nan"), 2, "undefined"),
        (float("inf"), 2, "∞"),
    ],
)
def test_numbers(x, digits, text):
    assert num(x, digits) == text


def test_scripts_in_each_medium():
    text = f"{E_IN} < $5"
    assert html(text) == "E<sub>in</sub> &lt; <span>$</span>5"
    assert plain(text) == "E_in < $5"
    assert for_figure(text) == (r"E$_{in}$ < \$5", True)
    assert for_figure(f"{sub('w', 10)} {sup('x', 2)} $$") == ("w₁₀ x² $$", False)


def test_a_students_text_stays_text_in_a_table():
    texts = ["$$", "$5-$10", "<b>", "a|b", "天氣", r"\(x\)", "a_{b}", "**c**", "`d`", "&amp;"]
    shows_as_typed(table(texts, [texts]), *texts)
    assert cells(table(texts, [texts])) == [[texts]]


def test_a_long_table_keeps_its_ends_and_marked_rows():
    long = table(["n"], [[n] for n in range(1000)], mark=[500])
    shown = [row[0] for row in cells(long)[0]]
    assert shown[0] == "0" and shown[-1] == "999" and "500" in shown and shown.count("⋮") == 2
    assert "1,000 rows" in long.text and vec(range(100)).endswith("9, …, 99)")


def test_marks_that_are_not_rendered_are_invisible():
    assert {unicodedata.category(mark) for mark in MARKS} == {"Cf"}
    assert "".join(letter for letter in E_IN if letter not in MARKS) == "Ein"


def test_pictures_are_displayed_apart_from_the_text_around_them(monkeypatch):
    shown = []
    monkeypatch.setattr(sheets, "display", lambda bundle, **_: shown.append(bundle))
    drawn = picture(lambda figure: figure.add_subplot(), 'a "tree" & <b>')
    sheet("one", sheet("two", drawn), drawn, "three")._ipython_display_()
    assert [next(iter(bundle)) for bundle in shown] == [
        "text/html",
        *["image/png"] * 2,
        "text/html",
    ]
    assert "two" in shown[0]["text/html"] and shown[1]["text/plain"] == 'a "tree" & <b>'
    assert "<img" not in folded("More", drawn).html
    shows_as_typed(folded("More", drawn), 'a "tree" & <b>')


def test_a_wide_table_is_cut_into_pieces_that_repeat_its_first_column():
    wide = sheet("Before.", table(["row", *"abcde"], [["w", 1, 2, 3, 4, 5]]), "After.")
    assert cells(narrowed(wide, 4)) == [[["w", "1", "2", "3"]], [["w", "4", "5"]]]
    assert narrowed(wide, 5) == wide
