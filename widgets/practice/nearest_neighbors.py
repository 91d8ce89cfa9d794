"""Lecture 23: exercises and concept questions."""

from math import inf
from typing import Any

import numpy as np

from mlcore import datasets, knn, minkowski, range_scaler
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import num
from widgets.worked.nearest_neighbors import distance_working


@exercise
def three_distances() -> Key:
    a, b, ps = np.array([1, 7, 2]), np.array([3, 1, 5]), (1, 2, inf)
    one, two, most = (float(minkowski(a, b, p=p)) for p in ps)
    return Key(
        answer=[one, two, most],
        mistakes={
            "Take absolute values before you add, or differences cancel.": [sum(a - b), two, most],
            "The Euclidean distance is the square root of the sum of squares.": [one, two**2, most],
            "The order asked for is Manhattan, Euclidean, Chebyshev.": [two, one, most],
        },
        hints=[
            "Write down the three absolute differences.",
            "Add them; then take the root of the sum of their squares; then take the largest.",
        ],
        working=distance_working(a, b, ps),
    )


@exercise
def scale_a_query() -> Key:
    X, q = datasets.salary_age().X, np.array([80_000, 30])
    scaler = range_scaler(X)
    low, high, answer = scaler.low, scaler.high, scaler([q])[0]
    return Key(
        answer=answer,
        mistakes={
            "Keep the training maximum, and do not clip: a query may be above 1.": answer.clip(
                0, 1
            ),
            "Subtract the minimum before you divide.": q / (high - low),
            "Divide by max − min, not by the maximum.": (q - low) / high,
        },
        hints=[
            "Find the smallest and largest value of each feature in the ten training rows.",
            "Each scaled value is (value − min) / (max − min), even if that is above 1.",
        ],
        working=" ".join(
            f"{name}: ({num(x)} − {num(a)}) / ({num(b)} − {num(a)}) = {num(new)}."
            for name, x, a, b, new in zip(("Salary", "Age"), q, low, high, answer, strict=True)
        ),
    )


def my_knn(X: Array, y: Array, q: Array, k: int) -> int:
    distances = np.sqrt(np.sum((X - q) ** 2, axis=1))
    nearest = np.argsort(distances)[:k]
    return 1 if y[nearest].sum() > 0 else -1


@exercise
def write_knn() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        """A case with no tie, whose answer the common mistakes get wrong if the size allows."""
        while True:
            X, q = rng.integers(0, 10, (size, 2)), rng.integers(0, 10, 2)
            y, k = rng.permutation(np.resize([1, -1], size)), 1 + 2 * (size > 3) + 2 * (size > 8)
            one, two = (minkowski(X, q, p=p).round(9) for p in (1, 2))
            if any(len(set(np.sort(d)[: k + 1])) <= k for d in (one, two)):
                continue
            answer = y[np.argsort(two)[:k]].sum() > 0
            if size != 8 or answer != (y[np.argsort(one)[:k]].sum() > 0):
                return X, y, q, k

    return FunctionKey(
        reference=lambda X, y, q, k: knn(X, y, k=k)([q])[0],
        solution=my_knn,
        inputs=inputs,
        sizes=(2, 3, 5, 6, 7, 8, 12, 20),
        mistakes={
            "Only the nearest row votes. Keep the first k.": lambda X, y, q, k: knn(X, y)([q])[0],
            "That is the Manhattan distance. Square the differences.": (
                lambda X, y, q, k: knn(X, y, k=k, p=1)([q])[0]
            ),
            "Those are the k furthest rows. `argsort` puts the smallest first.": (
                lambda X, y, q, k: np.sign(y[np.argsort(minkowski(X, q))[-k:]].sum())
            ),
        },
        hints=[
            "`X - q` holds the differences, a row for each point. Sum their squares with `axis=1`.",
            "`np.argsort(distances)` lists the row numbers, nearest first. Keep the first k.",
        ],
    )


@exercise
def why_not_training_error() -> Explanation:
    return Explanation(
        "With k = 1, each training athlete is its own nearest neighbour, so 1-NN returns "
        "that athlete's own label. This gives no mistakes for any labels, even random ones, "
        "so it says nothing about new athletes. She should predict each athlete from the "
        "other athletes only, by cross-validation, and choose the k with the smallest "
        "error.",
        [
            "Each training example is its own nearest neighbour.",
            "So the training error of 1-NN is 0 for any labels.",
            "She should compare validation errors, where the query is not among the stored "
            "examples.",
        ],
    )


questions = Questions(
    Question(
        "one_nn_training_error",
        "The 1-NN rule makes no mistake on its distinct training points. What does that show?",
        right=("Nothing about new points", "Each row is its own nearest neighbour, on any labels."),
        wrong={
            "The labels are free of noise": "Random labels would also be reproduced perfectly.",
            "Nearby rows usually have the same label": "No row was compared with any row but "
            "itself. Leave-one-out would test this.",
        },
    ),
    Question(
        "changing_the_neighbors",
        "Which change, made to the rows and the query alike, can alter the neighbours that "
        "unscaled Euclidean k-NN finds?",
        right=(
            "Multiplying one feature by 10",
            "That feature's squared term is multiplied by 100.",
        ),
        wrong={
            "Adding 100 to one feature": "The 100 cancels in every difference.",
            "Multiplying every feature by 10": "Every distance is multiplied by 10, so the order "
            "stays.",
            "Leaving out the square root": "Squaring keeps the order of non-negative numbers.",
        },
    ),
    Question(
        "large_k",
        "A training set has 60 rows of class A and 40 of class B. What does 81-NN predict?",
        right=("A, for every query", "At most 40 of the 81 can be B, so A has at least 41."),
        wrong={
            "B, in the middle of a group of B rows": "Even with all 40 B rows voting, A wins 41 to "
            "40.",
            "A for about 60% of queries": "The vote is not random. The majority always wins.",
        },
    ),
    Question(
        "noise_features",
        "You add 50 features of pure noise to two useful ones, and normalise all 52. What is "
        "likely to happen to k-NN's error on new points?",
        right=(
            "It rises",
            "Most of each distance comes from the noise, so the neighbours are almost random.",
        ),
        wrong={
            "It stays about the same": "Normalising gives each feature a similar effect. It does "
            "not find out which ones matter.",
            "It falls": "The new features give no information about the label.",
        },
    ),
)
