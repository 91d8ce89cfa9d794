"""ID3's arithmetic, one node at a time."""

from mlcore import Node, Split, Table, Tree, decision_tree
from mlcore.inputs import is_missing
from widgets import tabular
from widgets.refusal import refuses_plainly
from widgets.sheet import MOST_ROWS, Sheet, sheet, table
from widgets.text import count, strong
from widgets.tree_plots import answer_text, tree_picture
from widgets.worked.splits import (
    cautions,
    class_column,
    joined,
    level_splits,
    ratio_table,
    splits_working,
    verdict,
)

MOST_NODES = 6
WHY_A_LEAF = {
    "pure": "Every row has the same target",
    "empty": "No row comes here, so the parent's rows decide",
    "depth limit": "The depth limit is reached",
    "no split": "No feature is left that divides these rows",
    "pruned": "The subtree below was pruned",
    "impure": "The rows have different targets, but this tree asks no more",  # in a student's tree
}


def grown(data: Table, criterion: str = "gain", max_depth: int | None = None) -> Tree:
    y = class_column(data)
    return decision_tree(data.X, y, criterion=criterion, max_depth=max_depth, names=data.names)


def where(conditions: tuple[str, ...]) -> str:
    return f"Where {joined(conditions, ' and ', 4)}" if conditions else "At the root"


def leaf_sentence(tree: Tree, node: Node) -> str:
    return f"{WHY_A_LEAF[node.stop]}: the leaf predicts {answer_text(tree, node)}."


def node_splits(tree: Tree, node: Node) -> dict[str, Split]:
    return {str(name): split for name, split in tree.working(node).items()}


def nodes_working(data: Table, tree: Tree) -> Sheet:
    """The working at each node that splits, in ID3's order, and then the tree."""
    inner = [(node, path) for node, path in tree.walk() if node.children]
    blocks: list[Sheet | str] = [cautions(data, classes=tree.classes is not None)]
    if is_missing(data.X).any():
        blocks.append("An empty cell is read as its column's median or commonest level.")
    for node, path in inner[:MOST_NODES]:
        heading = strong(f"{where(path)} ({count(len(node.rows), 'row')})")
        splits, ddof = node_splits(tree, node), tree.data.criterion.ddof
        blocks += [heading, splits_working(splits, data.ids, data.y, ddof)]
    if inner[MOST_NODES:]:
        blocks.append(f"Shortened: the first {MOST_NODES} of {len(inner):,} splits are shown.")
    blocks += ["" if inner else leaf_sentence(tree, tree.root), tree_picture(tree)]
    if (asked := tabular.queries(data)) is not None:
        paths = [tree.explain(row) for row in asked.X[:MOST_ROWS]]
        lines = [
            [n, " and ".join(path.reasons), answer_text(tree, path.nodes[-1])]
            for n, path in zip(asked.ids, paths, strict=False)
        ]
        blocks.append(table(["query row", "path", "prediction"], lines))
    return sheet(*blocks)


@refuses_plainly
def tree_working(data: Table, *, criterion: str = "gain", max_depth: int | None = None) -> Sheet:
    """A whole decision tree, by "gain", "gain_ratio" or "gini"."""
    return nodes_working(data, grown(data, criterion, max_depth))


@refuses_plainly
def ratio_working(data: Table) -> Sheet:
    """Each feature's gain ratio. Each distinct value of a column is a level."""
    splits = level_splits(data, "gain_ratio")
    return sheet(ratio_table(splits), verdict(splits))


@refuses_plainly
def root_working(data: Table, *, criterion: str = "gain") -> Sheet:
    """The choice of the first question. Each distinct value of a column is a level."""
    return splits_working(level_splits(data, criterion), data.ids)
