"""The one widget that serves every drill."""

import secrets
from collections.abc import Callable, Iterable

import ipywidgets as w

from widgets.checker import Blank, Problem
from widgets.checker.precision import RULE, STEPS
from widgets.checker.verdict import Verdict
from widgets.host import live
from widgets.host.inputs import button, labelled, row
from widgets.host.parts import close, make
from widgets.quiz.feedback import LOOKS, box, named_in
from widgets.record.log import Outcome, Record, short_hash
from widgets.sheet import Sheet, folded, sheet
from widgets.text import html, plain, strong

LAST_NUMBER = 999_999_999


def _page(content: Sheet) -> str:
    """Give a sheet in a widget the look that it has as a cell's output."""
    look = "<style>.workbook-drill .jp-RenderedHTMLCommon table { margin-left: 0 }</style>"
    return f'{look}<div class="jp-RenderedHTMLCommon" style="line-height:1.5">{content.html}</div>'


def _field(blank: Blank, check: Callable[[], None]) -> w.Widget:
    """A menu or a text box. Enter in a text box sends "submit", which checks."""
    layout = {"width": "calc(100% - 4px)"}
    if blank.choices:
        options = [(plain(choice), choice) for choice in ("", *blank.choices)]
        return make(w.Dropdown, options=options, layout=layout)
    field = make(w.Text, placeholder="numbers, with commas" if blank.is_list else "", layout=layout)
    field.on_msg(lambda _, message, __: check() if message.get("event") == "submit" else None)
    return field


def _summary(blanks: list[Blank], verdicts: list[Verdict]) -> Verdict:
    """The wrong step, or else the first empty one. Steps that rounding has moved are listed."""
    steps = [(strong(b.label), verdict) for b, verdict in zip(blanks, verdicts, strict=False)]
    for status in ("wrong", "blank"):
        for label, verdict in steps:
            if verdict.status == status:
                return Verdict(verdict.status, f"{label}: {verdict.message}")
    moved = "\n".join(f"{label}: {verdict.message}" for label, verdict in steps if verdict.message)
    note = "Your rounded answers have changed the last digits of later ones. With no rounding:"
    return Verdict("right", "Every step is right.", moved and sheet(note, moved))


class DrillView:
    """`numbered` gives a drill's id, a heading and a problem. Numbers take `turn` drills in turn.

    The problem and the entries are kept in the record under the name `place`, if there is one.
    """

    def __init__(
        self,
        numbered: Callable[[int], tuple[str, str, Problem]],
        turn: int,
        start: int | None,
        record: Record,
        place: str | None,
    ) -> None:
        self.numbered, self.turn, self.record, self.place = numbered, turn, record, None
        left = record.place(place) if place else None
        match left:
            case {"number": int(number), "entries": dict()} if start in (None, number):
                start = number
            case _:
                start, left = 1 if start is None else start, None
        self.number = make(w.BoundedIntText, start, max=LAST_NUMBER, layout={"width": "110px"})
        self.number.observe(lambda _: self.load(), "value")
        self.statement, self.working = make(w.HTML), make(w.HTML)
        self.feedback = make(w.HTML, css="workbook-feedback")
        columns = "minmax(0, max-content) minmax(160px, 420px) 30px"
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
        if left and left.get("problem") == short_hash(self.problem.statement.text):
            for blank, field in zip(self.problem.blanks, self.fields, strict=True):
                text = str(left["entries"].get(blank.label, ""))
                field.value = text if not blank.choices or text in blank.choices else ""
        self.place = place  # only now, so that opening the drill writes nothing

    def _keep_place(self) -> None:
        if self.place:
            entries = {
                b.label: f.value for b, f in zip(self.problem.blanks, self.fields, strict=True)
            }
            problem = short_hash(self.problem.statement.text)  # an update may change it
            place = {"number": self.number.value, "problem": problem, "entries": entries}
            self.record.keep_place(self.place, place)

    def _note(self, outcome: Outcome, mistakes: Iterable[str] = ()) -> None:
        """Pressing a button again with the same entries is not another try."""
        if (tried := (outcome, *(field.value for field in self.fields))) not in self._tried:
            self._tried.add(tried)
            self.record.note(self.item, outcome, str(self.number.value), mistakes)

    def renew(self) -> None:
        """Jump to another problem, and in a mixed round to the next drill."""
        turn = self.turn
        jump = 1 + turn * secrets.randbelow(max(1, 9_000 // turn))
        self.number.value = (self.number.value + jump) % (turn * (100_000 // turn))

    def load(self) -> None:
        self.item, heading, self.problem = self.numbered(self.number.value)
        self._tried: set[tuple[str, ...]] = set()
        self.heading = strong(heading)
        how = [f"{RULE} {STEPS}"] if self.problem.may_need_rounding else []
        self.statement.value = _page(sheet(self.heading, self.problem.statement, *how))
        self.feedback.value = self.working.value = ""
        self.fields = [_field(blank, self.check) for blank in self.problem.blanks]
        for i, field in enumerate(self.fields):
            field.observe(lambda _, i=i: self.forget(i), "value")
        self.marks = [make(w.HTML) for _ in self.fields]
        labels = [make(w.HTML, html(blank.label)) for blank in self.problem.blanks]
        old = self.steps.children
        self.steps.children = [
            cell for step in zip(labels, self.fields, self.marks, strict=True) for cell in step
        ]
        for widget in old:
            close(widget)
        self._keep_place()

    def forget(self, step: int) -> None:
        """An edit cancels the verdict on its step, and on the later ones that may depend on it."""
        for mark in [*self.marks[step:], self.feedback]:
            mark.value = ""
        self._keep_place()

    def check(self) -> None:
        verdicts = self.problem.mark([field.value for field in self.fields])
        for i, mark in enumerate(self.marks):
            color, sign = LOOKS[verdicts[i].status] if i < len(verdicts) else ("inherit", "")
            mark.value = f'<b style="color:{color}">{sign}</b>'
        summary = _summary(list(self.problem.blanks), verdicts)
        self.feedback.value = _page(box(summary))
        if summary.status == "right":
            self._note("right")
        elif summary.status == "wrong" and "cannot be read" not in summary.message:
            self._note("wrong", named_in(summary, self.problem.blanks[len(verdicts) - 1].mistakes))

    def reveal(self) -> None:
        self.working.value = "" if self.working.value else _page(self.problem.working())
        self._note("solution")

    def show(self) -> None:
        to_find = "To find: " + "; ".join(blank.label for blank in self.problem.blanks) + "."
        working = folded("Working", self.problem.working())
        saved = sheet(self.heading, self.problem.statement, to_find, working)
        still = {"text/html": saved.html, "text/plain": saved.text}
        live.publish(self.box, still, lambda: close(self.box))
