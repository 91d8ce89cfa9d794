"""A sheet with buttons in it. It is one widget however many buttons it has, so it opens quickly."""

from collections.abc import Callable
from pathlib import Path

from anywidget import AnyWidget
from traitlets import Unicode

from widgets.host import live
from widgets.host.parts import close, layout
from widgets.sheet import Sheet
from widgets.text import html, plain

LOOK = (
    "width:auto;max-width:100%;height:auto;min-height:28px;padding-block:4px;margin:0 0 6px;"
    "line-height:1.4;white-space:normal;text-align:left;font-size:inherit"
)


def pressable(key: str, label: str) -> Sheet:
    button = (
        f'<button class="jupyter-button" style="{LOOK}" data-key="{key}">{html(label)}</button>'
    )
    return Sheet(f"<div>{button}</div>", f"[{plain(label)}]")


class Page(AnyWidget):
    """Shows `content()`, and shows it again after `pressed(key)` has handled a button."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    html = Unicode().tag(sync=True)

    def __init__(self, content: Callable[[], Sheet], pressed: Callable[[str], None]) -> None:
        super().__init__(html=content().html, layout=layout())
        self._content, self._pressed = content, pressed
        self.on_msg(lambda _, key, __: self.press(key))

    def press(self, key: str) -> None:
        self._pressed(key)
        self.html = self._content().html

    def publish(self, saved: Sheet) -> None:
        live.publish(self, {"text/html": saved.html, "text/plain": saved.text}, lambda: close(self))
