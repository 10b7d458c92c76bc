"""What --by and --consequent save, beside doing without them.

python -m tests.benchmarks.options
"""

import fim
import pyarrow as pa

import armine_sql
from tests.benchmarks.isolated import isolated, timed
from tests.benchmarks.workloads import database, in_memory

SEGMENTS, MIN_COUNT = 1000, 10
RULES = {"minsup": MIN_COUNT, "minconf": 0.5, "max_consequent": 1}


def by_column(con):
    armine_sql.mine(con, "shops", by="shop", **RULES)
    con.execute("CREATE TABLE found AS SELECT shop, antecedent, consequent, lift FROM armine.rules")


def with_pyfim(con, shops):
    rows = [
        (shop, *rule)
        for shop, baskets in shops
        for rule in fim.eclat(baskets, "r", supp=-MIN_COUNT, conf=50, zmin=2, report="l", mode="o")
    ]
    keys = ("shop", "consequent", "antecedent", "lift")
    con.from_arrow(pa.table({k: [r[n] for r in rows] for n, k in enumerate(keys)})).create("found")


def one_export_to_pyfim(con):
    select = """SELECT shop, list(basket) FROM (
        SELECT shop, list(item) AS basket FROM shops GROUP BY shop, tid) GROUP BY shop"""
    with_pyfim(con, con.execute(select).fetchall())


def a_query_a_shop_to_pyfim(con):
    def baskets(shop):
        select = f"SELECT list(item) FROM shops WHERE shop = {shop} GROUP BY tid"
        return [basket for (basket,) in con.execute(select).fetchall()]

    with_pyfim(con, ((shop, baskets(shop)) for shop in range(SEGMENTS)))


def loop_over_mine(con):
    con.execute("CREATE TABLE found (shop INT, antecedent INT[], consequent INT[], lift DOUBLE)")
    for shop in range(SEGMENTS):
        armine_sql.mine(con, query=f"FROM shops WHERE shop = {shop}", **RULES)
        con.execute(
            f"INSERT INTO found SELECT {shop}, antecedent, consequent, lift FROM armine.rules"
        )


def segments(way, limit):
    con = in_memory(database("retail x20"))
    con.execute(f"""CREATE TABLE shops AS
        SELECT *, (hash(tid) % {SEGMENTS})::INT AS shop FROM transactions""")
    seconds, _ = timed(lambda: way(con), limit)
    return f"{seconds:.2f} s, {con.table('found').shape[0]:,} rules"


def template(data, min_count, narrowed):
    con = in_memory(database(data))
    # The item at the middle of the frequent ones, by support.
    select = f"""SELECT quantile_disc((n, item), 0.5)[2] FROM (
        SELECT item, count(*) AS n FROM transactions GROUP BY item HAVING n >= {min_count})"""
    [(item,)] = con.execute(select).fetchall()
    wanted = {"consequent": item} if narrowed else {}
    seconds, _ = timed(lambda: armine_sql.mine(con, minsup=min_count, **wanted))
    rules = con.sql("FROM armine.rules").filter(f"consequent = [{item}]").shape[0]
    return f"{seconds:.2f} s, {rules:,} rules for the item"


if __name__ == "__main__":
    for way in (by_column, one_export_to_pyfim, a_query_a_shop_to_pyfim, loop_over_mine):
        print(f"{SEGMENTS} segments, {way.__name__}: {isolated(segments, way, 40) or 'over 40 s'}")
    for workload in (("retail", 9), ("BMS-WebView-2", 40), ("T10I4D100K x20", 2000)):
        for label, narrowed in (("full run", False), ("--consequent", True)):
            print(*workload, f"{label}: {isolated(template, *workload, narrowed)}", flush=True)
