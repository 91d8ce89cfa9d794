"""Lecture 29: exercises and concept questions."""

from math import comb, sqrt

from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import D_VC, E_OUT
from widgets.worked.your_own_hypothesis_set import (
    bounds_working,
    disagreement,
    gap_bounds,
    noisy_error,
)


@exercise
def seven_customers() -> Key:
    two, one = comb(8, 4), comb(8, 2)
    return Key(
        answer=two + one + 1,
        mistakes={
            "Add the labellings with one run, and the labelling with none.": two,
            "Add the labellings with one run.": two + 1,
            "Add the labelling in which every point is ×.": two + one,
            "Seven points make 8 regions, not 7.": comb(7, 4) + comb(7, 2) + 1,
        },
        hints=["Seven points make 8 regions.", "Choose 4 of the regions, or 2, or none."],
        working=f"C(8, 4) + C(8, 2) + 1 = {two} + {one} + 1 = {two + one + 1}.",
    )


@exercise
def why_a_search_is_not_a_proof() -> Explanation:
    return Explanation(
        "A hypothesis that was not tried may give the last labelling. And even if none does, "
        "another layout of six points may be shattered. The search shows only that m(6) is at "
        "least 63. A break point needs an argument about every hypothesis and every layout.",
        [
            "The search did not try every hypothesis.",
            "The search did not try every layout.",
            "So 63 is only a lower bound on m(6).",
        ],
    )


@exercise
def union_of_three() -> Key:
    dimensions = [2, 7, 3]
    low, total = max(dimensions), sum(dimensions)
    return Key(
        answer=[low, total + 2],
        mistakes={
            "For K sets, add K − 1 to the sum.": [low, total],
            "There are three sets, so add 2 to the sum.": [low, total + 1],
            "The union holds every triangle. So use the largest VC dimension.": [2, total + 2],
        },
        hints=[
            "The three VC dimensions are 2, 7 and 3.",
            "The lower bound is the largest of them. The upper bound is their sum plus K − 1.",
        ],
        working=f"max(2, 7, 3) = {low}, and 2 + 7 + 3 + (3 − 1) = {total + 2}.",
    )


def my_e_out(s: int, theta: float, tau: float) -> float:
    mu = abs(theta) / 2
    if s == -1:
        mu = 1 - mu
    return mu * (1 - tau) + (1 - mu) * tau


@exercise
def write_e_out() -> FunctionKey:
    return FunctionKey(
        reference=lambda s, theta, tau: noisy_error(disagreement(s, theta), tau),
        solution=my_e_out,
        inputs=lambda rng, size: (
            (-1) ** size,
            int(rng.integers(-9, 10)) / 10,
            int(rng.integers(1, 9)) / 20,
        ),
        mistakes={
            "That is μ. Now add the noise.": lambda s, theta, tau: disagreement(s, theta),
            "That is μ + τ. If h disagrees with f and the label is flipped, h is right.": (
                lambda s, theta, tau: disagreement(s, theta) + tau
            ),
            "The range of x has length 2, so divide |θ| by 2 to get μ.": (
                lambda s, theta, tau: noisy_error(0.5 + s * (abs(theta) - 0.5), tau)
            ),
            "θ can be negative. Use `abs(theta)`.": (
                lambda s, theta, tau: noisy_error(0.5 + s * (theta - 1) / 2, tau)
            ),
        },
        hints=[
            "With s = +1, h and f disagree between 0 and θ. The whole range has length 2.",
            "Add two cases: disagree and not flipped; agree and flipped.",
        ],
    )


@exercise
def parrondo_bound() -> Key:
    bounds = gap_bounds(100, 4, 0.1)
    L, eps = bounds["Parrondo and Van den Broeck"]
    return Key(
        answer=eps,
        mistakes={
            "That leaves out the 2ε under the square root.": sqrt(L / 100),
            "That is the VC bound.": bounds["VC"][1],
        },
        hints=["L = 4 ln 200 + ln 60.", "The positive root is (1 + √(1 + NL)) / N."],
        working=bounds_working(100, 4, 0.1),
    )


questions = Questions(
    Question(
        "three_intervals",
        "A hypothesis predicts +1 inside any of three intervals. What is the smallest break point?",
        right=("7", "Four runs of ○ need seven points, and three intervals cannot cover them."),
        wrong={
            "4": "Four points have at most two runs of ○, so they are shattered.",
            "6": "Six points have at most three runs of ○. So 6 is the VC dimension.",
        },
    ),
    Question(
        "balls_around_the_origin",
        "With ten features, a hypothesis predicts +1 if the distance from the origin is at most b. "
        f"What is {D_VC}?",
        right=("1", "Only the distance matters, and on the distances this is a ray."),
        wrong={
            "2": "That needs an inner radius too. Here the nearer point cannot be the only ×.",
            "11": "That is for a perceptron. This set uses only one number, the distance.",
        },
    ),
    Question(
        "intersection_of_sets",
        "Two hypothesis sets have VC dimensions 3 and 5. What do you know about the VC dimension "
        "of their intersection?",
        right=("It is from 0 to 3", "It is inside both sets, and it may hold very few hypotheses."),
        wrong={
            "It is exactly 3": "The two sets may have only one hypothesis in common.",
            "It is from 3 to 5": "It cannot shatter points that the first set cannot shatter.",
            "It is from 5 to 9": "Those are the bounds for the union.",
        },
    ),
    Question(
        "half_flipped",
        f"Each label is flipped with probability 0.5. Which stump has the smallest {E_OUT}?",
        right=("They are all equal", "μ × 0.5 + (1 − μ) × 0.5 is 0.5 for every μ."),
        wrong={
            "The one that equals the target": "Its error is 0.5, and so is every other stump's.",
            "The one that fits the sample best": "The labels are random, so fitting does not help.",
        },
    ),
)
