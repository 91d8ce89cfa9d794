"""Lecture 2: exercises and concept questions."""

from typing import Any

import numpy as np

from mlcore import pla, pla_guarantee, pla_steps, random_line, separable, sign, with_bias
from mlcore.inputs import Array
from widgets.checker import Explanation, FunctionKey, Key
from widgets.quiz import Question, Questions, exercise
from widgets.text import W_F, num, vec


@exercise
def one_update() -> Key:
    w, x, y = np.array([1, 2, -1]), np.array([1, 3, 2]), -1
    before, after = pla_steps([x[1:]], [y], start=w, max_updates=1)
    return Key(
        answer=after.w,
        mistakes={
            "You added x. The update adds y·x, and here y = −1.": w + x,
            "The bias changes too: x starts with x₀ = 1.": [w[0], *after.w[1:]],
            "That is the old w. Its score is positive while y = −1, so this is a mistake.": w,
        },
        hints=["Put x₀ = 1 in front of x, and work out y·wᵀx.", "If that is ≤ 0, add y·x to w."],
        working=f"With x = {vec(x)}, y·wᵀx = {num(y * (w @ x))}, a mistake. "
        f"So w becomes {vec(before.w)} − {vec(x)} = {vec(after.w)}.",
    )


@exercise
def update_bound() -> Key:
    X, y, w_f = np.array([[1, -2], [-1, 3]]), np.array([1, -1]), np.array([0, 4, -3])
    promise = pla_guarantee(X, y, w_f)
    margins = y * (with_bias(X) @ w_f)
    length, R2, rho2 = np.linalg.norm(w_f), promise.R**2, promise.rho**2
    return Key(
        answer=promise.bound,
        mistakes={
            f"Scale {W_F} to length 1 before you measure ρ.": R2 / margins.min() ** 2,
            "R counts x₀ = 1 as well.": (R2 - 1) / rho2,
            "Square ρ as well as R.": R2 / promise.rho,
            "That is R/ρ. The bound is its square.": promise.R / promise.rho,
            "ρ is the smallest margin, not the largest.": R2 / (margins.max() / length) ** 2,
        },
        hints=[
            "R² is the largest ‖x‖², with x₀ = 1 included.",
            f"ρ is the smallest y·{W_F}ᵀx, divided by ‖{W_F}‖.",
        ],
        working=f"The squared lengths are {vec(np.sum(with_bias(X) ** 2, axis=1))}, "
        f"so R² = {num(R2)}. "
        f"The values of y·{W_F}ᵀx are {vec(margins)} and ‖{W_F}‖ = {num(length)}, so "
        f"ρ = {num(promise.rho)}. The bound is R²/ρ² = {num(promise.bound)}. "
        f"PLA really takes {pla(X, y).updates}.",
    )


@exercise
def why_only_mistakes() -> Explanation:
    return Explanation(
        "Step 2 is no longer true. It needs the middle term 2·y·wᵀx to be at most 0, and that "
        "holds only for a mistake. For an example that is right, the term is positive, so ‖w‖² "
        "can grow by much more than R² in one update. Step 1 is still true, because it holds for "
        "every example.",
        [
            "Step 2, on the squared length, is the one that fails.",
            "The middle term 2·y·wᵀx is at most 0 only when the example is a mistake.",
            "So ‖w‖ can grow as quickly as the inner product, and the two bounds never meet.",
        ],
    )


def my_pla(Z: Array, y: Array) -> Array:
    w = np.zeros(Z.shape[1])
    updated = True
    while updated:
        updated = False
        for x_n, y_n in zip(Z, y, strict=True):
            if y_n * (w @ x_n) <= 0:
                w = w + y_n * x_n
                updated = True
    return w


def _restarting(Z: Array, y: Array) -> Array:
    w = np.zeros(Z.shape[1])
    while np.any(wrong := y * (Z @ w) <= 0):
        w = w + y[wrong][0] * Z[wrong][0]
    return w


def _by_prediction(Z: Array, y: Array) -> Array:
    w, n = np.zeros(Z.shape[1]), 0
    while np.any(wrong := sign(Z @ w) != y):
        w, n = w + wrong[n] * y[n] * Z[n], (n + 1) % len(y)
    return w


def _one_pass(Z: Array, y: Array) -> Array:
    steps = list(pla_steps(Z[:, 1:], y))
    rows = [-1] + [-1 if step.row is None else step.row for step in steps]
    return next(step.w for t, step in enumerate(steps) if rows[t + 1] <= rows[t])


@exercise
def write_pla() -> FunctionKey:
    def inputs(rng: np.random.Generator, size: int) -> tuple[Any, ...]:
        seed = int(rng.integers(10_000))
        X, y = separable(size, random_line(seed=seed, spread=0.3), margin=0.15, seed=seed)
        return with_bias(np.round(5 * X)), y

    return FunctionKey(
        reference=lambda Z, y: pla(Z[:, 1:], y).w,
        solution=my_pla,
        inputs=inputs,
        mistakes={
            "w never leaves 0. A score of exactly 0 must count as a mistake: test `<= 0`.": (
                lambda Z, y: np.zeros(Z.shape[1])
            ),
            "A score of exactly 0 is a mistake even when the label is −1.": _by_prediction,
            "After an update, go on to the next row; you start again from the first.": _restarting,
            "One pass is not always enough. Go round until no mistake is left.": _one_pass,
        },
        hints=[
            "The score of one row is `w @ x_n`. When is `y_n` times that a mistake?",
            "The test is `y_n * (w @ x_n) <= 0`, and the update adds `y_n * x_n` to `w`.",
        ],
    )


questions = Questions(
    Question(
        "after_an_update",
        "PLA has just updated on a mistake (x, y). What is certain?",
        right=("y·wᵀx has risen for that point", "It rises by exactly ‖x‖², which is at least 1."),
        wrong={
            "That point is now classified correctly": "If y·wᵀx was below −‖x‖², it is still "
            "negative. The point may need several updates.",
            "The number of mistakes has not risen": "Turning the line towards one point can put "
            "many others on the wrong side.",
            f"The angle between w and {W_F} has shrunk": f"The inner product with {W_F} rises, but "
            "‖w‖ can rise faster. Only the cosine's lower bound always rises.",
        },
    ),
    Question(
        "copied_rows",
        "You add a second copy of every row to a separable data set. What happens to R²/ρ²?",
        right=("It stays the same", "The longest x and the smallest margin are what they were."),
        wrong={
            "It doubles": "N appears nowhere in the bound. Each pass takes longer, but the bound "
            "counts updates.",
            "It halves": "Copies do not widen the gap between the classes, so ρ is unchanged.",
        },
    ),
    Question(
        "many_updates",
        "PLA is still making mistakes after a million updates. What can you conclude?",
        right=(
            "Either no line separates the data, or R/ρ is over 1,000",
            "A separating line with R²/ρ² of a million or less would have stopped it by now.",
        ),
        wrong={
            "No line separates the data": "Possibly, but a very narrow gap gives the same "
            "long run, and you do not know ρ.",
            "Either no line separates the data, or N is over 1,000": "The bound does not depend "
            "on N. A few points with a tiny margin can need this many updates.",
            "The present line is close to the best one that can be drawn": "The last update may "
            "have spoiled a good line. That is why the pocket keeps a copy.",
        },
    ),
    Question(
        "pocket_guarantee",
        "What does the pocket algorithm guarantee on noisy data?",
        right=(
            "Its count of training mistakes never rises",
            "The pocket changes only for weights that make fewer mistakes on the training data.",
        ),
        wrong={
            "It ends with the line that makes the fewest mistakes": "It keeps the best line that "
            "it happened to visit. Finding the best of all is NP-hard.",
            "Its error on new points never rises": "It sees only the training data. A line that "
            "is better there can be worse elsewhere.",
        },
    ),
)
