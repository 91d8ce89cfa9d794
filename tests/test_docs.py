"""The docs' examples run, their links lead somewhere, and they name all that mlcore offers."""

import doctest
import inspect
import re
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

import mlcore

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", text(page))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in text(p)], ids=lambda p: p.name)
def test_examples_give_what_they_show(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_every_public_name_is_in_the_reference():
    public = {name for name, value in vars(mlcore).items() if not inspect.ismodule(value)}
    public |= {name for name, value in vars(mlcore.datasets).items() if isinstance(value, partial)}
    reference = "".join(prose(ROOT / "docs" / page) for page in ("mlcore.md", "your-own-data.md"))
    named = set(re.findall(r"`(\w+)[`(]", reference))
    assert {name for name in public if not name.startswith("_")} - named == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_relative_links_resolve(page):
    broken = []
    for link in re.findall(r'(?:\]\(|src="|href=")([^\s)"]+)', prose(page)):
        url = urlsplit(link)
        if url.scheme:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        to_heading = url.fragment and target.suffix == ".md"
        if not target.exists() or (to_heading and unquote(url.fragment) not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_sheet_has_every_term_of_the_recaps():
    sheet = text(ROOT / "docs" / "formulas.md")
    for script in sorted((ROOT / "lectures").glob("[0-9]*.py"))[1:]:
        rows = text(script).partition("| Term | 中文")[2].split("\n#\n")[0].splitlines()[2:]
        terms = [" ".join(cell.strip() for cell in row.split("|")[1:3]) for row in rows]
        assert terms and not [term for term in terms if term not in sheet], script.name
