"""`workbook build`, on tiny lectures."""

import subprocess

import nbformat
import pytest

from tests.browser.driver import WORKBOOK
from workbook.build import find_script
from workbook.errors import CommandError
from workbook.saving import WIDGET_VIEW

LECTURE = f'''\
# %% [markdown]
# # 天氣

# %%
print("one", flush=True)
print("two")

# %%
print("one", flush=True)
print("two")

# %%
view = {{"{WIDGET_VIEW}": {{"model_id": str(id(object()))}}}}
display(view | {{"text/plain": "caption"}}, metadata={{"workbook": {{}}}}, raw=True)
display(view, metadata={{"workbook": {{}}}}, raw=True)
'''


def build(*scripts):
    return subprocess.run([WORKBOOK, "build", *scripts], capture_output=True, encoding="utf-8")


def test_builds_at_the_same_time_give_the_same_bytes(tmp_path):
    scripts = [tmp_path / "01_one.py", tmp_path / "02_two.py"]
    for script in scripts:
        script.write_text(LECTURE, encoding="utf-8")
    with subprocess.Popen([WORKBOOK, "build", scripts[1]]):
        result = build(scripts[0])
    assert (result.stdout, result.stderr) == ("[1/1] 01_one ... written\n", "")
    first, second = (script.with_suffix(".ipynb").read_bytes() for script in scripts)
    assert first == second

    cells = nbformat.reads(first.decode(), as_version=4).cells
    assert len({cell.id for cell in cells}) == 4
    assert [output.text for output in cells[1].outputs] == ["one\ntwo\n"]
    assert [output.data for output in cells[3].outputs] == [{"text/plain": "caption"}]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import warnings; warnings.warn('careful')", "It wrote to stderr"),
        ("display(1, metadata={'workbook': {'error': 'no such row'}})", "error: no such row"),
        ("import os; os._exit(1)", "The kernel died"),
    ],
)
def test_a_failure_names_its_cell_and_keeps_the_old_notebook(tmp_path, code, reason):
    script = tmp_path / "03_broken.py"
    script.write_text(f"# %% [markdown]\n# Title\n\n# %%\n{code}\n")
    script.with_suffix(".ipynb").write_text('{"cells": []}')
    result = build(script)
    assert result.returncode == 1
    assert f"03_broken.py, cell 2 ({code})" in result.stderr and reason in result.stderr
    assert script.with_suffix(".ipynb").read_text() == '{"cells": []}'


def test_a_cell_keeps_its_id_when_it_is_reworded_or_moved(tmp_path):
    def ids(*sources):
        script = tmp_path / "01_one.py"
        script.write_text("".join(f"# %% [markdown]\n# {text}\n\n" for text in sources))
        assert build(script).returncode == 0
        return [cell.id for cell in nbformat.read(script.with_suffix(".ipynb"), 4).cells]

    one, two = ids("A line has two sides.", "PLA stops on separable data.")
    again = ids("PLA always stops on separable data.", "Something new.", "A line has two sides.")
    assert again[::2] == [two, one] and again[1] not in (one, two)


@pytest.mark.parametrize("wanted", ["2", "02", "perceptron", "02_perceptron", "02_perceptron.py"])
def test_ways_to_name_a_lecture(tmp_path, wanted):
    for name in ("02_perceptron.py", "20_bagging.py"):
        (tmp_path / name).touch()
    assert find_script(wanted, tmp_path) == tmp_path / "02_perceptron.py"


def test_an_unknown_lecture_lists_the_known_ones(tmp_path):
    (tmp_path / "02_perceptron.py").touch()
    with pytest.raises(CommandError, match="no lecture '3'.*02_perceptron"):
        find_script("3", tmp_path)
