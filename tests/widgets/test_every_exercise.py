import pytest

from tests.sweep import members, modules
from widgets.checker import Key, Questions
from widgets.checker.compare import told_apart
from widgets.checker.exercise import Exercise

LECTURES = modules("widgets.practice")


@pytest.mark.parametrize("module", LECTURES)
def test_the_solution_passes_a_blank_is_neutral_and_each_mistake_is_named(module, subtests):
    exercises = members(f"widgets.practice.{module}", Exercise)
    assert len(exercises) >= 3
    assert not all(isinstance(exercise.key, Key) for exercise in exercises.values())
    for name, exercise in exercises.items():
        with subtests.test(name):
            key = exercise.key
            assert key.judge(key.answer if isinstance(key, Key) else key.solution).status == "right"
            assert key.judge(...).status == "blank"
            assert key.hints and key.mistakes
            assert not isinstance(key, Key) or told_apart(key.answer, key.mistakes, key.slack)
            for message, mistake in key.mistakes.items():
                verdict = key.judge(mistake)
                assert (verdict.status, verdict.message) == ("wrong", message)


@pytest.mark.parametrize("module", LECTURES)
def test_questions_are_not_given_away_by_their_length(module):
    sets = members(f"widgets.practice.{module}", Questions).values()
    questions = [question for group in sets for question in group.questions]
    assert 3 <= len(questions) <= 5
    assert all(len(q.wrong) >= 2 and q.right[0] not in q.wrong for q in questions)
    longest = [q.text for q in questions if len(q.right[0]) > max(map(len, q.wrong))]
    assert len(longest) <= len(questions) // 2
