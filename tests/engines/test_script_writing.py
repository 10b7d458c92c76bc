"""Writing a script: what is refused, the command, and what only DuckDB's script meets."""

import shlex
import shutil
import subprocess
import sys

import duckdb
import pytest

from armine_sql import OptionError, script
from tests import oracle

BASKETS = [["a", "B"], ["a", "A", "B"], ["A"]]
COMMAND = [sys.executable, "-c", "from armine_sql.cli import main; main()"]


def armine_sql(*arguments):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"minsup": None, "top": 5}, "cannot take --top"),
        ({"minsup": None}, r"Give --minsup, such as --minsup 1%\.$"),
        ({"max_len": None}, "Give --max-len"),
        ({"max_len": 33}, "from 1 to 32"),
        ({"dbt": "mine", "taxonomy": "a tree"}, "no name for a dbt macro or model"),
        ({"threads": 2}, "cannot take --threads"),
        ({"memory_limit": "1GB"}, "cannot take --memory-limit"),
        ({"format": "onehot"}, "--format does not apply"),
        ({"by": "lift"}, "clashes with a column"),
        ({"exclude": "caf\udce9"}, "holds bytes that are not UTF-8"),
        ({"table": ""}, "name is empty"),
        ({"dialect": "oracle"}, "Choose from duckdb, postgres, spark"),
        ({"dialect": "spark", "dbt": "mine"}, "for dbt-duckdb"),
        ({"dbt": "mine it"}, "no name for a dbt macro"),
        ({"dbt": "mine", "table": "a')"}, "no name for a dbt macro or model"),
        ({"dbt": "mine", "query": "FROM t"}, "mines a model"),
    ],
)
def test_what_a_script_cannot_do_is_refused(options, message):
    with pytest.raises(OptionError, match=message):
        script(**{"dialect": "duckdb", "minsup": 1, "max_len": 2} | options)


def test_the_command_refuses_top_in_one_line():
    done = armine_sql("sql", "--dialect", "duckdb", "--top", "5", "--max-len", "2")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Error: A script cannot take --top")
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("dialect", ["duckdb", "postgres", "spark"])
def test_the_command_in_its_header_writes_the_script_again(dialect):
    text = script(dialect, minsup="2%", max_len=2, tid=["a b", "é"], exclude="it's", rules=False)
    [line] = [line for line in text.splitlines() if line.startswith("--   armine-sql")]
    assert armine_sql(*shlex.split(line)[2:]).stdout == text


def test_a_line_break_in_an_option_stays_inside_the_header(con):
    oracle.store(con, BASKETS)
    con.execute(script("duckdb", minsup=1, max_len=2, filter="item = 'a'\nOR item = 'B'"))
    assert oracle.found_itemsets(con.sql("FROM armine.itemsets")) == {
        ("a",): 2,
        ("B",): 2,
        ("B", "a"): 2,
    }


def test_a_collation_is_refused_and_the_advice_works(con):
    oracle.store(con, BASKETS)
    con.execute("SET default_collation = 'nocase'")
    with pytest.raises(duckdb.Error, match=r'CAST\(x AS VARCHAR\) COLLATE "C"'):
        con.execute(script("duckdb", minsup=1, max_len=3))
    con.execute("ROLLBACK")
    query = 'SELECT tid, CAST(item AS VARCHAR) COLLATE "C" AS item FROM transactions'
    con.execute(script("duckdb", query=query, minsup=1, max_len=3))
    assert oracle.found_itemsets(con.sql("FROM armine.itemsets")) == oracle.itemsets(BASKETS, 1)


def test_a_file_named_as_the_schema_needs_another_into(tmp_path):
    with duckdb.connect(tmp_path / "armine.duckdb") as con:
        with pytest.raises(duckdb.Error, match="another --into"):
            oracle.store(con, BASKETS).execute(script("duckdb", minsup=1, max_len=3))
        con.execute("ROLLBACK")
        con.execute(script("duckdb", minsup=1, max_len=3, into="mined"))
    with duckdb.connect() as con:
        con.execute(f"ATTACH '{tmp_path / 'armine.duckdb'}' AS other")
        found = oracle.found_itemsets(con.sql("FROM other.mined.itemsets"))
    assert found == oracle.itemsets(BASKETS, 1)


@pytest.mark.skipif(not shutil.which("duckdb"), reason="DuckDB's shell is not installed")
def test_duckdbs_shell_prints_nothing_but_errors(tmp_path):
    def shell(**options):
        text = script("duckdb", max_len=3, **options)
        command = ["duckdb", tmp_path / "shop.duckdb"]
        return subprocess.run(command, input=text, capture_output=True, text=True)

    with duckdb.connect(tmp_path / "shop.duckdb") as con:
        oracle.store(con, BASKETS)
    done = shell(minsup=1)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert shell(minsup=2, max_rules=1).returncode != 0
    with duckdb.connect(tmp_path / "shop.duckdb") as con:
        assert oracle.found_itemsets(con.sql("FROM armine.itemsets")) == oracle.itemsets(BASKETS, 1)
