"""What the checker says, with the hints and the solution folded under it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from widgets.plots.style import GREEN, GREY, RED
from widgets.sheet import Sheet, boxed, folded, sheet
from widgets.text import backticks, strong

Status = Literal["blank", "right", "wrong"]
LOOKS = {"blank": (GREY, "○"), "right": (GREEN, "✓"), "wrong": (RED, "✗")}


@dataclass(frozen=True)
class Verdict:
    status: Status
    message: str
    detail: Sheet | str = ""

    def box(self, *more: Sheet) -> Sheet:
        color, sign = LOOKS[self.status]
        return boxed(color, f"{strong(sign)} {backticks(self.message)}", self.detail, *more)


def help_ladder(hints: Sequence[str], solution: Sheet | str) -> Sheet:
    """Each hint, once opened, offers the next; the last offers the solution."""
    ladder = folded("Solution", backticks(solution) if isinstance(solution, str) else solution)
    for number, hint in reversed(list(enumerate(hints, 1))):
        ladder = folded(f"Hint {number}", backticks(hint), ladder)
    return sheet(ladder)
