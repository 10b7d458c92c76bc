"""The SQL of a small run. UPDATE_GOLDEN=1 rewrites the files; read their diff."""

import os
from pathlib import Path

import duckdb
import pytest

from armine_sql import mine
from armine_sql.mining import costs
from tests.oracle import store

GOLDEN = Path(__file__).parent.parent / "golden"
BASKETS = ["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"]


def statements_of(con, **options):
    statements = []
    mine(store(con, BASKETS), minsup=3, minconf=0.8, show_sql=statements.append, **options)
    return statements


@pytest.mark.parametrize("way", ["join", "bitmap", "projected"])
def test_mining_sql_is_as_recorded(con, monkeypatch, way):
    monkeypatch.setattr(costs, "prefers_bitmaps_for_pairs", lambda *_: way == "bitmap")
    monkeypatch.setattr(costs, "prefers_projection", lambda *_: way == "projected")
    statements = statements_of(con, counting="join" if way == "join" else "bitmap")
    steps = [step for step in statements if step.startswith("CREATE TEMP TABLE")]
    text, file = "".join(f"{step};\n\n" for step in steps), GOLDEN / f"{way}.sql"
    if os.environ.get("UPDATE_GOLDEN"):
        file.write_text(text)
    assert text == file.read_text()


def test_the_sql_shown_is_all_that_it_takes(con):
    statements = statements_of(con)
    with duckdb.connect() as other:
        store(other, BASKETS).execute(";\n".join(statements))
        replayed = other.sql("FROM armine.rules ORDER BY rule_id").fetchall()
    assert replayed == con.sql("FROM armine.rules ORDER BY rule_id").fetchall() != []
