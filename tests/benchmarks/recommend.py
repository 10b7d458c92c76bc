"""The speed of `recommend`, and how often it names an item that was hidden from a basket.

python -m tests.benchmarks.recommend [speed | holdout]
"""

import sys
import time

import armine_sql
from tests.benchmarks.workloads import database, in_memory

OFFERS = 5
# The minsup, as a count of training baskets.
HOLD_OUT = {"groceries": 20, "retail": 20, "online_retail": 150, "BMS-WebView-2": 60}
SORTS = ("confidence", "lift", "leverage")

SPLIT = """
CREATE TABLE training AS SELECT * FROM transactions WHERE md5(tid::VARCHAR) >= '33';
CREATE TABLE tested AS
    SELECT *, row_number() OVER (PARTITION BY tid ORDER BY md5(tid || ':' || item)) = 1 AS hidden
    FROM (SELECT DISTINCT tid, item FROM transactions WHERE md5(tid::VARCHAR) < '33')
    QUALIFY count(*) OVER (PARTITION BY tid) > 1;
CREATE TABLE carts AS SELECT tid, item FROM tested WHERE NOT hidden;
"""
BEST_SELLERS = f"""
SELECT tid, item
FROM (SELECT DISTINCT tid FROM carts)
CROSS JOIN (
    SELECT item, count(DISTINCT tid) AS sold FROM training GROUP BY item
    ORDER BY sold DESC, item
    LIMIT {OFFERS} + (SELECT max(n) FROM (SELECT count(*) AS n FROM carts GROUP BY tid))
)
ANTI JOIN carts USING (tid, item)
QUALIFY row_number() OVER (PARTITION BY tid ORDER BY sold DESC, item) <= {OFFERS}
"""


def ignore(note):
    pass


def speed():
    con = in_memory(database("retail"))
    con.execute(
        "CREATE TABLE carts AS SELECT * FROM transactions "
        "UNION ALL SELECT -tid, item FROM transactions "
        "WHERE tid <= 100000 - (SELECT max(tid) FROM transactions)"
    )
    result = armine_sql.mine(con, "transactions", minsup=38)
    [(carts,)] = con.sql("SELECT count(DISTINCT tid) FROM carts").fetchall()
    started, cpu = time.perf_counter(), time.process_time()
    result.recommend(carts="carts", limit=OFFERS, on_note=ignore).relation.create("offers")
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    print(
        f"retail: {carts:,} carts against {len(result.rules):,} rules give "
        f"{len(con.table('offers')):,} offers in {seconds:.1f} s ({cpu:.1f} s of CPU)"
    )


def hit_rate(con, offers):
    hidden = con.sql("SELECT tid, item FROM tested WHERE hidden")
    return len(hidden.intersect(offers.select("tid, item"))) / len(hidden)


def holdout():
    print(f"| data | minsup | carts | best sellers | {' | '.join(SORTS)} |")
    for data, minsup in HOLD_OUT.items():
        con = in_memory(database(data))
        con.execute(SPLIT)
        result = armine_sql.mine(con, "training", minsup=minsup, max_consequent=1)
        offers = [con.sql(BEST_SELLERS)] + [
            result.recommend(carts="carts", limit=OFFERS, sort=sort, on_note=ignore).relation
            for sort in SORTS
        ]
        rates = " | ".join(f"{hit_rate(con, one):.1%}" for one in offers)
        [(carts,)] = con.sql("SELECT count(DISTINCT tid) FROM carts").fetchall()
        print(f"| {data} | {minsup} | {carts:,} | {rates} |", flush=True)


if __name__ == "__main__":
    for job in (speed, holdout):
        if job.__name__ in sys.argv[1:] or not sys.argv[1:]:
            job()
