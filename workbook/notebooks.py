"""Read a student's notebook, and write it again with a stamp that says what they were given."""

import hashlib
import json
import re
from importlib.metadata import version
from typing import Any

from packaging.version import Version

from workbook.cells import Cell, fingerprint, text_of

Notebook = dict[str, Any]
FORMAT = 2
STAMP = "workbook"  # its key in the notebook's metadata


def parse(content: bytes) -> Notebook:
    """The notebook in a file's bytes. Raises ValueError if they hold something else."""
    try:
        notebook = json.loads(content)
        for cell in notebook["cells"]:
            text_of(cell), str(cell["cell_type"]), cell.get("id", "").strip()
        dict(notebook.setdefault("metadata", {}).get(STAMP, {}).get("cells", {}))
        is_newer(stamp_of(notebook))
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("it is not a notebook") from error
    return notebook


def serialise(notebook: Notebook) -> bytes:
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")


def stamp_of(notebook: Notebook) -> dict[str, Any]:
    """Empty for a notebook of format 1."""
    return notebook["metadata"].get(STAMP, {})


def this_release() -> dict[str, Any]:
    return {"format": FORMAT, "release": version("ml-workbook")}


def is_newer(stamp: dict[str, Any]) -> bool:
    release = Version(stamp.get("release", "0"))
    return stamp.get("format", 1) > FORMAT or release > Version(this_release()["release"])


def edition(lecture: Notebook) -> str:
    """A hash that changes with any cell or output of a lecture."""
    return hashlib.sha256(json.dumps(lecture["cells"], sort_keys=True).encode()).hexdigest()[:12]


def given_cells(notebook: Notebook) -> dict[str, str]:
    """The fingerprint of each cell as the student received it, by id."""
    if stamp := stamp_of(notebook):
        return stamp.get("cells", {})
    ids = (cell.get("id", "") for cell in notebook["cells"])
    return {id: id for id in ids if re.fullmatch("[0-9a-f]{12}", id)}


def students_copy(lecture: Notebook, cells: list[Cell], metadata: dict[str, Any]) -> bytes:
    """The lecture with these cells and this metadata, stamped and not paired."""
    given = {cell["id"]: fingerprint(cell) for cell in lecture["cells"]}
    metadata = lecture["metadata"] | metadata
    metadata[STAMP] = this_release() | {"edition": edition(lecture), "cells": given}
    metadata.pop("jupytext", None)
    return serialise(lecture | {"cells": cells, "metadata": metadata})
