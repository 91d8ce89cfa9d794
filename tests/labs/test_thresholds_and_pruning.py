"""Lab 6: other right code passes, the solutions agree with mlcore, and the text's claims hold."""

import re

import numpy as np
import pytest

import mlcore
from tests.labs.solving import run, solved, steps_of
from widgets.course import LABS
from widgets.labs import thresholds_and_pruning as lab
from widgets.labs.solutions import thresholds_and_pruning as ours

STILL_RIGHT = {
    "left = X[:, j] < threshold": "no training value equals a midpoint",
    "if variance <= lowest:": "any tie rule is allowed",
    "def learn(X, y, max_depth=21, K=0):": "the default is given to the student",
    "def learn(X, y, max_depth=20, K=1):": "the default is given to the student",
}

OTHER_STYLE = {
    "midpoints": """
def midpoints(x):
    values = sorted(set(x))
    return [a + (b - a) / 2 for a, b in zip(values, values[1:])]""",
    "weighted_variance": """
def weighted_variance(x, y, threshold):
    left = x <= threshold
    return np.mean((y - np.where(left, y[left].mean(), y[~left].mean())) ** 2)""",
    "best_split": """
def best_split(X, y):  # the last of the tied pairs
    pairs = [[j, cut] for j in np.arange(X.shape[1]) for cut in midpoints(X[:, j])][::-1]
    return min(pairs, key=lambda p: weighted_variance(X[:, p[0]], y, p[1]), default=None)""",
    "predict": """
def predict(tree, X):
    if len(tree) == 1:
        return np.full(len(X), tree["answer"])
    left = X[:, tree["feature"]] <= tree["threshold"]
    return np.where(left, predict(tree["left"], X), predict(tree["right"], X))""",
    "prune": """
def prune(tree, X_val, y_val):  # in place
    if len(tree) > 1 and len(y_val):
        left = X_val[:, tree["feature"]] <= tree["threshold"]
        for side, rows in (("left", left), ("right", ~left)):
            tree[side] = prune(tree[side], X_val[rows], y_val[rows])
        if np.mean((predict(tree, X_val) - y_val) ** 2) < np.mean((tree["answer"] - y_val) ** 2):
            return tree
    return {"answer": tree["answer"]}""",
}


@pytest.fixture(scope="module")
def done():
    return solved(LABS[5], **OTHER_STYLE)


def test_any_style_and_tie_rule_passes(done):
    for name, step in steps_of(LABS[5]).items():
        assert step.key.judge(done[0][name]).status == "right", name
    assert "The two agree" in lab.watch_depth(done[0]["grow"]).render()
    assert "The two agree" in lab.watch_pruning(done[0]["prune"]).render()


@pytest.mark.parametrize(
    ("name", "right", "wrong", "message"),
    [
        ("midpoints", "np.unique(x)", "np.array(list(set(x)))", "A `set` has no order"),
        ("weighted_variance", "np.var(", "(lambda part: np.var(part, ddof=1))(", "`ddof=1`"),
        ("best_split", "np.inf", "999999", "at `np.inf`"),
        ("grow", "max_depth - 1", "max_depth", "It is at the depth limit"),
        ("predict", "np.array(answers)", "np.array(answers, X.dtype)", "holds integers"),
        ("prune", "np.sum", "np.mean", '`tree["right"]` needs to be a leaf'),
        ("prune", "as_leaf <= as_subtree", "True", "needs to keep its subtree"),
        ("prune", '{"answer": tree["answer"]}', '{"answer": y_val.mean()}', 'keep its "answer"'),
    ],
)
def test_a_usual_bug_is_explained(done, name, right, wrong, message):
    key = getattr(lab, name).key
    run(key.working.text.replace(right, wrong), namespace := dict(done[0]))
    verdict = key.judge(namespace[name])
    assert verdict.status == "wrong" and message in verdict.message


def test_the_experiment_shows_what_the_text_says(done):
    leaf, shallow, full, pruned, in_order = map(int, re.findall(r"(\d+) grams", done[2]))
    assert max(shallow, pruned) < 0.9 * full < 0.7 * leaf
    assert in_order > 1.4 * pruned


def test_the_solutions_agree_with_mlcore():
    for X, y, depth, K in lab.learn.key.cases():
        n = len(y) - K
        tree = mlcore.regression_tree(X[:n], y[:n], max_depth=depth, ddof=0)
        tree = tree.pruned(X[n:], y[n:]) if K else tree
        np.testing.assert_allclose(ours.learn(X, y, depth, K)(X), tree(X))


def test_a_bug_shows_in_each_figure(monkeypatch):
    keeps_ties = next(iter(lab.prune.key.mistakes.values()))
    caption = lab.watch_pruning(keeps_ties).render()
    theirs, right = map(int, re.findall(r"leaves to (\d+)", caption))
    assert "The two differ" in caption and theirs > right
    monkeypatch.setattr(
        ours, "weighted_variance", lambda x, y, cut: y[x <= cut].var() + y[x > cut].var()
    )
    assert "The two differ" in lab.watch_depth(ours.grow).render()
