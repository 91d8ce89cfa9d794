"""Draw every explorer at each control's ends, every choice and preset, first and last step."""

import re
from zlib import crc32

import pytest

from tests.sweep import flaws, members, modules, states
from widgets.host.explorer import Explorer


def look(session, label):
    with session.canvas.frame(session.draw) as caption:
        assert not flaws(session.canvas), label
    assert caption.strip(), label
    assert not re.search(r"\bnan\b|\binf\b|np\.|[-−]0\.0+(?!\d)", caption), (label, caption)
    return crc32(session.canvas.agg.buffer_rgba())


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
