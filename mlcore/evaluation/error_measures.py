"""Error measures. Each is `error(predicted, y)`: the mean of a pointwise error."""

from collections.abc import Callable, Sequence

import numpy as np

from mlcore.inputs import Array, Data, Result, finite, labels, real, signs, targets, within

IN_FULL = {"y": "yes", "n": "no", "t": "true", "f": "false"}


def _differ_in_spelling(predicted: Array, y: Array) -> bool:
    """Whether every answer is wrong only because the labels are written in two ways."""
    if len(y) == 1 or not set(predicted.tolist()).isdisjoint(y.tolist()):
        return False
    said, true = ({str(v).strip(" \t.。,;'\"").casefold() for v in side} for side in (predicted, y))
    initials = len(said) == len(true) > 1 and {word[:1] for word in said | true} in (said, true)
    said, true = ({IN_FULL.get(word, word) for word in side} for side in (said, true))
    return initials or said <= true or true <= said


def _label_pair(predicted: Data, y: Data) -> tuple[Array, Array]:
    y = labels(y)
    predicted = labels(predicted, len(y), "predicted")
    text = [side.dtype.kind not in "biuf" for side in (predicted, y)]
    if any(text) and (not all(text) or _differ_in_spelling(predicted, y)):
        raise ValueError(
            f"no label is shared: predicted has labels like {predicted.item(0)!r} and y like "
            f"{y.item(0)!r}; both need to be text with the same spelling, or both numbers"
        )
    return predicted, y


def _residuals(predicted: Data, y: Data) -> Array:
    y = targets(y)
    return targets(predicted, len(y), "predicted") - y


def zero_one_error(predicted: Data, y: Data) -> float:
    """The fraction of wrong labels. The best guess under it is the most probable label."""
    predicted, y = _label_pair(predicted, y)
    return float(np.mean(predicted != y))


def squared_error(predicted: Data, y: Data) -> float:
    """The mean of (predicted - y)². The best guess under it is the mean."""
    return float(np.mean(_residuals(predicted, y) ** 2))


def absolute_error(predicted: Data, y: Data) -> float:
    """The mean of |predicted - y|. The best guess under it is the median."""
    return float(np.mean(np.abs(_residuals(predicted, y))))


def best_hypothesis(H: Sequence[Callable[..., Data]], X: Data, y: Data) -> Callable[..., Data]:
    """Try every hypothesis on the data, and return the first that makes the fewest mistakes."""
    if len(H) == 0:
        raise ValueError("H is empty; it needs at least one hypothesis")
    return min(H, key=lambda h: zero_one_error(h(X), y))


class Confusion(Result, eq=True):
    """How often each outcome occurred. To accept is to predict the label that stands for +1."""

    true_accepts: int
    false_accepts: int
    false_rejects: int
    true_rejects: int


def confusion(predicted: Data, y: Data) -> Confusion:
    """Count the four outcomes of a two-label prediction."""
    both, _ = signs(np.concatenate(_label_pair(predicted, y)))
    said, truth = np.split(both > 0, 2)
    outcomes = said & truth, said & ~truth, ~said & truth, ~said & ~truth
    return Confusion(*(int(outcome.sum()) for outcome in outcomes))


def checked_costs(false_accept: float, false_reject: float) -> tuple[float, float]:
    costs = real("false_accept", false_accept, 0), real("false_reject", false_reject, 0)
    if not any(costs):
        raise ValueError("false_accept and false_reject are both 0; one needs to be positive")
    return costs


def weighted_error(
    predicted: Data, y: Data, *, false_accept: float = 1.0, false_reject: float = 1.0
) -> float:
    """The total cost of the mistakes, divided by the number of rows N."""
    false_accept, false_reject = checked_costs(false_accept, false_reject)
    counts = confusion(predicted, y)
    total = false_accept * counts.false_accepts + false_reject * counts.false_rejects
    return total / len(y)


def cost_threshold(*, false_accept: float = 1.0, false_reject: float = 1.0) -> float:
    """The best rule accepts x when P(+1 | x) is above this threshold."""
    false_accept, false_reject = checked_costs(false_accept, false_reject)
    return false_accept / (false_accept + false_reject)


def expected_cost(
    p: Data, threshold: float, *, false_accept: float = 1.0, false_reject: float = 1.0
) -> float:
    """The mean cost of accepting when p > threshold, where p holds P(+1 | x) for each x."""
    false_accept, false_reject = checked_costs(false_accept, false_reject)
    p = within(targets(p, name="p"), "a value of p", 0, 1)
    accept = p > real("threshold", threshold, 0, 1)
    return float(np.mean(np.where(accept, false_accept * (1 - p), false_reject * p)))


class MarginLosses(Result):
    zero_one: Array  # a margin of 0 counts as a mistake
    squared: Array
    cross_entropy: Array
    scaled_cross_entropy: Array  # in base 2, which makes it an upper bound on zero_one


def margin_losses(ys: Data) -> MarginLosses:
    """Each loss at the margins ys, where y is -1 or +1 and s = wᵀx is the score."""
    ys = finite(ys, "ys")
    logistic = np.logaddexp(0, -ys)
    return MarginLosses((ys <= 0) * 1.0, (ys - 1) ** 2, logistic, logistic / np.log(2))
