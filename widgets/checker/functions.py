"""Check a reader's function against `mlcore` on seeded inputs, smallest first."""

import ast
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np

from widgets.checker.compare import by_machine, difference, native
from widgets.checker.verdict import Verdict
from widgets.sheet import Sheet, listing, sheet
from widgets.source import source_of
from widgets.text import code

Function = Callable[..., Any]
PATIENCE = 3.0  # seconds for one call, after which a loop is taken to be endless


class Endless(BaseException):
    """Not an Exception, so that the reader's own `except Exception` cannot swallow it."""


def _is_unwritten(function: Function) -> bool:
    """Whether a `...` still stands in the source, other than as an array index."""
    try:
        nodes = list(ast.walk(ast.parse(source_of(function))))
    except (OSError, TypeError, SyntaxError):
        return False
    indices = {n for node in nodes if isinstance(node, ast.Subscript) for n in ast.walk(node.slice)}
    return any(isinstance(n, ast.Constant) and n.value is ... and n not in indices for n in nodes)


def _run(function: Function, arguments: tuple[Any, ...]) -> Any:
    """Call the function on copies, so that it cannot spoil the inputs, and stop it if it hangs."""
    deadline = time.monotonic() + PATIENCE

    def watch(*_: Any) -> Any:
        if time.monotonic() > deadline:
            raise Endless
        return watch

    arguments, before = deepcopy(arguments), sys.gettrace()
    with warnings.catch_warnings(action="ignore"):  # a NaN is reported as a wrong result instead
        sys.settrace(watch)
        try:
            return function(*arguments)
        finally:
            sys.settrace(before)


def _written(value: Any) -> str:
    def rounded(item: Any) -> Any:
        if isinstance(item, list):
            return [rounded(part) for part in item]
        return float(f"{item:.8g}") if isinstance(item, float) else item

    if callable(value):
        return getattr(value, "__name__", type(value).__name__)
    text = repr(rounded(native(value)))
    text = f"array({text})" if isinstance(value, np.ndarray) else text
    return text if len(text) <= 600 else text[:600] + " …"


def _explain(error: Exception, function: Function) -> Sheet:
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    place = f"in the line {code(own[-1].line)}" if own else "when it was called"
    return sheet(f"Python raised {code(f'{type(error).__name__}: {error}')} {place}.")


@dataclass(frozen=True)
class FunctionKey:
    """The key to a function.

    `reference` gives the right results, from `mlcore`; `solution` is the version shown to the
    reader. `inputs(rng, size)` makes one tuple of arguments, and is tried three times at each size.
    `mistakes` maps what to tell the reader to a function that makes that mistake.
    """

    reference: Function
    solution: Function
    inputs: Callable[[np.random.Generator, int], tuple[Any, ...]]
    mistakes: Mapping[str, Function]
    hints: Sequence[str]
    sizes: Sequence[int] = (2, 3, 5, 8, 20)

    @property
    def working(self) -> Sheet:
        return listing(source_of(self.solution))

    def cases(self) -> Iterator[tuple[Any, ...]]:
        for size in self.sizes:
            for seed in range(3):
                yield self.inputs(np.random.default_rng([size, seed]), size)

    def judge(self, function: Any) -> Verdict:
        if function is ... or function is None or _is_unwritten(function):
            return Verdict("blank", "Not written yet. Replace each `...` and run the cell again.")
        if not callable(function):
            return Verdict("wrong", "Pass the function itself to `check`, without calling it.")
        cases = list(self.cases())
        for arguments in cases:
            try:
                result = _run(function, arguments)
            except Endless:
                why = f"Your function was stopped after {PATIENCE:g} seconds. Does every loop end?"
                return Verdict("wrong", why, self._case(arguments))
            except Exception as error:
                detail = sheet(_explain(error, function), self._case(arguments))
                return Verdict("wrong", "Your function stopped with an error.", detail)
            wanted = self.reference(*deepcopy(arguments))
            if where := difference(result, wanted, by_machine):
                forgot = result is None and "Your function returns nothing. Is `return` missing?"
                why = forgot or self._named_mistake(function, cases) or where
                return Verdict("wrong", why, self._case(arguments, yours=result, expected=wanted))
        return Verdict("right", f"Correct on all {len(cases)} test inputs.")

    def _named_mistake(self, function: Function, cases: list[tuple[Any, ...]]) -> str | None:
        def agrees(slip: Function) -> bool:
            try:
                return not any(
                    difference(_run(function, case), _run(slip, case), by_machine) for case in cases
                )
            except (Exception, Endless):
                return False

        return next((why for why, slip in self.mistakes.items() if agrees(slip)), None)

    def _case(self, arguments: tuple[Any, ...], **results: Any) -> Sheet:
        named = [
            *zip(signature(self.solution).parameters, arguments, strict=False),
            *results.items(),
        ]
        lines = "\n".join(f"{name} = {_written(value)}" for name, value in named)
        return sheet("The smallest test input that fails:", listing(lines))
