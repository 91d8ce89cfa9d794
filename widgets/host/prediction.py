"""A question that the reader answers before an explorer shows its result."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import ipywidgets as w

from widgets.host import live
from widgets.host.inputs import button, row
from widgets.host.parts import close, make
from widgets.plots.style import GREEN, GREY, ORANGE
from widgets.record.log import Outcome, Record
from widgets.sheet import Sheet, boxed, folded, sheet
from widgets.text import strong


@dataclass(frozen=True)
class Prediction:
    """`choices` maps each choice to the response that it gets, and `answer` is the right choice.

    `start` holds the explorer's settings that the question is about. Every reader gets the
    `explanation`, even one who skips. The `id` never changes once it is released.
    """

    id: str
    question: str
    choices: Mapping[str, str]
    answer: str
    explanation: str = ""
    start: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.choices) < 2 or self.answer not in self.choices:
            raise ValueError(f"{self.id} needs two or more choices, with its answer among them")

    def response(self, choice: str | None) -> Sheet:
        """What the reader is told after making this choice, or None for skipping."""
        answer = f"The answer is: {strong(self.answer)}"
        if choice is None:
            return boxed(GREY, answer, self.choices[self.answer], self.explanation)
        if choice == self.answer:
            verdict = f"Your prediction is right: {strong(choice)}"
            return boxed(GREEN, verdict, self.choices[choice], self.explanation)
        chosen = f"You predicted: {strong(choice)}"
        return boxed(ORANGE, chosen, self.choices[choice], answer, self.explanation)

    @property
    def heading(self) -> Sheet:
        return sheet(f"{strong('Predict.')} {self.question}")

    def _ipython_display_(self) -> None:
        """Ask it with no explorer, as a lab does before an experiment."""
        asking, saved = Asking(self, lambda: None), self.saved()
        forms = {"text/html": saved.html, "text/plain": saved.text}
        live.publish(asking.box, forms, lambda: close(asking.box))

    def saved(self) -> Sheet:
        """For a page with no kernel: each choice unfolds to its response."""
        folds = [folded(choice, self.response(choice)) for choice in self.choices]
        return sheet(self.heading, "Click your choice to see whether it is right.", *folds)


class Asking:
    """The question with a button for each choice. The first press is final."""

    def __init__(self, prediction: Prediction, uncover: Callable[[], None]) -> None:
        self.prediction, self._uncover, self.record = prediction, uncover, Record.here()
        self.words = make(w.HTML, prediction.heading.html, css="workbook-question")
        buttons = [button(choice, partial(self.commit, choice)) for choice in prediction.choices]
        skip = button("Skip the question", partial(self.commit, None), css="workbook-skip")
        self.buttons = row([*buttons, skip])
        self.box = make(w.VBox, [self.words, self.buttons], css="workbook-prediction")

    def commit(self, choice: str | None) -> None:
        if self.buttons not in self.box.children:
            return
        self.words.value += f'<div role="status">{self.prediction.response(choice).html}</div>'
        self.box.children = (self.words,)
        close(self.buttons)
        self._uncover()
        outcome: Outcome = "right" if choice == self.prediction.answer else "wrong"
        self.record.note(
            f"prediction/{self.prediction.id}", "skipped" if choice is None else outcome
        )
