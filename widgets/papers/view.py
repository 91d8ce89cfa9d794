"""A practice paper from the first page: a button, then links that save it and its key."""

from base64 import b64encode
from collections.abc import Iterable

import ipywidgets as w

from widgets.host import live
from widgets.host.inputs import button, labelled, row
from widgets.host.parts import close, make
from widgets.papers.pages import key, paper
from widgets.papers.questions import draw_questions
from widgets.text import html

HOW = "Open a downloaded file in your browser, and print it with Ctrl+P (on a Mac, ⌘P)."


def _link(words: str, name: str, page: str) -> str:
    """A download, since JupyterLab shows its own files in a frame that cannot print."""
    address = f"data:text/html;base64,{b64encode(page.encode()).decode()}"
    look = "color:var(--jp-content-link-color);text-decoration:underline"
    return f'<a download="{name}" href="{address}" style="{look}">{words}</a>'


def practice_paper(lectures: Iterable[int] | None = None) -> None:
    """Offer a paper on these lectures, or on all. It is the one that `workbook exam` writes."""
    chosen = None if lectures is None else list(lectures)
    number = make(w.BoundedIntText, 1, max=999_999, layout={"width": "110px"})
    links = make(w.HTML, css="workbook-paper")

    def write() -> None:
        seed = number.value
        try:
            drawn = draw_questions(seed, chosen)
        except ValueError as error:
            links.value = html(f"Cannot make that paper: {error}.")
            return
        asked = _link(f"Download paper {seed}", f"paper-{seed}.html", paper(f"paper {seed}", drawn))
        answered = _link("Download its key", f"key-{seed}.html", key(f"paper {seed}", drawn))
        links.value = f"{asked} · {answered}<br>{HOW}"

    controls = row([labelled("paper number", number), button("Make the paper", write)])
    box = make(w.VBox, [controls, links])
    live.publish(box, {"text/plain": "Run this cell to make a paper to print."}, lambda: close(box))
