"""A pair opens with no pop-up, and saves without the workbook's live widgets."""

import nbformat
from playwright.sync_api import expect

from workbook.cli import main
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

    lab.open("90_small.ipynb")
    lab.run_all()
    lab.cell("Ours").get_by_role("button", name="Ours").wait_for()
    lab.save()
    assert saved_data(ours.with_suffix(".ipynb")) == {"text/plain": "The saved caption"}
    assert ours.read_text() == LECTURE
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
    assert theirs.read_text().startswith("# %%\n# My note\n")
    expect(lab.popups).to_have_count(0)
