"""Choose which states of an explorer to draw. Every combination of what is offered gets a frame."""

import math
import re
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from widgets.host.controls import Choice, NewSample, Stops, Toggle
from widgets.host.session import Session
from widgets.host.waiting import reporting

T = TypeVar("T")
MOST_FRAMES = 150  # an explorer with no more states than this gets them all
THINNED = 110  # frames for one that has more
MOST_SIMULATIONS = 6
SAMPLES, FEWEST_STOPS, FEWEST_STEPS = 3, 3, 12


def spread(values: Sequence[T], most: int, keep: int = 0) -> list[T]:
    """At most this many of the values, evenly spaced, with both ends and the one at `keep`."""
    places = sorted({*np.linspace(0, len(values) - 1, min(most, len(values))).round().astype(int)})
    if keep not in places:
        inner = places[1:-1] or places
        places[places.index(min(inner, key=lambda place: abs(place - keep)))] = keep
    return [values[place] for place in sorted(places)]


def _options(session: Session) -> dict[str, list[Any]]:
    options: dict[str, list[Any]] = {}
    for name, control in session.controls.items():
        start = session.values[name]
        if isinstance(control, Stops):
            options[name] = sorted({*control.values, start})
        elif isinstance(control, Choice | Toggle):
            options[name] = control.values if isinstance(control, Choice) else [False, True]
        elif isinstance(control, NewSample):
            options[name] = list(range(start, start + SAMPLES))
    return {name: values for name, values in options.items() if len(values) > 1}


def _simulates(session: Session, name: str, values: list[Any]) -> bool:
    """Whether moving this control starts a long simulation."""
    reports: list[float] = []
    session.set(**{name: next(v for v in values if v != session.values[name])})
    with reporting(reports.append):
        _ = session.scene
    session.reset()
    return bool(reports)


def offered(session: Session, prose: str) -> tuple[dict[str, list[Any]], int]:
    """The values to offer for each control, and the most steps to draw for each combination.

    New samples go first, then the stops of the longest slider, and then whole controls: the last,
    unless the `prose` around the figure or its question names it.
    """
    steps, options = session.last_step + 1, _options(session)
    slow = [name for name, values in options.items() if _simulates(session, name, values)]
    counts = {name: len(values) for name, values in options.items()} | {"step": steps}
    seeds = [name for name in options if isinstance(session.controls[name], NewSample)]
    fewest = {n: FEWEST_STOPS for n in options if isinstance(session.controls[n], Stops)}
    fewest["step"] = FEWEST_STEPS
    words = f"{prose} {session.explorer.question}".lower()

    def is_named(name: str) -> bool:
        return any(
            w in words for w in re.findall(r"[a-z]{4,}", session.controls[name].label.lower())
        )

    def thin(names: list[str], most: int) -> None:
        while math.prod(counts[name] for name in names) > most:
            long = [name for name in names if counts[name] > fewest.get(name, math.inf)]
            spare = [name for name in names if counts[name] > 1 and name != "step"]
            if sampled := [name for name in seeds if name in spare and len(spare) > 1]:
                counts[sampled[0]] = 1
            elif long:
                counts[max(long, key=lambda name: counts[name] / fewest[name])] -= 1
            elif len(spare) > 1 or steps > 1 and spare:
                counts[min(reversed(spare), key=is_named)] = 1
            else:
                return

    states = steps * math.prod(len(options[name]) for name in options if name not in seeds)
    thin(slow, MOST_SIMULATIONS)
    thin(list(counts), THINNED if states > MOST_FRAMES else max(states, THINNED))
    chosen = {
        name: spread(values, counts[name], values.index(session.values[name]))
        for name, values in options.items()
        if counts[name] > 1
    }
    return chosen, max(counts["step"], FEWEST_STEPS)
