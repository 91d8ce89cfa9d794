"""Compare an answer with the key: numbers, words, and lists or dictionaries of them."""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial
from numbers import Integral, Real
from typing import Any

import numpy as np

from widgets.checker import typed
from widgets.checker.precision import RULE, by_hand, roughly, rounded, within

Close = Callable[[float, Any], bool]  # (given, wanted)
MOST_ENTRIES, DEEPEST, LARGEST = 100_000, 30, 1e300


class TooLarge(ValueError):
    """An answer that could not be compared or printed in reasonable time."""


def native(value: Any) -> Any:
    """Arrays, tuples and numpy numbers as plain lists and numbers."""
    entries = 0

    def plain(value: Any, depth: int) -> Any:
        nonlocal entries
        if hasattr(value, "to_numpy"):
            value = value.to_numpy()
        entries += 1
        size = value.size if isinstance(value, np.ndarray) else 0
        if entries + size > MOST_ENTRIES or depth > DEEPEST:
            raise TooLarge("The answer has far too many entries.")
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        if isinstance(value, Real) and not isinstance(value, float) and abs(value) > LARGEST:  # type: ignore[operator]
            raise TooLarge("The answer holds a number that is far too large: over 10³⁰⁰.")
        if isinstance(value, Mapping):
            return {key: plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple | range | Set):
            items = [plain(item, depth + 1) for item in value]
            return value if isinstance(value, Set) else items
        return value

    return plain(value, 0)


def leaves(value: Any) -> list[Any]:
    """Every single number or word in a native value."""
    if isinstance(value, dict | list | Set):
        items = value.values() if isinstance(value, dict) else value
        return [leaf for item in items for leaf in leaves(item)]
    return [value]


def may_need_rounding(answer: Any) -> bool:
    return any(isinstance(leaf, float) for leaf in leaves(native(answer)))


def _word(value: Any) -> str:
    return " ".join(str(value).casefold().replace("_", " ").replace("−", "-").split())


def _ordinal(n: int) -> str:
    ending = "th" if 11 <= n % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return f"{n}{ending}"


def difference(given: Any, options: Sequence[Any], close: Close) -> str | None:
    """None if each entry agrees with one of the options, which all have one shape.

    Otherwise a sentence on the first entry that does not, which gives no value away.
    """
    return _difference(native(given), [native(option) for option in options], close, "")


def _difference(given: Any, options: list[Any], close: Close, where: str) -> str | None:
    wanted, subject = options[0], f"The {where or 'answer'}"
    names: dict[Any, str]
    if isinstance(wanted, dict):
        if not isinstance(given, dict) or set(given) != set(wanted):
            return f"{subject} needs to be a dictionary with the keys {list(wanted)}."
        names = {key: f"entry {key!r}" for key in wanted}
    elif isinstance(wanted, list):
        if not isinstance(given, list):
            return f"{subject} needs to be a list."
        if len(given) != len(wanted):
            return f"{subject} has too {'few' if len(given) < len(wanted) else 'many'} entries."
        part = "row" if all(isinstance(entry, list) for entry in wanted) else "entry"
        names = {i: f"{_ordinal(i + 1)} {part}" for i in range(len(wanted))}
    else:
        return _scalar_difference(given, options, close, subject)
    for key, name in names.items():
        place = f"{name} of the {where}" if where else name
        if found := _difference(given[key], [option[key] for option in options], close, place):
            return found
    return None


def _scalar_difference(given: Any, options: list[Any], close: Close, subject: str) -> str | None:
    wanted = options[0]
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
        x = given if isinstance(given, float) else float(given)
        same = any(close(x, option) for option in options)
        if not same and isinstance(wanted, Integral) and not x.is_integer():
            return f"{subject} needs to be a whole number."
    else:
        same = _word(given) == _word(wanted) or (isinstance(wanted, bool) and given == wanted)
    return None if same else f"{subject} is not right yet."


def diagnose(
    given: Any, options: Sequence[Any], mistakes: Mapping[str, Any], close: Close = by_hand
) -> str | None:
    """None for a right answer by hand; otherwise the likeliest reason that it is wrong."""

    def named(close: Close) -> str:
        found = (why for why, slip in mistakes.items() if not difference(given, [slip], close))
        return " Or: ".join(found)

    where = difference(given, options, close)
    if where is None:
        return None
    if why := named(close):
        return why
    if not difference(given, options, roughly):
        return f"{where} It is near: check your method, and keep more digits while you work. {RULE}"
    return named(roughly) or where


def told_apart(options: Sequence[Any], mistakes: Mapping[str, Any]) -> bool:
    """Whether every mistake stays wrong, with room for the rounding of earlier steps."""
    near = partial(within, halves=4)
    slips = [native(slip) for slip in mistakes.values()]
    return all(difference(slip, options, near) for slip in slips + rounded(slips))
