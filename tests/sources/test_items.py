"""--items, --levels and an expression for --by."""

import random
from collections import Counter
from itertools import combinations

import pandas as pd
import pytest

import armine_sql
from armine_sql import OptionError, SourceError
from tests.sources.reading import DATA

LINES = "sale,sku,price\n1,1,9\n1,2,9\n2,1,9\n2,2,9\n2,3,9\n3,4,9\n3,3,9\n"
GOODS = "Range\n\nsku,name,aisle,floor,price\n1,Tea,2,2,1\n2,Jam,1,2,5\n3,Oil,2,1,5\n9,Ink,1,1,5\n"


@pytest.fixture
def mine(con, saved):
    def run(goods=GOODS, **options):
        given = {"tid": "sale", "item": "sku", "minsup": 1, "items": saved(goods, "goods.csv")}
        return armine_sql.mine(con, saved(LINES), **given | options)

    return run


def shop(seed):
    """Products with three levels, whose numbers repeat across levels and under other parents."""
    chance = random.Random(seed)
    goods = {n: tuple(chance.choice([1, 2, 1, 2, None]) for _ in "abc") for n in range(1, 7)}
    return goods, [chance.sample(range(1, 9), chance.randint(1, 3)) for _ in range(25)]


def ancestors(path):
    return {(level, path[level:]) for level in range(len(path)) if path[level] is not None}


@pytest.mark.parametrize("seed", range(6))
def test_levels_against_brute_force(con, seed):
    goods, baskets = shop(seed)
    above = {sku: ancestors(path) for sku, path in goods.items()}
    groups = {group for held in above.values() for group in held}
    above |= {(n, path): ancestors((None,) * n + path) - {(n, path)} for n, path in groups}
    counts = Counter()
    for basket in baskets:
        held = sorted(set(basket).union(*(above.get(sku, ()) for sku in basket)), key=str)
        for subset in (s for size in (1, 2, 3) for s in combinations(held, size)):
            if not any(above.get(one, set()) & set(subset) for one in subset):
                counts[subset] += 1
    levels = {one: "abc"[one[0]] if one in groups else "sku" for s in counts for one in s}
    expected = Counter(
        (n, *sorted((levels[one], one if one in goods else 0) for one in subset))
        for subset, n in counts.items()
        if n >= 2
    )

    table = pd.DataFrame([(sku, *path) for sku, path in goods.items()], columns=["sku", *"abc"])
    result = armine_sql.mine(
        con, baskets, items=table, item_key="sku", levels=list("abc"), minsup=2, max_len=3
    )
    rows = result.items.select("item, level, key").fetchall()
    known = {item: (level, key or 0) for item, level, key in rows}
    found = result.itemsets.select("items, support_count").fetchall()
    assert Counter((n, *sorted(map(known.get, items))) for items, n in found) == expected


def test_its_columns_serve_other_options_and_items_keep_their_type(mine):
    result = mine(label="name", across="floor", filter="items_price > 0 OR sku = 4")
    labels = dict(result.items.select("item, label").fetchall())
    assert labels == {1: "Tea", 2: "Jam", 3: "Oil", 4: "4"}
    pairs = set(result.pairs.select("antecedent, consequent").fetchall())
    assert (1, 3) in pairs
    assert (1, 2) not in pairs
    assert any("lacks 1 of 4 items, such as '4'" in note for note in result.summary().notes)


def test_the_lines_keep_a_name_that_both_tables_have(mine):
    assert mine(filter="price = 9").run.select("baskets").fetchall() == [(3,)]


def test_groups_of_one_name_stay_apart_and_products_join_back(con, mine):
    result = mine(levels="aisle,floor")
    assert set(result.items.select("item, level, key").fetchall()) == {
        *(("1", "sku", 1), ("2", "sku", 2), ("3", "sku", 3), ("4", "sku", None)),
        *((f"aisle={a} (floor={f})", "aisle", None) for a, f in ((2, 2), (1, 2), (2, 1))),
        *(("floor=1", "floor", None), ("floor=2", "floor", None)),
    }
    assert result.rule_items.columns[-2:] == ["level", "key"]
    listed = result.list_rules(level="Floor").records()
    assert {rule["antecedent_text"] for rule in listed} == {"floor=1", "floor=2"}
    with pytest.raises(OptionError, match="Choose from sku, aisle, floor"):
        result.list_rules(level="shelf")


def test_a_run_with_levels_is_explained_and_recommends(mine):
    result = mine(levels="floor", minsup=2)
    assert result.explain(1).examples
    assert result.recommend([1]).records()[0]["item"] == "2"


@pytest.mark.parametrize(
    ("goods", "options", "error", "message"),
    [
        (GOODS + "1,Rum,1,1,1\n", {}, SourceError, "'1' is the sku of several rows"),
        ("code,name\n1,Tea\n", {}, SourceError, "no column 'sku'.*--item-key"),
        ("sku,name\n01,Tea\n", {}, SourceError, "No item of .* is a sku of goods.csv"),
        (GOODS + "End\n", {}, SourceError, "--skip-footer 1.*--items-options"),
        (GOODS, {"levels": "shelf"}, SourceError, "no column 'shelf'"),
        (GOODS + "aisle=7,x,7,,1\n", {"levels": "aisle"}, SourceError, "names two things"),
        (GOODS, {"levels": "aisle", "condensed": True}, OptionError, "--condensed"),
        (GOODS, {"levels": "aisle", "items": None}, OptionError, "--items"),
        (GOODS, {"levels": ","}, OptionError, "names no column"),
        (GOODS, {"items": "absent.csv"}, SourceError, "matches no file"),
    ],
    ids=range(10),
)
def test_a_mistake_is_named(mine, goods, options, error, message):
    with pytest.raises(error, match=message):
        mine(goods, **options)


def test_a_table_with_a_key_of_another_name_and_type(con, mine):
    con.execute("CREATE TABLE goods AS FROM (VALUES ('1', 'Tea'), ('x', 'Ink')) v(code, name)")
    result = mine(items="goods", item_key="code", label="name")
    assert dict(result.items.select("item, label").fetchall())[1] == "Tea"


@pytest.mark.parametrize(
    ("by", "column"), [("quarter(ordered_on)", "segment"), ("quarter(ordered_on) AS q", "q")]
)
def test_segments_may_be_an_expression(con, by, column):
    options = {"tid": "order_id", "item": "sku", "minsup": 30, "max_len": 2}
    result = armine_sql.mine(con, DATA / "lines.csv", by=by, **options)
    days = pd.read_csv(DATA / "lines.csv", parse_dates=["ordered_on"])
    expected = days.groupby(days.ordered_on.dt.quarter).order_id.nunique().to_dict()
    assert dict(result.segments.select(f"{column}, baskets").fetchall()) == expected
    assert result.explain(1).examples


def test_a_column_comes_before_an_expression_of_that_spelling(con, saved):
    path = saved("a+b,x\nN,1\nS,1\n")
    result = armine_sql.mine(con, path, format="wide", by="a+b", minsup=1, min_count=1)
    assert set(result.items.select('item, "a+b"').fetchall()) == {("x=1", "N"), ("x=1", "S")}


def test_a_stored_expression_runs_unasked_only_if_it_is_plain(con):
    con.execute("CREATE TABLE t AS SELECT tid, item FROM range(3) a(tid), range(2) b(item)")
    result = armine_sql.mine(con, "t", by="(SELECT 1)", minsup=1, min_count=1)
    assert not result.explain(1).examples
    assert result.explain(1, trust_sql=True).examples
