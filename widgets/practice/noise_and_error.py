"""Lecture 8: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import cost_threshold, expected_cost, weighted_error, zero_one_error
from mlcore.inputs import Array
from widgets.checker import FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import E_IN, E_OUT, num


@exercise
def three_guesses() -> Key:
    y, chances = np.array([0, 1, 2, 9]), np.array([0.4, 0.2, 0.3, 0.1])
    mode, median, mean = y[chances.argmax()], y[np.argmax(chances.cumsum() >= 0.5)], chances @ y
    return Key(
        answer=[mode, median, mean],
        mistakes={
            "Weight each value by its probability when you take the mean.": [
                mode,
                median,
                y.mean(),
            ],
            "The median is where the running total of probability passes 1/2.": (
                [mode, np.median(y), mean]
            ),
            "Absolute error wants the median, and squared error the mean.": [mode, mean, median],
        },
        hints=[
            "You need the mode, the median and the mean.",
            "Add the probabilities from the left.",
        ],
        working=f"The likeliest value is {mode}. The running total goes 0.4, 0.6, so the median is "
        f"{median}. The mean is 0 × 0.4 + 1 × 0.2 + 2 × 0.3 + 9 × 0.1 = {num(mean)}.",
    )


@exercise
def the_floor() -> Key:
    p, costs = [0.1, 0.4, 0.9], {"false_accept": 1, "false_reject": 4}
    best = cost_threshold(**costs)
    floor = expected_cost(p, best, **costs)
    return Key(
        answer=[best, floor],
        mistakes={
            "The cost of a false accept goes on top of the fraction.": [1 - best, floor],
            "The wrong cost is on top of your fraction, so you reject the middle group.": (
                [1 - best, expected_cost(p, 1 - best, **costs)]
            ),
            "The costs are swapped: accepting costs 1·(1 − p), and rejecting 4·p.": (
                [1 - best, expected_cost(p, 1 - best, false_accept=4, false_reject=1)]
            ),
            "That is the cost of choosing the likelier label. Use your threshold.": (
                [best, expected_cost(p, 0.5, **costs)]
            ),
            "Average over the three groups; do not add.": [best, 3 * floor],
        },
        hints=[
            "In each group, accepting costs 1·(1 − p) on average and rejecting costs 4·p.",
            "Take the smaller of the two in each group, then the mean of the three.",
        ],
        working=f"The threshold is 1/(1 + 4) = {num(best)}. So reject the first group, at 4 × 0.1, "
        f"and accept the others, at 1 × 0.6 and 1 × 0.1. The mean is 1.1/3 = {num(floor)}.",
    )


def my_weighted_error(predicted: Array, y: Array, false_accept: int, false_reject: int) -> float:
    cost = np.where(y == -1, false_accept, false_reject)
    return np.mean(cost * (predicted != y))


def _reference(predicted: Array, y: Array, a: int, r: int) -> float:
    return weighted_error(predicted, y, false_accept=a, false_reject=r)


@exercise
def write_weighted() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        y = rng.permutation(np.resize([1, -1], size))
        return rng.choice([-1, 1], size), y, *rng.permutation([1, 2, 5, 10])[:2].tolist()

    return FunctionKey(
        reference=_reference,
        solution=my_weighted_error,
        inputs=inputs,
        mistakes={
            "The costs are swapped. A mistake on a row with y = −1 is a false accept.": (
                lambda said, y, a, r: _reference(said, y, r, a)
            ),
            "That is the total cost. Divide by N.": (
                lambda said, y, a, r: len(y) * _reference(said, y, a, r)
            ),
            "Every mistake costs 1 in your version.": lambda said, y, a, r: zero_one_error(said, y),
        },
        hints=[
            "The cost of getting a row wrong depends only on its label: use `np.where`.",
            "Multiply the costs by `predicted != y`, and take the mean.",
        ],
    )


questions = Questions(
    Question(
        "flipped_labels",
        "Labels come from a fixed rule, and each is then flipped with probability 0.2. What is "
        f"the least possible {E_OUT}, under 0/1 error?",
        right=("0.2", "Predict the unflipped label. You are wrong exactly when it is flipped."),
        wrong={
            "0": "Even the true rule cannot know which new labels will be flipped.",
            "0.32": "That is 2 × 0.2 × 0.8, the error if you flip your own answers at the same "
            "rate. Copying the noise only adds mistakes.",
            "It depends on N": "More data may bring you nearer to the floor, but do not move it.",
        },
    ),
    Question(
        "best_decision",
        "A patient has a 20% chance of a disease. What is the best decision?",
        right=(
            "It cannot be found from this alone",
            "It depends on the two costs. Treat if a missed case costs more than four times as "
            "much as a needless treatment.",
        ),
        wrong={
            "Do not treat, since health is the likelier outcome": "That is best if the two "
            "mistakes cost the same, which is seldom so.",
            "Treat, with probability 0.2": "That mixes the cheaper action with the dearer one, so "
            "it cannot beat always taking the cheaper.",
        },
    ),
    Question(
        "scaled_costs",
        "Both costs are multiplied by 100. What happens to the best rule and to its mean cost?",
        right=(
            "Only the cost changes",
            "The threshold depends on the ratio of the costs. You have just changed the currency.",
        ),
        wrong={
            "Only the rule changes": "Every mistake is now 100 times as dear.",
            "Both change: it accepts less often": "Rejecting has become dearer by the same factor.",
        },
    ),
    Question(
        "rare_intruder",
        "One visitor in 1,000 is an intruder (−1). A false accept costs 5,000 and a false reject "
        "1. How does accepting everyone compare with rejecting everyone?",
        right=(
            "Fewer mistakes, at a higher cost",
            f"Accepting has 0/1 error 0.001 and weighted error 5. Rejecting has 0.999 for both. A "
            f"tiny unweighted {E_IN} can hide a useless rule.",
        ),
        wrong={
            "Fewer mistakes, at a lower cost": "One intruder costs 5,000, and 999 false rejects "
            "cost 999.",
            "Fewer mistakes, at about the same cost": "That would need a false accept to cost "
            "about 1,000.",
        },
    ),
)
