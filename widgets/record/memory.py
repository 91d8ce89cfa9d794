"""How well each drill and concept question is known, by the FSRS model of memory."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from fsrs import Card, Rating, Scheduler

from widgets.record.log import Event

# Days are the unit: a topic does not come back after ten minutes. A term is about 120 days.
SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=120, enable_fuzzing=False
)


@dataclass(frozen=True)
class Memory:
    card: Card
    last: Rating  # of the latest attempt

    @property
    def is_shaky(self) -> bool:
        return self.last != Rating.Good

    def recall(self, when: datetime) -> float:
        """The estimated probability of a right answer at that time."""
        return SCHEDULER.get_card_retrievability(self.card, when.astimezone(UTC))


def rating(attempt: Sequence[Event]) -> Rating:
    """Good if right at once. Hard if a drill was right after one correction, with no help."""
    outcomes = [event.outcome for event in attempt]
    if outcomes[0] == "right":
        return Rating.Good
    corrected = outcomes[:2] == ["wrong", "right"] and "/drill/" in attempt[0].item
    return Rating.Hard if corrected else Rating.Again


def memories(events: Iterable[Event]) -> dict[str, Memory]:
    """An attempt is one problem of a drill, or one day's answers to a question."""
    attempts: dict[tuple[str, str], list[Event]] = defaultdict(list)
    for event in events:
        if "/drill/" in event.item or "/question/" in event.item:
            attempts[event.item, event.case or str(event.time.date())].append(event)
    known: dict[str, Memory] = {}
    for (item, _), attempt in attempts.items():
        card = known[item].card if item in known else Card(card_id=0)
        card, log = SCHEDULER.review_card(card, rating(attempt), attempt[0].time.astimezone(UTC))
        known[item] = Memory(card, log.rating)
    return known
