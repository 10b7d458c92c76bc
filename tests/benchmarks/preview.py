"""The estimates of `preview` beside true runs, and its time beside theirs.

python -m tests.benchmarks.preview [--minconf C] [DATA ...]

Times are CPU seconds. Thresholds that are estimated to give over --most itemsets are not run.
"""

import argparse
import time

import armine_sql
from tests.benchmarks.workloads import database, in_memory

DATA = (
    *("groceries", "retail", "T10I4D100K", "BMS-WebView-2", "online_retail"),
    *("chess", "mushroom", "connect", "adult", "supermarket"),
)
# Among a handful of results, one more or less is a large factor.
FEWEST = 20


def timed(job):
    started = time.process_time()
    return job(), time.process_time() - started


def true_counts(con, minsup, minconf):
    """At minconf 0 the rules follow from the itemsets, which spares storing billions."""
    result = armine_sql.mine(con, minsup=minsup, minconf=minconf, rules=minconf != "0")
    sizes = result.passes.select("size, frequent").fetchall()
    rules = len(result.rules) if minconf != "0" else sum(n * (2**k - 2) for k, n in sizes)
    return sum(n for _, n in sizes), rules


def factor(estimate, truth):
    low, high = sorted((estimate, truth))
    return high / max(low, 1) if high >= FEWEST else 1


def measure(data, minconf, most):
    con = in_memory(database(data))
    preview, seconds = timed(lambda: armine_sql.preview(con, minconf=minconf))
    print(f"{data}: preview {seconds:.2f} s")
    worst, runs = 1, 0
    for one in preview.estimates:
        if (
            one.itemsets is None
            or one.itemsets > most
            or (minconf != "0" and one.rules > 10 * most)
        ):
            print(f"  {one.minsup:>6} {' and '.join(filter(None, preview.amounts(one)))}: not run")
            continue
        (itemsets, rules), took = timed(lambda one=one: true_counts(con, one.minsup, minconf))
        worst = max(worst, factor(one.itemsets, itemsets), factor(one.rules, rules))
        runs += took
        print(
            f"  {one.minsup:>6} itemsets {one.itemsets:>10,} of {itemsets:>10,}"
            f"   rules {one.rules:>14,} of {rules:>14,} {took:6.2f} s"
        )
    print(f"  worst factor {worst:.2f}, in {seconds / runs:.0%} of these runs' time", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="*", default=DATA)
    parser.add_argument("--minconf", default="0")
    parser.add_argument("--most", type=int, default=3_000_000)
    arguments = parser.parse_args()
    for name in arguments.data:
        measure(name, arguments.minconf, arguments.most)
