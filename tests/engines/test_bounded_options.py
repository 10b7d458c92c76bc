"""The statements that bound an option's work give on a server what they give in DuckDB."""

import re

import pytest

from armine_sql import BudgetError, mine
from armine_sql.mining import covers
from armine_sql.mining.extensions import customers, planes
from tests import oracle
from tests.engines.test_conformance import assert_as_in_duckdb, on_servers, warehouse  # noqa: F401
from tests.engines.warehouses import rules_of

# ruff: noqa: F811 (a test names the fixture that is imported)


def store_lines(warehouse, price="1"):
    oracle.store(warehouse.local, oracle.random_baskets(4, 90, items=6))
    warehouse.store(
        "orders",
        f"""SELECT tid, item, (item + tid % 2 * (item = 1)::INT) // 2 AS aisle, {price} AS price
        FROM (SELECT *, (tid * 7 + item) % 23 - 4 AS n FROM transactions)""",
    )
    return {"tid": "tid", "item": "item", "minsup": 4, "max_len": 3}


@on_servers
def test_tied_items_and_the_count_of_their_rules(warehouse):
    options = store_lines(warehouse) | {"across": "aisle", "antecedent": list("0145")}
    expected = rules_of(mine(warehouse.local, "orders", **options))
    assert rules_of(mine(warehouse.con, "orders", max_rules=len(expected), **options)) == expected
    with pytest.raises(BudgetError, match="rules"):
        mine(warehouse.con, "orders", max_rules=len(expected) - 1, **options)


@on_servers
@pytest.mark.parametrize("price", ["CAST(n * 0.07 AS DECIMAL(9, 2))", "n / 7"])
def test_values_in_planes(warehouse, monkeypatch, price):
    monkeypatch.setattr(planes, "prefers_planes", lambda *_: True)
    options = store_lines(warehouse, price) | {"value": "price", "rules": False}
    statements = []
    result = mine(warehouse.con, "orders", show_sql=statements.append, **options)
    assert any("value_planes" in one for one in statements)
    assert_as_in_duckdb(warehouse, result, ["itemsets"], "orders", **options)


@on_servers
def test_customers_in_bitmaps(warehouse, monkeypatch):
    monkeypatch.setattr(customers, "prefers_bitmaps", lambda *_: True)
    monkeypatch.setitem(covers.BLOCK, "width", 2)
    # One customer has more baskets than a word has bits.
    options = store_lines(warehouse, "least(tid, 12) // 3") | {"customer": "price", "rules": False}
    statements = []
    result = mine(warehouse.con, "orders", show_sql=statements.append, **options)
    assert any(re.search(r"GROUP BY\s+id,\s+part", one) for one in statements)
    assert_as_in_duckdb(warehouse, result, ["itemsets"], "orders", **options)
