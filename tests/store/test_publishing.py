"""A run is all or nothing, and leaves all that is not its own as it found it."""

import duckdb
import pandas as pd
import pytest

from armine_sql import BudgetError, EngineError, OptionError, ResultError, mine, open_result, script
from tests.oracle import found_rules, store

BASKETS = ["ABC", "ABC", "AB", "BC", "D"]


def state(con):
    return [
        con.sql(select).fetchall()
        for select in (
            "SELECT name, value FROM duckdb_settings() ORDER BY ALL",
            "SELECT table_name FROM duckdb_tables() WHERE temporary ORDER BY ALL",
            "SELECT view_name FROM duckdb_views() WHERE temporary AND NOT internal ORDER BY ALL",
            "SELECT database_name FROM duckdb_databases() ORDER BY ALL",
        )
    ]


def contents(con, schema="armine"):
    names = con.execute("SELECT view_name FROM duckdb_views() WHERE schema_name = ?", [schema])
    return {
        view: con.sql(f"FROM {schema}.{view} ORDER BY ALL").fetchall()
        for (view,) in names.fetchall()
    }


@pytest.mark.parametrize("before", ["", "SET memory_limit = '3GiB'; SET threads = 3"])
def test_the_connection_is_left_as_it_was(con, before, tmp_path):
    store(con, BASKETS).execute(f"CREATE TEMP TABLE mine (n INT); {before}")
    expected, frame = state(con), con.table("transactions").df()
    mine(con, frame, minsup=1, memory_limit="500MB", threads=1, save=tmp_path / "out.duckdb")
    assert state(con) == expected
    with pytest.raises(BudgetError):
        mine(con, minsup=1, memory_limit="500MB", max_itemsets=5)
    assert state(con) == expected


def test_a_locked_configuration_is_no_obstacle(con):
    store(con, BASKETS).execute("SET lock_configuration = true")
    assert mine(con, minsup=2).rules.shape[0] == 12


def test_an_interruption_at_any_statement_changes_nothing(con):
    statements = []
    mine(store(con, BASKETS), minsup=2, into="other", show_sql=statements.append)
    mine(con, minsup=3)
    expected = state(con), contents(con)
    last_commit = max(n for n, text in enumerate(statements) if text == "COMMIT")
    for stop in [*range(0, last_commit, 6), last_commit]:
        seen = iter(range(10_000))

        def interrupt(_, seen=seen, stop=stop):
            if next(seen) == stop:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            mine(con, minsup=2, show_sql=interrupt)
        assert (state(con), contents(con)) == expected


def test_runs_stand_side_by_side_and_users_objects_survive(con):
    first = mine(store(con, BASKETS), minsup=3, into="main")
    con.execute("CREATE VIEW best AS SELECT count(*) FROM main.rules")
    expected = found_rules(first.rules)
    mine(con, minsup=1, into='Week "2"')
    assert found_rules(first.rules) == expected
    mine(con, "transactions", minsup=2, into="main")
    assert con.sql("FROM best").fetchall() == [(12,)]


@pytest.mark.parametrize("after_a_run", [False, True])
@pytest.mark.parametrize("kind", ["TABLE", "VIEW"])
def test_a_name_clash_is_refused_before_mining(con, kind, after_a_run):
    store(con, BASKETS).execute("CREATE SCHEMA armine")
    if after_a_run:
        mine(con, minsup=2)
        con.execute("DROP VIEW armine.rules")
    con.execute(f"CREATE {kind} armine.Rules AS SELECT 'house rules' AS text")
    statements = []
    with pytest.raises(ResultError, match=r"armine\.Rules.*--into"):
        mine(con, minsup=1, show_sql=statements.append)
    assert not any(statement.startswith("CREATE") for statement in statements)
    assert con.sql("FROM armine.rules").fetchall() == [("house rules",)]


@pytest.mark.parametrize(
    "run",
    [
        lambda con: mine(con, "lines", minsup=1),
        lambda con: con.execute(script("duckdb", table="lines", minsup=1, max_len=2)),
    ],
    ids=["live", "script"],
)
def test_a_view_that_was_edited_is_kept_but_a_restored_one_is_replaced(con, tmp_path, run):
    con.execute("CREATE TABLE lines AS SELECT 1 AS tid, unnest([1, 2]) AS item")
    run(con)
    con.execute(f"COMMENT ON VIEW armine.rules IS 'Nightly'; EXPORT DATABASE '{tmp_path}/dump'")
    run(con)
    con.execute("CREATE OR REPLACE VIEW armine.pairs AS FROM armine._armine_rules LIMIT 1")
    with pytest.raises((ResultError, duckdb.Error), match=r"armine\.pairs was not made by"):
        run(con)
    with duckdb.connect() as restored:
        restored.execute(f"IMPORT DATABASE '{tmp_path}/dump'; INSERT INTO lines VALUES (1, 3)")
        run(restored)
        assert restored.sql("FROM armine.pairs").shape[0] == 6


def test_a_view_that_the_new_run_lacks_is_dropped(con):
    mine(store(con, BASKETS), query="SELECT *, 1 AS shop FROM transactions", minsup=1, by="shop")
    assert "segments" in contents(con)
    mine(con, minsup=1)
    assert "segments" not in contents(con)


def test_a_run_joins_the_callers_transaction(con, tmp_path):
    con.begin()
    assert mine(store(con, BASKETS), minsup=2).rules.shape[0] == 12
    for wrong in ({"table": "nowhere"}, {"item": "nothing"}, {"max_rules": 1}):
        with pytest.raises(Exception, match=r"nowhere|nothing|--max-rules"):
            mine(con, minsup=2, **wrong)
    with pytest.raises(OptionError, match="transaction"):
        mine(con, minsup=2, save=tmp_path / "out.duckdb")
    assert con.sql("FROM armine.rules").shape[0] == 12
    assert con.sql("FROM duckdb_tables() WHERE temporary").fetchall() == []
    con.rollback()
    assert con.sql("FROM duckdb_tables()").fetchall() == []


def test_an_engine_error_says_that_it_aborted_the_transaction(con):
    expected = state(store(con, BASKETS))
    con.begin()
    with pytest.raises(EngineError, match="aborted your open transaction"):
        mine(con, minsup=1, filter="item::INT > 0", threads=1)
    con.rollback()
    assert state(con) == expected


def test_a_frame_named_like_a_view_shadows_nothing(con):
    mine(store(con, BASKETS), minsup=1)
    expected = contents(con)
    for view in expected:
        con.register(view, pd.DataFrame({"n": [1]}))
    assert contents(con) == expected


def test_views_need_no_source_and_survive_renaming_and_attaching(con, tmp_path):
    with duckdb.connect(tmp_path / "armine.duckdb") as own:
        expected = found_rules(mine(store(own, BASKETS), minsup=2).rules)
        own.execute("DROP TABLE transactions")
    moved = (tmp_path / "armine.duckdb").rename(tmp_path / "moved.duckdb")
    with open_result(moved) as result:
        assert found_rules(result.rules) == expected
    mine(store(con, ["XY"]), minsup=1)
    con.execute(f"ATTACH '{moved}' AS elsewhere (READ_ONLY)")
    assert found_rules(con.sql("FROM elsewhere.armine.rules")) == expected


def test_save_only_reads_the_source_and_keeps_what_the_file_holds(tmp_path):
    source, saved = tmp_path / "source.duckdb", tmp_path / "saved.duckdb"
    store(duckdb.connect(source), BASKETS).close()
    before = source.read_bytes()
    with pytest.raises(BudgetError):
        mine(source, minsup=1, save=saved, max_rules=1)
    assert not saved.exists()
    for schema in ("first", "second"):
        mine(source, minsup=2, save=saved, into=schema).close()
    assert source.read_bytes() == before
    with open_result(saved, "first") as result:
        assert result.rules.shape[0] == 12


def test_save_from_a_read_only_connection(tmp_path):
    store(duckdb.connect(tmp_path / "source.duckdb"), BASKETS).close()
    with duckdb.connect(tmp_path / "source.duckdb", read_only=True) as con:
        with pytest.raises(ResultError, match="--save"):
            mine(con, minsup=2)
        for _ in range(2):
            assert mine(con, minsup=2, save=tmp_path / "saved.duckdb").rules.shape[0] == 12


def test_results_of_a_newer_format_are_neither_read_nor_replaced(con):
    mine(store(con, BASKETS), minsup=2)
    con.execute("UPDATE armine._armine_run SET format_version = 99")
    for use in (lambda: open_result(con), lambda: mine(con, minsup=2)):
        with pytest.raises(ResultError, match="newer"):
            use()


def test_a_narrowed_run_refuses_the_condensed_views(con):
    result = mine(store(con, BASKETS), minsup=1, consequent="A")
    with pytest.raises(duckdb.Error, match="template narrowed"):
        result.closed_itemsets.fetchall()
