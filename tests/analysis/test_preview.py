import csv
import random

import pytest

import armine_sql
from armine_sql import OptionError
from armine_sql.analysis.preview import estimates as preview_estimates
from tests import oracle


def counts(preview):
    return [(one.itemsets, one.rules) for one in preview.estimates]


def brute_force(baskets, min_count, minconf=0, max_len=None, max_consequent=None):
    frequent = oracle.itemsets(baskets, min_count, max_len)
    return len(frequent), len(oracle.rules(frequent, minconf, max_consequent))


def assert_close(found, expected, factor):
    for estimates, truths in zip(found, expected, strict=True):
        for estimate, truth in zip(estimates, truths, strict=True):
            assert truth / factor <= estimate <= truth * factor


@pytest.mark.parametrize(
    ("seed", "options"),
    [
        (0, {}),
        (1, {"max_len": 1}),
        (2, {"max_len": 4, "max_consequent": 2}),
        (3, {"max_len": 3, "minconf": "0.75"}),
        (4, {"max_consequent": 1, "minconf": "0.5"}),
        (5, {"minconf": "0.9"}),
    ],
)
def test_small_data_is_counted_in_full(con, seed, options):
    baskets = oracle.random_baskets(seed, 50)
    preview = armine_sql.preview(oracle.store(con, baskets), minsup=[3, "28%", 50], **options)
    assert counts(preview) == [brute_force(baskets, n, **options) for n in (50, 14, 3)]
    assert all(one.exact for one in preview.estimates)
    assert con.sql("SELECT table_name FROM duckdb_tables()").fetchall() == [("transactions",)]


@pytest.mark.parametrize("minconf", ["0", "0.6"])
def test_the_default_ladder_equals_brute_force(con, minconf):
    baskets = oracle.random_baskets(2, 150)
    preview = armine_sql.preview(oracle.store(con, baskets), minconf=minconf)
    expected = [brute_force(baskets, one.min_count, minconf) for one in preview.estimates]
    assert counts(preview) == expected and len(expected) > 5 and expected[0][1] > 0


def test_too_many_rules_still_leave_the_itemsets_counted():
    preview = armine_sql.preview(None, [range(8)] * 2, minsup=2, minconf=0.5, max_rules=100)
    assert counts(preview) == [(255, None)]
    assert "255 itemsets, over 100 rules" in str(preview)
    assert preview.is_past_budget(preview.estimates[0])


def test_a_sample_of_baskets_comes_close_whatever_the_order_of_rows(con, monkeypatch):
    monkeypatch.setattr(preview_estimates, "SMALLEST_SAMPLE", 1000)
    baskets = oracle.random_baskets(3, 4000)
    first, second = (
        armine_sql.preview(oracle.store(con, baskets, seed=seed), minsup="10%") for seed in (0, 1)
    )
    assert not first.estimates[0].exact and counts(first) == counts(second)
    assert_close(counts(first), [brute_force(baskets, 400)], 1.3)


def test_segments_and_a_taxonomy_give_what_a_run_gives(con):
    oracle.store(con, oracle.random_baskets(7, 90, items=6))
    con.execute(
        "CREATE TABLE tree AS SELECT range AS child, 10 + range // 2 AS parent FROM range(5)"
    )
    query = "SELECT *, tid < 20 AS early FROM transactions"
    options = {"query": query, "by": "early", "taxonomy": "tree", "min_count": 3}
    preview = armine_sql.preview(con, minsup=["30%", "10%", 6], **options)
    runs = (armine_sql.mine(con, minsup=one.minsup, **options) for one in preview.estimates)
    assert counts(preview) == [(len(run.itemsets), len(run.rules)) for run in runs]
    assert preview.items == 6


def test_an_explosion_is_reported_and_not_suffered():
    baskets = [list(range(60))] * 2 + [[0, 1]] * 8
    preview = armine_sql.preview(None, baskets)
    assert [(one.min_count, one.itemsets) for one in preview.estimates][-2:] == [(3, 3), (2, None)]
    assert "over 500,000 itemsets" in str(preview)
    assert not preview.is_past_budget(preview.estimates[-1])
    assert counts(armine_sql.preview(None, baskets, minsup=2, max_len=2)) == [(1830, 3540)]
    assert counts(armine_sql.preview(None, baskets, minsup=[3, 2], max_itemsets=100)) == [
        (3, 2),
        (None, None),
    ]


def test_where_itemsets_are_too_many_the_closed_ones_are_counted():
    baskets = [range(60)] * 2 + [range(30)] * 2 + [range(5)]
    [over] = armine_sql.preview(None, baskets, minsup=2).estimates
    assert (over.itemsets, over.closed) == (None, 3)


def test_a_condensed_preview_gives_what_the_runs_give(con):
    oracle.store(con, oracle.random_baskets(4, 90))
    estimates = armine_sql.preview(con, condensed=True, minconf=0.5).estimates[-4:]
    runs = (
        armine_sql.mine(con, minsup=one.minsup, condensed=True, minconf=0.5) for one in estimates
    )
    assert [(one.closed, one.rules) for one in estimates] == [
        (len(run.closed_itemsets), len(run.rules)) for run in runs
    ]


def test_the_profile_names_giants_and_placeholders():
    rng, names = random.Random(0), [f"item{n}" for n in range(50)]
    baskets = [[*rng.sample(names, 2), "Bag"] for _ in range(96)] + [["NONE"]] * 3 + [names]
    preview = armine_sql.preview(None, baskets)
    assert (preview.baskets, preview.items, preview.sizes) == (100, 52, {1: 3, 3: 96, 50: 1})
    assert (preview.commonest[0].label, preview.commonest[0].support) == ("Bag", 0.96)
    giants, placeholder, everywhere = preview.warnings
    assert "1 of over 20 items" in giants and "--max-basket 20" in giants
    assert "--exclude 'NONE'" in placeholder and "'Bag'" in everywhere
    assert armine_sql.preview(None, baskets, max_basket=20, exclude=["NONE", "Bag"]).warnings == []


@pytest.mark.parametrize("baskets", [[["A"]], [["A"], ["B"], ["C"]], [["A"], ["A"], []]])
def test_baskets_of_one_item_give_no_rules(baskets):
    preview = armine_sql.preview(None, baskets)
    assert [one.rules for one in preview.estimates] == [0]
    assert "No basket holds two items" in preview.warnings[0]


@pytest.mark.parametrize("data", ["chess", "mushroom", "retail"])
def test_estimates_are_close_to_the_published_counts(public_data, data):
    with (public_data / "itemset_counts.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["dataset"] == data]
    known = sorted(((int(row["min_count"]), int(row["frequent"])) for row in rows), reverse=True)
    preview = armine_sql.preview(public_data / f"{data}.dat.gz", minsup=[n for n, _ in known])
    assert_close([[one.itemsets] for one in preview.estimates], [[n] for _, n in known], 1.5)


@pytest.mark.parametrize(
    ("options", "message"), [({"minsup": [3, 0]}, "out of range"), ({"top": 5}, "--top")]
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(OptionError, match=message):
        armine_sql.preview(None, [["A", "B"]], **options)


def test_segments_are_previewed_at_a_count_under_their_floor(con):
    query = "SELECT n % 2 AS shop, n AS tid, unnest([1, 2]) AS item FROM range(4) AS t (n)"
    [estimate] = armine_sql.preview(con, query=query, by="shop", minsup=2).estimates
    assert (estimate.itemsets, estimate.rules) == (6, 4)
