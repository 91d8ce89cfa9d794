"""Lecture 31: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import Node
from mlcore.trees.pruning import prune
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.worked import pruning_trees as worked
from widgets.worked.decision_trees import grown


@exercise
def other_validation_rows() -> Key:
    training, validation = worked.training_trips(), worked.trips([0, 1, 2, 5, 7], [1, 1, 0, 1, 0])
    pruned = grown(training).pruned(validation.X, validation.y)
    return Key(
        answer=len(pruned.leaves),
        mistakes={
            "That is the full tree. Check (dry, peak): a leaf there predicts “late”.": 6,
            "Check the rain side. Its subtree is right on the last trip, and a leaf is wrong.": 4,
            "On both sides, a leaf makes more mistakes than the subtree. Count them again.": 2,
        },
        hints=[
            "Take the nodes in this order: (dry, peak), dry, (rain, quiet), rain, the root.",
            "At (dry, peak), a leaf predicts “late” and makes 0 mistakes. The subtree makes 1.",
        ],
        working=worked.reduced_error_working(training, validation),
    )


@exercise
def penalty_that_prunes() -> Key:
    as_leaf, as_subtree, leaves = 11, 2, 5
    saved = as_leaf - as_subtree
    return Key(
        answer=saved / (leaves - 1),
        mistakes={
            "One leaf remains after pruning, so only 4 leaves are removed.": saved / leaves,
            "The subtree makes mistakes too. Use the difference.": as_leaf / (leaves - 1),
            "That is the number of extra mistakes. Divide it by the leaves removed.": saved,
        },
        hints=["The leaf costs 11 + γ. Write the cost of the subtree, and make the two equal."],
        working="The leaf costs 11 + γ, and the subtree costs 2 + 5γ. "
        "They are equal when 9 = 4γ, so γ = 9/4.",
    )


def my_cost(node: Any, gamma: float) -> float:
    mistakes, children = node
    as_leaf = mistakes + gamma
    if not children:
        return as_leaf
    as_subtree = sum(my_cost(child, gamma) for child in children)
    return min(as_leaf, as_subtree)


def _decision_at_root(pair: Any, gamma: float) -> tuple[float, float]:
    """The root's cost as a leaf and as a subtree, for a tree of (mistakes, children) pairs."""

    def node(pair: Any) -> Node:
        return Node(np.arange(0), 0, pair[0], children=[node(child) for child in pair[1]])

    *_, step = prune(node(pair), lambda node: node.value, gamma)
    return step.as_leaf, step.as_subtree


@exercise
def write_cost() -> FunctionKey:
    def subtree(rng: np.random.Generator, leaves: int) -> Any:
        if leaves == 1:
            return int(rng.integers(3)), []
        parts = np.array_split(np.arange(leaves), min(leaves, int(rng.integers(2, 4))))
        children = [subtree(rng, len(part)) for part in parts]
        return sum(child[0] for child in children) + int(rng.integers(6)), children

    return FunctionKey(
        reference=lambda node, gamma: min(_decision_at_root(node, gamma)),
        solution=my_cost,
        inputs=lambda rng, size: (subtree(rng, size), int(rng.integers(1, 7)) / 2),
        sizes=(2, 3, 4, 6),
        mistakes={
            "That always prunes the root. Return the smaller of the two costs.": (
                lambda node, gamma: _decision_at_root(node, gamma)[0]
            ),
            "Use each child's lowest cost, not its cost as a leaf. Call `my_cost` on it.": (
                lambda node, gamma: min(node[0] + gamma, sum(child[0] + gamma for child in node[1]))
            ),
            "The penalty is missing. Each leaf costs its mistakes plus `gamma`.": (
                lambda node, gamma: min(_decision_at_root(node, 0))
            ),
        },
        hints=[
            "A leaf costs `mistakes + gamma`.",
            "The subtree costs the sum of `my_cost(child, gamma)` over the children.",
        ],
    )


@exercise
def why_stopping_early_fails() -> Explanation:
    return Explanation(
        "A split on a gives two parts that each have one yes and one no, so its gain is 0. "
        "The same is true for b. So the rule stops at the root. But after either split, the "
        "other feature gives pure parts. Early stopping looks at one split at a time, so it "
        "never sees that the two splits are useful together.",
        [
            "Each feature alone has a gain of 0 at the root.",
            "So the tree stops before its first split.",
            "The gain appears only at the second split, which is never tried.",
        ],
    )


questions = Questions(
    Question(
        "new_leaf_class",
        "A node has 5 late and 2 on-time training rows. It has 1 late and 2 on-time validation "
        "rows. If the node is pruned, what does the new leaf predict?",
        right=("Late", "A leaf predicts the majority class of its training rows."),
        wrong={
            "On time": "The validation rows decide whether to prune. They do not set the class.",
            "It depends on the leaves that were removed": "Only the node's training rows count.",
        },
    ),
    Question(
        "no_validation_rows",
        "No validation row reaches a certain subtree. What does reduced-error pruning do to it?",
        right=(
            "It prunes the subtree",
            "The leaf and the subtree both make 0 mistakes, and a tie is pruned. So a very small "
            "validation set removes too much.",
        ),
        wrong={
            "It keeps the subtree": "That needs fewer mistakes than a leaf would make.",
            "It decides from the training rows": "It counts only validation mistakes.",
        },
    ),
    Question(
        "choosing_the_penalty",
        "How should you choose the penalty γ in cost-complexity pruning?",
        right=("By the validation error", "γ is a hyperparameter, like λ in regularisation."),
        wrong={
            "By the training error": "The training error is always lowest at γ = 0.",
            "By the cost of the best tree": "Every cost rises with γ, so this also chooses γ = 0.",
        },
    ),
    Question(
        "optimistic_after_pruning",
        "After reduced-error pruning, a tree has error 0.08 on the validation rows that pruned it. "
        "What do you expect on new data?",
        right=(
            "An error above 0.08",
            "The tree was chosen for its low error on those rows, so the estimate is optimistic.",
        ),
        wrong={
            "An error of 0.08, on average": "That needs rows that had no effect on the tree.",
            "An error below 0.08": "Pruning fitted the validation rows, and not the new rows.",
        },
    ),
)
