"""Lecture 27: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import Table, filler, knn, prepared, range_scaler, wilson_interval
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import E_CV, num
from widgets.worked.your_own_data import preparation_working


def _prepare(train: Any, new: Any) -> Array:
    return prepared(knn)(train, np.zeros(len(train))).features(new)


@exercise
def prepare_two_rows() -> Key:
    train, test = [10, 12, None, 30], [None, 50]
    return Key(
        answer=_prepare(train, test)[:, 0],
        mistakes={
            "Use only the training rows for the median, low and high.": (
                _prepare(train + test, test)[:, 0]
            ),
            "Fill with the median, not the mean.": _prepare(train, [52 / 3, 50])[:, 0],
            "A new value may fall outside 0 to 1. It is not clipped.": (
                _prepare(train, test)[:, 0].clip(0, 1)
            ),
        },
        hints=["Use only 10, 12 and 30 to find the median, the lowest and the highest value."],
        working=preparation_working(
            Table.of(train, names=["x"]), Table.of(test, names=["x"], ids=["test 1", "test 2"])
        ),
    )


@exercise
def perfect_score() -> Key:
    K = 16
    high = wilson_interval(0, K)[1]
    return Key(
        answer=high,
        mistakes={
            "No mistakes in 16 rows does not prove that there never will be any.": 0.0,
            "That is the middle of the interval. Add the ± term.": high / 2,
            "The denominator is K + 4.": 4 / K,
        },
        hints=["Put m = 0 and K = 16 in the formula for the interval, and take the + sign."],
        working=f"(0 + 2 + 2√(0 + 1)) / (16 + 4) = {num(high)}. A classifier that is wrong one "
        "time in five can still get all 16 right.",
    )


def my_prepare(train: Array, test: Array) -> Array:
    median = np.nanmedian(train, axis=0)
    low, high = np.nanmin(train, axis=0), np.nanmax(train, axis=0)
    filled = np.where(np.isnan(test), median, test)
    return (filled - low) / (high - low)


@exercise
def write_prepare() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        X = np.column_stack([rng.permutation(10 * size)[: 2 * size + 4] for _ in range(2)]) * 1.0
        X[0, 0] = X[1, 1] = X[-2, 0] = X[-1, 1] = np.nan  # in both tables, in every column
        return X[: size + 2], X[size + 2 :]

    return FunctionKey(
        reference=_prepare,
        solution=my_prepare,
        inputs=inputs,
        mistakes={
            "All three statistics come from `test`. They must come from `train`.": (
                lambda train, test: _prepare(test, test)
            ),
            "The statistics come from both tables, which is leakage. Use only `train`.": (
                lambda train, test: _prepare(np.vstack([train, test]), test)
            ),
            "Each column needs its own median, low and high. Use `axis=0`.": (
                lambda train, test: _prepare(train.ravel(), test.ravel()).reshape(test.shape)
            ),
            "The median comes from `test`, which is leakage.": (
                lambda train, test: _prepare(train, filler(test)(test))
            ),
            "The range comes from `test`, which is leakage.": (
                lambda train, test: range_scaler(filler(test)(test))(filler(train)(test))
            ),
            "`np.median` gives `nan` for a column with a missing value. Use `np.nanmedian`.": (
                lambda train, test: np.where(np.isnan(test), np.nan, _prepare(train, test))
            ),
            "Fill with the median, not the mean.": lambda train, test: _prepare(
                train, np.where(np.isnan(test), np.nanmean(train, axis=0), test)
            ),
        },
        hints=[
            "`np.nanmedian`, `np.nanmin` and `np.nanmax` ignore missing values.",
            "Give each of them `train` and `axis=0`.",
        ],
    )


@exercise
def why_split_by_patient() -> Explanation:
    return Explanation(
        "Almost every test image has other images of the same patient in the training set. These "
        "images are very similar, so the model can get the label by recognising the patient. That "
        "does not work for a new patient. The student should split the patients, and put all ten "
        "images of each patient on the same side.",
        [
            "Images of the same patient are in both the training set and the test set.",
            "So the test images are not independent of training, and the test error is optimistic.",
            "Split by patient, and not by image.",
        ],
    )


questions = Questions(
    Question(
        "before_the_split",
        "Which of these may you do before the test rows are set aside?",
        right=(
            "Convert pounds to kilograms",
            "The rule is fixed, and learns nothing from any row.",
        ),
        wrong={
            "Fill missing values with the median": "The median would depend on the test rows.",
            "Keep the columns that best match the target": "That choice uses the test labels, and "
            "can make pure noise seem useful.",
        },
    ),
    Question(
        "runner_up",
        f"The learner with the lowest {E_CV} does badly on the test set. You try the second best "
        "there, and it does better. What is its test error now?",
        right=(
            "An optimistic estimate",
            "The test rows have helped to choose it, so they have become a validation set.",
        ),
        wrong={
            "An unbiased estimate, as it never trained on those rows": "You selected it by that "
            "error. The lower of two noisy estimates is too low on average.",
            "A pessimistic estimate": "You kept it because its error was low, not high.",
        },
    ),
    Question(
        "rare_disease",
        "A classifier for a disease that 2% of patients have gets a test error of 0.02. What next?",
        right=(
            "Look at the confusion matrix",
            "Calling everybody healthy also gives 0.02. The table shows if any patient is found.",
        ),
        wrong={
            "Report it as a success": "The baseline does as well, and finds no patient at all.",
            "Discard it, since it cannot have learned anything useful": "It might find every "
            "patient, with some false positives. The total error does not show this.",
        },
    ),
    Question(
        "time_series",
        "You have three years of daily sales, and want to predict next month's. Which rows should "
        "be the test set?",
        right=("The latest months", "As in real use, the model must then predict later days."),
        wrong={
            "A random fifth of the days": "Each test day would have its neighbours in training, "
            "which no future day will.",
            "The days with the most unusual sales": "Choosing by the target makes the test set "
            "unlike the days to come.",
        },
    ),
)
