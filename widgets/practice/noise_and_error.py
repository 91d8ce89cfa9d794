"""Lecture 8: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import cost_threshold, expected_cost, weighted_error, zero_one_error
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import E_OUT, num


@exercise
def error_of_a_rule() -> Key:
    common, p, h = np.array([[0.2, 0.3, 0.5], [0.3, 0.8, 0.4], [1, 1, -1]])
    wrong, lowest = np.where(h > 0, 1 - p, p), np.minimum(p, 1 - p)
    error, bayes = common @ wrong, common @ lowest
    return Key(
        answer=[error, bayes],
        mistakes={
            "The inputs are not equally common. Multiply each term by P(x), and add.": (
                [wrong.mean(), lowest.mean()]
            ),
            "Multiply each probability of a mistake by P(x) before you add.": (
                [wrong.sum(), lowest.sum()]
            ),
            "Your first number is the probability that h is right.": [1 - error, bayes],
            "Even the more probable label is sometimes wrong. Count those mistakes too.": (
                [common @ (h != np.sign(p - 0.5)), 0]
            ),
            f"Give {E_OUT} first. It is never below the Bayes error.": [bayes, error],
        },
        hints=[
            "Predicting +1 is wrong with probability 1 − p, and predicting −1 with probability p.",
            "For the Bayes error, take the smaller of p and 1 − p at each input.",
        ],
        working=f"{E_OUT} = 0.2 × 0.7 + 0.3 × 0.2 + 0.5 × 0.4 = {num(error)}. The Bayes classifier "
        f"predicts −1 at A, so its error is 0.2 × 0.3 + 0.3 × 0.2 + 0.5 × 0.4 = {num(bayes)}.",
    )


@exercise
def error_with_flips() -> Key:
    mu, tau = 0.25, 0.1
    error = (1 - mu) * tau + mu * (1 - tau)
    return Key(
        answer=error,
        mistakes={
            "That is μ, the error against the labels before they are flipped.": mu,
            "That is the Bayes error. This h also disagrees with f on some inputs.": tau,
            "Do not add μ and τ. Where h disagrees with f, a flip makes h right.": mu + tau,
            "h is also wrong where it agrees with f and the label is flipped.": mu * (1 - tau),
            "The range of x has length 2, so divide the interval's length by 2 to get μ.": 0.5,
        },
        hints=[
            "h and f disagree between 0 and 0.5. What fraction μ of the range is that?",
            "h is wrong if it agrees with f and the label is flipped, or if it disagrees with f "
            "and the label is not flipped.",
        ],
        working="h and f disagree between 0 and 0.5, so μ = 0.5/2 = 0.25. With τ = 0.1, "
        f"{E_OUT} = 0.75 × 0.1 + 0.25 × 0.9 = {num(error)}.",
    )


@exercise
def three_guesses() -> Key:
    y, P = np.array([0, 1, 2, 9]), np.array([0.4, 0.2, 0.3, 0.1])
    mode, median, mean = y[P.argmax()], y[np.argmax(P.cumsum() >= 0.5)], P @ y
    return Key(
        answer=[mode, median, mean],
        mistakes={
            "Weight each value by its probability when you take the mean.": [
                mode,
                median,
                y.mean(),
            ],
            "The median is where the running total of probability reaches 1/2.": (
                [mode, np.median(y), mean]
            ),
            "The four values are not equally probable. Use the probabilities for all three.": (
                [mode, np.median(y), y.mean()]
            ),
            "The mode is the most probable value, not its probability.": [P.max(), median, mean],
            "Use the median for the absolute loss, and the mean for the squared loss.": [
                mode,
                mean,
                median,
            ],
        },
        hints=[
            "You need the mode, the median and the mean.",
            "Add the probabilities from the left.",
        ],
        working=f"The most probable value is {mode}. The running total is 0.4 and then 0.6, so "
        f"the median is {median}. "
        f"The mean is 0 × 0.4 + 1 × 0.2 + 2 × 0.3 + 9 × 0.1 = {num(mean)}.",
    )


@exercise
def the_floor() -> Key:
    p, costs = [0.1, 0.4, 0.9], {"false_accept": 1, "false_reject": 4}
    best = cost_threshold(**costs)
    lowest = expected_cost(p, best, **costs)
    return Key(
        answer=[best, lowest],
        mistakes={
            "The cost of a false accept belongs in the numerator.": [1 - best, lowest],
            "The wrong cost is in your numerator, so you reject the middle group.": (
                [1 - best, expected_cost(p, 1 - best, **costs)]
            ),
            "The costs are swapped: accepting costs 1·(1 − p), and rejecting 4·p.": (
                [1 - best, expected_cost(p, 1 - best, false_accept=4, false_reject=1)]
            ),
            "That is the cost of choosing the more probable label. Use your threshold.": (
                [best, expected_cost(p, 0.5, **costs)]
            ),
            "Average over the three groups; do not add.": [best, 3 * lowest],
        },
        hints=[
            "In each group, accepting costs 1·(1 − p) on average and rejecting costs 4·p.",
            "Take the smaller of the two in each group, then the mean of the three.",
        ],
        working=f"The threshold is 1/(1 + 4) = {num(best)}. So reject the first group, at 4 × 0.1, "
        f"and accept the others, at 1 × 0.6 and 1 × 0.1. The mean is 1.1/3 = {num(lowest)}.",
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


@exercise
def why_copy_negatives() -> Explanation:
    return Explanation(
        "A mistake on an example with the label +1 is a false reject. The copies make each false "
        "reject count ten times, so the algorithm avoids rejecting. It accepts more inputs, "
        "including more intruders. He should copy the examples with the label −1, because false "
        "accepts happen only on them.",
        [
            "A mistake on an example with the label +1 is a false reject.",
            "Copying those examples raises the cost of a false reject, so the line accepts more.",
            "To raise the cost of a false accept, copy the examples with the label −1.",
        ],
    )


questions = Questions(
    Question(
        "flipped_labels",
        "Labels come from a fixed rule, and each is then flipped with probability 0.2. What is "
        f"the lowest possible {E_OUT}, under 0/1 error?",
        right=("0.2", "Predict the unflipped label. You are wrong exactly when it is flipped."),
        wrong={
            "0": "Even the true rule cannot know which new labels will be flipped.",
            "0.32": "That is 2 × 0.2 × 0.8, the error if you flip your own answers at the same "
            "rate. Your flips only add mistakes.",
            "It depends on N": "More data can bring you nearer to the Bayes error, but "
            "cannot change it.",
        },
    ),
    Question(
        "best_decision",
        "A patient has a disease with probability 0.2. What is the best decision?",
        right=(
            "It cannot be found from this alone",
            "It depends on the two costs. Treat if an untreated disease costs more than four "
            "times as much as an unnecessary treatment.",
        ),
        wrong={
            "Do not treat, since health is more probable": "That is best if the two "
            "mistakes cost the same, which is rarely true.",
            "Treat, with probability 0.2": "That sometimes takes the action with the higher "
            "expected cost. It is better always to take the other action.",
        },
    ),
    Question(
        "scaled_costs",
        "Both costs are multiplied by 100. What happens to the best rule and to its expected cost?",
        right=(
            "Only the cost changes",
            "The threshold depends on the ratio of the costs. The ratio has not changed.",
        ),
        wrong={
            "Only the rule changes": "Every mistake now costs 100 times as much.",
            "Both change: it accepts less often": "The cost of a false reject has grown by the "
            "same factor.",
        },
    ),
    Question(
        "rare_intruder",
        "One visitor in 1,000 is an intruder (−1). A false accept costs 5,000 and a false reject "
        "1. How does accepting everyone compare with rejecting everyone?",
        right=(
            "Fewer mistakes, at a higher cost",
            "Accepting has 0/1 error 0.001 and weighted error 5. Rejecting has 0.999 for both. A "
            "rule with a very small 0/1 error can still be useless.",
        ),
        wrong={
            "Fewer mistakes, at a lower cost": "One intruder costs 5,000, and 999 false rejects "
            "cost 999.",
            "Fewer mistakes, at about the same cost": "That would need a false accept to cost "
            "about 1,000.",
        },
    ),
)
