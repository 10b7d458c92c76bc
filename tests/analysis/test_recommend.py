import random
from fractions import Fraction

import duckdb
import pandas as pd
import pytest

import armine_sql
from armine_sql import OptionError
from tests import oracle

SHOP = [["Pasta", "Sauce", "Cheese"]] * 4 + [["Pasta", "Milk"]] * 2 + [["Milk", "Tea"]] * 3


def ignore(note):
    pass


def offered(rows, *columns):
    return rows.relation.select(", ".join(columns or ["item"])).fetchall()


def best_scores(rules, cart, score):
    scores = {}
    for (left, right), counts in rules.items():
        if set(left) <= cart:
            for item in set(right) - cart:
                scores[item] = max(scores.get(item, 0), score(*counts))
    return scores


def check_offers(result, rows, carts, scores, limit):
    """Ties may fall either way, so each cart's scores are compared, and each offer's own rule."""
    stated = result.rules.select("rule_id, antecedent, consequent").fetchall()
    sides = {rule_id: (set(left), set(right)) for rule_id, left, right in stated}
    assert {row[0] for row in rows} <= set(range(len(carts)))
    for tid, cart in enumerate(carts):
        own, expected = [row[1:] for row in rows if row[0] == tid], scores(cart)
        assert [rank for rank, *_ in own] == list(range(1, min(limit, len(expected)) + 1))
        assert len({item for _, item, *_ in own}) == len(own)
        best = sorted(map(float, expected.values()), reverse=True)[:limit]
        assert [score for *_, score in own] == pytest.approx(best)
        for _, item, rule_id, score in own:
            assert score == pytest.approx(float(expected[item]))
            assert sides[rule_id][0] <= cart and item in sides[rule_id][1]


@pytest.mark.parametrize("seed", range(10))
def test_offers_equal_brute_force(con, seed):
    rng, baskets = random.Random(seed), oracle.random_baskets(seed, 60, items=11)
    minconf, limit, sort = (
        rng.choice(["0", "0.5"]),
        rng.choice([1, 3]),
        ["confidence", "lift"][seed % 2],
    )
    result = armine_sql.mine(oracle.store(con, baskets), minsup=4, minconf=minconf, max_len=5)
    carts = [set(rng.sample(range(13), rng.randint(0, 8))) for _ in range(40)]
    oracle.store(con, [[*cart, *cart] for cart in carts], "carts")
    rules = oracle.rules(oracle.itemsets(baskets, 4, 5), minconf)
    rules = {sides: n for sides, n in rules.items() if n[0] * 60 > n[1] * n[2]}

    def score(both, left, right):
        return Fraction(both, left) * (Fraction(60, right) if sort == "lift" else 1)

    rows = result.recommend(carts="carts", limit=limit, sort=sort, on_note=ignore)
    found = offered(rows, "tid", "rank", "item", "rule_id", sort)
    check_offers(result, found, carts, lambda cart: best_scores(rules, cart, score), limit)
    tid = found[0][0]
    alone = result.recommend(carts[tid], limit=limit, sort=sort, on_note=ignore)
    assert offered(alone, "rank", "item") == [row[1:3] for row in found if row[0] == tid]


def test_a_cart_that_holds_the_best_offers_still_gets_the_next():
    baskets = [["hub", f"item{n:02}"] for n in range(40) for _ in range(41 - n)] + [["other"]]
    result = armine_sql.mine(None, baskets, minsup=2)
    cart = ["hub", *(f"item{n:02}" for n in range(30))]
    assert offered(result.recommend(cart, limit=2)) == [("item30",), ("item31",)]


def test_each_cart_follows_its_own_segment(con):
    con.execute(
        "CREATE TABLE sales AS SELECT * FROM (VALUES ('north', 'Tea'), (NULL, 'Jam')) "
        "AS partners (store, partner), range(3) AS baskets (tid), "
        "unnest(['Bread', partner]) AS u (item) "
        "UNION ALL SELECT unnest(['north', NULL]), NULL, 9, 'Salt'"
    )
    con.execute(
        "CREATE TABLE carts AS SELECT 1 AS tid, 'Bread' AS item, "
        "unnest(['north', NULL, 'south']) AS store"
    )
    result, notes = armine_sql.mine(con, "sales", minsup=2, by="store"), []
    rows = result.recommend(carts="carts", on_note=notes.append)
    assert offered(rows, "store", "item") == [("north", "Tea"), (None, "Jam")]
    assert notes == ["The run has no store south, so those carts get nothing."]
    assert offered(result.recommend("Bread", segment="NULL")) == [("Jam",)]
    assert offered(result.recommend(carts="carts", segment="north")) == [("Tea",)]
    with pytest.raises(OptionError, match="--segment: north, NULL"):
        result.recommend("Bread")
    with pytest.raises(OptionError, match="no store 'east'"):
        result.recommend("Bread", segment="east")


def test_a_rare_item_brings_its_ancestors_and_categories_are_not_offered(con):
    oracle.store(con, [[bread, "Butter"] for bread in ("Rye", "Rye", "Spelt", "Bagel")] + [["Tea"]])
    con.execute(
        "CREATE TABLE tree AS FROM (VALUES ('Rye', 'Loaf'), ('Spelt', 'Loaf'), ('Bagel', 'Roll'), "
        "('Loaf', 'Bakery'), ('Roll', 'Bakery'), ('Butter', 'Dairy')) AS tree (child, parent)"
    )
    result = armine_sql.mine(con, "transactions", minsup=2, taxonomy="tree")
    assert offered(result.recommend("Bagel", limit=1), "item", "antecedent_text") == [
        ("Butter", "Bakery")
    ]
    assert offered(result.recommend("Butter")) == [("Rye",)]
    assert set(offered(result.recommend("Rye", categories=True))) == {("Butter",), ("Dairy",)}
    con.execute("DROP TABLE tree")
    with pytest.warns(UserWarning, match="taxonomy tree is not at hand"):
        assert offered(result.recommend("Rye")) == [("Butter",)]


def test_a_taxonomy_of_one_level_serves_rare_items(con, tmp_path, monkeypatch):
    oracle.store(con, [["Leek", "Stock"], ["Leek", "Stock"], ["Kale", "Stock"], ["Salt"]])
    (tmp_path / "tree.csv").write_text("Notes\nLeek,Greens\nKale,Greens\n")
    (tmp_path / "carts.csv").write_text("tid,item\n1,Kale\n")
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    result = armine_sql.mine(con, minsup=2, taxonomy="../tree.csv", taxonomy_options="--skip 1")
    assert offered(result.recommend("Kale", on_note=pytest.fail)) == [("Stock",)]
    assert offered(result.recommend(carts="../carts.csv", on_note=pytest.fail)) == [("Stock",)]


def test_labels_name_items_unless_they_are_ambiguous(con):
    con.execute(
        "CREATE TABLE sales AS FROM range(2) AS baskets (tid), "
        "(VALUES ('007', 'Tea'), ('7', 'Jam'), ('8', 'Jam'), ('9', 'O''Bun')) AS known (item, name)"
        " UNION ALL SELECT 9, '1', 'Salt'"
    )
    result = armine_sql.mine(con, "sales", minsup=2, label="name")
    assert offered(result.recommend(["Tea", 7, "O'Bun"]), "item", "label") == [("8", "Jam")]
    with pytest.raises(OptionError, match=r"Several items are called 'Jam'. Give one of 7, 8"):
        result.recommend("Jam")


def test_unknown_items_are_named_and_passed_over():
    result, notes = armine_sql.mine(None, SHOP, minsup=2), []
    rows = result.recommend(["Sauce", "Chese", " pasta"], on_note=notes.append)
    assert offered(rows) == [("Cheese",)]
    assert notes[0] == "Took ' pasta' to be 'Pasta'."
    assert "'Chese' is no frequent item" in notes[1] and "Did you mean 'Cheese'" in notes[1]


def test_nothing_is_offered_that_the_cart_makes_no_likelier():
    result = armine_sql.mine(None, SHOP, minsup=2)
    assert result.pairs.filter("antecedent = 'Pasta' AND consequent = 'Milk'").fetchall()
    assert set(offered(result.recommend("Pasta"))) == {("Cheese",), ("Sauce",)}


def test_the_rules_can_be_narrowed():
    result = armine_sql.mine(None, SHOP, minsup=2)
    assert offered(result.recommend("Pasta", where="consequent = ['Cheese']")) == [("Cheese",)]
    assert offered(result.recommend("Pasta", consequent="Sa*")) == [("Sauce",)]
    assert offered(result.recommend("Pasta", significant=True)) == []


def test_carts_come_from_frames_lists_and_files_and_leave_no_table(tmp_path):
    path, file = tmp_path / "shop.duckdb", tmp_path / "carts.csv"
    armine_sql.mine(None, [[1, 2], [1, 2], [3]], minsup=2, save=path).close()
    file.write_text("basket,product\na,1\nb,2\n")
    frame = pd.DataFrame({"rank": ["a", "b", "b"], "item": [1.0, 2.0, None]})
    with duckdb.connect(path, read_only=True) as con:
        result = armine_sql.open_result(con)
        answers = [result.recommend(carts=carts) for carts in (frame, [[1], [2]], file, str(file))]
        assert con.sql("SELECT * FROM duckdb_tables() WHERE temporary").fetchall() == []
    assert [offered(rows, "rank", "item") for rows in answers] == [[(1, 2), (1, 1)]] * 4
    with pytest.raises(OptionError, match="Choose another name"):
        answers[2].export(file)


def test_a_run_without_rules_offers_nothing():
    result = armine_sql.mine(None, [["A"], ["A"], ["B"]], minsup=2)
    assert result.recommend("A").fetchall() == []


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({}, "either one cart"),
        ({"cart": "Tea", "carts": [["Tea"]]}, "either one cart"),
        ({"cart": []}, "cart is empty"),
        ({"cart": "Tea", "limit": 0}, "--limit 0"),
        ({"cart": "Tea", "segment": "north"}, "no segments"),
        ({"cart": "Tea", "sort": "lifft"}, "Did you mean lift"),
        ({"cart": "Tea", "tid": "order"}, "--tid is for reading --carts"),
        ({"cart": "Tea", "top": 3}, "no option top"),
    ],
)
def test_bad_requests_name_their_cause(keywords, message):
    with pytest.raises(OptionError, match=message):
        armine_sql.mine(None, SHOP, minsup=2).recommend(**keywords)
