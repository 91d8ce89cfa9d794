"""Paste awkward tables over the example of every "Your own data" section, and run its cells."""

import ast
import re
from functools import cache
from pathlib import Path

import jupytext
import pytest

from widgets.desk import open_desk
from widgets.host.session import Session
from widgets.refusal import Refusal

LECTURES = {int(p.name[:2]): p for p in (Path(__file__).parents[2] / "lectures").glob("[0-9]*.py")}
SECTIONS = (2, 9, 17, 18, 19, 21, 23, 24, 25, 26, 27, 32, 31)
UNREADABLE = "a,b,y / 1,2,u / 3 / 4,5,6,7,8"
# Words that would show that numpy's own error or value has reached the student.
RAW = re.compile(r"(?<!['=])\b(nan|inf|None|dtype|broadcast|array|unpack|axis \d)\b")
MANY = " / ".join(f"{n * 7 % 101},{n * n % 89},{n % 3 // 2}" for n in range(2100))
TABLES = {
    "empty": "",
    "one row": "a,b,y / 1,2,3",
    "one column": "a / 5 / 2 / 9",
    "two columns": "p,q / 4,1 / 2,0 / 9,1 / 3,0 / 7,1 / 8,1",
    "other names": "p,q,r / 4,1,u / 2,8,v / 9,3,u / 3,7,v / 7,2,u / 1,9,v",
    "no header": "4,1,1 / 2,8,-1 / 9,3,1 / 3,7,-1 / 7,2,1 / 1,9,-1",
    "all text": "p,q,r / a,c,u / a,d,v / b,c,v / b,d,u / a,c,u / b,d,v",
    "a word among numbers": "p,q,r / 4,1,u / tall,8,v / 9,3,u / 3,7,v / 7,2,u / 1,9,v",
    "one class": "p,q,r / 4,1,u / 2,8,u / 9,3,u / 3,7,u / 7,2,u / 1,9,u",
    "many classes": "p,q,r / " + " / ".join(f"{n * 5 % 13},{n % 4},c{n % 12}" for n in range(24)),
    "whole amounts": "p,q,r / 4,1,800 / 2,8,1000 / 9,3,1200 / 3,7,800 / 7,2,2200 / 1,9,1400",
    "fractions": "p,q,r / 4,1,0.5 / 2,8,1.5 / 9,3,2.25 / 3,7,0.5 / 7,2,3.5 / 1,9,1.5",
    "gaps": "p,q,r / 4,,1 / ?,8,0 / 9,3,1 / 3,7,0 / 7,2,1 / 1,9,0",
    "an empty column": "p,q,r / 4,,1 / 2,,0 / 9,,1 / 3,,0 / 7,,1 / 1,,0",
    "a query": "p,q,r / 4,1,u / 2,8,v / 9,3,u / 3,7,v / 7,2,u / 1,9,v / 5,5,?",
    "only queries": "p,q,r / 4,1,? / 2,8,?",
    "identical rows": "p,q,r / 1,1,1 / 1,1,0 / 1,1,1 / 1,1,0 / 1,1,1 / 1,1,0",
    "row names": "name,p,q,r / Al,4,1,1 / Bo,2,8,0 / Cy,9,3,1 / Di,3,7,0 / Ed,7,2,1 / Fay,1,9,0",
    "huge and tiny": "p,q,r / 4e12,1e-9,1 / 2e12,8e-9,0 / 9e12,3e-9,1 / 3e12,7e-9,0 / 1,0,1",
    "overflow": "p,q,r / 4e200,1,1 / 2,8,0 / 9,3,1 / 3,7,0 / 7,2,1 / 1,9,0",
    "a huge target": "p,r / 4,1.5 / 2,1e200 / 9,2.5 / 3,0.5 / 7,1 / 1,0",
    "at the limit": "p,r / 4e49,1.5 / 2,1e50 / 9,2.5 / 3,0.5 / 7,1 / 1,0",
    "infinite": "p,q,r / inf,1,1 / 2,8,0 / 9,3,1 / 3,7,0 / 7,2,1 / 1,9,0",
    "ratings as a list": "user,item,rating / 1,1,5 / 1,2,3 / 2,1,4 / 2,2,2 / 2,3,4",
    "numbered items": "user,1,2,3,4 / A,5,3,4,2 / B,1,2,4,1 / me,1,3,4,?",
    "a user with no rating": "user,p,q,r / A,5,3,4 / B,1,2,4 / me,?,?,?",
    "an item with no rating": "user,p,q,r / A,5,3,? / B,1,2,? / me,4,2,?",
    "equal ratings": "user,p,q,r / A,3,3,3 / B,3,3,3 / me,3,3,?",
    "one user": "user,p,q,r / me,4,2,?",
    "markup": "$p$,<q>,$$ / 4,1,<b> / 2,8,$5-$10 / 9,3,<b> / 3,7,$5-$10 / 7,2,<b> / 1,9,<b>",
    "wide": " / ".join(",".join(str((n + 2) * j * j % 7) for j in range(1, 41)) for n in range(6)),
    "long": f"p,q,r / {MANY}",
}


@cache
def section(number):
    """The lecture's imports, and the code cells that work on the student's table."""
    cells = jupytext.read(LECTURES[number]).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    if number == 27:
        uses = re.compile(r"\b(desk\.|study|train\b(?!,)|comparison|race)")
        return code[0], [s for s in code[1:] if uses.search(s) and "practice." not in s]
    start = next(i for i, cell in enumerate(cells) if "## Your own data" in cell.source)
    end = next(
        i for i, cell in enumerate(cells) if i > start and re.search("^## ", cell.source, re.M)
    )
    return code[0], [cell.source for cell in cells[start:end] if cell.cell_type == "code"]


def shown_by(source, names):
    """What a cell's last line shows. The host shows an explorer's ValueError as a message."""
    *before, last = ast.parse(source).body
    exec(compile(ast.Module(before, []), "cell", "exec"), names)
    if not isinstance(last, ast.Expr):
        return exec(compile(ast.Module([last], []), "cell", "exec"), names)
    result = eval(compile(ast.Expression(last.value), "cell", "eval"), names)
    if not isinstance(result, Session):
        return result
    try:
        first = result.render()
        result.step = -1
        return f"{first} {result.render()}"
    except ValueError as error:
        return Refusal(str(error))


@pytest.fixture
def paste(tmp_path, monkeypatch):
    """Run a section on a table. Gives what the reader showed, and the result of each cell."""
    read = []
    monkeypatch.setattr("widgets.own.display", read.append)

    def run(number, table):
        text, (imports, cells) = "\n" + table.replace(" / ", "\n") + "\n", section(number)
        names = {"desk": open_desk(tmp_path / "table.json")}
        exec(imports, names)
        if number == 27:
            names["desk"].paste(text)
            read.append(names["desk"].summary())
        example = re.compile(r'(?<=own_table\()\s*""".*?"""', re.S)
        results = [shown_by(example.sub(lambda _: repr(text), cell), names) for cell in cells]
        assert read, "the section does not show how the table was read"
        return repr(read[0]), [result for result in results if result is not None]

    return run


def test_every_such_section_is_tested():
    assert {n for n, p in LECTURES.items() if "own_table(" in p.read_text("utf-8")} == {
        *SECTIONS
    } - {27}


@pytest.mark.parametrize("number", SECTIONS)
def test_an_unreadable_table_gives_a_message_in_every_cell(paste, number):
    read, results = paste(number, UNREADABLE)
    assert "line" in read and results
    assert all(isinstance(result, Refusal) for result in results)


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("number", SECTIONS)
def test_an_awkward_table_gives_a_working_or_a_plain_message(paste, number, name):
    read, results = paste(number, TABLES[name])
    for words in (read, *map(repr, results)):
        assert not RAW.search(words)


@pytest.mark.parametrize(
    ("number", "table", "right"),
    [
        (2, "a,b,y / 3,3,+ / 4,3,+ / 1,1,-", "w = (−3, 1, 1)"),
        (9, "ID,x,y / 1,1,3 / 2,4,9 / 3,2,5 / 4,7,15", "= (1, 2)"),
        (
            17,
            "Windy,Rain,Play / windy,rain,no / windy,dry,no / calm,rain,no / calm,dry,yes / "
            "calm,dry,yes / windy,dry,yes",
            "log₂(6/3) = 1.",
        ),
        (23, "a,b,y / 7,7,bad / 7,4,bad / 3,4,good / 1,4,good / 3,7,?", "prediction is good"),
        (25, TABLES["ratings as a list"], "= 4.6667"),
        (25, TABLES["numbered items"], "= 1.6667"),
        (26, "x,y / 2,3 / 5,4 / 9,6 / 4,7 / 8,1 / 7,2", "x = 7"),
        (27, "area,price / 30,9.5 / 45,14 / 60,19.5 / 38,12 / 80,25 / 52,17", "To predict price"),
    ],
)
def test_homework_tables_get_the_right_working(paste, number, table, right):
    _, results = paste(number, table)
    assert right in " ".join(map(repr, results))
    assert not isinstance(results[0], Refusal)
