"""What holds for every lecture's pair of files. nbval checks the outputs themselves."""

import re
from pathlib import Path

import jupytext
import nbformat
import pytest

from tests.sweep import members, modules
from widgets.host.explorer import Explorer
from widgets.quiz import Drill, Exercise

FOLDER = Path(__file__).resolve().parents[2] / "lectures"
SCRIPTS = sorted(FOLDER.glob("[0-9][0-9]_*.py"))
LABS = sorted(FOLDER.glob("labs/*.py"))
each_lecture = pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
each_notebook = pytest.mark.parametrize("script", SCRIPTS + LABS, ids=lambda path: path.stem)


def prose(script):
    return "\n\n".join(c.source for c in jupytext.read(script).cells if c.cell_type == "markdown")


@each_notebook
def test_the_pair_agrees_and_every_cell_was_run(script):
    stored = nbformat.read(script.with_suffix(".ipynb"), 4)
    cells = [(cell.cell_type, cell.source) for cell in jupytext.read(script).cells]
    assert [(cell.cell_type, cell.source) for cell in stored.cells] == cells
    code = [cell for cell in stored.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not any("NBVAL" in cell.source or cell.metadata.get("tags") for cell in code)
    assert "widgets" not in stored.metadata
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert "application/vnd.jupyter.widget-view+json" not in output.get("data", {})
        assert "✗" not in output.get("data", {}).get("text/plain", "")[:1]


@each_notebook
def test_maths_is_written_so_that_github_renders_it_too(script):
    """GitHub reads Markdown first: it eats a backslash before punctuation, and bans some macros."""
    text = re.sub(r"`[^`]*`", "", prose(script))
    assert text.count("$") % 2 == 0
    for display, inline in re.findall(r"\$\$(.+?)\$\$|\$(.+?)\$", text, re.DOTALL):
        assert "\n" not in inline, inline
        assert not re.search(r"\\operatorname|\\[{}|#%,;:!]|<[A-Za-z]", display + inline), (
            display + inline
        )


@each_lecture
def test_everything_written_for_the_lecture_is_in_it(script):
    topic, text = script.stem[3:], script.read_text(encoding="utf-8")
    kinds = {"explorers": Explorer, "practice": Exercise, "practice.drills": Drill}
    for package, kind in kinds.items():
        for module in modules(f"widgets.{package}"):
            if module == topic or module.startswith(f"{topic}_"):
                names = members(f"widgets.{package}.{module}", kind)
                assert not [name for name in names if not re.search(rf"\b{name}\b", text)]


def links(script):
    found = re.findall(r"\]\(([^)#]+)", prose(script))
    return {link for link in found if not link.startswith("https://")}


@each_notebook
def test_links_lead_to_notebooks_in_the_students_folder(script):
    notebooks = {each.with_suffix(".ipynb") for each in SCRIPTS + LABS}
    assert {(script.parent / link).resolve() for link in links(script)} <= notebooks


def test_each_lecture_links_to_its_neighbours():
    names = [f"{script.stem}.ipynb" for script in SCRIPTS]
    for i, script in enumerate(SCRIPTS):
        wanted = names[1:] if i == 0 else [names[0], *names[i - 1 : i + 2 : 2]]
        assert set(wanted) <= links(script), script.name


def test_the_stored_notebooks_stay_small():
    assert sum(path.stat().st_size for path in FOLDER.glob("**/*.ipynb")) < 25e6


@each_notebook
def test_pictures_are_images_and_not_part_of_the_html_that_nbval_compares(script):
    assert "data:image" not in script.with_suffix(".ipynb").read_text(encoding="utf-8")
