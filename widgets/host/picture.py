"""The widget that shows an explorer's frames. Its code is in `browser/`."""

import re
from base64 import b64encode
from pathlib import Path

import ipywidgets as w
from anywidget import AnyWidget
from traitlets import Bytes, Dict, Unicode, default

from widgets.host.parts import shared

FOLDER = Path(__file__).with_name("browser")


def _module(name: str) -> str:
    """A module with its imports as data addresses, each of which a page loads once only."""

    def address(found: re.Match[str]) -> str:
        return (
            f'from "data:text/javascript;base64,{b64encode(_module(found[1]).encode()).decode()}"'
        )

    return re.sub(r'from "\./(\w+\.js)"', address, (FOLDER / name).read_text("utf-8"))


class Code(w.Layout):
    """The picture's module and styles. All pictures share one, so a kernel sends them once.

    It is a `Layout` only because the browser has a model for that, which needs no view.
    """

    module = Unicode(_module("picture.js")).tag(sync=True)
    # anywidget's own `_css` is written again for each widget, which restyles the whole page.
    sheet = Unicode((FOLDER / "explorer.css").read_text("utf-8")).tag(sync=True)


class Picture(AnyWidget):
    _esm = _module("loader.js")
    code = Unicode().tag(sync=True)  # the id of the `Code`
    setup = Dict().tag(sync=True)
    opening = Bytes().tag(sync=True)  # the first frame, which needs no request

    @default("code")
    def _shared_code(self) -> str:
        return shared(Code).model_id
