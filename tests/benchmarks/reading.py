"""Time reading large files against DuckDB's bare read, and loading a very wide one-hot table.

python -m tests.benchmarks.reading [--rows 20000000] [--columns 5000] [--baskets 5000]

On a busy machine, give --cpu to count processor seconds instead of elapsed ones.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import duckdb
import pandas as pd

from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.options.reading import SourceOptions
from armine_sql.sources.loading import load
from armine_sql.sources.opening import open_source
from armine_sql.templates import sql

LINES = {
    "numbers": "SELECT i // 10 AS tid, hash(i) % 5000 AS item FROM range({rows}) AS t(i)",
    "orders": """
        SELECT i // 10 AS tid, 'Product ' || hash(i) % 5000 AS item, 1 + i % 3 AS quantity,
            hash(i) % 900 / 100 AS price, DATE '2025-01-01' + (i // 100000)::INT AS day
        FROM range({rows}) AS t(i)""",
}


def best_of(clock, repeats, job, *arguments):
    """The least seconds that the job takes on a new connection."""
    seconds = []
    for _ in range(repeats):
        with duckdb.connect() as con:
            con.execute("SET enable_progress_bar = false")
            start = clock()
            job(con, *arguments)
            seconds.append(clock() - start)
    return min(seconds)


def bare_read(con, path, rows):
    assert con.execute(f"CREATE TEMP TABLE t AS FROM '{path}'").fetchall() == [(rows,)]


def our_read(con, path, rows):
    """Up to the same point: every row and column is in a table."""
    engine = DuckDBEngine(con)
    with engine.workspace():
        source = open_source(engine, path, SourceOptions())
        table = source.rows
        if source.volatile:
            table = engine.build("copy", sql("FROM {rows}", rows=table))
        assert engine.fetch(sql("SELECT count(*) FROM {table}", table=table)) == [(rows,)]


def our_load(con, source, ticks):
    assert load(DuckDBEngine(con), source, SourceOptions(), "t").rows == ticks


def time_order_lines(clock, folder, rows, repeats):
    print(f"{rows:,} rows{'DuckDB':>14}{'armine-sql':>12}{'ratio':>7}")
    for label, select in LINES.items():
        for kind in ("csv", "parquet"):
            path = folder / f"{label}.{kind}"
            duckdb.sql(f"COPY ({select.format(rows=rows)}) TO '{path}'")
            bare, ours = (best_of(clock, repeats, job, path, rows) for job in (bare_read, our_read))
            print(f"{path.name:20}{bare:7.2f} s{ours:10.2f} s{ours / bare:7.2f}", flush=True)
            path.unlink()


def time_one_hot(clock, folder, baskets, columns, per_basket=20):
    chance = random.Random(1)
    picks = (set(chance.sample(range(columns), per_basket)) for _ in range(baskets))
    cells = [[n in picked for n in range(columns)] for picked in picks]
    frame = pd.DataFrame(cells, columns=[f"Product {n}" for n in range(columns)])
    frame.astype("int8").to_csv(folder / "onehot.csv", index=False)
    frame.to_parquet(folder / "onehot.parquet")
    print(f"\nLoading a one-hot table of {baskets:,} rows and {columns:,} columns")
    sources = {kind: folder / f"onehot.{kind}" for kind in ("csv", "parquet")} | {"pandas": frame}
    for kind, source in sources.items():
        print(
            f"{kind:20}{best_of(clock, 1, our_load, source, baskets * per_basket):7.2f} s",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=20_000_000)
    parser.add_argument("--columns", type=int, default=5000)
    parser.add_argument("--baskets", type=int, default=5000)
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--cpu", action="store_true")
    arguments = parser.parse_args()
    clock = time.process_time if arguments.cpu else time.perf_counter
    with tempfile.TemporaryDirectory() as folder:
        time_order_lines(clock, Path(folder), arguments.rows, arguments.repeats)
        time_one_hot(clock, Path(folder), arguments.baskets, arguments.columns)


if __name__ == "__main__":
    main()
