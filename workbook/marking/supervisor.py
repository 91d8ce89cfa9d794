"""Watch a notebook's process. If a cell hangs, crashes or fills the memory, rerun without it."""

import multiprocessing
import shutil
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from widgets.course import Lab, Lecture
from workbook.marking.rerun import rerun

RETRIES = 8
LARGEST_FILE = 50e6  # bytes of a student's own data that is copied beside the notebook
# A fork server loads the libraries once. Windows has none, and loads them for each notebook.
FORKS = "forkserver" in multiprocessing.get_all_start_methods()
CONTEXT: Any = multiprocessing.get_context("forkserver" if FORKS else "spawn")
CONTEXT.set_forkserver_preload(["workbook.marking.rerun"])


@dataclass(frozen=True)
class Limits:
    seconds: float = 60  # for one cell
    megabytes: float = 2000


@dataclass
class Results:
    answers: dict[str, tuple[str, str]] = field(default_factory=dict)  # the status, and HTML
    faults: dict[int, str] = field(default_factory=dict)  # by the position of the code cell


def _family(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    return []


def _megabytes(pid: int) -> float:
    with suppress(psutil.Error):
        return sum(process.memory_info().rss for process in _family(pid)) / 1e6
    return 0


def _listen(pid: int, pipe: Any, limits: Limits, results: Results) -> tuple[int, str] | None:
    """Collect the results. If the run cannot finish, give the cell that stopped it, and why."""
    cell, deadline = -1, time.monotonic() + max(limits.seconds, 120)  # to start, on a busy machine
    while time.monotonic() < deadline:
        try:
            message = pipe.recv() if pipe.poll(0.1) else None
        except (EOFError, OSError):
            return cell, "It crashed Python."
        match message:
            case ("cell", cell):
                deadline = time.monotonic() + limits.seconds
            case ("answer", name, status, feedback):
                if status != "blank" or name not in results.answers:  # the last real answer counts
                    results.answers[name] = status, feedback
            case ("error", words):
                results.faults[cell] = f"It raised {words}"
            case ("end",):
                return None
            case None if _megabytes(pid) > limits.megabytes:
                return cell, f"It was stopped for using over {limits.megabytes:g} MB of memory."
    return cell, f"It was stopped after {limits.seconds:g} seconds."


def run_notebook(
    unit: Lecture | Lab, sources: Sequence[str], files: Sequence[Path], limits: Limits
) -> Results:
    """`files` are copied to the scratch folder that it runs in."""
    left_out: dict[int, str] = {}
    for _ in range(RETRIES):
        results = Results()
        runnable = ["" if n in left_out else source for n, source in enumerate(sources)]
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            for path in files:
                if path.stat().st_size <= LARGEST_FILE:
                    shutil.copy(path, scratch)
            pipe, theirs = CONTEXT.Pipe(duplex=False)
            process = CONTEXT.Process(target=rerun, args=(unit, runnable, scratch, theirs))
            process.start()
            theirs.close()
            try:
                stopped = _listen(process.pid, pipe, limits, results)
            finally:
                for member in _family(process.pid) if process.is_alive() else ():
                    with suppress(psutil.Error):
                        member.kill()
                process.join()
                pipe.close()
        if stopped is None:
            break
        left_out[stopped[0]] = stopped[1]
    results.faults |= left_out
    return results
