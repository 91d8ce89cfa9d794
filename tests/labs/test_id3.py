"""Lab 5: other right code passes, the solutions agree with mlcore, and the text's claims hold."""

import re

import numpy as np
import pytest

import mlcore
from tests.labs.solving import solved, steps_of
from widgets.course import LABS
from widgets.labs import id3 as lab
from widgets.labs.solutions import id3 as ours

STILL_RIGHT = {}

OTHER_STYLE = {
    "entropy": """
def entropy(y):
    from collections import Counter
    from math import log
    return -sum(n / len(y) * log(n / len(y), 2) for n in Counter(y).values())""",
    "best_feature": """
def best_feature(X, y):  # the last of the tied columns
    found = [(gain(X[:, j], y), j) for j in np.arange(len(X[0])) if (X[:, j] != X[0, j]).any()]
    return max(found)[1] if found else None""",
    "majority": """
def majority(y):  # the tied label that is last in the alphabet
    return max((sum(y == label), label) for label in y)[1]""",
    "grow": """
def grow(X, y):
    node = {"answer": majority(y)}
    if entropy(y) > 0 and (j := best_feature(X, y)) is not None:
        parts = {level: X[:, j] == level for level in set(X[:, j])}
        node.update(feature=j, branches={k: grow(X[m], y[m]) for k, m in parts.items()})
    return node""",
    "learn": """
def learn(X, y):
    tree = grow(X, y)
    return lambda new: [predict_one(tree, x) for x in new]""",
}


@pytest.fixture(scope="module", params=[{}, OTHER_STYLE], ids=["ours", "other"])
def done(request):
    return solved(LABS[4], **request.param)


def test_any_style_and_tie_rule_passes(done):
    for name, step in steps_of(LABS[4]).items():
        assert step.key.judge(done[0][name]).status == "right", name
    assert "The two agree" in lab.watch_id3(done[0]["grow"]).render()


def test_the_experiment_shows_what_the_prediction_says(done):
    errors = np.float64(re.findall(r"error (0\.\d+)", done[2]))
    (training, validation), (exact_training, exact_validation) = errors.reshape(2, 2)
    assert exact_training == 0 < training < validation < 0.1
    assert exact_validation > 3 * validation


def test_the_solutions_agree_with_mlcore():
    for column, y in lab.gain.key.cases():
        assert ours.entropy(y) == pytest.approx(mlcore.entropy(y))
        assert ours.gain(column, y) == pytest.approx(mlcore.information_gain(column, y))
    X, _, y = lab.penguins()
    new = np.random.default_rng(0).permuted(X, axis=0)
    assert ours.learn(X, y)(new).tolist() == mlcore.decision_tree(X, y)(new).tolist()


def test_a_wrong_node_is_named():
    tree = ours.grow(*lab.SITES)
    tree["branches"]["high"]["answer"] = "conifer"
    assert '`tree["branches"]["high"]` has the wrong' in lab.grow.key.fault(tree, lab.SITES)


def test_a_bug_opens_the_figure_at_its_node_with_a_true_caption(monkeypatch):
    stump = lab.grow.key.mistakes["Your tree stops after one question. Call `grow` on each part."]
    session = lab.watch_id3(stump)
    assert session.step == 1 and "different targets, but this tree asks no more" in session.render()
    right = ours.gain
    monkeypatch.setattr(ours, "gain", lambda column, y: -right(column, y))
    caption = lab.watch_id3(ours.grow).render()
    assert "best feature is elevation. This tree asks about stream, which scores 0.306" in caption
