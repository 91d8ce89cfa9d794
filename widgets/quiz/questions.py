"""Concept questions. The reader commits to a choice, and is told why it is right or wrong."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from zlib import crc32

from widgets.checker.verdict import Verdict
from widgets.quiz.feedback import box, lasting_id
from widgets.quiz.page import Page, pressable
from widgets.record.log import Record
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
    id: str = ""  # given by `Questions`

    def choices(self, salt: str = "") -> dict[str, Verdict]:
        """In an order that is fixed for each `salt`, and says nothing about which is right."""
        verdicts = {choice: Verdict("wrong", why) for choice, why in self.wrong.items()}
        verdicts[self.right[0]] = Verdict("right", self.right[1])
        order = sorted(verdicts, key=lambda c: crc32(f"{salt}{c}{self.text}".encode()))
        return {choice: verdicts[choice] for choice in order}

    def headed(self, number: int | None, choices: Sequence[Sheet]) -> Sheet:
        heading = f"{number}. {self.text}" if number else self.text
        block = sheet(strong(backticks(heading)), *choices)
        return Sheet(f'<div style="margin-bottom:16px">{block.html}</div>', block.text)


class Asked:
    """Questions with a button for each choice. The record has every choice up to the right one."""

    def __init__(self, questions: Sequence[Question], record: Record, salt: str = "") -> None:
        self.questions, self.record = questions, record
        self.choices = [list(question.choices(salt).items()) for question in questions]
        self.tried: list[set[int]] = [set() for _ in questions]
        self.page = Page(self._sheet, self._chosen)

    def _chosen(self, key: str) -> None:
        n, k = map(int, key.split("-"))
        question, (choice, verdict) = self.questions[n], self.choices[n][k]
        is_settled = any(self.choices[n][j][1].status == "right" for j in self.tried[n])
        if not is_settled and k not in self.tried[n]:
            if verdict.status == "right":
                self.record.note(question.id, "right")
            else:
                mistake = f"{question.text} You chose “{choice}”. {verdict.message}"
                self.record.note(question.id, "wrong", mistakes=[mistake])
        self.tried[n].add(k)

    def _sheet(self) -> Sheet:
        def offered(n: int) -> list[Sheet]:
            return [
                sheet(
                    pressable(f"{n}-{k}", backticks(choice)), box(why) if k in self.tried[n] else ""
                )
                for k, (choice, why) in enumerate(self.choices[n])
            ]

        several = len(self.questions) > 1
        return sheet(
            *(q.headed(several and n + 1, offered(n)) for n, q in enumerate(self.questions))
        )


class Questions:
    def __init__(self, *questions: Question) -> None:
        module = sys._getframe(1).f_globals["__name__"]  # as `namedtuple` finds its module
        self.questions = [replace(q, id=lasting_id(module, "question", q.name)) for q in questions]

    @property
    def saved(self) -> Sheet:
        """For a page with no kernel: each choice unfolds to its reason."""

        def folds(question: Question) -> list[Sheet]:
            return [folded(backticks(c), box(why)) for c, why in question.choices().items()]

        return sheet(*(q.headed(n, folds(q)) for n, q in enumerate(self.questions, 1)))

    def __repr__(self) -> str:
        return self.saved.text

    def _ipython_display_(self) -> None:
        Asked(self.questions, Record.here()).page.publish(self.saved)
