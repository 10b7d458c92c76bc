"""The summary's warnings, and what it and `compare` claim of runs that did not count everything."""

import random

import pandas as pd
import pytest

import armine_sql
from tests import oracle
from tests.store import shops


def test_the_summary_names_what_misleads_and_the_option_that_helps(con):
    rng, lines = random.Random(1), []
    for tid in range(600):
        size = 150 if tid < 25 else rng.randint(1, 25)
        items = [*map(str, rng.sample(range(900), size)), *["postage"] * (size > 100)]
        lines += [(tid, item, -1 if tid % 10 == 9 else 2) for item in items + ["N/A"] * (tid % 2)]
    sales = pd.DataFrame(lines, columns=["tid", "item", "Quantity"])
    told = " ".join(armine_sql.mine(con, sales, minsup=20, max_len=2).summary().warnings)
    for advice in ("--filter 'Quantity > 0'", "--max-basket", "--exclude 'N/A'", "'postage' rides"):
        assert advice in told
    cleaned = {"filter": "Quantity > 0", "max_basket": 50, "exclude": "N/A"}
    assert armine_sql.mine(con, sales, minsup=2, **cleaned).summary().warnings == ()


def test_top_significant_rules_are_the_best_of_a_full_run(con):
    baskets = shops.by_size(1, baskets=2000, items=30)
    for seed, items in enumerate([(20, 21), (22, 23), (50, 51, 52), (60, 61)]):
        baskets = shops.with_planted(baskets, items, 0.15 - 0.03 * seed, seed)
    full = armine_sql.mine(con, baskets, minsup=60, into="full").summary(5).best.records()
    top = armine_sql.mine(con, baskets, top=5, significant=True)
    assert sorted(top.rules.select("rule_key").fetchall()) == sorted((r["rule_key"],) for r in full)
    assert len(top.significant_rules) == 5
    few = armine_sql.mine(con, baskets, top=50, significant=True, min_count=200)
    assert 0 < len(few.rules) < 50
    assert "searched down to a support count of 200" in str(few.summary())


def test_top_with_value_claims_only_to_sort(con):
    result = armine_sql.mine(oracle.store(con, [[1, 2], [1, 2], [3]]), top=2, value="item")
    assert result.summary().basis.startswith("Of the top 2 by leverage")


def test_a_condensed_run_says_what_it_did_not_count(con):
    baskets = [[*basket, 9] if 0 in basket else basket for basket in oracle.random_baskets(1, 60)]
    full = armine_sql.mine(con, baskets, minsup=4, into="full")
    result = armine_sql.mine(con, baskets, minsup=4, condensed=True)
    assert f"Found {len(full.closed_itemsets):,} closed itemsets" in result.summary().headline
    listed = [one.list_itemsets("closed", contains=9).records() for one in (full, result)]
    assert sorted(row["items"] for row in listed[0]) == sorted(row["items"] for row in listed[1])
    for question in (result.list_itemsets, lambda: result.to_mlxtend("itemsets")):
        with pytest.raises(armine_sql.ResultError, match="--condensed"):
            question()
    changes = armine_sql.compare(con, "full", "armine")
    assert changes.counts.keys() == {"same", "unknown"}
    assert {row["missing"] for row in changes.rules.records()} == {None, "condensed"}


def test_a_segment_against_the_rest_is_bounded_by_the_true_counts(con):
    baskets = shops.by_size(1, baskets=1500, items=12)
    baskets = [[*b, 20, 21] if tid % 15 == 0 else b for tid, b in enumerate(baskets)]
    lines = [(tid, item, tid % 3) for tid, basket in enumerate(baskets) for item in basket]
    sales = pd.DataFrame(lines, columns=["tid", "item", "shop"])
    armine_sql.mine(con, sales, by="shop", minsup=40, max_len=2)
    rows = armine_sql.compare(con, rest=True).rules.records()
    for row in rows:
        items = {*row["antecedent"], *row["consequent"]}
        rest = [items <= set(b) for tid, b in enumerate(baskets) if tid % 3 != row["shop"]]
        assert row["support_count_a"] in (None, sum(rest))
        assert row["support_a_at_least"] <= sum(rest) / len(rest)
    assert any(row["support_count_a"] for row in rows)
    real = [row for row in rows if row["significant"]]
    assert real and all({20, 21} & {*row["antecedent"], *row["consequent"]} for row in real)
    alone = armine_sql.compare(con, 0, rest=True)
    assert alone.baskets == (1000, 500)
    assert alone.significant["appeared"]
