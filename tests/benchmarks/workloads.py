"""The benchmark's data, built once into DuckDB files that each hold `transactions(tid, item)`."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import duckdb

import armine_sql
from tests.benchmarks.quest import quest
from tests.benchmarks.till import till
from tests.conftest import PUBLIC_DATA

CACHE = Path(os.environ.get("ARMINE_BENCHMARK_CACHE", tempfile.gettempdir())) / "armine-benchmark"


@dataclass(frozen=True)
class Workload:
    kind: str
    data: str
    min_count: int

    def __str__(self):
        return f"{self.data} at {self.min_count}"


WORKLOADS = [
    Workload("sparse", "retail", 88),
    Workload("sparse", "retail", 9),
    Workload("sparse", "T10I4D100K", 100),
    Workload("sparse", "BMS-WebView-2", 40),
    Workload("sparse", "online_retail", 150),
    Workload("dense", "chess", 2200),
    Workload("dense", "mushroom", 1200),
    Workload("dense", "connect", 60000),
    Workload("large", "retail x20", 1756),
    Workload("large", "T10I4D100K x20", 2000),
    Workload("large", "Quest shuffled", 2000),
    Workload("large", "Quest text", 2000),
    Workload("large", "till of 1.5M", 150),
    Workload("large", "till of 1.5M", 500),
    Workload("other", "groceries", 5),
    Workload("other", "adult", 500),
    Workload("other", "supermarket", 400),
    # These play no part in tuning. One that does moves to "other".
    Workload("held out", "market baskets", 3),
    Workload("held out", "vote", 12),
    Workload("held out", "till of 500K", 70),
    Workload("held out", "Quest long", 1000),
]

PAIR_WORKLOADS = [
    Workload("pairs", "till of 1.5M", 150),
    Workload("pairs", "till of 150K", 3),
]
CLOSED_WORKLOADS = [
    Workload("closed", "mushroom", 81),
    Workload("closed", "mushroom", 8),
    Workload("closed", "connect", 40000),
]

TILLS = {"till of 1.5M": 1_500_000, "till of 500K": 500_000, "till of 150K": 150_000}
FILES = {
    "online_retail": ("online_retail.csv.gz", {"tid": "InvoiceNo", "item": "StockCode"}),
    "groceries": ("groceries.csv", {"format": "baskets"}),
    "adult": ("adult_baskets.csv.gz", {"format": "baskets"}),
    "market baskets": ("Market_Basket_Optimisation.csv", {"format": "baskets"}),
    "vote": ("vote.arff", {}),
    "supermarket": ("supermarket.arff.gz", {}),
}
NUMBERED = """SELECT dense_rank() OVER (ORDER BY tid)::INT AS tid,
    dense_rank() OVER (ORDER BY item)::INT AS item FROM raw WHERE item IS NOT NULL ORDER BY ALL"""
SPARSE_TID = "(hash(tid) >> 1)::BIGINT AS tid"
GENERATED = {
    "Quest shuffled": ({"baskets": 1_800_000}, f"{SPARSE_TID}, item", "hash(tid, item)"),
    "Quest text": ({"baskets": 1_800_000, "seed": 2}, "tid, 'product ' || item AS item", "tid"),
    "Quest long": (
        {"baskets": 400_000, "size": 20, "pattern_size": 6, "items": 5000, "seed": 3},
        "tid, item",
        "tid",
    ),
}


def database(data):
    """The file that holds a data set."""
    path = CACHE / f"{data}.duckdb"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part")
        unfinished.unlink(missing_ok=True)
        with duckdb.connect() as con:
            select = _select(con, data)
            con.execute(
                f"ATTACH '{unfinished}' AS kept; CREATE TABLE kept.transactions AS {select}"
            )
        unfinished.rename(path)
    return path


def in_memory(path):
    con = duckdb.connect()
    con.execute(f"ATTACH '{path}' AS kept (READ_ONLY)")
    con.execute("CREATE TABLE transactions AS FROM kept.transactions; DETACH kept")
    return con


def generate(con, table, generator=quest, **settings):
    con.execute(f"CREATE TABLE {table} (tid BIGINT, item INTEGER)")
    for part in generator(**settings):
        con.from_arrow(part).insert_into(table)


def _select(con, data):
    if data in TILLS:
        generate(con, "raw", till, baskets=TILLS[data], seed=7)
        return "SELECT DISTINCT tid::INT AS tid, item FROM raw ORDER BY tid, hash(item)"
    if data in GENERATED:
        settings, columns, order = GENERATED[data]
        generate(con, "raw", **settings)
        return f"SELECT {columns} FROM (SELECT DISTINCT * FROM raw) ORDER BY {order}"
    if data.endswith(" x20"):
        # Twenty copies under new tids, each row dropped one time in ten.
        return f"""SELECT (tid + copy * 200000)::INT AS tid, item
            FROM ({_select(con, data.removesuffix(" x20"))}), range(20) AS copies (copy)
            WHERE hash(tid * 1000003::BIGINT + item * 31 + copy * 7777777777) % 10 <> 0
            ORDER BY ALL"""
    file, options = FILES.get(data, (f"{data}.dat.gz", {}))
    armine_sql.load(con, PUBLIC_DATA / file, table="raw", **options)
    return NUMBERED
