"""A drill's problem, marked step by step.

A step is right if it follows from the exact earlier values, or from the student's own accepted
ones. That is the only allowance for rounding.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from widgets.checker import precision, typed
from widgets.checker.compare import diagnose, difference, may_need_rounding, native, told_apart
from widgets.checker.verdict import Verdict
from widgets.sheet import Sheet

Held = Mapping["Blank", Sequence[Any]]  # the values that a student may be using for each blank


class Carry:
    """How a blank follows from earlier ones: `step` gets a value for each of `sources`."""

    def __init__(self, step: Callable[..., Any], *sources: "Blank") -> None:
        self.step, self.sources = step, sources

    def results(self, held: Held) -> list[Any]:
        values = [held.get(source, [source.answer]) for source in self.sources]
        return [native(self.step(*map(np.asarray, choice))) for choice in product(*values)]


@dataclass(frozen=True, eq=False)
class Blank:
    """One value to fill in: a number, a list of numbers, or one of `choices`.

    `mistakes` maps what to tell the reader to the answer that the mistake leads to. A blank that is
    computed from earlier answers that may have been rounded needs a `carry`.
    """

    label: str
    answer: Any
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    carry: Carry | None = None
    choices: Sequence[str] = ()

    @property
    def is_list(self) -> bool:
        return isinstance(native(self.answer), list)

    def written(self, value: Any) -> str:
        """A value as the key prints it."""
        if self.choices:
            return value
        return ", ".join(map(precision.written, np.ravel(value).tolist()))

    def options(self, held: Held) -> list[Any]:
        """The right values: first those that are carried forward, and last the exact one."""
        return [*(self.carry.results(held) if self.carry else []), self.answer]

    def read(self, text: str) -> Any:
        if self.choices:
            return text
        return typed.numbers(text) if self.is_list else typed.number(text, near=self.answer)

    def judge(self, text: str, held: Held | None = None) -> Verdict:
        """If an answer is right only by carrying forward, the message is the exact value."""
        if not text.strip():
            return Verdict("blank", "This is the next step to fill in.")
        try:
            given = self.read(text)
        except ValueError as error:
            return Verdict("wrong", f"The answer cannot be read: {error}.")
        if why := diagnose(given, self.options(held or {}), self.mistakes):
            return Verdict("wrong", why)
        if difference(given, [self.answer], precision.by_hand):
            return Verdict("right", self.written(self.answer))
        return Verdict("right", "")

    def holding(self, given: Any, held: Held) -> list[Any]:
        """What may go on from a right answer: itself, or the calculator's value before rounding."""
        behind = [v for v in self.options(held) if not difference(given, [v], precision.by_hand)]
        values = map(native, [given, *behind, self.answer])
        return list({repr(value): value for value in values}.values())


@dataclass(frozen=True)
class Problem:
    """`given` has the values that the statement gives, by name.

    `working` is called only when it is asked for, since most problems are never revealed.
    """

    statement: Sheet
    blanks: Sequence[Blank]
    working: Callable[[], Sheet]
    given: Mapping[str, Any]

    @property
    def may_need_rounding(self) -> bool:
        return any(may_need_rounding(blank.answer) for blank in self.blanks)

    def mark(self, texts: Sequence[str]) -> list[Verdict]:
        """A verdict for each step up to the first wrong one, whose error later steps inherit."""
        verdicts: list[Verdict] = []
        held: dict[Blank, Sequence[Any]] = {}
        for blank, text in zip(self.blanks, texts, strict=True):
            verdicts.append(blank.judge(text, held))
            if verdicts[-1].status == "wrong":
                break
            if verdicts[-1].status == "right":
                held[blank] = blank.holding(blank.read(text), held)
        return verdicts

    def rounding_each_step(self) -> Iterator[tuple[Blank, list[Any]]]:
        """Each blank with its right values, for a student who goes on from rounded answers."""
        held: dict[Blank, Sequence[Any]] = {}
        for blank in self.blanks:
            options = blank.options(held)
            yield blank, options
            held[blank] = blank.holding(precision.rounded(native(options[0])), held)

    @property
    def is_fair(self) -> bool:
        """Whether every named mistake gives a wrong answer."""
        return all(told_apart(right, blank.mistakes) for blank, right in self.rounding_each_step())
