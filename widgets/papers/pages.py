"""Printable papers and their worked keys.

Each is one HTML file with no script and nothing to fetch.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape

import numpy as np

from widgets.checker import Blank
from widgets.checker.precision import RULE, STEPS, rounded
from widgets.papers.questions import CONCEPT, Question
from widgets.sheet import narrowed, sheet, table
from widgets.text import count, html

WIDEST = 7  # columns of working after the first: a browser shrinks every page to fit a wider table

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
h1:not(:first-of-type) { break-before: right }
pre { white-space: pre-wrap }
sub, sup { line-height: 0 }
.together { break-inside: avoid }
.answers th, .answers td { text-align: left }
.blanks { width: 100% }
.blanks td { height: 6.5mm }
.blanks .long td { height: 13mm }
.blanks td + td { width: 55% }
"""


def page(title: str, opening: str, sections: Iterable[str]) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f"<title>{escape(title)}</title>\n"
        f"<style>{CSS}</style>\n<h1>{html(title)}</h1>\n{opening}\n"
        + "\n".join(sections)
        + "\n</html>\n"
    )


def _heading(place: int, question: Question) -> str:
    marks = count(len(question.problem.blanks), "mark")
    return f"<h2>{place}. {html(question.drill.title)} ({marks})</h2>"


def _offered(blank: Blank) -> str:
    """Choices to circle, if they fit on a line. Otherwise the answer is to be written out."""
    choices = " / ".join(blank.choices)
    return choices if len(choices) <= 40 else ""


def paper(name: str, questions: Sequence[Question]) -> str:
    """`name` is "paper 7", or "paper for" a student."""

    def section(place: int, question: Question) -> str:
        rows = [
            f"<tr{' class=long' * (np.size(blank.answer) > 6)}><td>{html(blank.label)}</td>"
            f"<td>{html(_offered(blank))}</td></tr>"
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
        "with a calculator. Where a box offers choices, circle one.",
        f"{RULE} {STEPS}",
    )
    sections = (section(*numbered) for numbered in enumerate(questions, 1))
    return page(f"Machine learning: {name}", opening.html, sections)


def _fractions(blank: Blank) -> str:
    """The exact answer, if rounding changes it and it is made of simple fractions."""
    values = [] if blank.choices else np.ravel(blank.answer).tolist()
    fractions = [Fraction(x).limit_denominator(200) for x in values]
    if not np.allclose(rounded(values), values, 0, 1e-12) and np.allclose(
        np.array(fractions, float), values, 0, 1e-12
    ):
        return ", ".join(map(str, fractions)).replace("-", "−")
    return ""


def key(name: str, questions: Sequence[Question]) -> str:
    def section(place: int, question: Question) -> str:
        problem, drill = question.problem, question.drill
        rows = [(b.label, b.written(b.answer), _fractions(b)) for b in problem.blanks]
        header = ["step", "answer", "exactly"][: 3 if any(row[2] for row in rows) else 2]
        answers = table(header, rows)
        source = "Taught" if drill.title == CONCEPT else f"Problem {question.number} of this drill"
        return (
            f'<section><div class="together">{_heading(place, question)}'
            f"<p>{source} in lecture {drill.lecture}.</p>"
            f"{problem.statement.html}</div><h3>Answers</h3>"
            f'<div class="answers">{answers.html}</div>'
            f"<h3>Working</h3>{narrowed(problem.working(), WIDEST).html}</section>"
        )

    opening = sheet(
        f"The paper says: “{RULE} {STEPS}”",
        "The answers below have no rounding in earlier steps. A student's answer is also right if "
        "it follows from their own correctly rounded answers. To check one, type the student's "
        "answers into the drill, at the problem number given here.",
    )
    sections = (section(*numbered) for numbered in enumerate(questions, 1))
    return page(f"Machine learning: key to {name}", opening.html, sections)
