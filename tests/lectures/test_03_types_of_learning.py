"""What lecture 3 says that the reader will see."""

import numpy as np
import pytest

from mlcore import k_means_steps, sign, threshold_steps
from mlcore.other_learners.k_means import lloyd
from tests.lectures.reading import cells
from widgets.explorers import types_of_learning as explore
from widgets.explorers import types_of_learning_inputs as inputs
from widgets.worked import types_of_learning as worked


def test_three_clusters_match_the_species_and_six_depend_on_the_start():
    X, species = worked.scaled_penguins()
    assert len(X) == 342

    def purity(seed):
        groups = list(k_means_steps(X, 3, seed=seed))[-1].groups
        counts = [np.unique(species[groups == k], return_counts=True)[1] for k in range(3)]
        return sum(map(max, counts)) / len(X)

    assert min(map(purity, range(20))) > 0.9
    ends = {round(list(k_means_steps(X, 6, seed=seed))[-1].spread, 4) for seed in range(6)}
    assert len(ends) > 1


@pytest.mark.parametrize("seed", range(3))
def test_a_little_exploring_beats_none_and_all(seed):
    runs = explore.advert_runs(seed)
    overall = runs.mean(axis=(1, 2))
    assert min(overall[1:4]) > max(overall[0], overall[-1]) + 0.01
    assert np.mean(np.all(runs[0, -100:] < 0.6, axis=0)) == pytest.approx(1 / 3, abs=0.07)


def test_the_third_online_label_is_wasted_and_each_question_halves_the_bracket():
    online, active = cells(worked.threshold_working())
    assert online[2][1] == "0.9" and online[2][3:] == online[1][3:]
    assert [row[3] for row in active] == [
        "0 to 0.5",
        "0.25 to 0.5",
        "0.25 to 0.375",
        "0.25 to 0.3125",
    ]


@pytest.mark.parametrize("seed", range(3))
def test_mean_errors_follow_the_two_formulas(seed):
    theta, runs = inputs.threshold_runs(seed)
    N = inputs.USED
    for name, theory in (("online", 1 / (2 * N + 4)), ("active", 1 / (4 * 2**N))):
        measured = [np.mean(abs(step.guess - theta)) for step in runs[name]]
        assert measured == pytest.approx(theory, rel=0.1)


def test_one_wrong_first_answer_leaves_the_guess_at_a_half():
    *_, last = threshold_steps(lambda x: -1 if x == 0.5 else sign(x - 0.3), 40)
    assert last.guess == pytest.approx(0.5)


@pytest.mark.parametrize("seed", range(4))
def test_pixels_win_until_the_images_move(seed):
    for pair in inputs.PAIRS.values():
        raw, concrete = inputs.digit_errors(pair, seed)[2].T
        assert raw[2] < concrete[2] and min(raw[0], raw[-1]) > 0.3 and np.ptp(concrete) == 0
        assert concrete[2] > 0.3 if pair == (0, 1) else concrete[2] < 0.2


@pytest.mark.parametrize("pair", [(1, 5), (0, 7)])
def test_a_shift_upwards_hurts_the_concrete_classifier(pair):
    (X, y), (test, g, errors) = inputs.digit_pair(pair), inputs.digit_errors(pair, 0)
    raised = np.roll(X[test].reshape(-1, 8, 8), -1, axis=1)
    assert np.mean(g(worked.ink_and_asymmetry(raised)) != y[test]) > errors[2, 1] + 0.1


def test_k_means_on_four_flippers():
    X = np.array([[181.0], [195], [220], [230]])
    assert set(X.flat) <= set(worked.penguins().X[::60, 0])
    steps = [(s.centres.ravel().tolist(), s.groups.tolist()) for s in lloyd(X, X[:2], 10)]
    assert steps == [
        ([181, 195], [0, 1, 1, 1]),
        ([181, 215], [0, 0, 1, 1]),
        ([188, 225], [0, 0, 1, 1]),
    ]
