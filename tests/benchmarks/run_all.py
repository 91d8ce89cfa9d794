"""Run All on each lecture in a fresh kernel, in turn with the same lecture of version 0.2.0."""

import time
from statistics import median

from tests.benchmarks.timing import chosen, header, row, surviving
from tests.benchmarks.versions import both_versions, tab
from tests.browser.driver import PANEL

OPEN = """async path => {
    for (const open of [...jupyterapp.shell.widgets("main")]) open.dispose();
    await jupyterapp.commands.execute("docmanager:open", {path, factory: "Notebook"});
}"""
IDLE = "() => new Promise(done => requestIdleCallback(() => requestIdleCallback(done)))"
# A widget is built after its cell has finished, so wait for the last of them.
BUILT = f"""() => {{
    const notebook = {PANEL}.node, all = query => [...notebook.querySelectorAll(query)];
    return all(".jp-OutputArea-output").every(output => output.textContent != "Loading widget...")
        && all(".workbook-explorer").every(box => box.querySelector("img, [data-state]"));
}}"""


def seconds(lab, name):
    lab.page.bring_to_front()
    lab.page.evaluate(OPEN, name)
    lab.wait_for_kernel(name)
    lab.page.evaluate(IDLE)
    began = time.perf_counter()
    try:
        lab.run_all()
        lab.page.wait_for_function(BUILT, polling=20)
        taken = time.perf_counter() - began
        assert not lab.notebook.locator("[data-mime-type$='.error']").count(), "a cell raised"
        return taken
    finally:
        lab.shut_down_kernel()


def main(args):
    pairs = []
    with both_versions() as (browser, new, old), tab(browser, new) as now, tab(browser, old) as then:
        for lab in (now, then):  # which also fills Python's bytecode cache
            lab.open("00_start_here.ipynb")
            seconds(lab, "00_start_here.ipynb")
        header("Lecture", "Run All, s", "In 0.2.0, s", "Ratio")
        for name in chosen(sorted(path.name for path in new.folder.glob("[0-9]*.ipynb")), args):
            with surviving(name):
                labs = (now, then) if (old.folder / name).exists() else (now,)
                runs = [[seconds(lab, name) for lab in labs] for _ in range(args.repeat)]
                times = [median(column) for column in zip(*runs, strict=True)]
                ratio = [f"{times[0] / times[1]:.2f}"] if times[1:] else ["", ""]
                row(name.removesuffix(".ipynb"), *(f"{t:.2f}" for t in times), *ratio)
                pairs += [times] if times[1:] else []
    if ratios := [a / b for a, b in pairs]:
        print(f"\nThe median ratio is {median(ratios):.2f}, and the largest is {max(ratios):.2f}.")
