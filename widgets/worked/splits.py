"""The arithmetic of a split, term by term, under any criterion. Lectures 17 to 19 share it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from mlcore import Split, Table, split_by
from mlcore.inputs import Array, Data
from mlcore.tasks import task_of
from mlcore.ties import first_best
from widgets import tabular
from widgets.sheet import Sheet, sheet, table
from widgets.text import num, shown

IMPURITY = {"gain": "entropy", "gain_ratio": "entropy", "gini": "Gini index"}
SCORE = {"gain": "gain", "gain_ratio": "gain ratio", "gini": "Gini gain", "error": "gain"}


def joined(parts: Iterable[str], by: str = " + ", most: int = 6) -> str:
    parts = list(parts)
    return by.join(parts if len(parts) <= most else [*parts[: most - 2], "…", parts[-1]])


def entropy_sum(counts: Data) -> str:
    """3/4 log₂(4/3) + 1/4 log₂(4/1)."""
    N = num(np.sum(counts))
    return joined(f"{num(n)}/{N} log₂({N}/{num(n)})" for n in counts if n)


def impurity_sum(counts: Data, criterion: str) -> str:
    N = num(np.sum(counts))
    if criterion == "error":
        return f"1 − {num(np.max(counts))}/{N}"
    if criterion == "gini":
        return "1 − " + joined((f"({num(n)}/{N})²" for n in counts if n), " − ")
    return entropy_sum(counts)


def weighted_sum(split: Split) -> str:
    N, parts = num(split.sizes.sum()), zip(split.sizes, split.impurities, strict=True)
    return joined(f"{num(n)}/{N} × {num(value)}" for n, value in parts if n)


def branch_names(split: Split) -> list[str]:
    cut = "" if split.threshold is None else f" {split.threshold:.10g}"
    return [shown(level) + cut for level in split.levels]


def tally(counts: Data, classes: Array) -> str:
    """2 ham, 1 spam. Classes that read as numbers are set apart: 2 of “0”, 1 of “1”."""
    labels = [shown(label) for label in classes.tolist()]
    if any(label.lstrip("+-−")[:1].isdigit() for label in labels):
        labels = [f"of “{label}”" for label in labels]
    return joined((f"{num(n)} {label}" for n, label in zip(counts, labels, strict=True) if n), ", ")


def class_column(data: Table, most_classes: int | None = None) -> Array:
    """The target, refused if it holds amounts."""
    if task_of(tabular.target(data)) == "regression":
        raise ValueError(
            f"the target {data.target!r} has numbers with fractions, and this needs classes; "
            "to predict a number, use the regression tree of lecture 19"
        )
    return tabular.target(data, most_classes=most_classes)


def cautions(data: Table, *, classes: bool = True) -> str:
    """Where the working treats a column in a way that the student may not have meant."""
    notes = [
        f"{name} is text with a different value in every row, so it cannot predict a new row. "
        "If it holds numbers, write them with digits only. If it names the rows, add "
        f'ids="{name}" after the table.'
        for name, kind in zip(data.names, data.kinds, strict=True)
        if kind == "text" and len(set(data.column(name))) == len(data) > 4
    ][:2]
    if classes and task_of(data.y) == "auto":
        notes.append(
            f"Each different number in {data.target} is taken as a class. "
            "If they are amounts, use the regression tree of lecture 19."
        )
    return "\n".join(notes)


def level_splits(data: Table, criterion: str = "gain") -> dict[str, Split]:
    """Each feature's split, with a branch for each distinct value."""
    y = class_column(data)
    return {
        name: split_by(tabular.full_column(data, name), y, criterion=criterion)
        for name in data.names
    }


def winners(splits: Mapping[str, Split]) -> list[str]:
    """The features of highest score, of those that divide the rows at all."""
    able = {name: s for name, s in splits.items() if np.count_nonzero(s.sizes) > 1} or splits
    scores, scale = [s.score for s in able.values()], next(iter(able.values())).impurity
    return [name for name, s in able.items() if not first_best([s.score, max(scores)], scale)]


def verdict(splits: Mapping[str, Split]) -> str:
    best = winners(splits)
    if best[1:]:
        return f"There is a tie ({joined(best, ', ')}), and we take the earliest column: {best[0]}."
    return f"The best feature is {best[0]}."


def branch_table(
    splits: Mapping[str, Split], ids: Sequence[str], y: Array | None, ddof: int
) -> Sheet:
    """Every branch of every split. A variance is worked out from the targets y."""
    lines: list[list[Any]] = []
    for name, s in splits.items():
        for k, (b, level) in enumerate((b, v) for b, v in enumerate(branch_names(s)) if s.sizes[b]):
            if s.counts is not None and s.classes is not None:
                inside, terms = (
                    tally(s.counts[b], s.classes),
                    impurity_sum(s.counts[b], s.criterion),
                )
            else:
                assert s.means is not None and y is not None
                inside, terms = num(s.means[b]), variance_sum(y[s.rows[b]], s.means[b], ddof)
            rows = joined((ids[n] for n in s.rows[b]), ", ", 8)
            lines.append(["" if k else name, level, rows, inside, terms, s.impurities[b]])
    middle = "mean" if s.counts is None else "classes"
    header = ["feature", "level", "rows", middle, "terms", IMPURITY.get(s.criterion, s.criterion)]
    return table(header, lines)


def variance_sum(values: Array, mean: float, ddof: int) -> str:
    if len(values) == 1:
        return "one row"
    return f"({joined(num(abs(t - mean)) + '²' for t in values)})/{len(values) - ddof}"


def score_table(splits: Mapping[str, Split]) -> Sheet:
    """Each feature's remainder and gain, with the best in bold."""
    criterion, best = next(iter(splits.values())).criterion, winners(splits)[0]
    header = [
        "feature",
        "weighted sum",
        "remainder",
        "Gini gain" if criterion == "gini" else "gain",
    ]
    lines = [[name, weighted_sum(s), s.remainder, s.gain] for name, s in splits.items()]
    if criterion == "variance":
        header, lines = [*header[:2], "weighted variance"], [line[:3] for line in lines]
    mark = [list(splits).index(best)]
    if criterion != "gain_ratio":
        return table(header, lines, mark=mark)
    return sheet(table(header, lines), ratio_table(splits))


def ratio_table(splits: Mapping[str, Split]) -> Sheet:
    """The split information and gain ratio of splits that were scored by "gain_ratio"."""
    return table(
        ["feature", "gain", "terms of the split information", "split information", "gain ratio"],
        [
            [name, s.gain, entropy_sum(s.sizes), s.split_information, s.gain_ratio]
            for name, s in splits.items()
        ],
        mark=[list(splits).index(winners(splits)[0])],
    )


def splits_working(
    splits: Mapping[str, Split], ids: Sequence[str], y: Array | None = None, ddof: int = 1
) -> Sheet:
    """The impurity before, every branch, the scores and the winner."""
    s = next(iter(splits.values()))
    before = f"Before the split, the variance is {num(s.impurity)}."
    if s.counts is not None and s.classes is not None:
        counts = s.counts.sum(axis=0)
        before = (
            f"Before the split there are {tally(counts, s.classes)}, so the "
            f"{IMPURITY.get(s.criterion, s.criterion)} is "
            f"{impurity_sum(counts, s.criterion)} = {num(s.impurity)}."
        )
    return sheet(before, branch_table(splits, ids, y, ddof), score_table(splits), verdict(splits))
