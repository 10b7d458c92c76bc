"""A condensed run equals a full one wherever it claims to."""

import csv
import random

import duckdb
import pytest

from armine_sql import BudgetError, OptionError, load, mine
from tests import oracle
from tests.mining.test_against_oracle import SHOPS, implying_baskets, in_shop, store_segments
from tests.oracle import found_itemsets, found_rules, store

VIEWS = ("closed_itemsets", "maximal_itemsets", "generator_itemsets")
IDS = ("rule_id", "itemset_id")


def awkward_baskets(seed):
    """Items that imply others, twins that always meet, repeats, and some in every basket."""
    everywhere = [90, 91][: seed % 3]
    baskets = implying_baskets(seed) + [[3]] * 2 + [[]] * (seed % 2)
    return [[*basket, *basket[:1], *[80] * (2 in basket), *everywhere] for basket in baskets]


def check_views(result, baskets, min_count, only=lambda view: view):
    frequent = oracle.itemsets(baskets, min_count)
    generators = oracle.generators(frequent, len(baskets))
    expected = oracle.closed(frequent), oracle.maximal(frequent), generators
    assert tuple(found_itemsets(only(getattr(result, view))) for view in VIEWS) == expected
    return frequent, generators


def without_ids(relation):
    columns = ", ".join(f'"{column}"' for column in relation.columns if column not in IDS)
    rows = relation.select(columns).fetchall()
    return sorted(str([f"{x:.9g}" if isinstance(x, float) else x for x in row]) for row in rows)


def test_each_way_of_counting_equals_brute_force(con, counting):
    baskets = awkward_baskets(1)
    result = mine(store(con, baskets), minsup=6, minconf=0.5, condensed=True, **counting)
    frequent, generators = check_views(result, baskets, 6)
    every = oracle.rules(frequent, "0.5", max_consequent=1)
    assert found_rules(result.rules) == {
        rule: every[rule] for rule in every if rule[0] in generators
    }


@pytest.mark.parametrize("seed", range(6))
def test_without_rules_only_generators_and_pairs_are_stored(con, seed):
    baskets, minsup = awkward_baskets(seed), random.Random(seed).choice([4, 9, 25])
    result = mine(store(con, baskets), minsup=minsup, condensed=True, rules=False)
    _, generators = check_views(result, baskets, minsup)
    stored = found_itemsets(con.sql("FROM armine._armine_itemsets WHERE size > 2"))
    assert stored == {items: n for items, n in generators.items() if len(items) > 2}


@pytest.mark.parametrize(
    "baskets", [["A"], ["AB", "AB"], ["A", "B"], ["AB", "A", ""], ["AB", "AC"]]
)
@pytest.mark.parametrize("minsup", [1, 2, 5])
def test_the_smallest_inputs(con, baskets, minsup):
    check_views(mine(store(con, baskets), minsup=minsup, condensed=True), baskets, minsup)


def test_each_segment_equals_brute_force(con):
    shops = SHOPS | {"twins": [[*basket, 90] for basket in implying_baskets(4)]}
    result = mine(store_segments(con, shops), minsup=8, by="shop", condensed=True)
    for shop, baskets in shops.items():
        check_views(result, baskets, 8, lambda view, shop=shop: in_shop(view, shop))


@pytest.mark.parametrize(
    ("seed", "options"),
    [
        (0, {}),
        (1, {"by": "shop", "value": "price"}),
        (2, {"consequent": ["1*", "4"], "minconf": 0.4}),
        (5, {"antecedent": ["1*", "2", "5", "7"], "contains": "3"}),
    ],
)
def test_non_redundant_and_significant_rules_equal_a_full_runs(con, seed, options):
    store(con, awkward_baskets(seed) * 9)
    query = "SELECT *, tid % 2 AS shop, (tid + item) % 5 AS price FROM transactions"
    options |= {"query": query, "minsup": 60 // (1 + ("by" in options))}
    full = mine(con, max_consequent=1, into="whole", **options)
    condensed = mine(con, condensed=True, **options)
    assert len(condensed.rules) < len(full.rules)
    for read in (lambda r: r.rule_measures.filter("NOT redundant"), lambda r: r.significant_rules):
        assert without_ids(read(condensed)) == without_ids(read(full))
    assert len(full.rule_measures.filter("NOT redundant")) > 0
    if not options.keys() & {"consequent", "antecedent"}:
        assert len(full.significant_rules) > 0
        for view in VIEWS:
            assert without_ids(getattr(condensed, view)) == without_ids(getattr(full, view))


def test_a_closed_itemset_has_the_id_that_its_rules_name(con):
    mine(store(con, ["AB", "AB", "A", "C"]), minsup=2, condensed=True)
    joined = (
        "SELECT DISTINCT items FROM armine.rules JOIN armine.closed_itemsets USING (itemset_id)"
    )
    assert con.sql(joined).fetchall() == [(["A", "B"],)]


def test_top_ranks_the_rules_that_the_run_holds(con):
    baskets = awkward_baskets(3)
    every = found_rules(mine(store(con, baskets), minsup=1, condensed=True).rules)
    excess = {rule: n * len(baskets) - a * c for rule, (n, a, c) in every.items()}
    least = sorted(excess.values())[-12]
    best = {rule: counts for rule, counts in every.items() if excess[rule] >= least}
    assert found_rules(mine(con, top=12, condensed=True).rules) == best


@pytest.mark.parametrize(
    ("options", "views", "message"),
    [
        ({}, ["itemsets"], "closed_itemsets, maximal_itemsets or generator_itemsets"),
        ({"max_len": 2}, VIEWS, "--max-len cut"),
        ({"consequent": "4"}, VIEWS, "template"),
    ],
)
def test_a_view_that_is_not_whole_says_why(con, options, views, message):
    mine(store(con, awkward_baskets(0)), minsup=4, condensed=True, **options)
    for view in views:
        with pytest.raises(duckdb.Error, match=message):
            con.sql(f"SELECT count(*) FROM armine.{view}").fetchall()


@pytest.mark.parametrize("options", [{"taxonomy": "kinds"}, {"max_consequent": 2}])
def test_options_that_it_cannot_honour_are_refused(con, options):
    with pytest.raises(OptionError, match="--condensed"):
        mine(con, minsup=1, condensed=True, **options)


def test_an_explosion_names_the_way_round_and_that_way_works(con):
    store(con, [range(60)] * 2 + [range(30)] * 2)
    with pytest.raises(BudgetError, match="--condensed"):
        mine(con, minsup=2)
    closed = found_itemsets(mine(con, minsup=2, condensed=True).closed_itemsets)
    assert closed == {tuple(range(60)): 2, tuple(range(30)): 4}


@pytest.mark.parametrize("data", ["T10I4D100K", "chess", "connect", "mushroom", "retail"])
def test_published_counts(con, public_data, data):
    with (public_data / "itemset_counts.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["dataset"] == data]
    known = [[int(row[key]) for key in ("min_count", "closed", "maximal")] for row in rows]
    # From pyfim, with the closure of the empty set.
    known += {"mushroom": [[81, 51_672, 6_733]], "connect": [[40_000, 71_990, 2_195]]}.get(data, [])
    load(con, public_data / f"{data}.dat.gz")
    for min_count, *counts in known:
        result = mine(con, minsup=min_count, condensed=True, rules=False)
        assert [len(result.closed_itemsets), len(result.maximal_itemsets)] == counts
