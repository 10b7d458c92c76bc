import random
from collections import Counter
from fnmatch import fnmatchcase
from fractions import Fraction
from math import ceil

import pytest

from armine_sql import BudgetError, mine
from armine_sql.mining import budget, candidates
from armine_sql.mining.candidates import Candidates
from armine_sql.mining.pieces import split
from tests import oracle
from tests.oracle import found_itemsets, found_rules, random_baskets, store


@pytest.mark.parametrize("count", [63, 64, 505, 1500])
def test_every_view_equals_brute_force(con, counting, count):
    check_every_view(con, counting, count)


@pytest.mark.parametrize("way", ["join", "bitmap"])
@pytest.mark.parametrize("count", [1, 2, 7])
def test_a_few_baskets_equal_brute_force(con, way, count):
    check_every_view(con, {"counting": way}, count)


def check_every_view(con, counting, count):
    rng = random.Random(count)
    baskets = random_baskets(count, count, items=8 if count < 500 else 12)
    minsup = max(1, count // rng.choice([4, 8]))
    minconf = rng.choice(["0", "0.5", "0.75"])
    result = mine(store(con, baskets), minsup=minsup, minconf=minconf, **counting)
    frequent = oracle.itemsets(baskets, minsup)
    assert found_itemsets(result.itemsets) == frequent
    assert found_rules(result.rules) == oracle.rules(frequent, minconf)
    assert found_itemsets(result.closed_itemsets) == oracle.closed(frequent)
    assert found_itemsets(result.maximal_itemsets) == oracle.maximal(frequent)
    assert found_itemsets(result.generator_itemsets) == oracle.generators(frequent, count)
    assert result.run.select("baskets, min_count").fetchall() == [(count, minsup)]


def implying_baskets(seed):
    """Baskets in which some items always bring others, so that many itemsets are no generators."""
    rng = random.Random(seed)
    brings = {item: rng.sample(range(11), rng.choice([0, 0, 1, 2])) for item in range(11)}
    drawn = (rng.sample(range(11), rng.randint(1, 5)) for _ in range(60))
    return [sorted({*basket, *(n for item in basket for n in brings[item])}) for basket in drawn]


@pytest.mark.parametrize("seed", range(3))
def test_inferred_supports_and_pruning_equal_brute_force(con, counting, seed):
    baskets = implying_baskets(seed)
    result = mine(store(con, baskets), minsup=4, rules=False, **counting)
    frequent = oracle.itemsets(baskets, 4)
    assert found_itemsets(result.itemsets) == frequent
    assert len(oracle.generators(frequent, 60)) < 0.6 * len(frequent)
    known = {frozenset(items) for items in frequent}
    grown = {one | {item} for one in known for item in range(11) if item not in one}
    expected = Counter(len(one) for one in grown if all(one - {item} in known for item in one))
    passes = result.passes.filter("size > 1 AND candidates > 0").select("size, candidates")
    unlisted = [
        k for (k,) in result.passes.filter("size > 2 AND counting = 'direct'").size.fetchall()
    ]
    listed = {k: n for k, n in passes.fetchall() if k not in unlisted}
    assert listed == {k: n for k, n in expected.items() if k not in unlisted}


@pytest.mark.parametrize("condensed", [False, True])
def test_one_join_prunes_as_a_join_for_each_subset_does(con, monkeypatch, condensed):
    def pruned(few_joins, sign):
        monkeypatch.setattr(candidates, "FEW_JOINS", few_joins)
        statements = []
        result = mine(con, minsup=4, condensed=condensed, rules=False, show_sql=statements.append)
        assert sign in "".join(statements)
        assert found_itemsets(result.closed_itemsets) == oracle.closed(oracle.itemsets(baskets, 4))
        return result.passes.select("size, joined, candidates, frequent").fetchall()

    store(con, baskets := implying_baskets(0))
    assert pruned(0, "AS subset2") == pruned(100, "one join looks for them all")


@pytest.mark.parametrize("distinct", [63, 64, 504, 505, 1009])
def test_distinct_baskets_at_the_borders_of_words_and_blocks(con, counting, distinct):
    # No two are alike, so none are merged: each is a bit of its own.
    baskets = [[20, 21] + [i for i in range(10) if n >> i & 1] for n in range(distinct)]
    result = mine(store(con, baskets), minsup=distinct // 5, rules=False, **counting)
    assert found_itemsets(result.itemsets) == oracle.itemsets(baskets, distinct // 5)


@pytest.mark.parametrize(("max_len", "max_consequent"), [(1, None), (2, 1), (4, 2), (None, 1)])
def test_limits_on_length(con, max_len, max_consequent):
    baskets = random_baskets(3, 80)
    result = mine(store(con, baskets), minsup=5, max_len=max_len, max_consequent=max_consequent)
    frequent = oracle.itemsets(baskets, 5, max_len)
    assert found_itemsets(result.itemsets) == frequent
    assert found_rules(result.rules) == oracle.rules(frequent, 0, max_consequent)


def test_ids_do_not_depend_on_row_order_threads_or_counting(con, counting):
    baskets = random_baskets(5, 200)
    first = mine(store(con, baskets), minsup=20, threads=1, counting="join", into="first")
    second = mine(store(con, baskets, seed=1), minsup=20, threads=4, **counting)
    for view in ("rules", "itemsets"):
        assert sorted(getattr(first, view).fetchall()) == sorted(getattr(second, view).fetchall())
    ids, keys, rules = second.rules.aggregate(
        "count(DISTINCT rule_id), count(DISTINCT rule_key), count(*)"
    ).fetchall()[0]
    assert ids == keys == rules > 100


def test_rule_key_survives_a_change_of_data(con):
    keys = []
    for baskets in (["ab", "ab", "c"], ["0abz", "abz", "b", "b"]):
        result = mine(store(con, baskets), minsup=1)
        keys.append(result.rules.filter("antecedent = ['a'] AND consequent = ['b']").rule_key)
        keys[-1] = keys[-1].fetchall()
    assert keys[0] == keys[1] != []


WORDS = ["apple", "apricot", "bread", "brie", "cola", "corn", "dates", "100%", "e_g"]


@pytest.mark.parametrize("seed", range(14))
def test_templates_equal_filtering_a_full_run(con, seed):
    rng = random.Random(seed)
    baskets = [[WORDS[item] for item in basket] for basket in random_baskets(seed, 90)]
    patterns = [*sorted({word for basket in baskets for word in basket}), "a*", "*r*", "c*"]
    keys = rng.sample(["antecedent", "consequent", "contains", "exclude"], rng.choice([1, 1, 2]))
    asked = {key: rng.sample(patterns, rng.choice([1, 2])) for key in keys}

    def match(item, key):
        return any(fnmatchcase(item, pattern) for pattern in asked.get(key, []))

    def is_wanted(left, right):
        return (
            ("antecedent" not in asked or all(match(item, "antecedent") for item in left))
            and ("consequent" not in asked or all(match(item, "consequent") for item in right))
            and not any(match(item, "exclude") for item in left + right)
            and all(any(fnmatchcase(i, p) for i in left + right) for p in asked.get("contains", []))
        )

    result = mine(store(con, baskets), minsup=6, minconf=0.25, **asked)
    everything = oracle.rules(oracle.itemsets(baskets, 6), "0.25")
    assert found_rules(result.rules) == {k: v for k, v in everything.items() if is_wanted(*k)}
    assert result.run.baskets.fetchall() == [(90,)]


def best_by_leverage(baskets, top, minconf, floor=1):
    everything = oracle.rules(oracle.itemsets(baskets, floor), minconf)
    excess = {rule: n * len(baskets) - a * c for rule, (n, a, c) in everything.items()}
    least = min(sorted(excess.values(), reverse=True)[:top], default=0)
    return {rule: counts for rule, counts in everything.items() if excess[rule] >= least}


@pytest.mark.parametrize("seed", range(6))
def test_top_equals_the_best_of_a_full_run(con, seed):
    rng = random.Random(seed)
    baskets = random_baskets(seed, 150, items=6)
    top, minconf = rng.choice([1, 5, 40, 10_000]), rng.choice(["0", "0.6"])
    result = mine(store(con, baskets), top=top, minconf=minconf)
    assert found_rules(result.rules) == best_by_leverage(baskets, top, minconf)


def store_segments(con, segments):
    con.execute("CREATE TABLE transactions (tid INT, item INT, shop VARCHAR)")
    for shop, baskets in segments.items():
        store(con, baskets, "part").execute(
            "INSERT INTO transactions SELECT *, ? FROM part", [shop]
        )
    return con


def in_shop(relation, shop):
    return relation.filter(f"shop = '{shop}'" if shop else "shop IS NULL")


SHOPS = {
    "north": random_baskets(1, 200, 7),
    "south": random_baskets(2, 45, 7),
    None: random_baskets(3, 70, 7),
    "empty": [[], []],
}


def test_each_segment_equals_a_run_on_it_alone(con, counting):
    result = mine(store_segments(con, SHOPS), minsup="10%", minconf=0.5, by="shop", **counting)
    for shop, baskets in SHOPS.items():
        min_count = max(10, ceil(Fraction(len(baskets), 10)))
        frequent = oracle.itemsets(baskets, min_count)
        rules = oracle.rules(frequent, "0.5")
        assert found_itemsets(in_shop(result.itemsets, shop)) == frequent
        assert found_itemsets(in_shop(result.closed_itemsets, shop)) == oracle.closed(frequent)
        assert found_rules(in_shop(result.rules, shop)) == rules
        row = (shop, len(baskets), min_count, len(frequent), len(rules))
        assert in_shop(result.segments, shop).fetchall() == [row]
    assert result.rules.aggregate("count(DISTINCT rule_id) = count(*)").fetchall() == [(True,)]
    assert result.rules.columns[-1] == "shop"


def test_top_is_per_segment(con):
    result = mine(store_segments(con, SHOPS), top=4, by="shop", min_count=2)
    for shop, baskets in SHOPS.items():
        assert found_rules(in_shop(result.rules, shop)) == best_by_leverage(baskets, 4, 0, floor=2)


PARENTS = {0: [10], 1: [10, 11], 2: [11], 3: [12], 10: [20], 12: [20], 4: [3]}


def ancestors(item):
    return {up for parent in PARENTS.get(item, []) for up in {parent} | ancestors(parent)}


def store_taxonomy(con):
    con.execute("CREATE TABLE kinds (child INT, parent INT)")
    links = [(child, parent) for child, parents in PARENTS.items() for parent in parents]
    con.executemany("INSERT INTO kinds VALUES (?, ?)", links)


def test_taxonomy_equals_brute_force(con, counting):
    baskets = random_baskets(8, 120, items=6)
    store_taxonomy(store(con, baskets))
    result = mine(con, minsup=12, minconf=0.5, taxonomy="kinds", shared_ids=True, **counting)
    extended = [set(basket).union(*map(ancestors, basket)) for basket in baskets]
    permitted = {
        items: count
        for items, count in oracle.itemsets(extended, 12).items()
        if not any(ancestors(item) & set(items) for item in items)
    }
    assert found_itemsets(result.itemsets) == permitted
    assert found_itemsets(result.maximal_itemsets) == oracle.maximal(permitted)
    assert found_rules(result.rules) == oracle.rules(permitted, "0.5")


@pytest.mark.parametrize("taxonomy", [None, "kinds"])
@pytest.mark.parametrize("by", [None, "shop"])
def test_values_equal_brute_force(con, taxonomy, by):
    store_taxonomy(store(con, random_baskets(4, 60, items=6)))
    query = "SELECT *, tid % 2 AS shop, nullif((tid * 7 + item) % 9, 4) AS price FROM transactions"
    lines = con.sql(query).fetchall()
    result = mine(
        con, query=query, minsup=5, value="price", taxonomy=taxonomy, shared_ids=True, by=by
    )
    rows = result.itemsets.select(f"items, item_value, basket_value, {by or 'NULL'}").fetchall()
    assert len(rows) > 15

    def stands_for(item):
        return {item} | (ancestors(item) if taxonomy else set())

    for items, item_value, basket_value, shop in rows:
        own = whole = 0
        for tid in {line[0] for line in lines if shop in (None, line[2])}:
            basket = [(stands_for(item), price or 0) for t, item, _, price in lines if t == tid]
            if set(items) <= set().union(*(names for names, _ in basket)):
                own += sum(price for names, price in basket if names & set(items))
                whole += sum(price for _, price in basket)
        assert (item_value, basket_value) == (own, whole)
    joined = con.sql("""SELECT bool_and(r.item_value = i.item_value) FROM armine.rules r
        JOIN armine.itemsets i USING (itemset_id)""")
    assert joined.fetchall() == [(True,)]


def test_across_keeps_rules_whose_sides_share_no_value(con):
    baskets = random_baskets(6, 100, items=7)
    query = "SELECT *, nullif(item // 2, 0) AS aisle FROM transactions"
    result = mine(store(con, baskets), query=query, minsup=8, across="aisle")
    expected = {
        (left, right): counts
        for (left, right), counts in oracle.rules(oracle.itemsets(baskets, 8)).items()
        if not {item // 2 for item in left} & {item // 2 for item in right} - {0}
    }
    assert found_rules(result.rules) == expected != {}


@pytest.mark.parametrize("seed", range(8))
def test_no_run_within_its_budget_is_refused_early(con, monkeypatch, seed):
    monkeypatch.setattr(budget, "MANY_JOINS", 0)
    if seed % 2:
        monkeypatch.setattr(Candidates, "pieces", lambda _: split(2))
    baskets, max_len = implying_baskets(seed) + [range(9)] * 3, [None, None, 3, 5][seed % 4]
    count = len(oracle.itemsets(baskets, 4, max_len))
    options = {"minsup": 4, "rules": False, "max_len": max_len}
    assert len(mine(store(con, baskets), max_itemsets=count, **options).itemsets) == count
    with pytest.raises(BudgetError):
        mine(con, max_itemsets=count - 1, **options)
