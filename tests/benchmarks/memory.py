"""The process's memory over 1,000 slider moves, on an explorer that also changes its axes."""

import gc

import psutil

from tests.benchmarks.timing import header, row
from widgets.explorers.perceptron import pla_updates
from widgets.host.view import View


def main(args):
    view = View(pla_updates())
    size, margin = (view.inputs[name].box.children[1] for name in ("N", "margin"))
    header("Moves", "MB", "Against 100 moves")
    for move in range(1, 1001):
        slider = size if move % 3 else margin
        slider.index = (slider.index + 1) % len(slider.options)
        if move in (100, 500, 1000):
            gc.collect()
            used = psutil.Process().memory_info().rss / 1e6
            if move == 100:
                warm = used
            row(move, f"{used:.0f}", f"{used / warm:.2f}x")
