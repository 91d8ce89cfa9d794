"""What lecture 13 says that the reader will see."""

import numpy as np
import pytest

from mlcore import legendre_curve, legendre_sample, overfit_measure
from tests.lectures.reading import cells
from tests.sweep import pixel
from widgets.explorers import overfitting as explore
from widgets.explorers import overfitting_maps as maps
from widgets.explorers import overfitting_remedies as remedies
from widgets.host.pointer import Pointer
from widgets.worked.overfitting import three_fits, three_points

SEEDS = range(2)


def test_the_three_fits_are_those_of_the_text_and_their_errors_are_integrals():
    sample, x = three_points(), np.linspace(-1, 1, 20_001)
    inside, outside = cells(three_fits())
    for Q, g in enumerate([1 / 6 + 0 * x, 1 / 6 + x, x**2 + x - 0.5]):
        assert np.allclose(legendre_curve(sample.fit(Q), x), g)
        assert outside[Q][-1].endswith(f"= {0.25 + np.mean((g - x) ** 2):.3f}")
    assert [row[-1][-5:] for row in inside] == ["0.889", "0.222", "0.000"]


def test_e_in_only_falls_and_e_out_falls_then_soars_unless_there_are_many_points():
    e_in, e_out = np.swapaxes([explore.ladder(15, 0.25, seed)[1:] for seed in range(12)], 0, 1)
    assert np.all(np.diff(e_in) < 1e-9) and np.all(e_in[:, -1] < 0.25) and np.all(e_out > 0.25)
    assert np.mean(e_out.argmin(axis=1) > 0) > 0.6
    assert np.all(e_out[:, -1] > 3 * e_out.min(axis=1))
    assert all(explore.ladder(200, 0.25, seed)[2][-1] < 0.35 for seed in range(3))


def test_the_opening_figure_of_the_workbook_does_what_its_paragraph_says():
    start = explore.degree_ladder(Q=1).values
    _, e_in, e_out = explore.ladder(start["N"], start["sigma2"], start["seed"])
    assert np.all(np.diff(e_in) < 0)
    assert e_out[1] > 3 * e_out.min() and e_out[-1] > 100 * e_out.min()
    verdicts = [explore.verdict(e_out, Q) for Q in (1, 4, explore.TOP)]
    assert verdicts == ["underfits", "is the best", "overfits"]


def test_a_degree_below_the_best_can_overfit_and_one_above_it_be_harmless():
    verdicts = [explore.verdict(np.array([0.8, 0.5, 2.8, 0.34, 0.35]), Q) for Q in range(5)]
    assert verdicts == ["underfits", "underfits", "overfits", "is the best", "is nearly the best"]


@pytest.mark.parametrize(
    ("N", "sigma2", "Qf", "fraction"), [(15, 0.1, 10, 0.9), (15, 0, 50, 0.97), (15, 0, 10, 0)]
)
def test_how_often_the_parabola_wins(N, sigma2, Qf, fraction):
    sample = legendre_sample(N, sigma2, Qf, runs=500)
    wins = sample.e_out(sample.fit(2)) < sample.e_out(sample.fit(10))
    assert wins.mean() == pytest.approx(fraction, abs=0.06)


def test_learning_curves_close_in_on_each_models_best():
    errors = explore.mean_errors(10, 0)[:, :, explore.NOISES.index(0.25)]
    (in2, out2), (in10, out10) = errors
    assert np.all(in10 < in2) and np.all(out10[:4] > out2[:4]) and np.all(out10[-3:] < out2[-3:])
    assert in2[-1] < 0.547 < out2[-1] < 0.57 and in10[-1] < 0.25 < out10[-1] < 0.28


def test_the_grey_region_ends_where_the_drawn_curves_cross():
    session = explore.learning_curves()
    caption = session.render()
    with session.canvas.frame(session.draw):
        axes = session.canvas.axes
        end = axes[0].patches[0].get_bbox().x1
        g2, g10 = (np.interp(end, *ax.lines[-1].get_data()) for ax in axes)
    assert 60 < end < 80 and g2 == pytest.approx(g10) and f"near N = {end:.0f}" in caption
    assert explore.last_crossing(np.zeros(len(explore.SIZES))) is None
    assert explore.last_crossing(np.ones(len(explore.SIZES))) == 200


def test_deterministic_noise_shrinks_to_nothing_as_the_model_grows():
    sample = legendre_sample(30, 0, 15)
    left = [sample.e_out(sample.best(Q)) for Q in range(16)]
    assert np.all(np.diff(left) < 0) and left[-1] == 0


def test_the_maps_show_the_four_causes():
    noise, target = maps.maps(0)
    assert noise.size + target.size > 1000
    assert np.all(noise[:, 0] > noise[:, -1]) and np.all(target[:, 0] > target[:, -1])
    assert np.all(np.diff(noise, axis=0) > 0)
    assert np.all(target[-1] > target[6]) and np.all(target[6] > target[5])
    assert np.all(target[15] - target[5] > target[-1] - target[-11])
    assert np.all(target[:2] > 0) and np.all(target[4:6, 6:] < 0)


def test_both_maps_agree_with_the_published_ones():
    """Read from the slides of Abu-Mostafa's course. A mean is unsteady, so take a median."""
    published = {
        (115, 0, 0): -0.172,  # N, the height on the map, and which map
        (130, 1, 0): -0.103,
        (130, 2, 0): -0.003,
        (120, 2, 1): 0.009,
        (120, 30, 1): -0.141,
    }
    heights = maps.NOISES, maps.TARGETS
    places = [(side, maps.SIZES.index(N), heights[side].index(y)) for N, y, side in published]
    drawn = [maps.maps(0)[side][row, column] for side, column, row in places]
    settings = np.transpose([maps.setting(cell) for cell in places])
    means = [overfit_measure(*settings, runs=maps.RUNS, seed=seed) for seed in range(5)]
    assert drawn == pytest.approx(means[0])
    assert np.median(means, axis=0) == pytest.approx(list(published.values()), abs=0.03)


def test_a_click_shows_the_cell_under_the_pointer():
    session = maps.overfit_maps()
    for panel, at, said in [
        (0, (114, 0.98), "115, σ² = 1 and"),
        (1, (121, 30.4), "120, σ² = 0.1 and"),
    ]:
        session.render()
        pointer, spot = Pointer(session), pixel(session, panel, at)
        pointer.press(*spot)
        pointer.release(*spot)
        assert f"At N = {said}" in session.render()
    assert maps.setting(session.values["cell"]) == (120, 0.1, 30)


@pytest.mark.parametrize("seed", SEEDS)
def test_g10_usually_wins_yet_rare_disasters_lift_the_mean(seed):
    measures = maps.single_measures(75, seed)
    assert np.mean(measures < 0) == pytest.approx(0.8, abs=0.05)
    assert np.median(measures) == pytest.approx(-0.155, abs=0.025)
    assert measures.mean() > np.median(measures) + 0.1 and measures.max() > 100 * 0.155
    sample = legendre_sample(75, 0.1, 20, runs=maps.EXPERIMENTS, seed=seed)
    assert measures == pytest.approx(sample.e_out(sample.fit(10)) - sample.e_out(sample.fit(2)))
    assert measures.mean() > 0
    x = legendre_sample(75, 0.1, 0, runs=maps.EXPERIMENTS, seed=seed).x
    end_gap = np.maximum(1 - x.max(axis=1), 1 + x.min(axis=1))
    assert end_gap[measures.argmax()] > np.quantile(end_gap, 0.9)


@pytest.mark.parametrize("seed", SEEDS)
def test_cleaning_and_shifting_help_and_mirroring_is_a_false_hint(seed):
    means = [remedies.remedy_errors(flips, seed).mean(axis=1) for flips in remedies.FLIPS]
    none, relabel, prune, shift, mirror = means[remedies.FLIPS.index(10)]
    assert max(relabel, prune, shift) < none / 2 and shift < mirror < none
    assert means[0].argmax() == remedies.REMEDIES.index("mirror")
