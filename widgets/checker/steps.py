"""Check one step of a lab: a whole function, written from its docstring, on every test case."""

import dis
import inspect
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from widgets.checker import guard
from widgets.checker.compare import native
from widgets.checker.functions import TRIES, Function, FunctionKey, explain, is_unwritten
from widgets.checker.verdict import Verdict
from widgets.sheet import Sheet, listing, sheet, table
from widgets.source import ready_to_paste

LIBRARIES = ("mlcore", "sklearn")  # they have the algorithms that a lab asks for


def _loaded(code: CodeType) -> Iterator[tuple[str, str]]:
    """The globals and modules that this code loads, with the instruction that loads each."""
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "IMPORT_NAME"):
            yield instruction.opname, instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _loaded(instruction.argval)


def _home(thing: Any) -> str:
    name = thing.__name__ if inspect.ismodule(thing) else getattr(thing, "__module__", "")
    return str(name).partition(".")[0]


def obstacle(function: Any) -> Verdict | None:
    """Why it cannot be checked: it, or a function that it calls, is empty or from a library."""
    if not callable(function):
        return Verdict("wrong", "Pass the function itself, without calling it.")
    waiting, seen = [function], set()
    for thing in waiting:
        thing = getattr(thing, "func", thing)  # inside a `partial`
        homes = [_home(thing)]
        if inspect.isfunction(thing) and thing not in seen and homes[0] != "widgets":
            seen.add(thing)
            if is_unwritten(thing):
                todo = "Write its body in place of `...`, and run its cell."
                return Verdict("blank", f"`{thing.__name__}` is not written yet. {todo}")
            waiting += inspect.getclosurevars(thing).nonlocals.values()
            for instruction, name in _loaded(thing.__code__):
                if instruction == "IMPORT_NAME":
                    homes.append(name.partition(".")[0])
                elif homes[0] not in LIBRARIES:
                    waiting.append(thing.__globals__.get(name))
        if used := [home for home in homes if home in LIBRARIES]:
            rule = "In a lab, use only Python, numpy and your own functions."
            return Verdict("wrong", f"Your function uses `{used[0]}`. {rule}")
    return None


@dataclass(frozen=True)
class StepKey(FunctionKey):
    """`special` has hand-made arguments, each under words that say what it tests.

    `observe(result, *arguments)` turns a result into what is compared, such as a returned g into
    its predictions. Where several answers are right, `accept(observed, *arguments)` replaces the
    comparison: it gives None, or a sentence on what is wrong. `unchanged` names an argument that
    a later step still needs after the call. `needs_array` refuses a list, on which a later step
    would fail. A learner may give `new_rows(X)` in place of `observe`: its g is compared on those
    rows, and a failed test shows them.

    `properties` test what no single result shows, such as the use of a seed. Each is given the
    function, once that passes every case, and answers as `accept` does.
    """

    special: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    observe: Callable[..., Any] = lambda result, *_: result
    accept: Callable[..., str | None] | None = None
    unchanged: str = ""
    needs_array: bool = False
    new_rows: Callable[[Any], Any] | None = None
    properties: Mapping[str, Callable[[Function], str | None]] = field(default_factory=dict)

    @property
    def working(self) -> Sheet:
        return listing(ready_to_paste(self.solution, given=self.solution.__module__))

    def groups(self) -> dict[str, list[tuple[Any, ...]]]:
        drawn = list(super().cases())
        return {words: [arguments] for words, arguments in self.special.items()} | {
            f"{TRIES} random inputs of size {size}": drawn[i * TRIES : (i + 1) * TRIES]
            for i, size in enumerate(self.sizes)
        }

    def cases(self) -> Iterator[tuple[Any, ...]]:
        return (arguments for group in self.groups().values() for arguments in group)

    def named(self, arguments: tuple[Any, ...]) -> dict[str, Any]:
        new = {"X_new": self.new_rows(arguments[0])} if self.new_rows else {}
        return super().named(arguments) | new

    def _observed(self, result: Any, *arguments: Any) -> Any:
        if self.new_rows:
            return result(self.new_rows(arguments[0]))
        return self.observe(result, *arguments)

    def run(self, function: Function, arguments: tuple[Any, ...]) -> guard.Outcome:
        def observed(*given: Any) -> Any:
            return self._observed(function(*deepcopy(given)), *given)

        return guard.call(observed, arguments)

    def expected(self, arguments: tuple[Any, ...]) -> Any:
        return self._observed(super().expected(arguments), *arguments)

    def fault(self, result: Any, arguments: tuple[Any, ...]) -> str | None:
        if self.needs_array and isinstance(result, list | tuple):
            return "Return an array, because a later step needs one. `np.array(…)` makes one."
        if self.accept is None:
            return super().fault(result, arguments)
        try:
            return self.accept(result, *deepcopy(arguments))
        except (TypeError, ValueError, LookupError, AttributeError):
            return "The result does not have the form that the docstring describes."

    def judge(self, function: Any) -> Verdict:
        if function is self.solution:
            return Verdict("unmarked", "You borrowed this step. You can write your own later.")
        if found := obstacle(function):
            return found
        rows, failures, hung = [], [], False
        for words, group in self.groups().items():
            mark = "not tried" if hung else "✓"
            for arguments in [] if hung else group:
                outcome = self.run(function, arguments)
                if outcome.error or self.fault(outcome.result, arguments):
                    failures.append((outcome, arguments))
                    mark, hung = "✗", isinstance(outcome.error, guard.Endless)
                    break
            rows.append([words, mark])
        if not failures and self.unchanged and self._changes_its_argument(function):
            why = f"Your results are right, but your function changes `{self.unchanged}`."
            return Verdict("wrong", f"{why} A later step still needs it, so work on a copy.")
        if not failures:
            return self._judge_properties(function, rows)
        report = table(["test", "result"], rows)
        smallest = min(failures, key=lambda failure: len(repr(failure[1])))
        if smallest[0].error and not hung and self._forgets_g(function, smallest[1]):
            return Verdict("wrong", "Return the function `g` itself: end with `return g`.", report)
        verdict = self.explained(function, *smallest)
        return Verdict("wrong", verdict.message, sheet(report, verdict.detail))

    def _changes_its_argument(self, function: Function) -> bool:
        place = list(inspect.signature(self.solution).parameters).index(self.unchanged)

        def changes(*given: Any) -> bool:
            before = native(given[place])
            function(*given)
            return bool(native(given[place]) != before)

        return any(guard.call(changes, arguments).result for arguments in self.cases())

    def _judge_properties(self, function: Function, rows: list[list[str]]) -> Verdict:
        """The verdict on a function that has passed the tests in `rows`."""
        for words, test in self.properties.items():
            outcome = guard.call(test, [function])
            if outcome.error or outcome.result:
                report = table(["test", "result"], [*rows, [words, "✗"]])
                why = outcome.result or "Your function did not finish the last test in the table."
                error = explain(outcome.error, function) if outcome.error else ""
                return Verdict("wrong", why, sheet(report, error))
            rows = [*rows, [words, "✓"]]
        return Verdict("right", "Correct on every test.", table(["test", "result"], rows))

    def _forgets_g(self, function: Function, arguments: tuple[Any, ...]) -> bool:
        """Whether the function runs, but returns something else where a function is wanted."""
        theirs = guard.call(function, deepcopy(arguments))
        wanted = self.solution(*deepcopy(arguments))
        return callable(wanted) and not theirs.error and not callable(theirs.result)
