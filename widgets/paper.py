"""Printable papers and their worked keys, made from the drills.

Each is one HTML file with no script and nothing to fetch.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle, islice

import numpy as np

from mlcore import inputs
from widgets.checker import Blank, Problem
from widgets.checker.precision import RULE, STEPS, rounded
from widgets.practice.drills import drills_of
from widgets.quiz import Drill
from widgets.quiz.drill_view import LAST_NUMBER
from widgets.sheet import narrowed, sheet, table
from widgets.text import count, html

USUAL_QUESTIONS, MOST_QUESTIONS = 8, 60
WIDEST = 7  # columns of working after the first: a browser shrinks every page to fit a wider table
TRIES = 200  # at a problem that is not on the paper already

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
.blanks .long td { height: 13mm }
.blanks td + td { width: 55% }
"""


@dataclass(frozen=True)
class Question:
    drill: Drill
    number: int  # of the problem in its drill
    problem: Problem


def _in_turn(drills: list[Drill], rng: np.random.Generator) -> list[Drill]:
    """The drills in a random order in which every lecture comes once before any comes twice."""
    shuffled = [drills[i] for i in rng.permutation(len(drills))]
    earlier = [[d.lecture for d in shuffled[:i]].count(d.lecture) for i, d in enumerate(shuffled)]
    return [shuffled[i] for i in np.argsort(earlier, kind="stable")]


def _answers(problem: Problem) -> list[str]:
    return [blank.written(blank.answer) for blank in problem.blanks]


def _another(drill: Drill, rng: np.random.Generator, drawn: list[Question]) -> Question:
    """A problem whose answers differ from those already drawn, however it is worded."""
    taken = [_answers(question.problem) for question in drawn]
    for number in rng.integers(LAST_NUMBER, size=TRIES).tolist():
        if _answers(problem := drill.problem(number)) not in taken:
            return Question(drill, number, problem)
    raise ValueError(f"the drill {drill.title!r} has too few different problems; ask for fewer")


def draw_questions(
    seed: int, lectures: Iterable[int] | None = None, questions: int | None = None
) -> list[Question]:
    """Different problems, in the course's order.

    Each lecture that is asked for, and has a drill, gets a question. No drill comes twice until
    every one has come once.
    """
    drills = drills_of(lectures)
    least = 1 if lectures is None else len({drill.lecture for drill in drills})
    if questions is None:
        questions = max(least, min(len(drills), USUAL_QUESTIONS))
    questions = inputs.whole("the number of questions", questions, 1, MOST_QUESTIONS)
    if questions < least:
        raise ValueError(
            f"{count(questions, 'question')} cannot cover {least} lectures; "
            f"ask for at least {least} questions, or for fewer lectures"
        )
    rng = np.random.default_rng(inputs.whole("the seed", seed))
    drawn: list[Question] = []
    for drill in sorted(islice(cycle(_in_turn(drills, rng)), questions), key=drills.index):
        drawn.append(_another(drill, rng, drawn))
    return drawn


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
    return _page(f"Machine learning: paper {seed}", opening.html, sections)


def _fractions(blank: Blank) -> str:
    """The exact answer, if rounding changes it and it is made of simple fractions."""
    values = [] if blank.choices else np.ravel(blank.answer).tolist()
    fractions = [Fraction(x).limit_denominator(200) for x in values]
    if not np.allclose(rounded(values), values, 0, 1e-12) and np.allclose(
        np.array(fractions, float), values, 0, 1e-12
    ):
        return ", ".join(map(str, fractions)).replace("-", "−")
    return ""


def key(seed: int, questions: Sequence[Question], lectures: Iterable[int] | None = None) -> str:
    """`lectures` are those that were asked for, so that the key can name any with no drill."""

    def section(place: int, question: Question) -> str:
        problem, drill = question.problem, question.drill
        rows = [(b.label, b.written(b.answer), _fractions(b)) for b in problem.blanks]
        header = ["step", "answer", "exactly"][: 3 if any(row[2] for row in rows) else 2]
        answers = table(header, rows)
        return (
            f'<section><div class="together">{_heading(place, question)}'
            f"<p>Problem {question.number} of this drill in lecture {drill.lecture}.</p>"
            f"{problem.statement.html}</div><h3>Answers</h3>"
            f'<div class="answers">{answers.html}</div>'
            f"<h3>Working</h3>{narrowed(problem.working(), WIDEST).html}</section>"
        )

    missing = sorted(set(lectures or ()) - {question.drill.lecture for question in questions})
    opening = sheet(
        f"The paper says: “{RULE} {STEPS}”",
        "The answers below have no rounding in earlier steps. A student's answer is also right if "
        "it follows from their own correctly rounded answers. To check one, type the student's "
        "answers into the drill, at the problem number given here.",
        f"Lectures with no drill, and so no question: {str(missing)[1:-1]}." if missing else "",
    )
    sections = (section(*numbered) for numbered in enumerate(questions, 1))
    return _page(f"Machine learning: key to paper {seed}", opening.html, sections)
