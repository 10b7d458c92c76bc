"""docs/algorithm.md shows the SQL and the levels that its six baskets really give."""

import re

import duckdb
import pytest

from armine_sql import mine
from tests.conftest import ROOT
from tests.oracle import store
from tests.test_docs import shows

PAGE = (ROOT / "docs" / "algorithm.md").read_text()
BASKETS = [basket.split(",") for basket in re.search(r"n' (.*) > six.csv", PAGE)[1].split()]


@pytest.fixture
def statements(con):
    shown = []
    mine(store(con, BASKETS), minsup=2, counting="join", show_sql=shown.append)
    return shown


def test_each_excerpt_is_real(statements):
    excerpts = re.findall(r"^```text\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
    assert len(excerpts) == 6
    assert [one for one in excerpts if not shows(";\n".join(statements), f"...{one}...")] == []


def test_each_table_is_real(statements):
    with duckdb.connect() as con:
        steps = [one for one in statements if one.startswith("CREATE TEMP TABLE")]
        store(con, BASKETS).execute(";\n".join(steps))
        items = dict(con.sql("SELECT code, item FROM _armine_work_codes").fetchall())
        spelled = {0: ""}
        rows = re.findall(r"^\| ([LC]\d) \| (.*) \|$", PAGE, re.MULTILINE)
        assert [table for table, _ in rows] == ["L1", "L2", "C3", "L3"]
        for table, documented in rows:
            columns = "id, support_count" if table[0] == "L" else "NULL, upper_bound"
            select = f"SELECT prefix_id, code, {columns} FROM _armine_work_{table}"
            found = set()
            for prefix, code, own_id, count in con.sql(select).fetchall():
                spelled[own_id] = spelled[prefix] + items[code]
                found.add(f"{spelled[own_id]} {count}")
            assert found == set(documented.split(", "))
