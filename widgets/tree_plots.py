"""Draw a tree. No two nodes overlap, and a tree that does not fit is folded below a depth."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from mlcore import Node, Tree, inputs
from widgets.plots.boards import PIXELS, Box, board, boxes, clipped, extent, width_of, write
from widgets.plots.splits import class_color
from widgets.plots.style import GREY, INK, ORANGE, SKY, look_of, tint
from widgets.sheet import Sheet, picture, sheet
from widgets.text import count, num, shown

# Lengths are in units of the font size, so a layout can be scaled to fit.
LARGEST, SMALLEST = 9.5, 7.0  # font sizes
LONGEST = (14.0, 20.0, 28.0, 40.0)  # limits to try on a line of text
PAD, GAP, BOX, LABEL = 0.55, 0.7, 3.7, 1.7
TIGHT, LOOSE = 6.8, 9.5  # from one depth to the next
PAGE = 800  # the most pixels across or down a picture
BRANCHES = (12, 8, 6, 4, 3, 2)  # limits to try on the boxes under one node


@dataclass(eq=False)
class _Shape:
    """A box and all that hangs from it. With no node, it stands for the branches left out."""

    node: Node | None
    edge: str
    lines: tuple[str, str]
    children: list["_Shape"]
    outline: list[tuple[float, float]]  # left and right ends at each depth, from the box's middle
    width: float
    shift: float = 0.0  # from the parent's middle

    def placed(self, x: float, depth: int = 0) -> Iterator[tuple["_Shape", float, int]]:
        yield self, x, depth
        for child in self.children:
            yield from child.placed(x + child.shift, depth + 1)

    @property
    def ends(self) -> tuple[float, float]:
        return min(left for left, _ in self.outline), max(right for _, right in self.outline)

    @property
    def is_folded(self) -> bool:
        return self.node is None or bool(self.node.children and not self.children)


def answer_text(tree: Tree, node: Node) -> str:
    """The node's label, or its mean to about four figures."""
    answer = tree.answer(node)
    if tree.classes is not None:
        return shown(answer)
    return num(answer, 0) if abs(answer) >= 1000 else num(float(f"{answer:.4g}"))


def _shape(node: Node | None, edge: str, lines: tuple[str, str], below: list[_Shape]) -> _Shape:
    """Push each child as far left as its elder siblings allow, and centre the box over them."""
    outline: list[tuple[float, float]] = []
    for child in below:
        pairs = list(zip(outline, child.outline, strict=False))
        child.shift = max((old[1] + GAP - new[0] for old, new in pairs), default=0.0)
        moved = [(left + child.shift, right + child.shift) for left, right in child.outline]
        shared = [(old[0], new[1]) for old, new in zip(outline, moved, strict=False)]
        outline = shared + outline[len(shared) :] + moved[len(shared) :]
    middle = below[-1].shift / 2 if below else 0.0
    for child in below:
        child.shift -= middle
    width = max(width_of(lines[0], 1), width_of(lines[1], 0.9)) + 2 * PAD
    half = max(width, width_of(edge, 1)) / 2
    outline = [(-half, half), *((left - middle, right - middle) for left, right in outline)]
    return _Shape(node, edge, lines, below, outline, width)


def _laid_out(tree: Tree, node: Node, edge: str, depth: int, most: int, room: float) -> _Shape:
    edge = clipped(edge, room, 1)
    rows = count(len(node.rows), "row") if len(node.rows) else "no rows"
    if node.column is None:
        return _shape(node, edge, (clipped(answer_text(tree, node), room, 1), rows), [])
    below = []
    if node.depth < depth:
        branches = list(zip(node.children, tree.branch_labels(node), strict=True))
        kept = branches if len(branches) <= most else branches[: most - 1]
        below = [_laid_out(tree, child, label, depth, most, room) for child, label in kept]
        if rest := len(branches) - len(kept):
            below.append(_shape(None, "…", (f"{rest:,} more", "branches"), []))
    return _shape(node, edge, (clipped(f"{tree.names[node.column]}?", room, 1), rows), below)


@lru_cache(maxsize=32)
def _fitted(tree: Tree, width: float, height: float, deepest: int) -> tuple[_Shape, float]:
    """The deepest layout that fits in legible type, with names cut least; and its font size."""

    def sized(depth: int, most: int, room: float = LONGEST[0]) -> tuple[_Shape, float]:
        shape = _laid_out(tree, tree.root, "", depth, most, room)
        (left, right), tall = shape.ends, BOX + TIGHT * (len(shape.outline) - 1)
        return shape, min(LARGEST, (width - 4) / (right - left), (height - 4) / tall)

    for most in BRANCHES:
        best = sized(min(1, deepest), most)
        if best[1] >= SMALLEST:
            break
    for depth in range(2, min(deepest, tree.depth) + 1):
        if (deeper := sized(depth, most))[1] < SMALLEST:
            break
        best = deeper
    for room in LONGEST[1:]:
        if (wider := sized(len(best[0].outline) - 1, most, room))[1] < SMALLEST:
            break
        best = wider
    return best


def _colour(tree: Tree, node: Node | None) -> str:
    if node is None or node.children:
        return "white"
    strength = 0.28 if len(node.rows) else 0.1
    if tree.classes is None:
        return tint(SKY, strength)
    return class_color(look_of(int(node.value), len(tree.classes)), strength)


def draw_tree(
    ax: Axes,
    tree: Tree,
    *,
    marked: Collection[Node] = (),
    grown: Collection[Node] | None = None,
    max_depth: int | None = None,
) -> str:
    """Draw the tree on a `board`, and return a sentence on any folding.

    `marked` nodes and the edges between them are picked out. With `grown`, only those nodes are
    drawn in full, in their final places, and their children wait as question marks.
    """
    width, height = extent(ax)
    root, size = _fitted(tree, width, height, tree.depth if max_depth is None else max_depth)
    levels, tall = len(root.outline) - 1, BOX * size
    drop = min(LOOSE * size, (height - 4 - tall) / max(levels, 1))
    places: list[Box] = []
    faces, pens, dashes, edges, edge_pens = [], [], [], [], []
    seen = {root}
    for shape, across, depth in root.placed(width / size / 2 - sum(root.ends) / 2):
        if shape not in seen:
            continue
        x, y, node = across * size, 2 + depth * drop, shape.node
        waits = grown is not None and node is not None and node not in grown
        write(ax, x, y + 1.1 * size, "?" if waits else shape.lines[0], size=size)
        write(ax, x, y + 2.7 * size, shape.lines[1], size=0.9 * size, color="#555555")
        write(ax, x, y - 0.55 * LABEL * size, shape.edge, size=size)
        places.append((x - shape.width * size / 2, y, shape.width * size, tall))
        faces.append("white" if waits else _colour(tree, node))
        pens.append((ORANGE, 2.4) if node in marked else (GREY if waits else INK, 0.8))
        dashes.append(":" if waits else "--" if shape.is_folded else "-")
        for child in () if waits else shape.children:
            seen.add(child)
            edges.append([(x, y + tall), (x + child.shift * size, y + drop - LABEL * size)])
            on_path = node in marked and child.node in marked
            edge_pens.append((ORANGE, 2.4) if on_path else (GREY, 0.9))
    if edges:
        colors, widths = zip(*edge_pens, strict=True)
        ax.add_collection(LineCollection(edges, colors=colors, linewidths=widths, zorder=0.5))
    colors, widths = zip(*pens, strict=True)
    boxes(ax, places, facecolors=faces, edgecolors=colors, linewidths=widths, linestyles=dashes)
    return "Dashed boxes fold away the rest of the tree." if "--" in dashes else ""


def tree_picture(tree: Tree, *, max_depth: int | None = None) -> Sheet:
    """A picture of any tree from `decision_tree` or `regression_tree`, or of its top levels."""
    if not isinstance(tree, Tree):
        raise ValueError(
            f"tree is a {type(tree).__name__}; it needs to be one tree, "
            "such as the result of decision_tree(X, y) or regression_tree(X, y)"
        )
    depth = tree.depth if max_depth is None else inputs.whole("max_depth", max_depth)
    root, size = _fitted(tree, PAGE, PAGE, depth)
    width = min(PAGE, round((root.ends[1] - root.ends[0]) * size) + 8)
    height = min(PAGE, round((BOX + 8 * (len(root.outline) - 1)) * size) + 8)
    notes = []

    def draw(fig: Figure) -> None:
        notes.append(draw_tree(board(fig, (0, 0, width, height)), tree, max_depth=depth))

    summary = f"A tree of depth {tree.depth} with {count(len(tree.leaves), 'leaf', 'leaves')}."
    image = picture(draw, summary, (width / PIXELS, height / PIXELS))
    return sheet(image, notes[0] and f"{summary} {notes[0]}")
