"""The course at a glance: what is done, what is shaky, which mistakes recur, and what is next."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from widgets.course import LABS, LECTURES, Lab, Lecture
from widgets.record.log import Event, Record
from widgets.record.memory import memories
from widgets.record.passages import passage
from widgets.sheet import Sheet, sheet
from widgets.text import backticks, html, plain, strong

MOST_MISTAKES = 5
KINDS = {"exercise": "exercises", "question": "questions", "drill": "drills"}


@dataclass(frozen=True)
class Standing:
    """One lecture or lab, with the state of each item by id: "done", "shaky", or "" if untried."""

    unit: Lecture | Lab
    states: dict[str, str]

    @property
    def name(self) -> str:
        return f"{'Lab ' * isinstance(self.unit, Lab)}{self.unit.number}. {self.unit.title}"

    @property
    def state(self) -> str:
        found = set(self.states.values())
        return "shaky" if "shaky" in found else "done" if found == {"done"} else "begun"

    def tally(self, kind: str) -> str:
        states = [state for item, state in self.states.items() if f"/{kind}/" in item]
        shaky = f", {states.count('shaky')} shaky" * ("shaky" in states)
        return f"{states.count('done')} of {len(states)}{shaky}" if states else ""


def _exercise_state(events: Sequence[Event]) -> str:
    """Shaky if it is not right yet, or was right only after the solution was opened."""
    outcomes = [event.outcome for event in events]
    if "written" in outcomes:
        return "done"
    solved = "right" in outcomes and "solution" not in outcomes[: outcomes.index("right")]
    days = {event.time.date() for event in events if event.outcome == "solution"}
    again = any(e.outcome == "right" and days and e.time.date() > max(days) for e in events)
    return "done" if solved or again else "shaky" if set(outcomes) - {"hint"} else ""


def standings(events: Sequence[Event]) -> list[Standing]:
    """Only for the lectures and labs that have been begun, since each has modules to load."""
    by_item, known = defaultdict(list), memories(events)
    for event in events:
        by_item[event.item].append(event)
    topics = {item.partition("/")[0] for item in by_item}

    def state(item: str) -> str:
        if item in known:
            return "shaky" if known[item].is_shaky else "done"
        return _exercise_state(by_item.get(item, ()))

    units: list[Lecture | Lab] = [*LECTURES, *LABS]
    return [Standing(u, {i: state(i) for i in u.items()}) for u in units if u.topic in topics]


def recurring(events: Sequence[Event]) -> list[tuple[str, str, int]]:
    """The item, words and count of each mistake made on two or more problems or days.

    A mistake leaves the list after two later problems or days without it.
    """
    made: dict[tuple[str, str], set[str]] = defaultdict(set)
    clean: dict[tuple[str, str], set[str]] = defaultdict(set)
    for event in events:
        occasion = event.case if "/drill/" in event.item else str(event.time.date())
        for words in event.mistakes:
            made[event.item, words].add(occasion)
            clean[event.item, words].clear()
        for key in made if event.outcome == "right" else ():
            if key[0] == event.item and occasion not in made[key]:
                clean[key].add(occasion)
    found = [(*key, len(made[key])) for key in made if len(made[key]) > 1 and len(clean[key]) < 2]
    return sorted(found, key=lambda mistake: -mistake[2])


def _link(words: str, address: str) -> str:
    return f'<a href="{escape(address)}">{html(words)}</a>'


def _table(begun: Sequence[Standing]) -> Sheet:
    signs = {"done": "✓ done", "shaky": "△ shaky", "begun": "… begun"}
    rows = [[s.name, signs[s.state], *map(s.tally, KINDS)] for s in begun]
    lines = [
        [_link(s.name, s.unit.notebook), *map(html, row[1:])]
        for s, row in zip(begun, rows, strict=True)
    ]
    head = "".join(f'<th style="text-align:left">{w}</th>' for w in ("", "", *KINDS.values()))
    body = "".join(
        "<tr>" + "".join(f'<td style="text-align:left">{cell}</td>' for cell in line) + "</tr>"
        for line in lines
    )
    page = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return Sheet(page, "\n".join(" | ".join(row) for row in rows))


def _mistakes(home: Path, events: Sequence[Event], begun: Sequence[Standing]) -> list[Sheet | str]:
    units = {item: s for s in begun for item in s.states}
    found = [mistake for mistake in recurring(events) if mistake[0] in units][:MOST_MISTAKES]
    lines: list[Sheet | str] = [strong("Mistakes that you have made more than once")] * bool(found)
    for item, words, times in found:
        standing, name = units[item], item.rpartition("/")[2]
        thing = standing.unit.items()[item]
        about = f"{getattr(thing, 'title', '')} {getattr(thing, 'text', '')} {words}"
        heading, address = passage(home, standing.unit.notebook, name, about)
        where = f"{standing.name}: {heading}" if heading else standing.name
        said = f"{times} times: {backticks(words)}"
        page = f"<p>{html(said)}<br>Read again: {_link(where, address)}</p>"
        lines.append(Sheet(page, plain(f"{said} Read again: {where}")))
    return lines


def _next(events: Sequence[Event], begun: Sequence[Standing]) -> Sheet:
    """The lecture or lab last worked on, if it has untried items; or else the next such lecture."""
    finished = {s.unit for s in begun if all(s.states.values())}
    units = {s.unit.topic: s.unit for s in begun}
    worked = [
        units[t] for e in events if "/exercise/" in e.item and (t := e.item.split("/")[0]) in units
    ]
    last = worked[-1] if worked else begun[-1].unit if begun else LECTURES[0]
    later = LECTURES[max(last.lectures) if isinstance(last, Lab) else last.number :]
    candidates: list[Lecture | Lab] = [last, *later, *LECTURES, *LABS]
    unit = next((each for each in candidates if each not in finished), None)
    if unit is None:
        return sheet("You have tried everything in the course.")
    name = Standing(unit, {}).name
    return Sheet(f"<p><b>Go on with</b> {_link(name, unit.notebook)}</p>", f"Go on with {name}")


def overview(record: Record) -> Sheet:
    events = record.events()
    begun = standings(events)
    if record.home is None or not begun:
        empty = "When you have answered something, run this cell again to see your progress."
        return sheet(empty, _next(events, begun))
    firsts = {e.item: e.outcome for e in reversed(events) if e.item.startswith("prediction/")}
    predictions = list(firsts.values())
    made = len(predictions) - predictions.count("skipped")
    done = sum(s.state == "done" for s in begun)
    return sheet(
        _next(events, begun),
        f"Of {len(LECTURES)} lectures and {len(LABS)} labs, you have begun {len(begun)} and done "
        f"{done}." + f" Right predictions: {predictions.count('right')} of {made}." * bool(made),
        _table(begun),
        "An item is shaky if your last try was wrong, or needed a correction or the solution.",
        *_mistakes(record.home, events, begun),
        "" if record.is_kept else "This folder cannot be written to, so nothing new is recorded.",
    )


def my_progress() -> Sheet:
    """The student's own record, for the first page."""
    return overview(Record.here())
