"""Frames drawn ahead, over a slow link: they are never for other values, and never in the way."""

import random
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.explorers import Shown, run_notebook
from tests.browser.relay import relayed

expect.set_options(timeout=30_000)

# The picture's colour and the caption both give the values. The number of steps depends on `a`.
PROBE = '''
import time
from pathlib import Path
from widgets import Choice, Click, NewSample, Scene, Slider, explorer, plots

drawn, gate = [], Path("gate")

@explorer(
    stage=lambda fig: plots.board(fig.subplots()),
    size=(4, 1),
    a=Slider("a", 0, 9, start=4),
    b=Choice("b", {"zero": 0, "one": 1, "two": 2}),
    seed=NewSample(),
    clicks=Click("Click.", lambda b: 0, on=lambda value: value + 1),
    presets={"Far": {"a": 8, "step": -1}},
)
def probe(a, b, seed, clicks):
    """Do they agree?"""
    def draw(ax, t):
        drawn.append(t)
        if gate.exists():
            Path("waiting").touch()
            while gate.exists():
                time.sleep(0.01)
        ax.fill([0, 1, 1, 0], [0, 0, 1, 1], color=(a / 12, b / 12, t / 12))
        return f"{a} {b} {t} {seed} {clicks}"
    return Scene(draw, steps=a + 2, first=1)

probe()
'''
WATCH = """picture => {
    window.paintings = [];
    const canvas = picture.querySelector("canvas");
    const caption = picture.closest(".workbook-output").querySelector(".workbook-caption");
    picture.addEventListener("workbook-frame", () => {
        const colour = [...canvas.getContext("2d").getImageData(400, 100, 1, 1).data].slice(0, 3);
        paintings.push([colour.map(level => Math.round(level * 12 / 255)), caption.textContent]);
    });
}"""
BURST = """async (root, moves) => {
    for (const [selector, key, pause] of moves) {
        const part = root.querySelector(selector), {x, y} = part.getBoundingClientRect();
        const event = {key, bubbles: true, isPrimary: true, pointerType: "mouse"};
        if (key == "point") {
            const at = {clientX: x + 200, clientY: y + 50};
            part.dispatchEvent(new PointerEvent("pointerdown", {...event, ...at}));
        } else key ? part.dispatchEvent(new KeyboardEvent("keydown", event)) : part.click();
        await new Promise(resolve => setTimeout(resolve, pause));
    }
}"""


class Reader:
    """Makes random moves, and works out by itself where they lead."""

    def __init__(self):
        self.random = random.Random(0)
        self.reset()

    def reset(self, a=4, step=0):
        self.a, self.b, self.wanted, self.seed, self.clicks = a, 0, step, 0, 0

    @property
    def step(self):
        return self.a + 1 if self.wanted == -1 else min(self.wanted, self.a + 1)

    def move(self, kind):
        way = self.random.choice((-1, 1))
        key = "ArrowRight" if way == 1 else "ArrowLeft"
        if kind == "a":
            self.a = min(9, max(0, self.a + way))
            return ".workbook-for-a [role=slider]", key
        if kind == "step":
            step = max(0, self.step + way)
            self.wanted = -1 if step > self.a else step
            return ".workbook-next" if way == 1 else ".workbook-back", ""
        if kind == "b":
            self.b, self.clicks = (self.b + way) % 3, 0
            return f".workbook-for-b button:nth-child({self.b + 1})", ""
        if kind == "seed":
            self.seed += 1
            return ".workbook-for-seed", ""
        if kind == "click":
            self.clicks += 1
            return ".workbook-picture", "point"
        self.reset(*((8, -1) if way == 1 else ()))
        return f".workbook-preset-{int(way == -1)}", ""

    def burst(self, kinds):
        chosen = self.random.choices(kinds, k=self.random.randint(1, 12))
        return [(*self.move(kind), self.random.choice((0, 0, 10, 40, 120))) for kind in chosen]


@pytest.fixture
def far(lab):
    with relayed(lab.server) as server:
        lab.server = server
        yield lab
        lab.page.close()


def test_picture_caption_and_controls_agree_after_random_bursts(far):
    run_notebook(far, "bursts.ipynb", PROBE)
    shown, reader = Shown(far, "probe()"), Reader()
    root = shown.cell.locator(".workbook-explorer")
    root.scroll_into_view_if_needed()
    shown.settled()
    shown.picture.evaluate(WATCH)
    for number in range(24):
        # What Back and Next do depends on the number of steps, which only a frame can tell.
        kinds = ["b", "seed", "click", *[["a"] * 5 + ["preset"], ["step"] * 5][number % 2]]
        root.evaluate(BURST, reader.burst(kinds))
        shown.settled()
        values = reader.a, reader.b, reader.step, reader.seed, reader.clicks
        assert shown.caption.inner_text() == " ".join(map(str, values))
        assert root.locator(".widget-readout").all_inner_texts() == [
            f"{reader.a}",
            f"{reader.step + 1}",
        ]
        assert (
            root.locator(".workbook-for-b .mod-active").inner_text().strip()
            == ("zero", "one", "two")[reader.b]
        )
        handle = [
            float(shown.slider("step").get_attribute(f"aria-value{end}"))
            for end in ("min", "now", "max")
        ]
        assert handle == [1, reader.step + 1, reader.a + 2]

    for _ in range(12):  # now with every control in one burst, wherever that leads
        root.evaluate(BURST, reader.burst(["a", "a", "step", "step", "b", "click", "preset"]))
        shown.settled()
        a, _, step, *_ = map(int, shown.caption.inner_text().split())
        assert root.locator(".widget-readout").all_inner_texts() == [f"{a}", f"{step + 1}"]
        assert float(shown.slider("step").get_attribute("aria-valuemax")) == a + 2

    paintings = far.page.evaluate("paintings")
    assert len(paintings) > 36
    assert all(colour == [*map(int, caption.split()[:3])] for colour, caption in paintings)


def test_drawing_ahead_serves_a_busy_kernel_gives_way_to_a_cell_and_stops(lab):
    run_notebook(lab, "ahead.ipynb", PROBE)
    shown, folder = Shown(lab, "probe()"), lab.server.folder
    picture = shown.picture.element_handle()

    def run(code):
        lab.page.evaluate(
            """code => {
                const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = {code: "", user_expressions: {answer: code}};
                window.answer = kernel.requestExecute(request).done;
            }""",
            code,
        )

    def answer():
        reply = lab.page.evaluate("answer")["content"]["user_expressions"]["answer"]
        return int(reply["data"]["text/plain"])

    # The start, all other stops of `a`, two steps, two choices and a new sample.
    shown.slider("a").hover()
    lab.page.wait_for_function("picture => picture.memory().frames == 15", arg=picture)
    lab.page.wait_for_timeout(500)
    run("len(drawn)")
    assert answer() == 15

    (folder / "gate").touch()  # the kernel now stops in the middle of its next frame
    shown.slider("a").press("End")
    while not (folder / "waiting").exists():
        time.sleep(0.05)
    shown.slider("a").press("Home")
    expect(shown.caption).to_have_text(re.compile("^0 0 0"))
    run("len(drawn)")
    lab.page.wait_for_timeout(1000)  # for the request to reach the kernel
    (folder / "gate").unlink()
    assert answer() == 16
