"""Lab 2: other right code passes, the solutions agree with mlcore, and the text's claims hold."""

import re

import numpy as np
import pytest

import mlcore
from tests.labs.solving import solved, steps_of
from widgets.course import LABS
from widgets.labs import coins_and_growth as lab
from widgets.labs.solutions import coins_and_growth as ours

STILL_RIGHT = {
    "empty = (ends[1], ends[0])": "this interval is empty too",
    "errors = [np.sum(interval_labels(x, a, b) != y) for a, b in intervals]": "the same order",
    "errors.append(np.sum(interval_labels(x, a, b) != y))": "the same order",
}

OTHER_STYLE = {
    "heads_probabilities": """
def heads_probabilities(N, mu):
    p = [1]
    for _ in range(N):
        p = np.convolve(p, [1 - mu, mu])
    return p""",
    "best_coin_probabilities": """
def best_coin_probabilities(N, mu, M):
    return -np.diff(np.r_[1, 1 - np.cumsum(heads_probabilities(N, mu))] ** M)""",
    "interval_labels": """
def interval_labels(x, a, b):
    return np.array([1 if a < value <= b else -1 for value in x])""",
    "all_intervals": """
def all_intervals(x):  # other ends, in another order
    values = sorted(set(x), reverse=True)
    return [[a - 0.001, b] for a in values for b in values if a <= b] + [[99, 99]]""",
    "learn": """
def learn(X, y):  # the last of the tied columns
    found = [(j, *best_interval(X[:, j], y)) for j in range(X.shape[1])]
    j, a, b = min(found[::-1], key=lambda h: sum(interval_labels(X[:, h[0]], *h[1:]) != y))
    return lambda new: interval_labels(new[:, j], a, b)""",
}


@pytest.fixture(scope="module", params=[{}, OTHER_STYLE], ids=["ours", "other"])
def done(request):
    return solved(LABS[1], **request.param)


def test_any_style_and_tie_rule_passes(done):
    for name, step in steps_of(LABS[1]).items():
        assert step.key.judge(done[0][name]).status == "right", name


def test_the_experiment_shows_what_the_text_says(done):
    numbers = np.float64(re.findall(r"0\.\d+", done[2]))
    small, large, noise = numbers[:12].reshape(3, 4)  # E_in, E_out, and ε for each M
    bad = np.reshape(np.int64(re.findall(r"in (\d+) of", done[2])), (4, 2))
    assert large[3] == pytest.approx(small[3] / 2, abs=0.001)
    assert large[1] - large[0] < small[1] - small[0] < small[3] / 2
    assert noise[:2] == pytest.approx([0.25, 0.5], abs=0.04)
    assert numbers[12] > 0.4
    assert bad[2, 0] >= 6 and bad[:, 1].tolist() == [0, 0, 0, 10]


def test_the_solutions_agree_with_mlcore():
    for N, mu, M in lab.best_coin_probabilities.key.cases():
        expected = mlcore.heads_distribution(N, mu=mu, M=M)
        assert ours.best_coin_probabilities(N, mu, M) == pytest.approx(expected, abs=1e-12)
    for N, delta, M in lab.tolerance.key.cases():
        assert mlcore.hoeffding_bound(N, ours.tolerance(N, delta, M), M) == pytest.approx(delta)
    for (x,) in lab.all_intervals.key.cases():
        found = sorted(tuple(ours.interval_labels(x, *h)) for h in ours.all_intervals(x))
        assert found == mlcore.dichotomies_of("positive intervals", x).realised


def test_a_pixel_has_17_values():
    assert np.unique(lab.middle_pixels()[0]).tolist() == list(range(17))


def test_a_bug_shows_in_each_figure():
    assert "The two differ" in lab.watch_coins(lambda N, mu, M: [1 / 11] * 11).render()
    assert "The two differ" in lab.watch_coins(lambda N, mu, M: [0] * 11).render()
    caption = lab.watch_intervals(lambda x: ours.all_intervals(x)[1:]).render()
    assert re.findall(r"give (\d) of the 8", caption) == ["6", "7"]
