"""The size of a report on a million rules, and the time that it takes to write, open and filter.

Run `python -m tests.benchmarks.report`. It needs chromium and chromedriver on the PATH.
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

import armine_sql
from tests.report import browser

KITS, KIT_SIZE, BASKETS, MINSUP = 170, 8, 50_000, 20
REPEATS = 5


def baskets():
    """Each holds most of a kit, and two other products. A kit of eight gives 6,050 rules."""
    chance = random.Random(7)
    kits = [
        [f"RETROSPOT KITCHEN SET {kit:03}, PIECE {piece}" for piece in range(KIT_SIZE)]
        for kit in range(KITS)
    ]
    products = [product for kit in kits for product in kit]
    for _ in range(BASKETS):
        kept = [product for product in chance.choice(kits) if chance.random() < 0.8]
        yield kept + chance.sample(products, 2)


def busy_seconds(driver):
    """The processor time of the page's thread, which other programs' load hardly changes."""
    metrics = driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def visit(path):
    """Seconds for each step, in a new browser, so that nothing is cached."""
    with browser.start() as driver:
        driver.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
        page = browser.Page(driver, path)
        opened = driver.execute_script("return performance.getEntriesByName('ready')[0].startTime")
        opening = busy_seconds(driver)
        page.click("[name=significant]")
        page.click("[name=distinct]")
        return {
            "open, until both charts are drawn": opened / 1000,
            "open, processor time": opening,
            "redraw after a filter, processor time": (busy_seconds(driver) - opening) / 2,
        }


def main():
    result = armine_sql.mine(None, list(baskets()), minsup=MINSUP)
    with result, tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        report = result.report(Path(folder, "rules.html"))
        print(f"{report.scope}\nwrite: {time.perf_counter() - started:.1f} s")
        print(f"size: {report.path.stat().st_size / 1e6:.1f} MB")
        visits = [visit(report.path) for _ in range(REPEATS)]
    for step in visits[0]:
        print(f"{step}: {statistics.median(one[step] for one in visits):.2f} s")


if __name__ == "__main__":
    main()
