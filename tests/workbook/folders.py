"""Small notebooks, and folders as the released versions made them."""

import io
import json
import subprocess
import sys
import tarfile
from pathlib import Path

import nbformat

from workbook.cells import give_lasting_ids, text_of
from workbook.kernel import KERNELSPEC

ROOT = Path(__file__).parents[2]
RELEASES = {"0.1.0": "e1bf432", "0.2.0": "24bc622"}


def cell(text, id=None):
    """Text that starts with a capital letter is prose, and all else is code."""
    make = nbformat.v4.new_markdown_cell if text[:1].isupper() else nbformat.v4.new_code_cell
    return dict(make(text)) | ({"id": id} if id else {})


def read(path):
    return json.loads(path.read_bytes())


def write(path, notebook):
    path.write_text(json.dumps(notebook), encoding="utf-8")


def texts(path):
    nbformat.validate(read(path))
    return [text_of(each) for each in read(path)["cells"]]


def publish(path, *sources):
    """Release a version of a lecture, with ids as `workbook build` gives them."""
    cells = [cell(text) for text in sources]
    give_lasting_ids(cells, read(path)["cells"] if path.exists() else [])
    write(
        path,
        {
            "cells": cells,
            "metadata": {"kernelspec": KERNELSPEC},
            "nbformat": 4,
            "nbformat_minor": 5,
        },
    )


def edit(path, old, new):
    notebook = read(path)
    (found,) = [each for each in notebook["cells"] if old in text_of(each)]
    found["source"] = text_of(found).replace(old, new)
    write(path, notebook)


def insert(path, position, text):
    notebook = read(path)
    notebook["cells"].insert(position, cell(text))
    write(path, notebook)


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def released_folder(release, home):
    """A student's folder, made by that release's own code from the repository's history."""
    words = ["git", "archive", RELEASES[release], "workbook", "lectures"]
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(words, cwd=ROOT))) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (home / member.name).parent.mkdir(parents=True, exist_ok=True)
            (home / member.name).write_bytes(archive.extractfile(member).read())
    copy = "from workbook.copies import *; update_copy(Path('lectures'), Path('mine'))"
    subprocess.run([sys.executable, "-c", copy], cwd=home, check=True)
    return home / "mine"
