"""The arithmetic of a predicted rating: the similarities, and then their weighted mean."""

from typing import Any

import numpy as np

from mlcore import PredictedRating, Recommender, Table
from mlcore.inputs import Array
from mlcore.neighbors.ratings import rating_scale
from mlcore.tables.table import position
from widgets import refuses_plainly
from widgets.sheet import Sheet, sheet, table
from widgets.text import factor, num
from widgets.worked.similarity_measures import ratings_of


@refuses_plainly
def similarity_working(data: Table, name: str | int, *, by: str = "user", **settings: Any) -> Sheet:
    """One user's similarity to every other, or one item's, from the ratings that they share."""
    R = ratings_of(data)
    kinds = ("pearson", "euclidean", "euclidean_unsquared")
    models = [Recommender(data, by=by, similarity=kind, **settings) for kind in kinds]
    R, names = (R, data.ids) if by == "user" else (R.T, data.names)
    row = position(names, name, by)
    r, squared, unsquared = (model.similarities(row) for model in models)

    def line(n: int) -> list[Any]:
        gaps = np.abs(R[n] - R[row])
        gaps = gaps[~np.isnan(gaps)]
        terms = " + ".join(f"{num(gap)}²" for gap in gaps) + " = " if 0 < len(gaps) <= 7 else ""
        d2 = terms + num(gaps @ gaps) if len(gaps) else None
        return [names[n], len(gaps), d2, squared[n], unsquared[n], r[n]]

    header = [by, "shared ratings", "d²", "1/(1 + d²)", "1/(1 + d)", "Pearson's r"]
    others = [line(n) for n in range(len(R)) if n != row]
    return table(header, others, title=f"Similarity to {names[row]}")


def conclusion(p: PredictedRating, centred: bool, digits: int | None = None) -> str:
    """The last line of the working."""
    if p.fallback:
        return f"No neighbour counts, so the prediction is the {p.fallback}, {num(p.prediction)}."
    base = f"{num(p.base, digits)} + " if centred else ""
    ratio = f"{factor(p.numerator, digits)} / {num(p.denominator, digits)}"
    if not np.isclose(p.base + p.numerator / p.denominator, p.unclipped):  # a lab's code
        return f"The prediction is {num(p.prediction, digits)}, which is not {base}{ratio}."
    outside = not np.isclose(p.prediction, p.unclipped)
    clipped = f", clipped to {num(p.prediction)}" if outside else ""
    return f"The prediction is {base}{ratio} = {num(p.unclipped, digits)}{clipped}."


def first_gap(R: Array) -> tuple[int, int]:
    """The first empty cell of the last row that has one."""
    users, items = np.nonzero(np.isnan(R))
    if not len(users):
        raise ValueError(
            "the table has no empty cell; write ? for a rating that you want to predict"
        )
    return int(users[-1]), int(items[users == users[-1]][0])


@refuses_plainly
def prediction_working(
    data: Table, user: str | int | None = None, item: str | int | None = None, **settings: Any
) -> Sheet:
    """Every term of one prediction. The settings are those of `Recommender`."""
    R = ratings_of(data)
    settings["scale"] = rating_scale(R, settings.get("scale"))
    if user is None and item is None:
        user, item = first_gap(R)
    elif user is None or item is None:
        raise ValueError("name both a user and an item, or neither")
    u, i = position(data.ids, user, "user"), position(data.names, item, "item")
    known, R[u, i] = R[u, i], np.nan  # or it would help to predict itself
    hidden = "" if np.isnan(known) else f"The known rating, {num(known)}, is hidden first."
    model = Recommender(R, **settings)
    p, by_user = model.explain(u, i), model.by == "user"
    title = f"Predicting {data.names[i]} for {data.ids[u]}, from similar {model.by}s"
    if p.fallback:
        return sheet(hidden, f"{title}. {conclusion(p, model.centred)}")
    names = [(data.ids if by_user else data.names)[n] for n in p.neighbors]
    columns: dict[str, Any] = {model.by: names, "similarity": p.similarities, "rating": p.ratings}
    if model.centred:
        columns |= {"own mean": p.centres, "deviation": p.ratings - p.centres}
    columns[f"similarity × {'deviation' if model.centred else 'rating'}"] = p.terms
    label = "sum (absolute values, for similarity)" if model.negative else "sum"
    totals = [label, p.denominator, *[None] * (len(columns) - 3), p.numerator]
    own = f"The mean for {data.ids[u] if by_user else data.names[i]} is {num(p.base)}."
    rows = [*zip(*columns.values(), strict=True), totals]
    return sheet(
        hidden,
        table(list(columns), rows, title=title, mark=[len(names)]),
        own if model.centred else "",
        conclusion(p, model.centred),
    )
