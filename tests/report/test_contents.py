"""Which rules a page holds and what it says of them, read from the file without a browser."""

import datetime
import html
import json
import re
from collections import Counter

import pytest

import armine_sql
from tests import oracle
from tests.engines import servers

pytest.importorskip("plotly")


@pytest.fixture
def read(tmp_path):
    """Write a report, and return its rules, its statement of scope and its data."""

    def written(result, **options):
        report = result.report(tmp_path / "page.html", **options)
        text = report.path.read_text(encoding="utf-8")
        assert html.escape(report.scope) in text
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
    result = armine_sql.mine(None, oracle.random_baskets(3, 400, items=7), minsup=5)
    significant = {i for (i,) in result.significant_rules.select("rule_id").fetchall()}
    every = result.rule_measures.select("rule_id, redundant, leverage, confidence").fetchall()
    every.sort(key=lambda r: (r[0] not in significant, r[1], -r[2], -r[3], r[0]))
    limit = sum(not redundant for _, redundant, *_ in every) + 3
    assert 1 < len(significant) < limit < len(every)

    rules, scope, _ = read(result, limit=limit)
    assert [rule["rule_id"] for rule in rules] == [rule[0] for rule in every[:limit]]
    assert scope.startswith(f"This page holds {limit} of the run's {len(every):,} rules. ")
    assert f"Every significant one is here ({len(significant)})" in scope

    rules, scope, _ = read(result, limit=1)
    assert [rule["rule_id"] for rule in rules] == [every[0][0]]
    assert scope.endswith("They are significant ones, those of highest leverage.")


def test_segments_share_a_full_page_and_money_ranks_it(read, stores):
    rules, scope, data = read(stores, limit=8)
    assert Counter(rule["segment"] for rule in rules) == dict.fromkeys(range(4), 2)
    assert data["segments"] == ["Harbour", "Hillside", "Old Town", "Station"]
    best = stores.significant_rules.aggregate("store, max(item_value)::DOUBLE").fetchall()
    assert {data["segments"][r["segment"]]: r["item_value"] for r in rules[:4]} == dict(best)
    assert scope.endswith("of highest item value from each store in turn.")


def test_where_chooses_the_rules(read, stores):
    condition = "phi > 0.5 AND store = 'Station' -- strong"
    wanted = stores.rule_measures.filter(condition).select("rule_id").fetchall()
    rules, scope, _ = read(stores, where=condition)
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
    assert [name for name, _ in data["items"]] == ["Jam", "Tea (007)", "Tea (7)"]
    assert data["segments"] == ["5", "NULL"]


@pytest.mark.parametrize(
    "items", [[9007199254740993, 1], [datetime.date(2025, 1, 2), datetime.date(2025, 3, 4)]]
)
def test_items_of_any_type_keep_their_value(con, read, items):
    _, _, data = read(armine_sql.mine(oracle.store(con, [items]), minsup=1))
    assert {name for name, _ in data["items"]} == set(map(str, items))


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
