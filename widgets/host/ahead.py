"""Draw frames while the kernel is idle. The browser says which, a few at a time."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable

# A message takes several turns of the event loop to reach its handler. Counting turns, unlike
# sleeping, does not depend on how often the system's clock ticks.
TURNS = 30

_jobs: deque[Callable[[], None]] = deque()  # one queue for all the explorers
_workers: set[asyncio.Task[None]] = set()


class LongSimulation(BaseException):
    """Stops a frame that nobody has asked for yet. An explorer's `except Exception` lets it by."""


def refuse(_: float) -> None:
    raise LongSimulation


def plan(jobs: Iterable[Callable[[], None]]) -> None:
    """Replace the waiting jobs. Cells and requests that arrive during one go before the next."""
    _jobs.clear()
    _jobs.extend(jobs)
    if _jobs and not _workers:
        _workers.add(asyncio.get_running_loop().create_task(_work()))


async def _work() -> None:
    try:
        while _jobs:
            for _ in range(TURNS):
                await asyncio.sleep(0)
            if _jobs:
                _jobs.popleft()()
    finally:
        _workers.clear()
