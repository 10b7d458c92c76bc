from pathlib import Path

import pytest

import armine_sql
from tests.cli.driving import cli, process, query

PAIRS = "SELECT tid, item FROM {} ORDER BY ALL"


def test_load_makes_a_database_that_run_can_mine():
    outcome = process("load", "new.duckdb", "-", "--format", "baskets", input="007,b\nb\n")
    assert outcome.status == 0 and "Loaded 2 baskets and 2 items into transactions" in outcome.err
    assert query("new.duckdb", PAIRS.format("transactions")) == [(1, "007"), (1, "b"), (2, "b")]
    assert "2 rules" in cli(*outcome.err.split("armine-sql ")[-1].split()).err


def test_a_table_is_replaced_only_when_asked(books):
    Path("lines.csv").write_text("tid,item\n1,x\n")
    before = query(books, PAIRS.format("transactions"))
    cli("load", books, "lines.csv").check_refusal(1, "--replace")
    assert cli("load", books, "lines.csv", "--table", "other", "-q").err == ""
    assert query(books, PAIRS.format("transactions")) == before
    cli("load", books, "lines.csv", "--replace")
    assert query(books, "SELECT item FROM transactions UNION ALL SELECT item FROM other") == [
        ("x",),
        ("x",),
    ]


def test_a_failed_load_leaves_no_database():
    cli("load", "new.duckdb", "absent.csv").check_refusal(1, "absent.csv")
    assert list(Path().iterdir()) == []


def test_arguments_in_the_wrong_order_harm_nothing(books):
    Path("lines.csv").write_text("tid,item\n1,x\n")
    cli("load", "lines.csv", books).check_refusal(2, "database first")
    assert Path("lines.csv").read_text() == "tid,item\n1,x\n"


def test_load_in_python_leaves_the_connection_open(con):
    assert armine_sql.load(con, [["a", "b"], []], "t").baskets == 2
    assert con.sql(PAIRS.format("t")).fetchall() == [(1, "a"), (1, "b"), (2, None)]
    with pytest.raises(armine_sql.OptionError, match="minsup"):
        armine_sql.load(con, [["a"]], minsup=1)
