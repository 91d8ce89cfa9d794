"""The drills, one module for each lecture that has any."""

from collections.abc import Iterable

from widgets.course import LECTURES
from widgets.quiz import Drill, Round


def drills_of(lectures: Iterable[int] | None = None) -> list[Drill]:
    """The drills of the given lectures, or of all, in the course's order."""
    wanted = None if lectures is None else list(lectures)
    chosen = [lecture for lecture in LECTURES if wanted is None or lecture.number in wanted]
    if drills := [drill for lecture in chosen for drill in lecture.drills().values()]:
        return drills
    offered = [lecture.number for lecture in LECTURES if lecture.drills()]
    raise ValueError(f"lectures {wanted} have no drills; these do: {offered}")


def mixed_drill(lectures: Iterable[int] | None = None, number: int | None = None) -> Round:
    """Practise the drills of several lectures in turn."""
    return Round(drills_of(lectures), number)
