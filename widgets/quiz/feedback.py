"""What exercises, questions and drills share: a verdict in its box, and an id."""

from collections.abc import Iterable

from widgets.checker.verdict import Verdict
from widgets.plots.style import GREEN, GREY, RED
from widgets.sheet import Sheet, boxed
from widgets.text import backticks, strong

LOOKS = {"blank": (GREY, "○"), "right": (GREEN, "✓"), "wrong": (RED, "✗"), "unmarked": (GREY, "✎")}


def box(verdict: Verdict, *more: Sheet | str) -> Sheet:
    color, sign = LOOKS[verdict.status]
    return boxed(color, f"{strong(sign)} {backticks(verdict.message)}", verdict.detail, *more)


def named_in(verdict: Verdict, mistakes: Iterable[str]) -> list[str]:
    return [words for words in mistakes if words in verdict.message]


def lasting_id(module: str, kind: str, name: str) -> str:
    """Such as `perceptron/drill/pla_drill`. It has no number, so it survives any reordering."""
    return f"{module.rpartition('.')[2]}/{kind}/{name}"
