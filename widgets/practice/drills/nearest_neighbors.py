"""Lecture 23: distances, and k-NN on normalised features."""

from math import inf

import numpy as np

from mlcore import Table, knn, minkowski, range_scaler
from widgets.checker import Blank, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.text import vec
from widgets.worked.nearest_neighbors import distance_working, knn_working, measure

SIGNS = "Take the absolute value of each difference first."
ROOT = "That is the sum of squares. Take its square root."
FEATURES = (("price", "age"), ("price", "floor"), ("price", "weight"), ("area", "age"))


@drill(23, "Distances")
def distance_drill(rng: np.random.Generator) -> Problem | None:
    a, b = rng.integers(-3, 8, (2, rng.integers(3, 5)))
    gaps = a - b
    if not -6 <= gaps.min() < 0 < gaps.max() <= 6:
        return None
    one, two, three, most = (float(minkowski(a, b, p=p)) for p in (1, 2, 3, inf))
    cubes = np.sum(abs(gaps) ** 3)
    cube_mistakes = {
        SIGNS: np.cbrt(np.sum(gaps**3)),
        "With p = 3 the root is a cube root.": np.sqrt(cubes),
        "That is the sum of cubes. Take its cube root.": cubes,
    }
    signed = {SIGNS: gaps.max()} if gaps.max() < most else {}
    blanks = [
        Blank("The absolute differences", abs(gaps), {SIGNS: gaps}),
        Blank(measure(1), round(one), {SIGNS: gaps.sum()}),
        Blank(measure(2), two, {ROOT: two**2, "Square each difference.": np.sqrt(one)}),
        Blank(measure(3), three, cube_mistakes),
        Blank(measure(inf), round(most), signed),
    ]
    statement = sheet(
        f"Find the Minkowski distance between a = {vec(a)} and b = {vec(b)} for p = 1, 2, 3 and "
        "∞. Start with the absolute difference in each coordinate."
    )
    return Problem(statement, blanks, lambda: distance_working(a, b), {"a": a, "b": b})


@drill(23, "k-NN with scaling")
def knn_drill(rng: np.random.Generator) -> Problem | None:
    # Each column spans ten steps, so that every scaled value is a whole number of tenths.
    tenths = [rng.permutation([0, 10, *rng.integers(1, 10, 3)]) for _ in range(2)]
    step = np.array([rng.choice([20, 50, 100, 200]), rng.choice([1, 2, 4])])
    low = step * rng.integers(2, 9, 2)
    X, query = low + step * np.transpose(tenths), low + step * rng.integers(1, 12, 2)
    y = rng.permutation(["yes", "yes", "no", "no", rng.choice(["yes", "no"])])
    p = 1 if rng.random() < 0.3 else 2
    scaler = range_scaler(X)
    Z, q = scaler(X), scaler([query])[0]
    distances = minkowski(Z, q, p=p)
    if np.diff([0, *np.sort(distances)[:4]]).min() < 0.03:
        return None
    found, raw = knn(Z, y, k=3, p=p).neighbors([q]), knn(X, y, k=3, p=p).neighbors([query])
    names, answer = FEATURES[rng.integers(len(FEATURES))], str(found.prediction[0])
    data = Table.of(X, y, names=names, target="sold")

    def mistakes(values: np.ndarray, j: int | slice) -> dict[str, np.ndarray]:
        return {
            "Subtract the minimum before you divide.": values / (scaler.high - scaler.low)[j],
            "Divide by max − min, not by the maximum.": (values - scaler.low[j]) / scaler.high[j],
        }

    other = {f"That is the {measure(3 - p)}.": minkowski(Z, q, p=3 - p)}
    votes = int(np.sum(found.labels[0] == "yes"))
    blanks = [
        *(
            Blank(f"Scaled {name}, rows 1 to 5", Z[:, j], mistakes(X[:, j], j))
            for j, name in enumerate(names)
        ),
        Blank("The scaled query", q, mistakes(query, slice(None))),
        Blank(
            "Distances, rows 1 to 5", distances, other | ({ROOT: distances**2} if p == 2 else {})
        ),
        Blank(
            "The three nearest rows, nearest first",
            found.indices[0] + 1,
            {"Those are the nearest rows before scaling.": raw.indices[0] + 1},
        ),
        Blank("How many of those three were sold", votes),
        Blank("The prediction", answer, choices=["no", "yes"]),
    ]
    statement = sheet(
        f"Predict whether the query ({', '.join(names)}) = {vec(query)} is sold. Normalise each "
        "feature to [0, 1] by its minimum and maximum in these five rows, and scale the query by "
        f"the same formula. Then take a vote of the k = 3 nearest rows by {measure(p)}.",
        data_table(data),
    )
    return Problem(
        statement,
        blanks,
        lambda: knn_working(data, query, k=3, p=p, scale=True),
        {"data": data, "query": query, "distance": measure(p)},
    )
