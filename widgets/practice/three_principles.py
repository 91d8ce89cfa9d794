"""Lecture 16: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import growth_function, range_scaler
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import num
from widgets.worked.three_principles import polled_support


@exercise
def lucky_interval() -> Key:
    N = 6
    m = growth_function("positive intervals", N)
    return Key(
        answer=m / 2**N,
        mistakes={
            "That is the number of labellings that fit. Divide by the number of all of them.": m,
            "That is for positive rays. An interval has two ends to choose.": (
                growth_function("positive rays", N) / 2**N
            ),
            "Count the empty interval too: it fits when every label is −1.": (m - 1) / 2**N,
            "That is the probability for one fixed interval. Any interval may be used.": 1 / 2**N,
        },
        hints=[
            "The ends go in two of the 7 regions (with the outer two), and the empty interval "
            "is one more labelling.",
            "All 2⁶ labellings are equally likely.",
        ],
        working=f"Intervals give 7 × 6/2 + 1 = {m} labellings, of {2**N}. "
        f"The probability is {num(m / 2**N)}.",
    )


@exercise
def angry_reviews() -> Key:
    mu, unhappy, happy = 0.1, 0.3, 0.05
    fraction = polled_support(mu, unhappy / happy)
    return Key(
        answer=fraction,
        mistakes={
            "That is their fraction of the customers. More reviews do not remove the bias.": mu,
            "Divide by the fraction of customers who write any review.": mu * unhappy,
            "Weight each rate by the size of its group.": unhappy / (unhappy + happy),
            "Divide by all the reviews, not just the happy ones.": fraction / (1 - fraction),
        },
        hints=["Imagine 1,000 customers.", "How many reviews come from each group?"],
        working="Of 1,000 customers, 100 are unhappy and write 30 reviews. The other 900 write 45. "
        f"The fraction is 30/75 = {num(fraction)}, four times the true fraction.",
    )


def my_scaled(train: Array, test: Array) -> Array:
    low = train.min(axis=0)
    high = train.max(axis=0)
    return (test - low) / (high - low)


@exercise
def write_scaling() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        train, test = (
            np.column_stack([rng.choice(top, size, replace=False) for top in (30, 90)])
            for _ in range(2)
        )
        return train, test

    return FunctionKey(
        reference=lambda train, test: range_scaler(train)(test),
        solution=my_scaled,
        inputs=inputs,
        mistakes={
            "The test rows helped to set the range. That is snooping.": (
                lambda train, test: range_scaler(np.vstack([train, test]))(test)
            ),
            "You scale the test rows by their own range. Use the range of the training rows.": (
                lambda train, test: range_scaler(test)(test)
            ),
            "Each column needs its own range: use `axis=0`.": (
                lambda train, test: (test - train.min()) / np.ptp(train)
            ),
        },
        hints=["Only `train` may decide `low` and `high`.", "`train.min(axis=0)` works by column."],
    )


@exercise
def why_selection_leaks() -> Explanation:
    return Explanation(
        "The five features were selected with all 40 labels, including those of the held-out fold. "
        "So they were selected partly because they match that fold, and the fold is not new data. "
        "With more useless features to choose from, the best five match the 40 labels more "
        "closely, like the best of many coins in lecture 4. On new customers they are useless.",
        [
            "Feature selection is a part of learning.",
            "The selection used the labels of the held-out fold.",
            "The best of many random features matches the labels better than the best of a few.",
        ],
    )


questions = Questions(
    Question(
        "simpler_set",
        "Two hypothesis sets, fixed in advance, both fit 20 examples perfectly. The first can give "
        "those inputs 40 labellings, and the second all 2²⁰. Which fit is evidence of a pattern?",
        right=(
            "The first only",
            "It fits coin flips about once in 26,000 tries. The second fits them every time.",
        ),
        wrong={
            "The second only": "It fits any labels, so its fit is no evidence.",
            "Both equally, as the errors are equal": "The same result means more when it was "
            "less probable for random labels.",
        },
    ),
    Question(
        "approved_loans",
        "A bank learns from the loans that it approved, and tests on a random fifth of them that "
        "was set aside before training. What does the test error estimate?",
        right=(
            "The error on people whom it would have approved",
            "The test rows were selected in the same way as the training rows.",
        ),
        wrong={
            "The error on everyone who applies for a loan": "Refused applicants appear in neither "
            "part of the data.",
            "Nothing, since the test set was used in learning": "It influenced no choice. It is an "
            "unbiased test, for a smaller population.",
        },
    ),
    Question(
        "unbiased_test",
        "Which of these leaves the test error an unbiased estimate?",
        right=(
            "Trying 1,000 models by cross-validation on the training rows",
            "The best model's cross-validation error is optimistic, but the test "
            "rows affected no choice.",
        ),
        wrong={
            "Trying just three models on the test rows, and reporting the best": "That is a small "
            "hypothesis set trained on the test rows. The bias is smaller, but it is there.",
            "Dropping features that look unrelated to y in a plot of all the rows": "You "
            "used the test labels to choose the model.",
        },
    ),
    Question(
        "surviving_firms",
        "You test a rule for buying stocks on the last 30 years of prices, for the 100 firms "
        "that are largest today. It does very well. What is the main fault?",
        right=(
            "The firms were chosen by their later results",
            "Firms that failed were left out, using facts that no investor had at the time. "
            "This is sampling bias caused by snooping.",
        ),
        wrong={
            "A hundred firms are too few to give a reliable average": "Today's largest thousand "
            "would also leave out the firms that failed.",
            "The rule is too simple for something as complex as a market": "Simplicity would make "
            "its success more convincing, if the test were fair.",
        },
    ),
)
