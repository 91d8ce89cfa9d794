"""Sheets of working: paragraphs, tables and pictures that need no kernel, script or style sheet.

The same sheet serves a lecture, a drill and a printed paper.
"""

from base64 import b64encode
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import groupby
from math import ceil
from typing import Any

from IPython.display import display
from matplotlib.figure import Figure

from mlcore import Table
from widgets.plots.canvas import Canvas, Size, png
from widgets.text import count, html, plain, shown, strong

MOST_ROWS, MOST_COLUMNS = 32, 14


@dataclass(frozen=True, repr=False)
class Sheet:
    html: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


@dataclass(frozen=True, repr=False)
class Picture(Sheet):
    data: str  # a PNG in base 64
    width: int
    alt: str


@dataclass(frozen=True, repr=False)
class Grid(Sheet):
    rows: list[list[str]] = field(compare=False)  # the header first


@dataclass(frozen=True, repr=False)
class Stack(Sheet):
    blocks: tuple[Sheet, ...]


class Illustrated(Stack):
    """A sheet with pictures, which a notebook stores as images in outputs of their own.

    Viewers strip pictures out of HTML, and their bytes vary between versions of matplotlib.
    """

    def _ipython_display_(self) -> None:
        for is_picture, run in groupby(self.blocks, lambda block: isinstance(block, Picture)):
            for block in run if is_picture else [sheet(*run)]:
                if isinstance(block, Picture):
                    bundle = {"image/png": block.data, "text/plain": block.alt}
                    metadata = {"image/png": {"width": block.width, "alt": block.alt}}
                    display(bundle, metadata=metadata, raw=True)
                else:
                    display({"text/html": block.html}, raw=True)


def _flat(blocks: Iterable[Sheet | str]) -> list[Sheet]:
    flat: list[Sheet] = []
    for block in filter(None, blocks):
        if isinstance(block, str):
            flat.append(Sheet(f"<p>{html(block)}</p>", plain(block)))
        else:
            flat += block.blocks if isinstance(block, Stack) else [block]
    return flat


def sheet(*blocks: Sheet | str) -> Sheet:
    """Blocks, one under another. A string is a paragraph, and an empty one is left out."""
    flat = _flat(blocks)
    page, text = "\n".join(block.html for block in flat), "\n".join(block.text for block in flat)
    has_pictures = any(isinstance(block, Picture) for block in flat)
    return (Illustrated if has_pictures else Stack)(page, text, tuple(flat))


def _grid(rows: list[list[str]]) -> Grid:
    def tags(tag: str, row: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html(cell)}</{tag}>" for cell in row) + "</tr>"

    body = "\n".join(tags("td", row) for row in rows[1:])
    page = f"<table><thead>{tags('th', rows[0])}</thead><tbody>\n{body}</tbody></table>"
    return Grid(page, "\n".join(plain(" | ".join(row)) for row in rows), rows)


def narrowed(content: Sheet, most: int) -> Sheet:
    """The sheet with each table cut into tables of its first column and at most `most` others."""
    blocks: list[Sheet] = []
    for block in _flat([content]):
        if not isinstance(block, Grid) or (others := len(block.rows[0]) - 1) <= most:
            blocks.append(block)
            continue
        width = ceil(others / ceil(others / most))  # so that the pieces are about equal
        for j in range(1, others + 1, width):
            blocks.append(_grid([[row[0], *row[j : j + width]] for row in block.rows]))
    return sheet(*blocks)


def _kept(n: int, most: int, wanted: Collection[int] = ()) -> list[int | None]:
    """The positions to show, with None for each gap."""
    if n <= most:
        return list(range(n))
    kept: list[int | None] = []
    ends = {*range(most // 2), *range(n - most // 4, n), *sorted(wanted)[: most // 4]}
    for i in sorted(ends):
        kept += [i] if i == 0 or i - 1 in ends else [None, i]
    return kept


def table(
    header: Sequence[Any],
    rows: Iterable[Sequence[Any]],
    *,
    title: str = "",
    mark: Collection[int] = (),
) -> Sheet:
    """A table with the rows numbered in `mark` in bold. Cells are text, numbers or None.

    A long or wide table keeps its ends and its marked rows, and says what it leaves out.
    """
    rows = list(rows)
    marked = set(mark)
    across, down = _kept(len(header), MOST_COLUMNS), _kept(len(rows), MOST_ROWS, marked)

    def cells(row: Sequence[Any], bold: bool = False) -> list[str]:
        texts = ["…" if j is None else shown(row[j]) for j in across]
        return [strong(text) for text in texts] if bold else texts

    body = [["⋮"] * len(across) if i is None else cells(rows[i], i in marked) for i in down]
    grid = _grid([cells(header), *body])
    size = f"{count(len(rows), 'row')} and {count(len(header), 'column')}"
    note = f"Shortened from {size}." if None in down or None in across else ""
    return sheet(title and strong(title), grid, note)


def data_table(data: Table, *, title: str = "", mark: Collection[int] = ()) -> Sheet:
    """A data set, with its row names first and its target last. A missing cell is empty."""

    def typed(value: Any) -> Any:
        if isinstance(value, float):
            return None if value != value else f"{value:.12g}".replace("-", "−")
        return value

    last = [] if data.y is None else [data.y.tolist()]
    columns = [data.ids, *data.X.T.tolist(), *last]
    rows = ([typed(value) for value in row] for row in zip(*columns, strict=True))
    return table(["row", *data.names, *[data.target for _ in last]], rows, title=title, mark=mark)


def picture(draw: Callable[[Figure], object], alt: str, size: Size = (4.0, 3.0)) -> Sheet:
    """A small figure inside a sheet. `draw` builds all of it, and `alt` says what it shows."""
    canvas = Canvas(draw, size)
    note = canvas.render(lambda _: None).strip()
    data, width, alt = b64encode(png(canvas.image())).decode(), round(100 * size[0]), plain(alt)
    image = f'<img src="data:image/png;base64,{data}" width="{width}" alt="{escape(alt)}">'
    return sheet(Picture(f"<p>{image}</p>", f"[{alt}]", data, width, alt), note)


def listing(source: str) -> Sheet:
    """Code or printed output, with its spacing kept."""
    return Sheet(f"<pre><code>{escape(source, quote=False)}</code></pre>", source)


def folded(summary: str, *blocks: Sheet | str) -> Sheet:
    """Blocks that stay hidden until the reader clicks the summary. Pictures become their words."""
    inside = sheet(*(b.alt if isinstance(b, Picture) else b for b in _flat(blocks))).html
    return Sheet(
        f"<details><summary>{html(summary)}</summary>"
        f'<div style="margin-left:1.2em">{inside}</div></details>',
        f"▸ {plain(summary)}",
    )


def boxed(color: str, *blocks: Sheet | str) -> Sheet:
    """Blocks with a coloured bar beside them."""
    inside = sheet(*blocks)
    style = f"border-left:4px solid {color};padding-left:10px;margin-bottom:8px"
    return Sheet(f'<div style="{style}">{inside.html}</div>', inside.text)
