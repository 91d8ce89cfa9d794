"""Write the site: a page for each notebook, the formula sheet, and the files that they share."""

import multiprocessing
import os
import re
import shutil
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from html import escape
from pathlib import Path

import nbformat
from pygments.formatters import HtmlFormatter

from widgets.course import LABS, LECTURES
from widgets.host.picture import FOLDER as HOST
from workbook.errors import CommandError
from workbook.files import shipped_lectures
from workbook.site.figures import FRAMES, figures
from workbook.site.text import body

HERE = Path(__file__).parent
FIRST, FORMULAS = "00_start_here.ipynb", "formulas.md"
LINK = re.compile(
    r'<a href="(?!https?:)(?:\.\./)?(?:lectures/)?([^"#]+\.(?:ipynb|md))(#[^"]*)?">(.*?)</a>'
)


def _address(name: str) -> str:
    return "index.html" if name == FIRST else f"{name.rpartition('.')[0]}.html"


def _write_page(name: str, included: Sequence[str], folder: Path) -> str:
    up = "../" * name.count("/")
    if name == FORMULAS:
        text = (shipped_lectures().parent / "docs" / name).read_text(encoding="utf-8")
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
    else:
        notebook = nbformat.read(shipped_lectures() / name, as_version=4)
    title = notebook.cells[0].source.partition("\n")[0].lstrip("# ")

    def link(found: re.Match[str]) -> str:
        """A link to a page that is not in the site becomes plain words."""
        target, place, words = found.groups("")
        return (
            f'<a href="{up}{_address(target)}{place}">{words}</a>' if target in included else words
        )

    content = LINK.sub(link, body(notebook, figures(notebook.cells, folder, up)))
    at = included.index(name)
    ways = {
        "← Previous": included[at - 1 : at] if at else [],
        "Contents": [FIRST],
        "Formulas": [FORMULAS],
        "Next →": included[at + 1 : at + 2],
    }
    menu = "".join(
        f'<a href="{up}{_address(to[0])}">{words}</a>' for words, to in ways.items() if to
    )
    page = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{escape(title)}</title>\n<link rel="icon" href="data:,">\n'
        f'<link rel="stylesheet" href="{up}site.css">\n<script defer src="{up}site.js"></script>\n'
        f'<nav>{menu}</nav>\n<main class="{"formulas" * (name == FORMULAS)}">{content}</main>\n'
        f"<nav>{menu}</nav>\n</html>\n"
    )
    (folder / _address(name)).parent.mkdir(exist_ok=True)
    (folder / _address(name)).write_text(page, encoding="utf-8")
    return title


def _write_shared(folder: Path) -> None:
    def read(path: Path) -> str:
        return path.read_text(encoding="utf-8")

    # A page that is opened from a file may not import modules, so the two become one script.
    script = re.sub(r"(?m)^export ", "", read(HOST / "frames.js")) + read(HERE / "site.js")
    code_colours = HtmlFormatter().get_style_defs(".highlight")
    style = "\n".join([read(HOST / "explorer.css"), code_colours, read(HERE / "site.css")])
    (folder / "site.js").write_text(script, encoding="utf-8")
    (folder / "site.css").write_text(style, encoding="utf-8")


def write_site(folder: Path, lectures: Sequence[int] | None) -> Path:
    """With `lectures`, the site has only those, and the labs that need no others."""
    if folder.exists() and any(folder.iterdir()) and not (folder / "site.js").exists():
        raise CommandError(f"{folder} has other files in it. Choose a new or empty folder.")
    wanted = set(lectures or (lecture.number for lecture in LECTURES))
    included = [
        FIRST,
        *(lecture.notebook for lecture in LECTURES if lecture.number in wanted),
        *(lab.notebook for lab in LABS if wanted >= set(lab.lectures)),
        FORMULAS,
    ]
    shutil.rmtree(folder / FRAMES, ignore_errors=True)
    for unit in (*LECTURES, *LABS):  # an earlier build may have had other lectures
        (folder / _address(unit.notebook)).unlink(missing_ok=True)
    (folder / FRAMES).mkdir(parents=True)
    _write_shared(folder)
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # there is a process for each core already
    pool = ProcessPoolExecutor(min(os.cpu_count() or 1, 8), multiprocessing.get_context("spawn"))
    try:
        pages = [pool.submit(_write_page, name, included, folder) for name in included]
        for n, page in enumerate(as_completed(pages), 1):
            print(f"[{n}/{len(pages)}] {page.result()}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return folder / _address(FIRST)
