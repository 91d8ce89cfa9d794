"""Printable papers and their worked keys, made from the drills.

Each is one HTML file with no script and nothing to fetch.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from mlcore import inputs
from widgets.checker.drill import LAST_NUMBER, Blank, Drill, Problem
from widgets.practice.drills import drills_of
from widgets.sheet import sheet, table
from widgets.text import count, html

USUAL_QUESTIONS, MOST_QUESTIONS = 8, 60

CSS = """
@page { size: A4; margin: 18mm; @bottom-center { content: counter(page); font: 9pt sans-serif } }
body { font: 10.5pt/1.45 "DejaVu Sans", "Segoe UI", "Helvetica Neue", sans-serif; color: #000;
       background: #fff; max-width: 174mm; margin: 10mm auto }
@media print { body { margin: 0 } }
h1 { font-size: 16pt; margin: 0 0 3mm }
h2 { font-size: 12pt; margin: 8mm 0 2mm; break-after: avoid }
h3 { font-size: 10.5pt; margin: 4mm 0 1mm; border-bottom: 0.5pt solid; break-after: avoid }
p { margin: 2mm 0 }
p:has(> strong:only-child):has(+ table) { break-after: avoid }
table { border-collapse: collapse; margin: 2mm 0; font-size: 9pt; break-inside: avoid }
th, td { border: 0.5pt solid #888; padding: 0.8mm 1.6mm; text-align: right }
th { background: #eee }
img { max-width: 100% }
pre { white-space: pre-wrap }
sub, sup { line-height: 0 }
.together { break-inside: avoid }
.answers th, .answers td { text-align: left }
.blanks { width: 100% }
.blanks td { height: 6.5mm }
.blanks td + td { width: 45% }
"""


@dataclass(frozen=True)
class Question:
    drill: Drill
    number: int  # of the problem in its drill
    problem: Problem


def draw_questions(
    seed: int, lectures: Iterable[int] | None = None, questions: int | None = None
) -> list[Question]:
    """Problems in the course's order. No drill comes twice until every one has come once."""
    drills = drills_of(lectures)
    if questions is None:
        questions = min(len(drills), USUAL_QUESTIONS)
    questions = inputs.whole("the number of questions", questions, 1, MOST_QUESTIONS)
    rng = np.random.default_rng(inputs.whole("the seed", seed))
    chosen = sorted(islice(cycle(rng.permutation(len(drills)).tolist()), questions))
    numbers = rng.choice(LAST_NUMBER, questions, replace=False).tolist()
    return [
        Question(drills[i], n, drills[i].problem(n)) for i, n in zip(chosen, numbers, strict=True)
    ]


def _page(title: str, opening: str, sections: Iterable[str]) -> str:
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>\n'
        f"<style>{CSS}</style>\n<h1>{title}</h1>\n{opening}\n" + "\n".join(sections) + "\n</html>\n"
    )


def _heading(place: int, question: Question) -> str:
    marks = count(len(question.problem.blanks), "mark")
    return f"<h2>{place}. {html(question.drill.title)} ({marks})</h2>"


def _offered(blank: Blank) -> str:
    """Choices to circle, if they fit on a line. Otherwise the answer is to be written out."""
    choices = " / ".join(blank.choices)
    return choices if len(choices) <= 40 else ""


def paper(seed: int, questions: Sequence[Question]) -> str:
    def section(place: int, question: Question) -> str:
        rows = [
            f"<tr><td>{html(blank.label)}</td><td>{html(_offered(blank))}</td></tr>"
            for blank in question.problem.blanks
        ]
        return (
            f'<section class="together">{_heading(place, question)}'
            f"{question.problem.statement.html}"
            f'<table class="answers blanks">{"".join(rows)}</table></section>'
        )

    total = count(sum(len(question.problem.blanks) for question in questions), "mark")
    opening = sheet(
        "Name: ______________________________     Number: ____________________",
        f"{count(len(questions), 'question')}, {total}: one for each box. Work on separate paper, "
        "with a calculator. Give fractions, or decimals to three places. Where a box offers "
        "choices, circle one.",
    )
    sections = (section(*numbered) for numbered in enumerate(questions, 1))
    return _page(f"Machine learning: paper {seed}", opening.html, sections)


def key(seed: int, questions: Sequence[Question]) -> str:
    def section(place: int, question: Question) -> str:
        problem, drill = question.problem, question.drill
        answers = table(
            ["step", "answer"], [(b.label, b.written(b.answer)) for b in problem.blanks]
        )
        return (
            f'<section><div class="together">{_heading(place, question)}'
            f"<p>Problem {question.number} of this drill in lecture {drill.lecture}.</p>"
            f"{problem.statement.html}</div><h3>Answers</h3>"
            f'<div class="answers">{answers.html}</div>'
            f"<h3>Working</h3>{problem.working().html}</section>"
        )

    opening = sheet("An answer carried from rounded steps may differ in its last digits.")
    sections = (section(*numbered) for numbered in enumerate(questions, 1))
    return _page(f"Machine learning: key to paper {seed}", opening.html, sections)
