"""Exercises that are answered in words accept each natural wording."""

import pytest

from widgets.checker import Key
from widgets.checker.compare import leaves, native
from widgets.checker.words import WordKey
from widgets.course import LECTURES
from widgets.practice.decision_trees import two_trees
from widgets.practice.kd_trees import top_of_the_tree
from widgets.practice.learning_problem import name_the_parts
from widgets.practice.types_of_learning import name_the_outputs


@pytest.mark.parametrize(
    ("exercise", "given"),
    [
        (name_the_outputs, ["Regression", "multiclass classification", "binary", "structured"]),
        (
            name_the_outputs,
            ("regression", "multi-class", "Binary classification.", "structured learning"),
        ),
        (name_the_parts, ["the data", "a learning algorithm", "final hypothesis", "target", "𝓗"]),
        (name_the_parts, ["𝓓", "A", "g", "the target function", "hypothesis set"]),
        (two_trees, ["Riparian", "chapparal"]),
        (top_of_the_tree, ["point D", "g", "B (8, 2)"]),
    ],
)
def test_another_wording_is_right(exercise, given):
    assert exercise.key.judge(given).status == "right"


def test_a_mistake_is_named_in_any_wording():
    given = ["regression", "regression", "binary classification", "structured prediction"]
    verdict = name_the_outputs.key.judge(given)
    assert verdict.status == "wrong" and "route 41" in verdict.message


@pytest.mark.parametrize("unknown", ["classification", 2, (6, 5)])
def test_an_unknown_wording_is_not_marked(unknown):
    verdict = name_the_outputs.key.judge(["regression", unknown, "binary", "structured"])
    assert verdict.status == "blank"
    assert "entry 2" in verdict.message and '"multiclass"' in verdict.message


def test_every_answer_in_words_lists_its_words():
    for key in (e.key for lecture in LECTURES for e in lecture.exercises().values()):
        if isinstance(key, Key) and any(isinstance(v, str) for v in leaves(native(key.answer))):
            assert isinstance(key, WordKey) and set(key.answer) <= set(key.words)
