"""Every control of every explorer, from input to new pixels in real JupyterLab."""

from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.benchmarks.run_all import write_notebook
from tests.benchmarks.timing import chosen, header, row
from tests.browser.driver import PANEL, laptop
from tests.sweep import members, modules
from widgets.host.explorer import Explorer

# ipympl is timed on the first explorer of each of these.
SIX = ("perceptron", "vc_dimension", "overfitting", "entropy_and_gain", "boosting", "kd_trees")
RIVALS = ("interact", "interact, half as sharp", "ipympl")
LIMITS = {"marks only": 4, "axes redrawn": 6, "long simulation": 50}  # times the floor
SETUP = f"""import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from tests.benchmarks import rivals
# Importing ipympl made it the backend.
%matplotlib inline"""


class Bench:
    def __init__(self, lab):
        self.lab = lab
        cells = ("# host", "rivals.floor()", "rivals.interact()", "# ipympl")
        write_notebook(lab, "bench.ipynb", SETUP, *cells)
        lab.open("bench.ipynb")
        lab.run_all()
        lab.page.evaluate(Path(__file__).with_name("page.js").read_text("utf-8"))

    def kernel(self, code):
        return self.lab.page.evaluate("code => inKernel(code)", code)

    def rerun(self, mark, code):
        self.lab.cell(mark)
        self.lab.page.evaluate(
            f"source => {PANEL}.content.activeCell.model.sharedModel.setSource(source)",
            f"{code}  {mark}",
        )
        self.lab.command("notebook:run-cell")
        self.lab.cell(mark).locator(".widget-image, canvas").first.wait_for()
        self.lab.page.wait_for_timeout(300)

    def time(self, mark, control, moves):
        cell = self.lab.cell(mark)
        return cell.evaluate("(cell, args) => timeMoves(cell, ...args)", [control, moves])

    def rival(self, mark, moves):
        return median(self.time(mark, "rival", [["key", "ArrowRight"]] * moves))


def time_controls(bench, name):
    for control, moves in bench.kernel("rivals.plan()").items():
        times = bench.time("# host", control, moves)
        costs = bench.kernel("rivals.costs()")
        if not times or len(times) != len(costs):
            print(f"{name}.{control}: {len(times)} pictures timed, of {len(costs)} drawn")
        redrew = 2 * sum(redrew for redrew, _ in costs) >= len(costs)
        kind = "axes redrawn" if redrew else "marks only"
        if long := [ms for ms, (_, simulated) in zip(times, costs, strict=False) if simulated]:
            kind, times = "long simulation", long
        if times:
            yield {"control": f"{name}.{control}", "kind": kind, "ms": median(times)}


def measure(bench, module, name, quick, with_ipympl):
    """A record for each control, with the rivals' times on frames of the same explorer."""
    bench.rerun("# host", f"rivals.host({module!r}, {name!r})")
    records = list(time_controls(bench, name))
    bench.kernel("rivals.choose(3)")
    rivals = {"floor": bench.rival("rivals.floor", 3)}
    for rival, times in () if quick else (("interact", 2), ("interact, half as sharp", 1)):
        bench.kernel(f"rivals.sharpness({times})")
        rivals[rival] = bench.rival("rivals.interact", 3)
        assert bench.lab.cell("rivals.interact").locator(".jp-RenderedImage img").count() == 1
    if with_ipympl:
        bench.rerun("# ipympl", "rivals.ipympl()")
        rivals["ipympl"] = bench.rival("# ipympl", 9)
    return [record | rivals for record in records]


def summarise(records):
    floor = median(r["floor"] for r in records)
    kinds = defaultdict(list)
    for record in records:
        kinds[record["kind"]].append(record)
    usual = kinds["marks only"] + kinds["axes redrawn"]
    ms = median(r["ms"] for r in usual)
    print(
        f"\n{len(usual)} controls: median {ms:.0f} ms, "
        f"{ms / floor:.2f}x the floor of {floor:.0f} ms.\n"
    )
    for rival in RIVALS:
        if timed := [r for r in usual if rival in r]:
            speeds = [r[rival] / r["ms"] for r in timed]
            print(
                f"{rival}: {len(timed)} controls, median {median(r[rival] for r in timed):.0f} ms; "
                f"we are {median(speeds):.1f}x quicker at the median, "
                f"and {min(speeds):.1f}x at worst.\n"
            )
    header("Frames", "Controls", "Median against the floor", "Worst", "Limit", "Over the limit")
    for kind, limit in LIMITS.items():
        if ratios := [r["ms"] / floor for r in kinds[kind]]:
            named = zip((r["control"] for r in kinds[kind]), ratios, strict=True)
            over = ", ".join(f"`{c}` {x:.1f}x" for c, x in named if x > limit) or "none"
            spread = f"{median(ratios):.1f}x", f"{max(ratios):.1f}x"
            row(kind, len(ratios), *spread, f"{limit}x", over)


def main(args):
    records, columns = [], ("ms", "floor", *RIVALS)
    header("Control", "Frames", *columns)
    with laptop() as lab:
        bench = Bench(lab)
        for module in modules("widgets.explorers"):
            if not chosen(module, args):
                continue
            for i, name in enumerate(members(f"widgets.explorers.{module}", Explorer)):
                with_ipympl = module in SIX and i == 0 and not args.quick
                for r in measure(bench, module, name, args.quick, with_ipympl):
                    row(
                        r["control"], r["kind"], *(f"{r[c]:.0f}" if c in r else "" for c in columns)
                    )
                    records.append(r)
    summarise(records)
