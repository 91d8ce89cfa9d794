"""Run the benchmarks, and print Markdown tables. Rivals take turns within one run."""

import argparse
import time
from importlib import import_module

PARTS = ("sliders", "rivals", "unready", "run_all", "memory", "mark", "hub", "peers", "scaling")

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {PARTS}; by default all")
parser.add_argument("--only", nargs="+", metavar="WORD", help="explorers or lectures, by name")
parser.add_argument(
    "--sample", type=int, metavar="N", help="only so many explorers, lectures or students"
)
parser.add_argument("--repeat", type=int, default=1, metavar="N", help="runs of each lecture")
args = parser.parse_args()
if unknown := set(args.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()!r}; choose from {PARTS}")
for part in args.parts or PARTS:
    print(f"\n## {part}\n", flush=True)
    began = time.perf_counter()
    import_module(f"tests.benchmarks.{part}").main(args)
    print(f"\nThis part took {time.perf_counter() - began:.0f} s.", flush=True)
