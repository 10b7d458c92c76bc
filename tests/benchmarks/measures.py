"""Time the measures and the significance test, and count the rules that the test leaves.

python -m tests.benchmarks.measures [sorting] [mlxtend] [significance]
"""

import sys
import time

import duckdb
import pandas as pd
from mlxtend.frequent_patterns import association_rules, fpgrowth
from mlxtend.preprocessing import TransactionEncoder

import armine_sql
from armine_sql.store.best import best_rules
from armine_sql.store.measures.catalogue import BASIC, CLOSED_FORM, MEASURES
from tests.conftest import PUBLIC_DATA
from tests.store.test_significance import groceries, independent, online_retail, shuffled

# About a million rules each: short ones of every shape, and ones of up to 13 items.
MILLIONS = {
    "T10I4D100K.dat.gz": {"minsup": 50},
    "chess.dat.gz": {"minsup": 2050, "minconf": 0.5, "max_consequent": 1},
}


def seconds(job, *arguments, repeats=3, **keywords):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job(*arguments, **keywords)
        times.append(time.perf_counter() - start)
    return min(times)


def keep(con, select, repeats=1):
    return seconds(con.execute, f"CREATE OR REPLACE TEMP TABLE kept AS {select}", repeats=repeats)


def count(relation):
    return relation.count("*").fetchall()[0][0]


def time_million(file, options):
    con = duckdb.connect()
    start = time.perf_counter()
    result = armine_sql.mine(con, PUBLIC_DATA / file, **options)
    print(f"{file}: {count(result.rules):,} rules in {time.perf_counter() - start:.2f} s")
    sorts = {
        m.name: keep(con, f"SELECT rule_id FROM armine.rule_measures ORDER BY {m.name}")
        for m in BASIC + CLOSED_FORM
    }
    slowest = max(sorts, key=sorts.get)
    times = {f"sort by the slowest closed form, {slowest}": sorts[slowest]}
    for column in ("adjusted_lift", "fisher_p", "hyper_lift", "redundant", "improvement"):
        times[column] = keep(con, f"SELECT {column} FROM armine.rule_measures")
    times["significant_rules"] = keep(con, "FROM armine.significant_rules")
    times["the summary's ten rules"] = seconds(best_rules, result.stored)
    for job, took in times.items():
        print(f"  {took:6.2f} s  {job}", flush=True)


def sorting():
    for file, options in MILLIONS.items():
        time_million(file, options)


def mlxtend():
    """Both end in a data frame. mlxtend starts from itemsets, and the view from stored rules."""
    baskets, encoder = groceries(PUBLIC_DATA), TransactionEncoder()
    itemsets = fpgrowth(
        pd.DataFrame(encoder.fit_transform(baskets), columns=encoder.columns_), 1e-3
    )
    con = duckdb.connect()
    columns = ", ".join(MEASURES)
    for minconf in (0, 0.5):
        theirs = seconds(association_rules, itemsets, len(baskets), min_threshold=minconf)
        result = armine_sql.mine(con, baskets, minsup=1e-3, minconf=minconf)
        ours = seconds(lambda: con.sql(f"SELECT {columns} FROM armine.rule_measures").df())
        print(
            f"groceries, {count(result.rules):,} rules: mlxtend's 12 measures {theirs:.3f} s, "
            f"our {len(MEASURES)} {ours:.3f} s, ratio {theirs / ours:.1f}"
        )


def significance():
    con = duckdb.connect()
    for read, minsup in ((groceries, "0.1%"), (online_retail, "0.5%")):
        baskets = read(PUBLIC_DATA)
        for label, data in (("real", baskets), ("shuffled", shuffled(baskets, 1))):
            result = armine_sql.mine(con, data, minsup=minsup)
            left, rules = count(result.significant_rules), count(result.rules)
            print(f"{read.__name__}, {label}, at {minsup}: {left:,} of {rules:,} rules")
    runs = (armine_sql.mine(con, independent(seed), minsup=5) for seed in range(100))
    with_rules = sum(count(run.significant_rules) > 0 for run in runs)
    print(f"independent items: {with_rules} of 100 data sets have a significant rule")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (sorting, mlxtend, significance)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
