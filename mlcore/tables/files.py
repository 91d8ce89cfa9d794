"""Get the bytes and the lines of a table, from a path, an open file or pasted text."""

import io
import os
import re

from mlcore.inputs import Data

MAX_CELLS = 5_000_000
MAX_BYTES = 100_000_000
# In "C:\new\table.csv", Python turns \n into a line break and \t into a tab.
BROKEN_PATH = r"(?i)(?=.*[\0-\x1f])[^,;|\n]+(\n[^,;|\n]+){0,2}\.(csv|tsv|txt|data?|xlsx?|arff)"


def limit(size: int, most: int = MAX_CELLS, unit: str = "cells") -> None:
    if size > most:
        raise ValueError(
            f"the table has about {size:,} {unit}; the limit is {most:,}, so read a part of it"
        )


def content_of(source: Data) -> str | bytes:
    """Pasted text as it is, or else a file's bytes. One line of text is always a path."""
    if isinstance(source, str) and len(source) < 300 and re.fullmatch(BROKEN_PATH, source):
        raise ValueError(
            f"Python has read a backslash in the path {source!r} as a special character; "
            'write / for each backslash, or put r before the path, as in r"C:\\new\\table.csv"'
        )
    if one_line := isinstance(source, str) and len(source.strip().splitlines()) == 1:
        source = source.strip().strip('"')  # Windows copies a path with quotation marks
    if one_line or isinstance(source, os.PathLike):
        path = os.path.expanduser(source)
        if not os.path.isfile(path):
            raise ValueError(
                f"there is no file {path!r:.200} (the current folder is {os.getcwd()}); "
                "give the path of a file, or paste a table of at least two lines"
            )
        limit(os.path.getsize(path), MAX_BYTES, "bytes")
        with open(path, "rb") as file:
            source = file.read()
    elif hasattr(source, "read"):
        source = source.read(MAX_BYTES + 1)
    if not isinstance(source, str | bytes | bytearray | memoryview):
        raise ValueError(
            f"source is a {type(source).__name__}; it needs to be a path, pasted text or bytes "
            "(Table.of takes arrays and DataFrames)"
        )
    limit(len(source), MAX_BYTES, "bytes")
    return source if isinstance(source, str) else bytes(source)


def lines_of(content: str | bytes, encoding: str) -> list[str]:
    advice = (
        "save it as CSV UTF-8 or .xlsx, or pass encoding='cp950' (Traditional Chinese), "
        "encoding='cp1252' (Western European) or encoding='utf-16'"
    )
    try:
        text = content if isinstance(content, str) else content.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"the file cannot be read as {encoding} ({error}); {advice}") from None
    if "\0" in text:
        raise ValueError(f"the file has zero bytes in it, so it is not {encoding} text; {advice}")
    limit(max(map(text.count, "\n\r\t|;,")))
    text = re.sub(r"(?m)^ *```\w*(?=\r?$)", "", text)  # the fence round a table pasted from notes
    return io.StringIO(text.removeprefix("\ufeff") + "\n", newline=None).readlines()
