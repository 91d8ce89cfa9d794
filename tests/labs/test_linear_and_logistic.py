"""Lab 3: other right code passes, the solutions agree with mlcore, and the text's claims hold."""

import re

import numpy as np
import pytest

import mlcore
from tests.labs.solving import solved, steps_of
from widgets.course import LABS
from widgets.labs import linear_and_logistic as lab
from widgets.labs.solutions import linear_and_logistic as ours

STILL_RIGHT = {
    "def learn(X, y, eta=2, steps=100):": "the default is given to the student",
    "def learn(X, y, eta=1, steps=101):": "the default is given to the student",
}

OTHER_STYLE = {
    "linear_weights": """
def linear_weights(Z, y):  # not the shortest of the best weights
    w = np.linalg.lstsq(Z, y)[0]
    _, sizes, directions = np.linalg.svd(Z)
    return w + directions[-1] * (sizes[-1] < 1e-9)""",
    "sigmoid": "def sigmoid(s):\n    return 1 / (1 + np.exp(-s))",
    "cross_entropy": """
def cross_entropy(Z, y, w):
    margins = [y[n] * Z[n].dot(w) for n in range(len(y))]
    return sum(max(0, -m) + np.log1p(np.exp(-abs(m))) for m in margins) / len(y)""",
    "gradient": """
def gradient(Z, y, w):  # with labels 0 and 1
    return ((sigmoid(Z @ w) - (y > 0))[:, None] * Z).mean(axis=0)""",
}


@pytest.fixture(scope="module", params=[{}, OTHER_STYLE], ids=["ours", "other"])
def done(request):
    return solved(LABS[2], **request.param)


def test_any_style_passes_and_draws_the_same(done):
    for name, step in steps_of(LABS[2]).items():
        assert step.key.judge(done[0][name]).status == "right", name
    for eta in lab.logistic_regression.ETAS:
        (session := lab.watch_descent(done[0]["descent_path"])).set(eta=eta)
        assert "The two agree" in session.render()


def test_the_experiment_shows_what_the_text_says(done):
    numeric, exact = re.findall(r"\[.*\]", done[2])
    assert numeric == exact
    _, linear, logistic, in_grams, *descents = np.float64(re.findall(r"error (0\.\d+)", done[2]))
    assert linear == in_grams < 0.13 and logistic < 0.13 and min(descents) > 2.5 * logistic
    assert len(set(descents)) == 1
    large, _, tiny = np.float64(re.findall(r"are (\S+), (\S+), (\S+)", done[2]))
    assert abs(large[2]) > 1 and abs(tiny[1]) < 0.001
    best = mlcore.logistic_regression(done[0]["in_grams"], done[0]["sex"]).w
    assert best == pytest.approx([0.19, 2.03, 0.0053], rel=0.02)


def test_the_solutions_agree_with_mlcore():
    for X, y in lab.learn_linear.key.cases():
        expected = mlcore.linear_regression(X, y)(X + 1)
        assert ours.learn_linear(X, y)(X + 1) == pytest.approx(expected)
    for Z, y, w in lab.gradient.key.cases():
        assert ours.cross_entropy(Z, y, w) == pytest.approx(mlcore.cross_entropy(w, Z, y))
        assert ours.gradient(Z, y, w) == pytest.approx(mlcore.cross_entropy_gradient(w, Z, y))
    g = mlcore.logistic_regression(lab.X3, lab.Y3, eta=1, steps=100)
    assert ours.learn(lab.X3, lab.Y3)(lab.X3) == pytest.approx(g.probability(lab.X3))


def test_a_gradient_that_fails_on_the_docstrings_whole_numbers_is_refused():
    def gradient(Z, y, w):
        return ours.gradient(Z, y, w).astype(w.dtype)

    assert "as whole numbers | ✗" in lab.gradient.key.judge(gradient).detail.text


def test_a_bug_shows_in_each_figure():
    assert "The two differ" in lab.watch_line(lambda Z, y: Z.T @ y / 100).render()
    session = lab.watch_descent(lambda Z, y, eta, steps: ours.descent_path(Z, y, -eta, steps))
    assert session.step == 1 and "is 1." in session.render()
