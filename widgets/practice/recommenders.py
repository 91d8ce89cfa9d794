"""Lecture 25: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import Recommender, datasets
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.checker.precision import rounded
from widgets.quiz import Question, Questions, exercise
from widgets.worked.recommenders import prediction_working


@exercise
def just_my_luck() -> Key:
    data, item = datasets.critics(), "Just My Luck"
    toby = data.ids.index("Toby")
    cell = toby, data.names.index(item)
    p = Recommender(data.X).explain(*cell)
    plain = Recommender(data.X, centred=False).explain(*cell)

    def from_tables(digits: int) -> float:
        deviations, weights = p.ratings - p.centres.round(digits), p.similarities.round(digits)
        return float(round(p.base, digits) + np.average(deviations, weights=weights))

    return Key(
        answer=p.prediction,
        mistakes={
            "That is only the predicted deviation. Add Toby's own mean.": p.prediction - p.base,
            "Subtract each neighbour's mean from their rating first.": plain.prediction,
            "Divide the sum by the sum of the similarities.": p.base + p.numerator,
            "Matthews has not rated this film. Leave his similarity out of the denominator too.": (
                p.base + p.numerator / Recommender(data.X).similarities(toby)[:toby].clip(0).sum()
            ),
        },
        hints=[
            "Matthews and Phillips have not rated this film, so there are four neighbours.",
            "Their similarities and means are in the table for The Night Listener.",
        ],
        from_rounded=[from_tables(3), from_tables(4)],
        working=prediction_working(data, "Toby", item),
    )


@exercise
def lady_by_items() -> Key:
    data, item = datasets.critics(), "Lady in the Water"
    toby = data.ids.index("Toby")
    data.X[toby, ~np.isnan(data.X[toby])] = 2, 3, 5
    p = Recommender(data.X, by="item", similarity="euclidean", centred=False).explain(
        toby, data.names.index(item)
    )
    return Key(
        answer=p.prediction,
        mistakes={
            "Divide the sum by the sum of the similarities.": p.numerator,
            "Divide by the sum of the similarities, not by 3.": p.numerator / 3,
            "That is the unweighted mean. Weight each rating by its similarity.": p.ratings.mean(),
            "The given distances are already squared. Do not square them again.": np.average(
                p.ratings, weights=1 / (1 + (1 / p.similarities - 1) ** 2)
            ),
        },
        hints=[
            "Turn each d² into a similarity, 1/(1 + d²).",
            "Weight Toby's own ratings, 2, 3 and 5, by those similarities.",
        ],
        from_rounded=[np.average(p.ratings, weights=rounded(p.similarities.tolist()))],
        working=prediction_working(
            data, "Toby", item, by="item", similarity="euclidean", centred=False
        ),
    )


def my_prediction(own_mean: float, sims: Array, ratings: Array, means: Array) -> float:
    offset = np.sum(sims * (ratings - means)) / np.sum(np.abs(sims))
    return float(own_mean + offset)


@exercise
def write_prediction() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        sims = rng.integers(1, 10, size) / 10 * np.resize([1, 1, -1], size)
        sims[0] += 0.05  # so that the signed sum is never 0
        return rng.integers(5, 9) / 2, sims, rng.integers(1, 6, size), rng.integers(5, 9, size) / 2

    return FunctionKey(
        reference=lambda own, s, r, m: own + np.average(np.sign(s) * (r - m), weights=abs(s)),
        solution=my_prediction,
        inputs=inputs,
        mistakes={
            "That is only the predicted deviation. Add `own_mean`.": lambda _, *rest: my_prediction(
                0, *rest
            ),
            "Divide by the sum of the absolute similarities, or they can cancel.": (
                lambda own, s, r, m: own + s @ (r - m) / s.sum()
            ),
            "Subtract each neighbour's own mean, not the user's.": (
                lambda own, s, r, m: my_prediction(own, s, r, own)
            ),
        },
        hints=[
            "The deviations are `ratings - means`. Weight them by `sims` and add up.",
            "Divide by `np.sum(np.abs(sims))`, and then add the user's own mean.",
        ],
    )


@exercise
def why_best_match_can_fail() -> Explanation:
    return Explanation(
        "The correlation may come from very few shared items. With two shared items, even a "
        "user who rates at random has r = 1 half of the time. Among a million users, many "
        "will have r = 1 only by luck, so the highest correlation is probably one of these. "
        "The website should check the number of shared items, and require a minimum.",
        [
            "With few shared items, random ratings often give a high r.",
            "Choosing the highest of very many correlations selects these lucky users.",
            "The website should require a minimum number of shared items.",
        ],
    )


questions = Questions(
    Question(
        "few_shared_films",
        "User A shares 2 films with you and has r = 1. User B shares 40 and has r = 0.7. "
        "For whom is there better evidence of similar preferences?",
        right=(
            "B",
            "Random ratings almost never give 0.7 on 40 films. On two films they give 1 half of "
            "the time.",
        ),
        wrong={
            "A": "Any two points lie on a line. All that r = 1 says is that you prefer the same "
            "one of two films.",
            "Both about equally": "A random user would match A half of the time, but would almost "
            "never match B.",
        },
    ),
    Question(
        "shifted_ratings",
        "A neighbour adds 1 to every rating that they have given. Which user-based "
        "prediction for you is sure to stay the same, before clipping?",
        right=("Pearson, centred", "A shift changes neither r nor the deviations from the mean."),
        wrong={
            "Pearson, not centred": "The weight is the same, but the rating that it weights rises.",
            "Euclidean, centred": "The deviation is the same, but the distance to you changes.",
        },
    ),
    Question(
        "item_based_range",
        "You have rated three films 2, 3 and 3. What can item-based filtering predict for a "
        "fourth, with similarity 1/(1 + d²) and no centring?",
        right=("Only values from 2 to 3", "It is a mean of your ratings, with positive weights."),
        wrong={
            "Up to 5, if everyone else gives it 5": "Other people set only the weights. The "
            "ratings that are averaged are yours.",
            "Below 2, if it is unlike all three": "Small similarities are divided by their small "
            "sum, so the weights still add up to 1.",
        },
    ),
    Question(
        "new_film",
        "A new film has no ratings yet. Can user-based or item-based filtering tell which users "
        "will like it?",
        right=("Neither can", "Both know a film only by its ratings. This is a cold start."),
        wrong={
            "Only user-based can": "It needs neighbours who have rated this film.",
            "Only item-based can": "It compares columns of ratings, and this column is empty. It "
            "does not use the story or the actors.",
        },
    ),
)
