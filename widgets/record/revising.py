"""Revise today: the planned drill problems and concept questions, one after another."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import date, datetime

import ipywidgets as w

from widgets.course import LECTURES
from widgets.host import live
from widgets.host.inputs import button
from widgets.host.parts import close, make
from widgets.quiz import Drill, Question, Round
from widgets.quiz.questions import Asked
from widgets.record.log import Record
from widgets.record.planning import begun, plan
from widgets.refusal import refuses_plainly
from widgets.sheet import Sheet, sheet
from widgets.text import count, html, strong

NOTHING = (
    "There is nothing to revise today. After you answer something in a lecture, its drills and "
    "questions come back here, just before you would forget them."
)
FINISHED = "That is all for now. Run this cell again to see whether more is due today."


class Sitting:
    """It shows nothing until it is started, so that Run All asks no question."""

    def __init__(self, items: Sequence[Drill | Question], record: Record, about: str) -> None:
        self.items, self.record, self.shown = items, record, 0
        self.heading, self.holder = make(w.HTML, html(about)), make(w.VBox)
        self.button = button("Start", self.advance, button_style="primary")
        self.box = make(w.VBox, [self.heading, self.holder, make(w.HBox, [self.button])])

    def advance(self) -> None:
        for old in self.holder.children:
            close(old)
        if self.shown >= len(self.items):
            self.heading.value, self.holder.children = FINISHED, ()
            self.button.disabled = True
            return
        item = self.items[self.shown]
        self.shown += 1
        (lecture,) = (each for each in LECTURES if item.id.startswith(f"{each.topic}/"))
        place = f"{self.shown} of {len(self.items)}"
        self.heading.value = html(
            f"{strong(place)}, from lecture {lecture.number}: {lecture.title}"
        )
        if isinstance(item, Drill):
            fresh = Round([item], 100_000 + secrets.randbelow(900_000))
            self.holder.children = [fresh.view(self.record, remember=False).box]
        else:
            self.holder.children = [Asked([item], self.record, secrets.token_hex(4)).page]
        self.button.description, self.button.button_style = "Next item", ""

    def _ipython_display_(self) -> None:
        saved = {"text/plain": "Run this cell to see what to revise today."}
        live.publish(self.box, saved, lambda: close(self.box))


@refuses_plainly
def revise_today(
    exam: str | date | None = None, lectures: Iterable[int] | None = None
) -> Sitting | Sheet:
    """Revise the lectures that you have begun, or else the given ones.

    With an `exam` date, such as "2027-06-18", it plans so that you know them on that day.
    """
    record, now = Record.here(), datetime.now().astimezone()
    events, day = record.events(), _exam_day(exam, now.date())
    chosen = begun(events)
    if lectures is not None:
        wanted = list(lectures) if isinstance(lectures, Iterable) else [lectures]
        chosen = [lecture for lecture in LECTURES if lecture.number in wanted]
        if not wanted or len(chosen) < len(set(wanted)):
            raise ValueError(f"lectures needs numbers from 1 to {len(LECTURES)}, such as [17, 18]")
    if not (items := plan(events, now, chosen, day)):
        return sheet(NOTHING)
    about = f"You have {count(len(items), 'item')} to revise, the weakest first."
    if day:
        about += f" The exam is in {count((day - now.date()).days, 'day')}."
    return Sitting(items, record, about)


def _exam_day(exam: str | date | None, today: date) -> date | None:
    if exam is None:
        return None
    try:
        day = datetime.strptime(str(exam).strip()[:10].replace("/", "-"), "%Y-%m-%d").date()
    except ValueError:
        raise ValueError(f'write the exam\'s date with the year first, as in "{today}"') from None
    if day < today:
        raise ValueError(f"the exam on {day} is in the past; change the date, or remove `exam=`")
    return day
