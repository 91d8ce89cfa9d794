"""Lecture 18: ID3 node by node, a query's path, three criteria, and a tree that reads digits."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlcore import Node, Table, Tree, datasets, decision_tree, entropy_of_counts, zero_one_error
from mlcore.inputs import Array, is_missing
from mlcore.trees.gain import gain
from widgets import (
    Choice,
    NewSample,
    Prediction,
    Scene,
    Stops,
    Toggle,
    explorer,
    plots,
    tabular,
)
from widgets.plots.boards import board, boxes, place, write
from widgets.plots.splits import class_color, grid, score_bars
from widgets.plots.style import BLUE, COLORS, GREEN, GREY, ORANGE, PURPLE, look_of, tint
from widgets.text import count, num, shown
from widgets.tree_plots import answer_text, draw_tree
from widgets.worked.decision_trees import grown, leaf_sentence, node_splits, where
from widgets.worked.splits import IMPURITY, SCORE, class_column, verdict, winners

CRITERIA = {SCORE[name]: name for name in ("gain", "gain_ratio", "gini")}
MOST_ROWS, MOST_FEATURES = 7, 3
QUERY = ["true", "moderate", "high"]


def growth_panels(fig: Figure) -> list[Axes]:
    places = (4, 4, 340, 185), (4, 200, 340, 115), (355, 4, 440, 310)
    return [board(fig, box) for box in places]


def _node_table(ax: Axes, data: Table, tree: Tree, node: Node) -> None:
    """The rows at a node, under the first few features and the one that it asks about."""
    columns = list(range(min(len(data.names), MOST_FEATURES)))
    if node.column is not None and node.column not in columns:
        columns[-1] = node.column
    some = node.rows[: MOST_ROWS if len(node.rows) <= MOST_ROWS else MOST_ROWS - 1]
    y, cells = tabular.target(data), data.X[some][:, columns]
    cells = np.where(is_missing(cells), "", cells.astype(object)) if len(some) else cells
    rows = [
        [data.ids[n], *map(shown, row), shown(y.item(n))]
        for n, row in zip(some, cells, strict=True)
    ]
    fills = {}
    if node.column is not None:
        fills = {
            (i, columns.index(node.column) + 1): tint(ORANGE, 0.2) for i in range(-1, len(some))
        }
    if tree.classes is not None:
        looks = [look_of(k, len(tree.classes)) for k in tree.data.y[some]]
        fills |= {(i, len(columns) + 1): class_color(k) for i, k in enumerate(looks)}
    header = ["row", *(data.names[j] for j in columns), str(data.target)]
    grid(ax, header, rows, [0, *np.linspace(36, 340, len(header))], fills=fills)
    if (rest := len(node.rows) - len(some)) or not len(some):
        write(ax, 170, 22 * len(some) + 35, f"and {rest:,} more rows" if rest else "no rows")


def growth_scene(data: Table, tree: Tree) -> Scene:
    """A step for each node, in the order in which ID3 reaches them."""
    walk, criterion = list(tree.walk()), tree.data.criterion.name
    by_variance = tree.classes is None

    def draw(axes: list[Axes], t: int) -> str:
        (node, conditions), so_far = walk[t], [node for node, _ in walk[: t + 1]]
        last_at_depth = {n.depth: n for n in so_far}
        path = [last_at_depth[depth] for depth in range(node.depth + 1)]
        note = draw_tree(axes[2], tree, grown=set(so_far), marked=path)
        _node_table(axes[0], data, tree, node)
        opening = f"{where(conditions)}: {count(len(node.rows), 'row')}"
        if node.column is None:
            write(axes[1], 170, 40, f"A leaf: {answer_text(tree, node)}", size=11, room=330)
            return f"{opening}. {leaf_sentence(tree, node)} {note}".strip()
        splits = node_splits(tree, node)
        scores = {n: s.remainder if by_variance else s.score for n, s in splits.items()}
        title = "weighted variance: lowest is best" if by_variance else SCORE[criterion]
        best = tree.names[node.column]
        cut = "" if node.threshold is None else f", cut at {node.threshold:.10g}"
        chosen = "It" if best in winners(splits) else f"This tree asks about {best}, which"
        score_bars(axes[1], title, scores, [best], max(scores.values()))
        return (
            f"{opening}, with {IMPURITY.get(criterion, criterion)} {num(tree.impurity(node))}. "
            f"{verdict(splits)} {chosen} scores {num(scores[best])}{cut}. {note}"
        ).strip()

    return Scene(draw, steps=len(walk), unit="node", first=1)


@explorer(
    stage=growth_panels,
    size=(8.0, 3.2),
    data=datasets.vegetation,
    criterion=Choice("score by", CRITERIA),
)
def id3_steps(data: Table, criterion: str, grow: Callable[[Table, str], Tree] = grown) -> Scene:
    """Which rows does ID3 look at next, and which feature does it choose?"""
    class_column(data, len(COLORS))
    return growth_scene(data, grow(data, criterion))


@cache
def vegetation_tree(criterion: str = "gain", with_ids: bool = False) -> Tree:
    data = datasets.vegetation()
    if with_ids:
        X = np.column_stack([data.X, [f"s{n}" for n in data.ids]])
        data = Table.of(X, data.y, names=[*data.names, "site ID"])
    return grown(data, criterion)


@explorer(
    stage=lambda fig: [board(fig, (10, 50, 200, 110)), board(fig, (220, 4, 570, 225))],
    size=(8.0, 2.35),
    stream=Choice("stream", ["false", "true"], start="true"),
    slope=Choice("slope", ["flat", "moderate", "steep"], start="steep"),
    elevation=Choice("elevation", ["low", "medium", "high", "highest"], start="medium"),
    presets={"The eighth site": dict(zip(("stream", "slope", "elevation"), QUERY, strict=True))},
)
def query_path(stream: str, slope: str, elevation: str) -> Scene:
    """Which of a new site's features does the tree ever look at?"""
    tree, query = vegetation_tree(), [stream, slope, elevation]
    path = tree.explain(query)
    asked = {(node.column, 1): tint(ORANGE, 0.3) for node in path.nodes if node.column is not None}

    def draw(axes: list[Axes]) -> str:
        rows = list(zip(tree.names, query, strict=True))
        grid(axes[0], ["feature", "the query"], rows, [0, 100, 200], fills=asked, size=9.5)
        draw_tree(axes[1], tree, marked=path.nodes)
        behind = len(path.nodes[-1].rows)
        return f"The path is {' and '.join(path.reasons)}, so the prediction is {path.answer}. " + (
            f"That leaf was learned from {count(behind, 'row')}."
            if behind
            else "No training row reached that leaf: it has its parent's majority class."
        )

    return Scene(draw)


def _criteria_panels(fig: Figure) -> list[Axes]:
    places = [*((8, 4 + 117 * i, 250, 112) for i in range(3)), (270, 20, 525, 325)]
    return [board(fig, box) for box in places]


ID_COLUMN = Prediction(
    "ratio-id-column",
    "We add an ID column to the seven sites, and grow the tree by gain ratio. Which "
    "feature is at the root?",
    {
        "The slope": "Its gain ratio is still 0.50, but another is higher.",
        "The elevation": "Its gain ratio is still 0.48, below that of the slope.",
        "The ID column": "Dividing by its split information is not enough here.",
    },
    answer="The ID column",
    explanation="The gain ratio of the ID column is 1.5567 / log₂ 7 = 0.55, and that of the slope "
    "is 0.50. So remove names and serial numbers from a table yourself. Now switch "
    "the ID column off.",
    start={"criterion": "gain_ratio", "with_ids": True},
)


@explorer(
    stage=_criteria_panels,
    size=(8.0, 3.6),
    criterion=Choice("grow the tree by", CRITERIA),
    with_ids=Toggle("add a site ID column"),
    predictions=[ID_COLUMN],
)
def three_criteria(criterion: str, with_ids: bool) -> Scene:
    """Do the three scores agree on the first question?"""
    trees = {name: vegetation_tree(name, with_ids) for name in CRITERIA.values()}
    tree = trees[criterion]

    def draw(axes: list[Axes]) -> str:
        for ax, (name, rival) in zip(axes, trees.items(), strict=False):
            scores = {rival.names[j]: score for j, score in rival.root.scores.items()}
            best = rival.names[rival.root.column or 0]
            score_bars(ax, SCORE[name], scores, [best], scores[best])
            if rival is tree:
                boxes(ax, [(0, 0, 250, 112)], facecolors="none", edgecolors=GREY)
        draw_tree(axes[3], tree)
        root, answer = tree.root.column or 0, tree.explain(QUERY + ["s8"] * with_ids)
        return (
            f"By {SCORE[criterion]} the root is {tree.names[root]}, with "
            f"{num(tree.root.scores[root])}. For a new, high site with a stream and a moderate "
            f"slope, this tree finds {' and '.join(answer.reasons)}, and predicts {answer.answer}."
        )

    return Scene(draw)


LEVELS, SIZES, RUNS = (2, 4, 5, 10, 20, 40), (40, 80, 200, 400), 100


@lru_cache(maxsize=8)
def chance_scores(N: int, seed: int) -> Array:
    """(gain, ratio) by feature and run. The last feature is useful, and the rest noise."""
    rng = np.random.default_rng(seed)

    def runs(chances: list[float]) -> Array:
        sizes = [N // len(chances)] * len(chances)
        yes = rng.binomial(sizes[0], chances, (RUNS, len(chances)))
        counts = np.stack([yes, sizes - yes], axis=-1)
        gains = gain(entropy_of_counts(counts.sum(axis=1)), sizes, entropy_of_counts(counts).T)
        return np.column_stack([gains, gains / entropy_of_counts(sizes)])

    features = [*([0.5] * L for L in LEVELS), [0.2, 0.8]]
    return np.array([runs(chances) for chances in features])


def _chance_panels(fig: Figure) -> list[Axes]:
    axes = list(fig.subplots(1, 2))
    for ax, name in zip(axes, ("gain, in bits", "gain ratio"), strict=True):
        plots.panel(ax, "levels L of the useless feature", name, (0, 41), (0, 1.03))
    entries: dict[str, plots.Style] = {
        "useless: mean": {"color": PURPLE, "marker": "o"},
        "middle 80% of runs": {"facecolor": tint(PURPLE, 0.3)},
        "(L − 1)/(2N ln 2)": {"linestyle": ":"},
        "useful, two levels: mean": {"color": GREEN, "linestyle": "--"},
    }
    plots.legend(fig, entries)
    return axes


USELESS = Prediction(
    "gain-useless-feature",
    "A table has 40 rows. A useful feature with two levels agrees with the target in 80% "
    "of the rows. A useless feature has 20 levels, given at random. Which has the higher "
    "gain, on average?",
    {
        "The useful feature": "That is true when the table is large. Here each "
        "useless part has only two rows.",
        "The useless feature": "Its parts have two rows each, and about half of "
        "them are pure by accident.",
    },
    answer="The useless feature",
    explanation="In the left panel, the useless feature has a gain of about 0.5 at L = 20, and "
    "the useful feature has about 0.3. This is overfitting inside one node. The right "
    "panel divides the useless gain by log₂ L, and then the useful feature has the "
    "higher score.",
    start={"N": 40},
)


@explorer(
    stage=_chance_panels,
    size=(8.0, 3.1),
    N=Stops("rows N", SIZES, start=40),
    seed=NewSample(),
    predictions=[USELESS],
)
def gain_by_chance(N: int, seed: int) -> Scene:
    """Can a feature that is unrelated to the target score higher than a useful one?"""
    scores, L = chance_scores(N, seed), np.array(LEVELS)
    means, (low, high) = scores.mean(axis=1), np.quantile(scores[:-1], [0.1, 0.9], axis=1)

    def draw(axes: list[Axes]) -> str:
        for k, ax in enumerate(axes):
            ax.fill_between(L, low[:, k], high[:, k], color=tint(PURPLE, 0.3))
            ax.plot(L, means[:-1, k], "o-", color=PURPLE)
            ax.axhline(means[-1, k], color=GREEN, linestyle="--")
        axes[0].plot(L, (L - 1) / (2 * N * np.log(2)), ":")
        return (
            f"Over {RUNS} tables of {N} rows, a useless feature with 40 levels averages a gain of "
            f"{num(means[-2, 0], 2)} and a ratio of {num(means[-2, 1], 2)}. The useful feature "
            f"averages {num(means[-1, 0], 2)} on both."
        )

    return Scene(draw)


TRAINING = 1300


@cache
def digit_tree() -> tuple[Tree, Array, Array, float]:
    """A tree on ink-or-blank pixels, the digits that it has not seen, and its error on them."""
    data = datasets.digits()
    ink, y = (data.X >= 8).astype(float), tabular.target(data)
    tree = decision_tree(ink[:TRAINING], y[:TRAINING])
    X, y = ink[TRAINING:], y[TRAINING:]
    return tree, X, y, zero_one_error(tree(X), y)


def _digit_panels(fig: Figure) -> list[Axes]:
    left = place(fig, (380, 30, 400, 205))
    plots.panel(
        left, "digit", "proportion of the rows", (-0.6, 9.6), title="Training rows at this node"
    )
    left.set_xticks(range(10))
    return [board(fig, (40, 14, 256, 256)), left]


@explorer(stage=_digit_panels, size=(8.0, 2.85), step=3, seed=NewSample("New digit"))
def digit_questions(seed: int) -> Scene:
    """How many of the 64 pixels must a tree ask about to read a digit?"""
    tree, X, y, error = digit_tree()
    n = seed % len(y)
    nodes = tree.explain(X[n]).nodes
    cells = [(32.0 * (j % 8), 32.0 * (j // 8), 32.0, 32.0) for j in range(64)]

    def draw(axes: list[Axes], t: int) -> str:
        image, shares = axes
        faces = [tint(BLUE, 0.5 if ink else 0.04) for ink in X[n]]
        boxes(image, cells, facecolors=faces, edgecolors="white")
        asked = [cells[node.column or 0] for node in nodes[:t]]
        boxes(image, asked, facecolors="none", edgecolors=ORANGE, linewidths=2.5)
        for k, (left, top, _, _) in enumerate(asked, 1):
            write(image, left + 16, top + 16, str(k), size=11, bold=True)
        counts = tree.counts(nodes[t])
        plots.bars(shares, range(10), counts / counts.sum(), facecolor=BLUE)
        state = (
            f"After {count(t, 'question')} of the form “is there ink here?”: "
            f"{count(counts.sum(), 'training row')} left, "
            f"with entropy {num(tree.impurity(nodes[t]), 2)}."
        )
        if nodes[t].children:
            return state
        return (
            f"{state} The tree predicts {tree.answer(nodes[t])}, and the digit is {y[n]}. "
            f"It is wrong on {error:.0%} of {len(y)} unseen digits."
        )

    return Scene(draw, steps=len(nodes), unit="questions")
