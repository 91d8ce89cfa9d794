"""Lab 1, which also stands for what all the labs share: checking, borrowing and watching."""

import re
from functools import partial

import numpy as np
import pytest

import mlcore
from tests.labs.solving import run, solved
from widgets.checker import guard
from widgets.course import LABS
from widgets.labs import pla_and_pocket as lab

# Changed lines that leave a solution right, each with the reason.
STILL_RIGHT = {"def learn(X, y, max_updates=101):": "the default is given to the student"}

OTHER_STYLE = {
    "add_bias": "def add_bias(X):\n    return np.array([[1, *row] for row in X])",
    "mistakes": "def mistakes(Z, y, w):\n    return np.where(y * Z.dot(w) <= 0)[0]",
    "next_mistake": """
def next_mistake(Z, y, w, start):
    for n in np.roll(np.arange(len(y)), -start):
        if n in mistakes(Z, y, w):
            return n""",
    "best_weights": """
def best_weights(Z, y, path):  # the last of the tied vectors
    return path[::-1][np.argmin([len(mistakes(Z, y, w)) for w in path[::-1]])]""",
}


@pytest.fixture(scope="module")
def done():
    return solved(LABS[0])


def written(done, source):
    run(source, namespace := dict(done[0]))
    return namespace[re.findall(r"def (\w+)", source)[-1]]


def test_other_styles_and_tie_rules_pass():
    namespace = solved(LABS[0], **OTHER_STYLE)[0]
    for name in [*OTHER_STYLE, "pla_path", "learn"]:
        assert getattr(lab, name).key.judge(namespace[name]).status == "right", name


def test_the_experiment_shows_what_the_prediction_says(done):
    always, centred, _, _, far = map(float, re.findall(r"0\.\d+", done[2]))
    assert centred < 0.06 and far > 5 * centred and far == pytest.approx(always, abs=0.05)


def test_a_check_reports_every_test_and_the_smallest_failure(done):
    strict = written(done, "def mistakes(Z, y, w):\n    return np.flatnonzero(y * (Z @ w) < 0)")
    verdict = lab.mistakes.key.judge(strict)
    assert "no mistakes | ✓\na score of exactly 0 | ✗" in verdict.detail.text
    assert "size 20" in verdict.detail.text and "y = array([-1])" in verdict.detail.text


@pytest.mark.parametrize(
    "source",
    [
        "def add_bias(X):\n    return mlcore.with_bias(X)",
        "from mlcore import with_bias as f\ndef add_bias(X):\n    return [f(x) for x in X]",
        "def add_bias(X):\n    from mlcore import with_bias\n    return with_bias(X)",
        "def helper(X):\n    return mlcore.with_bias(X)\ndef add_bias(X):\n    return helper(X)",
    ],
)
def test_a_call_to_mlcore_is_noticed(done, source):
    for function in (written(done, source), mlcore.with_bias, partial(mlcore.with_bias)):
        assert "uses `mlcore`" in lab.add_bias.key.judge(function).message


def test_a_later_step_needs_an_earlier_one_written_or_borrowed(done):
    namespace = dict(done[0])
    run("def mistakes(Z, y, w):\n    ...", namespace)
    run(lab.next_mistake.key.working.text, namespace)
    judge = partial(lab.next_mistake.key.judge, namespace["next_mistake"])
    assert judge().message.startswith("`mistakes` is not written yet")
    run("mistakes = lab.mistakes.borrow()", namespace)
    assert judge().status == "right"


def test_a_bug_opens_the_figure_at_the_first_step_that_differs(done):
    bug = written(done, lab.pla_path.key.working.text.replace("y[n] * Z[n]", "Z[n]"))
    session = lab.watch_pla(bug)
    X, y, _ = lab.pla_updates.compute.__globals__["sample"](20, 0.05, session.values["seed"])
    first = next(s.t for s in mlcore.pla_steps(X, y) if y[s.row] < 0) + 1
    assert session.step == first and f"is {first}." in session.render()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("while True: pass", "Does every loop end?"),
        ("return 1 / 0", "ZeroDivisionError: division by zero in the line return 1 / 0"),
        ("return 'weights'", "cannot be drawn"),
        ("pass", "a list of weight vectors"),
        ("exit()", "your function failed"),
    ],
)
def test_broken_code_gives_a_message_in_place_of_the_figure(done, body, message, monkeypatch):
    monkeypatch.setattr(guard, "PATIENCE", 0.5)
    broken = written(done, f"from sys import exit\ndef pla_path(Z, y, most):\n    {body}")
    assert message in lab.watch_pla(broken).reason


def test_a_list_is_refused_where_a_later_step_needs_an_array(done):
    rows = written(done, "def add_bias(X):\n    return [[1, *row] for row in X]")
    assert "Return an array" in lab.add_bias.key.judge(rows).message


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("> 0", ">= 0", "exactly 0"),
        ("1, -1", "1, 0", "+1 or −1"),
        ("bias(X_new)", "bias(X)", "each row"),
    ],
)
def test_a_wrong_g_is_explained_with_the_rows_that_it_was_given(done, old, new, message):
    run(lab.learn.key.working.text.replace(old, new), namespace := dict(done[0]))
    verdict = lab.learn.key.judge(namespace["learn"])
    assert message in verdict.message and "X_new = array(" in verdict.detail.text


def test_the_solutions_agree_with_mlcore():
    for Z, y, most in lab.pla_path.key.cases():
        steps = mlcore.pla_steps(Z[:, 1:], y, max_updates=most)
        np.testing.assert_array_equal(lab.pla_path.borrow()(Z, y, most), [s.w for s in steps])


@pytest.mark.parametrize("body", ["y[0]", "return np.zeros(len(X[0]) + 1)"])
def test_a_learner_that_does_not_return_g_is_told_so(done, body):
    learn = written(done, f"def learn(X, y, max_updates=100):\n    w = 0\n    {body}")
    assert "return g" in lab.learn.key.judge(learn).message
