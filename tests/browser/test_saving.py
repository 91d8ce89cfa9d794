"""A notebook opens with no pop-up, saves alone and without live widgets, and takes updates."""

import nbformat
from playwright.sync_api import expect

from tests.workbook.folders import publish, texts
from workbook.cli import main
from workbook.folder import update_folder
from workbook.report import Outcome
from workbook.saving import WIDGET_VIEW

LECTURE = f'''\
# %% [markdown]
# # A small lecture
#
# [The next one](91_next.ipynb)

# %%
import ipywidgets

view = {{"model_id": ipywidgets.Button(description="Ours").model_id, "version_major": 2}}
data = {{"text/plain": "The saved caption", "{WIDGET_VIEW}": view}}
display(data, metadata={{"workbook": {{}}}}, raw=True)
'''
NEXT = """\
# %%
import ipywidgets

ipywidgets.Button(description="Theirs")
"""


def saved_data(path):
    return nbformat.read(path, as_version=4).cells[-1].outputs[0].data


def test_run_save_and_reopen(lab, tmp_path):
    ours, theirs = lab.server.folder / "90_small.py", lab.server.folder / "91_next.py"
    ours.write_text(LECTURE)
    theirs.write_text(NEXT)
    assert main(["build", str(ours), str(theirs)]) == 0
    theirs.write_text("an_unrelated_script = True")  # and newer than the notebook
    ours.unlink()

    lab.open("90_small.ipynb")
    lab.notebook.get_by_text("Start lecture").click()
    lab.cell("Ours").get_by_role("button", name="Ours").wait_for()
    lab.save()
    assert saved_data(ours.with_suffix(".ipynb")) == {"text/plain": "The saved caption"}
    assert not ours.exists()
    expect(lab.popups).to_have_count(0)

    lab.reopen()
    expect(lab.cell("Ours").locator(".jp-OutputArea-output")).to_have_text("The saved caption")
    lab.page.screenshot(path=tmp_path / "reopened.png")

    lab.notebook.get_by_role("link", name="The next one").click()
    lab.wait_for_kernel("91_next.ipynb")
    lab.cell("Theirs").locator(".cm-content").click()
    lab.page.keyboard.press("ControlOrMeta+Home")
    lab.page.keyboard.type("# My note\n")
    lab.run_all()
    lab.save()
    assert WIDGET_VIEW in saved_data(theirs.with_suffix(".ipynb"))
    assert texts(theirs.with_suffix(".ipynb"))[0].startswith("# My note\n")
    assert theirs.read_text() == "an_unrelated_script = True"
    expect(lab.popups).to_have_count(0)


def test_an_answer_typed_today_is_there_after_an_update(lab, tmp_path, monkeypatch):
    ours, mine = tmp_path / "92_task.ipynb", lab.server.folder / "92_task.ipynb"
    task = "# practice.task.check(answer)\nanswer = 4"
    publish(ours, "The old text has a slip.", task)
    update_folder(tmp_path, mine.parent)
    lab.open(mine.name)
    lab.cell("answer").locator(".cm-content").click()
    lab.page.keyboard.press("ControlOrMeta+End")
    lab.page.keyboard.type("2")
    lab.run_all()
    lab.save()

    publish(ours, task, "The new text has no slip.")
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(lab.server.log.with_name("runtime")))
    saved = mine.read_bytes()
    assert set(update_folder(tmp_path, mine.parent).names) == {Outcome.OPEN}
    assert mine.read_bytes() == saved
    lab.shut_down_kernel()
    assert set(update_folder(tmp_path, mine.parent).names) == {Outcome.MERGED}
    lab.open(mine.name)
    expect(lab.notebook.locator(".jp-Cell")).to_contain_text(["answer = 42", "has no slip"])
    expect(lab.popups).to_have_count(0)
