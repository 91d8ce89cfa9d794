"""The student's folder gains new lectures and never loses work."""

import json
from pathlib import Path

import pytest

from workbook.copies import RECORD, Changes, describe, update_copy


def publish(source, name, text):
    (source / f"{name}.py").write_text(f"# %%\n{text}\n")
    (source / f"{name}.ipynb").write_text(json.dumps({"cells": [{"source": text}]}))


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != RECORD}


@pytest.fixture
def source(tmp_path):
    source = tmp_path / "lectures"
    source.mkdir()
    (source / "jupytext.toml").write_text('formats = "ipynb,py:percent"\n')
    publish(source, "01_first", "old")
    return source


@pytest.fixture
def folder(source, tmp_path):
    folder = tmp_path / "機器 學習" / "my lectures"
    assert update_copy(source, folder) == Changes(added=["jupytext.toml", "01_first"])
    return folder


def test_a_second_run_has_nothing_to_say(source, folder):
    assert describe(update_copy(source, folder)) == []
    assert files(folder) == files(source)


def test_new_lectures_are_added_and_untouched_ones_updated(source, folder):
    publish(source, "01_first", "new")
    publish(source, "02_second", "new")
    assert update_copy(source, folder) == Changes(added=["02_second"], updated=["01_first"])
    assert files(folder) == files(source)


def test_a_notebook_that_was_only_opened_is_untouched(source, folder):
    path = folder / "01_first.ipynb"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"metadata": {"language_info": {}}}))
    publish(source, "01_first", "new")
    assert update_copy(source, folder) == Changes(updated=["01_first"])


@pytest.mark.parametrize(
    ("name", "work"),
    [
        ("01_first.py", "my answer"),
        ("01_first.ipynb", '{"cells": [{"source": "my answer"}]}'),
        ("01_first.ipynb", '{"cells": [{"source": "old", "outputs": ["my run"]}]}'),
        ("01_first.ipynb", '{"cells": [{"sou'),
    ],
)
def test_work_in_either_file_keeps_the_whole_pair(source, folder, name, work):
    (folder / name).write_text(work)
    before = files(folder)
    assert update_copy(source, folder) == Changes()
    publish(source, "01_first", "new")
    for _ in range(2):
        assert update_copy(source, folder) == Changes(outdated=["01_first"])
    assert files(folder) == before


def test_the_advice_gets_the_newer_version(source, folder):
    (folder / "01_first.py").write_text("my answer")
    publish(source, "01_first", "new")
    news, advice = describe(update_copy(source, folder))
    assert "newer version: 01_first" in news and "rename yours" in advice
    for path in list(folder.glob("01_first.*")):
        path.rename(path.with_stem("01_mine"))
    assert update_copy(source, folder) == Changes(added=["01_first"])
    assert files(folder).items() > files(source).items()
    assert (folder / "01_mine.py").read_text() == "my answer"


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: record.unlink(),
        lambda record: record.write_bytes(b"\xff\x00{"),
        lambda record: record.write_text("[]"),
        lambda record: record.write_text('{"format": 1, "files": 3}'),
        lambda record: record.write_text(record.read_text().replace('"format": 1', '"format": 2')),
    ],
)
def test_without_a_readable_record_nothing_is_overwritten(source, folder, damage):
    damage(folder / RECORD)
    before = files(folder)
    publish(source, "01_first", "new")
    for _ in range(2):
        assert update_copy(source, folder) == Changes(unknown=["01_first"])
    assert files(folder) == before


@pytest.mark.parametrize("name", ["01_first", "02_second"])
@pytest.mark.parametrize("stop_at", [".ipynb", ".py", ".json"])
def test_the_next_run_finishes_an_interrupted_one(source, folder, monkeypatch, name, stop_at):
    publish(source, name, "new")
    replace = Path.replace

    def interrupted(draft, target):
        if target.suffix == stop_at:
            raise KeyboardInterrupt
        return replace(draft, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupted)
        update_copy(source, folder)
    update_copy(source, folder)
    assert files(folder) == files(source)
    publish(source, name, "newer still")
    assert update_copy(source, folder) == Changes(updated=[name])


def test_opening_the_originals_changes_nothing(source):
    before = files(source)
    assert update_copy(source, source / ".." / source.name) == Changes()
    assert files(source) == before and not (source / RECORD).exists()
