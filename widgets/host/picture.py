"""The widget that shows an explorer's frames. Its code is in `browser/`."""

import re
from base64 import b64encode
from pathlib import Path

from anywidget import AnyWidget
from traitlets import Bytes, Dict, Unicode

FOLDER = Path(__file__).with_name("browser")


def _module(name: str) -> str:
    """A module with its imports as data addresses, each of which a page loads once only."""

    def address(found: re.Match[str]) -> str:
        return (
            f'from "data:text/javascript;base64,{b64encode(_module(found[1]).encode()).decode()}"'
        )

    return re.sub(r'from "\./(\w+\.js)"', address, (FOLDER / name).read_text("utf-8"))


class Picture(AnyWidget):
    _esm = _module("picture.js")
    # anywidget's own `_css` is written again for each widget, which restyles the whole page.
    sheet = Unicode((FOLDER / "explorer.css").read_text("utf-8")).tag(sync=True)
    setup = Dict().tag(sync=True)
    opening = Bytes().tag(sync=True)  # the first frame, which needs no request
