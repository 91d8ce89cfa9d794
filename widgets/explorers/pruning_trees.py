"""Lecture 31: reduced-error pruning node by node, the penalty for a leaf, and noisy data."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import Tree, decision_tree, flip_labels, moons, zero_one_error
from mlcore.inputs import Array
from widgets import NewSample, Prediction, Scene, Slider, Stops, explorer, plots
from widgets.plots.boards import board, place
from widgets.plots.splits import grid
from widgets.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, tint
from widgets.text import count, num
from widgets.tree_plots import answer_text, draw_tree
from widgets.worked import pruning_trees as worked
from widgets.worked.decision_trees import grown


@explorer(
    stage=lambda fig: [board(fig, (8, 50, 300, 200)), board(fig, (320, 4, 476, 290))],
    size=(8.0, 3.0),
)
def pruning_steps() -> Scene:
    """Does a leaf make more validation mistakes than the subtree that it would replace?"""
    full, data = grown(worked.training_trips()), worked.validation_trips()
    steps, names = full.pruned(data.X, data.y).pruning, worked.node_names(full)
    reaching = dict(full.root.reached(full.data.encoding(data.X)))
    rows = np.column_stack([data.ids, data.X, np.asarray(data.y)]).tolist()
    header = ["row", *data.names, str(data.target)]

    def draw(axes: list[Axes], t: int) -> str:
        step, tree = steps[t], full.after(steps[:t])
        fills = {(n, j): tint(ORANGE, 0.25) for n in reaching[step.node] for j in range(5)}
        grid(axes[0], header, rows, [0, 40, 110, 170, 225, 300], fills=fills)
        here = [node for node, name in worked.node_names(tree).items() if name == names[step.node]]
        draw_tree(axes[1], tree, marked=here)
        return (
            f"Node: {names[step.node]}. On the shaded validation rows, a leaf that predicts "
            f"“{answer_text(full, step.node)}” makes {count(int(step.as_leaf), 'mistake')}, and "
            f"the subtree makes {num(step.as_subtree)}. So we {worked.decision(step)} the subtree."
        )

    return Scene(draw, steps=len(steps), unit="decision", first=1)


LARGEST_PENALTY = 4
CHOSEN: plots.Style = {"color": INK, "marker": "o", "linestyle": "none"}


def _cost_panels(fig: Figure) -> list[Axes]:
    costs = place(fig, (55, 12, 260, 235))
    plots.panel(costs, "penalty γ for each leaf", "cost", (0, LARGEST_PENALTY), (0, 14))
    data, gamma = worked.training_trips(), np.array([0, LARGEST_PENALTY])
    full, entries = grown(data), {}
    looks = {0: (BLUE, "-"), 1: (ORANGE, "--"), 2: (GREEN, "-."), 4: (PURPLE, ":")}
    for penalty, (color, dashes) in looks.items():
        tree = worked.with_penalty(full, penalty)
        style: plots.Style = {"color": color, "linestyle": dashes}
        costs.plot(gamma, worked.mistakes(tree, data) + gamma * len(tree.leaves), **style)
        entries[worked.leaf_count(tree)] = style
    plots.legend(fig, {**entries, "lowest cost": CHOSEN})
    return [costs, board(fig, (330, 4, 466, 290))]


BEST_SIZES = Prediction(
    "pruning-sizes",
    "The full tree has 6 leaves. We raise γ slowly from 0. Does the best tree have 6, 5, 4, 3, 2 "
    "and 1 leaves in turn?",
    {
        "Yes, it loses one leaf at a time": "A subtree with several leaves can be pruned at once.",
        "No, it skips some sizes": "It never has 5 leaves, or 3 leaves.",
    },
    answer="No, it skips some sizes",
    explanation="Pruning only (rain, quiet) gives 5 leaves and the cost 1 + 5γ. Pruning the whole "
    "rain subtree gives 4 leaves and the cost 1 + 4γ, which is lower. Move the slider: the best "
    "tree always has the lowest line.",
    start={"gamma": 0.25},
)


@explorer(
    stage=_cost_panels,
    size=(8.0, 3.3),
    gamma=Slider("penalty γ", 0, LARGEST_PENALTY, start=1, step=0.25),
    predictions=[BEST_SIZES],
)
def leaf_penalty(gamma: float) -> Scene:
    """Which pruned tree has the lowest cost?"""
    data = worked.training_trips()
    tree = worked.with_penalty(grown(data), gamma)
    wrong = worked.mistakes(tree, data)
    cost = wrong + gamma * len(tree.leaves)

    def draw(axes: list[Axes]) -> str:
        axes[0].axvline(gamma, color=GREY, linewidth=0.8)
        axes[0].plot(gamma, cost, **CHOSEN, clip_on=False)
        draw_tree(axes[1], tree)
        return (
            f"At γ = {num(gamma)} the best tree has {worked.leaf_count(tree)} and makes "
            f"{count(wrong, 'training mistake')}. Its cost is {wrong} + {num(gamma)} × "
            f"{len(tree.leaves)} = {num(cost)}."
        )

    return Scene(draw)


SIZES, SQUARE = (200, 100, 2000), (-1.05, 1.05)  # training, validation and test points


@lru_cache(maxsize=8)
def noisy_run(
    percent: int, seed: int, prune: Callable[..., Tree] = Tree.pruned
) -> tuple[list[tuple[Array, Array]], Tree, Tree]:
    """The three sets, each with a percentage of its labels flipped; the full and pruned trees."""
    sets = []
    for k, N in enumerate(SIZES):
        X, y = moons(N, seed=3 * seed + k)
        sets.append((X, flip_labels(y, N * percent // 100, seed=3 * seed + k)))
    full = decision_tree(*sets[0])
    return sets, full, prune(full, *sets[1])


def _plane_panels(fig: Figure) -> list[Axes]:
    axes = list(fig.subplots(1, 2))
    for ax, title in zip(axes, ("The full tree", "The pruned tree"), strict=True):
        plots.panel(ax, "x₁", "x₂", SQUARE, SQUARE, title=title, equal=True)
    plots.legend(fig, {"training point, y = +1": plots.PLUS, "training point, y = −1": plots.MINUS})
    return axes


ERRORS = Prediction(
    "pruning-errors",
    "15% of the labels are flipped. We apply reduced-error pruning to the full tree. What "
    "usually happens to its training error and its test error?",
    {
        "Both fall": "The full tree has a training error of 0, which cannot fall.",
        "Both rise": "Most of the subtrees that are removed fit only the flipped labels.",
        "Training rises, test falls": "The tree fits less of the noise in the training labels.",
    },
    answer="Training rises, test falls",
    explanation="The full tree has thin regions around the flipped points. They are right on "
    "those training points, but wrong on most new points. Pruning removes most of "
    "these regions.",
)


@explorer(
    stage=_plane_panels,
    size=(8.0, 3.7),
    percent=Stops("flipped labels, %", (0, 5, 15, 25), start=15),
    seed=NewSample(),
    predictions=[ERRORS],
)
def pruning_noise(percent: int, seed: int, prune: Callable[..., Tree] = Tree.pruned) -> Scene:
    """What does reduced-error pruning remove, and how do the errors change?"""
    sets, *trees = noisy_run(percent, seed, prune)
    at = plots.grid(SQUARE, SQUARE, 120)
    training, validation, test = (
        " to ".join(num(zero_one_error(tree(X), y), 3) for tree in trees) for X, y in sets
    )

    def draw(axes: list[Axes]) -> str:
        for ax, tree in zip(axes, trees, strict=True):
            plots.regions(ax, at, tree(at))
            plots.points(ax, *sets[0], size=4)
        return (
            f"Pruning takes the tree from {len(trees[0].leaves)} leaves to {len(trees[1].leaves)}. "
            f"The training error goes from {training}, the validation error from {validation}, "
            f"and the test error from {test}."
        )

    return Scene(draw)
