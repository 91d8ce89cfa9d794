"""A plain message in place of a traceback, for cells that work on a student's own table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from widgets.plots.style import RED
from widgets.sheet import boxed
from widgets.text import plain, strong

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True, repr=False)
class Refusal:
    """Stands in for a table or a working that could not be made. Displayed, it says why.

    Using it raises that reason as a ValueError, so the cells that follow give it too.
    """

    reason: str

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # IPython asks for such names to learn how to display it
            raise AttributeError(name)
        raise ValueError(self.reason)

    def _unchanged(self, *_: object) -> "Refusal":
        return self

    # What a cell takes from a table, a study or a comparison, to pass on to the next step.
    pick = rows = labelled = complete = _unchanged
    train = test = errors = property(_unchanged)

    def __repr__(self) -> str:
        return plain(f"✗ {self.reason[:1].upper()}{self.reason[1:].rstrip('.')}.")

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        """The mark in the metadata makes `workbook build` fail on a lecture that shows one."""
        box = boxed(RED, strong("✗") + repr(self)[1:])
        return {"text/html": box.html}, {"workbook": {"error": plain(self.reason)}}


def refuses_plainly(function: Callable[P, R]) -> Callable[P, R]:
    """Make a function return a `Refusal` where it would raise a ValueError."""

    @wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            for given in (*args, *kwargs.values()):
                if isinstance(given, Refusal):
                    raise ValueError(given.reason)
            return function(*args, **kwargs)
        except ValueError as error:
            return cast(R, Refusal(str(error)))

    return guarded
