"""`workbook mark` on a class of 150 who have each handed in lecture 2."""

import csv
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import header, row
from tests.browser.driver import WORKBOOK
from tests.workbook.test_mark import hand_in


def main(args):
    count = args.sample or 150
    with TemporaryDirectory() as home:
        folder, out = Path(home, "in"), Path(home, "out")
        for student in range(count):
            hand_in(folder / f"student {student}.ipynb", extra=f"student = {student}")
        began = time.perf_counter()
        subprocess.run([WORKBOOK, "mark", folder, "--out", out], check=True)
        seconds = time.perf_counter() - began
        with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
            _, *marks = csv.reader(file)
    assert [total for *_, total, _ in marks] == ["2"] * count, marks
    print()
    header("Submissions", "Seconds", "For each")
    row(count, f"{seconds:.0f}", f"{seconds / count:.2f}")
