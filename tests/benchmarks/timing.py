import time
from statistics import median


def race(*rivals, seconds=3.0):
    """Run the rivals in turn, at least three times. Give their median times and last results."""
    times, began = [[] for _ in rivals], time.perf_counter()
    while len(times[0]) < 3 or time.perf_counter() - began < seconds:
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


def chosen(topic, args):
    return not args.only or any(topic.startswith(name) for name in args.only)
