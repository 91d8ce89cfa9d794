"""Drills: a numbered, endless supply of small problems, each checked step by step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlcore import inputs
from widgets.checker import typed
from widgets.checker.compare import diagnose, native, told_apart
from widgets.checker.verdict import Verdict
from widgets.sheet import Sheet
from widgets.text import shown, vec

LAST_NUMBER = 999_999_999
ATTEMPTS = 2000


@dataclass(frozen=True)
class Blank:
    """One value to fill in: a number, a list of numbers, or one of `choices`.

    `mistakes` and `slack` are as for an exercise's `Key`.
    """

    label: str
    answer: Any
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    slack: float | None = None
    choices: Sequence[str] = ()

    @classmethod
    def showing(
        cls, label: str, answer: Any, mistakes: Mapping[str, Any], slack: float | None = None
    ) -> "Blank":
        """A blank that names only the mistakes that would show in it, so none rejects the draw."""
        seen = {why: v for why, v in mistakes.items() if told_apart(answer, {why: v}, slack)}
        return cls(label, answer, seen, slack)

    @property
    def is_list(self) -> bool:
        return isinstance(native(self.answer), list)

    def written(self, value: Any) -> str:
        """A value as the key prints it."""
        return vec(value) if self.is_list else shown(native(value))

    def judge(self, text: str) -> Verdict:
        if not text.strip():
            return Verdict("blank", "This is the next step to fill in.")
        try:
            given = typed.numbers(text) if self.is_list else text
        except ValueError as error:
            return Verdict("wrong", f"The answer cannot be read: {error}.")
        why = diagnose(given, self.answer, self.mistakes, self.slack)
        return Verdict("wrong", why) if why else Verdict("right", "")


@dataclass(frozen=True)
class Problem:
    """`working` is called only when it is asked for, since most problems are never revealed."""

    statement: Sheet
    blanks: Sequence[Blank]
    working: Callable[[], Sheet]

    def mark(self, texts: Sequence[str]) -> list[Verdict]:
        """A verdict for each step up to the first wrong one, whose error later steps inherit."""
        verdicts = []
        for blank, text in zip(self.blanks, texts, strict=True):
            verdicts.append(blank.judge(text))
            if verdicts[-1].status == "wrong":
                break
        return verdicts


@dataclass(frozen=True)
class Drill:
    """Calling it shows the drill, at the given problem number."""

    lecture: int
    title: str
    make: Callable[[np.random.Generator], Problem | None]

    def problem(self, number: int) -> Problem:
        """The problem with this number, on which every named mistake gives a wrong answer."""
        rng = np.random.default_rng([inputs.whole("number", number, 0, LAST_NUMBER), self.lecture])
        for _ in range(ATTEMPTS):
            problem = self.make(rng)
            if problem and all(told_apart(b.answer, b.mistakes, b.slack) for b in problem.blanks):
                return problem
        raise RuntimeError(f"{self.title}: no fair problem in {ATTEMPTS} attempts")

    def __call__(self, number: int = 1) -> "Round":
        return Round([self], number)


@dataclass(frozen=True)
class Round:
    """One or more drills to practise. Successive problem numbers take them in turn."""

    drills: Sequence[Drill]
    number: int

    def _ipython_display_(self) -> None:
        from widgets.checker.drill_view import show  # the view imports this module

        show(self)


def drill(
    lecture: int, title: str
) -> Callable[[Callable[[np.random.Generator], Problem | None]], Drill]:
    """Make a drill of a function that draws a problem, or returns None to reject its draw."""
    return lambda make: Drill(lecture, title, make)
