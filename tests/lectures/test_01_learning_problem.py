"""What lecture 1 says that the reader will see."""

from functools import partial

import numpy as np
import pytest

from mlcore import best_hypothesis, pla, zero_one_error
from tests.lectures.reading import cells
from widgets.explorers import learning_problem as explore
from widgets.worked import learning_problem as worked


def test_two_perfect_rules_disagree_about_the_seventh_applicant():
    data, seventh = worked.six_loans(), np.array([[2, 1]])
    g = best_hypothesis(list(worked.RULES.values()), data.X, data.y)
    assert np.array_equal(g(data.X), data.y)
    assert (g(seventh), worked.repays(seventh)) == (-1, 1)
    assert cells(worked.rules_on_data())[0][-1][-3:] == ["3/6 = 0.50", "2/6 = 0.33", "0/6 = 0.00"]


def test_the_errors_on_the_whole_town():
    grid, errors = cells(worked.rules_on_everyone())
    assert sum("✗" in cell for row in grid for cell in row) == 6 and grid[-1][2] == "−1 ✗"
    assert [row[2][:-7] for row in errors] == ["15/25", "6/25", "6/25", "12/25"]
    assert errors[-1][1] == "0/6 = 0.00"


def test_more_examples_bring_a_perfect_line_close_to_the_target():
    def error(N, seed):
        X, y, w_f = explore.hidden(N, seed)
        assert set(y) == {-1, 1}
        return explore.e_out(pla(X, y), partial(explore.side, w_f))

    few, many = ([error(N, seed) for seed in range(15)] for N in (5, 100))
    assert np.mean(few) > 0.1 and max(many) < 0.07


def test_a_line_dragged_on_to_the_target_is_never_wrong():
    w = explore.hidden(10, 0)[2]
    ends = [[x, -(w[0] + w[1] * x) / w[2]] for x in (-0.1, 0.1)]
    caption = explore.line_by_hand(ends=ends, reveal=True).render()
    assert caption.count("= 0.00") == 2


@pytest.mark.parametrize("seed", range(3))
def test_the_two_errors_of_a_line_meet_where_the_target_allows(seed):
    for target, low, high in (
        ("a line", 0, 0.09),
        ("a disc", 0.3, 0.45),
        ("no pattern", 0.48, 0.52),
    ):
        inside, outside = (e.mean(axis=0) for e in explore.line_errors(target, seed))
        assert outside[0] - inside[0] > 0.15 and outside[-1] - inside[-1] < 0.1
        assert low < outside[-1] < high


@pytest.mark.parametrize("target", explore.TARGETS)
def test_the_batch_agrees_with_the_algorithm_and_the_memoriser_learns_nothing(target):
    f, X = explore.TARGETS[target], explore.draws(0)[0, :20]
    g = best_hypothesis([partial(explore.side, w) for w in explore.lines(0)], X, f(X))
    batch = [e[0, explore.SIZES.index(20)] for e in explore.line_errors(target, 0)]
    assert batch == pytest.approx([zero_one_error(g(X), f(X)), explore.e_out(g, f)])
    rote = worked.memoriser(X, f(X))
    assert zero_one_error(rote(X), f(X)) == 0
    assert explore.e_out(rote, f) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_more_examples_of_a_disc_raise_e_in_and_lower_e_out(seed):
    inside, outside = (e.mean(axis=0) for e in explore.line_errors("a disc", seed))
    assert np.all(np.diff(inside) > 0) and inside[0] < 0.05 and inside[-1] > 0.3
    assert outside[-1] < outside[0] - 0.05
