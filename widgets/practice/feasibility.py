"""Lecture 4: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import heads_distribution, hoeffding_bound, hoeffding_sample_size
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import E_IN, E_OUT, num
from widgets.worked.feasibility import bound_working


@exercise
def lucky_coin() -> Key:
    one, some = (heads_distribution(5, M=M)[0] for M in (1, 20))
    return Key(
        answer=some,
        mistakes={
            "That is the probability for one coin chosen in advance.": one,
            "That is the union bound. It is too large, because several coins can have no heads.": 20
            * one,
            "That is the probability that every coin shows at least one head.": 1 - some,
        },
        hints=[
            "One coin shows five tails with probability 1/32.",
            "Find the probability that all 20 coins show at least one head. Subtract it from 1.",
        ],
        working=f"All 20 coins show at least one head with probability (31/32)²⁰ = "
        f"{num(1 - some)}. Subtract that from 1 to get {num(some)}.",
    )


@exercise
def five_rules() -> Key:
    return Key(
        answer=hoeffding_bound(250, 0.1, 5),
        mistakes={
            "That is for one rule fixed in advance. Multiply by M.": hoeffding_bound(250, 0.1),
            "The factor in front is 2M, not M.": hoeffding_bound(250, 0.1, 5) / 2,
            "The exponent is −2ε²N, and you left out the 2.": hoeffding_bound(125, 0.1, 5),
        },
        hints=["The rule was chosen after seeing the data, so M = 5.", "Compute 2ε²N first."],
        working=bound_working(0.1, [(5, 250)]),
    )


def my_sample_size(eps: float, delta: float, M: int) -> Any:
    exact = np.log(2 * M / delta) / (2 * eps**2)
    return int(np.ceil(exact))


@exercise
def write_sample_size() -> FunctionKey:
    return FunctionKey(
        reference=hoeffding_sample_size,
        solution=my_sample_size,
        inputs=lambda rng, size: (*(rng.integers(2, 11, 2) / 100).tolist(), size),
        mistakes={
            "Round up. With one example fewer the bound is still above δ.": (
                lambda eps, delta, M: hoeffding_sample_size(eps, delta, M) - 1
            ),
            "`round` sometimes rounds down. Use `np.ceil`, which always rounds up.": (
                lambda eps, delta, M: round(np.log(2 * M / delta) / (2 * eps**2))
            ),
            "Put brackets around the divisor: `/ (2 * eps**2)`.": (
                lambda eps, delta, M: np.ceil(np.log(2 * M / delta) / 2 * eps**2)
            ),
            "N counts examples, so it must be a whole number. Round it up with `np.ceil`.": (
                lambda eps, delta, M: np.log(2 * M / delta) / (2 * eps**2)
            ),
            "You have not used M.": lambda eps, delta, M: hoeffding_sample_size(eps, delta),
            "The logarithm is of 2M/δ, and the 2 is missing.": (
                lambda eps, delta, M: hoeffding_sample_size(eps, 2 * delta, M)
            ),
        },
        hints=["Set 2M·exp(−2ε²N) equal to δ and take `np.log`.", "`np.ceil` rounds up."],
    )


@exercise
def why_best_coin_differs() -> Explanation:
    return Explanation(
        "The inequality is about one coin that is chosen before the flips. “The best coin” is a "
        "different coin in each run, and we choose it because it has few heads. Its sample is bad "
        "whenever at least one of the 1,000 coins has far too few heads. That is much more "
        "probable than a bad sample for one given coin.",
        [
            "Hoeffding's inequality needs the coin to be chosen before the flips.",
            "Which coin is best depends on the flips.",
            "An event that is rare for each coin can be common for at least one of many coins.",
        ],
    )


questions = Questions(
    Question(
        "what_is_random",
        "In Hoeffding's inequality, which quantity is random?",
        right=("The fraction in the sample, ν", "It changes from one sample to the next."),
        wrong={
            "The fraction in the bin, μ": "It is unknown, but it is a fixed number.",
            "The tolerance that we allow, ε": "We choose it before the draw.",
        },
    ),
    Question(
        "best_of_many",
        "You write down 1,000 rules, try them on one data set and keep the best. Which M belongs "
        "in the bound?",
        right=("1,000", "The algorithm could have chosen any of them, so all of them count."),
        wrong={
            "1": "You keep one, but the data chose it. M = 1 is for a rule fixed beforehand.",
            "The number that fitted well": "That number itself depends on the data. M counts the "
            "candidates before you look.",
        },
    ),
    Question(
        "bound_above_one",
        "The union bound is 27. What does that tell you?",
        right=(
            "Nothing new",
            "Every probability is below 27. The real probability may be large or tiny.",
        ),
        wrong={
            f"{E_IN} is almost surely far from {E_OUT}": "A large upper bound does not make the "
            "probability large.",
            "There is a mistake in the arithmetic": "An upper bound can be above 1. It is "
            "then true, but gives no information.",
        },
    ),
    Question(
        "day_and_night",
        "A rule is fixed, then tested on a million photographs taken by day. It will be used at "
        "night. What does Hoeffding's inequality say about its error there?",
        right=(
            "It says nothing about that error",
            "The sample must come from the same distribution as the future inputs.",
        ),
        wrong={
            "It is probably close to the test error": "That holds for more daytime photographs.",
            "It is probably above the test error": "That may be so, but the inequality compares a "
            "sample only with its own population.",
        },
    ),
)
