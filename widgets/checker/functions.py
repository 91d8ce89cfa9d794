"""Check a reader's function against `mlcore` on seeded inputs, smallest first."""

import ast
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np

from widgets.checker import guard
from widgets.checker.compare import TooLarge, difference, native
from widgets.checker.precision import by_machine
from widgets.checker.verdict import Verdict
from widgets.sheet import Sheet, listing, sheet
from widgets.source import ready_to_paste, source_of
from widgets.text import code

Function = Callable[..., Any]
TRIES = 5  # test inputs of each size


def is_unwritten(function: Function) -> bool:
    """Whether a `...` still stands in the source, other than as an array index."""
    try:
        nodes = list(ast.walk(ast.parse(source_of(function))))
    except (OSError, TypeError, SyntaxError):
        return False
    indices = {n for node in nodes if isinstance(node, ast.Subscript) for n in ast.walk(node.slice)}
    return any(isinstance(n, ast.Constant) and n.value is ... and n not in indices for n in nodes)


def _written(value: Any) -> str:
    def rounded(item: Any) -> Any:
        if isinstance(item, list):
            return [rounded(part) for part in item]
        if isinstance(item, dict):
            return {key: rounded(part) for key, part in item.items()}
        return float(f"{item:.8g}") if isinstance(item, float) else item

    if callable(value):
        return getattr(value, "__name__", type(value).__name__)
    text = repr(rounded(native(value)))
    text = text.replace("], [", "],\n    [") if len(text) > 60 else text  # a row on each line
    text = f"array({text})" if isinstance(value, np.ndarray) else text
    return text if len(text) <= 600 else text[:600] + " …"


def explain(error: BaseException, function: Function) -> Sheet:
    home = getattr(function, "__globals__", None)
    frames = zip(
        traceback.walk_tb(error.__traceback__),
        traceback.extract_tb(error.__traceback__),
        strict=True,
    )
    own = [summary.line for (frame, _), summary in frames if frame.f_globals is home]
    place = f"in the line {code(own[-1])}" if own and own[-1] else "when it was called"
    try:
        native(error.args)
    except TooLarge:
        error.args = ()
    return sheet(f"Python raised {code(f'{type(error).__name__}: {error}'[:300])} {place}.")


def _alike(yours: guard.Outcome, slip: guard.Outcome) -> bool:
    if yours.error or slip.error:
        return type(yours.error) is type(slip.error)
    try:
        return not difference(yours.result, [slip.result], by_machine)
    except TooLarge:
        return False


@dataclass(frozen=True)
class FunctionKey:
    """The key to a function.

    `reference` gives the right results, from `mlcore`; `solution` is the version shown to the
    reader. `inputs(rng, size)` makes one tuple of arguments, and must vary every one of them.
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
        return listing(ready_to_paste(self.solution))

    def cases(self) -> Iterator[tuple[Any, ...]]:
        for size in self.sizes:
            for seed in range(TRIES):
                yield self.inputs(np.random.default_rng([size, seed]), size)

    def judge(self, function: Any) -> Verdict:
        if function is ... or function is None or is_unwritten(function):
            return Verdict("blank", "Not written yet. Replace each `...` and run the cell again.")
        if not callable(function):
            return Verdict("wrong", "Pass the function itself to `check`, without calling it.")
        cases = list(self.cases())
        for arguments in cases:
            outcome = self.run(function, arguments)
            if outcome.error or self.fault(outcome.result, arguments):
                return self.explained(function, outcome, arguments)
        return Verdict("right", f"Correct on all {len(cases)} test inputs.")

    def run(self, function: Function, arguments: tuple[Any, ...]) -> guard.Outcome:
        return guard.call(function, arguments)

    def expected(self, arguments: tuple[Any, ...]) -> Any:
        return self.reference(*deepcopy(arguments))

    def named(self, arguments: tuple[Any, ...]) -> dict[str, Any]:
        """What the reader needs in order to repeat a test."""
        return dict(zip(signature(self.solution).parameters, arguments, strict=False))

    def fault(self, result: Any, arguments: tuple[Any, ...]) -> str | None:
        """What is wrong with a result, if anything is."""
        try:
            return difference(result, [self.expected(arguments)], by_machine)
        except TooLarge as error:
            return str(error)

    def explained(
        self, function: Function, outcome: guard.Outcome, arguments: tuple[Any, ...]
    ) -> Verdict:
        """The verdict on a call that failed."""

        def wrong(why: str, before: Sheet | str = "", **results: Any) -> Verdict:
            named = (self.named(arguments) | results).items()
            case = listing("\n".join(f"{name} = {_written(value)}" for name, value in named))
            printed = outcome.printed and sheet("Your function printed:", listing(outcome.printed))
            detail = sheet(before, "The smallest test input that fails:", case, printed)
            return Verdict("wrong", why, detail)

        if outcome.still_running:
            return wrong(
                "Your function did not finish, and could not be stopped. Choose Kernel, Restart "
                "Kernel. Then check that every loop ends, and that no `except:` hides errors."
            )
        if isinstance(outcome.error, guard.Endless):
            seconds = f"{guard.PATIENCE:g} seconds"
            return wrong(f"Your function was stopped after {seconds}. Does every loop end?")
        if outcome.error:
            return wrong("Your function stopped with an error.", explain(outcome.error, function))
        wanted = self.expected(arguments)
        try:
            native(outcome.result)
        except TooLarge as error:
            return wrong(str(error), expected=wanted)
        why = self._named_mistake(function)
        results = map(self.expected, self.cases())  # for some functions, None is an answer
        if not why and outcome.result is None and all(result is not None for result in results):
            why = "Your function returns nothing. Is `return` missing?"
        why = why or self.fault(outcome.result, arguments) or ""
        return wrong(why, yours=outcome.result, expected=wanted)

    def _named_mistake(self, function: Function) -> str | None:
        """The first mistake that gives the function's result on every test input."""
        suspects = dict(self.mistakes)
        for case in self.cases():
            yours = self.run(function, case)
            for why, slip in list(suspects.items()):
                if not _alike(yours, self.run(slip, case)):
                    del suspects[why]
            if not suspects:
                return None
        return next(iter(suspects))
