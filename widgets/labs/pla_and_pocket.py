"""Lab 1: PLA and the pocket algorithm."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from mlcore import PLAStep, datasets, with_bias
from mlcore.inputs import Array
from widgets import Prediction
from widgets.checker import Explanation
from widgets.checker.functions import Function
from widgets.explorers.perceptron import pla_updates
from widgets.labkit import step, watch
from widgets.labs.solutions import pla_and_pocket as ours
from widgets.quiz import exercise

Rng = np.random.Generator
X4, Y4 = np.array([[2, 3], [-3, 1], [-1, -2], [-3, -1]]), np.array([1, -1, 1, -1])
Z4 = with_bias(X4)


def _points(rng: Rng, size: int) -> tuple[Array, Array]:
    """Whole numbers, so that scores of exactly 0 occur and no rounding decides a sign."""
    return rng.integers(-3, 4, (size, rng.integers(1, 4))).astype(float), rng.choice([-1, 1], size)


def _with_weights(rng: Rng, size: int) -> tuple[Array, Array, Array]:
    X, y = _points(rng, size)
    return with_bias(X), y, rng.integers(-2, 3, X.shape[1] + 1).astype(float)


add_bias = step(
    ours.add_bias,
    lambda rng, size: _points(rng, size)[:1],
    needs_array=True,
    special={"one example": (np.array([[2.0, 3.0]]),), "decimals": (np.array([[0.5], [1.5]]),)},
    mistakes={
        "The column of ones goes first, not last.": lambda X: np.c_[X, np.ones(len(X))],
        "x₀ is 1, not 0.": lambda X: np.c_[np.zeros(len(X)), X],
    },
    hints=[
        "`np.ones(len(X))` has a 1 for each example.",
        "`np.column_stack([a, X])` puts the vector `a` to the left of `X`.",
    ],
)

mistakes = step(
    ours.mistakes,
    _with_weights,
    special={
        "no mistakes": (Z4, Y4, np.array([2.0, 3.0, -2.0])),
        "a score of exactly 0": (Z4[1:2], Y4[1:2], np.array([2.0, 1.0, 1.0])),
        "the zero vector": (Z4, Y4, np.zeros(3)),
    },
    mistakes={
        "A score of exactly 0 is a mistake: test `<= 0`.": (
            lambda Z, y, w: np.flatnonzero(y * (Z @ w) < 0)
        ),
        "A score of exactly 0 is a mistake even when the label is −1.": (
            lambda Z, y, w: np.flatnonzero(np.where(Z @ w > 0, 1, -1) != y)
        ),
        "Multiply the score by the label before you compare it with 0.": (
            lambda Z, y, w: np.flatnonzero(Z @ w <= 0)
        ),
        "Return the row numbers, not True or False for each row.": lambda Z, y, w: y * (Z @ w) <= 0,
        "`np.where(condition)` returns a tuple that holds the array. Add `[0]` after it.": (
            lambda Z, y, w: np.where(y * (Z @ w) <= 0)
        ),
    },
    hints=[
        "`Z[n] @ w` is the score of row `n`. `Z @ w` has the scores of all the rows.",
        "Keep each `n` for which `y[n] * (Z[n] @ w) <= 0`.",
    ],
)


def _first(Z: Array, y: Array, w: Array, rows: Any) -> int | None:
    return next((n for n in rows if n in ours.mistakes(Z, y, w)), None)


next_mistake = step(
    ours.next_mistake,
    lambda rng, size: (*_with_weights(rng, size), int(rng.integers(size))),
    special={
        "no mistakes": (Z4, Y4, np.array([2.0, 3.0, -2.0]), 1),
        "the row `start` is a mistake": (Z4, Y4, np.zeros(3), 2),
        "every mistake is before `start`": (Z4, Y4, np.array([2.0, 1.0, 1.0]), 3),
    },
    mistakes={
        "Begin at the row `start`, not at row 0.": (
            lambda Z, y, w, start: _first(Z, y, w, range(len(y)))
        ),
        "After the last row, continue from row 0.": (
            lambda Z, y, w, start: _first(Z, y, w, range(start, len(y)))
        ),
        "The row `start` itself is the first one to look at.": (
            lambda Z, y, w, start: _first(Z, y, w, np.roll(range(len(y)), -start - 1))
        ),
        "If no row is a mistake, return `None`, not −1.": (
            lambda *given: -1 if (n := ours.next_mistake(*given)) is None else n
        ),
    },
    hints=[
        "Call your `mistakes`. What should happen if it finds none?",
        "Take the first mistake that is at least `start`. If there is none, take the first of all.",
    ],
)


def _path(sign: int = 1, move: int = 1, restart: bool = False, stop: Any = None) -> Function:
    """`pla_path` with one thing changed."""

    def path(Z: Array, y: Array, max_updates: int) -> list[Array]:
        found, start = [np.zeros(Z.shape[1])], 0
        while len(found) <= max_updates:
            if (n := ours.next_mistake(Z, y, found[-1], start)) in (None, stop):
                break
            found.append(found[-1] + (sign * y[n] or 1) * Z[n])
            start = 0 if restart else (n + move) % len(y)
        return found

    return path


def _repeated(Z: Array, y: Array, max_updates: int) -> list[Array]:
    path = ours.pla_path(Z, y, max_updates)
    return [path[-1]] * len(path)


pla_path = step(
    ours.pla_path,
    lambda rng, size: (*_with_weights(rng, size)[:2], int(rng.integers(1, 3 * size))),
    special={
        "the four customers": (Z4, Y4, 100),
        "no updates allowed": (Z4, Y4, 0),
        "data that no line separates": (np.ones((2, 2)), np.array([1, -1]), 3),
    },
    mistakes={
        "Every entry of your list is the same array. `w += …` changes an array in place, so write "
        "`w = w + …`, which makes a new one.": _repeated,
        "The list starts with the zero vector.": lambda Z, y, most: ours.pla_path(Z, y, most)[1:],
        "You make one update too many.": lambda Z, y, most: ours.pla_path(Z, y, most + 1),
        "You stop one update too early. The zero vector does not count as an update.": (
            lambda Z, y, most: ours.pla_path(Z, y, most - 1)
        ),
        "You stop when the mistake is in row 0. Test `n is None`, not `not n`.": _path(stop=0),
        "After an update, continue from the next row, not from row 0.": _path(restart=True),
        "After an update, continue from the next row, not from the same row.": _path(move=0),
        "The update adds `y[n] * Z[n]`. You left out the label.": _path(sign=0),
        "The update adds `y[n] * Z[n]`. You subtract it.": _path(sign=-1),
    },
    hints=[
        "Keep three variables: `w`, the list of weights so far, and `start`.",
        "Repeat at most `max_updates` times: call your `next_mistake`, stop if it gives `None`, "
        "and otherwise update. Row 0 is a row too, so test `n is None`, not `not n`.",
        "After an update on row `n`, the next start is `(n + 1) % len(y)`.",
    ],
)


@watch(pla_updates, "run", lambda steps: [each.w for each in steps], order="cyclic")
def watch_pla(pla_path: Function) -> Function:
    def run(X: Array, y: Array, max_updates: int, **_: Any) -> Iterator[PLAStep]:
        Z = with_bias(X)
        path = np.array(pla_path(Z, y, max_updates), dtype=float)
        if path.shape[1:] != Z.shape[1:]:
            raise ValueError("your function needs to return a list of weight vectors")
        for t, w in enumerate(path):
            wrong = ours.mistakes(Z, y, w)
            row = wrong[0] if wrong else None
            if t + 1 < len(path):  # the row that their update used, whatever its sign
                row = int(np.abs((Z @ (path[t + 1] - w)) / np.linalg.norm(Z, axis=1)).argmax())
            yield PLAStep(t, w, len(wrong), row)

    return run


def _best_of(Z: Array, y: Array, path: list[Array]) -> list[Array]:
    counts = [len(ours.mistakes(Z, y, w)) for w in path]
    return [w for w, count in zip(path, counts, strict=True) if count == min(counts)]


def _is_best(w: Any, Z: Array, y: Array, path: list[Array]) -> str | None:
    if np.ndim(w) == 0:
        return "Return the vector itself, not its position or its number of mistakes."
    if any(np.array_equal(w, best) for best in _best_of(Z, y, path)):
        return None
    return "The result is not one of the vectors in `path` with the fewest mistakes."


def _a_path(rng: Rng, size: int) -> tuple[Any, ...]:
    Z, y, _ = _with_weights(rng, size)
    return Z, y, list(rng.integers(-3, 4, (size, Z.shape[1])).astype(float))


best_weights = step(
    ours.best_weights,
    _a_path,
    accept=_is_best,
    special={
        "one vector": (Z4, Y4, [np.zeros(3)]),
        "the best is last": (Z4, Y4, ours.pla_path(Z4, Y4, 9)),
        "the best is first": (Z4, Y4, ours.pla_path(Z4, Y4, 9)[::-1]),
    },
    mistakes={
        "You return the last vector, which need not be the best.": lambda Z, y, path: path[-1],
        "You return the vector with the most mistakes.": (
            lambda Z, y, path: max(path, key=lambda w: len(ours.mistakes(Z, y, w)))
        ),
    },
    hints=[
        "`len(mistakes(Z, y, w))` counts the mistakes of one vector.",
        "Put the counts in a list, and use `np.argmin` to find the position of the smallest.",
    ],
)


def _new_points(X: Array) -> Array:
    """Few enough to print."""
    corners = np.array(list(product((-2.0, 0.0, 3.0), repeat=X.shape[1])))
    return np.vstack([X, corners[:9]])


def _predicts_as_a_best(predicted: Any, X: Array, y: Array, max_updates: int) -> str | None:
    Z, new = with_bias(X), with_bias(_new_points(X))
    if np.shape(predicted) != (len(new),):
        return "`g` must return one label for each row of `X_new`."
    scores = [new @ w for w in _best_of(Z, y, ours.pla_path(Z, y, max_updates))]
    if any(np.array_equal(predicted, np.where(s > 0, 1, -1)) for s in scores):
        return None
    if any(np.all((predicted == np.sign(s)) | (s == 0)) for s in scores):
        return "`g` must give −1 for a score of exactly 0."
    if not np.isin(predicted, (-1, 1)).all():
        return "Each label must be +1 or −1."
    return "`g` does not predict as the best weights do, after at most `max_updates` updates."


def _learner(choose: Function, decide: Function) -> Function:
    def learn(X: Array, y: Array, max_updates: int) -> Callable[[Array], Array]:
        w = choose(with_bias(X), y, ours.pla_path(with_bias(X), y, max_updates))
        return lambda new: decide(with_bias(new) @ w)

    return learn


learn = step(
    ours.learn,
    lambda rng, size: (*_points(rng, size), int(rng.integers(1, 3 * size))),
    new_rows=_new_points,
    accept=_predicts_as_a_best,
    special={"the four customers": (X4.astype(float), Y4, 100)},
    mistakes={
        "`g` uses PLA's last weights. Use the best ones.": (
            _learner(lambda Z, y, path: path[-1], lambda s: np.where(s > 0, 1, -1))
        ),
        "`np.sign` gives 0 for a score of 0, and `g` must give −1.": (
            _learner(ours.best_weights, np.sign)
        ),
        "`g` returns the scores. It must return +1 or −1.": _learner(ours.best_weights, np.array),
    },
    hints=[
        "Call your `add_bias`, `pla_path` and `best_weights`, in that order.",
        "Inside `learn`, write `def g(X_new):`. It can use `w`. End `learn` with `return g`.",
        "`g` must add the bias column too. `np.where(scores > 0, 1, -1)` gives the labels.",
    ],
)


def two_species() -> tuple[Array, Array]:
    """The bill's length and depth in mm, and +1 for a Chinstrap penguin or −1 for an Adelie."""
    birds = datasets.penguins().pick("bill_length_mm", "bill_depth_mm").complete()
    birds = birds.rows(birds.column("species") != "Gentoo")
    return np.asarray(birds.X), np.where(birds.column("species") == "Chinstrap", 1, -1)


prediction = Prediction(
    "lab-pla-shift",
    "We add 300 mm to both measurements of every penguin. The two species are exactly as easy to "
    "separate with a line as before. What happens to the pocket's error after 100 updates?",
    {
        "It stays the same": "A line that is just as good still exists. But PLA must find it by "
        "adding examples to w, and the examples have changed.",
        "It becomes much larger": "The examples are now far from the origin.",
        "It becomes smaller": "Larger numbers do not separate the classes more clearly.",
    },
    answer="It becomes much larger",
    explanation="Run the next cell to measure it with your own learner.",
)


@exercise
def why_this_result() -> Explanation:
    return Explanation(
        "Far from the origin, the input vectors are long, so R is large. A good line now needs a "
        "very large bias, so after w is divided by its length the margin ρ is tiny. The bound "
        "R²/ρ² is therefore huge. Each update changes the bias by only 1 but changes the other "
        "weights by about 300, so 100 updates are far too few. Subtracting the mean avoids this.",
        [
            "Moving the data away from the origin makes R larger and ρ smaller.",
            "So PLA can need many more updates, although a good line still exists.",
            "The bias changes by only 1 in each update.",
        ],
    )
