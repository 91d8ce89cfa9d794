"""What lecture 5 says that the reader will see."""

from math import comb

import numpy as np
import pytest

from mlcore import dichotomies_of, hoeffding_bound
from tests.lectures.reading import cells
from widgets.explorers import training_versus_testing as explore
from widgets.plots.labellings import chord, on_circle
from widgets.worked import training_versus_testing as worked


@pytest.mark.parametrize("seed", range(3))
def test_the_chance_of_bad_data_levels_off_while_the_sum_doubles(seed):
    some, total = explore.bad_chances(0.12, seed).T
    assert some[-1] < 1.2 * some[-2] and total[-1] > 1.8 * total[-2]
    assert total[-1] > 15 * some[-1]
    assert np.all(some <= total) and np.all(total < hoeffding_bound(100, 0.12, explore.RAYS))


def test_the_layouts_give_the_counts_in_the_text():
    assert [len(dichotomies_of("lines", on_circle(N))) for N in range(1, 6)] == [2, 4, 8, 14, 22]
    session = explore.labellings_in_the_plane()
    for preset, found in zip(session.explorer.presets.values(), (6, 14, 14), strict=True):
        session.reset(preset)
        assert f"give {found} of" in session.render()
    assert dichotomies_of("convex sets", on_circle(5)).shattered
    assert not dichotomies_of("convex sets", [[0, 0], *on_circle(5)[1:]]).shattered


def test_each_drawn_line_is_its_witness():
    for y, w in dichotomies_of("lines", on_circle(4)).witnesses.items():
        assert len(chord(w)) == 2 or len(set(y)) == 1
        assert w[0] + chord(w) @ w[1:] == pytest.approx(0)


def test_on_a_line_only_repeats_change_the_count():
    session = explore.labellings_on_a_line(X=[[0.9, 0], [-0.2, 0.5], [0, 0]])
    assert "give 4 of" in session.render()
    session.set(X=[[0.9, 0], [0, 0.5], [0, 0]])
    assert "give 3 of" in session.render()
    rows = cells(worked.dichotomy_working("positive intervals", [1, 2, 3]))[0]
    assert [y for y, h in rows if h == "impossible"] == ["○ × ○"]


def test_the_product_falls_just_when_there_is_a_break_point():
    session = explore.growth_curves(eps=0.05)
    for H, *_, k in cells(worked.growth_table(6))[0][:4]:
        session.set(H=H)
        assert ("below 1" in session.render()) == (k != "none")


def test_the_caption_gives_the_first_size_with_a_product_below_one():
    first = next(N for N in range(1, 999) if 2 * (N * N - N + 2) * np.exp(-0.02 * N) < 1)
    assert explore.growth_curves(H="lines", eps=0.1).render().endswith(f"N = {first}.")


def test_the_answers_to_the_predictions():
    one = sum(comb(100, k) for k in range(101) if abs(k - 50) > 12) / 2**100
    assert 1 / one == pytest.approx(80, rel=0.05)
    assert 1 / explore.bad_chances(0.12, 0)[-1, 0] == pytest.approx(10, rel=0.25)
    assert "22" in explore.labellings_in_the_plane(predict="lines-on-five").render()
