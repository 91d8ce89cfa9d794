import asyncio
import gc
from io import BytesIO

import ipywidgets
import matplotlib
import numpy as np
import pytest
from PIL import Image

from tests.sweep import pixel
from widgets import (
    Choice,
    Click,
    Drag,
    LogSlider,
    NewSample,
    Prediction,
    Scene,
    Slider,
    Stops,
    Target,
    explorer,
    plots,
    progress,
)
from widgets.host import live, output, prediction
from widgets.host.link import Link
from widgets.host.painter import Painter
from widgets.host.parts import make
from widgets.host.pointer import Pointer
from widgets.host.view import View
from widgets.plots import canvas
from widgets.record.log import Record

GUESS = Prediction(
    "probe-steps",
    "How many <steps>?",
    {"Few": "Count again.", "Many": "There are nine."},
    answer="Many",
    explanation="Each update is one step.",
    start={"n": 9},
)


@explorer(
    stage=lambda fig: plots.panel(fig.subplots(), "x", "y", (0, 10), (0, 10)),
    size=(4, 2),
    n=Slider("steps n", 0, 30, start=4),
    label=Choice("label", {"Latin": "a", "unassigned": "\U000f0000"}),
    seed=NewSample(),
    points=Drag("Drag.", lambda seed: [[1 + seed, 1], [8, 8]], snap=1),
    clicks=Click("Click.", 0, on=lambda value: value + 1),
    presets={"Long": {"n": 20, "step": -1}},
    predictions=[GUESS],
)
def probe(n, label, seed, points, clicks):
    """What is drawn?"""
    if n == 0:
        raise ValueError("there are <no> steps")

    def draw(ax, t):
        ax.plot(*points.T, "o")
        ax.text(5, 5, label)
        ax.set_ylim(0, 6 + n)
        return f"Step {t} of {n}."

    return Scene(draw, steps=n + 1)


@explorer(
    stage=lambda fig: [plots.panel(ax, "x", "y", (0, 10), (0, 10)) for ax in fig.subplots(1, 2)],
    X=Drag("Drag.", [[2, 2], [8, 8]], snap=1),
    flips=Click(
        "Flip.",
        (),
        lambda value, target: (*value, target),
        targets=lambda X: [Target(*x) for x in X],
    ),
    card=Click(
        "Pick.",
        "",
        lambda target: target,
        targets=lambda: [Target(2, 5, (2, 8), 1, "left"), Target(7, 5, (2, 8), 1, "right")],
    ),
    runs=Slider("runs", 0, 3, start=0),
)
def table_top(X, flips, card, runs):
    """What was clicked?"""
    list(progress(range(runs)))
    return Scene(lambda axes: f"{X.tolist()} {flips} {card}")


class Browser:
    """Plays the browser's part: it holds the state, and keeps what the kernel sends."""

    def __init__(self, session):
        self.painter, self.heard, self.seen = Painter(session), [], 0
        self.state = self.painter.start
        self.painter.frame(self.state)
        self.link = Link(self.painter, self.hear)

    def hear(self, message, pictures):
        self.heard.append(message | {"pictures": pictures})

    def at(self, step=None, width=0, **texts):
        step = self.state["step"] if step is None else step
        return {"values": self.state["values"] | texts, "step": step, "width": width}

    def ask(self, state=None, **request):
        self.link.receive({"id": 1, "state": state or self.state, "seen": self.seen, **request})
        reply = self.heard[-1]
        self.seen = reply["sent"]
        self.state = self.at(**reply.get("changes", {}))
        return reply

    def wish(self, *states):
        async def idle():
            self.link.receive({"wishes": states, "seen": self.seen})
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

        asyncio.run(idle())


@pytest.fixture
def browser():
    return Browser(probe())


@pytest.fixture
def published(monkeypatch):
    outputs = []
    monkeypatch.setattr(
        live, "display", lambda data, metadata, raw: outputs.append((data, metadata))
    )
    yield outputs
    live.release(None)


def test_a_frame_says_which_step_it_is_and_how_many_there_are(browser):
    for step, resolved in ((2, 2), (-1, 9), (15, 9)):
        frame = browser.ask(browser.at(step, n="9"))["frame"]
        assert frame["caption"] == f"Step {resolved} of 9."
        assert (frame["state"], frame["last"]) == (browser.at(resolved, n="9"), 9)


def test_an_error_is_a_message_and_the_explorer_recovers(browser):
    assert "there are &lt;no&gt; steps" in browser.ask(browser.at(n="0"))["error"]
    assert browser.ask(browser.at(n="3"))["frame"]["caption"] == "Step 0 of 3."


def test_frames_are_sharp_and_leave_nothing_behind(browser):
    drawn, settings = browser.painter.session.canvas, dict(matplotlib.rcParams.find_all("font"))
    artists = len(drawn.axes.get_children())
    for n in range(1, 15):
        (picture,) = browser.ask(browser.at(n=str(n)))["pictures"]
    assert Image.open(BytesIO(picture)).size == (800, 400)
    assert len(drawn.axes.get_children()) == artists
    assert len(drawn._backgrounds) == canvas.BACKGROUNDS
    assert dict(matplotlib.rcParams.find_all("font")) == settings


def test_few_explorers_keep_a_canvas_and_the_others_draw_the_same_again():
    def canvases():
        gc.collect()
        return sum(isinstance(o, canvas.Canvas) for o in gc.get_objects())

    first = Browser(probe())
    picture = first.ask(first.at(n="25"))["pictures"]
    others = [Browser(probe()) for _ in range(8)]
    before = canvases()
    others += [Browser(probe()) for _ in range(3)]
    assert canvases() == before
    assert first.ask(first.at(n="25"))["pictures"] == picture


def test_drawing_ahead_skips_long_simulations_and_frames_that_are_on_their_way():
    browser = Browser(table_top())
    narrow, long = browser.at(width=320), browser.at(runs="2")
    browser.wish(long, narrow)
    browser.wish(narrow)
    refusal, drawn = browser.heard
    assert refusal["refused"] == long and drawn["frame"]["state"] == narrow
    assert browser.ask(long)["frame"]["state"] == long
    assert [m["progress"] for m in browser.heard if "progress" in m] == [0, 0.5]


def test_a_frame_that_was_lost_on_its_way_is_drawn_again(browser):
    browser.wish(browser.at(n="5"))
    assert "frame" not in browser.ask(browser.at(n="5"))
    assert "frame" in browser.ask(browser.at(n="5"))


def test_a_press_is_read_on_the_picture_that_the_reader_sees(browser):
    at = pixel(browser.painter.session, 0, (8, 8))
    browser.wish(browser.at(n="30"))  # which has other axes
    browser.ask(action=["press", *at])
    assert browser.painter.pointer.held.target.key == 1
    assert browser.ask(action=["release", *at])["changes"] == {}


def test_a_point_is_dragged_or_flipped_and_a_click_far_from_any_target_does_nothing():
    browser = Browser(table_top())

    def stroke(panel, start, end):
        for action, point in (("press", start), ("move", end), ("release", end)):
            browser.ask(action=[action, *pixel(browser.painter.session, panel, point)])
        return browser.painter.frame(browser.state).caption

    assert stroke(0, (8.2, 8), (8.21, 8)) == "[[2.0, 2.0], [8.0, 8.0]] (1,) "
    assert stroke(0, (2, 2), (4, 3)) == "[[4.0, 3.0], [8.0, 8.0]] (1,) "
    assert stroke(1, (7.9, 1.1), (7.9, 1.1)) == "[[4.0, 3.0], [8.0, 8.0]] (1,) right"
    for panel, far in ((0, (2, 8)), (1, (4.5, 5))):
        assert stroke(panel, far, far) == "[[4.0, 3.0], [8.0, 8.0]] (1,) right"


def test_the_keyboard_moves_points_and_steps_through_targets():
    browser = Browser(table_top())
    keys = [["arrow", 1, 0], ["skip", 1], ["arrow", 0, -1], ["enter"], ["skip", 1]]
    for key in (*keys, ["arrow", 1, 0], ["arrow", 1, 0], ["enter"]):
        reply = browser.ask(action=key)
    assert reply["frame"]["caption"] == "[[3.0, 2.0], [8.0, 7.0]] (1,) right"
    left, top, width, height = reply["mark"]
    centre = (left + width / 2) * 1600, (top + height / 2) * 700
    assert centre == pytest.approx(pixel(browser.painter.session, 1, (7, 5)), abs=1)


@pytest.mark.parametrize(
    ("control", "text", "value", "noted"),
    [
        (Slider("N", 5, 100, step=5, start=5), " 37 ", 37, False),
        (Slider("N", 5, 100, start=5), "36.8", 37, True),
        (Slider("w", -1, 1, step=0.1, start=0), "−0.25", -0.25, False),
        (LogSlider("N", 10, 10**7, start=10), "1,234,567", 1_234_567, False),
        (LogSlider("λ", 1e-6, 1.0, start=1), "1.00 × 10⁻⁵", 1e-5, False),
        (Stops("N", (10, 30, 100), start=10), "37", 30, True),
        (Stops("p", (1, 2, np.inf), start=1, show="{:g}".format), "inf", np.inf, False),
    ],
)
def test_a_typed_number_is_applied_or_the_reader_is_told_the_nearest(control, text, value, noted):
    applied, note = control.typed(text)
    assert (applied, bool(note)) == (value, noted)


@pytest.mark.parametrize("text", ["1,000,000", "-1", "", "many", "nan", "0,5", "0,500"])
def test_a_typed_number_that_the_slider_cannot_take_is_refused(text):
    with pytest.raises(ValueError, match="For N, type a number from 0 to 900"):
        Slider("N", 0, 900, start=5).typed(text)


def test_closing_leaves_no_widget_open():
    def open_widgets():
        painter = Painter(probe())
        View(painter, painter.frame(painter.start)).close()
        gc.collect()
        return sum(
            isinstance(o, ipywidgets.Widget) and o.comm is not None for o in gc.get_objects()
        )

    assert open_widgets() == open_widgets()


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ("Few", ["You predicted", "Count again.", "The answer is: <strong>Many"]),
        ("Many", ["Your prediction is right", "There are nine."]),
        (None, ["The answer is: <strong>Many", "There are nine."]),
    ],
)
def test_a_prediction_answers_the_first_choice_and_is_noticed_once(choice, words, tmp_path):
    events = []
    asking = prediction.Asking(GUESS, lambda: events.append("uncovered"))
    asking.record = Record(tmp_path)
    assert "&lt;steps&gt;" in asking.words.value and "one step" not in asking.words.value
    asking.commit(choice)
    asking.commit("Few")
    (noted,) = asking.record.events()
    assert events == ["uncovered"] and noted.item == "prediction/probe-steps"
    assert noted.outcome == {"Few": "wrong", "Many": "right", None: "skipped"}[choice]
    assert all(part in asking.words.value for part in [*words, GUESS.explanation])


def test_a_saved_prediction_folds_its_answers_and_comes_before_the_result(published):
    probe(predict="probe-steps")._ipython_display_()
    (question, _), (result, _) = published
    unfolded = question["text/html"].split("<details>")[0] + question["text/plain"]
    assert "How many" in unfolded and "nine" not in unfolded and "answer is" not in unfolded
    assert question["text/html"].count("<details>") == 2
    assert result["text/plain"].endswith("Step 0 of 9.")


def test_a_prediction_is_asked_only_of_the_picture_that_it_is_about():
    with pytest.raises(ValueError, match="probe-steps"):
        probe(predict="steps")
    with pytest.raises(TypeError, match="takes no settings"):
        probe(predict="probe-steps", n=2)
    with pytest.raises(ValueError, match="its answer among them"):
        Prediction("a", "?", {"Yes": "", "No": ""}, answer="yes")


def test_equal_layouts_are_shared_and_remade_once_closed():
    first, second = (make(ipywidgets.Button, layout={"width": "7px"}) for _ in range(2))
    assert first.layout is second.layout and first.style is second.style
    first.layout.close()
    assert make(ipywidgets.Button, layout={"width": "7px"}).layout.comm is not None


def test_a_drag_snaps_stays_inside_and_restarts_with_a_new_sample():
    session = probe()
    session.render()
    pointer = Pointer(session)
    pointer.press(*pixel(session, 0, (8.1, 7.9)))
    pointer.release(*pixel(session, 0, (99, 3.2)))
    assert session.values["points"].tolist() == [[1, 1], [10, 3]]
    assert not pointer.move(*pixel(session, 0, (5, 5)))
    pointer.press(*pixel(session, 0, (5, 5)))  # near no point, so it is a click
    session.set(n=5)
    assert (session.values["clicks"], session.values["points"][1, 0]) == (1, 10)
    session.set(seed=1)
    assert session.values["points"].tolist() == [[2, 1], [8, 8]]


def test_the_saved_output_has_the_picture_and_its_words(published):
    output.show(probe(n=7, step=3))
    ((data, metadata),) = published
    assert data["text/plain"] == metadata["image/png"]["alt"] == "What is drawn?\nStep 3 of 7."
    assert data["image/png"].startswith("iVBOR") and metadata["workbook"] == {}


def test_a_bad_start_says_what_is_allowed(published):
    output.show(probe(n=99))
    assert "from 0 to 30" in published[0][1]["workbook"]["error"]
    with pytest.raises(TypeError, match="no setting 'm'"):
        probe(m=1)


def test_a_character_with_no_font_gets_one_note():
    assert probe(label="unassigned").render().count(canvas.NO_FONT) == 1


def test_log_sliders_stop_at_round_numbers():
    assert LogSlider("N", 10, 100, start=10).values == [10, 15, 20, 30, 50, 70, 100]
    assert LogSlider("λ", 0.5, 2.0, start=1, zero=True).values == [0, 0.5, 0.7, 1, 1.5, 2]


@pytest.mark.parametrize("w", [(0.2, 1, -2), (0, 0, 1), (5, 1, 1), (0, 0, 0)])
def test_a_halfplane_is_blue_exactly_where_the_score_is_positive(w):
    drawn = canvas.Canvas(lambda fig: plots.board(fig.subplots(), (-1, 1), (-1, 1)), (2, 2))
    drawn.render(lambda ax: plots.halfplane(ax, w))
    for x in np.random.default_rng(0).uniform(-0.9, 0.9, (40, 2)):
        score = w[0] + x @ w[1:]
        px, py = drawn.axes.transData.transform(x)
        red, _, blue, _ = drawn.image().getpixel((int(px), 400 - int(py)))
        assert 0 < abs(score) < 0.1 or (blue > red) == (score > 0)


def test_a_saved_picture_keeps_pale_shading_apart_from_white():
    colors = [(255, 255, 255), (244, 244, 244), (0, 114, 178), (34, 34, 34)]
    stripes = Image.fromarray(np.array([colors], dtype=np.uint8).repeat(50, axis=0))
    saved = Image.open(BytesIO(canvas.png(stripes))).convert("RGB")
    assert np.asarray(saved)[0] == pytest.approx(np.array(colors), abs=2)
    assert saved.getpixel((0, 0)) == colors[0]
