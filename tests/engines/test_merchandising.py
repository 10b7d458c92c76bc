"""--items, `related` and `match` give on a server what they give in DuckDB."""

import duckdb
import pytest

import armine_sql
from tests.engines.warehouses import Warehouse, read
from tests.mining.test_related import lines_of, shop, with_rivals

LINES = {"items": "goods", "item_key": "code", "label": "name"}


@pytest.fixture(params=["postgres", "spark"])
def warehouse(request):
    with duckdb.connect() as local:
        found = Warehouse(request.param, request.getfixturevalue(request.param), local)
        baskets = [*with_rivals(0, [1, 2, 4, 6], 1500), *shop(0, 150), *[{0, 1, 21}] * 90, {41}]
        local.register("lines", lines_of(baskets, customer=lambda tid: tid // 2))
        found.store("sales", "FROM lines")
        found.store(
            "goods",
            "SELECT range::VARCHAR AS code, 'Good ' || range AS name, range % 8 AS shelf, "
            "nullif(range % 3, 0) AS aisle FROM range(39)",
        )
        yield found


def assert_same(found, expected):
    assert len(found) == len(expected) > 0
    assert [tuple(row) for row in found] == [pytest.approx(row) for row in expected]


def test_related(warehouse):
    options = LINES | {"within": "shelf", "levels": "aisle", "holdout": True, "per_item": 8}
    theirs = armine_sql.related(warehouse.con, "sales", **options)
    ours = armine_sql.related(warehouse.local, "sales", **options)
    assert (theirs.headline, theirs.holdout) == (ours.headline, ours.holdout)
    assert "borrow" in ours.headline
    for view in ("together", "substitutes"):
        assert_same(theirs.rows(view).fetchall(), ours.rows(view).fetchall())


def test_levels_an_expression_for_segments_and_match(warehouse):
    options = LINES | {"levels": "shelf,aisle", "minsup": 20, "max_len": 2, "no_customer": True}
    answers = []
    for con in (warehouse.con, warehouse.local):
        result = armine_sql.mine(con, "sales", by="tid % 2 AS half", exclude="GOOD 7", **options)
        chosen = {"segment": 1, "level": "shelf", "contains": "SHELF=1*", "on_note": print}
        answers.append(
            [
                sorted(map(tuple, read(result, "items")), key=lambda row: (row[0], row[4])),
                result.match("sales", **chosen).fetchall(),
                result.match("sales", summary=True, **chosen).fetchall(),
            ]
        )
    for found, expected in zip(*answers, strict=True):
        assert_same(found, expected)
