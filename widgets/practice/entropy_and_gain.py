"""Lecture 17: exercises and concept questions."""

from collections.abc import Callable
from typing import Any

import numpy as np

import mlcore
from mlcore import datasets, entropy, entropy_of_counts, information_gain, split_by
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.worked.entropy_and_gain import entropy_working, gain_working


@exercise
def bag_entropy() -> Key:
    counts = {"red": 5, "green": 2, "blue": 1}
    p = np.array(list(counts.values())) / 8
    H = entropy_of_counts(p)
    return Key(
        answer=H,
        mistakes={
            "That uses the natural logarithm. Divide by ln 2 to get bits.": H * np.log(2),
            "That uses base 10. Divide by log₁₀ 2 to get bits.": H * np.log10(2),
            "The sign is lost. A surprise log₂(1/p) is never negative.": -H,
            "Weight each surprise by its proportion p; do not just add them.": -np.log2(p).sum(),
            "Weight each surprise by its proportion p, not by 1/3.": -np.log2(p).mean(),
            "That is log₂ 3, the entropy of three equally common classes.": np.log2(3),
        },
        hints=[
            "The proportions are 5/8, 2/8 and 1/8.",
            "Add up p × log₂(1/p). log₂ x is ln x / ln 2.",
        ],
        working=entropy_working(counts),
    )


@exercise
def outlook_gain() -> Key:
    data = datasets.play_tennis().pick(0)
    split = split_by(data.column(0), data.y)
    return Key(
        answer=split.gain,
        mistakes={
            "The parts are not weighted by size: they hold 4, 5 and 5 of the 14 days.": (
                split.impurity - split.impurities.mean()
            ),
            "That is the remainder. The gain is the entropy before minus this.": split.remainder,
            "The entropy before is not 1: the classes are 9 to 5.": 1 - split.remainder,
            "That uses the natural logarithm. Divide by ln 2.": split.gain * np.log(2),
        },
        hints=[
            "All 14 days together have 9 yes and 5 no. Start with their entropy.",
            "Weight the three parts' entropies by 5/14, 4/14 and 5/14, add, and subtract.",
        ],
        working=gain_working(data),
        from_rounded=[round(split.impurity, 3) - round(split.remainder, 3)],
    )


def my_gain(feature: Array, labels: Array) -> float:
    remainder = 0.0
    for level in np.unique(feature):
        part = labels[feature == level]
        remainder += len(part) / len(labels) * mlcore.entropy(part)
    return mlcore.entropy(labels) - remainder


def _less(after: Callable[[Array], float]) -> Callable[[Array, Array], float]:
    return lambda feature, labels: entropy(labels) - after(split_by(feature, labels).impurities)


@exercise
def write_gain() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        return rng.choice(["a", "b", "c"], size), rng.choice(["ham", "spam"], size)

    return FunctionKey(
        reference=information_gain,
        solution=my_gain,
        inputs=inputs,
        mistakes={
            "The parts are not weighted. Multiply each entropy by its proportion of the rows.": (
                _less(np.sum)
            ),
            "The parts count equally. Weight each by its proportion of the rows.": _less(np.mean),
            "That is the remainder. Subtract it from the entropy of all the labels.": (
                lambda feature, labels: split_by(feature, labels).remainder
            ),
            "The subtraction is the wrong way round: the gain is before minus after.": (
                lambda feature, labels: -information_gain(feature, labels)
            ),
        },
        hints=[
            "The weight of a part is `len(part) / len(labels)`.",
            "Add the weight times `mlcore.entropy(part)`. At the end, subtract the total from "
            "`mlcore.entropy(labels)`.",
        ],
        sizes=(3, 5, 8, 20),
    )


@exercise
def why_parts_are_weighted() -> Explanation:
    return Explanation(
        "The remainder is the entropy that we expect after we see the feature of a random "
        "email. That email is in the pure part only 1 time in 40. The other 39 times, we are "
        "almost as unsure as before. So the feature helps very little on average, and the "
        "plain average wrongly treats the two parts as equally likely.",
        [
            "A random email is in each part with probability equal to its weight.",
            "The feature helps for only 1 email in 40.",
            "The plain average counts the small part as much as the large part.",
        ],
    )


questions = Questions(
    Question(
        "entropy_and_classes",
        "A set has an entropy of 2.2 bits. What must be true?",
        right=("It has at least five classes", "Four classes allow at most log₂ 4 = 2 bits."),
        wrong={
            "The calculation has gone wrong": "Only with two classes is the upper bound 1. With "
            "K classes it is log₂ K.",
            "No class holds as much as half of it": "One class at 1/2 and 64 at 1/128 have 4 bits.",
            "Its classes are equally common": "Four equal classes have 2 bits, and five have 2.32.",
        },
    ),
    Question(
        "copied_rows",
        "You add a second copy of every row to a table. What happens to a feature's gain?",
        right=("It stays the same", "The entropies and the weights depend only on proportions."),
        wrong={
            "It doubles": "Gain is in bits for each row, not bits for the whole table.",
            "It rises by one bit": "There are twice the rows, but no more classes to tell apart.",
        },
    ),
    Question(
        "impure_part",
        "After a split, one part has a higher entropy than the whole set had. What follows?",
        right=(
            "Another part's is lower than the whole set's",
            "The weighted average cannot exceed the entropy before. Split 1 spam and 7 ham into "
            "(1, 1) and (0, 6): 0.54 bits becomes 1 and 0, with a remainder of 0.25.",
        ),
        wrong={
            "The gain of that feature is below zero": "The gain is never negative. One part can "
            "be more mixed, but not the weighted average of them all.",
            "One of the entropies was worked out wrongly": "It can really happen: take the one "
            "spam and one of the hams out of a set that is nearly all ham.",
        },
    ),
    Question(
        "zero_gain",
        "A feature has a gain of exactly 0. What does that say about this table?",
        right=(
            "Each part has the same class proportions",
            "That is exactly when the remainder equals the entropy before.",
        ),
        wrong={
            "The feature has the same value in every row": "That gives 0, but so does "
            "contains_images, which varies.",
            "The feature cannot help, even together with others": "If the class is 'exactly one "
            "of a and b', each gains 0 alone, yet together they decide it.",
            "Each part is half one class and half the other": "Only if the whole set is. Parts "
            "that are all 3 to 1 also gain 0.",
        },
    ),
)
