"""Moves for which no frame can be ready, beside version 0.2.0: a jump, and a drag."""

import time
from statistics import median

from tests.benchmarks.bench import LINKS, bench_at
from tests.benchmarks.timing import chosen, header, row, surviving
from tests.benchmarks.versions import both_versions

JUMPS = ("logistic_regression.likelihood_by_hand", "linear_regression.line_by_hand")
DRAG = "types_of_learning.three_questions"  # its one point comes to wherever the mouse is pressed


def jump(bench, name):
    first, second, *_ = bench.explorer(name).get_by_role("slider").element_handles()
    times = bench.page.evaluate("handles => jumps(...handles, 7)", [first, second])
    return f"{median(times):.0f} ms"


def drag(bench, name):
    page, picture = bench.page, bench.explorer(name).locator("img, canvas")
    box, times = picture.bounding_box(), []
    x, y = box["x"] + 150, box["y"] + 150
    page.mouse.move(x, y)
    page.mouse.down()
    page.wait_for_timeout(500)
    for i in range(1, 10):
        picture.evaluate("picture => timeNextMove(picture)")
        page.mouse.move(x + 15 * i, y)
        times.append(page.evaluate("window.move"))
        page.wait_for_timeout(50)
    before, began = page.evaluate("refreshes()"), time.perf_counter()
    page.mouse.move(x + 400, y + 30, steps=60)  # one move for each screen refresh
    rate = (page.evaluate("refreshes()") - before) / (time.perf_counter() - began)
    page.mouse.up()
    return f"{median(times):.0f} ms, {rate:.0f} frames a second"


def main(args):
    header("Move", "Link", "Now", "In 0.2.0")
    with both_versions() as (browser, new, old):
        for link in LINKS:
            with bench_at(browser, new, link) as now, bench_at(browser, old, link) as then:
                for name in chosen([*JUMPS, DRAG], args):
                    with surviving(name):
                        move = drag if name == DRAG else jump
                        row(f"A {move.__name__} in {name}", link, move(now, name), move(then, name))
