"""One slider of each of six explorers, beside bqplot updated in place and beside `interact`."""

from statistics import median

from tests.benchmarks.bench import LINKS, bench_at, shown, step_and_sweep
from tests.benchmarks.timing import chosen, header, row, surviving
from tests.benchmarks.versions import this_version

SIX = (
    "perceptron.line_from_weights.w0",
    "vc_dimension.bound_curves.d_vc",
    "bias_and_variance.two_points.x1",
    "linear_regression.line_by_hand.w0",
    "logistic_regression.likelihood_by_hand.w0",
    "overfitting.degree_ladder.Q",
)
RIVALS = ("bqplot", "interact")
STEPS = 3


def measure(bench, name):
    explorer, _, control = name.rpartition(".")
    handle = bench.explorer(explorer).locator(f".workbook-for-{control}").get_by_role("slider")
    records = [step_and_sweep(handle, STEPS)]
    for rival in RIVALS:  # they do nothing while they rest, so a short rest is enough
        output = bench.show(f"from tests.benchmarks import replay; replay.with_{rival}({name!r})")
        records.append(step_and_sweep(output.get_by_role("slider"), STEPS, rest=300))
    return records


def report(name, link, measured):
    """`measured` has, for each slider, a record from us and from each rival."""
    columns = list(zip(*measured, strict=True))
    ours, *others = [median(ms for r in column for ms in r["times"]) for column in columns]
    times = [f"{ms:.0f} ({ms / ours:.1f}x)" for ms in others]
    row(name, link, f"{ours:.1f}", *times, *map(shown, columns))


def main(args):
    header("Slider", "Link", "One step, ms", *RIVALS, "Stops shown", *RIVALS)
    with this_version() as (browser, server):
        for link in LINKS:
            measured = []
            with bench_at(browser, server, link) as bench:
                for name in chosen(SIX, args):
                    with surviving(name):
                        measured.append(measure(bench, name))
                        report(name, link, measured[-1:])
            if measured:
                report("**All**", link, measured)
