"""Every slider and stepper in real JupyterLab: a step after a second's rest, and then a sweep."""

from statistics import median

from tests.benchmarks.bench import LINKS, bench_at, shown, step_and_sweep
from tests.benchmarks.timing import chosen, header, row, surviving
from tests.benchmarks.versions import this_version
from tests.sweep import members, modules
from widgets.host.explorer import Explorer

NAME = (
    "handle => handle.closest('[class*=workbook-for-]').className.match(/workbook-for-(\\S+)/)[1]"
)


def explorers():
    """Each explorer once, although several modules may import it."""
    found = {
        explorer: f"{module}.{name}"
        for module in modules("widgets.explorers")
        for name, explorer in members(f"widgets.explorers.{module}", Explorer).items()
    }
    return list(found.values())


def measure(bench, name, link):
    output = bench.explorer(name)
    for i, handle in enumerate(output.get_by_role("slider").all()):
        control = f"{name}.{handle.evaluate(NAME)}"
        with surviving(control):
            if i:
                output.locator(".workbook-presets button").last.dispatch_event("click")  # Reset
            output.locator("[aria-busy=false]").wait_for()
            record = step_and_sweep(handle, steps=1)
            for ms in record["times"]:
                row(control, link, f"{ms:.0f}", f"{record['shown']} of {record['stops']}")
                yield record | {"ms": ms}


def main(args):
    records = {link: [] for link in LINKS}
    header("Control", "Link", "One step, ms", "Stops shown")
    with this_version() as (browser, server):
        for link, found in records.items():
            with bench_at(browser, server, link) as bench:
                for name in chosen(explorers(), args):
                    with surviving(name):
                        found.extend(measure(bench, name, link))
    print()
    header("Link", "Controls", "Median step, ms", "Steps under 20 ms", "Slowest, ms", "Stops shown")
    for link, found in records.items():
        if times := [record["ms"] for record in found]:
            quick = f"{sum(ms < 20 for ms in times) / len(times):.0%}"
            row(link, len(times), f"{median(times):.0f}", quick, f"{max(times):.0f}", shown(found))
