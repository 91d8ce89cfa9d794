"""Lab 4: other right code passes, the solutions agree with mlcore, and the text's claims hold."""

import re
from functools import partial

import numpy as np
import pytest

import mlcore
from tests.labs.solving import solved, steps_of
from tests.widgets.mutants import mutants
from widgets.course import LABS
from widgets.labs import ridge_and_validation as lab
from widgets.labs.solutions import ridge_and_validation as ours

STILL_RIGHT = {
    line: "the defaults are given to the student"
    for line, _ in mutants(lab.learn.key.working.text)
    if line.startswith("def learn")
}

OTHER_STYLE = {
    "powers": """
def powers(X, Q):
    return np.array([[1] + [x**q for q in range(1, Q + 1) for x in row] for row in X])""",
    "ridge_weights": """
def ridge_weights(Z, y, lam):
    return np.linalg.inv(Z.T.dot(Z) + lam * np.identity(len(Z.T))).dot(Z.T).dot(y)""",
    "validation_error": """
def validation_error(learner, X, y, held_out):
    train = [n for n in reversed(range(len(y))) if n not in held_out]
    g = learner(np.array([X[n] for n in train]), y[train])
    return sum((g(X[n : n + 1])[0] - y[n]) ** 2 for n in held_out) / len(held_out)""",
    "make_folds": "def make_folds(N, V):\n    return [np.arange(N)[v::V] for v in range(V)]",
    "best_lambda": """
def best_lambda(X, y, Q, lams, V):
    errors = [cv_error(lambda A, b: fit_ridge(A, b, Q, lam), X, y, V) for lam in lams]
    return np.array(lams)[np.argmin(errors)]""",
}


def test_other_styles_pass_and_draw_the_same():
    namespace, values, _ = solved(LABS[3], **OTHER_STYLE)
    for name, step in steps_of(LABS[3]).items():
        assert step.key.judge(namespace[name]).status == "right", name
    figures = [value.render() for value in values if hasattr(value, "render")]
    assert len(figures) == 2 and all("The two agree" in caption for caption in figures)


def test_the_experiment_shows_what_the_text_says():
    printed = solved(LABS[3])[2]
    train, test = np.float64(re.findall(r"training error (\S+), test error (\S+)", printed)).T
    assert train.argmin() == 1 and test[1] > 2 * test[0]
    assert test[-1] < 1.2 * test[1:-1].min()
    once, twice = np.float64(re.findall(r"λ = (\S+), E_cv (\S+), test error (\S+)", printed))
    assert twice[0] <= once[0] / 100 and twice[1] < once[1] / 3 and twice[2] > 5 * once[2]
    assert lab.body_mass()[0].shape == (342, 3)


def test_the_solutions_agree_with_mlcore_and_no_choice_hangs_on_a_tie():
    def ridge(X, y, Q, lam):
        learn = partial(mlcore.ridge, lam=lam)
        return mlcore.with_transform(learn, X, y, phi=lambda X: ours.powers(X, Q)[:, 1:])

    for X, y, Q, lams, V in lab.learn.key.cases():
        candidates = {lam: partial(ridge, Q=Q, lam=lam) for lam in lams}
        g = mlcore.select_model(candidates, X, y, folds=ours.make_folds(len(y), V))
        assert ours.best_lambda(X, y, Q, lams, V) == g.best
        assert ours.learn(X, y, Q, lams, V)(X) == pytest.approx(g(X))
        assert np.all(np.diff(sorted(g.errors.values())) > 1e-6)


def test_a_missing_identity_is_named_whichever_way_the_equations_are_solved():
    verdict = lab.ridge_weights.key.judge(lambda Z, y, lam: np.linalg.inv(Z.T @ Z + lam) @ Z.T @ y)
    assert "every entry" in verdict.message


def test_a_bug_shows_in_each_figure():
    everywhere = next(iter(lab.ridge_weights.key.mistakes.values()))
    session = lab.watch_ridge(everywhere)
    assert "The two differ" in session.render()
    assert session.values == lab.watch_ridge(ours.ridge_weights).values
    on_all_rows = next(iter(lab.validation_error.key.mistakes.values()))
    caption = lab.watch_folds(on_all_rows).render()
    assert re.findall(r"trains on (\d+) points", caption) == ["20", "16"]
