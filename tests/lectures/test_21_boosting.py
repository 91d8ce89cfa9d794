"""What lecture 21 says that the reader will see."""

import re

import numpy as np
import pytest
from pytest import approx

from mlcore import Table, adaboost, datasets
from tests.lectures.reading import cells, shows_as_typed
from widgets.explorers import boosting as explore
from widgets.explorers import boosting_noise as noise
from widgets.worked import boosting as worked

TEN = datasets.ensemble_points()


def test_the_worked_example():
    working = worked.boosting_working(TEN)
    *rounds, vote = cells(working)
    assert [[table[-1][n] for n in (1, 4, 8)] for table in rounds[:2]] == [
        ["0.0714", "0.0714", "0.1667"],
        ["0.1667", "0.0455", "0.1061"],
    ]
    assert [vote[-3][n] for n in (1, 4, 8)] == ["+0.5260", "−0.3213", "+0.9780"]
    assert "+1 if x ≤ 0.35, else −1 if x ≤ 0.75, else +1." in working.text


def test_the_starting_weights_and_the_bound_in_the_text():
    first = adaboost(TEN.X, TEN.y, rounds=1, weights=np.where(TEN.y < 0, 2, 1)).rounds[0]
    assert worked.rule(first.stump).startswith("+1 if") and first.stump.threshold == approx(0.35)
    assert (first.eps, first.alpha) == approx((3 / 14, 0.6496), abs=5e-5)
    bound = noise.error_bound(worked.boost(TEN, rounds=3))
    assert bound == approx(np.cumprod([0.9165, 0.8207, 0.7714]), abs=1e-4)


def test_two_stumps_tie_at_first_and_each_winner_then_scores_a_half():
    errors = {row[0]: row[2:] for row in cells(worked.stump_errors(TEN))[0]}
    assert errors["+1 if x ≤ 0.35, else −1"][:2] == ["0.3000", "0.5000"]
    assert errors["−1 if x ≤ 0.75, else +1"] == ["0.3000", "0.2143", "0.5000"]


def test_guessing_has_no_vote_weight_and_a_nearly_perfect_stump_a_large_one():
    assert (
        "α = 0.0000. Each mistake's weight is multiplied by 1,"
        in explore.one_update(eps=0.5).render()
    )
    assert re.search("α = 3.4534.* by 500,", explore.one_update(eps=0.001).render())


def test_the_vote_is_perfect_after_three_rounds_and_then_alpha_falls():
    g = worked.boost(TEN, rounds=4)
    assert (g.staged(TEN.X) != TEN.y).sum(axis=1)[:3].tolist() == [3, 3, 0]
    assert np.sign(np.diff(g.alphas)).tolist() == [1, 1, -1]


def test_resampled_alphas_rise_and_fall_and_one_can_decide():
    runs = [explore.resampled("drawn at random", seed) for seed in range(30)]
    assert all(np.diff(g.alphas).min() < 0 < np.diff(g.alphas).max() for g in runs)
    preset = explore.boosting_by_resampling.presets["One stump decides"]
    assert "more vote weight than all" in explore.boosting_by_resampling(**preset).render()
    decided = [(g, t) for g in runs if (t := explore.decider(g.rounds[:3]))]
    assert len(decided) >= 3
    for g, t in decided:
        assert np.array_equal(g.staged(TEN.X)[2], g.rounds[t - 1].stump(TEN.X))


def test_tans_numbers_follow_from_dividing_by_N():
    comparison = worked.tan_comparison()
    ours, his = cells(comparison)
    assert [row[-1] for row in ours] == ["0.4236", "0.4581", "0.8673"]
    assert [row[-1] for row in his] == ["1.7380", "2.7784", "4.1195"]
    assert 3 * float(his[1][2]) == approx(0.93, abs=0.005) and his[2][4] == "0.00088"
    assert "+5.1599, −3.0791, +0.3970" in comparison.text
    g = explore.resampled("Tan's three", 0)
    assert worked.final_rule(g) == "+1 if x ≤ 0.3, else −1 if x ≤ 0.75, else +1"


def test_the_training_error_can_rise_but_stays_under_a_falling_upper_bound():
    for seed in range(10):
        X, y, _ = noise.sample(0, seed)
        g = adaboost(X, y, rounds=noise.ROUNDS)
        errors, bound = (g.staged(X) != y).mean(axis=1), noise.error_bound(g)
        assert np.all(errors <= bound) and np.all(np.diff(bound) < 0) and errors[-1] == 0
        assert bound[-1] == approx(np.exp(-y * g.score(X)).mean())
        assert seed or np.diff(errors).max() > 0


def test_a_flipped_point_collects_many_times_the_average_weight():
    shares = []
    for seed in range(20):
        X, y, bad = noise.sample(1, seed)
        steps = adaboost(X, y, rounds=noise.ROUNDS).rounds
        shares.append(noise.POINTS * np.mean([step.weights @ bad for step in steps]))
    assert shares[0] > 5 and np.mean(np.array(shares) > 5) >= 0.85


@pytest.mark.parametrize("seed", range(2))
def test_deep_trees_fit_the_noise_and_a_full_tree_is_alone_and_worse(seed):
    errors, first = zip(*(noise.depth_runs(trees, seed) for trees in noise.DEPTHS), strict=True)
    training, test = np.mean(errors, axis=1)[..., -1].T
    assert training[0] > 0.04 and training[1] == training[2] == 0
    assert len(first[2].rounds) == 1 and test[2] > test[0] + 0.02


@pytest.mark.parametrize("X", [[[1], [2], [3], [4]], [[1, 2], [2, 1], [3, 5], [4, 0]]])
def test_a_students_text_is_shown_as_typed(X):
    names = ["a|b $$", "天氣"][: len(X[0])]
    data = Table.of(X, ["$5-$10", "<b>", "<b>", "$5-$10"], names=names)
    shows_as_typed(worked.boosting_working(data), "a|b $$", "$5-$10", "<b>")
    shows_as_typed(explore.boosting_on(data, step=-1), *names, "$5-$10", "<b>")


def test_text_columns_are_worked_and_the_picture_says_what_it_needs():
    tennis = datasets.play_tennis()
    assert "= 0.2857" in worked.boosting_working(tennis).text
    with pytest.raises(ValueError, match="is text, and this needs numbers"):
        explore.boosting_on(tennis).render()
    with pytest.raises(ValueError, match="3 feature columns, and this can show 1 to 2"):
        explore.boosting_on(Table.of(np.eye(3), [1, 1, -1])).render()


def test_the_working_says_how_it_reads_an_empty_cell():
    y = [-1, 1, 1, -1, 1]
    gap, full = (worked.boosting_working(Table.of([1, 2, x, 4, 9], y)) for x in (None, 3))
    assert "median" in gap.text and "median" not in full.text
    assert cells(gap)[-1][1:] == cells(full)[-1][1:]


def test_stumps_are_compared_on_unsorted_rows_with_repeats():
    data = Table.of([3, 1, 3, 2, 5, 4], [1, -1, -1, 1, 1, -1], names=["x"])
    cuts = re.findall(r"^\+1 if x ≤ ([\d.]+)", worked.stump_errors(data).text, re.MULTILINE)
    assert cuts == ["1.5", "2.5", "3.5", "4.5"]


def test_runs_that_stop_early_say_why():
    easy, xor = (
        Table.of([1, 2], ["no", "yes"]),
        Table.of([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]),
    )
    assert "decides alone" in worked.boosting_working(easy).text
    assert "The run ends here" in explore.boosting_on(easy).render()
    assert "cannot start" in worked.boosting_working(xor).text
    assert "cannot start" in worked.stump_errors(xor).text
    with pytest.raises(ValueError, match="cannot start"):
        explore.boosting_on(xor).render()
    assert "nothing to learn" in worked.boosting_working(Table.of([1, 2], ["no", "no"])).reason


def test_long_working_is_shortened():
    X, y, _ = noise.sample(4, 0)
    working = worked.boosting_working(Table.of(X, y), rounds=100).text
    assert "Shortened from 80 rows" in working and len(working.splitlines()) < 250
