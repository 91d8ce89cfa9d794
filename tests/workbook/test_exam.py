import re

import pytest

from widgets.checker.precision import RULE
from widgets.course import LECTURES
from widgets.papers.pages import WIDEST, key, paper
from widgets.papers.questions import draw_questions
from widgets.practice.drills import drills_of
from widgets.sheet import narrowed
from widgets.text import MARKS, backticks, html, plain
from workbook.cli import main


def exam(folder, *words, seed=7):
    return main(["exam", "--seed", str(seed), "--out", str(folder), *words])


def test_a_seed_gives_one_paper_and_another_seed_another(tmp_path):
    for folder, seed in (("a", 7), ("b 考卷", 7), ("a", 8)):
        assert exam(tmp_path / folder, "--lectures", "17-21", seed=seed) == 0
    for name in ("paper-7.html", "key-7.html"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b 考卷" / name).read_bytes()
    seven, eight = ((tmp_path / "a" / f"key-{n}.html").read_text("utf-8") for n in (7, 8))
    assert seven.partition("<section")[2] != eight.partition("<section")[2]
    assert set(re.findall(r"in lecture (\d+)\.</p>", seven)) == {"17", "18", "19", "20", "21"}


def test_the_key_has_every_answer_and_the_paper_has_no_working():
    questions = draw_questions(1, questions=len(drills_of()))
    assert [question.drill for question in questions] == drills_of()
    asked, answered = paper("paper 1", questions), key("paper 1", questions)
    for question in questions:
        problem = question.drill.problem(question.number)
        assert problem.statement.html in asked and problem.statement.html in answered
        working = narrowed(problem.working(), WIDEST).html
        assert working in answered and working not in asked
        for blank in problem.blanks:
            assert (
                f"<td>{html(blank.label)}</td><td>{html(blank.written(blank.answer))}</td>"
                in answered
            )
    for page in (asked, answered):
        assert page.count(RULE) == page.count("decimal place") == 1
        assert not re.search(
            r"<script|<link|<details|https?:|src=\"(?!data:)|" + f"[{MARKS}]", page
        )


@pytest.mark.parametrize(
    ("lectures", "size"), [(range(17, 22), None), (range(17, 22), 5), (range(1, 28), None)]
)
def test_a_paper_covers_each_lecture_that_is_asked_for(lectures, size):
    for seed in range(12):
        covered = {question.drill.lecture for question in draw_questions(seed, lectures, size)}
        assert covered == set(lectures)


def test_a_lecture_with_no_drill_is_examined_by_its_concept_questions():
    concepts = {q.text: q for q in LECTURES[0].concept_questions().values()}
    for question in draw_questions(1, [1]):
        text, *choices = question.problem.statement.text.splitlines()
        (right,) = (c[3:] for c in choices if c[0] == question.problem.blanks[0].answer)
        (asked,) = (t for t in concepts if plain(backticks(t)) == text)
        assert right == plain(backticks(concepts.pop(asked).right[0]))
    assert not concepts


@pytest.mark.parametrize(("lecture", "size"), [(20, 10), (20, 60), (5, 60), (12, 20)])
def test_no_question_comes_twice_however_it_is_worded(lecture, size):
    problems = [question.problem for question in draw_questions(1, [lecture], size)]
    assert len({repr([blank.answer for blank in p.blanks]) for p in problems}) == size


def test_other_files_are_not_overwritten_silently(tmp_path, capsys):
    mine = tmp_path / "key-7.html"
    mine.write_text("my marking notes")
    assert exam(tmp_path, "--lectures", "2") == 1
    assert "--force" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [mine] and mine.read_text() == "my marking notes"
    assert exam(tmp_path, "--lectures", "2", "--force") == 0
    assert exam(tmp_path, "--lectures", "2") == 0  # the same bytes again lose nothing


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--lectures", "0"], "lectures from 1 to"),
        (["--lectures", "17-21", "--questions", "4"], "4 questions cannot cover 5 lectures"),
        (["--questions", "0"], "from 1 to 60"),
        (["--seed", "-1"], "the seed is -1"),
    ],
)
def test_a_paper_that_cannot_be_made_says_why(tmp_path, capsys, words, message):
    assert exam(tmp_path, *words) == 1
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


@pytest.mark.parametrize("lectures", ["21-17", "trees", "17-99", ""])
def test_a_bad_list_of_lectures(tmp_path, capsys, lectures):
    with pytest.raises(SystemExit):
        exam(tmp_path, "--lectures", lectures)
    assert "such as 17-21" in capsys.readouterr().err
