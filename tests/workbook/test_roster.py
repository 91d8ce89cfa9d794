"""`workbook exam --roster`."""

import re

import openpyxl
import pytest

from workbook.cli import main
from workbook.errors import CommandError
from workbook.roster import read_roster

CLASS = ["陳怡君 B001", "Mary Ann Lee 007", "=1+1 B003"]


@pytest.mark.parametrize(
    "text",
    [
        "陳怡君,B001\nMary Ann Lee,007\n=1+1,B003",
        "陳怡君 B001\nMary Ann Lee 007\n\n=1+1 B003\n",
        "\ufeffClass 2B\r\n\r\nNAME;ID;Group\r\n陳怡君;B001;1\r\n"
        "Mary Ann Lee;007;2\r\n;;\r\n=1+1;B003;1",
        "Student ID,Name\nB001,陳怡君\n007,Mary Ann Lee\nB003,=1+1",
        "姓名\t學號\n陳怡君\tB001\nMary Ann Lee\t007\n=1+1\tB003",
        "Student,ID,Quiz\n    Points Possible,,9\n陳怡君,B001,3\nMary Ann Lee,007,4\n=1+1,B003,5",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, text):
    (path := tmp_path / "class.csv").write_bytes(text.encode())
    assert read_roster(path) == CLASS


def test_a_spreadsheet(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Student ID"], ["Lee, Mary", 1234567]):
        book.active.append(row)
    book.save(path := tmp_path / "class.xlsx")
    assert read_roster(path) == ["Lee, Mary 1234567"]


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"Name\n", "0 students"), (b"A\nB\nA", "A more than once"), ("陳".encode("big5"), "UTF-8")],
)
def test_a_bad_roster_says_why(tmp_path, content, words):
    (path := tmp_path / "class.csv").write_bytes(content)
    with pytest.raises(CommandError, match=words):
        read_roster(path)


def test_papers_are_alike_in_kind_and_marks_and_lead_to_no_key(tmp_path):
    def papers(out, *names):
        (roster := tmp_path / "class.csv").write_text("\n".join(names), encoding="utf-8")
        words = ["--roster", str(roster), "--out", str(tmp_path / out), "--lectures", "1,2,18,26"]
        assert main(["exam", *words]) == 0
        return {p.stem: p.read_text("utf-8") for p in (tmp_path / out / "papers").iterdir()}

    first = papers("a", "<b>Lee</b>", "陳怡君", "../up", "up")
    assert len({tuple(re.findall("<h2>(.+?)</h2>", page)) for page in first.values()}) == 1
    assert len({page.partition("<section")[2] for page in first.values()}) == 4
    secret = (tmp_path / "a" / "secret.txt").read_text()
    for name, page in first.items():
        numbers = re.findall(
            r"Problem (\d+)", (tmp_path / "a/keys" / f"{name}.html").read_text("utf-8")
        )
        assert numbers and not any(clue in page for clue in [*numbers, secret, "<b>Lee"])
    assert (tmp_path / "a" / "all-papers.html").read_text("utf-8").count("<h1>") == 4

    assert papers("a", "<b>Lee</b>", "陳怡君", "../up", "up", "Late").items() > first.items()
    assert papers("b", "陳怡君")["陳怡君"] != first["陳怡君"]
