"""Run All on each lecture in a fresh kernel, against a notebook of the usual imports."""

import time
from statistics import median

import nbformat

from tests.benchmarks.timing import chosen, header, row
from tests.browser.driver import laptop
from workbook.files import lecture_scripts
from workbook.kernel import KERNELSPEC


def write_notebook(lab, name, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC})
    nbformat.write(notebook, lab.server.folder / name)


def seconds(lab, name):
    """For Run All, and for that with the notebook's opening and its kernel's start."""
    opened = time.perf_counter()
    lab.open(name)
    opening = time.perf_counter() - opened
    lab.page.wait_for_timeout(1000)  # let the page finish setting its maths
    began = time.perf_counter()
    lab.run_all()
    running = time.perf_counter() - began
    lab.shut_down_kernel()
    return running, opening + running


def main(args):
    """The imports run again before each lecture, so a machine's drifting speed falls on both."""
    with laptop() as lab:
        write_notebook(lab, "imports.ipynb", "import ipywidgets\nimport matplotlib.pyplot")
        seconds(lab, "imports.ipynb")  # warms the caches
        names = [s.stem for s in lecture_scripts(lab.server.folder) if chosen(s.stem[3:], args)]
        runs = [(seconds(lab, "imports.ipynb"), seconds(lab, f"{name}.ipynb")) for name in names]
    imports, lectures = zip(*runs, strict=True)
    base, whole = (median(column) for column in zip(*imports, strict=True))
    print(f"The imports take {base:.2f} s, or {whole:.2f} s from opening.\n")
    header("Lecture", "Run All, s", "Against the imports", "From opening")
    for name, (running, total) in zip(names, lectures, strict=True):
        row(name, f"{running:.1f}", f"{running / base:.1f}x", f"{total / whole:.1f}x")
    print(f"\nThe median is {median(running for running, _ in lectures) / base:.1f}x.")
