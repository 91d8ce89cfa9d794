"""Lecture 25: the terms of a predicted rating, correlation by luck, and a fair test."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import Recommender, Table, chance_of_correlation, datasets
from mlcore.inputs import Array
from mlcore.neighbors.ratings import rating_scale
from mlcore.neighbors.recommenders import PredictedRating
from widgets import (
    Choice,
    Click,
    NewSample,
    Prediction,
    Scene,
    Stops,
    Target,
    Toggle,
    explorer,
    plots,
    progress,
)
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, SKY, tint
from widgets.text import count, num
from widgets.worked.recommenders import conclusion, first_gap
from widgets.worked.similarity_measures import ratings_of

MOST_ITEMS, MOST_SHOWN = 14, 7
RATED: plots.Style = {"color": BLUE, "marker": "o", "markersize": 8, "linestyle": "none"}
GUESS: plots.Style = {"color": ORANGE, "marker": "*", "markersize": 14, "linestyle": "none"}


def _short(name: str) -> str:
    return name if len(name) <= 18 else name[:17] + "…"


def _user(data: Table) -> int:
    """The row to predict for: the last one that has an empty cell."""
    return first_gap(ratings_of(data))[0]


def _scale(data: Table) -> tuple[float, float, float]:
    """The lowest and highest rating, and the step between those that a click can give."""
    if len(data.names) > MOST_ITEMS:
        raise ValueError(
            f"the table has {len(data.names)} items, and this can show up to {MOST_ITEMS}; "
            "choose them with data.pick(...)"
        )
    low, high = rating_scale(ratings_of(data), None)
    return low, high, plots.ceiling((high - low or 1) / 10)


def _term_panels(fig: Figure, data: Table) -> list[Axes]:
    low, high, step = _scale(data)
    own, terms = fig.subplots(1, 2, width_ratios=[1, 2], gridspec_kw={"wspace": 0.08})
    plots.panel(own, "rating", "", (low - step, high + step), (len(data.names) - 0.5, -0.5))
    own.set_yticks(range(len(data.names)), map(_short, data.names))
    own.set_title(f"Rated by {_short(data.ids[_user(data)])}")
    own.grid(axis="y", color=tint(GREY))
    plots.panel(terms, "the prediction from each neighbour alone", ylim=(MOST_SHOWN - 0.5, -0.9))
    terms.set(yticks=[], title="Neighbours, most similar first")
    terms.spines["left"].set_visible(False)
    weight: plots.Style = {**RATED, "color": GREEN}
    plots.legend(fig, {"rating": RATED, "prediction": GUESS, "area shows similarity": weight})
    return [own, terms]


def _rating_targets(data: Table, item: int, value: Array) -> list[Target]:
    """Every rating that can be given to each item, except to the item that is being predicted."""
    low, high, step = _scale(data)
    stops = np.unique(
        np.clip(np.arange(round(low / step), round(high / step) + 1) * step, low, high)
    )
    items = [j for j in range(len(value)) if j != item]
    given = [Target(value[j], j) for j in items if not np.isnan(value[j])]
    between = [spot for spot in given if not np.isclose(stops, spot.x).any()]
    return between + [Target(x, j, size=(step, 1)) for j in items for x in stops]


def _rerated(value: Array, x: float, y: float) -> Array:
    """A click sets a rating, and a click on a rating removes it."""
    ratings, j = np.array(value, dtype=float), int(y)
    ratings[j] = np.nan if np.isclose(ratings[j], x) else x
    return ratings


def _unrated(data: Table) -> Choice:
    _scale(data)  # says so if 0 stands for unrated
    gaps = np.flatnonzero(np.isnan(ratings_of(data)[_user(data)])).tolist()
    return Choice("predict", {data.names[j]: j for j in gaps}, start=gaps[0])


ONE_RATING = Prediction(
    "recommender-one-rating",
    "Phillips has r = −1 with Toby, the lowest of all six users. Toby now changes one "
    "rating: Superman Returns goes from 4 to 5. What is Phillips's r then?",
    {
        "Still close to −1": "That would be true with many shared films. Phillips and Toby have "
        "only two.",
        "About 0": "With only two shared films, r cannot be near 0.",
        "+1, the highest of all": "Both users now prefer Superman Returns to Snakes on a Plane, "
        "and they share no other film.",
    },
    answer="+1, the highest of all",
    explanation="Phillips is now the first neighbour in the right panel. The text beside his "
    "name says that this similarity comes from only 2 ratings.",
    start={"item": 5, "own": [np.nan, 4.5, np.nan, 5, 1, np.nan]},
)


@explorer(
    stage=_term_panels,
    predictions=[ONE_RATING],
    size=(8.0, 3.5),
    data=datasets.critics,
    item=_unrated,
    by=Choice("neighbours", {"users": "user", "items": "item"}),
    similarity=Choice("similarity", {"Pearson": "pearson", "1/(1 + d²)": "euclidean"}),
    centred=Toggle("centred", start=True),
    own=lambda data: Click(
        "Click to rate; click a rating to remove it.",
        ratings_of(data)[_user(data)],
        on=_rerated,
        targets=_rating_targets,
    ),
)
def prediction_terms(
    data: Table,
    item: int,
    by: str,
    similarity: str,
    centred: bool,
    own: Array,
    explain: Callable[..., PredictedRating] = Recommender.explain,
) -> Scene:
    """Which neighbours count in the prediction, and with what weight?"""
    (low, high, step), R = _scale(data), ratings_of(data)
    u = _user(data)
    R[u] = own
    R[u, item] = np.nan
    model = Recommender(R, by=by, similarity=similarity, centred=centred, scale=(low, high))
    p, names = explain(model, u, item), data.ids if by == "user" else data.names
    order = np.argsort(-p.similarities.round(9), kind="stable")[:MOST_SHOWN]
    suggested = (p.base + p.ratings - p.centres)[order]
    left, right = min([low - step, *suggested - step]), max([high + step, *suggested + step])
    start = left - 1.05 * (right - left)  # room for the names
    ticks = np.unique(np.linspace(low, high, 5))
    hidden = f" The {MOST_SHOWN} most similar are drawn." if len(order) < len(p.neighbors) else ""

    key = (
        f"No {by} that could count has a similarity above 0."
        if p.fallback
        else f"Each name has its similarity, and how many shared ratings it comes from.{hidden}"
    )

    def draw(axes: list[Axes]) -> str:
        ratings, terms = axes
        ratings.plot(R[u], range(len(R[u])), **RATED)
        ratings.plot(p.prediction, item, **GUESS)
        terms.set_xticks(ticks, map(num, ticks))
        terms.set_xlim(start, right)
        for row, n in enumerate(order):
            weight = f"{num(p.similarities[n], 2)} from {p.overlaps[n]}"
            terms.text(start, row, f"{_short(names[p.neighbors[n]])}: {weight}", va="center")
        if p.fallback:
            terms.text(start, 0, "None, so the fallback is used")
        rows = np.arange(len(order))
        terms.hlines(rows, p.prediction, suggested, color=GREY, linewidth=1)
        terms.scatter(
            suggested, rows, s=300 * abs(p.similarities[order]), color=GREEN, linewidths=0
        )
        terms.axvline(p.prediction, color=ORANGE, linewidth=1.2)
        terms.plot(p.prediction, -0.6, **GUESS)
        return (
            f"Predicting {data.names[item]} from {count(len(p.neighbors), 'neighbour')}. "
            f"{conclusion(p, centred, 3)} {key}"
        )

    return Scene(draw)


SHARED = (2, 3, 4, 5, 6, 8, 10, 15, 20)
RANDOM_USERS, HIGH = 4000, 0.9


@lru_cache(maxsize=16)
def lucky_correlations(n: int, seed: int) -> Array:
    """One user's r with each of many others, when all rate n films at random."""
    ratings = np.random.default_rng([seed, n]).normal(3, 1, (RANDOM_USERS + 1, n))
    r = Recommender(ratings).similarities(0)[1:]
    return r[~np.isnan(r)]


EXACT: plots.Style = {"color": INK, "linestyle": "--", "linewidth": 1.2}


def _luck_panels(fig: Figure) -> list[Axes]:
    spread, tail = fig.subplots(1, 2)
    plots.panel(spread, "Pearson's r", "fraction of the users", (-1.03, 1.03), (0, 0.53))
    plots.panel(
        tail, "shared films", f"fraction with r > {HIGH}", (1.8, 22), (-0.02, 0.53), log="x"
    )
    tail.set_xticks(SHARED)
    every = range(2, SHARED[-1] + 1)
    tail.plot(every, [chance_of_correlation(HIGH, n) for n in every], **EXACT)
    entries: dict[str, plots.Style] = {
        "simulated": {"facecolor": tint(SKY, 0.6)},
        f"simulated, r > {HIGH}": {"facecolor": ORANGE},
        "exact": EXACT,
    }
    plots.legend(fig, entries)
    return [spread, tail]


THREE_FILMS = Prediction(
    "recommender-three-films",
    "Toby and Rose have r = 0.99 on three shared films. Suppose that a user rates three "
    "films completely at random. How often does that user have r above 0.9 with you?",
    {
        "About 1 time in 1,000": "That needs about eight shared films.",
        "About 1 time in 50": "That is the probability with five shared films.",
        "About 1 time in 7": "Three random points are often close to a rising line.",
    },
    answer="About 1 time in 7",
    explanation="So even the correlation of 0.99 between Toby and Rose is weak evidence. The "
    "probability falls below 1 in 100 only with six or more shared films.",
    start={"n": 3},
)


@explorer(
    stage=_luck_panels,
    predictions=[THREE_FILMS],
    n=Stops("shared films", SHARED, start=2),
    seed=NewSample(),
)
def lucky_neighbors(n: int, seed: int) -> Scene:
    """How high are your correlations with users who rate at random?"""
    r, edges = lucky_correlations(n, seed), np.linspace(-1, 1, 21)
    fractions = np.histogram(r, edges)[0] / len(r)
    exact = -np.diff([1, *chance_of_correlation(edges[1:], n)])
    tails = [np.mean(lucky_correlations(m, seed) > HIGH) for m in SHARED]
    percent = 100 * chance_of_correlation(HIGH, n).item()

    def draw(axes: list[Axes]) -> str:
        spread, tail = axes
        colors = [tint(SKY, 0.6)] * 19 + [ORANGE]
        plots.bars(spread, edges[1:] - 0.05, fractions, width=0.09, facecolors=colors)
        spread.stairs(exact, edges, **EXACT)
        tail.plot(SHARED, tails, "o", color=ORANGE)
        tail.plot(n, np.mean(r > HIGH), **plots.RING)
        return (
            f"Of {RANDOM_USERS:,} users who rate at random and share {n} films with you, "
            f"{num(100 * np.mean(r > HIGH), 1)}% have r > {HIGH}. "
            f"The exact probability is {num(percent, 1) if percent >= 0.1 else 'below 0.1'}%."
        )

    return Scene(draw)


USERS, FILMS = 120, 50
KNOWN = (3, 5, 8, 12, 20, 35)
METHODS: dict[str, dict[str, Any]] = {
    "users, not centred": {"centred": False},
    "users, centred": {"centred": True},
    "items": {"by": "item", "similarity": "euclidean", "centred": False},
}
LINES: dict[str, plots.Style] = {
    "the film's mean": {"color": GREY, "linestyle": "--"},
    "users, not centred": {"color": ORANGE, "marker": "s"},
    "users, centred": {"color": BLUE, "marker": "o"},
    "items": {"color": PURPLE, "marker": "^"},
}


@lru_cache(maxsize=8)
def hidden_errors(habits: bool, seed: int) -> Array:
    """Root mean squared error on the hidden ratings, by line and by ratings known a user."""
    rng = np.random.default_rng(seed)
    taste = rng.normal(0, 0.55, (USERS, 2)) @ rng.normal(0, 1, (2, FILMS))
    quality, generosity = rng.normal(0, 0.4, FILMS), rng.normal(0, 0.8, (USERS, 1))
    noise = rng.normal(0, 0.3, taste.shape)
    truth = np.clip(np.round(2 * (3 + quality + taste + habits * generosity + noise)) / 2, 1, 5)
    turn = rng.random(truth.shape).argsort(axis=1)
    hidden, errors = turn >= KNOWN[-1], []
    for known in progress(KNOWN):
        R = np.where(turn < known, truth, np.nan)
        models = [Recommender(R, scale=(1, 5), **settings) for settings in METHODS.values()]
        means = np.nan_to_num(models[0].item_means, nan=models[0].overall_mean)
        guesses = [means, *(model.predictions() for model in models)]
        errors.append([np.sqrt(np.mean((guess - truth)[hidden] ** 2)) for guess in guesses])
    return np.transpose(errors)


def _test_panel(fig: Figure) -> Axes:
    plots.legend(fig, LINES)
    across, up = "ratings known for each user", "RMSE on the hidden ratings"
    ax = plots.panel(fig.subplots(), across, up, (2.7, 39), (0, 1.6), log="x")
    ax.set_xticks(KNOWN)
    return ax


@explorer(
    stage=_test_panel,
    size=(7.0, 3.4),
    habits=Toggle("users have different mean ratings", start=True),
    seed=NewSample(),
)
def hidden_ratings(habits: bool, seed: int) -> Scene:
    """Do neighbours predict better than the film's mean rating does?"""
    errors = hidden_errors(habits, seed)

    def draw(ax: Axes) -> str:
        for curve, style in zip(errors, LINES.values(), strict=True):
            ax.plot(KNOWN, curve, **style)
        ends = (
            f"{name} {num(e[0], 2)} → {num(e[-1], 2)}"
            for name, e in zip(LINES, errors, strict=True)
        )
        return (
            f"Root mean squared error for {USERS} simulated users and {FILMS} films, from "
            f"{KNOWN[0]} known ratings each to {KNOWN[-1]}: {'; '.join(ends)}."
        )

    return Scene(draw)
