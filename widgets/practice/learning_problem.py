"""Lecture 1: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import best_hypothesis, sign, zero_one_error
from mlcore.inputs import Array
from widgets.checker import FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import E_IN, E_OUT, vec
from widgets.worked.learning_problem import Rule, repays, share, six_loans


@exercise
def name_the_parts() -> Key:
    return Key(
        answer=["D", "A", "g", "f", "H"],
        mistakes={
            "The installed filter is the result, g. The target f is the truth that it imitates.": (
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
            "That is the share that it gets right.": 1 - error,
            "Look again at row 6: an income of exactly 3 is approved.": 0.0,
        },
        hints=[
            "Write the rule's answer beside each of the six labels.",
            "Count, then divide by 6.",
        ],
        working=f"The rule answers {vec(said)} and the labels are {vec(y)}, "
        f"so {E_IN} = {share(said, y)}.",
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
            "You pick the worst rule. Count disagreements, and answer +1 above the threshold.": (
                lambda x, y, candidates: _reference(x, -y, candidates)
            ),
            "Return the threshold itself, not its position in the list.": (
                lambda x, y, candidates: candidates.index(_reference(x, y, candidates))
            ),
            "A point that lies exactly on the threshold gets −1: test `x > a`, not `x >= a`.": (
                lambda x, y, candidates: _reference(x + 0.5, y, candidates)
            ),
            "The predictions must be +1 and −1, like the labels, not True and False.": (
                lambda x, y, candidates: min(candidates, key=lambda a: np.mean((x > a) != y))
            ),
        },
        hints=[
            "`np.where(condition, 1, -1)` turns True and False into +1 and −1.",
            "`predicted != y` is True at each mistake, and its mean is the share of mistakes.",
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
            "A learned one could only be worse.",
            "Predicting a fair lottery from twenty years of draws": "There are plenty of data, but "
            "no pattern to find in them.",
            "Predicting how long the first city on Mars will last": "There may be a pattern, but "
            "there is not one example.",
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
            f"Its {E_OUT} is small, though perhaps not 0": "The memoriser scores 0 on any number "
            "of examples, and learns nothing.",
        },
    ),
    Question(
        "change_of_model",
        "A bank replaces its linear rules with decision trees, and keeps its records. What stays "
        "the same?",
        right=("f and D", "The world supplies those two. The bank has changed only its model."),
        wrong={
            "H and D": "H was the set of linear rules, and is now a set of trees.",
            "D and g": "g is a member of H, so it is now a tree.",
            "D alone": "Who repays does not depend on the formula used to predict it.",
        },
    ),
    Question(
        "lines_for_a_disc",
        "H holds only lines, and the target is a disc. What do more and more examples bring?",
        right=(
            f"{E_IN} and {E_OUT} draw together, well above 0",
            "The data come to show each line's true error, and every line's error is large.",
        ),
        wrong={
            f"{E_OUT} falls to 0, but more slowly than for a line": "g is always a line, and no "
            "line is close to a disc.",
            f"{E_IN} falls to 0, while {E_OUT} stays high": f"{E_IN} rises: many points are harder "
            "to fit than few.",
        },
    ),
)
