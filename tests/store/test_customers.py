"""--customer: how it is found, what is counted, and that habits do not pass for patterns."""

import random
from collections import Counter

import pandas as pd
import pytest

import armine_sql
from armine_sql.mining import covers, occurrences
from armine_sql.mining.extensions import customers
from tests import oracle
from tests.cli.driving import cli
from tests.store import shops


def frame(lines, customer="customer"):
    return pd.DataFrame(lines, columns=["tid", "item", customer])


@pytest.fixture(params=["occurrences", "bitmaps"])
def way(request, monkeypatch):
    """Either way of finding an itemset's baskets, in several pieces."""
    monkeypatch.setattr(customers, "prefers_bitmaps", lambda *_: request.param == "bitmaps")
    monkeypatch.setattr(occurrences, "OCCURRENCES_A_PIECE", 150)
    monkeypatch.setattr(covers, "BLOCKS_A_PIECE", 20)
    monkeypatch.setitem(covers.BLOCK, "width", 2)
    return request.param


@pytest.mark.usefixtures("way")
@pytest.mark.parametrize(
    "options",
    [{}, {"counting": "join"}, {"counting": "bitmap"}, {"by": "shop"}, {"condensed": True}],
)
def test_customers_equal_brute_force(con, options):
    rng, baskets = random.Random(1), oracle.random_baskets(2, 60, items=6)
    baskets = [[*basket, 9] if 0 in basket else basket for basket in baskets]
    who = [rng.choice([None, "ann", "Ann", *"bcdefg"]) for _ in baskets]
    # Only a basket's first line names its customer.
    lines = [
        (tid, item, None if place else who[tid], tid % 2)
        for tid, basket in enumerate(baskets)
        for place, item in enumerate(basket)
    ]
    sales = pd.DataFrame(lines, columns=["tid", "item", "Customer ID", "shop"])
    result = armine_sql.mine(con, sales, minsup=3, **options)
    shop = "shop" if "by" in options else "NULL"

    def expected(items, segment):
        tids = (tid for tid, basket in enumerate(baskets) if set(items) <= set(basket))
        return len(Counter(who[tid] or tid for tid in tids if segment in (None, tid % 2)))

    rows = result.closed_itemsets.select(f"items, {shop}, customers").fetchall()
    rows += result.rules.select(f"antecedent || consequent, {shop}, customers").fetchall()
    assert len(rows) > 20
    assert [row[2] for row in rows] == [expected(*row[:2]) for row in rows]


@pytest.mark.parametrize("visits", [[1] * 40, [1, 1, 2, 3, 62, 63, 64, 126, 127, 300]])
def test_squares_equal_brute_force_however_often_customers_come(con, way, visits):
    who = [customer for customer, count in enumerate(visits) for _ in range(count)]
    random.Random(3).shuffle(who)
    rng = random.Random(4)
    baskets = [[0, *rng.sample(range(1, 5), rng.randrange(4))] for _ in who]
    lines = [(tid, item, who[tid]) for tid, basket in enumerate(baskets) for item in basket]
    statements = []
    armine_sql.mine(con, frame(lines), minsup=3, show_sql=statements.append)
    assert any("basket_bits" in one for one in statements) == (way == "bitmaps")

    def expected(items):
        bought = Counter(who[tid] for tid, held in enumerate(baskets) if set(items) <= set(held))
        return len(bought), sum(count**2 for count in bought.values())

    stored = "SELECT {}, customers, customer_squares FROM armine._armine_{}"
    rows = con.sql(stored.format("items", "itemsets")).fetchall()
    rows += con.sql(stored.format("[]", "segments")).fetchall()
    assert len(rows) > 12
    assert [row[1:] for row in rows] == [expected(row[0]) for row in rows]


@pytest.mark.parametrize(
    ("column", "options", "is_taken"),
    [
        *((name, {}, True) for name in ("CustomerID", "household", "Member_number", "user id")),
        *((name, {}, False) for name in ("customer_type", "username")),
        ("customer", {"no_customer": True}, False),
        ("customer", {"customer": False}, False),
        ("customer", {"tid": "customer"}, False),
        ("customer", {"item": "customer"}, False),
        ("customer", {"by": "customer"}, False),
        ("customer", {"tid": ["customer", "tid"]}, True),
    ],
)
def test_the_column_is_found_by_name(con, column, options, is_taken):
    sales = frame([(1, "a", 7), (1, "b", 7), (2, "a", 7)], column)
    result = armine_sql.mine(con, sales, **{"tid": "tid", "item": "item", "minsup": 1} | options)
    assert ("customers" in result.rules.columns) == is_taken
    assert (f"Took {column} for the customer" in str(result.summary())) == is_taken


def test_a_column_that_differs_within_a_basket_is_no_customer(con):
    sales = frame([(1, "a", 7), (1, "b", 8)])
    assert "differs within a basket" in str(armine_sql.mine(con, sales, minsup=1).summary())
    with pytest.raises(armine_sql.SourceError, match="Add it to --tid"):
        armine_sql.mine(con, sales, minsup=1, customer="customer")
    kept = armine_sql.mine(con, sales, minsup=1, customer="customer", filter="item = 'a'")
    assert kept.itemsets.select("customers").fetchall() == [(1,)]


def test_two_likely_columns_are_left_to_the_user(con):
    result = armine_sql.mine(con, frame([(1, "a", 7)]).assign(household=1), minsup=1)
    assert "Choose one with --customer" in str(result.summary())
    assert "customers" not in result.itemsets.columns


def halves(seed):
    sales = frame(shops.habits(seed))
    return sales.assign(half=sales.customer % 2, third=sales.customer % 3)


def test_private_habits_are_neither_rules_nor_changes(con):
    with_rules = with_changes = 0
    for seed in range(5):
        result = armine_sql.mine(con, halves(seed), minsup=8, by="half")
        with_rules += bool(result.significant_rules.fetchall())
        for measure in ("support", "confidence"):
            with_changes += any(armine_sql.compare(con, 0, 1, measure=measure).significant.values())
    assert (with_rules, with_changes) == (0, 0)
    armine_sql.mine(con, halves(0), minsup=8, by="third")
    assert not any(armine_sql.compare(con, rest=True).significant.values())
    naive = armine_sql.mine(con, halves(0), minsup=8, by="half", no_customer=True)
    assert len(naive.significant_rules) > 100
    assert sum(armine_sql.compare(con, 0, 1).significant.values()) > 20


def test_one_huge_customer_changes_nothing_for_the_rest(con):
    baskets = shops.by_size(1, baskets=4000)
    lines = [(tid, item, tid) for tid, basket in enumerate(baskets) for item in basket]
    sales = frame(lines + [(tid, 99, 0) for tid in range(4000, 7000)])
    armine_sql.mine(con, sales.assign(half=sales.customer % 2), minsup=100, by="half")
    assert not any(armine_sql.compare(con, 0, 1).significant.values())


def test_what_many_customers_share_is_found(con):
    sales, rng = halves(1), random.Random(1)
    shared = sales[sales.half == 1].drop_duplicates("tid")
    shared = shared[[rng.random() < 0.2 for _ in shared.index]]
    sales = pd.concat([sales, shared.assign(item=500), shared.assign(item=501)])
    result = armine_sql.mine(con, sales, minsup=8, by="half")
    pairs = result.significant_pairs.select("antecedent, consequent, half").fetchall()
    assert sorted(pairs) == [(500, 501, 1), (501, 500, 1)]
    changes = armine_sql.compare(con, 0, 1, significant=True).rules.records()
    assert {(*row["antecedent"], *row["consequent"]) for row in changes} == {(500, 501), (501, 500)}


def test_explain_says_whose_baskets_a_rule_rests_on(tmp_path):
    lines = [(tid, item, 0) for tid in range(47) for item in ("cat food", "gin")]
    lines += [(tid, f"item {tid % 20}", tid) for tid in range(47, 2000)]
    source, saved = tmp_path / "sales.csv", tmp_path / "shop.duckdb"
    frame(lines).to_csv(source, index=False)
    for flags, words in [
        ([], ["47 baskets, all of one customer", "not significant"]),
        (["--no-customer"], ["taken to be independent", "It is significant"]),
    ]:
        assert cli("run", source, "--minsup", 10, "--save", saved, *flags).status == 0
        told = cli("explain", saved, cli("rules", saved).rows[0]["rule_id"]).words
        assert all(phrase in told for phrase in words)


def test_a_script_says_whether_it_has_a_customer(con):
    con.register("sales", halves(0))
    options = {"table": "sales", "minsup": 30, "max_len": 3}
    assert "no --customer" in armine_sql.script("duckdb", **options)
    script = armine_sql.script("duckdb", customer="customer", **options)
    assert "allows for repeat shoppers" in script
    con.execute(script)
    live = armine_sql.mine(con, into="live", **options)
    assert sorted(con.sql("FROM armine.itemsets").fetchall()) == sorted(live.itemsets.fetchall())
