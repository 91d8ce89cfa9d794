"""Lecture 32: weighted votes, angles, ellipses, and the k most similar users."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import Recommender, cosine, datasets, euclidean, knn, mahalanobis
from mlcore.inputs import Array
from widgets import Choice, Drag, Prediction, Scene, Slider, Toggle, explorer, plots, tabular
from widgets.explorers.nearest_neighbors import BALL, QUERY
from widgets.plots.style import BLUE, GREEN, GREY, ORANGE, PALE, RED, tint
from widgets.text import count, num, vec
from widgets.worked.more_ways_to_be_near import five_users
from widgets.worked.nearest_neighbors import verdict
from widgets.worked.recommenders import conclusion

USERS = five_users()
X, Y, LABELS = tabular.features(USERS), tabular.target(USERS), ["yes", "no"]
FILMS, PLACES = (0, 13), np.arange(len(USERS))
NEW_USER = Drag("Drag the query.", (6, 4), snap=0.5)
ANGLES = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
DIRECTION: plots.Style = {"color": ORANGE, "linewidth": 1.6}
ELLIPSE: plots.Style = {"color": GREEN, "linewidth": 1.6}


def _panels(
    fig: Figure, bars: Mapping[str, plots.Limits], key: dict[str, plots.Style]
) -> list[Axes]:
    """The users in the plane, and a panel with a place for each user for each name in `bars`."""
    plane, *others = fig.subplots(1, 1 + len(bars), width_ratios=[1.5] + [1] * len(bars))
    plots.panel(plane, "action films", "comedies", FILMS, FILMS, equal=True, whole="xy")
    for ax, (name, limits) in zip(others, bars.items(), strict=True):
        plots.panel(ax, "user", name, (-0.6, len(X) - 0.4), limits)
        ax.set_xticks(PLACES, USERS.ids)
    plots.legend(fig, {"liked: yes": plots.PLUS, "no": plots.MINUS, "the query": QUERY, **key})
    return [plane, *others]


def _draw_users(ax: Axes, query: Array) -> None:
    plots.classes(ax, X, Y, LABELS)
    for name, (action, comedy) in zip(USERS.ids, X, strict=True):
        ax.text(action - 0.75, comedy + 0.3, name)
    ax.plot(*query, **QUERY, zorder=5)


def _draw_bars(ax: Axes, values: Array, best: float, color: str) -> str:
    """A bar for each user, dark where it equals `best`. Gives the names of those users."""
    chosen = np.isclose(values, best)
    plots.bars(ax, PLACES, values, facecolors=[color if c else tint(color, 0.3) for c in chosen])
    return " and ".join(np.array(USERS.ids)[chosen]) + f" ({num(best, 3)})"


@cache
def regions(k: int, weighted: bool) -> tuple[Array, Array]:
    at = plots.grid(FILMS, FILMS, 90)
    return at, knn(X, Y, k=k, weighted=weighted)(at)


ALL_VOTE = Prediction(
    "weighted-all-vote",
    "With k = 5, all five users vote for every query. Without vote weights, the prediction is "
    "always no, by 3 votes to 2. What is the prediction with the vote weights 1/d²?",
    {
        "Always no": "The same five users always vote, but their vote weights depend on the query.",
        "Always yes": "Close to A, the vote weight of A is much larger than all the others.",
        "It depends on the query": "A user who is very near has most of the total vote weight.",
    },
    answer="It depends on the query",
    explanation="The left panel has a blue region around C and D. Drag the query towards one user, "
    "and watch that user's bar grow.",
    start={"k": 5},
)


@explorer(
    stage=lambda fig: _panels(fig, {"fraction of the total vote weight": (0, 1.05)}, {}),
    size=(8.0, 3.9),
    predictions=[ALL_VOTE],
    k=Slider("neighbours k", 1, len(X), start=3),
    weighted=Toggle("vote weights 1/d²", start=True),
    query=NEW_USER,
)
def weighted_vote(k: int, weighted: bool, query: Array) -> Scene:
    """How much does each neighbour count in the vote?"""
    g = knn(X, Y, k=k, weighted=weighted)
    found = g.neighbors([query])
    rows, weights = found.indices[0], found.weights[0]
    listed = ", ".join(f"{USERS.ids[n]} {num(w)}" for n, w in zip(rows, weights, strict=True))

    def draw(axes: list[Axes]) -> str:
        plane, votes = axes
        plots.regions(plane, *regions(k, weighted), LABELS)
        _draw_users(plane, query)
        colors = [BLUE if label == "yes" else RED for label in found.labels[0]]
        plots.bars(votes, rows, weights / weights.sum(), facecolors=colors)
        return f"Vote weights for the query {vec(query)}: {listed}. {verdict(found, g.classes)}"

    return Scene(draw)


def _angle_panels(fig: Figure) -> list[Axes]:
    bars = {"Euclidean distance": (0, 15), "angle to the query (degrees)": (0, 70)}
    axes = _panels(fig, bars, {"nearest distance": BALL, "the query's direction": DIRECTION})
    for x in X:
        axes[0].plot([0, 20 * x[0]], [0, 20 * x[1]], color=PALE, linewidth=1, zorder=0)
    return axes


@explorer(
    stage=_angle_panels,
    size=(8.0, 3.6),
    query=NEW_USER,
    presets={"Half as many films": {"query": (3, 2)}, "Twice as many films": {"query": (12, 8)}},
)
def angle_or_distance(query: Array) -> Scene:
    """Which user is nearest by distance, and which by angle?"""
    distances, cosines = euclidean(X, query), cosine(X, query)

    def draw(axes: list[Axes]) -> str:
        plane, by_distance, by_angle = axes
        _draw_users(plane, query)
        plane.plot(*(query + distances.min() * CIRCLE).T, **BALL)
        nearest = _draw_bars(by_distance, distances, distances.min(), GREY)
        caption = f"For the query {vec(query)}, the smallest Euclidean distance is to {nearest}."
        if not np.any(query):
            return f"{caption} A vector of zeros has no direction, so the cosine is undefined."
        plane.plot([0, 40 * query[0]], [0, 40 * query[1]], **DIRECTION)
        angles = np.degrees(np.arccos(cosines))
        smallest = _draw_bars(by_angle, angles, angles.min(), ORANGE)
        return (
            f"{caption} The smallest angle in degrees is to {smallest}, so the highest cosine "
            f"similarity is {num(cosines.max(), 3)}."
        )

    return Scene(draw)


SIGN = Prediction(
    "mahalanobis-sign",
    "B differs from the query by (−2, −2), and C differs from it by (0, 2). We change the "
    "covariance in Σ from +8 to −8, and move no point. What happens to their Mahalanobis "
    "distances?",
    {
        "Neither changes": "The determinant is the same, but the middle term changes its sign.",
        "Both grow": "The middle term contains δ₁ × δ₂, and for C this product is 0.",
        "Only B's grows": "With a negative covariance, it is unusual for both features to be "
        "lower together.",
    },
    answer="Only B's grows",
    explanation="B's distance grows from 0.667 to 2, and C's stays at 1.054. The ellipse now goes "
    "from the top left to the bottom right.",
    start={"covariance": -8},
)


def _ellipse_panels(fig: Figure) -> list[Axes]:
    key = {"nearest Euclidean distance": BALL, "nearest Mahalanobis distance": ELLIPSE}
    return _panels(fig, {"Euclidean distance": (0, 15), "Mahalanobis distance": (0, 5)}, key)


@explorer(
    stage=_ellipse_panels,
    size=(8.0, 3.6),
    predictions=[SIGN],
    covariance=Slider("covariance", -9, 9, start=8),
    query=NEW_USER,
)
def ellipses(covariance: float, query: Array) -> Scene:
    """How does the covariance change which user is nearest?"""
    S = np.array([[10, covariance], [covariance, 10]])
    straight, scaled = euclidean(X, query), mahalanobis(X, query, S)
    ellipse = CIRCLE / mahalanobis(CIRCLE, [0, 0], S)[:, None]

    def draw(axes: list[Axes]) -> str:
        plane, by_euclidean, by_mahalanobis = axes
        _draw_users(plane, query)
        plane.plot(*(query + straight.min() * CIRCLE).T, **BALL)
        plane.plot(*(query + scaled.min() * ellipse).T, **ELLIPSE)
        by_mahalanobis.set_ylim(0, plots.ceiling(max(scaled.max(), 5)))
        return (
            f"Both variances are 10, and the covariance is {num(covariance)}. The nearest to "
            f"{vec(query)} is {_draw_bars(by_euclidean, straight, straight.min(), GREY)} by "
            f"Euclidean distance, and {_draw_bars(by_mahalanobis, scaled, scaled.min(), GREEN)} "
            "by Mahalanobis distance."
        )

    return Scene(draw)


RATINGS, MOST_K = datasets.critics(), 5
ROLES: dict[str, plots.Style] = {
    "neighbour": {"facecolor": GREEN},
    "not in the top k": {"facecolor": tint(GREEN, 0.3)},
    "has not rated the film, or r ≤ 0": {"facecolor": tint(GREY, 0.5)},
}


def _by_similarity() -> tuple[Array, Array]:
    """The other users, most similar to Toby first, and their similarities."""
    similarities = Recommender(RATINGS).similarities("Toby")[:-1]
    order = np.argsort(-similarities)
    return order, similarities[order]


def _top_panels(fig: Figure) -> list[Axes]:
    users, predictions = fig.subplots(1, 2, width_ratios=[3, 2])
    names = [RATINGS.ids[n].split()[-1] for n in _by_similarity()[0]]
    plots.panel(users, "", "Pearson's r with Toby", (-0.6, len(names) - 0.4), (-1.1, 1.1))
    users.set_xticks(range(len(names)), names, fontsize=9)
    users.axhline(0, color=GREY, linewidth=0.8)
    plots.panel(predictions, "neighbours k", "predicted rating", (0.5, 5.5), (2, 4), whole="x")
    plots.legend(fig, ROLES)
    return [users, predictions]


@explorer(
    stage=_top_panels,
    size=(8.0, 3.4),
    k=Slider("neighbours k", 1, MOST_K, start=3),
    film=Choice("predict", ["Lady in the Water", "Just My Luck", "The Night Listener"]),
)
def top_k_users(k: int, film: str) -> Scene:
    """Which users are the neighbours for this film?"""
    each = [Recommender(RATINGS, k=j).explain("Toby", film) for j in range(1, MOST_K + 1)]
    p, (order, similarities) = each[k - 1], _by_similarity()
    used, unused, excluded = (style["facecolor"] for style in ROLES.values())
    colors = [
        used if n in p.neighbors else unused if n in each[-1].neighbors else excluded for n in order
    ]

    def draw(axes: list[Axes]) -> str:
        users, predictions = axes
        plots.bars(users, np.arange(len(order)), similarities, facecolors=colors)
        predictions.plot(range(1, MOST_K + 1), [e.prediction for e in each], "o-", color=GREEN)
        predictions.plot(k, p.prediction, **plots.RING)
        neighbors = count(len(p.neighbors), "neighbour")
        return f"With k = {k}, {film} has {neighbors}. {conclusion(p, True, 3)}"

    return Scene(draw)
