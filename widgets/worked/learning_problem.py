"""Six loans, three rules, and the errors of each rule on the data and on the whole population."""

from collections.abc import Callable
from itertools import product

import numpy as np

from mlcore import Table, sign, zero_one_error
from mlcore.inputs import Array
from widgets.sheet import Sheet, sheet, table
from widgets.text import E_IN, E_OUT, num, signed

Rule = Callable[[Array], Array]

RULES: dict[str, Rule] = {
    "h₁: approve everyone": lambda X: np.ones(len(X), dtype=int),
    "h₂: debt at most 2": lambda X: sign(2.5 - X[:, 1]),
    "h₃: income at least 4": lambda X: sign(X[:, 0] - 3.5),
}


def repays(X: Array) -> Array:
    """The target: income exceeds debt."""
    return sign(X[:, 0] - X[:, 1])


def six_loans() -> Table:
    X = np.array([[4, 1], [2, 3], [5, 3], [1, 2], [4, 2], [3, 5]])
    return Table.of(X, repays(X), names=["income", "debt"])


def memoriser(X: Array, y: Array) -> Rule:
    """Repeat the label of an input seen before, and answer +1 to any other."""
    seen = dict(zip(map(tuple, X.tolist()), y, strict=True))
    return lambda new: np.array([seen.get(tuple(x), 1) for x in new.tolist()])


def counted_error(predicted: Array, y: Array) -> str:
    """An error with its count: 2/6 = 0.33."""
    error = zero_one_error(predicted, y)
    return f"{round(error * len(y))}/{len(y)} = {num(error, 2)}"


def _marked(predicted: Array, y: Array) -> list[str]:
    return [signed(p) + (" ✗" if p != label else "") for p, label in zip(predicted, y, strict=True)]


def rules_on_data() -> Sheet:
    """Each rule's prediction for each loan, and its training error."""
    data = six_loans()
    y = repays(data.X)
    answers = [_marked(h(data.X), y) for h in RULES.values()]
    rows = zip(data.ids, *data.X.T, map(signed, y), *answers, strict=True)
    errors = [counted_error(h(data.X), y) for h in RULES.values()]
    return table(
        ["row", *data.names, "y", *RULES], [*rows, [E_IN, "", "", "", *errors]], mark=[len(y)]
    )


def rules_on_everyone() -> Sheet:
    """Where h₃ is wrong among all 25 applicants, and both errors of every rule."""
    X, levels = six_loans().X, range(1, 6)
    everyone = np.array(list(product(levels, levels)))
    truth, rules = repays(everyone), {**RULES, "the memoriser": memoriser(X, repays(X))}
    grid = np.reshape(_marked(RULES["h₃: income at least 4"](everyone), truth), (5, 5)).T
    return sheet(
        table(
            ["", *(f"income {i}" for i in levels)],
            [[f"debt {j}", *grid[j - 1].tolist()] for j in reversed(levels)],
            title="The predictions of g = h₃, with ✗ at each mistake",
        ),
        table(
            ["rule", E_IN, E_OUT],
            [
                [k, counted_error(h(X), repays(X)), counted_error(h(everyone), truth)]
                for k, h in rules.items()
            ],
        ),
    )
