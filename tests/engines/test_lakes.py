"""DuckLake, and other catalogs that DuckDB attaches. The extensions come as Python packages."""

import os
import subprocess
import sys
from importlib.resources import files

import duckdb
import pytest

from armine_sql import BudgetError, ResultError, mine, open_result
from tests import oracle
from tests.engines.script_clients import DuckDB
from tests.engines.test_script import contents
from tests.engines.warehouses import itemsets_of

BASKETS = [["aAbBç"[item] for item in basket] for basket in oracle.random_baskets(2, 80, items=5)]
FREQUENT = oracle.itemsets(BASKETS, 5)


def extension(name):
    package = pytest.importorskip(f"duckdb_extension_{name}")
    file = files(package) / "extensions" / f"v{duckdb.__version__}" / f"{name}.duckdb_extension"
    if not file.is_file():
        pytest.skip(f"duckdb-extension-{name} is for another version of DuckDB")
    return file


@pytest.fixture
def address(tmp_path):
    return f"ducklake:{tmp_path / 'shop.ducklake'}"


@pytest.fixture
def lake(con, address):
    con.execute(f"LOAD '{extension('ducklake')}'; ATTACH '{address}' AS shop; USE shop")
    DuckDB(con).store(BASKETS)
    return con


@pytest.mark.parametrize("how", ["live", "script"])
def test_every_view_in_a_lake_is_as_in_a_file(lake, address, how):
    options = {"minsup": 3, "max_len": 3, "by": "shop", "label": "item", "value": "price / 2"}
    run = DuckDB(lake).mine if how == "script" else lambda **given: mine(lake, **given)
    run(**options | {"minsup": 9})
    run(**options)
    lake.execute(f"USE memory; DETACH shop; ATTACH '{address}' AS renamed (READ_ONLY)")
    lake.execute("CREATE TABLE transactions AS FROM renamed.transactions")
    mine(lake, **options)
    found, expected = (contents(DuckDB(lake), at) for at in ("renamed.armine", "memory.armine"))
    assert len(expected) >= 13
    assert {view: rows for view, (_, rows) in found.items()} == {
        view: rows for view, (_, rows) in expected.items()
    }


def test_a_run_is_one_snapshot_of_the_lake_and_a_failed_one_none(lake):
    def snapshots():
        return lake.execute("SELECT count(*) FROM shop.snapshots()").fetchone()[0]

    before = snapshots()
    result = mine(lake, minsup=5)
    with pytest.raises(BudgetError):
        mine(lake, minsup=1, max_itemsets=3)
    lake.begin()
    mine(lake, minsup=30)
    lake.rollback()
    assert (snapshots(), itemsets_of(open_result(lake))) == (before + 1, FREQUENT)
    assert result.list_rules().fetchall()


@pytest.mark.parametrize(
    "item",
    ["CAST(item AS ENUM('ç', 'b', 'B', 'a', 'A'))", "ascii(item) + 9007199254740993::HUGEINT"],
)
def test_items_of_a_type_that_a_lake_lacks_keep_their_values(lake, item):
    lake.execute("CALL shop.set_option('data_inlining_row_limit', 0)")
    query = f"SELECT tid, {item} AS item FROM transactions"
    singles = lake.sql(
        f"SELECT [item], count(DISTINCT tid) FROM ({query}) WHERE item NOTNULL GROUP BY item"
    )
    expected = {tuple(items): count for items, count in singles.fetchall()}
    assert itemsets_of(mine(lake, query=query, minsup=1, max_len=1)) == expected


def test_the_command_line_takes_a_lakes_address(lake, address, tmp_path):
    lake.execute("USE memory; DETACH shop")

    def python(code, *arguments):
        command, home = [sys.executable, "-c", code, *arguments], {"HOME": str(tmp_path)}
        return subprocess.run(command, env=os.environ | home, capture_output=True, text=True)

    python(f"import duckdb; duckdb.install_extension('{extension('ducklake')}')")
    cli = "import armine_sql.cli; armine_sql.cli.main()"
    assert python(cli, "run", address, "--minsup", "5").returncode == 0
    listed = python(cli, "itemsets", address, "--limit", "1")
    assert str(max(FREQUENT.values())) in listed.stdout
    assert python(cli, "run", f"{address}.typo", "--minsup", "5").returncode == 1
    assert not list(tmp_path.glob("*.typo*"))


def test_an_attached_postgres_is_mined_but_cannot_hold_the_views(con, postgres_url, tmp_path):
    con.execute(f"LOAD '{extension('postgres_scanner')}'")
    con.execute(f"ATTACH '{postgres_url}' AS server (TYPE postgres); USE server")
    DuckDB(con).store(BASKETS)
    stages = []
    with pytest.raises(ResultError, match=r"attached postgres database.*--save"):
        mine(con, minsup=5, on_progress=stages.append)
    assert len(stages) == 1
    with mine(con, minsup=5, save=tmp_path / "kept.duckdb") as result:
        assert itemsets_of(result) == FREQUENT
    con.execute("USE memory")
    assert itemsets_of(mine(con, "server.public.transactions", minsup=5)) == FREQUENT
