"""Lecture 1: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import best_hypothesis, sign, zero_one_error
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.checker.words import WordKey
from widgets.quiz import Question, Questions, exercise
from widgets.text import E_IN, E_OUT, vec
from widgets.worked.learning_problem import Rule, counted_error, repays, six_loans


@exercise
def name_the_parts() -> Key:
    return WordKey(
        answer=["D", "A", "g", "f", "H"],
        words={
            "f": ["target", "target function"],
            "D": ["data", "data set", "training data", "training set", "training examples"],
            "H": ["hypothesis set"],
            "A": ["algorithm", "learning algorithm"],
            "g": ["final hypothesis"],
        },
        mistakes={
            "The installed filter is the result, g. The target f gives the right labels.": (
                ["D", "A", "f", "g", "H"]
            ),
            "H is a collection of candidate rules. A is the procedure that chooses one.": (
                ["D", "H", "g", "f", "A"]
            ),
            "One chosen rule is g. H holds every rule that might have been chosen.": (
                ["D", "A", "H", "f", "g"]
            ),
        },
        hints=[
            "Which item is a table, and which is a procedure?",
            "Of the other three, one is unknown, one is a set of rules and one is a single rule.",
        ],
        working="The marked emails are D and the search is A. The installed filter is g, your "
        "own judgement is f, and all the possible word lists make up H.",
    )


@exercise
def score_a_rule() -> Key:
    X = six_loans().X
    y, said = repays(X), sign(X[:, 0] - 2.5)
    error = zero_one_error(said, y)
    return Key(
        answer=error,
        mistakes={
            "That is the number of mistakes. Divide by N.": error * len(y),
            "That is the fraction that it gets right.": 1 - error,
            "Look again at row 6: an income of exactly 3 is approved.": 0.0,
        },
        hints=[
            "Write the rule's prediction beside each of the six labels.",
            "Count the mistakes, then divide by 6.",
        ],
        working=f"The rule predicts {vec(said)} and the labels are {vec(y)}, "
        f"so {E_IN} = {counted_error(said, y)}.",
    )


def my_threshold(x: Array, y: Array, candidates: list[float]) -> float:
    errors = []
    for a in candidates:
        predicted = np.where(x > a, 1, -1)
        errors.append(np.mean(predicted != y))
    return candidates[np.argmin(errors)]


def _reference(x: Array, y: Array, candidates: list[float]) -> float:
    def above(a: float) -> Rule:
        return lambda x: sign(x - a)

    H = [above(a) for a in candidates]
    return candidates[H.index(best_hypothesis(H, x, y))]


@exercise
def write_learner() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        x = rng.integers(1, 10, size)
        candidates = rng.choice(10, 4, replace=False).tolist()  # some equal an x, as in x > a
        return x, sign(x - rng.uniform(2, 8) + rng.normal(size=size)), candidates

    return FunctionKey(
        reference=_reference,
        solution=my_threshold,
        inputs=inputs,
        mistakes={
            "You pick the worst rule. Count disagreements, and predict +1 above the threshold.": (
                lambda x, y, candidates: _reference(x, -y, candidates)
            ),
            "Return the threshold itself, not its position in the list.": (
                lambda x, y, candidates: candidates.index(_reference(x, y, candidates))
            ),
            "A point that lies exactly on the threshold gets −1: test `x > a`, not `x >= a`.": (
                lambda x, y, candidates: _reference(x + 0.5, y, candidates)
            ),
            "`np.sign` gives 0 for a point on the threshold, but that point must get −1.": (
                lambda x, y, candidates: min(candidates, key=lambda a: np.mean(np.sign(x - a) != y))
            ),
            "The predictions must be +1 and −1, like the labels, not True and False.": (
                lambda x, y, candidates: min(candidates, key=lambda a: np.mean((x > a) != y))
            ),
        },
        hints=[
            "`np.where(condition, 1, -1)` turns True and False into +1 and −1.",
            "`predicted != y` is True at each mistake, and its mean is the fraction of mistakes.",
        ],
    )


@exercise
def why_memorising_fails() -> Explanation:
    return Explanation(
        f"The memoriser has {E_IN} = 0 for any labels, even random ones, because it only repeats "
        "them. A new applicant is never in the stored data, so the memoriser always predicts +1. "
        f"Its {E_OUT} is that of the rule “approve everyone”, however many loans it has stored.",
        [
            f"{E_IN} is measured on the same examples that the memoriser has stored.",
            f"So {E_IN} is 0 whether or not there is a pattern.",
            "The stored labels have no effect on the prediction for a new input.",
        ],
    )


questions = Questions(
    Question(
        "suited_job",
        "Which job is best suited to machine learning?",
        right=(
            "Telling from a photo whether a mango is ripe",
            "There is a pattern, nobody can write it down, and examples are easy to collect.",
        ),
        wrong={
            "Telling from its digits whether a number is divisible by 9": "An exact rule is known. "
            "A learned rule cannot be better.",
            "Predicting a fair lottery from twenty years of draws": "There are many data, but "
            "no pattern to find in them.",
            "Predicting how long the first city on Mars will last": "There may be a pattern, but "
            "there are no examples.",
        },
    ),
    Question(
        "zero_training_error",
        f"A hypothesis has {E_IN} = 0 on 1,000 examples. With nothing else known, what follows?",
        right=(
            "It agrees with those 1,000 labels",
            f"That is all that {E_IN} says. To say more, we must know how it was chosen.",
        ),
        wrong={
            "It is the same function as the target": "Many functions agree on the data and differ "
            "elsewhere.",
            f"Its {E_OUT} is small, though perhaps not 0": "The memoriser makes no mistakes on "
            "any number of examples, and can still be wrong on many new inputs.",
        },
    ),
    Question(
        "change_of_model",
        "A bank replaces its linear rules with decision trees, and keeps its records. What stays "
        "the same?",
        right=("f and D", "The bank cannot choose those two. It has changed only its model."),
        wrong={
            "H and D": "H was the set of linear rules, and is now a set of trees.",
            "D and g": "g is a member of H, so it is now a tree.",
            "D alone": "Who repays does not depend on the formula used to predict it.",
        },
    ),
    Question(
        "lines_for_a_disc",
        "H holds only lines, and the target is a disc. What happens as N becomes large?",
        right=(
            f"{E_IN} and {E_OUT} become close, far above 0",
            "With many examples, each line's training error is close to its out-of-sample "
            "error, which is large.",
        ),
        wrong={
            f"{E_OUT} falls to 0, but more slowly than for a line": "g is always a line, and no "
            "line is close to a disc.",
            f"{E_IN} falls to 0, while {E_OUT} stays high": f"{E_IN} rises: many points are harder "
            "to fit than few.",
        },
    ),
)
