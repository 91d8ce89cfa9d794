"""A student's path through real JupyterLab: run, slide, step, drag, answer, drill, save, reopen."""

import re

import nbformat
from playwright.sync_api import expect

from widgets.explorers.perceptron import pla_updates
from widgets.practice.drills.perceptron import pla_drill
from widgets.text import plain

expect.set_options(timeout=30_000)

DRAGGING = '''
import time
from widgets import Drag, Scene, Slider, explorer, plots, progress

@explorer(
    stage=lambda fig: plots.board(fig.subplots(), (0, 10), (0, 10)),
    at=Drag("Drag the point.", (1, 1), snap=1),
    parts=Slider("parts", 0, 3, start=1),
)
def probe(at, parts):
    """Where is the point?"""
    if parts == 0:
        raise ValueError("<b>no parts</b>")
    for _ in progress(range(parts)):
        time.sleep(0.05 if parts < 3 else 0.6)
    return Scene(lambda ax: ax.plot(*at, "o") and f"At {at[0]:g}, {at[1]:g}.")

probe()
'''
COUNTING = """
import gc, ipywidgets, matplotlib.figure
gc.collect()
kinds = ipywidgets.Widget, matplotlib.figure.Figure
alive = [sum(isinstance(o, kind) for o in gc.get_objects()) for kind in kinds]
print("alive", alive)
"""


def slide(cell, label, key):
    cell.locator(".workbook-control, .workbook-stepper").filter(has_text=label).get_by_role(
        "slider"
    ).press(key)


def test_a_lecture_from_run_all_to_reopening(lab):
    lab.open("02_perceptron.ipynb")
    lab.run_all()
    expect(lab.popups).to_have_count(0)

    cell = lab.cell("explore.line_from_weights()")
    caption, picture = cell.locator(".workbook-caption"), cell.locator("img")
    before = picture.get_attribute("src"), picture.bounding_box()
    slide(cell, "bias", "ArrowRight")
    expect(caption).to_contain_text("w = (0.5, 0.5, 2)")
    assert picture.get_attribute("src") != before[0] and picture.bounding_box() == before[1]
    assert picture.evaluate("img => img.naturalWidth / img.width") >= 2

    cell = lab.cell("explore.pla_updates()")
    caption = cell.locator(".workbook-caption")
    cell.get_by_role("button", name="Next").click()
    expect(caption).to_contain_text("After 3 updates")
    cell.get_by_role("button", name="Back").click()
    expect(caption).to_contain_text("After 2 updates")
    cell.locator(".widget-play button").first.click()
    expect(caption).to_contain_text("PLA stops")
    for _ in range(10):  # the run grows longer, and the picture stays on its last step
        slide(cell, "points N", "ArrowRight")
    expect(cell.locator(".widget-readout").first).to_have_text("70")
    expect(caption).to_have_text(plain(pla_updates(N=70, step=-1).render()))
    lab.page.wait_for_timeout(500)
    expect(caption).to_contain_text("PLA stops")
    cell.get_by_role("button", name="Narrow gap").click()
    expect(cell.locator(".widget-readout").first).to_have_text("100")
    cell.get_by_role("button", name="Reset").click()
    expect(cell.locator(".widget-readout").first).to_have_text("20")
    expect(caption).to_contain_text("After 2 updates")

    cell = lab.cell("practice.questions")
    cell.get_by_text("It stays the same").click()
    expect(cell.get_by_text("are what they were")).to_be_visible()

    cell = lab.cell("practice.one_update")
    cell.locator(".cm-content").fill("practice.one_update.check([2, 5, 1])")
    lab.command("notebook:run-cell")
    expect(cell).to_contain_text("You added x.")
    expect(cell.get_by_text("Hint 2")).to_be_hidden()
    cell.get_by_text("Hint 1").click()
    expect(cell.get_by_text("Hint 2")).to_be_visible()

    cell = lab.cell("drills.pla_drill()")
    fields, feedback = (
        cell.locator(".widget-text input[type=text]"),
        cell.locator(".workbook-feedback"),
    )
    blanks = pla_drill.problem(1).blanks
    for i, blank in enumerate(blanks):
        fields.nth(i).fill(blank.written(blank.answer))
    cell.get_by_role("button", name="Check").click()
    expect(feedback).to_contain_text("Every step is right")
    message, slip = next(iter(blanks[1].mistakes.items()))
    fields.nth(1).fill(blanks[1].written(slip))
    cell.get_by_role("button", name="Check").click()
    expect(feedback).to_contain_text(message)
    cell.get_by_role("button", name="Show working").click()
    expect(cell).to_contain_text("so PLA stops after")
    cell.get_by_role("button", name="New problem").click()
    expect(cell.locator("input[type=number]")).not_to_have_value("1")
    expect(fields.first).to_have_value("")

    lab.save()
    lab.reopen()
    picture = lab.cell("explore.pla_updates()").locator(".jp-RenderedImage img")
    expect(picture).to_be_visible()
    expect(lab.cell("drills.pla_drill()")).to_contain_text("Run PLA from")
    expect(lab.cell("practice.one_update")).to_contain_text("You added x.")
    expect(lab.notebook).not_to_contain_text("model not found")
    assert "widget-view" not in (lab.server.folder / "02_perceptron.ipynb").read_text("utf-8")


def test_new_widgets_work_after_the_page_is_reloaded(lab):
    """The layouts that widgets share were made before the reload, so the page must fetch them."""
    lab.open("00_start_here.ipynb")
    lab.run_all()
    lab.save()
    lab.open("00_start_here.ipynb")  # the kernel lives on
    lab.run_all()
    cell = lab.cell("degree_ladder")
    slide(cell, "degree", "ArrowRight")
    expect(cell.locator(".workbook-caption")).to_contain_text("Degree 2 has")
    expect(cell.locator(".workbook-stepper")).to_be_hidden()


def test_dragging_progress_errors_and_rerunning(lab):
    cells = [nbformat.v4.new_code_cell(source.strip()) for source in (DRAGGING, COUNTING)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.server.folder / "probe.ipynb"
    )
    lab.open("probe.ipynb")
    lab.run_all()
    alive = re.search(r"alive \[\d+, \d+\]", lab.cell("gc.collect").inner_text())[0]

    cell = lab.cell("def probe")
    caption, mouse = cell.locator(".workbook-caption"), lab.page.mouse
    caption.scroll_into_view_if_needed()
    box = cell.locator("img").bounding_box()

    def place(x, y):
        return box["x"] + box["width"] * x / 10, box["y"] + box["height"] * (1 - y / 10)

    mouse.move(*place(2, 2))
    mouse.down()
    expect(caption).to_have_text("At 2, 2.")
    mouse.move(*place(7, 4), steps=30)
    expect(caption).to_have_text("At 7, 4.")  # with the button still down
    mouse.up()
    mouse.move(*place(3, 8), steps=3)

    slide(cell, "parts", "ArrowLeft")
    expect(caption).to_have_text("This cannot be drawn: <b>no parts</b>")
    slide(cell, "parts", "End")
    expect(cell.locator(".workbook-explorer .progress")).to_be_visible()
    expect(caption).to_have_text("At 7, 4.")
    expect(cell.locator(".workbook-explorer .progress")).to_be_hidden()

    lab.run_all()
    lab.run_all()
    expect(lab.cell("gc.collect")).to_contain_text(alive)
    lab.save()
    lab.reopen()
    expect(lab.cell("def probe").locator(".jp-OutputArea-child")).to_have_count(1)
    expect(lab.notebook).not_to_contain_text("model not found")
