"""Time the command line's start, a tiny run, and reading and writing a million rules.

python -m tests.benchmarks.interfaces
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb

import armine_sql

SIX_BASKETS = ["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"]


def show(job, action, repeats=5):
    """Print the median wall time, and the least."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    print(f"{job:<52}{statistics.median(times):>9,.0f}{min(times):>9,.0f}", flush=True)


def command(folder, *arguments):
    """A run of the program with its bytecode cached, as it is once installed."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    line = [sys.executable, "-c", "from armine_sql.cli import main; main()", *map(str, arguments)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return lambda: subprocess.run(line, env=environment, check=True, **quiet)


def start_up(folder):
    file = folder / "six.csv"
    file.write_text("".join(",".join(basket) + "\n" for basket in SIX_BASKETS))
    run = command(folder, "run", file, "--format", "baskets", "--minsup", 3)
    run()
    show("armine-sql --help", command(folder, "--help"), 9)
    show("armine-sql run --help", command(folder, "run", "--help"), 9)
    show("armine-sql run, six baskets", run)
    with duckdb.connect() as con:
        armine_sql.load(con, [list(basket) for basket in SIX_BASKETS])
        show("mine(), six baskets", lambda: armine_sql.mine(con, minsup=3), 9)


def make_rules(database):
    """About a million rules, from baskets that each hold most of two patterns."""
    rng = random.Random(1)
    items = [f"product {number}" for number in range(2000)]
    patterns = [rng.sample(items, rng.randint(3, 8)) for _ in range(600)]
    baskets = [
        [item for pattern in rng.sample(patterns, 2) for item in pattern if rng.random() < 0.9]
        for _ in range(30_000)
    ]
    with armine_sql.mine(None, baskets, minsup=20, save=database):
        return patterns[0][0]


def reading(result, item):
    jobs = {
        "view: top 20 by lift": lambda: result.rules.order("lift DESC").limit(20),
        "view: the rules for one item": lambda: result.rules.filter(f"consequent = ['{item}']"),
        "list_rules: top 20 by lift": lambda: result.list_rules(sort="lift", limit=20),
        "list_rules: top 20 by phi": lambda: result.list_rules(sort="phi", limit=20),
        "list_rules: the rules for one item": lambda: result.list_rules(consequent=item),
        "list_rules: top 20, one per itemset": lambda: result.list_rules(
            limit=20, one_per_itemset=True
        ),
        "list_rules: top 20, significant": lambda: result.list_rules(limit=20, significant=True),
        "list_itemsets: top 20": lambda: result.list_itemsets(limit=20),
        "summary": lambda: result.summary().best,
    }
    for job, rows in jobs.items():
        show(job, lambda rows=rows: rows().fetchall())


def writing(folder, database):
    show("armine-sql rules --limit 20", command(folder, "rules", database, "--limit", 20))
    show("armine-sql rules, into a pipe", command(folder, "rules", database), 1)
    for suffix in ("csv", "json", "parquet"):
        write = command(folder, "rules", database, "--output", folder / f"rules.{suffix}")
        show(f"armine-sql rules --output rules.{suffix}", write, 1)
    write = command(folder, "rules", database, "--limit", 50_000, "-o", folder / "rules.xlsx")
    show("armine-sql rules --limit 50000 --output rules.xlsx", write, 1)


def main():
    print(f"{'DuckDB ' + duckdb.__version__ + ', milliseconds':<52}{'median':>9}{'least':>9}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        start_up(folder)
        database = folder / "rules.duckdb"
        item = make_rules(database)
        with armine_sql.open_result(database) as result:
            print(result.summary().headline)
            reading(result, item)
        writing(folder, database)


if __name__ == "__main__":
    main()
