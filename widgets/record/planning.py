"""Choose what to revise today."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from math import ceil

from widgets.course import LECTURES, Lecture
from widgets.quiz import Drill, Question
from widgets.record.log import Event
from widgets.record.memory import SCHEDULER, memories

MOST = 10  # items in one sitting
NEW = 4  # of them, at most this many are new, unless an exam needs more


def begun(events: Iterable[Event]) -> list[Lecture]:
    topics = {event.item.partition("/")[0] for event in events}
    return [lecture for lecture in LECTURES if lecture.topic in topics]


def plan(
    events: Sequence[Event], now: datetime, lectures: Sequence[Lecture], exam: date | None = None
) -> list[Drill | Question]:
    """What is due, weakest first, and then some of what has never been tried.

    With an exam, all that would be forgotten by that day is spread over the days that are left.
    """
    items = {
        i: x for each in lectures for i, x in (each.drills() | each.concept_questions()).items()
    }
    known = {i: memory for i, memory in memories(events).items() if i in items}
    done_today = {e.item for e in events if e.item in items and e.time.date() == now.date()}
    horizon = now + timedelta(days=7) if exam is None else datetime.combine(exam, time(23, 59))
    weakest = sorted(known.keys() - done_today, key=lambda i: (known[i].recall(horizon), i))
    due = [i for i in weakest if known[i].card.due.astimezone().date() <= now.date()]
    new = sorted((i for i in items if i not in known), key=lambda i: "/drill/" not in i)
    if exam is None:
        begun_today = {e.item for e in events if e.time.date() < now.date()}
        chosen = due + new[: max(0, NEW - len(done_today - begun_today))]
    else:
        fading = [i for i in weakest if known[i].recall(horizon) < SCHEDULER.desired_retention]
        waiting = new + [i for i in fading if i not in due]
        days = max(1, (exam - now.date()).days)
        # Twice the even rate, so that new items have time to come back before the exam.
        quota = ceil(2 * (len(waiting) + len(done_today)) / (days + 1)) - len(done_today)
        chosen = due + waiting[: max(0, quota)]
    return [items[i] for i in chosen[:MOST]]
