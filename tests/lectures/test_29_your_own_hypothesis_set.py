"""What lecture 29 says that the reader will see."""

from itertools import groupby
from math import comb, log, sqrt

import numpy as np
import pytest
from matplotlib.path import Path

from mlcore import all_labellings, dichotomies_of, vc_sample_size
from tests.lectures.reading import cells
from widgets.explorers import your_own_hypothesis_set as explore
from widgets.worked import your_own_hypothesis_set as worked


@pytest.mark.parametrize("N", range(1, 9))
def test_the_formula_for_two_intervals(N):
    found = dichotomies_of(lambda x, y: sum(k > 0 for k, _ in groupby(y)) <= 2, np.arange(N))
    assert len(found) == comb(N + 1, 4) + comb(N + 1, 2) + 1 and found.shattered == (N <= 4)


def test_the_radii_reach_every_dichotomy_of_intervals():
    r = np.hypot(*explore.HOMES.T)
    rings = {tuple((a <= r) & (r <= b)) for a in explore.RADII for b in explore.RADII}
    assert len(rings) == comb(6, 2) + 1


@pytest.mark.parametrize("N", range(4, 9))
def test_a_triangle_is_drawn_unless_eight_labels_alternate(N):
    X = explore._circle(N)
    for y in np.array(all_labellings(N)):
        corners = explore.triangle_for(X, y)
        assert (corners is None) == (N == 8 and all(y != np.roll(y, 1)))
        assert corners is None or all(Path(corners).contains_points(X) == (y > 0))


def test_the_search_finds_thirty_labellings_with_many_planes_and_fewer_with_few():
    points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]]
    weights = np.random.default_rng(0).normal(size=(5000, 4))
    planes = [lambda X, w=w: w[0] + X @ w[1:] for w in weights]
    assert len(dichotomies_of(planes[:50], points)) < len(dichotomies_of(planes, points)) == 30


def test_the_stump_in_the_text():
    working = worked.stump_working([-0.8, -0.5, -0.1, 0.3, 0.5, 0.9], [-1, 1, -1, -1, 1, 1])
    assert [row[1] for row in cells(working)[0]] == list("323212")
    assert "s = +1 and θ = 0.4" in working.text
    for s, theta in [(1, 0.4), (-1, 0.4), (1, -0.7), (-1, -1)]:
        e_out = worked.noisy_error(worked.disagreement(s, theta), 0.2)
        assert e_out == pytest.approx(0.5 + 0.3 * s * (abs(theta) - 1))
    assert worked.disagreement(1, -np.inf) == 0.5


def test_the_two_errors_lie_on_each_side_of_the_noise_and_move_towards_it():
    few, many = (explore.stump_errors(N, 0.2, 0).mean(axis=0) for N in (20, 200))
    assert few == pytest.approx([0.17, 0.26], abs=0.015)
    assert few[0] < many[0] < 0.2 < many[1] < few[1]


@pytest.mark.parametrize(("N", "smallest"), [(5, 2), (10_000, 3)])
def test_the_bounds_solve_their_inequalities(N, smallest):
    found = [eps for _, eps in worked.gap_bounds(N, 50, 0.05).values()]
    _, rademacher, p, d = found
    assert rademacher == pytest.approx(sqrt(2 * log(2 * N**51) / N) + sqrt(2 * log(20) / N) + 1 / N)
    assert p == pytest.approx(sqrt((2 * p + log(120 * (2 * N) ** 50)) / N))
    assert d == pytest.approx(sqrt((4 * d * (1 + d) + log(80 * N**100)) / (2 * N)))
    assert np.argmin(found) == smallest


def test_the_bounds_in_the_text():
    assert worked.gap_bounds(10_000, 50, 0.05)["VC"][1] == pytest.approx(0.632175, abs=1e-6)
    assert cells(worked.bounds_working(1000, 7, 0.05))[0][2][1:] == ["57.994", "0.2418"]
    assert min(eps for _, eps in worked.gap_bounds(5, 7, 0.05).values()) > 1
    large = worked.gap_bounds(10_000, 7, 0.05)
    assert large["Devroye"][1] / large["VC"][1] == pytest.approx(1 / 3, abs=0.02)
    assert "N is 2" in worked.bounds_working(2, 7, 0.05).reason


def test_the_examples_that_each_kind_of_rule_needs():
    needed = [round(vc_sample_size(d_vc, 0.1, 0.1), -4) for d_vc in (2, 4, 7)]
    assert needed == [20_000, 40_000, 70_000]
