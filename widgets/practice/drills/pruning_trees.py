"""Lecture 31: prune a small tree with validation rows, or with a penalty for each leaf."""

import numpy as np

from mlcore import Table, Tree
from widgets.checker import Blank, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.text import num
from widgets.worked import pruning_trees as worked
from widgets.worked.decision_trees import grown

ORDER = "Work from the leaves up, and prune if there is a tie."


def _training(rng: np.random.Generator) -> tuple[Table, Tree] | None:
    """Trips whose tree has three or four questions, and a clear majority at every node."""
    kinds = np.repeat(np.arange(8), rng.integers(1, 6, 8))
    data = worked.trips(kinds, rng.integers(2, size=8)[kinds])
    tree = grown(data)
    if not 4 <= len(tree.leaves) <= 5 or any(not np.ptp(tree.counts(n)) for n in tree.nodes):
        return None
    return data, tree


def _blanks(tree: Tree, pruned: Tree, measure: str) -> list[Blank] | None:
    """Both numbers and the decision at each node, if the decisions differ and the root is kept."""
    if pruned.pruning[-1].pruned or not any(step.pruned for step in pruned.pruning):
        return None
    names, blanks = worked.node_names(tree), []
    for step in pruned.pruning:
        where = f"At {names[step.node]}"
        leaf, subtree = (
            int(v) if v == int(v) else float(v) for v in (step.as_leaf, step.as_subtree)
        )
        other = {
            f"Keep a subtree only if its {measure} is lower than the leaf's.": (
                "keep" if step.pruned else "prune"
            )
        }
        blanks += [
            Blank(f"{where}: the {measure} as a leaf", leaf),
            Blank(f"{where}: the {measure} as a subtree", subtree),
            Blank(
                f"{where}: the decision", worked.decision(step), other, choices=["keep", "prune"]
            ),
        ]
    unpruned = {"That is the number of leaves before pruning.": len(tree.leaves)}
    return [*blanks, Blank("The number of leaves after pruning", len(pruned.leaves), unpruned)]


@drill(31, "Reduced-error pruning")
def reduced_error_drill(rng: np.random.Generator) -> Problem | None:
    if not (drawn := _training(rng)):
        return None
    (training, tree), kinds = drawn, np.sort(rng.integers(8, size=8))
    late = (tree(worked.KINDS[kinds]) == "late") ^ (rng.random(8) < 0.25)
    validation = worked.trips(kinds, late)
    if not (blanks := _blanks(tree, tree.pruned(validation.X, validation.y), "number of mistakes")):
        return None
    statement = sheet(
        "The first table describes a decision tree. Apply reduced-error pruning, with the "
        "validation rows in the second table. A leaf predicts the majority class of its training "
        f"rows. {ORDER}",
        worked.nodes_table(tree),
        data_table(validation),
    )
    return Problem(
        statement,
        blanks,
        lambda: worked.reduced_error_working(training, validation),
        {"validation": validation},
    )


@drill(31, "Cost-complexity pruning")
def cost_complexity_drill(rng: np.random.Generator) -> Problem | None:
    if not (drawn := _training(rng)):
        return None
    (training, tree), gamma = drawn, int(rng.integers(2, 7)) / 2
    if not (blanks := _blanks(tree, worked.with_penalty(tree, gamma), "cost")):
        return None
    statement = sheet(
        f"Apply cost-complexity pruning to the tree in the table, with γ = {num(gamma)}. "
        f"The cost of a tree is its number of training mistakes, plus γ for each leaf. {ORDER}",
        worked.nodes_table(tree),
    )
    return Problem(
        statement,
        blanks,
        lambda: worked.cost_complexity_working(training, gamma=gamma),
        {"gamma": gamma},
    )
