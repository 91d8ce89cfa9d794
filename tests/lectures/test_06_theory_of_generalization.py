"""What lecture 6 says that the reader will see."""

from itertools import combinations
from math import comb

import numpy as np
import pytest

from mlcore import all_labellings, bounding_function, growth_function, shattered_columns, vc_bound
from tests.lectures.reading import cells
from tests.sweep import pixel
from widgets.explorers import theory_of_generalization as explore
from widgets.explorers import theory_of_generalization_proof as proof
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


def test_the_numbers_in_the_predictions():
    assert bounding_function(5, 3) == 2**5 / 2 and bounding_function(18, 3) < 2**18 / 1000
    assert bounding_function(30, 3) == 466
    assert "α = 1 and β = 2" in worked.split_working(3, 2).text


def test_step_one_in_the_small_case():
    assert proof.error(proof.REAL, proof.A) == 0 and proof.A > proof.EPS
    assert "is within" in proof.ghost_for_one_ray().render()
    assert proof.BOTH[proof.SPLITS[0]].tolist() == proof.REAL.tolist()
    near = [j for j in range(5) if abs(j / 4 - proof.A) <= proof.EPS / 2]
    assert [round(comb(4, j) * 0.65**j * 0.35 ** (4 - j), 3) for j in near] == [0.311, 0.384]


def test_step_two_reaches_all_nine_dichotomies():
    assert {np.sum(a >= proof.BOTH) for a in proof.THRESHOLDS} == set(range(9))
    caption = proof.rays_on_both_samples().render()
    assert "between 0.5 and 0.7" in caption and caption.endswith("= 0.75.")


def test_step_three_has_the_same_counts_in_its_table_and_its_figure():
    rows = np.array(cells(worked.splits_working(4, 3))[0], dtype=float)
    values, counts = np.unique(proof.SPLIT_ERRORS, return_counts=True)
    assert rows[:, 1].tolist() == counts.tolist() == [5, 30, 30, 5]
    assert np.all(rows[:, 2] == values) and np.all(rows[:, 4] == 2 * rows[:, 5])
    assert rows[rows[:, 4] > 0.3, 1].sum() == 10


def test_the_bound_for_the_banks_rays():
    assert round(vc_bound(4, 1, 0.6)) == 30
    assert vc_bound([1000, 10_000, 20_000], 1, 0.1) == pytest.approx([2293, 0.298, 2.2e-6], 0.011)
