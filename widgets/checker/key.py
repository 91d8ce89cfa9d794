"""The keys to exercises that are answered with a value, or in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from widgets.checker.compare import TooLarge, diagnose, leaves, may_need_rounding, native
from widgets.checker.precision import RULE, by_hand
from widgets.checker.verdict import Verdict
from widgets.sheet import Sheet, sheet

UNANSWERED = "Not answered yet. Replace each `...` and run the cell again."


def _is_empty(value: Any) -> bool:
    return value is ... or value is None or (isinstance(value, str) and not value.strip(" \n.…"))


@dataclass(frozen=True)
class Key:
    """The key to a number, a word, a set, or a list or dictionary of them.

    `mistakes` maps what to tell the reader to the answer that the mistake leads to.
    `from_rounded` has the answers that follow from rounded numbers, such as those that the lecture
    prints. `within` is a relative error, such as 0.01, that the statement allows in so many words.
    """

    answer: Any
    mistakes: Mapping[str, Any]
    hints: Sequence[str]
    working: Sheet | str
    from_rounded: Sequence[Any] = ()
    within: float | None = None

    @property
    def options(self) -> list[Any]:
        return [self.answer, *self.from_rounded]

    @property
    def precision(self) -> str:
        """What to tell the reader about rounding."""
        if self.within:
            return f"Give the answer to within {100 * self.within:g}%."
        return RULE if may_need_rounding(self.answer) else ""

    def _close(self, given: float, wanted: Any) -> bool:
        if self.within:
            return abs(given - wanted) <= self.within * abs(wanted)
        return by_hand(given, wanted)

    def judge(self, given: Any) -> Verdict:
        try:
            given = native(given)
        except TooLarge as error:
            return Verdict("wrong", str(error))
        if any(map(_is_empty, leaves(given))):
            return Verdict("blank", f"{UNANSWERED} {self.precision}".strip())
        if why := diagnose(given, self.options, self.mistakes, self._close):
            return Verdict("wrong", why)
        return Verdict("right", "Correct.")


@dataclass(frozen=True)
class Explanation:
    """The key to "explain why": a model answer, and the points that a good answer makes."""

    model: str
    points: Sequence[str]

    @property
    def working(self) -> Sheet:
        points = (f"{n}. {point}" for n, point in enumerate(self.points, 1))
        return sheet(self.model, "Does your answer make each of these points?", *points)

    def judge(self, given: Any) -> Verdict:
        if _is_empty(given):
            return Verdict("blank", "Not answered yet. Write a few sentences in place of `...`.")
        if not isinstance(given, str):
            return Verdict("blank", 'Write your answer as text, between `"""` and `"""`.')
        return Verdict(
            "unmarked",
            "The checker cannot mark sentences. Open the model answer, and compare it with yours.",
        )
