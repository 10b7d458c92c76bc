"""Which rules a page holds and what it says of them, read from the file without a browser."""

import datetime
import json
import re
from collections import Counter

import pytest
from markupsafe import escape

import armine_sql
from armine_sql.export.report import selection
from tests import oracle
from tests.engines import servers


@pytest.fixture
def read(tmp_path):
    """Write a report, and return its rules, its statement of scope and its data."""

    def written(result, **options):
        report = result.report(tmp_path / "page.html", **options)
        text = report.path.read_text(encoding="utf-8")
        assert str(escape(report.scope)) in text
        found = re.search(r'<script id="data"[^>]*>(.*?)</script>', text)
        data = json.loads(found[1], parse_constant=pytest.fail) if found else {"rules": []}
        rules = [
            dict(zip(["left", "right", *data["columns"]], rule, strict=True))
            for rule in data["rules"]
        ]
        return rules, report.scope, data

    return written


@pytest.mark.parametrize("seed", range(2))
def test_the_counts_are_those_of_brute_force(read, seed):
    baskets = oracle.random_baskets(seed, 60, items=6)
    rules, scope, data = read(armine_sql.mine(None, baskets, minsup=3))
    found = {}
    for rule in rules:
        sides = (tuple(int(data["items"][i][0]) for i in rule[s]) for s in ("left", "right"))
        f11, f10, f01, f00 = (rule[cell] for cell in ("f11", "f10", "f01", "f00"))
        found[tuple(sides)] = (f11, f11 + f10, f11 + f01)
        assert f11 + f10 + f01 + f00 == len(baskets)
    assert found == oracle.rules(oracle.itemsets(baskets, 3))
    assert scope == "This page holds every rule of the run."


def test_a_full_page_keeps_significant_rules_then_informative_ones(read):
    result = armine_sql.mine(None, oracle.random_baskets(1, 400, items=7), minsup=5)
    significant = {i for (i,) in result.significant_rules.select("rule_id").fetchall()}
    every = result.rule_measures.select("rule_id, redundant, leverage, confidence").fetchall()
    every.sort(key=lambda r: (r[0] not in significant, r[1], -r[2], -r[3], r[0]))
    limit = sum(not redundant for _, redundant, *_ in every) + 3
    assert 1 < len(significant) < limit < len(every)

    rules, scope, _ = read(result, limit=limit)
    assert [rule["rule_id"] for rule in rules] == [rule[0] for rule in every[:limit]]
    assert scope == (
        f"This page holds {limit} of the run's {len(every):,} rules. "
        f"The page has {len(significant)} of the {len(significant)} that proved significant."
    )
    rules, _, _ = read(result, limit=1)
    assert [rule["rule_id"] for rule in rules] == [every[0][0]]


@pytest.mark.parametrize("where", [None, "lift > 1"])
def test_a_shortlist_is_judged_as_the_whole_run_is(read, stores, monkeypatch, where):
    monkeypatch.setattr(selection, "_LEAST_TESTED", 1)
    rules, scope, _ = read(stores, limit=40, where=where)
    assert len(rules) == 40
    assert "Only a shortlist was tested." in scope
    p_values = dict(stores.significant_rules.select("rule_id, p_value").fetchall())
    columns = stores.rule_measures.select("rule_id, redundant, improvement").fetchall()
    judged = {rule_id: rest for rule_id, *rest in columns}
    for rule in rules:
        redundant, improvement = judged[rule["rule_id"]]
        assert rule["redundant"] == redundant
        assert rule["improvement"] == pytest.approx(improvement, rel=1e-4)
        p_value = p_values.get(rule["rule_id"])
        assert rule["p_value"] == (p_value and pytest.approx(p_value, rel=1e-4, abs=0))


def test_a_rare_item_brings_its_rules_past_any_shortlist(read, monkeypatch):
    monkeypatch.setattr(selection, "_LEAST_TESTED", 1)
    baskets = [list("ABCDEFG")] * 50 + [["Z"]] * 50 + [["Z", "rare"]] * 2
    result = armine_sql.mine(None, baskets, minsup=2)
    rules, _, data = read(result, limit=20)
    held = {data["items"][place][0] for rule in rules for place in rule["left"] + rule["right"]}
    assert held == {*"ABCDEFGZ", "rare"}
    in_run = result.rule_items.aggregate("item, count(*)").fetchall()
    assert {name: found for name, _, found in data["items"]} == dict(in_run)


def test_every_item_of_groceries_is_on_its_page(read, public_data):
    result = armine_sql.mine(public_data / "groceries.csv", minsup=5)
    rules, _, data = read(result)
    assert len({place for rule in rules for place in rule["left"] + rule["right"]}) == 156
    assert ["rum", "rum", 54] in data["items"]
    assert sum(rule["p_value"] is not None for rule in rules) == len(result.significant_rules)


def test_segments_share_a_full_page_and_money_ranks_it(read, stores):
    rules, _, data = read(stores, limit=8)
    assert Counter(rule["segment"] for rule in rules) == dict.fromkeys(range(4), 2)
    names = [name for name, *_ in data["segments"]]
    assert names == ["Harbour", "Hillside", "Old Town", "Station"]
    best = stores.significant_rules.aggregate("store, max(item_value)::DOUBLE").fetchall()
    assert {names[r["segment"]]: r["item_value"] for r in rules[:4]} == dict(best)


def test_where_chooses_the_rules(read, stores):
    condition = "phi > 0.5 AND store = 'Station' -- strong"
    wanted = stores.rule_measures.filter(condition).select("rule_id").fetchall()
    rules, scope, data = read(stores, where=condition)
    assert [name for name, *_ in data["segments"]] == ["Station"]
    assert len(data["items"]) == len({i for rule in rules for i in rule["left"] + rule["right"]})
    assert {(rule["rule_id"],) for rule in rules} == set(wanted)
    assert scope.endswith(f"keeps {len(wanted)}. This page holds all of those.")
    rules, scope, _ = read(stores, where="lift < 0")
    assert rules == []
    assert scope.endswith("the condition “lift < 0” keeps 0.")


def test_a_shared_label_gains_its_code_and_null_is_a_segment(con, read):
    con.execute(
        "CREATE TABLE lines AS FROM (VALUES (1, '007', 'Tea', NULL), (1, '7', 'Tea', NULL), "
        "(2, '007', 'Tea', 5), (2, '8', 'Jam', 5)) AS t (tid, item, product, place)"
    )
    result = armine_sql.mine(con, "lines", label="product", by="place", minsup=1, min_count=1)
    _, _, data = read(result)
    assert [name for name, *_ in data["items"]] == ["Jam", "Tea (007)", "Tea (7)"]
    assert [name for name, *_ in data["segments"]] == ["5", None]


@pytest.mark.parametrize(
    "items", [[9007199254740993, 1], [datetime.date(2025, 1, 2), datetime.date(2025, 3, 4)]]
)
def test_items_of_any_type_keep_their_value(con, read, items):
    _, _, data = read(armine_sql.mine(oracle.store(con, [items]), minsup=1))
    assert {name for name, *_ in data["items"]} == set(map(str, items))


def test_postgresql_gives_the_same_page(con, read):
    rows = (
        "CREATE TABLE lines AS SELECT n % 97 AS tid, 'item ' || n % 97 % 3 * (n % 5) AS item, "
        "n % 97 % 2 AS place, n * 0.25 AS price FROM generate_series(1, 400) AS t (n)"
    )
    options = {"by": "place", "value": "price", "minsup": 3}
    con.execute(rows)
    expected = read(armine_sql.mine(con, "lines", **options), where="lift >= 1", limit=60)
    with servers.postgres_server() as server:
        import psycopg

        with psycopg.connect(server.new_database(), autocommit=True) as connection:
            connection.execute(rows)
            result = armine_sql.mine(connection, "lines", **options)
            found = read(result, where="lift >= 1", limit=60)
    assert len(found[0]) == 60
    assert found == expected


def test_a_page_has_customers_only_if_the_run_has(con, tmp_path):
    con.execute(
        "CREATE TABLE sales AS SELECT *, 7 AS customer FROM range(3) t(tid), range(2) i(item)"
    )
    for options, phrase in [({}, "allows for repeat"), ({"customer": False}, "to be independent")]:
        armine_sql.mine(con, "sales", minsup=1, **options).report(tmp_path / "page.html")
        page = (tmp_path / "page.html").read_text(encoding="utf-8")
        assert phrase in page
        assert ('"redundant","customers"' in page) == (not options)
