"""Lab 8: other right code passes, the solutions agree with mlcore, and the text's claims hold."""

import re

import numpy as np
import pytest

import mlcore
from tests.labs.solving import run, solved, steps_of
from widgets.course import LABS
from widgets.labs import boosting_loops as lab
from widgets.labs.solutions import boosting_loops as ours

STILL_RIGHT = {
    "on_left = X[:, j] < threshold": "no value equals a midpoint",
    "scores += alpha / stump_predict(stump, X_new)": "the answers are ±1",
    "best, best_error = (stumps[1], np.inf)": "the first stump replaces it",
    "if w[wrong].sum() >= 0.5 - 1e-09:": "no test is exactly at the tolerance",
    "if error <= best_error - 1e-09:": "no test is exactly at the tolerance",
    "if loss <= best_loss - 1e-09:": "no test is exactly at the tolerance",
    "loss = np.mean((r - stump_predict(stump, X)) ** 2)": "the same order",
    "def learn(X, y, T=21):": "the default is given to the student",
    "def learn_regression(X, y, T=21, eta=0.3):": "the default is given to the student",
    "def learn_regression(X, y, T=20, eta=1.3):": "the default is given to the student",
}

OTHER_STYLE = {
    "stump_predict": """
def stump_predict(stump, X):
    return np.array([stump[2] if x[stump[0]] <= stump[1] else stump[3] for x in X])""",
    "best_stump": """
def best_stump(X, y, w):
    stumps = [[0, 0, 1, 1], [0, 0, -1, -1]]
    stumps += [[j, t, s, -s] for j, t in lab.all_splits(X) for s in (1, -1)]
    errors = np.array([w @ (stump_predict(h, X) != y) for h in stumps])
    return stumps[np.argmax(errors < errors.min() + 1e-9)]""",
    "update": """
def update(w, wrong):
    alpha = np.log(np.sqrt(1 / (w @ wrong) - 1))
    w = w * np.exp(alpha * (2 * wrong - 1))
    return [alpha, w / w.sum()]""",
}


@pytest.fixture(scope="module")
def done():
    return solved(LABS[7], **OTHER_STYLE)


def test_another_style_passes(done):
    for name, step in steps_of(LABS[7]).items():
        assert step.key.judge(done[0][name]).status == "right", name


def test_the_experiment_shows_what_the_text_says(done):
    one, many = np.float64(re.findall(r"is (0\.\d+)", done[2]))
    mean, one_stump, many_stumps = np.int64(re.findall(r"(\d+) g", done[2]))
    weights = np.int64(re.findall(r"(\d+)%", done[2]))
    assert many < one and many_stumps < one_stump < mean
    assert weights[0] == 10 and weights[-1] > 34


def test_the_solutions_agree_with_mlcore():
    for X, y, T in lab.adaboost.key.cases():
        if len(set(y)) == 2:
            alphas = [alpha for _, _, alpha in ours.adaboost(X, y, T)]
            assert alphas == pytest.approx(mlcore.adaboost(X, y, rounds=T).alphas)
    bills, _, mass = lab.penguins()
    g = mlcore.gradient_boosting(bills, mass, rounds=20, max_depth=1)
    assert ours.learn_regression(bills, mass)(bills) == pytest.approx(g(bills))


def test_the_suggested_bugs_show_in_the_second_round():
    session = lab.watch_adaboost(lambda X, y, T: ours.adaboost(X, y, 1) * T)
    assert "“round t” is 2." in session.render()
    session = lab.watch_gradient_boosting(lambda X, y, T, eta: ours.gradient_boost(X, y, T, 1))
    assert "“trees T” is 2." in session.render()


def test_an_update_in_place_is_refused_at_its_own_step():
    def update(w, wrong):
        alpha, w[:] = ours.update(w, wrong)
        return alpha, w

    verdict = lab.update.key.judge(update)
    assert verdict.status == "wrong" and "changes `w`" in verdict.message


@pytest.mark.parametrize(
    ("name", "right", "bug", "message"),
    [
        ("stump_predict", "left, right)", "left, right).tolist()", "Return an array"),
        ("best_stump", " - 1e-9", "", "In a tie"),
        ("best_stump", "best, best_error = stump, error", "best = stump", "has the error"),
        ("regression_stump", " - 1e-9", "", "In a tie"),
        ("adaboost", "> 0.5 - 1e-9", ">= 0.5", "Stop if"),
        ("adaboost", "not wrong.any()", "False", "no mistakes"),
        ("adaboost", "[(w, stump, 1)]", "(w, stump, 1)", "a list of rounds"),
        ("adaboost", " / len(y)", "", "In round 1, `w`"),
    ],
)
def test_the_message_leads_to_the_bug(done, name, right, bug, message):
    key, cell = getattr(lab, name).key, dict(done[0])
    run(key.working.text.replace(right, bug), cell)
    assert message in key.judge(cell[name]).message
