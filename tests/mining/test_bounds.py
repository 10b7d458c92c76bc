"""Each option crossed with an explosion. Work is judged by what is stored, and never by time."""

import random
import re
from collections import Counter

import pytest

from armine_sql import BudgetError, mine
from armine_sql.engines.base import Builder
from armine_sql.mining import covers, masks, occurrences, rule_count, run
from armine_sql.mining.extensions import planes, top
from armine_sql.templates import sql
from tests import oracle
from tests.oracle import found_rules, random_baskets, store

# 4,095 itemsets, which make 523,250 rules.
BURST = [range(12)] * 3 + [[99]]
LINES = "SELECT *, item // 4 AS aisle, tid % 1 AS shop, item + 1 AS price FROM transactions"


@pytest.fixture
def stored(monkeypatch):
    """The step and the number of rows of each work table."""
    tables, build = [], Builder.build

    def watched(engine, step, select):
        table = build(engine, step, select)
        tables.append((step, table.rows))
        return table

    monkeypatch.setattr(Builder, "build", watched)
    return tables


def rows_of(stored, pattern):
    return [rows for step, rows in stored if re.fullmatch(pattern, step)]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"minconf": 0.9},
        {"minconf": 0.9, "max_consequent": 1},
        {"minconf": 0.9, "max_consequent": 3},
        {"contains": "3"},
        {"antecedent": "*"},
        {"consequent": "*"},
        {"across": "item"},
        {"by": "shop", "minconf": 0.9},
        {"value": "price", "minconf": 0.9},
        {"minsup": None, "top": 5},
    ],
    ids=str,
)
def test_too_many_rules_are_refused_before_one_is_stored(con, stored, options):
    with pytest.raises(BudgetError, match="over 20,000 rules"):
        mine(
            store(con, BURST), query=LINES, max_rules=20_000, min_count=2, **{"minsup": 2} | options
        )
    assert rows_of(stored, r"rules\d+") == []
    assert max(rows for _, rows in stored) <= 12 * 2**11  # an itemset's moves are its items


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({"antecedent": "3"}, 2**11 - 1),
        ({"antecedent": ["3", "4"]}, (3**2 - 2**2) * 2**10 - 3),
        ({"consequent": "3"}, 2**11 - 1),
        ({"across": "aisle"}, 31**3 - 2 * 16**3 + 1),
        ({"contains": [str(item) for item in range(11)]}, 2**11 + 2**12 - 4),
    ],
    ids=str,
)
def test_only_the_wanted_rules_of_an_explosion_are_made(con, stored, options, rules):
    result = mine(store(con, BURST), query=LINES, minsup=2, max_rules=rules, **options)
    assert result.rules.shape[0] == rules
    assert sum(rows_of(stored, r"rules\d+")) <= rules
    assert max(rows for _, rows in stored) <= max(rules, 2**12)


def random_filters(rng):
    """Options, and a test of whether they want a rule. An item has up to three colours."""
    most = rng.choice([1, 3])
    colours = {item: rng.sample(range(9), rng.randint(0, most)) for item in range(8)}
    chosen = {"antecedent": 5, "consequent": 5, "contains": 1}
    chosen = {key: rng.sample(range(8), n) for key, n in chosen.items() if rng.random() < 0.35}
    options = {key: [str(item) for item in items] for key, items in chosen.items()}
    options |= {"across": rng.choice([None, "colour"]), "minconf": rng.choice(["0", "0.5", "0.7"])}
    options["max_consequent"] = rng.choice([None, None, 1, 2])

    def is_wanted(left, right):
        left_colours, right_colours = (
            {c for i in side for c in colours[i]} for side in (left, right)
        )
        return (
            set(left) <= set(chosen.get("antecedent", left))
            and set(right) <= set(chosen.get("consequent", right))
            and set(chosen.get("contains", [])) <= {*left, *right}
            and not (options["across"] and left_colours & right_colours)
        )

    rows = [(item, colour) for item in colours for colour in colours[item]]
    return options, is_wanted, ", ".join(map(str, rows))


def shops_and_rules(con, seed, min_count):
    """Two shops' baskets under random filters, and the rules that brute force finds in each."""
    rng = random.Random(seed)
    options, is_wanted, colours = random_filters(rng)
    baskets = [range(8)] * 6 + random_baskets(seed, 60, items=8)
    options["by"] = rng.choice([None, "shop"])
    options["query"] = f"""SELECT *, tid % 2 AS shop FROM transactions
        LEFT JOIN (VALUES {colours}) AS colours (item, colour) USING (item)"""
    store(con, baskets)
    shops = []
    for part in [baskets[::2], baskets[1::2]] if options["by"] else [baskets]:
        frequent = oracle.itemsets(part, min_count)
        rules = oracle.rules(frequent, options["minconf"], options["max_consequent"])
        shops.append((len(part), {rule: n for rule, n in rules.items() if is_wanted(*rule)}))
    return options, shops


def rules_by_shop(result, by):
    return (
        [found_rules(result.rules.filter(f"shop = {n}")) for n in (0, 1)]
        if by
        else [found_rules(result.rules)]
    )


@pytest.mark.parametrize("seed", range(16))
def test_filtered_rules_and_their_count_equal_brute_force(con, monkeypatch, seed):
    monkeypatch.setattr(rule_count, "FIRST_ITEMSETS", 100)
    options, shops = shops_and_rules(con, seed, 3)
    expected = [rules for _, rules in shops]
    count = sum(map(len, expected))
    result = mine(con, minsup=3, max_rules=max(count, 1), **options)
    assert rules_by_shop(result, options["by"]) == expected
    assert result.rules.aggregate("count(DISTINCT rule_id)").fetchall() == [(count,)]
    if count > 1:
        with pytest.raises(BudgetError, match="rules"):
            mine(con, minsup=3, max_rules=count - 1, **options)


def best_of(rules, baskets, number):
    excess = {rule: n * baskets - a * c for rule, (n, a, c) in rules.items()}
    least = min(sorted(excess.values(), reverse=True)[:number], default=0)
    return {rule: counts for rule, counts in rules.items() if excess[rule] >= least}


@pytest.mark.parametrize("seed", range(20, 28))
def test_top_under_filters_equals_brute_force(con, monkeypatch, seed):
    monkeypatch.setattr(top, "MOST_PUBLISHED", seed % 2 * 1000)
    options, shops = shops_and_rules(con, seed, 2)
    result = mine(con, top=7, min_count=2, **options)
    assert rules_by_shop(result, options["by"]) == [best_of(rules, n, 7) for n, rules in shops]


def one_strong_pair():
    """Items 20 and 21 go together, among nine common items that are independent."""
    rng = random.Random(1)
    return [[i for i in range(9) if rng.random() < 0.95] + [20, 21] * (n % 2) for n in range(200)]


@pytest.mark.parametrize("options", [{}, {"minconf": 0.5}, {"condensed": True}], ids=str)
def test_top_makes_few_of_the_rules(con, stored, options):
    baskets = one_strong_pair()
    result = mine(store(con, baskets), top=2, max_rules=100, **options)
    assert found_rules(result.rules).keys() == {((20,), (21,)), ((21,), (20,))}
    assert sum(rows_of(stored, r"L\d+")) > 500
    assert len(rows_of(stored, "L1")) == 1  # a leverage of 1/4 takes half of the baskets


def test_top_does_not_mine_a_finished_segment_again_and_again(con, stored):
    rare = [[n, n + 100] for n in range(30, 94)] + [[1, 2]] * 2
    store(con, one_strong_pair() + rare)
    query = "SELECT *, tid >= 200 AS shop FROM transactions"
    result = mine(con, query=query, top=2, by="shop", min_count=1)
    assert result.rules.shape[0] == 4
    first, *between, last = rows_of(stored, "top_(segments|needed)")
    assert (first, set(between), last) == (2, {1}, 2)


@pytest.fixture(params=["planes", "lists"])
def layout(request, monkeypatch, stored):
    """Values are summed in this layout, and in pieces."""
    monkeypatch.setattr(planes, "prefers_planes", lambda *_: request.param == "planes")
    monkeypatch.setitem(covers.BLOCK, "width", 1)
    monkeypatch.setattr(covers, "BLOCKS_A_PIECE", 60)
    monkeypatch.setattr(occurrences, "OCCURRENCES_A_PIECE", 1_500)
    monkeypatch.setattr(masks, "ALL_BITS", 8)
    yield
    assert bool(rows_of(stored, "value_planes")) == (request.param == "planes")


# Item 1 has two parents, and item 3 is both sold and a parent.
KINDS = {0: {10, 20}, 1: {10, 11, 20}, 2: {11}, 4: {3}, 10: {20}}
PRICES = {
    "whole": "CAST(n AS INTEGER)",
    "large": "n * 1000000000001",
    "decimal": "CAST(n * 0.07 AS DECIMAL(12, 4))",
    "double": "n * 0.07e0",
    "endless": "n / 7 * pow(10, tid % 5 - 3)",
    "float": "CAST(n * 0.07 AS FLOAT)",
}


@pytest.mark.parametrize(
    ("price", "options"),
    [
        ("whole", {"condensed": True, "by": "shop"}),
        ("large", {"max_len": 2}),
        ("decimal", {"taxonomy": "kinds", "shared_ids": True, "by": "shop"}),
        ("double", {"taxonomy": "kinds", "shared_ids": True}),
        ("endless", {"condensed": True}),
        ("float", {}),
    ],
)
def test_values_equal_brute_force_in_each_layout(con, layout, price, options):
    store(con, random_baskets(4, 150, items=7))
    con.execute("CREATE TABLE kinds (child INT, parent INT)")
    con.executemany("INSERT INTO kinds VALUES (?, ?)", [(i, up) for i in KINDS for up in KINDS[i]])
    query = f"""SELECT tid, item, tid % 2 AS shop, {PRICES[price]} AS price
        FROM (SELECT *, nullif((tid * 7 + ifnull(item, 9)) % 23 - 4, 3) AS n FROM transactions)"""
    result = mine(con, query=query, minsup=8, value="price", rules=False, **options)
    view = result.closed_itemsets if "condensed" in options else result.itemsets
    view = view.select(f"items, item_value, basket_value, {options.get('by', 'NULL')}")
    assert view.types[1:3] == con.sql(f"SELECT sum(price) FROM ({query})").types * 2
    baskets = {}
    for tid, item, shop, worth in con.sql(query).fetchall():
        names = {item} | (KINDS.get(item, set()) if "taxonomy" in options else set())
        baskets.setdefault((tid, shop), []).append((names, worth or 0))
    rows = view.fetchall()
    assert len(rows) > 10
    for items, *found, segment in rows:
        expected = Counter(own=0, whole=0)
        for (_, shop), lines in baskets.items():
            if segment in (None, shop) and set(items) <= set().union(*(x for x, _ in lines)):
                expected["own"] += sum(worth for names, worth in lines if names & set(items))
                expected["whole"] += sum(worth for _, worth in lines)
        sums = list(expected.values())
        assert found == (pytest.approx(sums, rel=1e-12) if isinstance(found[0], float) else sums)


def test_values_store_no_row_for_each_basket_of_each_itemset(con, stored):
    rng = random.Random(2)
    baskets = [[item for item in range(9) if rng.random() < 0.9] for _ in range(2_000)]
    result = mine(store(con, baskets), query=LINES, minsup=2, value="price", rules=False)
    assert result.itemsets.aggregate("sum(support_count)").fetchall()[0][0] > 600_000
    assert max(rows for _, rows in stored) < 20_000  # the lines, and the baskets


def test_values_look_only_for_the_baskets_of_generators(con, stored, monkeypatch):
    monkeypatch.setattr(planes, "prefers_planes", lambda *_: False)
    result = mine(store(con, BURST), query=LINES, minsup=2, value="price", rules=False)
    assert result.itemsets.filter("size = 12").item_value.fetchall() == [(3 * 78,)]
    assert rows_of(stored, r"occurrences\d+") == [3 * 12]


def test_top_among_some_rules_keeps_what_it_found_when_a_budget_ends_the_search(con, monkeypatch):
    def only_pairs(baskets, itemsets, rules):
        return sql("SELECT * FROM {r} AS r WHERE antecedent_size + consequent_size = 2", r=rules)

    def find(job, baskets, number, *_):
        return top.find_top_rules(job, baskets, number, only_pairs)

    monkeypatch.setattr(run, "find_top_rules", find)
    store(con, [[20, 21]] * 12 + [range(12)] * 2)
    result = mine(con, top=5, max_itemsets=100)
    assert found_rules(result.rules).keys() == {((20,), (21,)), ((21,), (20,))}
    assert "searched down to a support count of 3," in " ".join(result.summary().notes)
