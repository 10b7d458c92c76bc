"""The same runs on DuckDB, PostgreSQL and Spark, against brute force and published counts.

Any run takes Spark many seconds, so each test checks several things of one run.
"""

import csv
from dataclasses import astuple
from fractions import Fraction
from math import ceil

import duckdb
import pytest

import armine_sql
from armine_sql import BudgetError, EngineError, ResultError, SourceError, mine
from tests import oracle
from tests.conftest import ROOT
from tests.engines.warehouses import Warehouse, itemsets_of, read, rules_of
from tests.mining.ways import pinned
from tests.store import shops

# Their order by bytes is no language's, and each trips up some dialect's quoting.
NAMES = ["007", "7", "Zebra", "a,b", "apple", "O'Brien\\", "${x} 100%", "牛奶"]
ORDERS = ROOT / "data" / "orders.csv"
LINES = {"tid": "order_id", "item": "sku", "max_len": 3}


def explained(con, result, rule_id):
    story = result.explain(rule_id)
    return [(*story.rule.values(), story.p_value), *map(astuple, story.simpler + story.examples)]


def previewed(con, result, rule_id):
    preview = armine_sql.preview(con, "orders", minsup=[40], **LINES)
    return [*preview.sizes.items(), *map(astuple, preview.commonest + preview.estimates)]


QUESTIONS = {
    "summary": lambda con, result, _: result.summary().best.fetchall(),
    "itemsets": lambda con, result, _: result.list_itemsets("closed", contains="Pa*").fetchall(),
    "rules": lambda con, result, _: result.list_rules(where="lift > 2", limit=20).fetchall(),
    "cart": lambda con, result, _: result.recommend(["Parmesan"]).fetchall(),
    "carts": lambda con, result, _: result.recommend(carts="carts", on_note=print).fetchall(),
    "compare": lambda con, *_: armine_sql.compare(con, "armine", "hillside").rules.fetchall(),
    "explain": explained,
    "preview": previewed,
}


@pytest.fixture(params=["duckdb", "postgres", "spark"])
def warehouse(request):
    con = request.getfixturevalue("con" if request.param == "duckdb" else request.param)
    with duckdb.connect() as local:
        yield Warehouse(request.param, con, local)


on_servers = pytest.mark.parametrize("warehouse", ["postgres", "spark"], indirect=True)


def store(warehouse, baskets):
    oracle.store(warehouse.local, baskets)
    warehouse.share("transactions")


def named_baskets(seed, count):
    return [[NAMES[item] for item in b] for b in oracle.random_baskets(seed, count, len(NAMES))]


def assert_same_rows(found, expected):
    assert len(found) == len(expected) > 0
    for row, wanted in zip(found, expected, strict=True):
        assert list(row) == [
            pytest.approx(cell, rel=1e-7, abs=1e-11) if isinstance(cell, float) else cell
            for cell in wanted
        ]


def assert_as_in_duckdb(warehouse, result, views, *source, **options):
    """A server gives DuckDB's measures and ids. Other tests check those against formulas."""
    if warehouse.dialect == "duckdb":
        return
    reference = mine(warehouse.local, *source, **options)
    for view in views:
        found, expected = (
            sorted(read(one, view), key=lambda row: repr(row[:3])) for one in (result, reference)
        )
        assert getattr(result, view).columns == getattr(reference, view).columns
        assert_same_rows(found, expected)


def test_every_view(warehouse, deep_views):
    baskets = [[*basket, *basket[:1]] for basket in named_baskets(3, 300)] + [[], []]
    store(warehouse, baskets)
    result = mine(warehouse.con, minsup="7%", minconf=0.6)
    frequent = oracle.itemsets(baskets, ceil(Fraction(7, 100) * len(baskets)))
    assert itemsets_of(result) == frequent
    assert itemsets_of(result, "closed_itemsets") == oracle.closed(frequent)
    assert itemsets_of(result, "maximal_itemsets") == oracle.maximal(frequent)
    assert itemsets_of(result, "generator_itemsets") == oracle.generators(frequent, len(baskets))
    assert rules_of(result) == oracle.rules(frequent, "0.6")
    assert read(result, "run", "baskets, truncated") == [(len(baskets), False)]
    for left, right, *measures in read(result, "rules", "antecedent, consequent, confidence, lift"):
        confidence = frequent[tuple(sorted(left + right))] / frequent[tuple(left)]
        lift = confidence * len(baskets) / frequent[tuple(right)]
        assert measures == pytest.approx([confidence, lift])
    views = ["pairs", "items", "rule_items", "measures", "rule_measures"]
    assert_as_in_duckdb(warehouse, result, views, minsup="7%", minconf=0.6)


@pytest.mark.parametrize("way", ["join", "bitmaps-for-pairs", "giants", "where-they-occur"])
def test_each_way_of_counting(warehouse, way, monkeypatch):
    baskets = [*oracle.random_baskets(5, 900), range(11), range(11), range(1, 13)]
    store(warehouse, baskets)
    with pinned(way, monkeypatch) as keywords:
        show = keywords["show_sql"]
        keywords["show_sql"] = lambda text: show(" ".join(text.split()))  # translation wraps lines
        result = mine(warehouse.con, minsup=9, max_len=4, rules=False, **keywords)
    assert itemsets_of(result) == oracle.itemsets(baskets, 9, max_len=4)
    assert read(result, "run", "truncated") == [(True,)]
    assert read(result, "rules") == []


def test_segments_with_values_labels_and_filters(warehouse):
    oracle.store(warehouse.local, oracle.random_baskets(4, 240, items=6))
    warehouse.store(
        "orders",
        """SELECT tid // 10 AS day, tid % 10 AS till, item, ' Item ' || item AS "Name",
            ['north', 'North', NULL][tid % 3 + 1] AS shop, (tid * 7 + item) % 9 AS price
        FROM transactions""",
    )
    options = {"tid": ["day", "till"], "item": "item", "by": "shop", "label": "Name"}
    options |= {"value": "price * 2", "filter": "till <> 3 -- returns", "max_basket": 4}
    result = mine(warehouse.con, "orders", minsup=4, max_len=3, **options)
    for shop, where in (("north", "= 'north'"), ("North", "= 'North'"), (None, "IS NULL")):
        prices = warehouse.local.execute(
            """SELECT map(list(item), list(price * 2)) FROM (
                SELECT day, till, item, sum(price) AS price FROM orders
                WHERE till <> 3 AND item IS NOT NULL AND shop IS NOT DISTINCT FROM ? GROUP BY ALL
            )
            GROUP BY day, till HAVING count(*) <= 4""",
            [shop],
        ).fetchall()
        baskets = [basket for (basket,) in prices]
        frequent = oracle.itemsets(map(list, baskets), 4, max_len=3)
        assert rules_of(result, f"shop {where}") == oracle.rules(frequent) != {}
        values = read(result, "itemsets", "items, item_value, basket_value", f"shop {where}")
        assert len(values) == len(frequent)
        for items, own, whole in values:
            holders = [basket for basket in baskets if set(items) <= basket.keys()]
            assert own == sum(basket[item] for basket in holders for item in items)
            assert whole == sum(sum(basket.values()) for basket in holders)
    views = ["rules", "segments"]
    assert_as_in_duckdb(warehouse, result, views, "orders", minsup=4, max_len=3, **options)


def test_taxonomy(warehouse, deep_views):
    above = {0: {10, 20}, 1: {10, 11, 20}, 2: {11}, 10: {20}}
    baskets = oracle.random_baskets(8, 400, items=5)
    store(warehouse, baskets)
    warehouse.store("kinds", "FROM (VALUES (0, 10), (1, 10), (1, 11), (2, 11), (10, 20)) t(c, p)")
    result = mine(warehouse.con, minsup=12, max_len=3, taxonomy="kinds")
    extended = [set(basket).union(*(above.get(item, ()) for item in basket)) for basket in baskets]
    permitted = {
        items: count
        for items, count in oracle.itemsets(extended, 12, max_len=3).items()
        if not any(above.get(item, set()) & set(items) for item in items)
    }
    assert rules_of(result) == oracle.rules(permitted)
    views = ["rule_measures", "significant_rules"]
    assert_as_in_duckdb(warehouse, result, views, minsup=12, max_len=3, taxonomy="kinds")


def test_whole_doubles_have_the_keys_of_integers(warehouse):
    store(warehouse, [[1, 20_000_000]] * 2)
    query = "SELECT tid, CAST(item AS {}) AS item FROM transactions"
    double = "FLOAT8" if warehouse.dialect == "postgres" else "DOUBLE"
    doubles = mine(warehouse.con, query=query.format(double), minsup=2)
    integers = mine(warehouse.local, minsup=2)
    found, expected = (sorted(read(one, "rules", "rule_key")) for one in (doubles, integers))
    assert found == expected != []


def test_top(warehouse):
    baskets = oracle.random_baskets(2, 150, items=6)
    store(warehouse, baskets)
    everything = oracle.rules(oracle.itemsets(baskets, 1, max_len=2))
    excess = {rule: n * len(baskets) - a * c for rule, (n, a, c) in everything.items()}
    least = sorted(excess.values())[-2]
    best = {rule: counts for rule, counts in everything.items() if excess[rule] >= least}
    assert rules_of(mine(warehouse.con, top=2, max_len=2)) == best


def store_habits(warehouse):
    """Baskets of mixed sizes with planted itemsets. Some have no customer."""
    baskets = shops.with_planted(shops.by_size(1, baskets=500, items=12), [20, 21], 0.15, seed=2)
    oracle.store(warehouse.local, shops.with_planted(baskets, [30, 31, 32, 33], 0.1, seed=3))
    warehouse.store(
        "orders",
        """SELECT tid, item, nullif(tid % 90, 7) AS buyer, tid % 2 AS shop FROM transactions""",
    )


@on_servers
def test_significance_among_customers_and_segments(warehouse, deep_views):
    store_habits(warehouse)
    options = {"minsup": 15, "max_len": 4, "customer": "buyer", "by": "shop", "tid": "tid"}
    result = mine(warehouse.con, "orders", **options)
    assert read(result, "significant_pairs", "count(*)", "antecedent = 20") == [(2,)]
    views = ["itemsets", "significant_rules", "significant_pairs"]
    assert_as_in_duckdb(warehouse, result, views, "orders", **options)
    found, expected = (
        armine_sql.compare(con, a="1", rest=True).rules.fetchall()
        for con in (warehouse.con, warehouse.local)
    )
    assert_same_rows(found, expected)


@on_servers
def test_the_top_significant_rules(warehouse):
    store_habits(warehouse)
    options = {"top": 3, "significant": True, "max_len": 2, "customer": "buyer", "tid": "tid"}
    result = mine(warehouse.con, "orders", **options)
    assert_as_in_duckdb(warehouse, result, ["rules"], "orders", **options)


@on_servers
def test_condensed(warehouse):
    baskets = [
        [*basket, 8, 9] if 0 in basket else basket for basket in oracle.random_baskets(6, 60, 5)
    ]
    store(warehouse, baskets)
    result = mine(warehouse.con, minsup=4, condensed=True)
    frequent = oracle.itemsets(baskets, 4)
    assert itemsets_of(result, "closed_itemsets") == oracle.closed(frequent) != frequent
    assert itemsets_of(result, "generator_itemsets") == oracle.generators(frequent, len(baskets))
    assert_as_in_duckdb(warehouse, result, ["rules"], minsup=4, condensed=True)


def test_templates_on_a_query(warehouse):
    baskets = named_baskets(6, 200) + [["rare", "rarer"]] * 9
    store(warehouse, baskets)
    query = "SELECT tid, item, length(item) AS kind FROM transactions;"
    left, right = ["*7", "*a*l*", "Z*", "O'Brien\\"], ["${x} 100%", "牛奶", "007"]
    options = {"antecedent": left, "consequent": right, "exclude": ["a,b"], "across": "kind"}
    result = mine(warehouse.con, query=query, minsup=5, max_len=3, **options)
    expected = {
        (a, c): counts
        for (a, c), counts in oracle.rules(oracle.itemsets(baskets, 5, max_len=3)).items()
        if set(a) <= {"007", "7", "apple", "Zebra", "O'Brien\\"}
        and set(c) <= set(right)
        and not set(map(len, a)) & set(map(len, c))
    }
    assert rules_of(result) == expected != {}
    with pytest.raises(EngineError, match=r"^A template narrowed this run"):
        read(result, "closed_itemsets")


def test_items_too_rare_in_a_segment_still_count_in_its_sizes(warehouse):
    shops = {
        "north": [["a", "b", "x", "x"], ["a", "b", "X", "bag"], ["a", None]],
        None: [["a", "x", "y"], ["x", "y", "bag"], ["bag"]],
        "south": [["a", "b"]],
    }
    lines = [(s, t, i) for s in shops for t, basket in enumerate(shops[s]) for i in basket]
    columns = [list(column) for column in zip(*lines, ("south", None, "z"), strict=True)]
    select = "SELECT unnest(?) AS shop, unnest(?) AS tid, unnest(?) AS item"
    warehouse.store("transactions", select, *columns)
    result = mine(warehouse.con, minsup=2, by="shop", exclude="bag", max_len=2)
    assert set(read(result, "items", "shop, item, support_count")) == {
        *(("north", "a", 3), ("north", "b", 2), (None, "x", 2), (None, "y", 2))
    }
    assert len(read(result, "rules")) == 4
    kept = read(result, "_armine_segments", "segment, baskets, items")
    assert set(kept) == {("north", 3, 4), ("south", 1, 2), (None, 3, 3)}
    sizes = read(result, "_armine_basket_sizes", "segment_id, size, baskets")
    assert sorted(sizes) == [(0, 1, 1), (0, 3, 2), (1, 2, 1), (2, 0, 1), (2, 2, 1), (2, 3, 1)]


def test_a_run_replaces_only_the_last_and_a_failed_one_nothing(warehouse):
    store(warehouse, [[1, 2], [1, 2], [3]])
    query = "SELECT *, 1 AS site FROM transactions"
    result = mine(warehouse.con, query=query, minsup=1, max_len=1, by="site", into="shop")
    engine = result.stored.engine
    assert "segments" in engine.objects("shop")
    mine(warehouse.con, minsup=2, into="shop")
    with pytest.raises(BudgetError, match="--max-itemsets"):
        mine(warehouse.con, minsup=1, max_itemsets=2, into="shop")
    with pytest.raises(SourceError, match="Choose from transactions"):
        mine(warehouse.con, "missing", minsup=1, into="shop")
    assert itemsets_of(result) == {(1,): 2, (2,): 2, (1, 2): 2}
    assert "segments" not in engine.objects("shop")
    assert engine.objects() == {"transactions": "table"}


def test_a_name_that_is_taken_is_refused(warehouse):
    store(warehouse, [[1, 2]])
    warehouse.store("rules", "SELECT 1 AS mine")
    here = {"duckdb": "main", "postgres": "public", "spark": "default"}[warehouse.dialect]
    with pytest.raises(ResultError, match="rules was not made by armine-sql"):
        mine(warehouse.con, minsup=1, into=here)


@on_servers
def test_the_commands_that_read(warehouse, tmp_path):
    warehouse.store("orders", "FROM read_csv(?, types = {sku: 'VARCHAR'})", str(ORDERS))
    warehouse.store("carts", "SELECT order_id, sku FROM orders WHERE order_id <= 5")
    results = []
    for con in (warehouse.con, warehouse.local):
        mine(con, "orders", minsup=25, filter="store = 'Hillside'", into="hillside", **LINES)
        results.append(mine(con, "orders", minsup=40, label="product", **LINES))
    [(rule_id,)] = read(results[1], "rules", "min(rule_id)", "antecedent_size = 2 AND lift > 2")
    for question in QUESTIONS.values():
        found, expected = (
            question(con, result, rule_id)
            for con, result in zip((warehouse.con, warehouse.local), results, strict=True)
        )
        assert_same_rows(found, expected)
    found, expected = (r.report(tmp_path / f"{n}.html", limit=50) for n, r in enumerate(results))
    assert found.scope == expected.scope
    assert "Parmesan" in found.path.read_text(encoding="utf-8")
    assert results[0].stored.engine.objects().keys() == {"orders", "carts"}


def test_groceries_as_published_for_arules(warehouse, public_data):
    armine_sql.load(warehouse.local, public_data / "groceries.csv", format="baskets")
    warehouse.share("transactions")
    result = mine(warehouse.con, minsup=0.001, minconf=0.5, max_consequent=1)
    assert read(result, "itemsets", "count(*)") == [(13_492,)]
    assert read(result, "rules", "count(*)") == [(5_668,)]


def test_mushroom_as_published_by_fimi(warehouse, public_data):
    with (public_data / "itemset_counts.csv").open() as file:
        [counts] = (row[2:] for row in csv.reader(file) if row[:2] == ["mushroom", "2000"])
    armine_sql.load(warehouse.local, public_data / "mushroom.dat.gz")
    warehouse.share("transactions")
    result = mine(warehouse.con, minsup=2000, rules=False)
    views = "itemsets", "closed_itemsets", "maximal_itemsets"
    assert [read(result, view, "count(*)") for view in views] == [[(int(n),)] for n in counts]
