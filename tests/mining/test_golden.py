"""The SQL of a small run. UPDATE_GOLDEN=1 rewrites the files; read their diff."""

import os
from pathlib import Path

import duckdb
import pytest

from armine_sql import mine
from tests.oracle import store

GOLDEN = Path(__file__).parent.parent / "golden"
BASKETS = ["ACTW", "CDW", "ACTW", "ACDW", "ACDTW", "CDT"]


def statements_of(con, **options):
    statements = []
    mine(store(con, BASKETS), minsup=3, minconf=0.8, show_sql=statements.append, **options)
    return statements


def test_the_plain_sql_is_as_recorded(con):
    statements = statements_of(con, counting="join")
    steps = [step for step in statements if step.startswith("CREATE TEMP TABLE")]
    text, file = "".join(f"{step};\n\n" for step in steps), GOLDEN / "join.sql"
    if os.environ.get("UPDATE_GOLDEN"):
        file.write_text(text)
    assert text == file.read_text()


@pytest.mark.parametrize("counting", ["join", "bitmap"])
def test_the_sql_shown_is_all_that_it_takes(con, counting):
    statements = statements_of(con, counting=counting)
    with duckdb.connect() as other:
        store(other, BASKETS).execute(";\n".join(statements))
        replayed = other.sql("FROM armine.rules ORDER BY rule_id").fetchall()
    assert replayed == con.sql("FROM armine.rules ORDER BY rule_id").fetchall() != []
