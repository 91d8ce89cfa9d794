"""Run All on each lecture in a fresh kernel, in turn with the same lecture of version 0.2.0."""

import time

import numpy as np

from tests.benchmarks.timing import chosen, header, row, surviving
from tests.benchmarks.versions import both_versions, tab
from tests.browser.driver import PANEL

SPANS = ("Run All", "From opening")
OPEN = """async path => {
    for (const open of [...jupyterapp.shell.widgets("main")]) open.dispose();
    await jupyterapp.commands.execute("docmanager:open", {path, factory: "Notebook"});
}"""
# A widget is built after its cell has finished, so wait for the last of them.
BUILT = f"""() => {{
    const notebook = {PANEL}.node, all = query => [...notebook.querySelectorAll(query)];
    return all(".jp-OutputArea-output").every(output => output.textContent != "Loading widget...")
        && all(".workbook-explorer").every(box => box.querySelector("img, [data-state]"));
}}"""


def seconds(lab, name):
    """For Run All, and for that with the notebook's opening and its kernel's start."""
    opened = time.perf_counter()
    lab.page.evaluate(OPEN, name)
    try:
        lab.wait_for_kernel(name)
        began = time.perf_counter()
        lab.run_all()
        lab.page.wait_for_function(BUILT, polling=20)
        ended = time.perf_counter()
        assert not lab.notebook.locator("[data-mime-type$='.error']").count(), "a cell raised"
        return ended - began, ended - opened
    finally:
        lab.shut_down_kernel()


def main(args):
    ratios = []
    with (
        both_versions() as (browser, new, old),
        tab(browser, new) as now,
        tab(browser, old) as then,
    ):
        for lab in (now, then):  # which also fills Python's bytecode cache
            lab.open("00_start_here.ipynb")
            lab.run_all()
            lab.shut_down_kernel()
        kinds = ("now, s", "in 0.2.0, s", "ratio")
        header("Lecture", *(f"{span}: {kind}" for kind in kinds for span in SPANS))
        for name in chosen(sorted(path.name for path in new.folder.glob("[0-9]*.ipynb")), args):
            with surviving(name):
                labs = (now, then) if (old.folder / name).exists() else (now,)
                runs = [[seconds(lab, name) for lab in labs] for _ in range(args.repeat)]
                times = [*np.median(runs, axis=0)]
                if then in labs:
                    ratios.append(times[0] / times[1])
                    times.append(ratios[-1])
                row(name.removesuffix(".ipynb"), *(f"{t:.2f}" for t in np.ravel(times)))
    for what, column in zip(SPANS, np.transpose(ratios), strict=False):
        print(
            f"\n{what}: the median ratio is {np.median(column):.2f}, the largest {max(column):.2f}."
        )
