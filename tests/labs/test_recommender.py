"""Lab 10: other right code passes, the solutions agree with mlcore, and the text's claims hold."""

import re

import numpy as np
import pytest

import mlcore
from tests.labs.solving import solved, steps_of
from widgets.course import LABS
from widgets.labs import recommender as lab
from widgets.labs.solutions import recommender as ours

STILL_RIGHT = {
    "for (u, i), rating in zip(X, y, strict=False):": "the lengths are equal",
    "users, items = np.vstack([X, X_new]).max(axis=0) + 2": "empty cells change nothing",
    "return [n for n in range(len(R)) if n != u and (not np.isnan(R[n, i])) "
    "and (sims[n] >= 1e-09)]": "no test is exactly at the tolerance",
    "return float(known.mean()) if len(known) >= 0 else np.nan": "the mean of nothing is nan",
}

OTHER_STYLE = {
    "pearson": """
def pearson(a, b):
    pairs = np.array([(p, q) for p, q in zip(a, b) if p == p and q == q])
    return np.corrcoef(pairs.T)[0, 1] if len(pairs) and pairs.std(axis=0).all() else 0""",
    "neighbours": """
def neighbours(R, sims, u, i):  # in another order
    return np.setdiff1d(np.flatnonzero((sims > 1e-9) & (R[:, i] == R[:, i])), [u])[::-1]""",
    "recommend": """
def recommend(R, u, n):  # the last of the tied items
    sims, means = np.array([[pearson(R[u], r), known_mean(r)] for r in R]).T
    pairs = [(predict(R, sims, means, u, i), i) for i in np.flatnonzero(np.isnan(R[u]))]
    return np.array([i for _, i in sorted(pairs, reverse=True)[:n]])""",
}


@pytest.fixture(scope="module")
def done():
    return solved(LABS[9], **OTHER_STYLE)


def test_any_style_and_tie_rule_passes(done):
    for name, step in steps_of(LABS[9]).items():
        assert step.key.judge(done[0][name]).status == "right", name


def test_the_experiment_shows_what_the_text_says(done):
    _, dense, sparse = np.float64(re.findall(r"RMSE ([\d.]+)", done[2])).reshape(3, 2)
    assert dense[0] < 0.85 * dense[1] and sparse[0] > 1.1 * sparse[1]
    assert len(lab.critics()[1]) == 35


def test_the_solutions_agree_with_mlcore():
    for R, _, _ in [*lab.recommend.key.cases(), *lab.fallback.key.special.values()]:
        predicted = ours.learn(*lab.as_rows(R))(np.argwhere(np.ones(R.shape)))
        assert predicted == pytest.approx(
            mlcore.user_based(R, scale=(np.nanmin(R), np.nanmax(R))).ravel()
        )


def test_the_caption_is_true_of_a_wrong_formula():
    *_, by_count = lab.predict.key.mistakes.values()
    caption = lab.watch_prediction(
        ours.known_mean, ours.pearson, ours.neighbours, by_count
    ).render()
    assert "The two differ" in caption and caption.count("which is not") == 1


@pytest.mark.parametrize("name", ["pearson", "neighbours", "fallback", "recommend", "learn"])
def test_a_rating_of_0_is_not_unrated(name):
    def function(*arguments):
        given, place = list(arguments), int(name == "learn")
        given[place] = np.where(given[place] == 0, np.nan, given[place])
        return getattr(ours, name)(*given)

    assert getattr(lab, name).key.judge(function).status == "wrong"
