"""Lecture 17: surprise, its average, the code and the upper bound on entropy."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from mlcore import datasets, entropy_of_counts, huffman_code
from mlcore.inputs import Array
from widgets import Choice, Click, Prediction, Scene, Slider, Stops, Target, explorer, plots
from widgets.plots.boards import board, boxes, place, write
from widgets.plots.splits import class_color, grid
from widgets.plots.style import COLORS, GREY, INK, PURPLE
from widgets.text import count, num
from widgets.worked.entropy_and_gain import average_length
from widgets.worked.splits import entropy_sum

LETTERS = "ABCDEFGHIJKL"
AVERAGE: plots.Style = {"color": INK, "linestyle": "--", "linewidth": 1.5}


def _area_panels(fig: Figure, top: float, extra: dict[str, plots.Style]) -> list[Axes]:
    areas = place(fig, (470, 28, 315, 225))
    plots.panel(areas, "proportions p, side by side", "surprise log₂(1/p), in bits", ylim=(0, top))
    areas.set_title("The shaded area is the entropy")
    plots.legend(fig, {"entropy H: the average height": AVERAGE, **extra})
    return [board(fig, (10, 8, 390, 290)), areas]


def _areas(ax: Axes, counts: Array) -> tuple[Array, Array]:
    """A bar for each class, as wide as its proportion and as tall as its surprise."""
    kinds = np.flatnonzero(counts)
    p = counts[kinds] / counts.sum()
    left, surprise = np.cumsum(p) - p, np.log2(1 / p)
    places = list(zip(left, 0 * p, p, surprise, strict=True))
    boxes(ax, places, facecolors=[class_color(int(k), 0.4) for k in kinds], edgecolors=GREY)
    for k, x in zip(kinds, left + p / 2, strict=True):
        ax.text(x, 0.1, LETTERS[k], ha="center", fontsize=8.5)
    ax.axhline(entropy_of_counts(counts), **AVERAGE)
    return left, p


def _code_tree(ax: Axes, words: dict[int, str]) -> None:
    order = sorted(words.values())
    prefixes = sorted({word[:i] for word in order for i in range(len(word) + 1)})

    def at(prefix: str) -> tuple[float, float]:
        below = [i for i, word in enumerate(order) if word.startswith(prefix)]
        return 195 + 85 * (float(np.mean(below)) - (len(order) - 1) / 2), 155 + 40 * len(prefix)

    edges = [(at(prefix[:-1]), at(prefix)) for prefix in prefixes[1:]]
    ax.add_collection(LineCollection(edges, colors=GREY, zorder=0.5))
    for prefix, ((x0, y0), (x1, y1)) in zip(prefixes[1:], edges, strict=True):
        write(ax, (x0 + x1) / 2 + 7 * np.sign(x1 - x0), (y0 + y1) / 2 - 8, prefix[-1])
    leaves = [at(word) for word in words.values()]
    faces = [class_color(k, 0.4) for k in words]
    boxes(ax, [(x - 12, y - 11, 24, 22) for x, y in leaves], facecolors=faces, edgecolors=GREY)
    for k, (x, y) in zip(words, leaves, strict=True):
        write(ax, x, y, LETTERS[k])


CODE: plots.Style = {"color": INK, "marker": "D", "markersize": 5, "linestyle": "none"}


@explorer(
    stage=lambda fig: _area_panels(fig, 5, {"length of the code word": CODE}),
    size=(8.0, 3.3),
    A=Slider("items of class A", 1, 8, start=4),
    B=Slider("items of class B", 0, 8, start=2),
    C=Slider("items of class C", 0, 8, start=1),
    D=Slider("items of class D", 0, 8, start=1),
    presets={
        "Bucket 1": {"A": 8, "B": 0, "C": 0, "D": 0},
        "Bucket 3": {"A": 2, "B": 2, "C": 2, "D": 2},
        "Nearly all A": {"A": 8, "B": 1, "C": 0, "D": 0},
    },
)
def bucket(A: int, B: int, C: int, D: int) -> Scene:
    """How many yes-or-no questions does it take to name an item drawn from this bucket?"""
    counts = np.array([A, B, C, D])
    N, H, length = counts.sum(), entropy_of_counts(counts), average_length(counts)
    words = {k: word for k, word in enumerate(huffman_code(counts)) if counts[k]}

    def draw(axes: list[Axes]) -> str:
        sheet, areas = axes
        rows = [
            [LETTERS[k], "", f"{counts[k]}/{N}", num(np.log2(N / counts[k]), 2), word or "none"]
            for k, word in words.items()
        ]
        header = ["class", "items", "p", "surprise", "code word"]
        grid(sheet, header, rows, [0, 45, 175, 240, 310, 390], fills={})
        items = [(i, k, n) for i, k in enumerate(words) for n in range(counts[k])]
        places = [(51.0 + 15 * n, 27.0 + 22 * i, 12.0, 12.0) for i, _, n in items]
        boxes(sheet, places, facecolors=[COLORS[k] for _, k, _ in items])
        write(sheet, 195, 132, "The best questions: each is answered 0 or 1")
        _code_tree(sheet, words)
        left, p = _areas(areas, counts)
        areas.plot(left + p / 2, [len(word) for word in words.values()], **CODE, clip_on=False)
        gap = "exactly H" if np.isclose(length, H) else f"{num(length - H)} more than H"
        return (
            f"H = {entropy_sum(counts)} = {num(H)} bits. The average number of questions "
            f"with the best code is {num(length)}, which is {gap}."
        )

    return Scene(draw)


def _dealt(hand: str) -> tuple[int, ...]:
    return tuple(k for k, n in enumerate(datasets.card_sets()[hand]) for _ in range(n))


CARDS = [(97.5 * (n % 4) + 16, 96.7 * (n // 4) + 5, 64.0, 86.0) for n in range(12)]


def _card_targets() -> list[Target]:
    return [Target(x + w / 2, y + h / 2, size=(w, h), panel=1) for x, y, w, h in CARDS]


def _next_kind(value: Sequence[int], target: int) -> tuple[int, ...]:
    """The clicked card moves on through the kinds in play and one new kind."""
    n = target
    others = {*value[:n], *value[n + 1 :]}
    kinds = sorted(others | {min(set(range(12)) - others)})
    return (*value[:n], next((k for k in kinds if k > value[n]), kinds[0]), *value[n + 1 :])


@explorer(
    stage=lambda fig: _area_panels(fig, 4, {}),
    size=(8.0, 3.3),
    hand=Choice("set", list("abcdef"), start="d"),
    kinds=Click("Click a card to change its class.", _dealt, _next_kind, targets=_card_targets),
)
def cards(hand: str, kinds: Sequence[int]) -> Scene:
    """How high can the entropy of twelve cards go?"""
    counts = np.bincount(kinds)
    K = int(np.count_nonzero(counts))

    def draw(axes: list[Axes]) -> str:
        table, areas = axes
        boxes(table, CARDS, facecolors=[class_color(k, 0.4) for k in kinds], edgecolors=GREY)
        for (x, y, _, _), k in zip(CARDS, kinds, strict=True):
            write(table, x + 32, y + 43, LETTERS[k], size=20)
        _areas(areas, counts)
        return (
            f"H = {entropy_sum(counts)} = {num(entropy_of_counts(counts))} bits. With "
            f"{count(K, 'class', 'classes')} it can be at most log₂ {K} = {num(np.log2(K))}."
        )

    return Scene(draw)


def one_against_the_rest(p: Array, K: int) -> Array:
    """The entropy when one class has proportion p and the other K − 1 are equally common."""
    return entropy_of_counts(np.column_stack([p, *[(1 - p) / (K - 1)] * (K - 1)]))


def _bound_panel(fig: Figure) -> Axes:
    ax = plots.panel(
        fig.subplots(), "proportion p of the first class", "entropy H, in bits", ylim=(0, 6.4)
    )
    p = np.linspace(0, 1, 201)
    ax.plot(p, one_against_the_rest(p, 2), color=GREY, linewidth=1)
    entries: dict[str, plots.Style] = {
        "K classes, the others equally likely": {"color": PURPLE},
        "upper bound log₂ K": AVERAGE,
        "two classes": {"color": GREY, "linewidth": 1},
    }
    plots.legend(fig, entries)
    return ax


LIKELY = Prediction(
    "entropy-likely-class",
    "Set 1 has four classes, each with probability 1/4. Set 2 has one class with "
    "probability 1/2, and 64 classes with probability 1/128 each. Which set has the "
    "higher entropy?",
    {
        "Set 1": "Equal classes give the highest entropy only among "
        "sets with the same number of classes.",
        "Set 2": "Half of its draws have a surprise of 7 bits.",
        "They are equal": "Work out the average surprise of each set.",
    },
    answer="Set 2",
    explanation="Set 1 has 2 bits. Set 2 has 1/2 × 1 + 1/2 × 7 = 4 bits. A likely class has a low "
    "surprise, but entropy is an average over all the classes.",
    start={"K": 65, "p": 0.5},
)


@explorer(
    stage=_bound_panel,
    size=(8.0, 3.0),
    K=Stops("classes K", [2, 3, 4, 6, 8, 12, 16, 32, 52, 65], start=4),
    p=Slider("proportion p", 0, 1, start=0.5, step=0.05),
    presets={"Four equal classes": {"K": 4, "p": 0.25}, "A half, and 64 rare classes": {"K": 65}},
    predictions=[LIKELY],
)
def entropy_ceiling(K: int, p: float) -> Scene:
    """Does one likely outcome make the entropy low?"""
    shares = np.union1d(np.linspace(0, 1, 101), [1 / K])
    curve, H = one_against_the_rest(shares, K), one_against_the_rest(np.array([p]), K)[0]

    def draw(ax: Axes) -> str:
        ax.axhline(np.log2(K), **AVERAGE)
        ax.plot(shares, curve, color=PURPLE)
        ax.plot(p, H, "o", color=PURPLE, markersize=9, clip_on=False)
        return (
            f"One class at {num(p)} and {count(K - 1, 'other')} at {num((1 - p) / (K - 1))}: "
            f"H = {num(H)} bits. The maximum is log₂ {K} = {num(np.log2(K))}, at p = 1/{K}."
        )

    return Scene(draw)
