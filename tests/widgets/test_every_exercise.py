"""What holds for every exercise and concept question."""

import re
from copy import deepcopy
from fractions import Fraction
from inspect import signature
from pathlib import Path

import pytest

from tests.widgets.mutants import mutants
from tests.widgets.near_misses import near_misses
from widgets.checker import Explanation, FunctionKey, Key, guard
from widgets.checker.compare import leaves, native, told_apart
from widgets.checker.precision import RULE, rounded
from widgets.course import LECTURES

FOLDER = Path(__file__).parents[2] / "lectures"
EXERCISES = {name: e for lecture in LECTURES for name, e in lecture.exercises().items()}
every_exercise = pytest.mark.parametrize("name", EXERCISES)
every_lecture = pytest.mark.parametrize("lecture", LECTURES, ids=lambda lecture: lecture.topic)

# Changed lines that leave a solution right, by exercise, each with the reason.
ZIPPED = {"for x_n, y_n in zip(Z, y, strict=False):": "the two have the same length"}
STILL_RIGHT = {
    "write_learner": {"errors.append(np.sum(predicted != y))": "the same threshold is least"},
    "write_pla": ZIPPED,
    "write_active": {"if f(x) >= 0:": "f is never 0"},
    "write_count": {
        "cuts = np.append(x - 0.5, x.max() + 1.5)": "the last cut is still past every point",
        "inside = (left < x) | (right > x)": "these are the complements, which are as many",
        "inside = (left < x) & (right >= x)": "no cut is on a point",
        "inside = (left <= x) & (right > x)": "no cut is on a point",
    },
    "write_epoch": {**ZIPPED, "w = w + eta * pull / y_n * x_n": "y is +1 or −1"},
    "write_id3": {
        "gains = [round(mlcore.information_gain(X[:, j], y), 10) for j in usable]": "the same ties",
        "majority = Counter(y).most_common(2)[0][0]": "only the first is used",
    },
    "write_threshold": {
        "gains = [mlcore.information_gain(x >= cut, y) for cut in midpoints]": "the same parts",
        "gains = [mlcore.information_gain(x < cut, y) for cut in midpoints]": "the same parts",
        "return midpoints[np.argmax(np.round(gains, 10))]": "the same ties",
    },
    "write_majority_error": {"for i in range(n // 2 + 1, n + 2):": "C(n, n + 1) is 0"},
    "write_update": {"wrong = h == y": "either group is divided by twice its own weight"},
    "write_knn": {
        "return 1 if y[nearest].mean() > 0 else -1": "the mean has the sign of the sum",
        "return 1 if y[nearest].sum() >= 0 else -1": "k is odd, so the sum is never 0",
        "distances = np.sqrt(np.mean((X - q) ** 2, axis=1))": "the order is the same",
        "distances = np.sum((X - q) ** 2, axis=1)": "the order is the same",
    },
    "write_weighted_knn": {
        "squares = np.mean((X - q) ** 2, axis=1)": "a factor in every weight cancels",
        "weights = 2 / squares[nearest]": "a factor in every weight cancels",
    },
    "write_search": {
        "near, far = (left, right) if gap < 0 else (right, left)": "on the plane, either is near",
        "if abs(gap) < min(seen):": "a plane at exactly r hides no nearer point",
    },
}


def every(kind):
    names = [name for name, exercise in EXERCISES.items() if isinstance(exercise.key, kind)]
    return pytest.mark.parametrize(
        ("name", "key"), [(n, EXERCISES[n].key) for n in names], ids=names
    )


def defined(source, key):
    """Run the source in a cell of its own, where nothing has been imported."""
    exec(source, cell := {})
    return cell[key.solution.__name__]


@every_lecture
def test_a_lecture_has_several_exercises_and_one_is_a_function(lecture):
    keys = [exercise.key for exercise in lecture.exercises().values()]
    assert len(keys) >= 3 and any(isinstance(key, FunctionKey) for key in keys)


@every_exercise
def test_a_blank_is_neutral_and_each_mistake_is_named(name):
    key = EXERCISES[name].key
    assert key.judge(...).status == "blank"
    if isinstance(key, Explanation):
        assert 2 <= len(key.points) <= 5 and key.judge(key.model).status == "unmarked"
        return
    assert key.hints and key.mistakes
    for message, mistake in key.mistakes.items():
        for given in (mistake, rounded(native(mistake))):
            verdict = key.judge(given)
            assert (verdict.status, verdict.message) == ("wrong", message)


@every(Key)
def test_an_answer_that_is_rounded_as_told_passes(name, key):
    assert told_apart(key.options, key.mistakes)
    for right in map(native, key.options):
        assert key.judge(right).status == key.judge(rounded(right)).status == "right"
    if rounded(native(key.answer)) != native(key.answer):
        assert RULE in key.judge(...).message


@every(Key)
def test_a_neighbouring_fraction_or_a_value_a_few_percent_out_never_passes(name, key):
    answer = native(key.answer)
    values = leaves(answer)
    for i, value in enumerate(values):
        for miss in [] if isinstance(value, str) else near_misses(value):
            if key.within and abs(miss / value - 1) <= key.within:
                continue
            for typed in (str(miss), float(miss)):
                if isinstance(miss, Fraction) and typed == round(miss, 8):
                    continue  # in a code cell 5/32 is 0.15625, which can only be read as a decimal
                given = [*values[:i], typed, *values[i + 1 :]]
                assert key.judge(given if values == answer else typed).status == "wrong", given


@every(FunctionKey)
def test_the_shown_solution_passes_when_it_is_pasted(name, key):
    assert key.judge(defined(key.working.text, key)).status == "right"
    topic, _, exercise = name.split("/")
    (script,) = FOLDER.glob(f"[0-9][0-9]_{topic}.py")
    calls = re.findall(rf"\.{exercise}\.check\((\w+)\)", script.read_text(encoding="utf-8"))
    assert calls == [key.solution.__name__]


@every(FunctionKey)
def test_a_function_that_ignores_an_argument_fails(name, key):
    cases = list(key.cases())
    for i, argument in enumerate(list(signature(key.solution).parameters)[: len(cases[0])]):
        for case in (cases[0], cases[-1]):

            def ignoring(*given, i=i, fixed=case[i]):
                return key.solution(*given[:i], deepcopy(fixed), *given[i + 1 :])

            assert key.judge(ignoring).status == "wrong", argument


@every(FunctionKey)
def test_every_small_change_to_the_solution_fails(name, key, monkeypatch):
    monkeypatch.setattr(guard, "PATIENCE", 1.0)
    quick = FunctionKey(key.reference, key.solution, key.inputs, {}, key.hints, key.sizes)
    changed = list(mutants(key.working.text))
    passed = {
        line for line, source in changed if quick.judge(defined(source, key)).status == "right"
    }
    assert changed and passed == set(STILL_RIGHT.get(name.split("/")[-1], {}))


@every_lecture
def test_questions_are_not_given_away_by_their_length(lecture):
    questions = lecture.concept_questions().values()
    assert 3 <= len(questions) <= 5
    assert all(len(q.wrong) >= 2 and q.right[0] not in q.wrong for q in questions)
    longest = [q.text for q in questions if len(q.right[0]) > max(map(len, q.wrong))]
    assert len(longest) <= len(questions) // 2
