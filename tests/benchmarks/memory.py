"""A kernel's memory over many frames of one explorer, and then over many explorers."""

import gc
from importlib import import_module
from itertools import cycle, islice

import psutil

from tests.benchmarks.sliders import explorers
from tests.benchmarks.timing import chosen, header, row, surviving
from widgets.explorers.perceptron import pla_updates
from widgets.host.painter import Painter


def report(when):
    gc.collect()
    row(when, f"{psutil.Process().memory_info().rss / 1e6:.0f}")


def main(args):
    names = chosen(explorers(), args)[:24]
    header("After", "MB")
    report("importing every explorer")
    painter = Painter(pla_updates())  # which also changes its axes
    sizes = cycle(painter.session.controls["N"].values)
    for count, N in enumerate(islice(sizes, 500), 1):
        values = painter.start["values"] | {"N": str(N), "seed": str(count)}
        painter.frame(painter.start | {"values": values})
        if count in (100, 500):
            report(f"{count} frames")
    shown = []
    for name in names:
        with surviving(name):
            module, function = name.split(".")
            painter = Painter(getattr(import_module(f"widgets.explorers.{module}"), function)())
            shown.append((painter, painter.frame(painter.start)))
            if len(shown) % 8 == 0:
                report(f"{len(shown)} more explorers")
