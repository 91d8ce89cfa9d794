"""Lab 7: from bagging to a random forest."""

from itertools import combinations
from typing import Any

import numpy as np

from mlcore import Ensemble, datasets
from mlcore.inputs import Array
from widgets import Prediction
from widgets.checker import Explanation
from widgets.checker.functions import Function
from widgets.explorers.bagging_and_forests import growing_a_forest
from widgets.labkit import step, watch
from widgets.labkit.trees import SIDES, Plain, Question, best_split, predict, tree_fault
from widgets.labs.solutions import random_forest as ours
from widgets.quiz import exercise

Rng = np.random.Generator
seeded = np.random.default_rng


def _uses_rng(*arguments: Any) -> dict[str, Function]:
    """The property of a function whose last argument, after these, is its only source of draws."""

    def test(function: Function) -> str | None:
        first, again, other = (function(*arguments, seeded(seed)) for seed in (1, 1, 2))
        if not np.array_equal(first, again) or np.array_equal(first, other):
            return "Draw only from the `rng` that you are given, not from `np.random` or a new one."
        return None

    return {"the draws come from rng": test}


def _are_samples(samples: Any, N: int, T: int, rng: Rng) -> str | None:
    samples = np.asarray(samples)
    if samples.shape != (T, N):
        return "The result needs T rows, each with N row numbers."
    if samples.dtype.kind not in "iu" or samples.min() < 0 or samples.max() >= N:
        return "Each row number needs to be an integer from 0 to N − 1."
    if T < 100:  # too few samples to judge their randomness
        return None
    if (samples == samples[0]).all():
        return "All your samples are the same. Draw each one separately, from `rng`."
    copies = (samples[:, :, None] == np.arange(N)).sum(axis=1)
    if abs(copies.mean(axis=0) - 1).max() > 0.25:
        return "Every row from 0 to N − 1 needs the same probability."
    if abs(np.mean(copies == 0) - (1 - 1 / N) ** N) > 0.05:
        return "The draws need to be independent, and with replacement."
    return None


bootstrap_samples = step(
    ours.bootstrap_samples,
    lambda rng, size: (size, int(rng.integers(1, 5)), rng),
    accept=_are_samples,
    properties=_uses_rng(20, 3),
    special={"one row": (1, 2, seeded(0)), "many samples, to test the draws": (4, 500, seeded(0))},
    mistakes={
        "A permutation has each row exactly once. Draw with replacement.": (
            lambda N, T, rng: [rng.permutation(N) for _ in range(T)]
        ),
        "The shape is (T, N): one sample in each row.": (
            lambda N, T, rng: rng.integers(N, size=(N, T))
        ),
    },
    hints=["`rng.integers(N)` is one of 0, 1, … N − 1. Its `size` can be a pair (rows, columns)."],
)

vote = step(
    ours.vote,
    lambda rng, size: (rng.choice([-1, 1, 4], size),),
    special={"one voter": (np.array([7]),), "a tie": (np.array([5, 2, 5, 2, 1]),)},
    mistakes={
        "In a tie, return the smallest label, not the first one.": (
            lambda labels: max(labels, key=list(labels).count)
        ),
        "You return the position of the label. Return the label itself.": (
            lambda labels: np.unique(labels, return_counts=True)[1].argmax()
        ),
        "The sign of the sum works only for the labels +1 and −1.": (
            lambda labels: np.sign(labels.sum())
        ),
    },
    hints=[
        "`np.unique(labels, return_counts=True)` gives the sorted classes, and their counts.",
        "`np.argmax(counts)` is the position of the first largest count.",
    ],
)


def nearest_row(X: Array, y: Array) -> ours.Model:
    """A base learner: predict the label of the nearest training row, or the smallest such label."""

    def g(X_new: Array) -> Array:
        distances = np.linalg.norm(X_new[:, None] - X, axis=2)
        return np.array([y[d == d.min()].min() for d in distances])

    return g


def _random_table(rng: Rng, size: int) -> tuple[Array, Array]:
    return rng.integers(6, size=(size, rng.integers(1, 4))), rng.integers(3, size=size)


X4, Y4 = np.array([[1, 5], [2, 5], [4, 5], [7, 5]]), np.array([0, 0, 1, 2])
SAMPLES = np.array([[0, 0, 1, 3], [1, 2, 2, 3], [0, 1, 1, 2]])


def _trains_once(bagging: Function) -> str | None:
    given = []

    def learn_one(X: Array, y: Array) -> ours.Model:
        given.append(sorted(X[:, 0].tolist()))
        return nearest_row(X, y)

    g = bagging(learn_one, X4.copy(), Y4.copy(), SAMPLES.copy())
    trained = len(given)
    g(X4.copy())
    if not trained == len(given) == len(SAMPLES):
        return "Train each model once, outside `g`. Then `g` only asks the models for their votes."
    if sorted(given) != sorted(X4[SAMPLES, 0].tolist()):
        return "Keep the repeats. If a sample has a row twice, its model gets that row twice."
    return None


bagging = step(
    ours.bagging,
    lambda rng, size: (nearest_row, *_random_table(rng, size), rng.integers(size, size=(3, size))),
    observe=lambda g, _, X, *__: g(np.vstack([X, X[:2] + 1])),
    properties={"each model is trained once, on its whole sample": _trains_once},
    special={
        "three samples": (nearest_row, X4, Y4, SAMPLES),
        "one sample": (nearest_row, X4, Y4, SAMPLES[:1]),
    },
    mistakes={
        "Every model learns from the whole table. Give it only its sample's rows.": (
            lambda learn_one, X, y, samples: learn_one(X, y)
        ),
        "Only the last model votes. Keep all the models in a list.": (
            lambda learn_one, X, y, samples: ours.bagging(learn_one, X, y, samples[-1:])
        ),
        "Take the sample's rows from `y` too, so that each row keeps its label.": (
            lambda learn_one, X, y, samples: ours.bagging(
                lambda part, _: learn_one(part, y), X, y, samples
            )
        ),
    },
    hints=[
        "The model of the sample `rows` is `learn_one(X[rows], y[rows])`. Train outside `g`.",
        "Inside `g`, make an array with one row of predictions for each model.",
        "Each column of that array has the votes for one example. Call your `vote` on it.",
    ],
)


def _votes(rng: Rng, size: int) -> tuple[Array, Array, Array]:
    samples = rng.integers(size, size=(rng.integers(2, 5), size))
    samples[0, 0] = samples[0, 1]  # so that some row is out of bag
    return rng.integers(3, size=samples.shape), samples, rng.integers(3, size=size)


def _judge(is_voter: Function, total: Function = np.mean) -> Function:
    """`oob_error` with one thing changed."""

    def error(predictions: Array, samples: Array, y: Array) -> float:
        votes = [predictions[is_voter((samples == n).any(axis=1)), n] for n in range(len(y))]
        return float(total([ours.vote(v) != y[n] for n, v in enumerate(votes) if len(v)]))

    return error


PREDICTIONS = np.array([[0, 0, 0, 2], [0, 0, 1, 2], [0, 0, 1, 1]])

oob_error = step(
    ours.oob_error,
    _votes,
    special={
        "a row that is in every sample": (PREDICTIONS, SAMPLES, Y4),
        "one model": (PREDICTIONS[:1], SAMPLES[:1], Y4),
    },
    mistakes={
        "All the models vote. Use only those whose sample does not have the row.": (
            _judge(np.ones_like)
        ),
        "You use the models that learned from the row. Use the others.": _judge(np.array),
        "Divide by the number of rows that have a voter, not by N.": (
            lambda p, samples, y: _judge(np.invert, sum)(p, samples, y) / len(y)
        ),
        "Return the fraction of wrong votes, not their number.": _judge(np.invert, sum),
        "You return the fraction of right votes. Count the wrong ones.": (
            lambda p, samples, y: 1 - ours.oob_error(p, samples, y)
        ),
    },
    hints=[
        "Loop over the rows `n`. Model `t` is a voter if `n not in samples[t]`.",
        "If the list `voters` is not empty, the votes are `predictions[voters, n]`.",
    ],
)


@watch(growing_a_forest, "oob_errors", list, T=25, seed=0)
def watch_out_of_bag(oob_error: Function) -> Function:
    def errors(g: Ensemble) -> Array:
        predictions, samples = np.array([model(g.X) for model in g.models]), np.array(g.samples)
        sizes = range(1, len(samples) + 1)
        return np.array([float(oob_error(predictions[:T], samples[:T], g.y)) for T in sizes])

    return errors


def _useful(X: Array) -> list[int]:
    return [j for j, column in enumerate(X.T) if len(set(column)) > 1]


def _is_draw(features: Any, X: Array, m: int, rng: Rng) -> str | None:
    if not all(isinstance(j, int | np.integer) and j in _useful(X) for j in features):
        return "Each entry needs to be the number of a column of X with two different values."
    if len(set(features)) < len(features):
        return "A column appears twice. Draw without replacement."
    if len(features) != min(m, len(_useful(X))):
        return "Return m columns, or all the useful columns if there are fewer than m."
    if m >= 20 and np.ptp(features) < m:
        return "Your columns are all next to each other. Draw each of them at random."
    return None


MANY_COLUMNS = np.arange(80).reshape(2, 40)

draw_features = step(
    ours.draw_features,
    lambda rng, size: (rng.integers(2, size=(2, size)), int(rng.integers(1, size)), rng),
    accept=_is_draw,
    properties=_uses_rng(MANY_COLUMNS, 20),
    special={
        "fewer than m useful columns": (X4, 2, seeded(0)),
        "no useful column": (np.ones((2, 2)), 1, seeded(0)),
        "many columns, to test the draw": (MANY_COLUMNS, 20, seeded(0)),
    },
    mistakes={"You take the first m columns. Draw them at random.": lambda X, m, _: _useful(X)[:m]},
    hints=[
        "First list the useful columns. Column `j` is useful if `len(set(X[:, j])) > 1`.",
        "Put that list in a random order, and keep the first `m` entries.",
    ],
)


def _features(tree: Plain) -> set[int]:
    if "feature" not in tree:
        return set()
    return {tree["feature"]}.union(*(_features(tree[side]) for side in SIDES))


def _is_random_tree(tree: Any, X: Array, y: Array, m: int, rng: Rng) -> str | None:
    def questions(X: Array, y: Array, depth: int) -> list[Question]:
        useful = _useful(X) if len(set(y)) > 1 else []
        draws = combinations(useful, min(m, len(useful)))
        return [best_split(X, y, features) for features in draws if features]

    fault = tree_fault(tree, X, y, lambda y: [ours.vote(y)], questions)
    if not fault and X.shape == MANY_NODES[0].shape and len(_features(tree)) <= m:
        return "The whole tree uses only m features. Draw new features at every node."
    return fault


# A tree has 29 splits here, and each of them can use any of the three columns.
MANY_NODES = np.tile(np.arange(30), (3, 1)).T, np.arange(30) % 2

random_tree = step(
    ours.random_tree,
    lambda rng, size: (*_random_table(rng, size), int(rng.integers(1, 4)), rng),
    accept=_is_random_tree,
    special={
        "one class": (X4[:2], Y4[:2], 1, seeded(0)),
        "equal rows with different labels": (X4[:3, 1:], Y4[:3], 1, seeded(0)),
        "a new draw at every node": (*MANY_NODES, 1, seeded(0)),
    },
    sizes=(2, 3, 5, 8),
    mistakes={
        "You give `best_split` every column. Give it only the m columns that you drew.": (
            lambda X, y, m, rng: ours.random_tree(X, y, X.shape[1], rng)
        )
    },
    hints=[
        "Call `draw_features`. If it gives no columns, or `y` has one class, return a leaf.",
        "`left = X[:, j] <= threshold` marks the rows of the left child, and `~left` the others.",
        "Give each child all the columns, and the same `rng`. It makes its own draw.",
    ],
)

# Each row is its own class, so one tree is right on exactly the rows of its sample.
OWN_CLASS = np.arange(60)[:, None], np.arange(60)
# Column 0 equals the label. Each other column equals it, except in two of the rows.
_LABELS = np.arange(32) % 2
ONE_PERFECT = (_LABELS[:, None] + np.eye(17, dtype=int)[1:].repeat(2, axis=0)) % 2, _LABELS


def _queries(X: Array) -> Array:
    """For `ONE_PERFECT`, a row on which column 0 disagrees with all the others."""
    return np.eye(X.shape[1])[:1] if X.shape == ONE_PERFECT[0].shape else X


def _is_forest(predicted: Any, X: Array, y: Array, T: int, m: int, seed: int) -> str | None:
    """Each property holds for all but a tiny fraction of the possible random draws."""
    if np.shape(predicted) != (len(_queries(X)),):
        return "`g` needs to return one label for each row of `X_new`."
    if X.shape == ONE_PERFECT[0].shape:
        return None if predicted[0] == (m > 1) else "The vote is not that of trees that use this m."
    right = np.mean(predicted == y)
    if T == 1:
        return None if 0.4 < right < 0.87 else "One tree must learn from one bootstrap sample."
    return None if right > 0.85 else "The vote of T different trees should fit the training rows."


def _two_groups(rng: Rng, size: int) -> tuple[Array, Array, int, int, int]:
    y = np.resize(rng.permutation(3)[:2], size)
    m, seed = rng.integers(1, 3, 2).tolist()
    return 10 * y[:, None] + rng.integers(4, size=(size, 2)), y, 5, m, seed


def _uses_seed(learn: Function) -> str | None:
    X, new = seeded(0).random((2, 30, 4))
    g, again, other = (learn(X.copy(), np.arange(30), 1, 1, seed) for seed in (1, 1, 2))
    first = g(new)
    if not np.array_equal(first, g(new)):
        return "Two calls of one `g` give different labels. Grow each tree once, in `learn_one`."
    if not np.array_equal(first, again(new)):
        return (
            "The same `seed` gives two different forests. Make `rng = np.random.default_rng(seed)` "
            "inside `learn`, and use it for all the draws."
        )
    if np.array_equal(first, other(new)):
        return "Two seeds give the same forest. Give `seed` to `np.random.default_rng`."
    return None


def _trees_draw_separately(learn: Function) -> str | None:
    """Each column equals the label, so a query with one 1 gets only that column's trees' votes."""
    y = np.arange(20) % 2
    if np.any(learn(np.tile(y, (12, 1)).T, y, 25, 1, 0)(np.eye(12))):
        return "All your trees draw the same features. Make `rng` once, outside `learn_one`."
    return None


def _without_samples(X: Array, y: Array, T: int, m: int, seed: int) -> ours.Model:
    tree = ours.random_tree(X, y, m, seeded(seed))
    return lambda new: predict(tree, new)


learn = step(
    ours.learn,
    _two_groups,
    new_rows=_queries,
    accept=_is_forest,
    properties={
        "the seed decides the forest": _uses_seed,
        "each tree draws its own features": _trees_draw_separately,
    },
    special={
        "one tree misses the rows that are out of bag": (*OWN_CLASS, 1, 1, 0),
        "the vote of many trees fits almost every row": (*OWN_CLASS, 21, 1, 0),
        "with m = d, the trees use the best column": (*ONE_PERFECT, 15, 17, 0),
        "with m = 1, most trees use other columns": (*ONE_PERFECT, 61, 1, 0),
    },
    sizes=(12,),
    mistakes={
        "Grow exactly T trees, and give each only its own bootstrap sample.": _without_samples
    },
    hints=[
        "Make `rng` once, at the start. Use it for the samples and for every tree.",
        "Inside `learn`, define `learn_one(X_sample, y_sample)`. It grows one tree, and returns a "
        "function that calls `predict` with that tree.",
        "Return `bagging(learn_one, X, y, samples)`.",
    ],
)


def digits() -> tuple[Array, Array]:
    """All the images of digits and their labels, in a random order."""
    data = datasets.digits()
    order = seeded(0).permutation(len(data))
    return np.asarray(data.X)[order], np.asarray(data.y)[order]


prediction = Prediction(
    "lab-forest-copies",
    "By mistake, each training image is put in the table three times. We grow a new forest from "
    "this table. How does its out-of-bag error compare with its test error?",
    {
        "They are about equal": "That needs each out-of-bag row to be new to the tree.",
        "The out-of-bag error is much lower": "A tree that misses one copy usually has another.",
        "The out-of-bag error is much higher": "The copies make an out-of-bag row easier.",
    },
    answer="The out-of-bag error is much lower",
    explanation="Run the next cell to measure it with your own functions.",
)


@exercise
def why_this_result() -> Explanation:
    return Explanation(
        "A row is out of bag if its own number was not drawn. But the sample usually has one of "
        "its two copies: both are missed with a probability of only about 0.37² = 0.14. So most "
        "voters were trained on the same image, and a fully grown tree is right on its training "
        "images. The out-of-bag error is then almost a training error, while the test images are "
        "still new. Remove the copies first, or keep all the copies of an image together.",
        [
            "A tree that misses a row has usually learned from a copy of it.",
            "Full trees fit their training rows, so the out-of-bag vote is nearly always right.",
            "The copies add no new information, so the test error changes little.",
        ],
    )
