"""--memory-limit and --threads hold for all that a command does."""

import duckdb
import pytest

import armine_sql
from tests.cli.driving import ROOT, cli

LIMITS = {"memory_limit": "200MiB", "threads": 3}
FLAGS = ("--memory-limit", "200MiB", "--threads", 3)
SHOWN = "current_setting('memory_limit') = '200.0 MiB' AND current_setting('threads') = 3"


def is_limited(connection):
    return connection.sql(f"SELECT {SHOWN}").fetchall() == [(True,)]


@pytest.mark.parametrize(
    "command",
    [("rules",), ("itemsets",), ("recommend", "--cart", "Pasta"), ("compare", "armine", "armine")],
    ids=lambda command: command[0],
)
def test_a_listing_is_made_under_the_limits(shop, command):
    asked = (command[0], shop, *command[1:], "--where", SHOWN, "--limit", 1)
    assert [len(cli(*asked, *flags).out.splitlines()) for flags in (FLAGS, ())] == [2, 1]


@pytest.mark.parametrize("command", [("explain", 1), ("report", "-o", "page.html")])
def test_the_other_readers_pass_the_limits_on(shop, command):
    outcome = cli(command[0], shop, *command[1:], "--memory-limit", "lots")
    assert "DuckDB refused --memory-limit lots" in outcome.err


@pytest.mark.parametrize("save", [None, "saved.duckdb"])
def test_the_limits_of_a_run_last_while_its_own_database_is_open(save):
    with armine_sql.mine(ROOT / "data/baskets.csv", minsup=2, save=save, **LIMITS) as result:
        assert is_limited(result.stored.engine.connection)


def test_closing_a_result_gives_a_connection_its_settings_back():
    with duckdb.connect() as con:
        armine_sql.mine(con, [[1, 2]], minsup=1, **LIMITS)
        assert not is_limited(con)
        with armine_sql.open_result(con, **LIMITS) as result:
            assert is_limited(con)
        assert not is_limited(con)
        assert result.rules.shape[0] == 2


@pytest.mark.filterwarnings("error")
def test_a_result_may_be_left_open_or_outlive_its_connection():
    with duckdb.connect() as con:
        armine_sql.mine(con, [[1, 2]], minsup=1)
        rules = armine_sql.open_result(con, **LIMITS).rules
        assert rules.filter(SHOWN).shape[0] == 2
        result = armine_sql.open_result(con, **LIMITS)
    result.close()
    assert armine_sql.mine(None, [[1, 2]], minsup=1, **LIMITS).summary().headline
