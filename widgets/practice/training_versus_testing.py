"""Lecture 5: exercises and concept questions."""

import numpy as np

from mlcore import dichotomies_of, growth_function
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.worked.training_versus_testing import dichotomy_working


@exercise
def four_in_a_row() -> Key:
    X = [[0, 0], [1, 1], [2, 2], [3, 3]]
    found = dichotomies_of("lines", X)
    return Key(
        answer=len(found),
        mistakes={
            "That is m(4), for the best layout. These points give fewer.": growth_function(
                "lines", 4
            ),
            "Either side of a line can be the positive one.": growth_function("positive rays", 4),
            "All +1 and all −1 are dichotomies too.": len(found) - 2,
            "You counted all +1 and all −1 twice each.": len(found) + 2,
        },
        hints=[
            "A boundary can cross the line of points only once.",
            "Count the spaces between points, and double that. Then add all +1 and all −1.",
        ],
        working=dichotomy_working("lines", X),
    )


@exercise
def ten_points() -> Key:
    m = growth_function("positive intervals", 10)
    return Key(
        answer=m,
        mistakes={
            "Add the interval that holds no point.": m - 1,
            "Ten points make 11 regions, with the two outer ones.": m - 10,
            "Swapping the two ends gives the same interval.": 2 * m - 1,
        },
        hints=[
            "In how many regions can an end lie?",
            "Choose two of them, and add the empty case.",
        ],
        working=f"The ends lie in two of 11 regions, or together in one: C(11, 2) + 1 = {m}.",
    )


def my_count(x: Array) -> int:
    cuts = np.append(x - 0.5, x.max() + 0.5)
    seen = set()
    for left in cuts:
        for right in cuts:
            inside = (left < x) & (right > x)
            seen.add(tuple(inside))
    return len(seen)


def _never_empty(x: Array) -> int:
    return len(dichotomies_of("positive intervals", x)) - 1


@exercise
def write_count() -> FunctionKey:
    return FunctionKey(
        reference=lambda x: len(dichotomies_of("positive intervals", x)),
        solution=my_count,
        inputs=lambda rng, size: (rng.integers(0, 9, size),),
        mistakes={
            "The empty interval is missing.": _never_empty,
            "That counts rays. Test both ends.": lambda x: len(dichotomies_of("positive rays", x)),
            "That is m(N). Repeated points give fewer dichotomies than the best layout.": (
                lambda x: growth_function("positive intervals", len(x))
            ),
        },
        hints=[
            "Compare the whole array `x` with `left` and with `right`.",
            "A set keeps one copy of each labelling, so return its size.",
        ],
        sizes=(2, 3, 5, 8),
    )


@exercise
def why_one_layout_is_not_enough() -> Explanation:
    return Explanation(
        "Three is a break point only if no layout of three points is shattered. The student has "
        "checked one layout. Lines do shatter three points in a triangle, so m(3) = 8, and 3 is "
        "not a break point.",
        [
            "A break point is a claim about every layout.",
            "Three points in a triangle are shattered, so m(3) = 8.",
        ],
    )


questions = Questions(
    Question(
        "one_layout",
        "A hypothesis set gives 6 dichotomies on one set of three points. What follows?",
        right=("m(3) is at least 6", "The growth function is a maximum, and this is one layout."),
        wrong={
            "m(3) is exactly 6": "Another layout may give more. For lines, a triangle gives 8.",
            "3 is a break point": "For that, every layout of three points must give under 8.",
        },
    ),
    Question(
        "later_break_point",
        "Four is a break point of a hypothesis set. Is five a break point too?",
        right=("Yes, always", "If five points were shattered, any four of them would be."),
        wrong={
            "No, never": "There is only one smallest break point, but every larger "
            "number is a break point too.",
            "It depends on the hypothesis set": "Shattering five points shatters four of them, "
            "whatever the hypotheses are.",
        },
    ),
    Question(
        "overlapping_events",
        "Why is the union bound so much too large for perceptrons?",
        right=("Their bad events overlap", "The same data sets are bad for similar lines."),
        wrong={
            "Their bad events are independent": "They are not, and for rare independent events "
            "the sum would be nearly exact.",
            "Most of them fit the data poorly": "A bad event is a gap between the two errors. A "
            "poor hypothesis can have one too.",
        },
    ),
    Question(
        "what_changes_growth",
        "Which of these changes the growth function?",
        right=("A different hypothesis set", "m(N) depends only on the hypotheses and on N."),
        wrong={
            "A different target function": "Dichotomies are what the hypotheses predict. The true "
            "labels have no effect.",
            "A different sample of inputs": "That changes the count on the sample, but m(N) has "
            "already taken the maximum over all samples.",
        },
    ),
)
