"""Lab 8: AdaBoost and gradient boosting."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcore import Boosted, BoostingRound, Stump, Table, datasets
from mlcore.inputs import Array
from mlcore.tables.column_kinds import Encoding
from widgets import Prediction
from widgets.checker import Explanation
from widgets.checker.compare import difference
from widgets.checker.functions import Function
from widgets.checker.precision import by_machine
from widgets.explorers import boosted_trees
from widgets.explorers.boosting import boosting_on
from widgets.labkit import step, watch
from widgets.labs.solutions import boosting_loops as ours
from widgets.labs.solutions.boosting_loops import all_splits
from widgets.quiz import exercise

Rng = np.random.Generator
X5, Y5 = np.arange(1.0, 6)[:, None], np.array([1, 1, -1, -1, 1])
X10, Y10 = np.arange(1, 11)[:, None] / 10, np.array([1, 1, 1, -1, -1, -1, -1, 1, 1, 1])
X4, Y4 = X5[:4], np.array([2, 4, 9, 13])
SIZES = (2, 3, 5, 8, 12)
TIE = "In a tie, keep the earlier stump. Replace it only if the new one is better by over 1e-9."


def _inputs(rng: Rng, size: int) -> Array:
    """Whole numbers, with at least one split."""
    X = rng.integers(0, 7, (size, rng.integers(1, 3))).astype(float)
    X[0, 0] = X[1, 0] + 2
    return X


def _labelled(rng: Rng, size: int) -> tuple[Array, Array]:
    return _inputs(rng, size), rng.choice([-1, 1], size)


def _weights(rng: Rng, size: int) -> Array:
    return rng.multinomial(20 - size, np.ones(size) / size) / 20 + 0.05


def _a_stump(rng: Rng, size: int) -> tuple[Any, ...]:
    X = _inputs(rng, size)
    return (int(rng.integers(X.shape[1])), rng.integers(12) / 2, *rng.permutation([-1, 1])), X


stump_predict = step(
    ours.stump_predict,
    _a_stump,
    needs_array=True,
    special={
        "a value equal to the threshold": ((0, 2.0, 1, -1), X4),
        "answers that are not ±1": ((0, 2.5, -0.5, 4.25), X4),
        "only one answer is a whole number": ((0, 2.5, -0.5, 4), X4),
    },
    mistakes={
        "A value equal to the threshold goes to the left: test `<=`.": (
            lambda h, X: np.where(X[:, h[0]] < h[1], h[2], h[3])
        ),
        "`left` is the answer for the small values, and `right` for the large ones.": (
            lambda h, X: np.where(X[:, h[0]] <= h[1], h[3], h[2])
        ),
        "Use column `j`, not always column 0.": lambda h, X: np.where(X[:, 0] <= h[1], h[2], h[3]),
    },
    hints=[
        "`j, threshold, left, right = stump` gives names to the four parts.",
        "`X[:, j]` is column `j`. `np.where(test, a, b)` has `a` where the test is true, else `b`.",
    ],
)


def _chooser(constants: bool = True, signs: tuple[int, ...] = (1, -1), last: bool = False) -> Any:
    """`best_stump` with one thing changed."""

    def choose(X: Array, y: Array, w: Array) -> ours.Stump:
        stumps = [(0, 0.0, s, s) for s in (1, -1) if constants]
        stumps += [(*split, s, -s) for split in all_splits(X) for s in signs]
        order = stumps[::-1] if last else stumps
        return min(order, key=lambda h: round(w @ (ours.stump_predict(h, X) != y), 9))

    return choose


def _stump_fault(solution: Function, loss: Function) -> Function:
    """The check of a chosen stump. `loss` is given its answers, and the arguments after X."""

    def fault(stump: Any, X: Array, *rest: Array) -> str | None:
        best = solution(X, *rest)
        found = difference(stump, [best], by_machine)
        if not found or len(stump) != 4 or tuple(stump[:2]) == best[:2]:
            return found
        yours, least = (loss(ours.stump_predict(h, X), *rest) for h in (stump, best))
        if yours > least + 1e-9:
            return f"Your stump has the error {yours:.4g}, but the best one has {least:.4g}."
        if tuple(stump[:2]) in [(0, 0.0), *all_splits(X)]:
            return f"Your stump is as good as ours, but it comes later in the order. {TIE}"
        return found

    return fault


best_stump = step(
    ours.best_stump,
    lambda rng, size: (*_labelled(rng, size), _weights(rng, size)),
    sizes=SIZES,
    accept=_stump_fault(ours.best_stump, lambda answers, y, w: w @ (answers != y)),
    special={
        "a constant stump is best": (X5[:3], np.array([1, -1, 1]), np.array([0.4, 0.2, 0.4])),
        "two stumps tie": (X10, Y10, np.full(10, 0.1)),
        "0.1 + 0.2 ties with 0.3": (X4, np.array([1, -1, -1, 1]), np.array([0.4, 0.1, 0.2, 0.3])),
    },
    mistakes={
        "Add the example weights of the mistakes. Do not count the mistakes.": (
            lambda X, y, w: ours.best_stump(X, y, np.ones(len(y)))
        ),
        "Try the two constant stumps too.": _chooser(constants=False),
        "For each split, also try −1 on the left and +1 on the right.": _chooser(signs=(1,)),
        TIE: _chooser(last=True),
    },
    hints=[
        "First make a list of all the stumps, in the given order. Then loop over the list.",
        "`wrong = stump_predict(stump, X) != y` marks the mistakes. `w[wrong].sum()` is ε.",
        "Start with `best_error = np.inf`, so that the first stump is always better.",
    ],
)


def _some_wrong(rng: Rng, size: int) -> tuple[Array, Array]:
    while True:
        w, wrong = _weights(rng, size), rng.random(size) < 0.4
        if 0 < w @ wrong < 0.49:
            return w, wrong


def _alpha_times(factor: float) -> Function:
    return lambda w, wrong: (factor * ours.update(w, wrong)[0], ours.update(w, wrong)[1])


def _exponential(sign: int, divide: bool) -> Function:
    def update(w: Array, wrong: Array) -> tuple[float, Array]:
        alpha = ours.update(w, wrong)[0]
        w = w * np.exp(sign * np.where(wrong, alpha, -alpha))
        return alpha, w / (w.sum() if divide else 1)

    return update


update = step(
    ours.update,
    _some_wrong,
    sizes=SIZES,
    unchanged="w",
    special={"round 1 of lecture 21": (np.full(10, 0.1), np.arange(10) >= 7)},
    mistakes={
        "You left out the ½ in α.": _alpha_times(2),
        "α uses the natural logarithm, `np.log`.": _alpha_times(1 / np.log(2)),
        "The fraction in α is (1 − ε)/ε, not ε/(1 − ε).": _alpha_times(-1),
        "The new example weights must add up to 1. Divide them by their total.": (
            _exponential(1, divide=False)
        ),
        "The mistakes must get more weight, not less.": _exponential(-1, divide=True),
    },
    hints=[
        "ε is `w[wrong].sum()`. Do not divide it by N.",
        "`np.where(wrong, a, b)` takes each entry from `a` for a mistake, and from `b` otherwise.",
    ],
)


def _after(finished: ours.Round, X: Array, y: Array) -> Array:
    w, stump, _ = finished
    wrong = ours.stump_predict(stump, X) != y
    return ours.update(w, wrong)[1] if wrong.any() else w


def _late_weights(X: Array, y: Array, T: int) -> list[ours.Round]:
    return [(_after(each, X, y), *each[1:]) for each in ours.adaboost(X, y, T)]


def _same_weights(X: Array, y: Array, T: int) -> list[ours.Round]:
    first = ours.adaboost(X, y, 1)
    return first if first and np.all(ours.stump_predict(first[0][1], X) == y) else first * T


def _with_rounds(rng: Rng, size: int) -> tuple[Array, Array, int]:
    return *_labelled(rng, size), int(rng.integers(1, 5))


XOR = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([1, -1, -1, 1])
RUNS = {
    "the ten products of lecture 21": (X10, Y10, 3),
    "the first stump makes no mistakes": (X4, np.array([1, 1, -1, -1]), 3),
    "no stump has ε below 1/2": (*XOR, 3),
}


def _rounds_fault(rounds: Any, X: Array, y: Array, T: int) -> str | None:
    wanted = ours.adaboost(X, y, T)
    if isinstance(rounds, tuple) and len(rounds) == 3 and np.isscalar(rounds[2]):
        return "Return a list of rounds, even if there is only one: `[(w, stump, alpha)]`."
    if rounds and not wanted:
        return "Stop if `eps > 0.5 - 1e-9`, and do not add that round."
    for t, (yours, right) in enumerate(zip(rounds, wanted, strict=False), 1):
        if np.isinf(yours[2]):
            return "If the stump makes no mistakes, return only this round, with α = 1."
        for name, a, b in zip(("w", "stump", "alpha"), yours, right, strict=True):
            if difference(a, [b], by_machine):
                return f"In round {t}, `{name}` is not right yet."
    if len(rounds) != len(wanted):
        return f"The list needs {len(wanted)} round(s), and yours has {len(rounds)}."
    return None


adaboost = step(
    ours.adaboost,
    _with_rounds,
    sizes=SIZES,
    accept=_rounds_fault,
    special=RUNS | {"rounding puts ε just below 1/2": (*(a.repeat(3, axis=0) for a in XOR), 1)},
    mistakes={
        "Record the example weights from before the update, not after it.": _late_weights,
        "Every round uses the first example weights. Replace `w` by the new ones.": _same_weights,
        "You run one round too many.": lambda X, y, T: ours.adaboost(X, y, T + 1),
    },
    hints=[
        "In each round, call your `best_stump`, `stump_predict` and `update`, in that order.",
        "Test the two special cases before you call `update`, which cannot divide by ε = 0.",
        "Write `alpha, new_w = update(w, wrong)`. Append the round, and then set `w = new_w`.",
    ],
)


@watch(boosting_on, "run", lambda g: [[r.weights, r.wrong, r.alpha] for r in g.rounds])
def watch_adaboost(adaboost: Function) -> Function:
    def run(data: Table, rounds: int) -> Boosted:
        X, y, encoding = np.asarray(data.X), np.asarray(data.y), Encoding.of(data.X, data.names)
        found = []
        for w, (j, threshold, left, right), alpha in adaboost(X, y, rounds):
            stump, w = Stump(j, threshold, int(left), int(right), encoding), np.array(w, float)
            wrong = stump(X) != y
            found.append(BoostingRound(w, stump, wrong, w @ wrong, float(alpha), None))
        if not found:
            raise ValueError("your function returns no rounds")
        return Boosted(tuple(found), "", np.array([-1, 1]), encoding)

    return run


def _new_points(X: Array) -> Array:
    return np.vstack([X, X[:3] + 1.25])


def _votes(rounds: list[ours.Round], X: Array) -> Array:
    return sum((alpha * ours.stump_predict(h, X) for _, h, alpha in rounds), np.zeros(len(X)))


def _clear_points(X: Array, y: Array, T: int) -> Array:
    """Points at which no rounding error can decide the sign of the score."""
    rounds, new = ours.adaboost(X, y, T), _new_points(X)
    return new[np.abs(_votes(rounds, new)) > 1e-9] if rounds else new


def _voter(change: Function, decide: Function = lambda s: np.where(s > 0, 1, -1)) -> Function:
    return lambda X, y, T: lambda new: decide(_votes(change(ours.adaboost(X, y, T)), new))


learn = step(
    ours.learn,
    _with_rounds,
    sizes=SIZES,
    observe=lambda g, X, y, T: g(_clear_points(X, y, T)),
    special=RUNS,
    mistakes={
        "Multiply each stump's answer by its vote weight α.": (
            _voter(lambda rounds: [(w, h, 1) for w, h, _ in rounds])
        ),
        "`g` uses only the last stump. Add the votes of all the stumps.": _voter(lambda r: r[-1:]),
        "`np.sign` gives 0 for a score of 0, and `g` must give −1.": _voter(list, np.sign),
        "A score of 0 must give −1: test `> 0`.": _voter(list, lambda s: np.where(s >= 0, 1, -1)),
        "Pass `T` to your `adaboost`.": lambda X, y, T: ours.learn(X, y),
        "`g` returns the scores. It must return +1 or −1.": _voter(list, np.array),
    },
    hints=[
        "Call your `adaboost` once, outside `g`.",
        "In `g`, start from `np.zeros(len(X_new))`. Loop with `for w, stump, alpha in rounds:`.",
    ],
)


def _numbered(rng: Rng, size: int) -> tuple[Array, Array]:
    return _inputs(rng, size), rng.integers(-5, 10, size)


def _fitter(loss: Function, last: bool = False) -> Function:
    """`regression_stump` with another loss, which is given the errors on each side."""

    def fit(X: Array, r: Array) -> ours.Stump:
        found = []
        for j, threshold in all_splits(X):
            a, b = r[X[:, j] <= threshold], r[X[:, j] > threshold]
            stump = (j, threshold, a.mean(), b.mean())
            found.append((round(loss(a - a.mean(), b - b.mean()), 9), stump))
        return min(found[::-1] if last else found, key=lambda pair: pair[0])[1]

    return fit


regression_stump = step(
    ours.regression_stump,
    _numbered,
    sizes=SIZES,
    accept=_stump_fault(ours.regression_stump, lambda answers, r: np.sum((r - answers) ** 2)),
    special={
        "two splits tie": (X5[:3], np.array([0, 3, 0])),
        "rounding hides a tie": (X5[:3], np.array([0.1, 0.3, 0.5])),
        "equal targets": (X4, np.ones(4)),
        "small targets": (X4, Y4 / 100),
    },
    mistakes={
        "Add the squared errors of all the rows. Do not take a mean on each side.": (
            _fitter(lambda a, b: a.var() + b.var())
        ),
        "Square the errors. Do not use their absolute values.": (
            _fitter(lambda a, b: np.abs(a).sum() + np.abs(b).sum())
        ),
        TIE: _fitter(lambda a, b: a @ a + b @ b, last=True),
    },
    hints=[
        "With `on_left = X[:, j] <= threshold`, the two sides are `r[on_left]` and `r[~on_left]`.",
        "Make the stump first. Its errors are `r - stump_predict(stump, X)`.",
    ],
)


def _booster(start: Function = np.mean, rate: Function = float, add: bool = True) -> Function:
    """`gradient_boost` with one thing changed."""

    def run(X: Array, y: Array, T: int, eta: float) -> list[ours.Stump]:
        y_hat, stumps = start(y), []
        for _ in range(T):
            stumps.append(ours.regression_stump(X, y - y_hat))
            y_hat = (y_hat if add else start(y)) + rate(eta) * ours.stump_predict(stumps[-1], X)
        return stumps

    return run


def _with_rate(rng: Rng, size: int) -> tuple[Array, Array, int, float]:
    return *_numbered(rng, size), int(rng.integers(1, 5)), float(rng.choice([0.1, 0.5, 1]))


SUMS = {"no rounds": (X4, Y4, 0, 0.5), "the example": (X4, Y4, 2, 0.5)}

gradient_boost = step(
    ours.gradient_boost,
    _with_rate,
    sizes=SIZES,
    special=SUMS,
    mistakes={
        "Start every prediction at the mean of `y`, not at 0.": _booster(start=lambda y: 0),
        "Your array of predictions can hold only whole numbers. Make it with `np.full`.": (
            _booster(start=lambda y: np.full_like(y, y.mean()))
        ),
        "Multiply the stump's answers by η before you add them.": _booster(rate=lambda eta: 1),
        "The residuals never change. Update the predictions in each round.": (
            _booster(rate=lambda eta: 0)
        ),
        "Add each stump to the predictions so far, not to the mean.": _booster(add=False),
        "Fit each stump to the residuals, not to `y`.": (
            lambda X, y, T, eta: [ours.regression_stump(X, y)] * T
        ),
        "The residual is the target minus the prediction, not the prediction minus the target.": (
            lambda X, y, T, eta: _booster(rate=lambda eta: -eta)(X, -y, T, eta)
        ),
    },
    hints=[
        "Keep an array `y_hat` of predictions. It starts as `np.full(len(y), y.mean())`.",
        "In each round, call your `regression_stump` on `y - y_hat`, and then update `y_hat`.",
    ],
)


def _sums(start: float, stumps: list[ours.Stump], eta: float, X: Array) -> Array:
    """Row t has the predictions after t stumps."""
    terms = [eta * ours.stump_predict(stump, X) for stump in stumps]
    return np.cumsum([np.full(len(X), float(start)), *terms], axis=0)


@watch(boosted_trees.adding_trees, "boost", lambda run: run.fitted, depth=1)
def watch_gradient_boosting(gradient_boost: Function) -> Function:
    def run(eta: float, depth: int, seed: int) -> boosted_trees.Run:
        x, y = boosted_trees.sample("smooth", seed)
        stumps = gradient_boost(x[:, None], y, boosted_trees.TREES, eta)
        curves, fitted = (
            _sums(y.mean(), stumps, eta, at[:, None]) for at in (boosted_trees.LINE, x)
        )
        loss, leaves = np.sum((y - fitted) ** 2, axis=1), 2 * np.arange(len(curves))
        error = boosted_trees.error_out("smooth", curves)
        return boosted_trees.Run(curves, fitted, loss, leaves, error)

    return run


def _adder(start: Function, rate: Function) -> Function:
    def learn(X: Array, y: Array, T: int, eta: float) -> Callable[[Array], Array]:
        return lambda new: _sums(start(y), ours.gradient_boost(X, y, T, eta), rate(eta), new)[-1]

    return learn


learn_regression = step(
    ours.learn_regression,
    _with_rate,
    sizes=SIZES,
    new_rows=_new_points,
    special=SUMS,
    mistakes={
        "`g` must add the mean of the training targets.": _adder(lambda y: 0, float),
        "`g` must multiply each stump by η, as in training.": _adder(np.mean, lambda eta: 1),
    },
    hints=[
        "Call your `gradient_boost` once, outside `g`.",
        "In `g`, start from `np.full(len(X_new), y.mean())`, and loop over the stumps.",
    ],
)


def penguins() -> tuple[Array, Array, Array]:
    """Bill length and depth in whole mm; +1 for Chinstrap and −1 for Adelie; and mass in grams."""
    birds = datasets.penguins().pick("bill_length_mm", "bill_depth_mm", "body_mass_g").complete()
    birds = birds.rows(birds.column("species") != "Gentoo")
    X = np.asarray(birds.X)
    return X[:, :2].round(), np.where(birds.column("species") == "Chinstrap", 1, -1), X[:, 2]


prediction = Prediction(
    "lab-boosting-wrong-labels",
    "We give the wrong species to every tenth penguin. These penguins start with 10% of the total "
    "example weight. How much of it do they have in round 20 of AdaBoost?",
    {
        "Almost none": "AdaBoost does not know that a label is wrong. It cannot ignore a row.",
        "Still about 10%": "That would need the stumps to fit these rows as well as the others.",
        "More than a third": "The first stumps disagree with them, so their weights grow.",
    },
    answer="More than a third",
    explanation="Run the next cell to measure it with your own `adaboost`.",
)


@exercise
def why_this_result() -> Explanation:
    return Explanation(
        "A penguin with a wrong label lies among penguins with the opposite label. A stump that "
        "is right on those neighbours is wrong on this penguin, and each such mistake increases "
        "its example weight. AdaBoost cannot tell a wrong label from a difficult example. So later "
        "stumps are chosen largely to fit the wrong labels, and they say little about new "
        "penguins. With many rounds or deep trees, this leads to overfitting.",
        [
            "A good stump disagrees with a wrong label, and each mistake increases the weight.",
            "AdaBoost cannot tell a wrong label from a difficult example.",
            "Later stumps are chosen to fit the noise, which does not help on new penguins.",
        ],
    )
