"""Exercises. The reader writes an answer in a code cell and calls `check` on it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz.feedback import box
from widgets.sheet import Sheet, folded
from widgets.text import backticks

AnyKey = Key | FunctionKey | Explanation


def _ladder(hints: Sequence[str], solution: Sheet | str) -> Sheet:
    """Each hint, once opened, offers the next; the last offers the solution."""
    ladder = folded("Solution", backticks(solution) if isinstance(solution, str) else solution)
    for number, hint in reversed(list(enumerate(hints, 1))):
        ladder = folded(f"Hint {number}", backticks(hint), ladder)
    return ladder


class Exercise:
    def __init__(self, make_key: Callable[[], AnyKey]) -> None:
        self._make_key = make_key

    @cached_property
    def key(self) -> AnyKey:
        return self._make_key()

    def check(self, answer: Any = ...) -> Sheet:
        """Say whether the answer is right, and offer hints and the solution."""
        key, verdict = self.key, self.key.judge(answer)
        if isinstance(key, Explanation):
            return box(verdict, folded("A model answer", key.working))
        return box(verdict, _ladder(() if verdict.status == "right" else key.hints, key.working))


def exercise(make_key: Callable[[], AnyKey]) -> Exercise:
    """Make an exercise of a function that returns its key. It runs at the first check."""
    return Exercise(make_key)
