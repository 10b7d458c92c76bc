"""Race on PostgreSQL and on Spark, from a table of order lines to a table of results.

    source .ci/servers
    python -m tests.benchmarks.warehouses postgres [--data "retail at 88" ...] [--limit SECONDS]
    python -m tests.benchmarks.warehouses spark

Each pair of miners does the same job, and must agree on the number of rows; on Spark, on each rule.
"""

import argparse
import io
import tempfile
import time
from pathlib import Path

import armine_sql
from tests.benchmarks import workloads
from tests.engines import servers, warehouses

MINCONF = 0.1
MILLIONS = workloads.Workload("large", "retail x20", 8800)  # FPGrowth does not finish at 1756
DEFAULTS = {
    "postgres": ["retail at 88", "T10I4D100K at 100", "online_retail at 150"],
    "spark": ["groceries at 5", "retail at 88", "retail x20 at 8800"],
}


def ours(con, min_count, view, **options):
    result = armine_sql.mine(con, "transactions", minsup=min_count, **options)
    return warehouses.read(result, view, "count(*)")[0][0]


def textbook(con, min_count):
    """Apriori by k-way joins (Sarawagi, Thomas and Agrawal, 1998), on the frequent items' lines."""

    def build(table, select):
        rows = con.execute(f"CREATE TEMP TABLE {table} AS {select}").rowcount
        con.execute(f"ANALYZE {table}")
        return rows

    frequent = f"HAVING count(*) >= {min_count}"
    found = build("f1", f"SELECT item AS i1 FROM transactions GROUP BY item {frequent}")
    build("t", "SELECT tid, item FROM transactions JOIN f1 ON i1 = item")
    pairs = "SELECT a.item AS i1, b.item AS i2 FROM t a JOIN t b USING (tid) WHERE a.item < b.item"
    k, rows = 2, build("f2", f"{pairs} GROUP BY 1, 2 {frequent}")
    while rows:
        k, found = k + 1, found + rows
        build(f"c{k}", _candidates(k))
        joins = " ".join(
            f"JOIN t t{n} ON t{n}.item = i{n} AND t{n}.tid = t1.tid" for n in range(2, k + 1)
        )
        items = ", ".join(f"i{n}" for n in range(1, k + 1))
        counted = f"SELECT {items} FROM c{k} JOIN t t1 ON t1.item = i1 {joins} GROUP BY {items}"
        rows = build(f"f{k}", f"{counted} {frequent}")
    return found


def _candidates(k):
    items = [*(f"p.i{n}" for n in range(1, k)), f"q.i{k - 1}"]
    tests = [*(f"p.i{n} = q.i{n}" for n in range(1, k - 1)), f"p.i{k - 1} < q.i{k - 1}"]
    tests += [
        f"({', '.join(items[:n] + items[n + 1 :])}) IN (SELECT * FROM f{k - 1})"
        for n in range(k - 2)
    ]
    return f"SELECT p.*, q.i{k - 1} AS i{k} FROM f{k - 1} p, f{k - 1} q WHERE {' AND '.join(tests)}"


def exported_to_mlxtend(con, min_count):
    """Only the frequent items' lines leave the server, and the rules go back by COPY."""
    import pandas as pd
    from mlxtend.frequent_patterns import association_rules, fpgrowth
    from scipy.sparse import csr_matrix

    lines = f"""COPY (SELECT tid, item FROM transactions WHERE item IN (
        SELECT item FROM transactions GROUP BY item HAVING count(*) >= {min_count})) TO STDOUT"""
    with con.cursor().copy(lines) as copy:
        frame = pd.read_csv(io.BytesIO(b"".join(map(bytes, copy))), sep="\t", header=None)
    (rows, tids), (columns, items) = frame[0].factorize(), frame[1].factorize()
    matrix = csr_matrix(([True] * len(frame), (rows, columns)))
    onehot = pd.DataFrame.sparse.from_spmatrix(matrix).astype(pd.SparseDtype(bool, False))
    itemsets = fpgrowth(onehot, (min_count - 0.5) / len(tids))
    rules = association_rules(itemsets, min_threshold=MINCONF - 1e-12)
    con.execute("CREATE TEMP TABLE found (antecedent int[], consequent int[], confidence float8)")
    names = items.tolist()
    with con.cursor().copy("COPY found FROM STDIN") as copy:
        for *sides, confidence in rules[["antecedents", "consequents", "confidence"]].to_numpy():
            copy.write_row([*([names[n] for n in side] for side in sides), confidence])
    return len(rules)


def mllib(spark, min_count):
    from pyspark.ml.fpm import FPGrowth

    baskets = spark.sql("SELECT collect_set(item) AS items FROM transactions GROUP BY tid").cache()
    share = (min_count - 0.5) / baskets.count()
    model = FPGrowth(minSupport=share, minConfidence=MINCONF).fit(baskets)
    model.associationRules.write.mode("overwrite").saveAsTable("found")
    baskets.unpersist()
    return spark.table("found").count()


def race(label, our_way, their_way, stopped=()):
    (our_rows, our_seconds), (rows, seconds) = _timed(our_way), _timed(their_way, stopped)
    assert rows in (our_rows, None), f"{label}: {our_rows} rows against {rows}"
    over = "" if rows is not None else "over "
    print(
        f"| {label} | {our_rows:,} | {our_seconds:.1f} | {over}{seconds:.1f} "
        f"| {over}{seconds / our_seconds:.1f}x |",
        flush=True,
    )


def _timed(work, stopped=()):
    started = time.perf_counter()
    try:
        rows = work()
    except stopped:
        rows = None
    return rows, time.perf_counter() - started


def on_postgres(server, workload, limit):
    import psycopg

    with psycopg.connect(server.new_database(), autocommit=True) as con:
        warehouses.copy_to_postgres(con, "transactions", _lines(workload))
        con.execute("SET work_mem = '256MB'; SET jit = off")
        least = workload.min_count
        race(
            f"{workload} | rules, exported to mlxtend",
            lambda: ours(con, least, "rules", minconf=MINCONF, into="rules"),
            lambda: exported_to_mlxtend(con, least),
        )
        con.execute(f"SET statement_timeout = '{limit}s'")
        race(
            f"{workload} | itemsets, k-way join",
            lambda: ours(con, least, "itemsets", rules=False, into="itemsets"),
            lambda: textbook(con, least),
            psycopg.errors.QueryCanceled,
        )


def on_spark(spark, workload, folder):
    spark.sql("DROP TABLE IF EXISTS transactions")
    lines = str(Path(folder, "lines.parquet"))
    _lines(workload).write_parquet(lines)
    spark.read.parquet(lines).write.saveAsTable("transactions")
    race(
        f"{workload} | rules, MLlib FPGrowth",
        lambda: ours(spark, workload.min_count, "rules", minconf=MINCONF, max_consequent=1),
        lambda: mllib(spark, workload.min_count),
    )
    select = "SELECT sort_array(antecedent), consequent, float(confidence) FROM {}"
    found, expected = (spark.sql(select.format(table)) for table in ("armine.rules", "found"))
    assert found.exceptAll(expected).isEmpty(), f"{workload}: the rules differ"


def _lines(workload):
    return workloads.in_memory(workloads.database(workload.data)).table("transactions")


def main():
    known = {str(workload): workload for workload in (*workloads.WORKLOADS, MILLIONS)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", choices=DEFAULTS)
    parser.add_argument("--data", action="append", choices=known)
    parser.add_argument("--limit", type=int, default=120, help="seconds for one k-way join")
    asked = parser.parse_args()
    chosen = [known[key] for key in asked.data or DEFAULTS[asked.engine]]
    print("| data | job and rival | rows | armine-sql, s | rival, s | speed-up |")
    print("|---|---|--:|--:|--:|--:|")
    if asked.engine == "postgres":
        with servers.postgres_server() as server:
            for workload in chosen:
                on_postgres(server, workload, asked.limit)
        return
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.spark_session(Path(folder), {"spark.driver.memory": "8g"}) as spark,
    ):
        print("(The first row warms the JVM up for both.)")
        for workload in [known["groceries at 5"], *chosen]:
            on_spark(spark, workload, folder)


if __name__ == "__main__":
    main()
