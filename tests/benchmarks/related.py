"""`related`: the quality of its lists, and its time beside the pairs job.

python -m tests.benchmarks.related [quality] [catalogue] [time] [memory]
"""

import resource
import sys
import tempfile
import time
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd

import armine_sql
from tests.benchmarks.till import till
from tests.cli.driving import process
from tests.conftest import PUBLIC_DATA

RUNS = 3


def quality():
    """Online Retail, less its returns and its invoices of over 100 lines."""
    options = {"tid": "InvoiceNo", "item": "StockCode", "filter": "Quantity > 0", "max_basket": 100}
    with armine_sql.related(PUBLIC_DATA / "online_retail.csv.gz", holdout=True, **options) as found:
        print(found.headline, found.holdout, sep="\n")
        lists = found.together.df()
        share = lists.other.value_counts().max() / lists.item.nunique()
        print(f"The commonest offer is in {share:.1%} of the published lists.")


def catalogue(products=20_000, groups=400, baskets=50_000):
    """Each basket draws on three groups, and within a group sales follow a power law."""
    random = np.random.default_rng(1)
    liking = 1 / np.arange(1, groups + 1) ** 0.8
    themes = random.choice(groups, (baskets, 3), p=liking / liking.sum())
    tids = np.arange(baskets).repeat(np.ceil(random.lognormal(1.2, 0.8, baskets)).astype(int))
    shares = 1 / np.arange(1, products // groups + 1) ** 1.3
    places = random.choice(len(shares), len(tids), p=shares / shares.sum())
    items = places * groups + themes[tids, random.integers(3, size=len(tids))]
    lines = pd.DataFrame({"tid": tids, "item": items})
    goods = pd.DataFrame({"item": range(products)}).eval(f"shelf = item % {groups}")
    for options in ({}, {"items": goods, "within": "shelf"}):
        print(armine_sql.related(None, lines, **options).headline)


def store_till(con, baskets):
    for number, _lines in enumerate(till(baskets, seed=1)):
        con.execute(f"CREATE TEMP TABLE part{number} AS FROM _lines")
    con.execute("CREATE TABLE transactions AS FROM part0 UNION FROM part1 ORDER BY tid")
    con.execute("DROP TABLE part0; DROP TABLE part1")


def seconds(job):
    """Of the CPU and of the clock."""
    cpu, clock = time.process_time(), time.perf_counter()
    job()
    return round(time.process_time() - cpu, 2), round(time.perf_counter() - clock, 2)


def timing():
    with duckdb.connect() as con:
        store_till(con, 150_000)

        def pairs():
            armine_sql.mine(con, "transactions", minsup=3, max_len=2)
            con.execute("CREATE OR REPLACE TEMP TABLE found AS FROM armine.pairs")

        def related():
            armine_sql.related(con, "transactions")
            con.execute("CREATE OR REPLACE TEMP TABLE found AS FROM related.together")

        for job in (pairs, related):
            print(job.__name__, min(seconds(job) for _ in range(RUNS)))


def memory():
    """The run has a process of its own, so that its peak is not that of making the data."""
    with tempfile.TemporaryDirectory() as folder:
        with duckdb.connect(path := Path(folder) / "till.duckdb") as con:
            store_till(con, 1_500_000)
        print(process("related", path, "--memory-limit", "1GB").err)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss >> 10} MB at the peak")


if __name__ == "__main__":
    parts = {"quality": quality, "catalogue": catalogue, "time": timing, "memory": memory}
    for part in sys.argv[1:] or parts:
        parts[part]()
