"""Every explorer that can be clicked or dragged, by mouse, by finger and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAPTOP, Lab
from tests.browser.explorers import Shown, run_notebook
from tests.sweep import members, modules, pixel
from widgets import Click
from widgets.host.explorer import Explorer
from widgets.host.pointer import Pointer
from widgets.text import plain

expect.set_options(timeout=30_000)

PROBE = '''
from widgets import Click, Drag, Scene, Target, explorer, plots

@explorer(
    stage=lambda fig: plots.board(fig.subplots(), (0, 10), (0, 10)),
    X=Drag("Drag.", [[2, 2], [8, 8]], snap=1),
    flips=Click("Flip.", 0, lambda value: value + 1, targets=lambda X: [Target(*x) for x in X]),
)
def probe(X, flips):
    """Where are the points?"""
    return Scene(lambda ax: ax.plot(*X.T, "o") and f"{X.astype(int).tolist()} {flips}")

probe()
'''


@pytest.fixture
def tablet(browser, server):
    with browser.new_context(viewport=LAPTOP, has_touch=True) as context:
        yield Lab(context.new_page(), server)


def test_a_point_is_dragged_and_flipped_by_mouse_finger_and_keyboard(tablet):
    run_notebook(tablet, "points.ipynb", PROBE)
    shown, page = Shown(tablet, "probe()"), tablet.page
    exec(PROBE, names := {})
    session = names["probe"]()
    session.render()
    shown.settled()

    def place(*point):
        return shown.place(session, 0, point)

    page.mouse.move(*place(2, 2))
    page.mouse.down()
    page.mouse.move(*place(7, 4), steps=30)
    expect(shown.caption).to_have_text("[[7, 4], [8, 8]] 0")  # with the button still down
    page.mouse.up()
    page.mouse.click(*place(3, 8))
    page.mouse.click(*place(7, 4))
    expect(shown.caption).to_have_text("[[7, 4], [8, 8]] 1")

    screen = page.context.new_cdp_session(page)
    stroke = [("touchStart", place(8, 8)), *(("touchMove", place(x, x)) for x in (7, 5, 3))]
    for kind, (x, y) in stroke:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(shown.caption).to_have_text("[[7, 4], [3, 3]] 1")
    page.touchscreen.tap(*place(3, 3))
    expect(shown.caption).to_have_text("[[7, 4], [3, 3]] 2")

    shown.cell.get_by_role("button", name="Full screen").focus()
    for key in ("Tab", "ArrowUp", "Space", "ArrowLeft", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(shown.caption).to_have_text("[[7, 5], [2, 2]] 3")
    mark = shown.cell.locator(".workbook-mark")
    expect(mark).to_be_visible()
    box = mark.bounding_box()
    centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert centre == pytest.approx(place(2, 2), abs=2)


def test_every_explorer_with_a_click_answers_a_tap_on_a_visible_target(tablet, subtests):
    clickable = {
        f"explorers.{module}.{name}()": (module, explorer())
        for module in modules("widgets.explorers")
        for name, explorer in members(f"widgets.explorers.{module}", Explorer).items()
        if any(isinstance(control, Click) for control in explorer().controls.values())
    }
    cells = [f"import widgets.explorers.{m}\nwidgets.{call}" for call, (m, _) in clickable.items()]
    run_notebook(tablet, "clicks.ipynb", *cells)
    for call, (_, session) in clickable.items():
        with subtests.test(call):
            session.render()
            shown, pointer = Shown(tablet, call), Pointer(session)
            spots = pointer.targets() or pointer.stops()
            target, before = spots[len(spots) // 2].target, shown.settled()
            tablet.page.touchscreen.tap(*shown.place(session, target.panel, (target.x, target.y)))
            at = pixel(session, target.panel, (target.x, target.y))
            pointer.press(*at)
            pointer.release(*at)
            assert shown.settled() != before
            expected = plain(session.render()).replace("_", "").replace("^", "")
            assert shown.caption.text_content().replace("_", "") == expected.replace("\n", "")
