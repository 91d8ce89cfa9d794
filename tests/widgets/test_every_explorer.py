"""Draw every explorer at each control's ends, every choice and preset, first and last step."""

import re
from zlib import crc32

import numpy as np
import pytest

from tests.sweep import flaws, members, modules, states
from widgets import Click
from widgets.host.explorer import Explorer
from widgets.host.pointer import Pointer


def look(session, label):
    with session.canvas.frame(session.draw) as caption:
        assert not flaws(session.canvas), label
    assert caption.strip(), label
    assert not re.search(r"\bnan\b|\binf\b|np\.|[-−]0\.0+(?!\d)", caption), (label, caption)
    return crc32(session.canvas.agg.buffer_rgba())


def check_targets(session):
    """Each target is in its own panel, and most of them lie on something drawn."""
    for click in (c for c in session.controls.values() if isinstance(c, Click)):
        assert click.targets or click.on is Click.on, "a Click with its own `on` needs `targets`"
    spots, pixels = Pointer(session).targets(), np.asarray(session.canvas.image())[::-1]
    inked = 0
    for spot in spots:
        assert session.canvas.figure.axes[spot.target.panel].bbox.padded(1).contains(*spot.centre)
        left, bottom, right, top = spot.box.padded(12).extents.clip(0).astype(int)
        inked += pixels[bottom:top, left:right].min() < 250
    assert 2 * inked >= len(spots)


@pytest.mark.parametrize("module", modules("widgets.explorers"))
def test_every_control_changes_the_picture_and_leaves_no_trace(module, subtests):
    for name, explorer in members(f"widgets.explorers.{module}", Explorer).items():
        with subtests.test(name):
            assert "?" in explorer.question
            session, pictures = explorer(), {}
            for control, label in states(session):
                pictures.setdefault(control, set()).add(look(session, label))
            start = pictures.pop(None)
            assert {*session.controls} <= {*pictures}
            assert not [control for control, seen in pictures.items() if seen == start]
            session.reset()
            assert {look(session, "the start again")} == start
            check_targets(session)
            session.canvas = session.new_canvas(width=280)
            look(session, "on a phone")
            check_targets(session)


def test_every_prediction_has_an_id_of_its_own_and_a_start_that_can_be_drawn():
    asked = {
        (explorer, name)
        for module in modules("widgets.explorers")
        for explorer in members(f"widgets.explorers.{module}", Explorer).values()
        for name in explorer.predictions
    }
    assert len({name for _, name in asked}) == len(asked) > 0
    for explorer, name in asked:
        look(explorer(predict=name), name)
