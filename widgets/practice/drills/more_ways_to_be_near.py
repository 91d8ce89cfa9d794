"""Lecture 32: a weighted vote, cosine similarities, and Mahalanobis distances."""

import numpy as np

from mlcore import Table, cosine, euclidean, knn, mahalanobis
from widgets.checker import Blank, Carry, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.text import vec
from widgets.worked.more_ways_to_be_near import (
    cosine_working,
    mahalanobis_working,
    weighted_working,
)


@drill(32, "A weighted vote")
def weighted_drill(rng: np.random.Generator) -> Problem | None:
    q = rng.integers(4, 8, 2)
    X, y = q + rng.integers(-4, 5, (5, 2)), rng.permutation(["yes", "yes", "no", "no", "no"])
    squares = np.sum((X - q) ** 2, axis=1)
    if len({0, *squares}) < 6:
        return None
    found = knn(X, y, k=3, weighted=True).neighbors([q])
    is_yes = found.labels[0] == "yes"
    yes, no = found.weights[0] @ is_yes, found.weights[0] @ ~is_yes
    if min(no, yes, abs(no - yes)) < 0.02:
        return None
    weights = Blank(
        "Their vote weights, nearest first",
        found.weights[0],
        {"You used 1/d. The vote weight is 1/d².": 1 / found.distances[0]},
    )
    blanks = [
        Blank("The squared distances d², rows 1 to 5", squares),
        Blank("The three nearest rows, nearest first", found.indices[0] + 1),
        weights,
        Blank(
            "The total vote weights (yes, no)",
            [yes, no],
            {"Add the vote weights. Do not count the neighbours.": [sum(is_yes), sum(~is_yes)]},
            Carry(lambda w: [np.dot(w, is_yes), np.dot(w, ~is_yes)], weights),
        ),
        Blank("The prediction", str(found.prediction[0]), choices=["no", "yes"]),
    ]
    data = Table.of(X, y, names=["x₁", "x₂"], target="label")
    statement = sheet(
        f"Predict the label of the query {vec(q)} by weighted k-NN with k = 3. Use the Euclidean "
        "distance d, with no normalisation. Each neighbour has the vote weight 1/d².",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: weighted_working(data, q, k=3), {"q": q})


@drill(32, "Cosine similarity")
def cosine_drill(rng: np.random.Generator) -> Problem | None:
    q, X = rng.integers(0, 5, 4), rng.integers(0, 7, (2, 4))
    inner, squares, similarities = X @ q, np.sum(X**2, axis=1), cosine(X, q)
    if not inner.all() or np.ptp(similarities) < 0.03:
        return None
    data = Table.of(X, ["spam", "work"], names=["free", "money", "today", "reply"], target="kind")
    blanks = [
        Blank("The inner products qᵀx, rows 1 and 2", inner),
        Blank("The squared lengths of q, row 1 and row 2", np.r_[q @ q, squares]),
        Blank(
            "The cosine similarities, rows 1 and 2",
            similarities,
            {
                "Divide by the lengths, not by the squared lengths.": inner / (squares * (q @ q)),
                "Divide by the length of q too.": inner / np.sqrt(squares),
            },
        ),
        Blank("The prediction", ("spam", "work")[similarities.argmax()], choices=["spam", "work"]),
    ]
    statement = sheet(
        f"Each row counts four words in one email. A new email has the counts q = {vec(q)}. "
        "Predict its kind by 1-NN with the cosine similarity.",
        data_table(data),
    )
    return Problem(statement, blanks, lambda: cosine_working(data, q), {"q": q})


@drill(32, "Mahalanobis distance")
def mahalanobis_drill(rng: np.random.Generator) -> Problem | None:
    (v1, v2), c = rng.choice(range(2, 10), 2, replace=False), rng.choice([-3, -2, -1, 1, 2, 3])
    q, S, determinant = rng.integers(3, 8, 2), np.array([[v1, c], [c, v2]]), int(v1 * v2 - c * c)
    X = q + rng.choice([-3, -2, -1, 1, 2, 3], (2, 2))
    if determinant < 2 or np.ptp(d := mahalanobis(X, q, S)) < 0.1:
        return None
    squares = Blank(
        "The squared Mahalanobis distances, rows 1 and 2",
        d**2,
        {
            "Divide by the determinant.": d**2 * determinant,
            "In Σ⁻¹ the covariance changes its sign.": mahalanobis(X, q, S * [[1, -1], [-1, 1]])
            ** 2,
            "Those are the squared Euclidean distances.": euclidean(X, q) ** 2,
        },
    )
    blanks = [
        Blank("The determinant of Σ", determinant, {"Subtract the squared covariance.": v1 * v2}),
        *(Blank(f"δ = x − q, for row {n + 1}", X[n] - q) for n in range(2)),
        squares,
        Blank(
            "The Mahalanobis distances", d, {"Take the square root.": d**2}, Carry(np.sqrt, squares)
        ),
        Blank("The prediction", ("yes", "no")[d.argmin()], choices=["no", "yes"]),
    ]
    data = Table.of(X, ["yes", "no"], names=["x₁", "x₂"], target="label")
    statement = sheet(
        f"The covariance matrix Σ of a large data set has the rows {vec(S[0])} and {vec(S[1])}. "
        f"Predict the label of q = {vec(q)} from the nearer of these two examples, by the "
        "Mahalanobis distance.",
        data_table(data),
    )
    return Problem(
        statement, blanks, lambda: mahalanobis_working(data, q, covariance=S), {"q": q, "S": S}
    )
