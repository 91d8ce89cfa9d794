"""Lecture 21: what one round does to the weights, and boosting round by round."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from mlcore import Boosted, BoostingRound, Table, datasets
from mlcore.ensembles.adaboost import reweight, vote_weight
from mlcore.inputs import Array, signs
from mlcore.ties import ROUNDING
from widgets import Choice, NewSample, Prediction, Scene, Stops, explorer, plots, tabular
from widgets.plots.style import BLUE, GREY, INK, ORANGE, PURPLE, RED, tint
from widgets.text import count, num, shown, sub
from widgets.worked.boosting import boost, final_rule, rule, thresholds

ROUNDS = 8
ERRORS = (0.001, 0.01, 0.02, *(k / 20 for k in range(1, 11)))


def _update_panels(fig: Figure) -> list[Axes]:
    votes, totals = fig.subplots(1, 2)
    plots.panel(
        votes, "weighted error ε", "α", (-0.015, 0.515), (-0.12, 3.7), title="The vote weight"
    )
    eps = np.geomspace(0.0007, 0.5, 120)
    votes.plot(eps, [vote_weight(e) for e in eps], color=PURPLE)
    plots.panel(totals, "", "total example weight", (-0.6, 1.6), (0, 1.02), title="The update")
    totals.set_xticks([0, 1], ["before", "after"])
    plots.legend(
        fig,
        {
            "rows that it got wrong": {"facecolor": ORANGE},
            "rows that it got right": {"facecolor": tint(GREY, 0.35)},
        },
    )
    return [votes, totals]


@explorer(stage=_update_panels, size=(8.0, 2.9), eps=Stops("weighted error ε", ERRORS, start=0.3))
def one_update(eps: float) -> Scene:
    """How do a stump's vote weight and the new example weights depend on ε?"""
    before = np.array([eps, 1 - eps])
    after, alpha = reweight(before, np.array([True, False])), vote_weight(eps)

    def draw(axes: list[Axes]) -> str:
        votes, totals = axes
        votes.plot(eps, alpha, "o", color=PURPLE, markersize=9)
        wrong, right = np.transpose([before, after])
        plots.bars(totals, [0, 1], wrong, facecolors=ORANGE)
        plots.bars(totals, [0, 1], right, bottom=wrong, facecolors=tint(GREY, 0.35))
        up, down = after / before
        return (
            f"At ε = {num(eps)}, α = {num(alpha, 4)}. Each mistake's weight is multiplied by "
            f"{num(up)}, and every other weight by {num(down)}."
        )

    return Scene(draw)


def weighted_points(ax: Axes, X: Array, y: Array, weights: Array, size: float = 45) -> None:
    """Points labelled ±1, with area in proportion to weight. An average weight has `size`."""
    area = np.maximum(size * len(y) * weights, 2)
    plus, minus = y > 0, y < 0
    ax.scatter(X[plus, 0], X[plus, 1], area[plus], facecolors="none", edgecolors=BLUE, lw=1.3)
    ax.scatter(X[minus, 0], X[minus, 1], area[minus], color=RED, marker="x", lw=1.3)


def _features(data: Table) -> Array:
    return tabular.features(data, columns=range(1, 3), most_rows=500)


def _round_panels(fig: Figure, data: Table) -> list[Axes]:
    X, (minus, plus) = _features(data), signs(tabular.target(data, most_classes=2))[1]
    stump, vote, alphas = fig.subplots(1, 3, width_ratios=[5, 5, 3.4])
    across = plots.span(X[:, 0], 0.1)
    for ax, up, title in (
        (stump, "example weight", "The stump"),
        (vote, "score", "The vote so far"),
    ):
        if X.shape[1] == 1:
            plots.panel(ax, data.names[0], up, across, title=title)
        else:
            plots.panel(ax, data.names[0], data.names[1], across, plots.span(X[:, 1], 0.15))
            ax.set_title(title + "; area is weight" * (ax is stump))
    plots.panel(alphas, "round t", "α", (0.3, ROUNDS + 0.7), title="Vote weights")
    alphas.set_xticks(range(1, ROUNDS + 1))
    coded = (minus, plus) == (-1, 1)
    entries = {
        "y = +1" if coded else f"{shown(plus)} (+1)": plots.PLUS,
        "y = −1" if coded else f"{shown(minus)} (−1)": plots.MINUS,
        "mistake": {**plots.RING, "markersize": 11},
        "predicts +1": {"facecolor": tint(BLUE, 0.25)},
        "predicts −1": {"facecolor": tint(RED, 0.25)},
    }
    plots.legend(fig, entries)
    return [stump, vote, alphas]


def _shade(ax: Axes, edges: Array, plus: Array) -> None:
    """Colour the strips between the edges: blue where `plus` holds, and red elsewhere."""
    (low, high), colors = ax.get_ylim(), [tint(BLUE if p else RED) for p in plus]
    ax.pcolormesh(edges, [low, high], to_rgba_array(colors)[None], zorder=0)


def _on_a_line(axes: list[Axes], x: Array, y: Array, g: Boosted, t: int) -> None:
    stump, vote, _ = axes
    step, (left, right) = g.rounds[t], stump.get_xlim()
    edges = np.array([left, *thresholds(g.rounds), right])
    middles = (edges[:-1] + edges[1:]) / 2
    scores, heaviest = g.staged_scores(middles), max(s.weights.max() for s in g.rounds)
    reach = np.ceil(1.2 * np.abs(scores).max())
    stump.set_ylim(0, np.ceil(25 * heaviest) / 20 if heaviest > 0.05 else 1.25 * heaviest)
    vote.set_ylim(-reach, reach)
    _shade(stump, edges, step.stump(middles) > 0)
    stump.vlines(x, 0, step.weights, color=GREY, linewidth=1)
    plots.points(stump, np.column_stack([x, step.weights]), y, ring=step.wrong)
    if step.sample is not None:
        for n, times in enumerate(np.bincount(step.sample, minlength=len(x))):
            stump.text(x[n], 0.93 * stump.get_ylim()[1], str(times), ha="center")
    _shade(vote, edges, scores[t] > ROUNDING)
    vote.plot([left, right], [0, 0], color=GREY, linewidth=0.8)
    vote.plot(np.repeat(edges, 2)[1:-1], np.repeat(scores[t], 2), color=INK, linewidth=1.2)
    at = np.column_stack([x, g.staged_scores(x)[t]])
    plots.points(vote, at, y, ring=(at[:, 1] > ROUNDING) != (y > 0))


def _in_a_plane(axes: list[Axes], X: Array, y: Array, g: Boosted, t: int) -> None:
    stump, vote, _ = axes
    step, at = g.rounds[t], plots.grid(stump.get_xlim(), stump.get_ylim())
    plots.regions(stump, at, step.stump(at))
    weighted_points(stump, X, y, step.weights)
    stump.plot(*X[step.wrong].T, **{**plots.RING, "markersize": 17})
    plots.regions(vote, at, g.staged(at)[t], g.classes[::-1].tolist())
    plots.points(vote, X, y, ring=(g.staged(X)[t] == g.classes[1]) != (y > 0))


def decider(steps: tuple[BoostingRound, ...]) -> int | None:
    """The round, counted from 1, whose α is more than all the others together."""
    alphas = np.array([step.alpha for step in steps])
    return int(alphas.argmax()) + 1 if 2 * alphas.max() > alphas.sum() + ROUNDING else None


def _round_scene(data: Table, g: Boosted) -> Scene:
    X, labels = _features(data), tabular.target(data)
    y = signs(labels)[0]
    if not g.rounds:
        raise ValueError("no stump has an error below 1/2 on these rows, so boosting cannot start")

    def draw(axes: list[Axes], t: int) -> str:
        step, so_far = g.rounds[t], replace(g, rounds=g.rounds[: t + 1])
        if X.shape[1] == 1:
            _on_a_line(axes, X[:, 0], y, g, t)
        else:
            _in_a_plane(axes, X, y, g, t)
        axes[2].set_ylim(0, np.ceil(2.2 * g.alphas.max()) / 2)
        colors = [tint(PURPLE, 0.45)] * t + [PURPLE]
        plots.bars(axes[2], np.arange(t + 1) + 1, so_far.alphas, facecolors=colors)
        mistakes, alone = int(np.sum(so_far(X) != labels)), decider(so_far.rounds)
        return (
            f"{sub('h', t + 1)} is “{rule(step.stump)}”, with ε = {num(step.eps, 4)} and "
            f"α = {num(step.alpha, 4)}. The vote makes {count(mistakes, 'mistake')}"
            + (f": it predicts {final_rule(so_far)}." if X.shape[1] == 1 else ".")
            + (
                f" Stump {alone} has more vote weight than all the others together."
                if t and alone
                else ""
            )
            + (" The run ends here." if t + 1 == len(g.rounds) < ROUNDS else "")
        )

    return Scene(draw, steps=len(g.rounds), unit="round t", first=1)


FOURTH = Prediction(
    "boosting-fourth-alpha",
    "The first three vote weights are 0.42, 0.65 and 0.75, and the vote is now right on "
    "all ten rows. What happens in round 4?",
    {
        "AdaBoost stops": "It stops early if one stump is perfect, but not if the vote is perfect.",
        "α rises again": "α does not measure how good the whole ensemble is.",
        "α is smaller than in round 3": "The best stump of round 4 has a larger weighted error.",
    },
    answer="α is smaller than in round 3",
    explanation="Look at the right panel. A vote weight depends only on one stump's error under "
    "that round's example weights. So it can rise or fall from one round to the next.",
    start={"step": 3},
)


@explorer(stage=_round_panels, size=(8.0, 3.3), data=datasets.ensemble_points, predictions=[FOURTH])
def boosting_on(data: Table, run: Callable[..., Boosted] = boost) -> Scene:
    """How do stumps that each make mistakes add up to a better rule?"""
    _features(data)
    return _round_scene(data, run(data, rounds=ROUNDS))


@lru_cache(maxsize=8)
def resampled(source: str, seed: int) -> Boosted:
    data = datasets.ensemble_points()
    samples = datasets.boosting_samples() if source == "Tan's three" else None
    return boost(data, rounds=ROUNDS, resample=True, samples=samples, seed=seed)


def _resampling_panels(fig: Figure) -> list[Axes]:
    axes = _round_panels(fig, datasets.ensemble_points())
    axes[0].set_title("Times drawn, and the stump")
    return axes


@explorer(
    stage=_resampling_panels,
    size=(8.0, 3.3),
    step=-1,
    source=Choice("samples", ["drawn at random", "Tan's three"]),
    seed=NewSample(),
    presets={"One stump decides": {"source": "drawn at random", "seed": 2, "step": 2}},
)
def boosting_by_resampling(source: str, seed: int) -> Scene:
    """How do the random samples change the stumps and their vote weights?"""
    return _round_scene(datasets.ensemble_points(), resampled(source, seed))
