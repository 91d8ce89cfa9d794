"""Lecture 32: exercises and concept questions."""

from functools import partial
from typing import Any

import numpy as np

from mlcore import Table, correlation, cosine, euclidean, knn, mahalanobis
from mlcore.inputs import Array
from mlcore.neighbors.recommenders import predicted_rating
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import num
from widgets.worked.more_ways_to_be_near import (
    cosine_working,
    mahalanobis_working,
    weighted_working,
)


@exercise
def weighted_rating() -> Key:
    X, y, q = np.array([[3, 1], [2, 3], [5, 5], [4, 1]]), np.array([5, 2, 1, 4]), [2, 1]
    found = knn(X, y, k=3, weighted=True, task="regression").neighbors([q])
    ratings, d, weights = found.labels[0], found.distances[0], found.weights[0]
    return Key(
        answer=found.prediction[0],
        mistakes={
            "That is the unweighted mean. Use the vote weights 1/d².": ratings.mean(),
            "You used 1/d. The vote weight is 1/d².": np.average(ratings, weights=1 / d),
            "Divide by the sum of the vote weights.": weights @ ratings,
            "Divide by the sum of the vote weights, not by k.": weights @ ratings / 3,
            "Use only the k = 3 nearest users.": np.average(y, weights=euclidean(X, q) ** -2),
        },
        hints=[
            "Find the four squared distances, and keep the three smallest.",
            "Multiply each rating by 1/d², add, and divide by the sum of the three values of 1/d².",
        ],
        working=weighted_working(Table.of(X, y, target="rating"), q, k=3, task="regression"),
    )


def my_weighted_knn(X: Array, y: Array, q: Array, k: int) -> float:
    squares = np.sum((X - q) ** 2, axis=1)
    nearest = np.argsort(squares)[:k]
    weights = 1 / squares[nearest]
    return float(np.sum(weights * y[nearest]) / np.sum(weights))


def _with_power(X: Array, y: Array, q: Array, k: int, power: int) -> float:
    found = knn(X, y, k=k, task="regression").neighbors([q])
    return float(np.average(found.labels, weights=found.distances**power))


@exercise
def write_weighted_knn() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        while True:
            X, q = rng.integers(0, 10, (size, 2)), rng.integers(0, 10, 2)
            if len({0, *np.sum((X - q) ** 2, axis=1)}) > size:  # no tie, and no distance of 0
                return X, rng.permutation(size) + 1, q, size // 2 + 1

    return FunctionKey(
        reference=lambda X, y, q, k: knn(X, y, k=k, weighted=True, task="regression")([q])[0],
        solution=my_weighted_knn,
        inputs=inputs,
        sizes=(3, 4, 6, 8),
        mistakes={
            "That is the unweighted mean.": partial(_with_power, power=0),
            "You used 1/d. The vote weight is 1/d².": partial(_with_power, power=-1),
            "`squares` is already d². Do not square it again.": partial(_with_power, power=-4),
        },
        hints=[
            "`squares[nearest]` holds d² for each neighbour, and `y[nearest]` holds their targets.",
            "Divide the sum of weight × target by the sum of the weights.",
        ],
    )


@exercise
def two_emails() -> Key:
    a, b = np.array([2, 0, 1, 2]), np.array([4, 2, 0, 4])
    return Key(
        answer=float(cosine(a, b)),
        mistakes={
            "That is the inner product. Divide it by both lengths.": a @ b,
            "A length is the square root of the sum of squares.": a @ b / (a @ a * (b @ b)),
            "That is Pearson's r. The cosine does not subtract the means.": correlation(a, b),
            "That is the cosine distance, 1 minus the similarity.": 1 - float(cosine(a, b)),
        },
        hints=[
            "For the inner product, multiply the two counts of each word, and add the products.",
            "The first length is √(4 + 0 + 1 + 4) = 3. Find the second, and divide by both.",
        ],
        working=cosine_working(Table.of([b], ["second"], target="email"), a),
    )


@exercise
def one_mahalanobis() -> Key:
    a, b, S = np.array([4, 1]), np.array([2, 2]), np.array([[5, 2], [2, 4]])
    answer = float(mahalanobis(a, b, S))
    return Key(
        answer=answer,
        mistakes={
            "That is the squared distance. Take its square root.": answer**2,
            "Use the inverse of Σ, not Σ itself.": float(mahalanobis(a, b, np.linalg.inv(S))),
            "Check the sign of the middle term. It is −2c × δ₁ × δ₂, and δ₂ is negative.": float(
                mahalanobis(a, b, S * [[1, -1], [-1, 1]])
            ),
            "In the inverse, the two variances change places.": float(
                mahalanobis(a, b, S[::-1, ::-1])
            ),
        },
        hints=[
            "The difference is δ = (2, −1), and the determinant is 5 × 4 − 2² = 16.",
            "The squared distance is (4δ₁² − 2 × 2 × δ₁δ₂ + 5δ₂²) / 16.",
        ],
        working=mahalanobis_working(Table.of([a], ["first"], target="point"), b, covariance=S),
    )


@exercise
def top_two() -> Key:
    sims, ratings, means = np.array([[0.8, 0.4, 0.3], [5, 2, 1], [3.5, 3, 4]])
    own = np.array(3.0)
    one, two, three = (
        float(predicted_rating(own, sims[:k], ratings[:k], means[:k])) for k in (1, 2, 3)
    )
    return Key(
        answer=two,
        mistakes={
            "First remove P, who has not rated the film. Then keep two users.": one,
            "Keep only the k = 2 most similar users.": three,
            "That is only the predicted deviation. Add your own mean.": two - own,
            "Subtract each neighbour's mean first.": np.average(ratings[:2], weights=sims[:2]),
        },
        hints=[
            "P has not rated the film. Which two of the others have the highest similarities?",
            "Take the weighted mean of their deviations, and add your own mean.",
        ],
        working="The neighbours are R and S. Their deviations are 5 − 3.5 = 1.5 and 2 − 3 = −1. "
        f"The prediction is 3 + (0.8 × 1.5 + 0.4 × (−1)) / (0.8 + 0.4) = {num(two)}.",
    )


@exercise
def why_cosine_for_documents() -> Explanation:
    return Explanation(
        "The second document has every count multiplied by 2. So its vector is twice as long, but "
        "it has the same direction. The Euclidean distance between the two vectors is large, "
        "although the subject is the same. The cosine divides by both lengths, so it is 1: it "
        "compares the proportions of the words, and ignores the length of a document.",
        [
            "Repeating the text doubles every count, and keeps the direction of the vector.",
            "The Euclidean distance depends on the lengths, so it is large.",
            "The cosine is 1, so it is better for finding documents on the same subject.",
        ],
    )


questions = Questions(
    Question(
        "one_against_two",
        "In weighted 3-NN, one neighbour of class A is at distance 1. Two neighbours of class B "
        "are both at distance 1.5. What is the prediction?",
        right=("A", "A has the vote weight 1, and B has 2 × 1/1.5² = 0.889."),
        wrong={
            "B": "B would win with equal vote weights, or with 1/d. With 1/d² it has only 0.889.",
            "The votes are equal": "They would be equal if both B neighbours were at distance √2.",
        },
    ),
    Question(
        "cosine_unchanged",
        "Which change never alters the cosine similarity of two examples?",
        right=("Multiplying one example by 3", "The factor 3 cancels against the new length."),
        wrong={
            "Adding 3 to every feature of one example": "This changes its direction. It is "
            "Pearson's r that ignores this change.",
            "Multiplying one feature by 3, in both examples": "This can change the angle. "
            "(1, 1) and (1, 0) have cosine 0.707, but (3, 1) and (3, 0) have 0.949.",
        },
    ),
    Question(
        "mahalanobis_units",
        "You change one feature from metres to centimetres, and compute Σ again from the data. "
        "What happens to the Mahalanobis distances?",
        right=("They do not change", "The differences and Σ change together, so the unit cancels."),
        wrong={
            "They all grow": "That feature's squared differences are multiplied by 10,000, but so "
            "is its variance.",
            "They depend more on that feature": "That happens to the Euclidean distance. The "
            "Mahalanobis distance divides by the variance.",
        },
    ),
    Question(
        "same_neighbours",
        "Top-k collaborative filtering predicts two different films for one user, with k = 3. "
        "Are the three neighbours the same for both films?",
        right=("Not always", "A neighbour must have rated the film that is being predicted."),
        wrong={
            "Always, because the similarities are the same": "The similarities are the same, but "
            "a similar user may have rated only one of the two films.",
            "Never, because a neighbour is used only once": "A user can be a neighbour for any "
            "number of films.",
        },
    ),
)
