import time
from contextlib import contextmanager
from statistics import median


def race(*rivals, seconds=1.0, least=3):
    """Run the rivals in turn, at least `least` times. Give their median times and last results."""
    times, began = [[] for _ in rivals], time.perf_counter()
    while len(times[0]) < least or time.perf_counter() - began < seconds:
        results = []
        for rival, taken in zip(rivals, times, strict=True):
            start = time.perf_counter()
            results.append(rival())
            taken.append(time.perf_counter() - start)
    return [median(taken) for taken in times], results


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*names):
    row(*names)
    print("|" + "---|" * len(names))


def chosen(names, args):
    """Those that contain a word of --only, thinned evenly to --sample."""
    names = [name for name in names if not args.only or any(word in name for word in args.only)]
    count = min(args.sample or len(names), len(names))
    return [names[(2 * i + 1) * len(names) // (2 * count)] for i in range(count)]


@contextmanager
def surviving(name):
    """Report a failure as a row, so that the rest of a long run is not lost."""
    try:
        yield
    except Exception as error:
        row(name, f"**failed**: {type(error).__name__}: {' '.join(str(error).split())[:120]}")
