"""Exercises. The reader writes an answer in a code cell and calls `check` on it."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from widgets.checker import Explanation, FunctionKey, Key
from widgets.checker.compare import TooLarge, native
from widgets.checker.verdict import Verdict
from widgets.quiz.feedback import box, lasting_id, named_in
from widgets.quiz.page import Page, pressable
from widgets.record.log import Outcome, Record, short_hash
from widgets.sheet import Sheet, folded, sheet
from widgets.source import source_of
from widgets.text import backticks, strong

AnyKey = Key | FunctionKey | Explanation
OUTCOMES: dict[str, Outcome] = {"right": "right", "wrong": "wrong", "unmarked": "written"}


def _identity(answer: Any) -> str:
    """The same for the same answer, in any kernel on any day."""
    with suppress(OSError, TypeError, TooLarge):
        if callable(answer):
            return short_hash(source_of(answer))
        value = native(answer)
        return short_hash(repr(sorted(map(str, value)) if isinstance(value, set) else value))
    return type(answer).__name__


class Feedback:
    """A verdict, and the help that opens under it one step at a time."""

    def __init__(self, exercise: "Exercise", verdict: Verdict, record: Record) -> None:
        self.exercise, self.verdict, self.record, self.opened = exercise, verdict, record, 0
        key = exercise.key
        hints = () if isinstance(key, Explanation) or verdict.status == "right" else key.hints
        working = backticks(key.working) if isinstance(key.working, str) else key.working
        last = "A model answer" if isinstance(key, Explanation) else "Solution"
        self.help = [
            *((f"Hint {n}", backticks(h)) for n, h in enumerate(hints, 1)),
            (last, working),
        ]

    def _live(self) -> Sheet:
        shown = [sheet(strong(title), words) for title, words in self.help[: self.opened]]
        offered = [pressable("help", title) for title, _ in self.help[self.opened :][:1]]
        return box(self.verdict, *shown, *offered)

    def open_next(self, _: str = "") -> None:
        if self.opened < len(self.help):
            self.opened += 1
            if self.verdict.status in ("blank", "wrong"):
                is_hint = self.opened < len(self.help)
                self.record.note(self.exercise.id, "hint" if is_hint else "solution")

    @property
    def saved(self) -> Sheet:
        """For a page with no kernel: each hint, once unfolded, offers the next."""
        ladder: Sheet | str = ""
        for title, words in reversed(self.help if self.exercise.saves_help else []):
            ladder = folded(title, words, ladder)
        return box(self.verdict, ladder)

    html = property(lambda self: self.saved.html)
    text = property(lambda self: self.saved.text)

    def __repr__(self) -> str:
        return self.saved.text

    def _ipython_display_(self) -> None:
        Page(self._live, self.open_next).publish(self.saved)


class Exercise:
    saves_help = True  # whether a saved notebook holds the hints and the solution

    def __init__(self, make_key: Callable[[], AnyKey], id: str) -> None:
        self._make_key, self.id = make_key, id

    @cached_property
    def key(self) -> AnyKey:
        return self._make_key()

    def check(self, answer: Any = ...) -> Feedback:
        """Say whether the answer is right, and offer hints and the solution."""
        verdict, record = self.key.judge(answer), Record.here()
        if verdict.status != "blank":
            self.note(record, answer, verdict)
        return Feedback(self, verdict, record)

    def note(self, record: Record, answer: Any, verdict: Verdict) -> None:
        """Running the same answer again, as Run All does, is not practice."""
        is_borrowed = verdict.status == "unmarked" and callable(answer)
        outcome, case = "solution" if is_borrowed else OUTCOMES[verdict.status], _identity(answer)
        if not any(
            (e.item, e.outcome, e.case) == (self.id, outcome, case) for e in record.events()
        ):
            record.note(
                self.id, outcome, case, named_in(verdict, getattr(self.key, "mistakes", ()))
            )


def exercise(make_key: Callable[[], AnyKey]) -> Exercise:
    """Make an exercise of a function that returns its key. It runs at the first check."""
    return Exercise(make_key, lasting_id(make_key.__module__, "exercise", make_key.__name__))
