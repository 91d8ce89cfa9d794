"""Choose a paper's questions, from the drills and the concept questions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, cycle, islice
from statistics import mode
from string import ascii_uppercase

import numpy as np

from mlcore import inputs
from widgets import quiz
from widgets.checker import Blank, Problem
from widgets.course import LECTURES
from widgets.quiz import Drill
from widgets.quiz.drill_view import LAST_NUMBER
from widgets.sheet import sheet
from widgets.text import backticks, count

USUAL_QUESTIONS, MOST_QUESTIONS = 8, 60
TRIES = 500  # at a problem that suits the paper
CONCEPT = "Concept question"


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


def _as_drill(lecture: int, question: quiz.Question) -> Drill:
    """A drill whose problems differ only in the order of the choices."""

    def make(rng: np.random.Generator) -> Problem:
        choices = question.choices(str(rng.random()))
        letters = dict(zip(choices, ascii_uppercase, strict=False))
        listed = (f"{letter}. {backticks(choice)}" for choice, letter in letters.items())
        blank = Blank("Your choice", letters[question.right[0]], choices=list(letters.values()))
        reason = sheet(backticks(question.right[1]))
        return Problem(sheet(backticks(question.text), *listed), [blank], lambda: reason, {})

    return Drill(lecture, CONCEPT, make)


def _kinds(lectures: Iterable[int] | None) -> list[Drill]:
    """Each lecture's drills. One that is asked for, and has none, gives its concept questions."""
    if lectures is None:
        return [drill for lecture in LECTURES for drill in lecture.drills().values()]
    wanted = set(lectures)
    kinds: list[Drill] = []
    for lecture in (each for each in LECTURES if each.number in wanted):
        concepts = (_as_drill(lecture.number, q) for q in lecture.concept_questions().values())
        kinds += list(lecture.drills().values()) or concepts
    if not kinds:
        raise ValueError(f"it needs one or more of the lectures from 1 to {len(LECTURES)}")
    return kinds


def _answers(problem: Problem) -> list[str]:
    return [blank.written(blank.answer) for blank in problem.blanks]


def _drawn(
    kinds: Sequence[Drill], rng: np.random.Generator, marks: Sequence[int] = ()
) -> list[Question]:
    """A problem of each kind, for these marks. No two have the same answers, however worded."""
    drawn: list[Question] = []
    for i, drill in enumerate(kinds):
        taken = [_answers(q.problem) for q in drawn if drill.title != CONCEPT]
        for number in rng.integers(LAST_NUMBER, size=TRIES).tolist():
            problem = drill.problem(number)
            if _answers(problem) not in taken and (not marks or len(problem.blanks) == marks[i]):
                drawn.append(Question(drill, number, problem))
                break
        else:
            raise ValueError(f"the drill {drill.title!r} has too few problems; ask for fewer")
    return drawn


def _chosen_kinds(
    rng: np.random.Generator, lectures: Iterable[int] | None, questions: int | None
) -> list[Drill]:
    """In the course's order, with every lecture that is asked for. None repeats until all came."""
    kinds = _kinds(lectures)
    drills = [kind for kind in kinds if kind.title != CONCEPT]
    least = 1 if lectures is None else len({kind.lecture for kind in kinds})
    if questions is None:
        questions = max(least, min(len(kinds), USUAL_QUESTIONS))
    most = MOST_QUESTIONS if drills else len(kinds)
    questions = inputs.whole("the number of questions", questions, 1, most)
    if questions < least:
        raise ValueError(
            f"{count(questions, 'question')} cannot cover {least} lectures; "
            f"ask for at least {least} questions, or for fewer lectures"
        )
    order = _in_turn(kinds, rng)
    again = cycle([kind for kind in order if kind in drills])
    return sorted(islice(chain(order, again), questions), key=kinds.index)


def draw_questions(
    seed: int, lectures: Iterable[int] | None = None, questions: int | None = None
) -> list[Question]:
    """The questions of the practice paper with this seed."""
    rng = np.random.default_rng(inputs.whole("the seed", seed))
    return _drawn(_chosen_kinds(rng, lectures, questions), rng)


def draw_variants(
    seed: int, seeds: Iterable[int], lectures: Iterable[int] | None, questions: int | None
) -> Iterable[list[Question]]:
    """A paper for each of `seeds`. All have the kinds of question, and marks, that `seed` gives."""
    rng = np.random.default_rng(seed)
    kinds = _chosen_kinds(rng, lectures, questions)
    marks = [mode(len(kind.problem(n).blanks) for n in range(15)) for kind in kinds]
    return (_drawn(kinds, np.random.default_rng(own), marks) for own in seeds)
