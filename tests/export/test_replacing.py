"""--output replaces only what it can tell is an earlier export."""

from pathlib import Path

import duckdb
import openpyxl
import pytest

import armine_sql
from armine_sql.store.views import VIEWS
from tests.cli.driving import cli, process

LINES = """SELECT * FROM (VALUES (1, 'a', 'x'), (1, 'b', 'x'), (2, 'a', 'y'), (3, 'c', 'x'))
    AS t(tid, item, shop)"""
SUFFIXES = [".csv", ".json", ".jsonl", ".parquet", ".xlsx"]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def result():
    with duckdb.connect() as con:
        con.execute(f"CREATE TABLE transactions AS {LINES}")
        yield armine_sql.mine(con, minsup=1, by="shop", min_count=1)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_earlier_export_is_replaced(result, suffix):
    path = f"out[1]{suffix}"
    assert result.list_rules(limit=0).export(path) == 0
    assert result.recommend(carts="transactions").export(path) == 0
    assert result.recommend(["a"], segment="x").export(path) == 1
    assert armine_sql.compare(result.stored.engine.connection, "x", "y").rules.export(path) == 2
    assert result.export(path) == 2


def test_the_export_of_every_view_is_known(result):
    for view in VIEWS:
        result.export("out.csv", view)
    assert result.export("out.csv") == 2


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("damaged", [False, True])
def test_any_other_file_needs_replace(con, result, suffix, damaged):
    path = Path(f"data{suffix}")
    if damaged:
        path.write_bytes(b"\xff\xfe[\x00 not what its name says")
    elif suffix == ".xlsx":
        openpyxl.Workbook().save(path)
    else:
        con.execute(f"COPY ({LINES}) TO '{path}'")
    before = path.read_bytes()
    with pytest.raises(armine_sql.OptionError, match="--replace"):
        result.export(path)
    assert path.read_bytes() == before
    assert result.export(path, replace=True) == 2


def test_a_workbook_that_has_gained_a_sheet_is_the_users(result):
    result.export("out.xlsx")
    book = openpyxl.load_workbook("out.xlsx")
    book.create_sheet("notes")
    book.save("out.xlsx")
    with pytest.raises(armine_sql.OptionError, match="--replace"):
        result.export("out.xlsx")


def test_a_source_behind_a_view_or_a_pipe_is_kept():
    source, text = Path("lines.csv"), "tid,item\n1,a\n1,b\n"
    source.write_text(text)
    with duckdb.connect("shop.duckdb") as con:
        con.execute("CREATE VIEW transactions AS FROM 'lines.csv'")
    process("run", "-", "--minsup", 1, "-o", source, input=text).check_refusal(2, "--replace")
    cli("run", "shop.duckdb", "--minsup", 1, "-o", source).check_refusal(2, "--replace")
    assert cli("run", "shop.duckdb", "--minsup", 1).status == 0
    for command, *rest in (
        ["rules"],
        ["itemsets"],
        ["recommend", "--cart", "a"],
        ["compare", "armine", "armine"],
    ):
        source.write_text(text)
        assert cli(command, "shop.duckdb", *rest, "-o", source).status == 2
        assert source.read_text() == text
        assert cli(command, "shop.duckdb", *rest, "-o", source, "--replace").status == 0
        assert source.read_text() != text


@pytest.mark.parametrize("path", ["absent/a.csv", "a" * 300 + ".csv", "~nobody-at-all/a.csv", 5])
def test_a_path_that_cannot_be_written(result, path):
    with pytest.raises(armine_sql.ArmineError):
        result.export(path)
    with pytest.raises(armine_sql.ArmineError):
        armine_sql.mine(None, [["a"]], minsup=1, save=path)
