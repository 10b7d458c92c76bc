"""Small inputs on which miners go wrong, and worked examples from the literature."""

import math
import re

import pytest

from armine_sql import BudgetError, OptionError, ResultError, SourceError, mine
from armine_sql.engines.dialect import Dialect
from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.mining import candidates
from armine_sql.mining.counting import costs, lists
from armine_sql.templates import Sql
from tests.oracle import found_itemsets, found_rules, store


def spelled(relation):
    return {"".join(items): count for items, count in found_itemsets(relation).items()}


def arrows(result):
    return {f"{''.join(left)}>{''.join(right)}" for left, right in found_rules(result.rules)}


def one(relation, columns):
    [row] = relation.select(columns).fetchall()
    return row


@pytest.mark.parametrize("minsup", [0.28, "0.28", "28%", "2.8e-1", 7, "7", 7 / 25])
def test_a_share_is_rounded_up_exactly(con, minsup):
    result = mine(store(con, ["AB"] * 7 + ["C"] * 18), minsup=minsup)
    assert one(result.run, "min_count") == (7,)
    assert spelled(result.itemsets)["AB"] == 7


@pytest.mark.parametrize(("minsup", "count"), [(1, 1), ("1", 1), (1.0, 7), ("1.0", 7), (5 / 7, 5)])
def test_one_is_a_basket_and_one_point_zero_is_all(con, minsup, count):
    assert one(mine(store(con, ["A"] * 7), minsup=minsup).run, "min_count") == (count,)


@pytest.mark.parametrize(
    "minsup", [0, -1, 2.5, "2.5", "0%", "101%", "many", math.nan, True, "1e-99"]
)
def test_a_bad_minsup_is_refused(con, minsup):
    with pytest.raises(OptionError, match="--minsup"):
        mine(con, minsup=minsup)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"minconf": 60}, "60%"),
        ({"max_len": 0}, "--max-len"),
        ({"top": 5}, "--top"),
        ({"counting": "fast"}, "bitmap"),
        ({"min_conf": 0.5}, "Did you mean minconf"),
        ({"memory_limit": "lots"}, "--memory-limit"),
        ({"consequent": "Bred"}, "Did you mean 'Bread'"),
        ({"rules": False, "contains": "Bread"}, "--no-rules"),
        ({"by": "item"}, "clashes"),
        ({"value": "item"}, "not a number"),
    ],
)
def test_a_bad_option_is_named(con, options, message):
    with pytest.raises(OptionError, match=message):
        mine(store(con, [["Bread", "Milk"]]), minsup=1, **options)


@pytest.mark.parametrize("minconf", [0.75, "75%", "0.7499999999999999999"])
def test_confidence_is_compared_exactly(con, minconf):
    store(con, ["AB"] * 3 + ["A", "C"])
    assert "A>B" in arrows(mine(con, minsup=1, minconf=minconf))
    assert "A>B" not in arrows(mine(con, minsup=1, minconf="0.7500000000000000001"))


@pytest.mark.parametrize("minsup", [0.3, 11])
def test_with_no_rules_the_views_are_empty_and_typed(con, minsup):
    store(con, ["AB"] * 2 + ["C"] * 8)
    full = mine(con, minsup=1, into="full_run")
    result = mine(con, minsup=minsup)
    assert spelled(result.itemsets) == ({"C": 8} if minsup < 1 else {})
    for view in ("rules", "pairs", "rule_items", "rule_measures", "significant_rules"):
        assert getattr(result, view).fetchall() == []
        assert getattr(result, view).types == getattr(full, view).types


def test_a_repeated_item_counts_once(con):
    result = mine(store(con, ["AAB", "AB", "B"]), minsup=1)
    assert spelled(result.itemsets) == {"A": 2, "B": 3, "AB": 2}
    assert one(result.run, "baskets") == (3,)


def test_null_rows_are_skipped_but_their_baskets_count(con):
    rows = "VALUES (1, 'A'), (1, NULL), (2, 'A'), (2, 'B'), (3, NULL), (NULL, 'B')"
    result = mine(con, query=f"FROM ({rows}) AS t (tid, item)", minsup=1)
    assert spelled(result.itemsets) == {"A": 2, "B": 1, "AB": 1}
    assert one(result.run, "baskets") == (3,)
    assert result.stored.details["notes"][-2:] == [
        "Skipped 1 row with a NULL tid.",
        "Skipped 2 rows with a NULL item.",
    ]


@pytest.mark.parametrize(("other", "conviction"), [(["C"], math.inf), ([], None)])
def test_conviction_is_never_nan(con, other, conviction):
    rules = mine(store(con, ["AB", "AB", *other]), minsup=1).rules
    assert one(rules.filter("antecedent = ['A']"), "conviction") == (conviction,)


def test_both_sides_may_hold_several_items(con):
    assert len(arrows(mine(store(con, ["ABC"] * 2), minsup=2))) == 12
    result = mine(store(con, ["ABC"] * 3 + ["AB", "BC"]), minsup=0.4, minconf=0.8)
    assert arrows(result) == {"A>B", "B>A", "B>C", "C>B", "AC>B"}


def test_many_rare_items_take_little_memory(con):
    query = "SELECT n AS tid, unnest([-1, n]) AS item FROM range(100000) AS t (n)"
    result = mine(con, query=query, minsup=2, memory_limit="100MB")
    assert found_itemsets(result.itemsets) == {(-1,): 100_000}


def test_an_explosion_is_refused_before_any_pair_is_counted(con):
    statements = []
    with pytest.raises(BudgetError, match=r"7,000 items are frequent together.*--max-len"):
        mine(store(con, [range(7000)] * 2), minsup=2, show_sql=statements.append)
    assert not any("work_L2" in statement for statement in statements)
    assert mine(con, minsup=2, max_len=1).itemsets.shape[0] == 7000


def test_an_explosion_in_baskets_that_are_not_the_largest_is_refused_after_pass_2(con):
    baskets = [range(100)] * 2 + [range(100, 210), range(210, 320)]
    baskets += [[item] for item in range(100, 320)]
    stages = []
    with pytest.raises(BudgetError, match="100 items are frequent together"):
        mine(store(con, baskets), minsup=2, on_progress=lambda at: stages.append(at.stage))
    assert stages[-1] == "Pass 2"


def test_a_taxonomy_does_not_hide_an_explosion(con):
    store(con, [range(400)] * 3).execute("CREATE TABLE kinds AS SELECT 1 AS child, 900 AS parent")
    with pytest.raises(BudgetError, match="400 items are frequent together"):
        mine(con, minsup=2, taxonomy="kinds")


def test_a_level_is_refused_at_the_piece_that_passes_the_budget(con, monkeypatch):
    monkeypatch.setattr(candidates, "JOINS_A_PIECE", 10)
    store(con, [[*range(n), *range(n + 1, 12)] for n in range(12)])
    statements = []
    with pytest.raises(BudgetError, match="over 120 itemsets"):
        mine(con, minsup=9, counting="join", max_itemsets=120, show_sql=statements.append)
    assert (
        0
        < sum(one.startswith('CREATE TEMP TABLE "_armine_work_frequent3') for one in statements)
        < 11
    )


def test_itemsets_that_share_a_key_are_refused(con, monkeypatch):
    monkeypatch.setattr(Dialect, "text_of", lambda *_: Sql("'the same'"))
    with pytest.raises(ResultError, match="the same key"):
        mine(store(con, ["AB"]), minsup=1)


def test_there_is_no_hidden_cap_on_length(con):
    result = mine(store(con, [range(12)] * 2), minsup=2)
    assert (result.itemsets.shape[0], result.rules.shape[0]) == (4095, 523_250)
    assert one(result.run, "truncated") == (False,)
    assert one(mine(con, minsup=2, max_len=12, rules=False).run, "truncated") == (False,)
    result = mine(con, minsup=2, max_len=3)
    assert (result.itemsets.shape[0], *one(result.run, "truncated")) == (298, True)


@pytest.mark.parametrize(("last", "truncated"), [("AD", False), ("AC", True)])
@pytest.mark.parametrize("probed", [1, 2])
def test_a_large_level_tells_whether_it_was_cut_short(con, monkeypatch, probed, last, truncated):
    monkeypatch.setattr(candidates, "_PROBED", probed)
    result = mine(store(con, ["AB", "BC", "CD", "DE", "DF", last]), minsup=1, max_len=2)
    assert one(result.run, "truncated") == (truncated,)


@pytest.mark.parametrize("options", [{}, {"minconf": 0.5}, {"contains": "*"}])
def test_budgets_count_results_exactly(con, options):
    store(con, ["ABCD"] * 2)
    assert mine(con, minsup=2, max_itemsets=15, max_rules=50, **options).rules.shape[0] == 50
    with pytest.raises(BudgetError, match=r"over 14 itemsets.*--max-itemsets"):
        mine(con, minsup=2, max_itemsets=14, **options)
    with pytest.raises(BudgetError, match=r"over 49 rules.*--no-rules"):
        mine(con, minsup=2, max_rules=49, **options)


def test_top_stops_at_the_budget_too(con):
    with pytest.raises(BudgetError, match=r"over 1,000 rules.*--min-count"):
        mine(store(con, [range(10), range(10), [99]]), top=1, max_rules=1000)


def test_a_budget_error_names_the_segment(con):
    store(con, ["AB"] * 4 + [[f"i{n}" for n in range(40)]])
    query = "SELECT *, if(tid = 4, 'Malta', 'France') AS country FROM transactions"
    with pytest.raises(BudgetError, match=r"'Malta'.*--min-count"):
        mine(con, query=query, minsup="1%", by="country", min_count=1)


@pytest.mark.parametrize(
    "items", [["007", "7", "O'Brien", "a,b", "{k}", "牛奶"], [-1, 2, 10, 9007199254740993]]
)
def test_items_come_back_unchanged_and_in_order(con, items):
    result = mine(store(con, [items[::-1]]), minsup=1)
    assert found_itemsets(result.maximal_itemsets) == {tuple(items): 1}


@pytest.mark.parametrize(
    "kind", ["DATE", "UUID", "DECIMAL(9,2)", "BLOB", "BOOLEAN", "ENUM('z', 'a')", "TIMESTAMP"]
)
def test_items_keep_their_type(con, kind):
    first, second = {
        "DATE": ("2020-01-02", "2021-01-01"),
        "TIMESTAMP": ("2020-01-02", "2021-01-01"),
        "UUID": ("0" * 32, "1" * 32),
        "DECIMAL(9,2)": ("9.5", "10"),
        "BOOLEAN": ("false", "true"),
    }.get(kind, ("a", "z"))
    con.execute(
        f"CREATE TABLE t AS SELECT 1 AS tid, unnest(['{second}', '{first}'])::{kind} AS item"
    )
    result = mine(con, "t", minsup=1)
    assert result.items.types[0] == con.table("t").types[1]
    assert one(result.maximal_itemsets, f"items = ['{first}'::{kind}, '{second}'::{kind}]") == (
        True,
    )


def test_the_callers_collation_and_sort_order_change_nothing(con):
    store(con, ["aAB", "aB", "A"])
    expected = mine(con, minsup=1).rules.order("rule_id ASC").fetchall()
    con.execute("SET default_collation = nocase; SET default_order = 'DESC'")
    con.execute("SET default_null_order = 'NULLS FIRST'; SET integer_division = true")
    assert mine(con, minsup=1).rules.order("rule_id ASC").fetchall() == expected


def test_a_giant_basket_among_ordinary_ones(con):
    query = """SELECT -1 AS tid, n AS item FROM range(5000) AS t (n)
        UNION ALL SELECT n, n % 5000 FROM range(10000) AS t (n)
        UNION ALL SELECT 20000 + n, unnest([1, 2, 3]) FROM range(2) AS t (n)"""
    found = found_itemsets(mine(con, query=query, minsup=3).itemsets.filter("size > 1"))
    assert found == {(1, 2): 3, (1, 3): 3, (2, 3): 3, (1, 2, 3): 3}


def test_more_pairs_of_frequent_items_than_fit_in_32_bits(con):
    query = """SELECT n AS tid, n % 70000 AS item FROM range(140000) AS t (n)
        UNION ALL SELECT -1 - n, unnest([0, 69998, 69999]) FROM range(2) AS t (n)
        UNION ALL SELECT -3 - n, unnest([n, 1000 + n]) FROM range(300) AS t (n)"""
    result = mine(con, query=query, minsup=2)
    assert found_itemsets(result.maximal_itemsets.filter("size > 1")) == {(0, 69998, 69999): 2}


@pytest.mark.parametrize("copies", [1, 2])
def test_a_long_catalogues_baskets_are_merged_only_if_a_sample_repeats(con, monkeypatch, copies):
    monkeypatch.setattr(lists, "SAMPLED_LINES", 0)
    query = f"""SELECT n AS tid, unnest([n // {copies} + step for step in range(4)]) AS item
        FROM range({1000 * copies}) AS t(n)"""
    statements = []
    result = mine(con, query=query, minsup=2 * copies, show_sql=statements.append)
    assert ("merge the baskets" in "".join(statements)) == (copies == 2)
    assert result.itemsets.filter("size = 3").shape[0] == 999


def test_a_long_catalogue_of_frequent_pairs_fits_a_small_memory_limit(con, monkeypatch):
    monkeypatch.setattr(costs, "prefers_projection", lambda *_: True)
    query = "SELECT n AS tid, unnest([n, n + 1, n + 2, n + 3]) AS item FROM range(30000) AS t(n)"
    result = mine(con, query=query, minsup=2, rules=False, memory_limit="100MB", threads=2)
    # Two baskets hold each run of three items, but for those at the ends.
    assert result.itemsets.filter("size = 3").shape[0] == 29999


def test_an_engine_that_cannot_spill_lists_groups_them_in_pieces(con, monkeypatch):
    store(con, [range(n % 7, n % 11) for n in range(200)])
    expected = found_rules(mine(con, minsup=20).rules)
    monkeypatch.setattr(DuckDBEngine, "memory", lambda _: 10_000)
    monkeypatch.setattr(DuckDBEngine, "spills_lists", False)
    monkeypatch.setattr(costs, "prefers_bitmaps_for_pairs", lambda *_: False)
    monkeypatch.setattr(costs, "prefers_projection", lambda *_: True)
    statements = []
    assert found_rules(mine(con, minsup=20, show_sql=statements.append).rules) == expected != {}
    appended = {re.search(r"work_([a-z]+)", one)[1] for one in statements if one.startswith("INS")}
    assert appended >= {"baskets", "lists", "projected"}


@pytest.mark.parametrize("counting", ["join", "bitmap"])
def test_zakis_example(con, counting):
    baskets = ["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"]
    result = mine(store(con, baskets), minsup=3, counting=counting)
    assert (len(spelled(result.itemsets)), len(arrows(result))) == (19, 60)
    assert set(spelled(result.closed_itemsets)) == {"C", "CD", "CT", "CW", "ACW", "CDW", "ACTW"}
    assert set(spelled(result.maximal_itemsets)) == {"ACTW", "CDW"}


def test_the_papers_join_and_prune(con):
    # Single baskets make item 1 the rarest and 5 the commonest, which is the paper's order.
    baskets = ["123", "124", "134", "135", "234"] + [n for n in "2345" for _ in range(3 * int(n))]
    result = mine(store(con, baskets), minsup=1)
    assert one(result.passes.filter("size = 3"), "frequent") == (5,)
    assert one(result.passes.filter("size = 4"), "joined, candidates, frequent") == (2, 1, 0)


def test_five_shopping_baskets(con):
    baskets = [
        "Bread,Ham,Juice,Cheese,Salami,Lettuce",
        "Rice,Dal,Coconut,Curry leaves,Coffee,Milk,Pickle",
        "Milk,Biscuit,Bread,Salami,Fruit jam,Egg",
        "Tea,Bread,Salami,Bacon,Ham,Sausage,Tomato",
        "Rice,Egg,Pickle,Curry leaves,Coconut,Red chilly",
    ]
    result = mine(store(con, [basket.split(",") for basket in baskets]), minsup=2)
    rule = result.rules.filter("antecedent = ['Bread', 'Salami'] AND consequent = ['Ham']")
    assert one(rule, "support, confidence, antecedent_text") == (2 / 5, 2 / 3, "Bread, Salami")
    sides = result.rule_items.filter(f"rule_id = {one(rule, 'rule_id')[0]}").select("side, item")
    assert sorted(sides.fetchall()) == [
        ("antecedent", "Bread"),
        ("antecedent", "Salami"),
        ("consequent", "Ham"),
    ]


def test_tea_and_coffee(con):
    baskets = [["tea", "coffee"]] * 150 + [["tea"]] * 50 + [["coffee"]] * 650 + [[]] * 150
    pair = mine(store(con, baskets), minsup=1).pairs.filter("antecedent = 'tea'")
    assert one(pair, "consequent, confidence, lift") == ("coffee", 0.75, 0.9375)
    assert one(pair, "leverage, conviction") == pytest.approx((-0.01, 0.8))


def test_filter_max_basket_and_label(con):
    con.execute("""CREATE TABLE "order lines" AS FROM (VALUES
        (1, 'x', 10, ' Tea ', 1), (1, 'x', 20, 'Milk', 1), (1, 'x', 20, 'milk?', 1),
        (1, 'y', 10, 'Tea', 1), (1, 'y', 20, 'Milk', 1), (1, 'y', 30, NULL, -1),
        (2, 'x', 10, 'Tee', -1),
        (3, 'x', 10, 'Tea', 1), (3, 'x', 20, 'Milk', 1), (3, 'x', 30, '', 1),
        (4, 'x', 30, NULL, 1)
    ) AS t ("Order", "the ""day"" ", sku, name, quantity)""")
    result = mine(
        con,
        "order lines",
        tid=["order", 'the "day" '],
        item="sku",
        label="name",
        filter="quantity > 0 -- no returns",
        max_basket=2,
        minsup=1,
    )
    assert one(result.run, "baskets") == (3,)
    assert result.items.select("item, label").order("item").fetchall() == [
        (10, "Tea"),
        (20, "Milk"),
        (30, "30"),
    ]
    assert one(result.rules.filter("antecedent = [10]"), "consequent_text") == ("Milk",)
    assert result.stored.details["notes"][-2:] == [
        "--filter left out 2 rows, and with them 1 of 5 baskets.",
        "--max-basket left out 1 basket of over 2 items.",
    ]


def test_a_source_with_no_baskets_is_an_error(con):
    with pytest.raises(SourceError, match="--filter"):
        mine(store(con, ["AB"]), minsup=1, filter="tid > 5")


def test_a_taxonomy_of_another_type_makes_items_text(con):
    con.execute("CREATE TABLE kinds AS FROM (VALUES (1, 'odd'), (3, 'odd')) AS t (sku, kind)")
    result = mine(store(con, [[1, 2], [3, 2]]), minsup=2, taxonomy="kinds")
    assert found_itemsets(result.maximal_itemsets) == {("2", "odd"): 2}


@pytest.mark.parametrize("kind", ["INTEGER", "VARCHAR"])
def test_a_parent_with_the_number_of_a_sold_item_is_ambiguous(con, kind):
    store(con, [[1, 3], [2, 3], [3]]).execute(
        f"CREATE TABLE aisles AS SELECT unnest([1, 3])::{kind} AS a, unnest([2, 8])::{kind} AS b"
    )
    with pytest.raises(SourceError, match=r"2 is a parent and also.*--levels.*--shared-ids"):
        mine(con, minsup=1, taxonomy="aisles")
    items = mine(con, minsup=1, taxonomy="aisles", shared_ids=True).items
    assert one(items.filter("label = '2'"), "support_count") == (2,)


def test_keys_do_not_change_when_a_missing_item_makes_the_column_float(con):
    store(con, [[1, 2], [1, 2], []])
    keys = [
        mine(con, query=f"SELECT tid, item::{kind} AS item FROM transactions", minsup=2)
        .rules.select("rule_key")
        .order("rule_key")
        .fetchall()
        for kind in ("INTEGER", "DOUBLE", "DECIMAL(9, 2)")
    ]
    assert keys[0] == keys[1] == keys[2] != []


@pytest.mark.parametrize(
    ("links", "message"),
    [("('A', 'x'), ('x', 'y'), ('y', 'x')", "cycle"), ("('x', 'A')", "No child")],
)
def test_a_broken_taxonomy_is_an_error(con, links, message):
    con.execute(f"CREATE TABLE kinds AS FROM (VALUES {links}) AS t (child, parent)")
    with pytest.raises(SourceError, match=message):
        mine(store(con, ["AB"]), minsup=1, taxonomy="kinds")
