"""The student's own tables: uploaded or pasted, and kept in a file so that no rerun loses them."""

from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from typing import Any

from mlcore import Table
from widgets.desk import keeping
from widgets.desk.source import PASTED, PENGUINS, Source
from widgets.own import how_read
from widgets.plots.style import GREEN, ORANGE, RED
from widgets.refusal import Refusal
from widgets.sheet import Sheet, boxed, sheet
from widgets.study import TASKS, task_for
from widgets.text import strong

SETTINGS = f"To pass a setting, such as skip=1, type it in the box {strong('settings')} above."


class Desk:
    """The penguins, the pasted table and the latest uploads, so that none replaces another."""

    def __init__(self, path: Path) -> None:
        self.path, self.trouble, self._unopened = path, "", True
        # Until the file opens, the table is an empty one, so the penguins cannot pass for theirs.
        self.source = Source(PASTED)
        self.sources = {PENGUINS: Source(), PASTED: self.source}
        self.open()

    def open(self) -> None:
        """Load the file, if that has not yet succeeded. Tables given in the meantime stay."""
        if not self._unopened:
            return
        try:
            sources, using = keeping.load(self.path)
        except (OSError, ValueError) as error:
            self.trouble = (
                f"{self.path.name} cannot be opened ({error}), so it is left as it is, and a table "
                "that you give now will be lost if the kernel restarts. To keep tables again, "
                "rename or delete that file, and run this cell again."
            )
            return
        given = {name: s for name, s in self.sources.items() if s.text or s.file}
        self.sources, self.trouble, self._unopened = sources | given, "", False
        if given:
            self.use(self.source)
        else:
            self.source = sources[using]

    @property
    def table(self) -> Table:
        """The table in use, or a `Refusal` that says why it cannot be read."""
        return self.source.table

    @property
    def task(self) -> str:
        """Whether the student chose classes or numbers, as `set_aside` takes it."""
        return self.source.task

    def use(self, source: Source) -> None:
        self.sources[source.name] = self.source = source
        if self._unopened:
            return
        try:
            keeping.save(self.path, self.sources, source.name)
            self.trouble = ""
        except (OSError, ValueError) as error:
            self.trouble = (
                f"{self.path.name} cannot be written ({error}), "
                "so your table will be lost if the kernel restarts."
            )

    def upload(self, name: str, content: bytes) -> None:
        """Use a file. The latest earlier upload that can be read is kept beside it."""
        new = Source(f"the file {name}", file=b64encode(content).decode())
        uploads = [source for source in self.sources.values() if source.file is not None]
        readable = [source for source in uploads if isinstance(source.table, Table)]
        if uploads:
            new = self.sources.get(new.name, (readable or uploads)[-1]).followed_by(new)
        self.sources = {key: self.sources[key] for key in (PENGUINS, PASTED)}
        for earlier in readable[-1:]:
            if earlier.name == new.name:
                earlier = replace(earlier, name=f"the earlier file {name}")
            self.sources[earlier.name] = earlier
        self.use(new)

    def paste(self, text: str) -> None:
        """Correcting a pasted table keeps the choices about it, and emptying the box ends them."""
        self.use(replace(self.sources[PASTED] if text.strip() else Source(PASTED), text=text))

    def choose(self, **choices: Any) -> None:
        """Change some choices. Classes or numbers is a choice about one target only."""
        if "target" in choices:
            choices = {"task": "auto", **choices}
        self.use(replace(self.source, **choices))

    def summary(self) -> Sheet:
        """What was understood, or why nothing was."""
        data, trouble = self.table, self.trouble and boxed(RED, self.trouble)
        if isinstance(data, Refusal):
            kept = f"Your other tables are still in the menu {strong('table in use')}."
            return sheet(trouble, boxed(RED, repr(data), f"{SETTINGS} {kept}"))
        try:
            color, task = GREEN, f"The target is treated as {TASKS[task_for(data, self.task)]}."
        except ValueError as error:
            color, task = ORANGE, strong(f"Before you go on: {error}.")
        using = f"Using {strong(self.source.name)}. After a change here, run the cells below again."
        advice = SETTINGS if any("=" in note for note in data.notes) else ""
        return sheet(trouble, boxed(color, using, how_read(data), advice, task))
