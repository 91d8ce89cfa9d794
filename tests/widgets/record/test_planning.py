"""Simulated weeks of study."""

import random
from collections import Counter
from datetime import datetime, timedelta

import pytest

from widgets.course import LECTURES
from widgets.record.log import Event
from widgets.record.memory import memories
from widgets.record.planning import MOST, plan
from widgets.record.revising import revise_today

START = datetime(2027, 3, 1, 19).astimezone()
WEAK, STRONG = LECTURES[16], LECTURES[1]


def study(days, lectures, skill, seed, exam=None):
    """Each evening the student does all that is planned, and is right with probability `skill`."""
    rng, events = random.Random(seed), []
    for day in range(days):
        now = START + timedelta(days=day)
        while items := plan(events, now, lectures, exam):
            assert len(items) <= MOST
            for item in items:
                outcome = "right" if rng.random() < skill(item.id) else "wrong"
                events.append(Event(now, item.id, outcome, str(len(events))))
    return events


@pytest.mark.parametrize("seed", range(5))
def test_over_a_month_weak_topics_come_back_sooner_than_strong_ones(seed):
    events = study(30, [STRONG, WEAK], lambda id: 0.4 if id in WEAK.items() else 0.95, seed)

    def mean_gap(lecture):
        days = [[e.time for e in events if e.item == id] for id in lecture.items()]
        gaps = [(b - a).days for each in days for a, b in zip(each, each[1:], strict=False)]
        return sum(gaps) / len(gaps)

    assert mean_gap(STRONG) > 1.5 * mean_gap(WEAK)
    assert max(Counter((e.item, e.time) for e in events).values()) == 1


def test_the_weakest_comes_first_and_nothing_before_it_is_due():
    known, missed, *_ = STRONG.concept_questions()
    events = [Event(START, known, "right"), Event(START, missed, "wrong")]

    def planned(days):
        items = plan(events, START + timedelta(days=days), [STRONG])
        return [item.id for item in items if item.id in (known, missed)]

    assert [planned(days) for days in (0, 1, 10)] == [[], [missed], [missed, known]]


@pytest.mark.parametrize("days", [1, 5, 21])
def test_an_exam_plan_covers_its_lectures_and_no_others_in_time(days):
    lectures, exam = LECTURES[16:21], START + timedelta(days=days)
    events = study(days, lectures, lambda _: 0.8, 0, exam.date())
    wanted = {id for each in lectures for id in each.drills() | each.concept_questions()}
    known = memories(events)
    assert set(known) == wanted
    assert sum(memory.recall(exam) for memory in known.values()) > 0.85 * len(known)
    assert days == 1 or max(Counter(e.time for e in events).values()) < len(wanted)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"exam": "18/06/2099"}, "year first"),
        ({"exam": "2020-01-01"}, "in the past"),
        ({"lectures": [17, 99]}, "from 1 to"),
    ],
)
def test_a_bad_setting_gets_a_message(settings, words):
    assert words in revise_today(**settings).reason


def test_a_sitting_shows_each_item_and_ends():
    sitting = revise_today("2099/6/18", [2])
    sitting.items = [*STRONG.drills().values(), *STRONG.concept_questions().values()]
    for n in range(len(sitting.items)):
        sitting.advance()
        assert f"{n + 1} of" in sitting.heading.value and len(sitting.holder.children) == 1
    sitting.advance()
    assert sitting.button.disabled and not sitting.holder.children
