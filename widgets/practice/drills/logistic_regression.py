"""Lecture 10: take one gradient step by hand."""

import numpy as np

from mlcore import Table, gradient_descent_steps, with_bias
from widgets.checker import Blank, Carry, Problem
from widgets.quiz import drill
from widgets.sheet import data_table, sheet
from widgets.text import num, vec
from widgets.worked.logistic_regression import descent_working


@drill(10, "A gradient step")
def gradient_drill(rng: np.random.Generator) -> Problem | None:
    d, eta = int(rng.integers(1, 3)), float(rng.choice([0.5, 1]))
    X, y = rng.integers(-2, 3, (3, d)), rng.permutation([1, -1, rng.choice([1, -1])])
    w = rng.integers(-2, 3, d + 1) / 2
    now, after = gradient_descent_steps(X, y, eta=eta, steps=1, start=w)
    if len({*map(tuple, X)}) < 3 or abs(now.margins).max() > 3:
        return None
    data = Table.of(X, y, names=["x₁", "x₂"][:d])
    margins = Blank(
        "The three margins y·wᵀx",
        now.margins,
        {"Those are the scores. Multiply each by its label.": y * now.margins},
    )
    pulls = Blank(
        "The three values of q = θ(−y·wᵀx)",
        now.pulls,
        {"That is θ(margin). You need θ(−margin), which is 1 minus that.": 1 - now.pulls},
    )
    gradient = Blank(
        "The gradient, bias first",
        now.gradient,
        {
            "That is the sum. Divide by N.": len(y) * now.gradient,
            "The sign is wrong. Each term is q × (−y·x).": -now.gradient,
        },
        Carry(lambda pulls: -(pulls * y) @ with_bias(X) / len(y), pulls),
    )
    weights = Blank(
        "The new weights, bias first",
        after.w,
        {"Subtract η times the gradient. Do not add it.": w + eta * now.gradient},
        Carry(lambda gradient: w - eta * gradient, gradient),
    )
    blanks = [margins, pulls, gradient, weights]
    statement = sheet(
        f"Take one step of batch gradient descent for logistic regression, with η = {num(eta)}, "
        f"from w = {vec(w)}. The first weight is the bias, and x₀ = 1. The error is the mean of "
        "ln(1 + exp(−y·wᵀx)), and θ(s) = 1/(1 + exp(−s)).",
        data_table(data),
    )
    return Problem(
        statement,
        blanks,
        lambda: descent_working(data, eta=eta, start=w),
        {"data": data, "eta": eta, "w": w},
    )
