"""The student's own table: uploaded or pasted, and kept in a file so that no rerun loses it."""

import json
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from mlcore import Table, datasets, read_table
from widgets.plots.style import GREEN, RED
from widgets.sheet import Sheet, boxed, data_table, folded, listing
from widgets.text import strong

PENGUINS, PASTED = "the penguins", "the pasted table"


@dataclass(frozen=True)
class Source:
    """A table as it came, and the student's choices about it. The default is the penguins."""

    name: str = PENGUINS
    text: str = ""  # if pasted
    file: str | None = None  # if uploaded: the bytes, in base 64
    target: str | None = None
    drop: tuple[str, ...] = ()
    header: bool | None = None
    decimal: str | None = None
    encoding: str = "utf-8-sig"

    def _read(self, **choices: Any) -> Table:
        content: Any = self.text.encode() if self.file is None else b64decode(self.file)
        if self.name == PENGUINS:
            content = Path(datasets.__file__).with_name("data") / "penguins.csv"
        encoding = "utf-8-sig" if self.file is None else self.encoding
        return read_table(
            content, header=self.header, decimal=self.decimal, encoding=encoding, **choices
        )

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return self._read(target=None).names

    @property
    def goal(self) -> str:
        """The chosen target, or else the last column; for the penguins, their species."""
        if self.target is not None and self.target in self.columns:
            return self.target
        return self.columns[0 if self.name == PENGUINS else -1]

    @cached_property
    def table(self) -> Table:
        drop = [name for name in self.drop if name in self.columns and name != self.goal]
        return self._read(target=self.goal, drop=drop)


class Desk:
    """Display it for the upload button and the paste box. `table` is the one in use.

    It keeps the penguins, the pasted table and the latest upload, so none replaces another.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.trouble = path, ""
        self.sources, self.source = {PENGUINS: Source(), PASTED: Source(PASTED)}, Source()
        try:
            if path.exists():
                saved = json.loads(path.read_text(encoding="utf-8"))
                for kept in saved["sources"]:
                    self.sources[kept["name"]] = Source(**{**kept, "drop": tuple(kept["drop"])})
                self.source = self.sources[saved["using"]]
        except (OSError, ValueError, TypeError, KeyError) as error:
            self.source = Source(PASTED)  # empty, so that the penguins cannot pass for their table
            self.trouble = f"The table kept in {path.name} cannot be opened ({error})."

    @property
    def table(self) -> Table:
        try:
            return self.source.table
        except ValueError as error:
            raise ValueError(f"{self.source.name} cannot be read: {error}") from None

    def use(self, source: Source) -> None:
        self.sources[source.name], self.source, self.trouble = source, source, ""
        saved = {"using": source.name, "sources": list(map(asdict, self.sources.values()))}
        draft = self.path.with_name(f"{self.path.name}.part")
        try:  # a write that fails halfway must not spoil what was kept
            draft.write_text(json.dumps(saved), encoding="utf-8")
            draft.replace(self.path)
        except OSError as error:
            self.trouble = f"Your table will be lost if the kernel restarts ({error})."

    def upload(self, name: str, content: bytes) -> None:
        self.sources = {name: self.sources[name] for name in (PENGUINS, PASTED)}
        self.use(Source(f"the file {name}", file=b64encode(content).decode()))

    def paste(self, text: str) -> None:
        """Correcting a pasted table keeps the choices about it, and emptying the box ends them."""
        self.use(replace(self.sources[PASTED] if text.strip() else Source(PASTED), text=text))

    def choose(self, **choices: Any) -> None:
        self.use(replace(self.source, **choices))

    def summary(self) -> Sheet:
        """What was understood, or why nothing was."""
        try:
            data = self.table
        except ValueError as error:
            advice = "Correct the table, or set header, decimal or encoding above."
            return boxed(RED, f"{strong('✗')} T{str(error)[1:]}.", advice, self.trouble)
        return boxed(
            GREEN,
            self.trouble,
            f"Using {strong(self.source.name)}. After a change here, run the cells below again.",
            listing(repr(data)),
            folded("The first rows", data_table(data.rows(slice(5)))),
        )

    def _ipython_display_(self) -> None:
        from widgets.desk.view import show  # the view imports this module

        show(self)


@cache
def _desk_at(path: Path) -> Desk:
    return Desk(path)


def open_desk(file: str = "my_table.json") -> Desk:
    """The desk whose table is kept in this file, which is written at the first change."""
    return _desk_at(Path(file).resolve())
