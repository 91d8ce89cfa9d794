"""A table as the student gave it, and their choices about how to read it."""

import ast
from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from inspect import signature
from pathlib import Path
from typing import Any

from mlcore import Table, datasets, read_table
from mlcore.tables.reading import read_columns
from widgets.refusal import refuses_plainly

PENGUINS, PASTED = "the penguins", "the pasted table"
MENUS: dict[str, dict[str, Any]] = {
    "task": {"automatic": "auto", "classes": "classification", "numbers": "regression"},
    "header": {"automatic": None, "True": True, "False": False},
    "decimal": {"automatic": None, "point": ".", "comma": ","},
    "encoding": {
        "UTF-8": "utf-8-sig",
        "Big5 (cp950)": "cp950",
        "UTF-16": "utf-16",
        "Western (cp1252)": "cp1252",
    },
}


def typed_settings(text: str) -> dict[str, Any]:
    """Settings of `read_table`, typed as in a call: skip=1, missing=["-999"]. No code is run."""
    known = list(signature(read_table).parameters)[1:]
    try:
        match ast.parse(f"f({text})", mode="eval").body:
            case ast.Call(func=ast.Name(), args=[], keywords=words):
                settings = {str(word.arg): ast.literal_eval(word.value) for word in words}
                if set(settings) <= set(known):
                    return settings
    except (SyntaxError, ValueError, TypeError):
        pass
    raise ValueError(
        f'the settings box holds {text!r}, and it needs the form skip=1, separator=";" with text '
        f"in quotes. The settings are {', '.join(known)}"
    )


@dataclass(frozen=True)
class Source:
    """The default is the penguins. The fields are what my_table.json stores."""

    name: str = PENGUINS
    text: str = ""  # if pasted
    file: str | None = None  # if uploaded: the bytes, in base 64
    target: str | None = None
    drop: tuple[str, ...] = ()
    task: str = "auto"
    header: bool | None = None
    decimal: str | None = None
    encoding: str = "utf-8-sig"
    settings: str = ""  # as typed; these take precedence over the menus

    def _content(self) -> bytes | Path:
        if self.name == PENGUINS:
            return Path(datasets.__file__).with_name("data") / "penguins.csv"
        return self.text.encode() if self.file is None else b64decode(self.file)

    def _read(self, reader: Callable[..., Any], **choices: Any) -> Any:
        """Call a reader with those of the student's choices that it takes."""
        menus: dict[str, Any] = {"header": self.header, "decimal": self.decimal}
        menus |= {} if self.file is None else {"encoding": self.encoding}
        chosen, taken = (
            menus | choices | typed_settings(self.settings),
            signature(reader).parameters,
        )
        try:
            return reader(self._content(), **{k: v for k, v in chosen.items() if k in taken})
        except (TypeError, AttributeError) as error:
            where = "; check the values in the settings box" if self.settings else ""
            raise ValueError(f"{error}{where}") from None

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The columns' names, even if a cell cannot be read. Empty if the lines cannot be split."""
        try:
            return tuple(column.name for column in self._read(read_columns)[0])
        except ValueError:
            return ()

    @property
    def goal(self) -> str | None:
        """The chosen target, or else the last column; for the penguins, their species."""
        if self.target in self.columns or not self.columns:
            return self.target
        return self.columns[0 if self.name == PENGUINS else -1]

    @cached_property
    @refuses_plainly
    def table(self) -> Table:
        """The table, or a `Refusal` that says why there is none."""
        drop = [name for name in self.drop if name in self.columns and name != self.goal]
        chosen = {"target": self.goal, "drop": drop} if self.columns else {}
        try:
            return self._read(read_table, **chosen)
        except ValueError as error:
            raise ValueError(f"{self.name} cannot be read: {error}") from None

    def followed_by(self, new: "Source") -> "Source":
        """A new upload, with this one's choices if it has the same name or the same columns.

        The correction may have been to the encoding or to a title line, so the choices about
        those are kept only if they do at least as well at finding the columns again.
        """
        plain = replace(new, target=self.target, drop=self.drop, task=self.task)
        best = max(
            replace(self, name=new.name, file=new.file),
            plain,
            key=lambda source: (len({*source.columns} & {*self.columns}), bool(source.columns)),
        )
        same = new.name == self.name or (self.columns and best.columns == self.columns)
        return best if same else new
