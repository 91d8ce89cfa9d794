import gc
from base64 import b64decode
from io import BytesIO

import ipywidgets
import numpy as np
import pytest
from PIL import Image

from tests.sweep import pixel
from widgets import Choice, Click, Drag, LogSlider, NewSample, Scene, Slider, explorer, plots
from widgets.host import live, view
from widgets.host.parts import make
from widgets.host.pointer import Pointer
from widgets.host.view import View
from widgets.plots import canvas


@explorer(
    stage=lambda fig: plots.panel(fig.subplots(), "x", "y", (0, 10), (0, 10)),
    size=(4, 2),
    n=Slider("steps n", 0, 30, start=4),
    label=Choice("label", {"Latin": "a", "unassigned": "\U000f0000"}),
    seed=NewSample(),
    points=Drag("Drag.", lambda seed: [[1 + seed, 1], [8, 8]], snap=1),
    clicks=Click("Click.", 0, on=lambda value: value + 1),
    presets={"Long": {"n": 20, "step": -1}},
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


def slider(shown, name):
    return shown.inputs[name].box.children[1]


@pytest.fixture
def shown():
    made = View(probe())
    made.refresh()
    yield made
    made.close()


@pytest.fixture
def published(monkeypatch):
    outputs = []
    monkeypatch.setattr(
        live, "display", lambda data, metadata, raw: outputs.append((data, metadata))
    )
    yield outputs
    live.release(None)


def test_the_step_stays_put_or_stays_last(shown):
    shown.stepper.slider.value = 2
    slider(shown, "n").value = 9
    assert shown.text == "Step 2 of 9."
    shown.stepper.slider.value = 9
    slider(shown, "n").value = 12
    assert shown.text == "Step 12 of 12." and shown.stepper.slider.value == 12


def test_an_error_is_a_message_and_the_explorer_recovers(shown):
    slider(shown, "n").value = 0
    assert "there are &lt;no&gt; steps" in shown.caption.value
    slider(shown, "n").value = 3
    assert shown.error is None and shown.text == "Step 0 of 3."


def test_frames_are_sharp_and_leave_nothing_behind(shown):
    ax = shown.session.canvas.axes
    artists = len(ax.get_children())
    for n in range(1, 15):
        slider(shown, "n").value = n
    kind, _, picture = bytes(shown.image.value).partition(b",")
    assert kind == b"data:image/jpeg;base64"
    assert Image.open(BytesIO(b64decode(picture))).size == (800, 400)
    assert len(ax.get_children()) == artists
    assert len(shown.session.canvas._backgrounds) == canvas.BACKGROUNDS


def test_closing_leaves_no_widget_open():
    def open_widgets():
        gc.collect()
        return sum(
            isinstance(o, ipywidgets.Widget) and o.comm is not None for o in gc.get_objects()
        )

    View(probe()).close()  # makes the layouts and styles that all explorers share
    before = open_widgets()
    View(probe()).close()
    assert open_widgets() == before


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
    view.show(probe(n=7, step=3))
    ((data, metadata),) = published
    assert data["text/plain"] == metadata["image/png"]["alt"] == "What is drawn?\nStep 3 of 7."
    assert data["image/png"].startswith("iVBOR") and metadata["workbook"] == {}


def test_a_bad_start_says_what_is_allowed(published):
    view.show(probe(n=99))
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
