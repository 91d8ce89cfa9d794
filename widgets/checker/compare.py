"""Compare an answer with the key: numbers, words, and lists or dictionaries of them."""

import math
from collections.abc import Callable, Mapping, Set
from numbers import Integral, Real
from typing import Any

import numpy as np

from widgets.checker import typed

Close = Callable[[float, Any], bool]  # (given, wanted)


def by_hand(slack: float | None = None, times: float = 1) -> Close:
    """As near as pencil work gets: within `slack`, if that is stated.

    Otherwise an int must be exact, and a float may be off by 6% but no more than 0.015, or by 1%
    once that is more. This allows for two decimals, or two figures of a small number.
    """

    def close(given: float, wanted: Any) -> bool:
        size = abs(wanted)
        if slack is not None:
            room = slack
        elif isinstance(wanted, Integral):
            room = 0
        else:
            room = max(min(0.06 * size, 0.015), 0.01 * size)
        return (
            math.isclose(given, wanted, abs_tol=times * room + 1e-12)
            if size < math.inf
            else given == wanted
        )

    return close


def by_machine(given: float, wanted: Any) -> bool:
    both_nan = math.isnan(given) and math.isnan(wanted)
    return both_nan or math.isclose(given, wanted, rel_tol=1e-6, abs_tol=1e-9)


def native(value: Any) -> Any:
    """Arrays, tuples and numpy numbers as plain lists and numbers."""
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: native(item) for key, item in value.items()}
    return [native(item) for item in value] if isinstance(value, list | tuple | range) else value


def _word(value: Any) -> str:
    return " ".join(str(value).casefold().replace("_", " ").replace("−", "-").split())


def difference(given: Any, wanted: Any, close: Close, where: str = "") -> str | None:
    """None if the two agree. Otherwise a sentence on where they part, which gives no value away."""
    given, wanted = native(given), native(wanted)
    subject = f"Entry {where}" if where else "The answer"
    if isinstance(wanted, dict):
        if not isinstance(given, dict) or set(given) != set(wanted):
            return f"{subject} needs to be a dictionary with the keys {list(wanted)}."
        pairs = [(f"{where}[{key!r}]", given[key], item) for key, item in wanted.items()]
    elif isinstance(wanted, list):
        if not isinstance(given, list) or len(given) != len(wanted):
            return f"{subject} needs to be a list of {len(wanted)} entries."
        pairs = [(f"{where}[{i}]", given[i], item) for i, item in enumerate(wanted)]
    else:
        return _scalar_difference(given, wanted, close, subject)
    found = (difference(mine, right, close, place) for place, mine, right in pairs)
    return next(filter(None, found), None)


def _scalar_difference(given: Any, wanted: Any, close: Close, subject: str) -> str | None:
    if isinstance(wanted, Set):
        if not isinstance(given, Set | list):
            return f"{subject} needs to be a set or a list."
        same = {_word(native(v)) for v in given} == {_word(native(v)) for v in wanted}
    elif isinstance(wanted, Real) and not isinstance(wanted, bool):
        if isinstance(given, str):
            try:
                given = typed.number(given, near=float(wanted))
            except ValueError as error:
                return f"{subject} cannot be read: {error}."
        if not isinstance(given, Real):
            return f"{subject} needs to be one number, and is a {type(given).__name__}."
        same = close(float(given), wanted)
        if (
            same
            and isinstance(wanted, Integral)
            and not by_machine(float(given), round(float(given)))
        ):
            return f"{subject} needs to be a whole number."
    else:
        same = _word(given) == _word(wanted) or (isinstance(wanted, bool) and given == wanted)
    return None if same else f"{subject} is not right yet."


def diagnose(
    given: Any, answer: Any, mistakes: Mapping[str, Any], slack: float | None
) -> str | None:
    """None for a right answer by hand; otherwise the likeliest reason that it is wrong."""
    where = difference(given, answer, by_hand(slack))
    if where is None:
        return None
    named = [why for why, v in mistakes.items() if not difference(given, v, by_hand(slack))]
    if named:
        return " Or: ".join(named)
    if not difference(given, answer, by_hand(slack, times=3)):
        return f"{where} It is close: keep more digits as you go."
    return where


def told_apart(answer: Any, mistakes: Mapping[str, Any], slack: float | None) -> bool:
    """Whether every mistake stays wrong however it is rounded."""
    return all(difference(v, answer, by_hand(slack, times=2)) for v in mistakes.values())
