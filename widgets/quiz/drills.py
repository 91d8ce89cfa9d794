"""Drills: a numbered, endless supply of small problems."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore import inputs
from widgets.checker import Problem
from widgets.quiz.drill_view import LAST_NUMBER, DrillView
from widgets.quiz.feedback import lasting_id
from widgets.record.log import Record

ATTEMPTS = 5000
Make = Callable[[np.random.Generator], Problem | None]


@dataclass(frozen=True)
class Drill:
    """Calling it shows the drill, at the given problem number or else where it was left."""

    lecture: int
    title: str
    make: Make

    def problem(self, number: int) -> Problem:
        """The problem with this number, on which every named mistake gives a wrong answer."""
        rng = np.random.default_rng([inputs.whole("number", number, 0, LAST_NUMBER), self.lecture])
        for _ in range(ATTEMPTS):
            problem = self.make(rng)
            if problem and problem.is_fair:
                return problem
        raise RuntimeError(f"{self.title}: no fair problem in {ATTEMPTS} attempts")

    @property
    def id(self) -> str:
        return lasting_id(self.make.__module__, "drill", self.make.__name__)

    def __call__(self, number: int | None = None) -> "Round":
        return Round([self], number)


@dataclass(frozen=True)
class Round:
    """One or more drills to practise. Successive problem numbers take them in turn."""

    drills: Sequence[Drill]
    number: int | None  # None for the problem that the student left, or else problem 1

    def numbered(self, number: int) -> tuple[str, str, Problem]:
        drill = self.drills[number % len(self.drills)]
        heading = f"{drill.title} (lecture {drill.lecture}), problem {number}"
        return drill.id, heading, drill.problem(number)

    def view(self, record: Record | None = None, remember: bool = True) -> DrillView:
        start = None if self.number is None else inputs.whole("number", self.number, 0, LAST_NUMBER)
        place = " ".join([str(start), *(drill.id for drill in self.drills)]) if remember else None
        return DrillView(self.numbered, len(self.drills), start, record or Record.here(), place)

    def _ipython_display_(self) -> None:
        self.view().show()


def drill(lecture: int, title: str) -> Callable[[Make], Drill]:
    """Make a drill of a function that draws a problem, or returns None to reject its draw."""
    return lambda make: Drill(lecture, title, make)
