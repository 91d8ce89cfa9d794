"""The working of an experiment: prepared rows, the errors on each fold, and the final report."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore import Table, cross_validate, datasets, knn, prepared, wilson_interval
from mlcore.inputs import Array
from mlcore.tasks import Settled
from mlcore.ties import first_best
from widgets import progress, refuses_plainly, tabular
from widgets.host.waiting import passing_bar, reporting
from widgets.sheet import Sheet, sheet, table
from widgets.study import (
    Learner,
    Study,
    baseline,
    course_learners,
    error_for,
    folds_for,
    has_classes,
    set_aside,
)
from widgets.text import E_CV, count, num, sci, strong

FOR_THE_MASS = (
    "baseline",
    "ridge",
    "linear regression",
    "tree of depth 3",
    "5-NN",
    "boosted trees",
)


def figure(x: float) -> str:
    """An error, to about three figures whatever the target's units."""
    if x < 1e-9 or 0.001 <= x < 1e7:
        return num(x, 3 if x < 10 else 1 if x < 1000 else 0)
    return sci(x)


def five_birds() -> Table:
    rows = [[40, "Dream"], [None, "Biscoe"], [50, "Dream"], [42, None], [60, "Torgersen"]]
    return Table.of(rows, names=["bill", "island"], ids=["1", "2", "3", "4", "test"])


def preparation_working(train: Table, new: Table) -> Sheet:
    """What is learned from the training rows, and what it makes of them and of the new rows."""
    g = prepared(knn)(train.X, np.zeros(len(train)))
    assert g.scale is not None
    names = [
        name if levels is None else f"{name} = {level}"
        for name, levels in zip(train.names, g.encode.levels, strict=True)
        for level in levels or [""]
    ]

    def lines(data: Table) -> Iterator[list[Any]]:
        assert g.scale is not None
        for name, raw, scaled in zip(
            data.ids, g.encode(g.fill(data.X)), g.features(data.X), strict=True
        ):
            terms = zip(raw, scaled, g.scale.low, g.scale.high, strict=True)
            yield [name] + [
                z if x == z else f"({num(x)} − {num(low)}) / {num(high - low)} = {num(z)}"
                for x, z, low, high in terms
            ]

    return sheet(
        table(["column", "a missing value becomes"], zip(train.names, g.fill.values, strict=True)),
        table(["row", *names], [*lines(train), *lines(new)]),
    )


@dataclass(frozen=True, repr=False)
class Comparison:
    """`errors` has a row for each learner and a column for each fold."""

    study: Study
    learners: Mapping[str, Learner]
    errors: Table

    @property
    def best(self) -> str:
        """The learner with the lowest mean error. A tie goes to the earlier."""
        means = self.errors.X.mean(axis=1)
        return self.errors.ids[first_best(-means, scale=means.max())]

    @property
    def working(self) -> Sheet:
        names, errors = self.errors.ids, self.errors.X
        rows = [[n, *map(figure, [*row, row.mean()])] for n, row in zip(names, errors, strict=True)]
        measure = (
            "fraction of wrong labels" if has_classes(self.study.train) else "mean squared error"
        )
        return sheet(
            table(["learner", *self.errors.names, E_CV], rows, mark=[names.index(self.best)]),
            f"The target is {self.study.train.target}, and each entry is the {measure}. "
            f"The lowest {E_CV} belongs to {strong(self.best)}.",
        )

    def __repr__(self) -> str:
        return self.working.text

    def _repr_html_(self) -> str:
        return self.working.html


def fold_errors(study: Study, learners: Mapping[str, Learner]) -> Table:
    """Cross-validate every learner on the same folds of the training rows."""
    if not isinstance(learners, Mapping) or not learners:
        raise ValueError(f"learners is {learners!r:.60}; it needs to be {{name: learner, ...}}")
    train = study.train
    V = folds_for(train)
    deal = {"folds": V, "error": error_for(train), "task": study.task, "seed": study.seed}
    errors = [
        cross_validate(learn, train.X, train.y, **deal) for learn in progress(learners.values())
    ]
    return Table.of(errors, names=[f"fold {v + 1}" for v in range(V)], ids=learners)


@refuses_plainly
def compare(study: Study, learners: Mapping[str, Learner]) -> Comparison:
    """`fold_errors` under a progress bar, as a table that names the winner."""
    with passing_bar() as bar, reporting(bar):
        return Comparison(study, dict(learners), fold_errors(study, learners))


@refuses_plainly
def with_number_target(comparison: Comparison) -> Comparison:
    """This comparison if its target is a number, and otherwise one for the penguins' mass."""
    if comparison.study.task == "regression":
        return comparison
    birds = datasets.penguins()
    masses = set_aside(
        Table.of(birds.X, names=birds.names, target="body_mass_g"), task="regression"
    )
    learners = course_learners(masses.train)
    return compare(masses, {name: learners[name] for name in FOR_THE_MASS})


def _class_report(predicted: Array, plain: Array, y: Array) -> Sheet:
    wrong, K = int(np.sum(predicted != y)), len(y)
    low, high = wilson_interval(wrong, K)
    pairs, classes = Counter(zip(y, predicted, strict=True)), sorted({*y, *predicted})
    return sheet(
        f"It gets {wrong:,} of {count(K, 'test row')} wrong: a test error of "
        f"{strong(num(wrong / K, 3))}. The 95% confidence interval is from {num(low, 3)} to "
        f"{num(high, 3)}. The baseline's test error is {num(np.mean(plain != y), 3)}.",
        table(
            ["true class", *(f"predicted {name}" for name in classes)],
            [[truth, *(pairs[truth, said] for said in classes)] for truth in classes],
        ),
    )


def _number_report(predicted: Array, plain: Array, y: Array) -> Sheet:
    squares, K = (predicted - y) ** 2, len(y)
    mean = squares.mean()
    spread = "One row is too few for a confidence interval."
    if K > 1:
        half = 2 * squares.std(ddof=1) / K**0.5
        low, high = figure(max(0, mean - half) ** 0.5), figure((mean + half) ** 0.5)
        spread = f"The 95% confidence interval is from {low} to {high}."
    return sheet(
        f"On {count(K, 'test row')} its mean squared error is {figure(mean)}. Its RMSE, in the "
        f"unit of the target, is {strong(figure(mean**0.5))}. {spread} "
        f"The baseline's RMSE is {figure(np.mean((plain - y) ** 2) ** 0.5)}."
    )


@refuses_plainly
def report(comparison: Comparison) -> Sheet:
    """Train the winner on all the training rows, and measure it once on the test rows."""
    train, test, best = comparison.study.train, comparison.study.test, comparison.best
    with passing_bar() as bar, reporting(bar):
        learners = progress([comparison.learners[best], baseline(train)])
        settled = (Settled(learn, train.X, train.y, comparison.study.task) for learn in learners)
        predicted, plain = (np.asarray(learn(learn.X, learn.y)(test.X)) for learn in settled)
    results = _class_report if has_classes(train) else _number_report
    return sheet(
        f"To predict {train.target}, {folds_for(train)}-fold cross-validation on "
        f"{count(len(train), 'row')} chose {strong(best)} from "
        f"{count(len(comparison.learners), 'candidate')}, with "
        f"{E_CV} = {figure(comparison.errors.rows(best).X.mean())}.",
        results(predicted, plain, tabular.target(test)),
    )
