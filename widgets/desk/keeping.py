"""The file that keeps the student's tables, my_table.json."""

import json
from base64 import b64decode
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from widgets.desk.source import MENUS, PASTED, PENGUINS, Source
from widgets.files import write_whole

FORMAT = 2  # a file with no number has format 1, whose fields are all still in use


def _source(kept: dict[str, Any]) -> Source:
    source = Source(**{**kept, "drop": tuple(kept["drop"])})
    texts = (source.name, source.text, source.settings, source.target or "", *source.drop)
    offered = (getattr(source, name) in menu.values() for name, menu in MENUS.items())
    if not all(isinstance(text, str) for text in texts) or not all(offered):
        raise ValueError("a choice has a value that the desk never writes")
    b64decode(source.file or "", validate=True)
    return source


def load(path: Path) -> tuple[dict[str, Source], str]:
    """The tables by name, and the name of the one in use. With no file, that is the penguins."""
    sources = {PENGUINS: Source(), PASTED: Source(PASTED)}
    if not path.exists():
        return sources, PENGUINS
    try:
        saved = json.loads(path.read_bytes())
        if saved.get("format", 1) <= FORMAT:
            sources |= {source.name: source for source in map(_source, saved["sources"])}
            return sources, sources[saved["using"]].name
    except (ValueError, TypeError, KeyError, AttributeError):
        raise ValueError("it is damaged") from None
    raise ValueError("a newer release of the workbook wrote it")


def save(path: Path, sources: Mapping[str, Source], using: str) -> None:
    """Replace the file, unless it holds something that this release cannot open."""
    load(path)
    kept = list(map(asdict, sources.values()))
    write_whole({path: json.dumps({"format": FORMAT, "using": using, "sources": kept}).encode()})
