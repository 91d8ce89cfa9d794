"""Call a student's function, which may loop or print without end."""

import ctypes
import io
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from threading import Thread
from typing import Any

PATIENCE = 3.0  # seconds for one call, after which a loop is taken to be endless
MOST_PRINTED = 2000  # characters


class Endless(BaseException):
    """Not an Exception, so that the student's own `except Exception` cannot swallow it."""


class _Capped(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED + 1 - self.tell()])
        return len(text)


@dataclass
class Outcome:
    result: Any = None
    error: BaseException | None = None
    printed: str = ""
    still_running: bool = False


def _stop(thread: Thread) -> None:
    """Raise `Endless` in the thread: more than once, since a bare `except:` swallows it.

    A signal would not work on Windows, and a trace function misses a loop that has only one line.
    """
    for _ in range(20):
        if thread.ident is None or not thread.is_alive():
            return
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident), ctypes.py_object(Endless)
        )
        thread.join(0.05)


def call(function: Callable[..., Any], arguments: Sequence[Any]) -> Outcome:
    """Call the function on copies, so that it cannot spoil the inputs."""
    outcome, copies, printed = Outcome(), deepcopy(arguments), _Capped()

    def work() -> None:
        try:
            outcome.result = function(*copies)
        except BaseException as error:  # `exit()` and `Endless` too
            outcome.error = error

    thread = Thread(target=work, daemon=True)
    # A NaN is reported as a wrong result, so numpy's warning is not needed.
    with (
        warnings.catch_warnings(action="ignore"),
        redirect_stdout(printed),
        redirect_stderr(printed),
    ):
        thread.start()
        try:
            thread.join(PATIENCE)
        finally:
            endless = thread.is_alive()
            _stop(thread)
    text = printed.getvalue()
    text = text if len(text) <= MOST_PRINTED else text[:MOST_PRINTED] + " …"
    return Outcome(outcome.result, Endless() if endless else outcome.error, text, thread.is_alive())
