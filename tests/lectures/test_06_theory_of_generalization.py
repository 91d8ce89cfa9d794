"""What lecture 6 says that the reader will see."""

from itertools import combinations
from math import comb

import numpy as np
import pytest

from mlcore import all_labellings, bounding_function, growth_function, shattered_columns
from tests.lectures.reading import cells
from tests.sweep import pixel
from widgets.explorers import theory_of_generalization as explore
from widgets.host.pointer import Pointer
from widgets.worked import theory_of_generalization as worked


def test_no_five_dichotomies_of_three_points_are_allowed():
    assert all(shattered_columns(rows, 2) for rows in combinations(all_labellings(3), 5))
    assert all(pairs for _, pairs in cells(worked.fifth_row_working())[0])
    assert "all 4 patterns on x₂, x₃" in explore.add_dichotomies(chosen=(0, 1, 2, 3)).render()
    assert "has 0 dichotomies" in explore.add_dichotomies(chosen=()).render()


@pytest.mark.parametrize(("k", "most"), [(2, 5), (3, 11)])
def test_full_lists_of_four_points_take_no_more(k, most):
    chosen = tuple(map(all_labellings(4).index, worked.fullest(4, k)))
    caption = explore.add_dichotomies(N=4, k=k, chosen=chosen).render()
    assert f"has {most} dichotomies" in caption and caption.endswith("next one: 0.")


def test_a_careless_list_gets_stuck_before_eleven():
    def longest(order):
        rows = []
        for y in order:
            if not shattered_columns([*rows, y], 3):
                rows.append(y)
        return len(rows)

    rng = np.random.default_rng(0)
    assert {longest(rng.permutation(all_labellings(4))) for _ in range(100)} == {10, 11}


def test_the_worked_tables():
    assert "α = 4 and β = 3" in worked.split_working(4, 3).text
    assert cells(worked.table_working(6, 4))[0][-1][-1] == "26 + 16 = 42"
    assert [row[3] for row in cells(worked.sum_working([(5, 2), (5, 3), (1, 3)]))[0]] == [
        "5¹ + 1 = 6",
        "5² = 25",
        "1² + 1 = 2",
    ]
    assert bounding_function(30, 3) < 2**30 / 1e6
    for N in range(4, 12):
        assert growth_function("positive intervals", N) == bounding_function(N, 3)
        assert growth_function("lines", N) < bounding_function(N, 4)


def test_the_worst_split_agrees_with_counting():
    def chance(m):
        splits = [i for i in range(m + 1) if abs(2 * i - m) > 15]
        return sum(comb(100, i) * comb(100, m - i) for i in splits) / comb(200, m)

    assert explore.worst_split(100)[explore.EPS == 0.3] == pytest.approx(
        max(map(chance, range(201)))
    )


@pytest.mark.parametrize("seed", range(3))
def test_each_step_of_the_proof_moves_the_curve_outwards(seed):
    chains = explore.chains(seed)[1:]  # at N = 30 the VC bound never reaches 0.1
    reached = np.sum(chains > 0.1, axis=2)
    assert np.all(np.diff(reached) > 0) and np.all(np.diff(reached, axis=0) < 0)
    costs = reached[:, 1:] / reached[:, :-1]
    assert np.all((costs[:, 0] > 2.6) & (costs[:, 0] < 3.7))
    assert np.all((costs[:, 1:] > 1.25) & (costs[:, 1:] < 1.75))


def test_only_a_click_on_a_strip_changes_the_list():
    session = explore.add_dichotomies()
    for at, chosen in [((14.5, 2), (0, 1, 2)), ((7, 4.4), (0, 1, 2)), ((7.2, 2), (0, 1, 2, 3))]:
        session.render()
        pointer, spot = Pointer(session), pixel(session, 0, at)
        pointer.press(*spot)
        pointer.release(*spot)
        assert session.values["chosen"] == chosen
