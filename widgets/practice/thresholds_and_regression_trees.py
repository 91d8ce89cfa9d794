"""Lecture 19: exercises and concept questions."""

from typing import Any

import numpy as np

import mlcore
from mlcore import Table, gain_curve, split_by
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.worked.thresholds_and_regression_trees import regression_working, threshold_working


@exercise
def best_age() -> Key:
    x, y = np.array([40, 18, 58, 25, 22, 31]), ["no", "no", "yes", "yes", "no", "yes"]
    return Key(
        answer=gain_curve(x, y).best,
        mistakes={
            "That is the median, which does not use the classes.": np.median(x),
            "That is the mean, which does not use the classes.": x.mean(),
            "That is the lower end of the correct gap. Give the midpoint of the gap.": 22,
            "That is the upper end of the correct gap. Give the midpoint of the gap.": 25,
            "The class does change at 35.5, but another threshold has a higher gain.": 35.5,
            "The class does change at 49, but another threshold has a higher gain.": 49,
        },
        hints=[
            "Sort by age. The class changes in three places.",
            "Find the remainder at 23.5, 35.5 and 49, and take the lowest.",
        ],
        working=threshold_working(Table.of(x, y, names=["age"], target="bought")),
    )


@exercise
def weighted_variance() -> Key:
    x, y = ["a", "a", "a", "b", "b"], [2, 4, 6, 10, 14]
    split, by_n = (split_by(x, y, criterion="variance", ddof=ddof) for ddof in (1, 0))
    return Key(
        answer=split.remainder,
        mistakes={
            "The parts are not weighted by size: use 3/5 and 2/5.": split.impurities.mean(),
            "Weight the two variances by 3/5 and 2/5 before you add them.": split.impurities.sum(),
            "You divided by n. This question asks for n − 1.": by_n.remainder,
            "Those are standard deviations. Do not take the square roots.": (
                split.weights @ np.sqrt(split.impurities)
            ),
            "That is the variance before the split.": split.impurity,
        },
        hints=["The means are 4 and 12.", "The first variance is (2² + 0² + 2²)/2."],
        working=regression_working(Table.of(x, y, names=["part"])),
    )


def my_threshold(x: Array, y: Array) -> float:
    values = np.unique(x)
    midpoints = (values[:-1] + values[1:]) / 2
    gains = [mlcore.information_gain(x <= cut, y) for cut in midpoints]
    return midpoints[np.argmax(np.round(gains, 9))]


@exercise
def write_threshold() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        x = rng.permutation([0, *rng.integers(1, 20, size - 1)]).astype(float)
        return x, rng.choice(["no", "yes"], size)

    def best(x: Array, y: Array) -> Any:
        return gain_curve(x, y).best

    return FunctionKey(
        reference=best,
        solution=my_threshold,
        inputs=inputs,
        mistakes={
            "That is the value below the gap. Use the midpoint of the gap.": (
                lambda x, y: x[x <= best(x, y)].max()
            ),
            "All your gains are equal. Score the answers to `x <= cut`, not `x` itself.": (
                lambda x, y: gain_curve(x, y).thresholds[0]
            ),
        },
        hints=[
            "`values[:-1]` and `values[1:]` are the lower and upper ends of the gaps.",
            "`x <= cut` is a true-or-false feature, so `mlcore.information_gain` can score it.",
        ],
        sizes=(3, 5, 8, 20),
    )


@exercise
def why_within_the_range() -> Explanation:
    return Explanation(
        "Every query reaches one leaf, and the leaf predicts the mean of some training "
        "targets. A mean is never larger than the largest of its numbers. So no prediction "
        "can be above 6,200. More features or more depth change which days share a leaf, but "
        "each prediction is still a mean of training targets.",
        [
            "Each prediction is the mean of the training targets in one leaf.",
            "A mean lies between the smallest and the largest of its numbers.",
        ],
    )


questions = Questions(
    Question(
        "logarithm_of_a_feature",
        "You replace every elevation by its logarithm, and grow the tree again. What changes?",
        right=(
            "The thresholds, but not the parts",
            "The search uses only the order of the values. A new site that falls inside a gap may "
            "be on the other side of its midpoint.",
        ),
        wrong={
            "Elevation gains less, as its range is smaller": "The gain counts classes on each side "
            "of a threshold. It does not use the size of the numbers.",
            "The low sites are split more finely than before": "The same gaps are available, with "
            "the same gains.",
        },
    ),
    Question(
        "beyond_the_range",
        "A regression tree is trained on flats of 20 to 100 m², whose prices rise steadily with "
        "area. What does it predict for 200 m²?",
        right=(
            "What it predicts for 100 m²",
            "Both lie above every threshold, so they reach the same leaf.",
        ),
        wrong={
            "About twice the price of 100 m²": "A line would. A leaf holds one mean, and no slope.",
            "The mean price of all the flats": "The query answers every question, and ends in "
            "the leaf of the largest flats.",
        },
    ),
    Question(
        "asked_twice",
        "Which kind of feature can be asked about twice on one path from the root?",
        right=(
            "A numeric feature",
            "The elevations below 4,175 still differ, so the threshold 2,250 can divide them.",
        ),
        wrong={
            "A categorical feature": "Inside one of its branches only one level is left.",
            "Neither kind": "That is the rule for categorical features only.",
        },
    ),
    Question(
        "choosing_depth",
        "At depths 2, 4 and 8, a tree's training errors are 9%, 4% and 0%, and its "
        "cross-validation errors 11%, 7% and 10%. What should you do?",
        right=(
            "Use depth 4, and expect an error near 7%",
            "It has the lowest validation error. That estimate is a little optimistic, since it "
            "was picked for being lowest.",
        ),
        wrong={
            "Use depth 8, and expect something between 0% and 10%": "Training error never rises "
            "with depth, so it cannot choose one. Expect about 10% there.",
            "Use depth 4, and expect an error near 4%": "That is its error on the rows that it "
            "was fitted to. The estimate for new rows is 7%.",
            "Use depth 2, where the two errors are closest": "A small gap is not the aim. A low "
            "error on new data is.",
        },
    ),
)
