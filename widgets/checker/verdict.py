"""What the checker says of one answer."""

from dataclasses import dataclass
from typing import Literal

from widgets.sheet import Sheet

Status = Literal["blank", "right", "wrong", "unmarked"]


@dataclass(frozen=True)
class Verdict:
    """Free text is "unmarked", since no program can say that it is right."""

    status: Status
    message: str
    detail: Sheet | str = ""
