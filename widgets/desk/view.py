"""The desk in the notebook: upload, paste, choose the columns, and see what was understood."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import ipywidgets as w
from IPython.display import DisplayHandle

from mlcore import Table
from widgets.desk.desk import Desk
from widgets.desk.inbox import Inbox
from widgets.desk.source import MENUS, PASTED
from widgets.host import live
from widgets.host.inputs import labelled, row
from widgets.host.parts import close, make
from widgets.sheet import Sheet
from widgets.text import html

MOST_BOXES = 100


class DeskView:
    """The desk's controls. After each change they give the desk's summary to `changed`."""

    def __init__(self, desk: Desk, changed: Callable[[Sheet], object]) -> None:
        self.desk, self._changed, self._showing = desk, changed, False
        self._columns: tuple[str, ...] = ()
        narrow = {"width": "auto", "max_width": "260px"}
        self.inbox = make(Inbox, self._arrived, layout={"width": "auto"})
        self.using, self.target = make(w.Dropdown, layout=narrow), make(w.Dropdown, layout=narrow)
        self.menus = {
            name: make(w.Dropdown, options=list(menu), layout=narrow)
            for name, menu in MENUS.items()
        }
        self.settings = make(
            w.Text, placeholder='such as skip=1, missing=["-999"]', continuous_update=False
        )
        self.ticks: dict[str, w.Checkbox] = {}
        self.features = row([], css="workbook-features")

        self._on(self.using, lambda name: desk.use(desk.sources[name]))
        self._on(self.target, lambda name: desk.choose(target=name))
        self._on(self.settings, lambda text: desk.choose(settings=text))
        for name, menu in self.menus.items():
            self._on(menu, partial(self._option, name))
        task, *reading = (labelled(name, menu) for name, menu in self.menus.items())
        parts = [
            self.inbox,
            row([labelled("table in use", self.using), labelled("target", self.target), task]),
            row([*reading, labelled("settings", self.settings)]),
            self.features,
        ]
        self.box = make(w.VBox, parts, layout={"max_width": "900px"})
        self._show_choices()

    def _on(self, widget: w.Widget, action: Callable[[Any], None]) -> None:
        def changed(change: Any) -> None:
            if not self._showing:
                action(change.new)
                self._refresh()

        widget.observe(changed, "value")

    def _arrived(self, name: str | None, content: bytes) -> None:
        if name is None:
            self.desk.paste(content.decode())
        else:
            self.desk.upload(name, content)
        self._refresh()

    def _option(self, name: str, label: str) -> None:
        self.desk.choose(**{name: MENUS[name][label]})

    def _ticked(self, _: bool) -> None:
        ticks = self.ticks.items()
        self.desk.choose(drop=tuple(name for name, t in ticks if not t.value and not t.disabled))

    def _list_columns(self, columns: tuple[str, ...]) -> None:
        old, self._columns = self.features.children, columns
        self.target.options = columns
        self.ticks = {
            name: make(w.Checkbox, indent=False, layout={"width": "auto"})
            for name in columns[:MOST_BOXES]
        }
        title = "columns to use:" if len(columns) <= MOST_BOXES else f"the first {MOST_BOXES}:"
        boxes = [
            make(w.HBox, [tick, make(w.HTML, html(name))]) for name, tick in self.ticks.items()
        ]
        self.features.children = [make(w.HTML, title), *boxes] if columns else []
        for tick in self.ticks.values():
            self._on(tick, self._ticked)
        for widget in old:
            close(widget)

    def _show_choices(self) -> None:
        source, self._showing = self.desk.source, True
        try:
            if source.columns != self._columns:
                self._list_columns(source.columns)
            goal = source.goal if source.columns else None
            self.using.options = tuple(self.desk.sources)
            self.using.value, self.target.value = source.name, goal
            self.inbox.text, self.settings.value = self.desk.sources[PASTED].text, source.settings
            for name, menu in self.menus.items():
                menu.index = list(MENUS[name].values()).index(getattr(source, name))
            used = source.table.names if isinstance(source.table, Table) else source.columns
            for name, tick in self.ticks.items():
                tick.value = name == goal or (name in used and name not in source.drop)
                # The reader may have taken a column as the row names, which the summary says.
                tick.disabled = name == goal or (name not in used and name not in source.drop)
        finally:
            self._showing = False

    def _refresh(self) -> None:
        self._show_choices()
        self._changed(self.desk.summary())


class NotebookDesk(Desk):
    """Display it for the controls. The summary is an output of its own, so saving keeps it."""

    def _ipython_display_(self) -> None:
        summary = DisplayHandle()
        view = DeskView(self, summary.update)
        note = "Run this cell to upload or paste a table."
        still = {"text/html": f"<p><em>{note}</em></p>", "text/plain": note}
        live.publish(view.box, still, lambda: close(view.box))
        summary.display(self.summary())


_desk_at = cache(NotebookDesk)


def open_desk(file: str = "my_table.json") -> Desk:
    """The desk whose tables are kept in this file, which is written at the first change."""
    desk = _desk_at(Path(file).resolve())
    desk.open()
    return desk
