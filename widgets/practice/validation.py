"""Lecture 15: exercises and concept questions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcore import Table, fold_rows, leave_one_out, linear_regression, squared_error
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.sheet import sheet
from widgets.text import E_IN, E_OUT, E_VAL
from widgets.worked.validation import leave_one_out_working, polynomial


@exercise
def training_runs() -> Key:
    N, M, V = 200, 4 * 5, 10
    parts = fold_rows(N, folds=V)
    runs, rows = M * len(parts) + 1, N - len(parts[0])
    return Key(
        answer=[runs, rows],
        mistakes={
            "The selected one is trained once more, on all the rows.": [runs - 1, rows],
            "Every pair of a degree and a λ is a candidate.": [(4 + 5) * V + 1, rows],
            "That many rows are held out. The run trains on the rest.": [runs, N - rows],
        },
        hints=["Count the candidates first.", "Each is trained once for each fold. And then?"],
        working=f"There are {M} candidates, so {M} × {V} + 1 = {runs} runs. All but the last train "
        f"on {N} − {N - rows} = {rows} rows.",
    )


@exercise
def constant_or_line() -> Key:
    x, y = [-1, 3, 1], [0, 1, 0]
    answer = np.array([leave_one_out(polynomial(Q), x, y).mean() for Q in (0, 1)])
    inside = [squared_error(polynomial(Q)(x, y)(x), y) for Q in (0, 1)]
    return Key(
        answer=answer,
        mistakes={
            "Those are sums. Divide by N = 3.": 3 * answer,
            f"Those are the values of {E_IN}. Fit again without each point.": inside,
        },
        hints=[
            "Without one point, the best constant is the mean of the other two labels.",
            "The best line passes through the other two points. Evaluate it at the missing x.",
        ],
        working=sheet(leave_one_out_working(Table.of(x, y, names=["x"])), "Select the constant."),
    )


def my_loocv(learn: Callable[..., Any], X: Array, y: Array) -> float:
    errors = []
    for n in range(len(y)):
        rest = np.arange(len(y)) != n
        g = learn(X[rest], y[rest])
        errors.append((g(X[[n]])[0] - y[n]) ** 2)
    return float(np.mean(errors))


def predict_the_mean(X: Array, y: Array) -> Callable[[Array], Array]:
    return lambda rows: np.full(len(rows), np.mean(y))


@exercise
def write_loocv() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        learn = rng.choice(np.array([linear_regression, predict_the_mean]))
        return learn, rng.permutation(size)[:, None], rng.integers(-5, 6, size)

    return FunctionKey(
        reference=lambda learn, X, y: leave_one_out(learn, X, y, error=squared_error).mean(),
        solution=my_loocv,
        inputs=inputs,
        sizes=(3, 4, 8),
        mistakes={
            f"Row n is still in the training data, so you have {E_IN}.": (
                lambda learn, X, y: squared_error(learn(X, y)(X), y)
            ),
            "Train with `learn`, whichever learner it is.": (
                lambda learn, X, y: leave_one_out(
                    linear_regression, X, y, error=squared_error
                ).mean()
            ),
            "Square each error.": lambda learn, X, y: np.sqrt(
                leave_one_out(learn, X, y, error=squared_error)
            ).mean(),
        },
        hints=[
            "`X[rest]` and `y[rest]` hold every row but n.",
            "`g(X[[n]])[0]` is the prediction for row n. Compare it with `y[n]`.",
        ],
    )


@exercise
def why_selection_is_biased() -> Explanation:
    return Explanation(
        "The two validation errors are (0, 0), (0, 1), (1, 0) or (1, 1), each with probability "
        "1/4. We select the lower one, so the result is 1 only if both are wrong. Its mean is 1/4, "
        f"although the selected hypothesis has {E_OUT} = 0.5. The estimate is biased because the "
        "same example was used to select the hypothesis and to measure it.",
        [
            "The selected validation error is the minimum of two random values.",
            "The minimum is 1 only if both are wrong, so its mean is 1/4, not 1/2.",
            "The same data were used to select and to measure.",
        ],
    )


questions = Questions(
    Question(
        "best_of_thirty",
        f"You train 30 models, and keep the one with the least {E_VAL}. On average, how does that "
        f"error compare with the same hypothesis's {E_OUT}?",
        right=("It is lower", "The lowest of 30 noisy estimates is usually an underestimate."),
        wrong={
            "It is the same": "That holds for one model fixed beforehand. Selecting the lowest "
            "estimate makes it biased.",
            "It is higher": f"Training on fewer points raises {E_OUT} as well as {E_VAL}. It does "
            "not make them differ.",
        },
    ),
    Question(
        "leave_one_out_estimate",
        "For one model, leave-one-out on 50 points is an unbiased estimate of what?",
        right=(
            f"The mean {E_OUT} over data sets of 49 points",
            "Each fit sees 49 points, and is tested on an independent one.",
        ),
        wrong={
            f"The mean {E_OUT} over data sets of 50 points": "Close, but no fit saw all 50.",
            f"The mean {E_IN} over data sets of 49 points": "Each error is measured on the one "
            "point that its fit did not see.",
        },
    ),
    Question(
        "larger_validation_set",
        "You raise K from a fifth of the data to four fifths. What usually happens?",
        right=(
            f"{E_VAL} says less about the final g",
            "It measures g⁻, which has a quarter of its former data and may be far worse than g.",
        ),
        wrong={
            f"{E_VAL} becomes a biased estimate for g⁻": "It is unbiased for g⁻ at every K.",
            f"{E_VAL} falls, as it averages more points": "More points make a mean less variable, "
            "not lower. It rises, because g⁻ is worse.",
        },
    ),
    Question(
        "final_hypothesis",
        "Ten-fold cross-validation has picked λ = 1. Which hypothesis do you use?",
        right=(
            "A new fit to all ten folds, with λ = 1",
            "The folds chose a model. More data will usually make its fit better.",
        ),
        wrong={
            "The fit with λ = 1 that had the best fold": "Its fold was probably just easy, and it "
            "has seen only nine tenths of the data.",
            f"A new fit to all ten folds, with the λ of least {E_IN}": "That is the smallest λ. "
            "It ignores the result of cross-validation.",
        },
    ),
)
