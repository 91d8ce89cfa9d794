"""A verdict in its coloured box."""

from widgets.checker.verdict import Verdict
from widgets.plots.style import GREEN, GREY, RED
from widgets.sheet import Sheet, boxed
from widgets.text import backticks, strong

LOOKS = {"blank": (GREY, "○"), "right": (GREEN, "✓"), "wrong": (RED, "✗"), "unmarked": (GREY, "✎")}


def box(verdict: Verdict, *more: Sheet | str) -> Sheet:
    color, sign = LOOKS[verdict.status]
    return boxed(color, f"{strong(sign)} {backticks(verdict.message)}", verdict.detail, *more)
