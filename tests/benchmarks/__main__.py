"""Run the benchmarks, and print Markdown tables. Each figure is a ratio taken in this run.

python -m tests.benchmarks [PART ...] [--only TOPIC ...] [--quick]
"""

import argparse
from importlib import import_module

PARTS = ("peers", "scaling", "sliders", "run_all", "memory")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {PARTS}; by default all")
parser.add_argument("--only", nargs="+", metavar="TOPIC", help="lectures, such as perceptron")
parser.add_argument("--quick", action="store_true", help="sliders: leave out interact and ipympl")
args = parser.parse_args()
if unknown := set(args.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()!r}; choose from {PARTS}")
for part in args.parts or PARTS:
    print(f"\n## {part}\n", flush=True)
    import_module(f"tests.benchmarks.{part}").main(args)
