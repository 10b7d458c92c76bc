"""What is particular to DuckDB: its global settings, its files and its errors."""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
import pytest

from armine_sql import EngineError, OptionError, ResultError, mine, open_result
from armine_sql.engines.connecting import connect
from armine_sql.templates import Sql
from tests.oracle import store

BASKETS = ["AB", "AB", "C"]
NOBODY = 65534
# Some 80 MB, which must spill under a limit of 40.
LARGE = "SELECT hash(n) AS a, hash(n + 1) AS b FROM range(5000000) AS numbers (n)"
KILLED = """
import os, sys, armine_sql
def die(statement):
    if statement.startswith("CREATE SCHEMA"):
        os.kill(os.getpid(), 9)
armine_sql.mine(None, [[1, 2]], minsup=1, save=sys.argv[1], show_sql=die)
"""


def limits(con):
    return con.sql("SELECT current_setting('memory_limit'), current_setting('threads')").fetchall()


def limited(con, memory_limit, threads):
    """A run that has begun. Closing it ends it."""
    run, engine = contextlib.ExitStack(), connect(con.cursor())
    run.enter_context(engine.workspace())
    engine.limit_resources(memory_limit, threads)
    return run


def test_the_memory_limit_really_ends_with_the_run(con):
    store(con, BASKETS).execute("SET temp_directory = ''")
    mine(con, minsup=1, memory_limit="40MB", threads=1)
    assert con.execute(f"CREATE TABLE large AS {LARGE}").fetchall() == [(5_000_000,)]


@pytest.mark.parametrize("first_to_end", [0, 1])
def test_overlapping_runs_put_the_limits_back(con, first_to_end):
    con.execute("SET threads = 5")
    wanted = [("1.0 GiB", 1), ("2.0 GiB", 2)]
    with duckdb.connect(config={"threads": 7}) as other:
        before = limits(con), limits(other)
        with limited(other, "3GiB", 3):
            runs = [limited(con, *one) for one in wanted]
            runs[first_to_end].close()
            assert limits(con) == [wanted[1 - first_to_end]]
            runs[1 - first_to_end].close()
        assert (limits(con), limits(other)) == before


@pytest.mark.skipif(sys.platform == "win32", reason="it has no kill -9")
def test_a_killed_run_leaves_no_file_and_the_next_clears_up(tmp_path):
    saved = tmp_path / "saved.duckdb"
    assert subprocess.run([sys.executable, "-c", KILLED, saved]).returncode == -9
    assert not saved.exists()
    mine(None, [[1, 2]], minsup=1, save=saved).close()
    assert list(tmp_path.iterdir()) == [saved]


def test_a_file_that_appears_during_the_run_is_kept(tmp_path):
    saved = tmp_path / "saved.duckdb"
    with pytest.raises(ResultError, match="meanwhile"):
        mine(None, [[1, 2]], minsup=1, save=saved, on_progress=lambda _: saved.write_text("theirs"))
    assert saved.read_text() == "theirs"


@contextlib.contextmanager
def without_privileges():
    """No folder is read-only to root."""
    user = os.getuid()
    os.setresuid(user or NOBODY, user or NOBODY, user)
    try:
        yield
    finally:
        os.setresuid(user, user, user)


@pytest.mark.skipif(sys.platform != "linux", reason="it changes the user as Linux does")
def test_a_database_in_a_read_only_folder_can_spill():
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source.duckdb")
        store(duckdb.connect(source), BASKETS).close()
        source.parent.chmod(0o555)
        with without_privileges(), contextlib.closing(connect(source, read_only=True)) as engine:
            with engine.workspace():
                engine.limit_resources("40MB", 1)
                assert engine.build("large", Sql(LARGE)).rows == 5_000_000
            [(spill,)] = engine.fetch(Sql("SELECT current_setting('temp_directory')"))
        assert not Path(spill).exists()


def test_a_hint_holds_only_inside_and_for_this_connection(con):
    def is_optimized(connection):
        return (
            "EMPTY" in connection.sql("EXPLAIN FROM range(9) WHERE 1 = 2").fetchall()[0][1].upper()
        )

    engine = connect(con)
    with engine.workspace():
        with engine.as_written():
            assert (is_optimized(con), is_optimized(con.cursor())) == (False, True)
        assert is_optimized(con)
        with pytest.raises(EngineError, match="no luck"), engine.transaction(), engine.as_written():
            engine.fetch(Sql("SELECT error('no luck')"))
    assert is_optimized(con)


def test_errors_name_the_next_step(con, tmp_path):
    with pytest.raises(OptionError, match="information_schema is the database's own"):
        mine(store(con, BASKETS), minsup=1, into="information_schema")
    saved = tmp_path / "saved.duckdb"
    result = mine(None, [[1, 2]], minsup=1, save=saved)
    result.stored.engine.close()
    with pytest.raises(EngineError, match="Open it again"):
        result.list_rules()
    saved.write_bytes(saved.read_bytes()[:20_000])
    with pytest.raises(EngineError, match="damaged"):
        open_result(saved)
