"""A student's path through real JupyterLab: run, slide, step, type, predict, save, reopen."""

import re

from playwright.sync_api import expect

from tests.browser.driver import PANEL
from tests.browser.explorers import Shown, run_notebook
from widgets.practice.drills.perceptron import pla_drill

expect.set_options(timeout=30_000)

PROBE = '''
import time
from widgets import LogSlider, Prediction, Scene, Slider, explorer, plots, progress

@explorer(
    stage=lambda fig: [plots.panel(ax, "x", "y") for ax in fig.subplots(1, 2)],
    N=LogSlider("a long label for N", 10, 10**7, start=10),
    parts=Slider("parts", 0, 2, start=1),
    predictions=[Prediction("p", "Up or down?", {"Up": "It rises.", "Down": "Look again."}, "Up")],
)
def probe(N, parts):
    """What is shown?"""
    if parts == 0:
        raise ValueError("<b>no parts</b>")
    if parts == 2:
        for _ in progress(range(3)):
            time.sleep(0.5)
    return Scene(lambda axes, t: f"N is {N} at step {t}.", steps=3)
'''
PAINTINGS = """picture => {
    window.paintings = [];
    picture.addEventListener("workbook-frame", ({detail}) =>
        paintings.push([detail.state.step, performance.now()]));
}"""
CUT_LABELS = """root => [...root.querySelectorAll("button, .widget-readout, .widget-html-content")]
    .filter(part => part.scrollWidth > part.clientWidth + 1
        || part.getBoundingClientRect().right > root.getBoundingClientRect().right + 1)
    .map(part => part.textContent)"""
COUNTING = """
import gc, ipywidgets, matplotlib.figure
gc.collect()
kinds = ipywidgets.Widget, matplotlib.figure.Figure
alive = [sum(isinstance(o, kind) for o in gc.get_objects()) for kind in kinds]
print("alive", alive)
"""


def test_a_lecture_from_run_all_to_reopening(lab):
    lab.open("02_perceptron.ipynb")
    lab.run_all()
    expect(lab.popups).to_have_count(0)

    shown = Shown(lab, "explore.line_from_weights(")
    before = shown.settled(), shown.caption.inner_text(), shown.picture.bounding_box()
    shown.cell.get_by_role("slider").first.press("ArrowRight")
    assert shown.settled() != before[0] and shown.caption.inner_text() != before[1]
    assert shown.picture.bounding_box() == before[2]
    assert shown.picture.locator("canvas").evaluate("c => c.width / c.clientWidth") >= 2

    cell = lab.cell("practice.questions")
    cell.get_by_text("It stays the same").click()
    expect(cell.get_by_text("are what they were")).to_be_visible()

    cell = lab.cell("practice.one_update")
    cell.locator(".cm-content").press("ControlOrMeta+a")
    lab.page.keyboard.insert_text("practice.one_update.check([2, 5, 1])")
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
    picture = lab.cell("explore.pla_updates(").locator(".jp-RenderedImage img")
    expect(picture).to_be_visible()
    expect(lab.cell("drills.pla_drill()")).to_contain_text("Run PLA from")
    expect(lab.cell("practice.one_update")).to_contain_text("You added x.")
    expect(lab.notebook).not_to_contain_text("model not found")
    assert "widget-view" not in (lab.server.folder / "02_perceptron.ipynb").read_text("utf-8")


def test_stepping_typing_errors_and_every_size_of_screen(lab):
    run_notebook(lab, "controls.ipynb", PROBE, "probe()")
    lab.save()
    lab.open("controls.ipynb")  # the kernel lives on, and the page must fetch its shared layouts
    lab.run_all()
    shown = Shown(lab, "probe()")
    for label, step in (("Next", 1), ("Next", 2), ("Next", 2), ("Back", 1)):
        shown.cell.get_by_role("button", name=label).press("Enter")
        expect(shown.caption).to_have_text(f"N is 10 at step {step}.")
    shown.type("step", "2")
    expect(shown.caption).to_have_text("N is 10 at step 2.")
    shown.picture.evaluate(PAINTINGS)
    shown.press("Play")
    lab.page.wait_for_function("paintings.length == 3")
    steps, times = zip(*lab.page.evaluate("paintings"), strict=True)
    assert steps == (0, 1, 2) and times[1] - times[0] > 600  # Play's own interval is 700 ms
    expect(shown.cell.get_by_role("button", name="Play")).to_be_visible()

    shown.type("N", "1,234,567")
    expect(shown.caption).to_have_text("N is 1234567 at step 2.")
    shown.type("N", "3")
    expect(shown.note).to_contain_text("type a number from 10 to 10,000,000")
    expect(shown.readout("N")).to_have_text("1,234,567")

    lab.page.evaluate(f"{PANEL}.sessionContext.session.kernel.reconnect()")  # as after a sleep
    lab.page.wait_for_timeout(1000)
    shown.press("Back")
    expect(shown.caption).to_have_text("N is 1234567 at step 1.")

    explorer = shown.cell.locator(".workbook-explorer")
    for width in (800, 390):
        if width == 390 and lab.page.locator("#filebrowser").is_visible():
            lab.command("application:toggle-left-area")
        lab.page.set_viewport_size({"width": width, "height": 800})
        shown.picture.scroll_into_view_if_needed()
        expect(shown.picture).to_have_attribute("data-state", re.compile(r'"width":[1-9]'))
        shown.settled()
        box = shown.picture.bounding_box()
        assert box["height"] > box["width"] and box["x"] + box["width"] <= width
        assert shown.picture.locator("canvas").evaluate("c => c.clientWidth / c.width") > 0.39
        assert explorer.evaluate(CUT_LABELS) == []
    lab.page.set_viewport_size({"width": 1920, "height": 1080})
    shown.press("Full screen")
    lab.page.wait_for_function(
        "picture => picture.clientWidth > 1400", arg=shown.picture.element_handle()
    )
    expect(shown.caption).to_be_in_viewport(ratio=0.9)
    shown.press("Reset")
    expect(shown.readout("N")).to_have_text("10")
    shown.press("Leave full screen")

    shown.slider("parts").press("ArrowLeft")
    expect(shown.caption).to_have_text("This cannot be drawn: <b>no parts</b>")
    shown.slider("parts").press("End")
    expect(shown.cell.locator("progress")).to_be_visible()
    expect(shown.caption).to_have_text("N is 10 at step 0.")
    expect(shown.cell.locator("progress")).to_be_hidden()


def test_predicting_rerunning_undoing_a_cut_and_losing_the_kernel(lab):
    run_notebook(lab, "life.ipynb", PROBE, 'probe(predict="p")', "probe(N=20)", COUNTING)
    alive = re.search(r"alive \[\d+, \d+\]", lab.cell("gc.collect").inner_text())[0]
    lab.run_all()
    expect(lab.cell("gc.collect")).to_contain_text(alive)

    shown = Shown(lab, 'predict="p"')
    expect(shown.cell.get_by_text("Up or down?")).to_be_visible()
    expect(shown.caption).to_be_hidden()
    shown.press("Down")
    expect(shown.cell.get_by_text("Look again.")).to_be_visible()
    shown.press("Next")
    expect(shown.caption).to_have_text("N is 10 at step 1.")

    lab.cell("probe(N=20)")
    lab.command("notebook:cut-cell")
    lab.cell("gc.collect")
    lab.command("notebook:run-cell")
    lab.command("notebook:undo-cell-action")
    shown = Shown(lab, "probe(N=20)")
    shown.type("N", "21")
    expect(shown.caption).to_have_text("N is 21 at step 0.")

    lab.shut_down_kernel()
    words = shown.cell.locator(".workbook-gone").evaluate(
        "e => getComputedStyle(e, '::before').content"
    )
    assert "Start lecture" in words
    lab.save()
    lab.open("life.ipynb")
    cell = lab.cell('predict="p"')
    expect(cell.get_by_text("It rises.")).to_be_hidden()
    cell.locator("summary").first.click()
    expect(cell.get_by_text("It rises.")).to_be_visible()
    expect(lab.notebook).not_to_contain_text("model not found")
