"""A notebook with one cell, which shows whatever is to be timed next."""

from contextlib import contextmanager, nullcontext
from pathlib import Path

from tests.benchmarks.versions import tab
from tests.browser.driver import PANEL
from tests.browser.explorers import run_notebook
from tests.browser.relay import relayed

LINKS = {"local": 0, "80 ms": 0.08}
REST = 1000  # ms
PICTURE = "[data-state], img, .curve path"


class Bench:
    def __init__(self, lab):
        self.lab, self.page = lab, lab.page
        run_notebook(lab, "bench.ipynb", "# bench")
        self.page.evaluate(Path(__file__).with_name("page.js").read_text("utf-8"))

    def show(self, code):
        """Run the code, and give the output once its picture is there."""
        cell = self.lab.cell("# bench")
        put = f"source => {PANEL}.content.activeCell.model.sharedModel.setSource(source)"
        self.page.evaluate(put, f"{code}  # bench")
        self.lab.command("notebook:run-cell")
        output = cell.locator(".jp-OutputArea")
        output.locator(PICTURE).first.wait_for(state="attached")
        return output

    def explorer(self, name):
        """`name` is such as "perceptron.pla_updates"."""
        module, function = name.split(".")
        return self.show(f"from widgets.explorers.{module} import {function}; {function}()")


def step_and_sweep(handle, steps, rest=REST):
    return handle.evaluate("(handle, args) => stepAndSweep(handle, ...args)", [steps, rest])


def shown(records):
    """The percentage of the sweeps' stops that reached the screen."""
    stops = sum(record["stops"] for record in records)
    return f"{sum(record['shown'] for record in records) / stops:.0%}" if stops else ""


@contextmanager
def bench_at(browser, server, link):
    """With a new kernel, so that nothing is left over from another link."""
    route = relayed(server, LINKS[link]) if LINKS[link] else nullcontext(server)
    with route as reached, tab(browser, reached) as lab:
        yield Bench(lab)
