"""The one widget that serves every drill."""

import secrets

import ipywidgets as w
import numpy as np

from mlcore import inputs
from widgets.checker.drill import LAST_NUMBER, Blank, Round
from widgets.checker.verdict import LOOKS, Verdict
from widgets.host import live
from widgets.host.inputs import button, labelled, row
from widgets.host.parts import close, make
from widgets.sheet import Sheet, folded, sheet
from widgets.text import html, plain, strong

HOW = "Type decimals or fractions, such as 0.43 or 3/7. Keep three or four digits as you go."


def _page(content: Sheet) -> str:
    """Give a sheet in a widget the look that it has as a cell's output."""
    look = "<style>.workbook-drill .jp-RenderedHTMLCommon table { margin-left: 0 }</style>"
    return f'{look}<div class="jp-RenderedHTMLCommon" style="line-height:1.5">{content.html}</div>'


def _field(blank: Blank) -> w.Widget:
    layout = {"width": "210px"}
    if blank.choices:
        options = [(plain(choice), choice) for choice in ("", *blank.choices)]
        return make(w.Dropdown, options=options, layout=layout)
    example = f"{len(blank.answer)} numbers, with commas" if blank.is_list else ""
    return make(w.Text, placeholder=example, layout=layout)


class DrillView:
    def __init__(self, round: Round) -> None:
        self.drills = round.drills
        start = inputs.whole("number", round.number, 0, LAST_NUMBER)
        self.number = make(w.BoundedIntText, start, max=LAST_NUMBER, layout={"width": "110px"})
        self.number.observe(lambda _: self.load(), "value")
        self.statement, self.working = make(w.HTML), make(w.HTML)
        self.feedback = make(w.HTML, css="workbook-feedback")
        columns = "minmax(0, max-content) 220px 30px"
        self.steps = make(
            w.GridBox, layout={"grid_template_columns": columns, "grid_gap": "0 10px"}
        )
        parts = [
            row([labelled("problem number", self.number), button("New problem", self.renew)]),
            self.statement,
            self.steps,
            row(
                [
                    button("Check", self.check, button_style="primary"),
                    button("Show working", self.reveal),
                ]
            ),
            self.feedback,
            self.working,
        ]
        self.box = make(w.VBox, parts, layout={"max_width": "900px"}, css="workbook-drill")
        self.load()

    def renew(self) -> None:
        """Jump to another problem, and in a mixed round to the next drill."""
        turn = len(self.drills)
        jump = 1 + turn * secrets.randbelow(max(1, 9_000 // turn))
        self.number.value = (self.number.value + jump) % (turn * (100_000 // turn))

    def load(self) -> None:
        drill = self.drills[self.number.value % len(self.drills)]
        self.problem = drill.problem(self.number.value)
        self.heading = strong(
            f"{drill.title} (lecture {drill.lecture}), problem {self.number.value}"
        )
        answers = [a for blank in self.problem.blanks for a in np.ravel(blank.answer).tolist()]
        how = [HOW] if any(isinstance(answer, float) for answer in answers) else []
        self.statement.value = _page(sheet(self.heading, self.problem.statement, *how))
        self.feedback.value = self.working.value = ""
        self.fields = [_field(blank) for blank in self.problem.blanks]
        self.marks = [make(w.HTML) for _ in self.fields]
        labels = [make(w.HTML, html(blank.label)) for blank in self.problem.blanks]
        old = self.steps.children
        self.steps.children = [
            cell for step in zip(labels, self.fields, self.marks, strict=True) for cell in step
        ]
        for widget in old:
            close(widget)

    def check(self) -> None:
        verdicts = self.problem.mark([field.value for field in self.fields])
        for i, mark in enumerate(self.marks):
            color, sign = LOOKS[verdicts[i].status] if i < len(verdicts) else ("inherit", "")
            mark.value = f'<b style="color:{color}">{sign}</b>'
        summary = Verdict("right", "Every step is right.")
        for status in ("blank", "wrong"):
            for blank, verdict in zip(self.problem.blanks, verdicts, strict=False):
                if verdict.status == status:
                    summary = Verdict(verdict.status, f"{strong(blank.label)}: {verdict.message}")
                    break
        self.feedback.value = _page(summary.box())

    def reveal(self) -> None:
        self.working.value = "" if self.working.value else _page(self.problem.working())


def show(round: Round) -> None:
    view = DrillView(round)
    problem = view.problem
    saved = sheet(
        view.heading,
        problem.statement,
        "To find: " + "; ".join(blank.label for blank in problem.blanks) + ".",
        folded("Working", problem.working()),
    )
    still = {"text/html": saved.html, "text/plain": saved.text}
    live.publish(view.box, still, lambda: close(view.box))
