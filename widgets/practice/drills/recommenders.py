"""Lecture 25: predict a rating from similar users, and from similar items."""

import numpy as np

from mlcore import Recommender, Table
from widgets.checker import Blank, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.worked.recommenders import prediction_working, similarity_working
from widgets.worked.similarity_measures import pearson_working

USERS = ("U1", "U2", "U3", "you")
# Differences between two items' ratings for which 1/(1 + d²) is a short decimal.
GAPS = ((1, 0, 0), (1, 1, 1), (2, 0, 0), (2, 2, 1))


@drill(25, "A predicted rating, from similar users")
def user_drill(rng: np.random.Generator) -> Problem | None:
    # Four evenly spaced ratings a user make every r a multiple of 0.2.
    ranks, spacing = rng.random((4, 4)).argsort(axis=1), rng.integers(1, 3, (4, 1))
    shared = spacing * ranks + rng.integers(1, 11 - 3 * spacing)
    R = np.column_stack([shared, [*rng.integers(1, 11, 3), np.nan]])
    model = Recommender(R, scale=(1, 10))
    r = model.similarities(3)[:3]
    if np.sum(r > 0) != 2 or not r.all():
        return None
    p = model.explain(3, 4)
    if not 1 < p.unclipped < 10:
        return None
    data, deviations = Table.of(R, names="ABCDE", ids=USERS), p.ratings - p.centres
    blanks = [
        Blank("Pearson's r between you and U1, U2 and U3", r),
        Blank(
            "The mean rating of each neighbour who counts, in order",
            p.centres,
            {"This mean is over all five ratings, E included.": shared[p.neighbors].mean(axis=1)},
        ),
        Blank("Their deviations on E: rating − mean", deviations),
        Blank(
            "The sum of similarity × deviation",
            p.numerator,
            {"Weight the deviations, not the ratings.": p.similarities @ p.ratings},
        ),
        Blank(
            "The sum of the similarities that count",
            p.denominator,
            {"Leave out the neighbour whose r is negative.": r.sum()},
        ),
        Blank(
            "The predicted rating",
            p.prediction,
            {
                "That is only the predicted deviation. Add your own mean.": p.prediction - p.base,
                "Divide by the sum of the similarities, not by 2.": p.base + p.numerator / 2,
            },
        ),
    ]
    statement = sheet(
        "Ratings run from 1 to 10. Predict your rating of E by mean-centred, user-based filtering. "
        "The similarity is Pearson's r on items A to D, and only neighbours with r > 0 count. "
        "In the prediction, each user's mean is over all the items that the user has rated.",
        data_table(data),
    )
    return Problem(
        statement,
        blanks,
        lambda: sheet(
            *(pearson_working(data, "you", other) for other in USERS[:3]),
            prediction_working(data, "you", "E", scale=(1, 10)),
        ),
        {"data": data},
    )


@drill(25, "A predicted rating, from similar items")
def item_drill(rng: np.random.Generator) -> Problem | None:
    target, own = rng.integers(1, 6, 3), rng.integers(1, 6, 3)
    gaps = rng.permuted(rng.permutation(GAPS)[:3], axis=1) * rng.choice([-1, 1], (3, 3))
    others = np.where(abs(target + gaps - 3) <= 2, target + gaps, target - gaps)
    R = np.column_stack([np.vstack([others.T, own]), [*target, np.nan]])
    p, data = (
        Recommender(R, by="item", similarity="euclidean", centred=False).explain(3, 3),
        Table.of(R, names="ABCD", ids=USERS),
    )
    squares = np.sum(gaps**2, axis=1)
    blanks = [
        Blank("The squared distances d² from D to A, B and C", squares),
        Blank(
            "The three similarities",
            p.similarities,
            {"Use d² here, with no square root.": 1 / (1 + np.sqrt(squares))},
        ),
        Blank("The sum of similarity × rating", p.numerator),
        Blank("The sum of the similarities", p.denominator),
        Blank(
            "The predicted rating",
            p.prediction,
            {
                "Divide by the sum of the similarities, not by 3.": p.numerator / 3,
                "That is your unweighted mean. Weight each rating by its similarity.": own.mean(),
            },
        ),
    ]
    statement = sheet(
        "Predict your rating of D by item-based filtering, as a weighted mean of your own ratings, "
        "without centring. The similarity of two items is 1/(1 + d²), where d is the Euclidean "
        "distance between their columns over the users who have rated both.",
        data_table(data),
    )
    return Problem(
        statement,
        blanks,
        lambda: sheet(
            similarity_working(data, "D", by="item"),
            prediction_working(data, "you", "D", by="item", similarity="euclidean", centred=False),
        ),
        {"data": data},
    )
