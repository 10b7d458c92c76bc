"""How a run scales: with rows under a memory limit, with threads, and on awkward data.

python -m tests.benchmarks.scale [rows] [threads] [awkward]
"""

import sys

import duckdb

import armine_sql
from tests.benchmarks.isolated import isolated, timed
from tests.benchmarks.workloads import CACHE, database, generate

ANSWER = "count(*), sum(hash(rule_key, rule_id, support_count, lift)) % 1000000007"
ORDINARY = "SELECT * FROM transactions WHERE tid < 200000"
AWKWARD = {
    "ordinary baskets": ORDINARY,
    "and one basket of 50,000 frequent items": f"""{ORDINARY}
        UNION ALL SELECT -1, n FROM range(50000) AS t (n)
        UNION ALL SELECT 1e6::INT + n, n % 50000 FROM range(5000000) AS t (n)""",
    "and a million more items": f"""{ORDINARY}
        UNION ALL SELECT n % 200000, 1000 + n FROM range(1000000) AS t (n)""",
    "and an item on 5 million lines": f"""{ORDINARY}
        UNION ALL SELECT n % 199000, -1 FROM range(5000000) AS t (n)""",
}


def quest_file(baskets):
    path = CACHE / f"Quest {baskets} baskets.duckdb"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with duckdb.connect(path) as con:
            generate(con, "transactions", baskets=baskets)
    return path


def mine_file(path, options):
    con = duckdb.connect(config={"temp_directory": str(CACHE / "spill")})
    con.execute(f"ATTACH '{path}' AS kept (READ_ONLY)")
    con.execute("CREATE VIEW transactions AS FROM kept.transactions")
    source = {"table": "kept.transactions"} if "query" not in options else {}
    settings = {"minsup": "0.1%", "minconf": 0.5} | source | options
    seconds, megabytes = timed(lambda: armine_sql.mine(con, **settings))
    [(rows,)] = con.sql(options.get("query", "FROM transactions")).count("*").fetchall()
    [(rules, answer)] = con.sql(f"SELECT {ANSWER} FROM armine.rules").fetchall()
    return f"{rows:,} rows, {seconds:.1f} s, {megabytes} MB, {rules:,} rules, hash {answer}"


def show(label, path, **options):
    print(f"{label}: {isolated(mine_file, path, options)}", flush=True)


def rows():
    for baskets in (2_000_000, 20_000_000):
        path = isolated(quest_file, baskets)
        show("1GB", path, memory_limit="1GB")
        show("no limit", path)


def threads():
    for data in ("retail x20", "Quest shuffled"):
        for count in (1, 2):
            show(f"{data}, threads={count}", isolated(database, data), threads=count)


def awkward():
    for label, query in AWKWARD.items():
        path = isolated(quest_file, 2_000_000)
        show(label, path, query=query, minsup=100, max_len=4, memory_limit="300MB")


if __name__ == "__main__":
    for part in (rows, threads, awkward):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
