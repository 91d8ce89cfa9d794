"""Exercises. The reader writes an answer in a code cell and calls `check` on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from widgets.checker.compare import diagnose, native
from widgets.checker.functions import FunctionKey
from widgets.checker.verdict import Verdict, help_ladder
from widgets.sheet import Sheet


def _has_blank(value: Any) -> bool:
    if isinstance(value, dict | list | set):
        return any(map(_has_blank, value.values() if isinstance(value, dict) else value))
    return value is ... or value is None or (isinstance(value, str) and not value.strip())


@dataclass(frozen=True)
class Key:
    """The key to a number, a word, a set, or a list or dictionary of them.

    `mistakes` maps what to tell the reader to the answer that the mistake leads to.
    `slack` is as in `by_hand`.
    """

    answer: Any
    mistakes: Mapping[str, Any]
    hints: Sequence[str]
    working: Sheet | str
    slack: float | None = None

    def judge(self, given: Any) -> Verdict:
        if _has_blank(native(given)):
            return Verdict("blank", "Not answered yet. Replace each `...` and run the cell again.")
        if why := diagnose(given, self.answer, self.mistakes, self.slack):
            return Verdict("wrong", why)
        return Verdict("right", "Correct.")


class Exercise:
    def __init__(self, make_key: Callable[[], Key | FunctionKey]) -> None:
        self._make_key = make_key

    @cached_property
    def key(self) -> Key | FunctionKey:
        return self._make_key()

    def check(self, answer: Any = ...) -> Sheet:
        """Say whether the answer is right, and offer hints and the solution."""
        verdict = self.key.judge(answer)
        hints = () if verdict.status == "right" else self.key.hints
        return verdict.box(help_ladder(hints, self.key.working))


def exercise(make_key: Callable[[], Key | FunctionKey]) -> Exercise:
    """Make an exercise of a function that returns its key. It runs at the first check."""
    return Exercise(make_key)
