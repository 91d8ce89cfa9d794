"""Concept questions. Clicking a choice opens the reason that it is right or wrong."""

from collections.abc import Mapping
from dataclasses import dataclass
from zlib import crc32

from widgets.checker.verdict import Verdict
from widgets.quiz.feedback import box
from widgets.sheet import Sheet, folded, sheet
from widgets.text import backticks, strong


@dataclass(frozen=True)
class Question:
    """`right` is the right choice and its reason; `wrong` maps each other choice to its reason.

    `name` is part of the question's id, so it stays when the wording or the order changes.
    """

    name: str
    text: str
    right: tuple[str, str]
    wrong: Mapping[str, str]

    def sheet(self, number: int) -> Sheet:
        verdicts = {choice: Verdict("wrong", why) for choice, why in self.wrong.items()}
        verdicts[self.right[0]] = Verdict("right", self.right[1])
        # An order that is fixed, yet says nothing about which choice is right.
        order = sorted(verdicts, key=lambda choice: crc32((choice + self.text).encode()))
        choices = [folded(backticks(choice), box(verdicts[choice])) for choice in order]
        block = sheet(strong(f"{number}. {backticks(self.text)}"), *choices)
        return Sheet(f'<div style="margin-bottom:16px">{block.html}</div>', block.text)


class Questions:
    def __init__(self, *questions: Question) -> None:
        self.questions = questions

    def _sheet(self) -> Sheet:
        return sheet(*(question.sheet(n) for n, question in enumerate(self.questions, 1)))

    def _repr_html_(self) -> str:
        return self._sheet().html

    def __repr__(self) -> str:
        return self._sheet().text
