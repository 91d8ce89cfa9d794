"""Lecture 18: exercises and concept questions."""

from collections import Counter
from typing import Any

import numpy as np

import mlcore
from mlcore import datasets, decision_tree, split_by
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.checker.words import WordKey
from widgets.quiz import Question, Questions, exercise
from widgets.worked.decision_trees import grown, ratio_working


@exercise
def outlook_ratio() -> Key:
    data = datasets.play_tennis().pick(0)
    split = split_by(data.column(0), data.y)
    return Key(
        answer=split.gain_ratio,
        mistakes={
            "Divide by the entropy of the feature, not of the target.": split.gain / split.impurity,
            "That is the gain itself. Divide it by the split information.": split.gain,
            "That is the split information. Divide the gain by it.": split.split_information,
            "Divide by the split information, not by the number of levels.": split.gain / 3,
            "The fraction is upside down: the gain goes on top.": 1 / split.gain_ratio,
        },
        hints=["The split information is the entropy of the counts 5, 4 and 5."],
        working=ratio_working(data),
        from_rounded=[round(split.gain, 3) / split.split_information],
    )


@exercise
def two_trees() -> Key:
    trees = [grown(datasets.vegetation(), criterion) for criterion in ("gain", "gain_ratio")]
    paths = [tree.explain(["true", "steep", "low"]) for tree in trees]
    return WordKey(
        answer=[path.answer for path in paths],
        words={"chaparral": ["chapparal"], "conifer": [], "riparian": []},
        mistakes={
            "The only low site is not steep, so it never reaches the second tree's elevation "
            "node. What does an empty branch predict?": ["riparian", "riparian"],
            "The first tree asks about elevation first, and there low is a pure leaf.": (
                ["chaparral", "chaparral"]
            ),
        },
        hints=[
            "The root is elevation by gain, and slope by gain ratio.",
            "An empty branch takes the majority of its parent's rows: here, the five steep sites.",
        ],
        working=f"By gain, {paths[0]}. By gain ratio, {paths[1]}. That last branch is empty, "
        "and three of the five steep sites are chaparral.",
    )


def my_id3(X: Array, y: Array, query: Array) -> Any:
    majority = Counter(y).most_common(1)[0][0]
    usable = [j for j in range(X.shape[1]) if len(set(X[:, j])) > 1]
    if len(set(y)) == 1 or not usable:
        return majority
    gains = [round(mlcore.information_gain(X[:, j], y), 9) for j in usable]
    best = usable[np.argmax(gains)]
    keep = X[:, best] == query[best]
    if not keep.any():
        return majority
    return my_id3(X[keep], y[keep], query)


@exercise
def write_id3() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        X = rng.choice(["a", "b", "c"], (size + 1, 3))
        return X[1:], rng.choice(["oak", "elm", "fir", "ash"], size), X[0]

    def to_depth(depth: int | None) -> Any:
        return lambda X, y, query: decision_tree(X, y, max_depth=depth)([query])[0]

    return FunctionKey(
        reference=to_depth(None),
        solution=my_id3,
        inputs=inputs,
        mistakes={
            "That is the majority of the whole table. Go down into the query's part.": to_depth(0),
            "You stop after one question. Call `my_id3` again on the part.": to_depth(1),
        },
        hints=[
            "`np.argmax(gains)` is a position in `usable`, and not yet a column number.",
            "Keep the rows where `X[:, best] == query[best]`, and call `my_id3` on those rows.",
            "If no row is kept, the branch is empty: rule 1 gives it this node's majority.",
        ],
        sizes=(3, 4, 5, 6, 8, 10, 14, 20, 30),
    )


@exercise
def why_many_levels() -> Explanation:
    return Explanation(
        "Almost every student has a different date of birth, so almost every part has one row "
        "and is pure. The remainder is close to 0, and the gain is close to its maximum. But "
        "the parts are pure only because they are small. A new student usually has a date "
        "that is not in the table, so the tree can only predict the majority class.",
        [
            "Many levels give very small parts, which are pure by accident.",
            "So the gain on the training rows is very high.",
            "The split tells us nothing about a new student.",
        ],
    )


questions = Questions(
    Question(
        "id_column",
        "A table has a column of order numbers, stored as text. What does ID3 by gain do with it?",
        right=(
            "Prefers it to any feature that leaves a mixed part",
            "Every part has one row, so the remainder is 0 and the gain is the whole entropy.",
        ),
        wrong={
            "Ignores it, since it is unrelated to the target": "Gain is measured on the training "
            "rows, and there the number determines the class.",
            "Keeps it for last, to separate any rows that are still mixed": "No feature has a "
            "higher gain at the root.",
        },
    ),
    Question(
        "full_tree_error",
        "ID3 is grown in full on noisy data in which no two rows have the same features. "
        "What is its training error?",
        right=(
            "Zero",
            "Some feature can always divide a mixed node, so every leaf ends pure. The tree has "
            "memorised the noise.",
        ),
        wrong={
            "About the noise rate": "That is the best that it could achieve on new data. On "
            "the training rows it fits the noise as well.",
            "It depends on the criterion": "The criterion changes the order of the questions, "
            "but all three continue until the leaves are pure.",
        },
    ),
    Question(
        "second_best_feature",
        "At the root, slope has the second highest gain. What does that tell you about the nodes "
        "just below?",
        right=(
            "Nothing: slope can come first or last in them",
            "Gains are computed again on each node's rows. Slope is best among the high sites, and "
            "gains 0 among the medium ones.",
        ),
        wrong={
            "The order: slope is the next question in each": "Different branches can ask different "
            "questions: the medium sites ask about the stream.",
            "An upper bound: slope cannot gain more there": "Among the high sites it gains "
            "0.92, against 0.58 at the root.",
        },
    ),
    Question(
        "equal_gains",
        "Two features have the same positive gain. One splits 16 rows as 8 and 8, and the other "
        "as 15 and 1. Which has the higher gain ratio?",
        right=(
            "The 15 and 1",
            "Its split information is 0.34 against 1. The ratio has a bias of its own, towards "
            "parts of unequal size.",
        ),
        wrong={
            "The 8 and 8": "An even split has the most split information, and we divide by it.",
            "Neither, as both have two levels": "The divisor is the entropy of the parts' sizes, "
            "not the number of parts.",
        },
    ),
)
