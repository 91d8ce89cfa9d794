"""The desk in the notebook: upload, paste, choose the columns, and see what was understood."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w

from widgets.desk.desk import PASTED, Desk
from widgets.host import live
from widgets.host.inputs import labelled, row
from widgets.host.parts import close, make
from widgets.text import html

MOST_BOXES = 100
OPTIONS: dict[str, dict[str, Any]] = {
    "header": {"work it out": None, "True": True, "False": False},
    "decimal": {"work it out": None, "point": ".", "comma": ","},
    "encoding": {"UTF-8": "utf-8-sig", "Big5": "cp950", "UTF-16": "utf-16", "Western": "cp1252"},
}


class DeskView:
    def __init__(self, desk: Desk) -> None:
        self.desk, self._showing = desk, False
        self._columns: tuple[str, ...] = ()
        narrow = {"width": "auto", "max_width": "260px"}
        self.upload = make(w.FileUpload, description="Upload a file", layout={"width": "170px"})
        self.paste = make(
            w.Textarea,
            placeholder="Paste a table here, from a spreadsheet or from your notes.",
            rows=4,
            layout={"width": "auto"},
        )
        self.using, self.target = make(w.Dropdown, layout=narrow), make(w.Dropdown, layout=narrow)
        self.menus = {
            name: make(w.Dropdown, options=list(o), layout=narrow) for name, o in OPTIONS.items()
        }
        self.ticks: dict[str, w.Checkbox] = {}
        self.features = row([], css="workbook-features")
        self.summary = make(w.HTML, css="workbook-summary jp-RenderedHTMLCommon")

        self._on(self.upload, self._uploaded)
        self._on(self.paste, desk.paste)
        self._on(self.target, lambda name: desk.choose(target=name))
        for name, menu in self.menus.items():
            self._on(menu, partial(self._option, name))
        self._on(self.using, lambda name: desk.use(desk.sources[name]))
        menus = [
            labelled(name, menu) for name, menu in {"target": self.target, **self.menus}.items()
        ]
        parts = [
            self.paste,
            row([self.upload, labelled("table in use", self.using)]),
            row(menus),
            self.features,
            self.summary,
        ]
        self.box = make(w.VBox, parts, layout={"max_width": "900px"})
        self.refresh()

    def _on(self, widget: w.Widget, action: Callable[[Any], None]) -> None:
        def changed(change: Any) -> None:
            if not self._showing:
                self.refresh(lambda: action(change.new))

        widget.observe(changed, "value")

    def _uploaded(self, files: Any) -> None:
        for file in files:
            self.desk.upload(file["name"], bytes(file["content"]))
        self.upload.value = ()  # so that the same file can be sent again

    def _option(self, name: str, label: str) -> None:
        self.desk.choose(**{name: OPTIONS[name][label]})

    def _ticked(self, _: bool) -> None:
        self.desk.choose(drop=tuple(name for name, tick in self.ticks.items() if not tick.value))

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

    def refresh(self, change: Callable[[], None] = lambda: None) -> None:
        self._showing = True
        try:
            change()
            source = self.desk.source
            try:
                columns, goal = source.columns, source.goal
            except ValueError:  # the summary says why
                columns, goal = (), None
            if columns != self._columns:
                self._list_columns(columns)
            self.using.options = tuple(self.desk.sources)
            self.using.value, self.target.value = source.name, goal
            self.paste.value = self.desk.sources[PASTED].text
            for name, menu in self.menus.items():
                menu.index = list(OPTIONS[name].values()).index(getattr(source, name))
            for name, tick in self.ticks.items():
                tick.value, tick.disabled = name == goal or name not in source.drop, name == goal
            self.summary.value = self.desk.summary().html
        finally:
            self._showing = False


def show(desk: Desk) -> None:
    view, summary = DeskView(desk), desk.summary()
    note = "<p><em>Run this cell to upload or paste a table.</em></p>"
    still = {"text/html": note + summary.html, "text/plain": summary.text}
    live.publish(view.box, still, lambda: close(view.box))
