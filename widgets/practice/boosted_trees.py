"""Lecture 22: exercises and concept questions."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import mlcore
from mlcore import Table, gradient_boosting
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import num
from widgets.worked.boosted_trees import nine_points, residual_working


@exercise
def half_a_step() -> Key:
    data = Table.of([1, 2, 3, 4], [2, 4, 9, 13], names=["x"])
    start, step = gradient_boosting(data.X, data.y, rounds=1, eta=0.5, max_depth=1).rounds
    tree = step.tree(data.X)
    return Key(
        answer=step.fitted,
        mistakes={
            "You added the whole stump. Add only η = 0.5 of it.": start.fitted + tree,
            "That is what the round adds. Add it to the mean.": step.eta * tree,
            "The residual is y − ŷ, so your stump has the wrong sign.": start.fitted - tree / 2,
            "Each leaf gives the mean of its residuals, not each row its own.": (
                start.fitted + step.residuals / 2
            ),
        },
        hints=[
            "Subtract the mean of y from each row. The best threshold is between x = 2 and x = 3.",
            "Average the residuals on each side, halve that, and add it to the mean.",
        ],
        working=residual_working(data, rounds=1, eta=0.5),
    )


@exercise
def break_even() -> Key:
    data = nine_points()
    _, first, second = gradient_boosting(data.X, data.y, rounds=2, eta=1, max_depth=1).rounds
    fall = first.loss - second.loss
    return Key(
        answer=fall / len(second.tree.leaves),
        mistakes={
            "That is the penalty for the whole stump. γ is the penalty for one leaf.": fall,
            "Count only the two new leaves. The first two are in Ω already.": fall / 4,
            "Use the fall in L, not the L that remains.": second.loss / 2,
        },
        hints=["How far does L fall in round 2?", "The second stump raises Ω by 2γ."],
        working=f"L falls by {num(first.loss)} − {num(second.loss)} = {num(fall)} and Ω rises by "
        f"2γ. These are equal at γ = {num(fall / 2)}.",
    )


def my_boost(x: Array, y: Array, eta: float, rounds: int) -> Array:
    fitted = np.full(len(y), y.mean())
    for _ in range(rounds):
        residuals = y - fitted
        stump = mlcore.regression_tree(x, residuals, max_depth=1, ddof=0)
        fitted = fitted + eta * stump(x)
    return fitted


def _fitted_to(aim: Callable[..., Array], x: Array, y: Array, eta: float, rounds: int) -> Array:
    fitted = np.full(len(y), y.mean())
    for _ in range(rounds):
        fitted = fitted + eta * mlcore.regression_tree(x, aim(y, fitted), max_depth=1, ddof=0)(x)
    return fitted


@exercise
def write_boosting() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        y = rng.choice(100, size, replace=False) / 10
        return rng.permutation(size), y, float(rng.choice([0.2, 0.5])), min(size - 1, 3)

    def reference(x: Array, y: Array, eta: float, rounds: int) -> Array:
        return gradient_boosting(x, y, rounds=rounds, eta=eta, max_depth=1)(x)

    return FunctionKey(
        reference=reference,
        solution=my_boost,
        inputs=inputs,
        sizes=(2, 3, 5, 8),
        mistakes={
            "You add the whole stump. Multiply it by `eta` first.": (
                lambda x, y, eta, rounds: reference(x, y, 1.0, rounds)
            ),
            "The residual is `y - fitted`; yours has the opposite sign.": partial(
                _fitted_to, lambda y, fitted: fitted - y
            ),
            "Each stump is fitted to the residuals, not to y.": partial(
                _fitted_to, lambda y, fitted: y
            ),
        },
        hints=[
            "A residual is the target minus the present prediction.",
            "The new prediction is the old one plus `eta * stump(x)`.",
        ],
    )


@exercise
def why_more_trees_overfit() -> Explanation:
    return Explanation(
        "In gradient boosting, each new tree is fitted to the residuals of the sum so far. "
        "After some rounds the residuals are mostly noise, so each new tree adds a fit to "
        "that noise. In a forest, no tree depends on the errors of the others. More trees "
        "only make the mean less random.",
        [
            "Each boosted tree is fitted to the residuals of the earlier trees.",
            "Late residuals are mostly noise, so late trees fit noise.",
            "A forest's trees are trained separately, and their mean only becomes more stable.",
        ],
    )


questions = Questions(
    Question(
        "fifth_tree",
        "What is the fifth tree of a boosted sum trained to predict?",
        right=(
            "y minus the sum so far",
            "The mean and all four earlier trees are subtracted, each tree scaled by η.",
        ),
        wrong={
            "y minus the fourth tree": "The fourth tree is only a small correction. The whole sum "
            "makes the prediction.",
            "y, on a bootstrap sample": "That is bagging, whose trees are averaged, not added.",
            "y, on reweighted rows": "That is AdaBoost. Here the targets change and the rows "
            "count equally.",
        },
    ),
    Question(
        "one_more_tree",
        "With γ = 0 and η = 0.3 you add one more tree. What is certain?",
        right=("L does not rise", "Each leaf lowers it by η(2 − η) n r̄², which is never negative."),
        wrong={
            "The error on new points does not rise": "Once the residuals are mostly noise, "
            "fitting them can raise this error.",
            "No residual grows in size": "A leaf adds one number to all its examples. On the "
            "nine bills, round 2 took the first three residuals from 0 to 0.8.",
        },
    ),
    Question(
        "lower_objective",
        "Model A has L = 10 and 30 leaves. Model B has L = 25 and 8 leaves. "
        "Which has the lower objective?",
        right=(
            "A if γ = 0.5, and B if γ = 1",
            "The objectives are 25 against 29, and then 40 against 33.",
        ),
        wrong={
            "B if γ = 0.5, and A if γ = 1": "A larger γ favours the model with fewer leaves.",
            "A at both γ = 0.5 and γ = 1": "At γ = 1 its 22 extra leaves raise Ω by 22, and lower "
            "L by only 15.",
            "B at both γ = 0.5 and γ = 1": "At γ = 0.5 the 22 extra leaves of A raise Ω by 11, and "
            "lower L by 15.",
        },
    ),
    Question(
        "choosing_gamma",
        "How should γ be chosen?",
        right=(
            "By the smallest squared error on validation rows",
            "The aim is a low error on new examples, and validation estimates that error.",
        ),
        wrong={
            "By the smallest L + Ω on the training rows": "That always picks γ = 0, where Ω is "
            "0. The objective compares models at one γ, not values of γ.",
            "By making L and Ω equal on the training rows": "The best model need not have equal "
            "terms. We stop when the next fall in L is smaller than the next rise in Ω.",
        },
    ),
)
