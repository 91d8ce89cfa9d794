"""The paste box and the upload button, whose other half is inbox.js."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Int, Unicode


class Inbox(AnyWidget):
    """Calls `arrived(name, content)` once every piece has come. Pasted text has no name."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    text = Unicode().tag(sync=True)  # set by the kernel only
    most_bytes = Int(100_000_000).tag(sync=True)

    def __init__(self, arrived: Callable[[str | None, bytes], None], **settings: Any) -> None:
        super().__init__(**settings)
        self._arrived, self._content = arrived, bytearray()
        self.on_msg(self._piece)

    def _piece(self, _: object, about: dict[str, Any], buffers: list[memoryview]) -> None:
        self._content[about["start"] :] = b"".join(buffers)
        if len(self._content) == about["size"]:
            content, self._content = bytes(self._content), bytearray()
            self._arrived(about["name"], content)
            self.send("done")
