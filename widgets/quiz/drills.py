"""Drills: a numbered, endless supply of small problems."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore import inputs
from widgets.checker import Problem
from widgets.quiz.drill_view import LAST_NUMBER, DrillView

ATTEMPTS = 5000
Make = Callable[[np.random.Generator], Problem | None]


@dataclass(frozen=True)
class Drill:
    """Calling it shows the drill, at the given problem number."""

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

    def __call__(self, number: int = 1) -> "Round":
        return Round([self], number)


@dataclass(frozen=True)
class Round:
    """One or more drills to practise. Successive problem numbers take them in turn."""

    drills: Sequence[Drill]
    number: int

    def numbered(self, number: int) -> tuple[str, Problem]:
        drill = self.drills[number % len(self.drills)]
        return f"{drill.title} (lecture {drill.lecture}), problem {number}", drill.problem(number)

    def view(self) -> DrillView:
        start = inputs.whole("number", self.number, 0, LAST_NUMBER)
        return DrillView(self.numbered, len(self.drills), start)

    def _ipython_display_(self) -> None:
        self.view().show()


def drill(lecture: int, title: str) -> Callable[[Make], Drill]:
    """Make a drill of a function that draws a problem, or returns None to reject its draw."""
    return lambda make: Drill(lecture, title, make)
