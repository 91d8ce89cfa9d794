"""What an update did, in a few lines."""

from collections import defaultdict
from enum import Enum
from pathlib import Path

LISTED = 6  # a longer list of names is cut short, unless the student has to act on each


class Outcome(Enum):
    ADDED = "Added"
    RESTORED = "Missing or empty, so you have a fresh copy"
    UPDATED = "Updated"
    MERGED = "Updated, with your work kept in its place"
    MARKED = 'Updated, with your work kept. Search these for "Note from the update"'
    TWIN = "A notebook is now one file, so its .py copy has moved to the backups"
    SCRIPT_ONLY = "Your earlier work on these is in their .py files, which are now in the backups"
    TWO_FILES = "No longer paired. The .py file differs from the notebook, so both are kept"
    OPEN = (
        "Not updated, because it is open. Stop the workbook that has it open, then run this again"
    )
    DAMAGED = (
        "Not updated, because it cannot be read. For a fresh copy, rename it and run this again"
    )
    NEWER = "Not updated, because a newer release of the workbook wrote it"


ROUTINE = (Outcome.ADDED, Outcome.RESTORED, Outcome.UPDATED, Outcome.MERGED, Outcome.TWIN)


class Report:
    def __init__(self) -> None:
        self.names: dict[Outcome, list[str]] = defaultdict(list)
        self.backups: Path | None = None

    def add(self, outcome: Outcome, name: str) -> None:
        self.names[outcome].append(name)

    def lines(self) -> list[str]:
        lines = []
        for outcome in Outcome:
            if names := self.names.get(outcome):
                if outcome in ROUTINE and len(names) > LISTED:
                    names = [*names[:3], f"and {len(names) - 3} more"]
                lines.append(f"{outcome.value}: {', '.join(names)}")
        if self.backups:
            lines.append(f"Your files as they were before this update are in {self.backups}")
        return lines
