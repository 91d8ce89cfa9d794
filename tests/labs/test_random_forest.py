"""Lab 7: other right code passes, the solutions agree with mlcore, and the text's claims hold."""

import re

import numpy as np
import pytest

import mlcore
from tests.labs.solving import run, solved, steps_of
from widgets.course import LABS
from widgets.labkit.trees import as_plain
from widgets.labs import random_forest as lab
from widgets.labs.solutions import random_forest as ours

STILL_RIGHT = {
    "left = X[:, j] < threshold": "no training value equals a midpoint",
    "def learn(X, y, T=26, m=2, seed=0):": "the default is given to the student",
    "def learn(X, y, T=25, m=3, seed=0):": "the default is given to the student",
    "def learn(X, y, T=25, m=2, seed=1):": "the default is given to the student",
}

OTHER_STYLE = {
    "bootstrap_samples": """
def bootstrap_samples(N, T, rng):
    return [sorted(int(N * u) for u in rng.random(N)) for _ in range(T)]""",
    "vote": "def vote(labels):\n    return max(sorted(set(labels)), key=list(labels).count)",
    "draw_features": """
def draw_features(X, m, rng):
    useful = [j for j in range(X.shape[1]) if (X[:, j] != X[0, j]).any()]
    return useful if len(useful) <= m else list(rng.choice(useful, m, replace=False))""",
}


@pytest.fixture(scope="module")
def done():
    return solved(LABS[6], **OTHER_STYLE)


def test_any_style_and_use_of_the_generator_passes(done):
    for name, step in steps_of(LABS[6]).items():
        assert step.key.judge(done[0][name]).status == "right", name


@pytest.mark.parametrize("shift", range(1, 4))
def test_a_forest_passes_with_other_draws(shift):
    def learn(X, y, T, m, seed):
        return ours.learn(X, y, T, m, seed + 10 * shift)

    assert lab.learn.key.judge(learn).status == "right"


def test_a_generator_that_is_made_again_is_noticed():
    def tree(X, y, m, rng):
        return ours.random_tree(X, y, m, Again())

    class Again:
        def permutation(self, entries):
            return np.random.default_rng(0).permutation(entries)

    assert "Draw new features at every node" in lab.random_tree.key.judge(tree).message


@pytest.mark.parametrize(
    ("name", "right", "wrong", "message"),
    [
        ("bootstrap_samples", "rng.integers", "np.random.randint", "Draw only from the `rng`"),
        ("bootstrap_samples", "rng.integers", "np.random.default_rng(0).integers", "Draw only"),
        ("draw_features", "rng.permutation", "np.random.permutation", "Draw only from the `rng`"),
        ("bagging", "in samples", "in map(np.unique, samples)", "Keep the repeats"),
        (
            "bagging",
            "model(X_new) for model in models",
            "learn_one(X[s], y[s])(X_new) for s in samples",
            "once",
        ),
        ("learn", "default_rng(seed)", "default_rng(0)", "Two seeds give the same forest"),
        ("learn", "default_rng(seed)", "default_rng()", "The same `seed` gives two"),
        ("learn", "rng = np.random.default_rng(seed)", "", "The same `seed` gives two"),
        ("learn", "m, rng)", "m, np.random.default_rng(seed))", "draw the same features"),
        ("learn", "predict(tree,", "predict(random_tree(X_sample, y_sample, m, rng),", "Two calls"),
    ],
)
def test_a_bug_that_no_single_result_shows_is_named(done, name, right, wrong, message):
    key = getattr(lab, name).key
    run(key.working.text.replace(right, wrong), namespace := dict(done[0]))
    verdict = key.judge(namespace[name])
    assert verdict.status == "wrong" and message in verdict.message


def test_an_error_in_a_property_test_is_explained():
    def learn(X, y, T, m, seed):
        return ours.learn(X, y, T, m, seed) if X.dtype == int else 1 / 0

    verdict = lab.learn.key.judge(learn)
    assert verdict.status == "wrong" and "ZeroDivisionError" in verdict.detail.text


def test_the_experiment_shows_what_the_text_says(done):
    errors = np.float64(re.findall(r"error (0\.\d+)", done[2]))
    tree, random_tree, bagged, forest, oob, test, copied_oob, copied_test = errors
    assert forest < bagged < tree < random_tree
    assert test < oob < test + 0.1
    assert copied_oob < 0.02 and copied_test == pytest.approx(test, abs=0.04)


def test_the_solutions_agree_with_mlcore():
    X, y = (part[:60] for part in lab.digits())
    g = mlcore.bagging(lab.nearest_row, X, y, n_models=4, task="classification")
    assert ours.bagging(lab.nearest_row, X, y, g.samples)(X).tolist() == g(X).tolist()
    predictions = np.array([model(X) for model in g.models])
    assert ours.oob_error(predictions, g.samples, y) == pytest.approx(g.oob_error)
    tree = ours.random_tree(X, y, 64, np.random.default_rng(0))
    expected = as_plain(mlcore.decision_tree(X, y, criterion="gini"))
    assert ours.predict(tree, X + 1).tolist() == ours.predict(expected, X + 1).tolist()


def test_when_every_model_votes_the_curve_is_the_training_error():
    session = lab.watch_out_of_bag(next(iter(lab.oob_error.key.mistakes.values())))
    caption = session.render()
    training, out_of_bag = re.search(r"has error (\S+) on .*? points, (\S+) out", caption).groups()
    assert "first differ" in caption and training == out_of_bag
