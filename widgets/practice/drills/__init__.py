"""The drills, one module for each lecture that has any."""

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules

from widgets.checker.drill import Drill, Round


def drills_of(lectures: Iterable[int] | None = None) -> list[Drill]:
    """The drills of the given lectures, or of all, in the course's order."""
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    found = dict.fromkeys(v for m in modules for v in vars(m).values() if isinstance(v, Drill))
    drills = sorted(found, key=lambda drill: drill.lecture)
    if lectures is None:
        return drills
    wanted = list(lectures)
    if chosen := [drill for drill in drills if drill.lecture in wanted]:
        return chosen
    offered = sorted({drill.lecture for drill in drills})
    raise ValueError(f"lectures {wanted} have no drills; these do: {offered}")


def mixed_drill(lectures: Iterable[int] | None = None, number: int = 1) -> Round:
    """Practise the drills of several lectures in turn."""
    return Round(drills_of(lectures), number)
