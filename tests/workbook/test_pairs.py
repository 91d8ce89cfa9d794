"""Folders that 0.1.0 and 0.2.0 made, with their notebooks paired, migrate whole."""

import os
import shutil
from itertools import count

import jupytext
import nbformat
import pytest

from tests.workbook.folders import (
    RELEASES,
    ROOT,
    contents,
    edit,
    read,
    released_folder,
    texts,
    write,
)
from widgets.files import MARKER
from workbook.cells import exercise_of, text_of
from workbook.folder import update_folder
from workbook.merge import MARK, PLACE_GONE
from workbook.report import Outcome

LECTURES, NAME = ROOT / "lectures", "02_perceptron.ipynb"


@pytest.fixture(scope="module", params=RELEASES)
def original(request, tmp_path_factory):
    return released_folder(request.param, tmp_path_factory.mktemp("release"))


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "mine")


@pytest.fixture
def small(folder, tmp_path):
    """The lectures cut down to one, in the folder too."""
    for path in folder.glob("[0-9][0-9]_*"):
        if not path.name.startswith("02"):
            path.unlink()
    (tmp_path / "ours").mkdir()
    shutil.copy(LECTURES / NAME, tmp_path / "ours")
    return tmp_path / "ours"


def save_pair(path, notebook):
    """As JupyterLab saved it under jupytext."""
    write(path, notebook)
    notebook = nbformat.read(path, 4)
    notebook.metadata.jupytext = {"notebook_metadata_filter": "-all"}
    path.with_suffix(".py").write_text(jupytext.writes(notebook, "py:percent"), encoding="utf-8")


def edit_script(path, old, new):
    text = path.with_suffix(".py").read_text(encoding="utf-8")
    assert old in text
    path.with_suffix(".py").write_text(text.replace(old, new), encoding="utf-8")


def test_an_unworked_folder_becomes_the_current_notebooks(folder):
    (folder / "my_table.json").write_text('{"their": "table"}')
    assert set(update_folder(LECTURES, folder).names) <= {Outcome.UPDATED, Outcome.ADDED}
    for ours in LECTURES.glob("*.ipynb"):
        assert read(folder / ours.name)["cells"] == read(ours)["cells"]
    others = {path.name for path in folder.iterdir() if path.suffix != ".ipynb"}
    assert others == {MARKER, "my_table.json", "backups", "labs"}
    assert (folder / "my_table.json").read_text() == '{"their": "table"}'


def test_every_answer_and_pasted_table_is_in_its_place(folder):
    written = {}
    for path in folder.glob("*.ipynb"):
        notebook = read(path)
        for cell in notebook["cells"]:
            if exercise_of(cell) or text_of(cell).startswith("mine = "):
                cell["source"] = f"{text_of(cell)}\n# my work"
                written.setdefault(path.name, []).append(cell)
        save_pair(path, notebook)
    update_folder(LECTURES, folder)
    assert sum(map(len, written.values())) > 81
    for name, cells in written.items():
        now, ours = texts(folder / name), read(LECTURES / name)["cells"]
        assert not any(PLACE_GONE in text for text in now), name
        theirs = [text for text in now if text.endswith("# my work")]
        assert sorted(theirs) == sorted(map(text_of, cells))
        assert set(now) - set(theirs) - set(map(text_of, ours)) <= {t for t in now if MARK in t}
        for cell in filter(exercise_of, cells):
            (j,) = [j for j, each in enumerate(ours) if exercise_of(each) == exercise_of(cell)]
            at = now.index(text_of(cell))
            assert now[at - 1 - 2 * (MARK in now[at - 1])] == text_of(ours[j - 1])


def test_edits_in_either_half_of_a_pair_are_kept(folder, small):
    path = folder / NAME
    edit(path, "bound = ...", "bound = 'notebook only'")
    edit_script(path, "is_mistake = ...", "is_mistake = 'script only'")
    edit(path, "[..., ..., ...]", "'one way'")
    edit_script(path, "[..., ..., ...]", "'another way'")
    edit_script(path, "# %%\npractice.questions", "# %%\nown = 'cell'\n\n# %%\npractice.questions")
    before = {path.read_bytes(), path.with_suffix(".py").read_bytes()}
    report = update_folder(small, folder)
    now = "\n".join(texts(path))
    for work in ("notebook only", "script only", "one way", "another way", "cell"):
        assert now.count(f"'{work}'") == 1
    assert now.index("'one way'") < now.index(".py file") < now.index("'another way'")
    assert Outcome.MARKED in report.names
    assert before < set(contents(report.backups).values())


def test_a_deleted_notebook_starts_again_and_its_script_is_kept(folder, small):
    edit_script(folder / NAME, "bound = ...", "bound = 42")
    (folder / NAME).unlink()
    report = update_folder(small, folder)
    assert set(report.names) == {Outcome.RESTORED, Outcome.SCRIPT_ONLY}
    assert texts(folder / NAME) == texts(small / NAME)
    assert b"bound = 42" in (report.backups / "02_perceptron.py").read_bytes()


def test_their_own_notebooks_are_unpaired(folder, small):
    (folder / "week 1").mkdir()
    own = [folder / "numpy.ipynb", folder / "week 1" / "hw.ipynb", folder / "edited.ipynb"]
    cells = [nbformat.v4.new_markdown_cell("# 作業\n\nText"), nbformat.v4.new_code_cell("%time 1")]
    for path in own:
        pairing = {"jupytext": {"formats": "ipynb,py:percent"}}
        save_pair(path, nbformat.v4.new_notebook(cells=cells, metadata=pairing))
    edit_script(own[2], "Text", "Only in the script")
    (folder / "tool.py").write_text("print(1)")
    report = update_folder(small, folder)
    assert report.names[Outcome.TWIN] == ["numpy", "hw"]
    assert report.names[Outcome.TWO_FILES] == ["edited"]
    assert {path.name for path in folder.glob("*.*y")} == {"edited.py", "tool.py"}
    assert (report.backups / "week 1" / "hw.py").exists()
    assert all(read(path)["cells"] == cells and not read(path)["metadata"] for path in own)


def test_being_killed_at_any_moment_loses_nothing(folder, small, tmp_path, monkeypatch):
    edit(folder / NAME, "bound = ...", "bound = 42")
    edit_script(folder / NAME, "is_mistake = ...", "is_mistake = 43")
    save_pair(folder / "hw.ipynb", nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1")]))
    whole = shutil.copytree(folder, tmp_path / "whole")
    update_folder(small, whole)

    def dying(action, steps, limit):
        def act(*args, **options):
            if next(steps) >= limit:  # and nothing after it works, as in a killed process
                raise SystemExit
            return action(*args, **options)

        return act

    for limit in count():
        killed, steps = shutil.copytree(folder, tmp_path / f"killed {limit}"), count()
        with monkeypatch.context() as patch:
            for name in ("fsync", "replace", "unlink"):
                patch.setattr(os, name, dying(getattr(os, name), steps, limit))
            try:
                update_folder(small, killed)
                break
            except SystemExit:
                pass
        update_folder(small, killed)
        assert texts(killed / NAME) == texts(whole / NAME)
        assert sorted(os.listdir(killed)) == sorted(os.listdir(whole))
        assert not list(killed.rglob("*.part"))
    assert limit > 10
