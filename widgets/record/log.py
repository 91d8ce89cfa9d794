"""Write and read the record: one line of JSON for each event.

Each kernel appends to a file of its own, so two kernels never meet, and a damaged line or a kill
during a write costs that one line.
"""

import hashlib
import json
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from widgets.files import students_folder_around, write_whole
from widgets.host.live import running_cell

FORMAT = 1
FOLDER = "record"
OWN_FILE = f"{datetime.now():%Y-%m-%d}-{secrets.token_hex(4)}.jsonl"
Outcome = Literal["right", "wrong", "written", "hint", "solution", "skipped"]


@dataclass(frozen=True)
class Event:
    time: datetime
    item: str  # a lasting id, such as perceptron/drill/pla_drill
    outcome: Outcome
    case: str = ""  # a drill's problem number, or a hash of an exercise's answer
    mistakes: tuple[str, ...] = ()  # the named ones that were made


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _event(line: bytes) -> Event | None:
    """None for a damaged line, and for one in a later format."""
    with suppress(ValueError, TypeError, KeyError):
        kept = json.loads(line)
        if kept["format"] == FORMAT and isinstance(kept["item"], str):
            time = datetime.fromisoformat(kept["time"]).astimezone()
            mistakes = tuple(map(str, kept["mistakes"]))
            return Event(time, kept["item"], kept["outcome"], str(kept["case"]), mistakes)
    return None


@dataclass(frozen=True)
class Record:
    """With no folder, or one that cannot be written to, it keeps nothing and raises nothing."""

    home: Path | None  # the student's folder

    @classmethod
    def here(cls) -> "Record":
        """The record of the student who is running this cell.

        Only an editor names the cell that it runs, so `workbook build` and nbval get no record.
        """
        return cls(students_folder_around(Path.cwd()) if running_cell() else None)

    @property
    def is_kept(self) -> bool:
        return self.home is not None and os.access(self.home, os.W_OK)

    def note(
        self, item: str, outcome: Outcome, case: str = "", mistakes: Iterable[str] = ()
    ) -> None:
        self.append(Event(datetime.now().astimezone(), item, outcome, case, tuple(mistakes)))

    def append(self, event: Event) -> None:
        line = json.dumps({"format": FORMAT, **asdict(event), "time": event.time.isoformat()})
        if self.home:
            with suppress(OSError):
                (self.home / FOLDER).mkdir(exist_ok=True)
                with (self.home / FOLDER / OWN_FILE).open("a", encoding="utf-8") as file:
                    file.write(f"\n{line}")  # a new line, even after half of another

    def events(self) -> list[Event]:
        """Oldest first. An event that is in two files, after a folder was copied, counts once."""
        lines: list[bytes] = []
        for path in sorted(self.home.glob(f"{FOLDER}/*.jsonl")) if self.home else ():
            with suppress(OSError):
                lines += path.read_bytes().splitlines()
        return sorted(filter(None, map(_event, dict.fromkeys(lines))), key=lambda e: e.time)

    def keep_place(self, name: str, place: Any) -> None:
        """Remember where a drill was left, in place of where it was left before."""
        if self.home:
            with suppress(OSError):
                (folder := self.home / FOLDER).mkdir(exist_ok=True)
                content = json.dumps({"format": FORMAT, "place": place}).encode()
                write_whole({folder / f"place-{short_hash(name)}.json": content})

    def place(self, name: str) -> Any:
        if self.home:
            with suppress(OSError, ValueError):
                path = self.home / FOLDER / f"place-{short_hash(name)}.json"
                match json.loads(path.read_bytes()):
                    case {"format": 1, "place": place}:
                        return place
        return None
