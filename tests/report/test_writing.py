"""The command, and the files that it will and will not write."""

import sys

import duckdb
import pytest

import armine_sql
from armine_sql import ArmineError, OptionError
from tests import oracle
from tests.cli.driving import cli

pytest.importorskip("plotly")


@pytest.fixture(scope="module")
def result():
    with armine_sql.mine(None, [["A", "B"], ["A"]], minsup=1) as mined:
        yield mined


def test_the_command_reads_a_database_and_leaves_it_unchanged(tmp_path):
    database, page = tmp_path / "shop.duckdb", tmp_path / "rules.html"
    with duckdb.connect(database) as con:
        armine_sql.mine(oracle.store(con, [["A", "B"], ["A"]]), minsup=1, into="june")
    before = database.read_bytes()
    done = cli("report", database, "-o", page, "--into", "june", "--title", "June", "--limit", "1")
    assert (done.status, done.out) == (0, "")
    assert done.err.startswith(f"Wrote {page}. This page holds 1 of the run's 2 rules. None is")
    assert "<h1>June</h1>" in page.read_text(encoding="utf-8")
    assert database.read_bytes() == before


def test_only_an_earlier_report_is_replaced(result, tmp_path):
    page = tmp_path / "index.html"
    page.write_text("<!DOCTYPE html><p>Mine")
    with pytest.raises(OptionError, match="is not a report"):
        result.report(page)
    assert page.read_text() == "<!DOCTYPE html><p>Mine"
    page.write_text("")
    result.report(page, title="First")
    result.report(page, title="Second")
    with pytest.raises(ArmineError, match="no_such_column"):
        result.report(page, where="no_such_column > 1")
    assert "<h1>Second</h1>" in page.read_text(encoding="utf-8")
    assert list(tmp_path.iterdir()) == [page]


@pytest.mark.parametrize(
    ("file", "options", "message"),
    [
        ("rules.csv", {}, r"End its name in \.html"),
        ("missing/rules.html", {}, "no folder .*missing"),
        ("rules.html", {"limit": 0}, "from 1 to 100,000"),
        ("rules.html", {"limit": 100_001}, "from 1 to 100,000"),
    ],
)
def test_bad_options(result, tmp_path, file, options, message):
    with pytest.raises(ArmineError, match=message):
        result.report(tmp_path / file, **options)
    assert list(tmp_path.iterdir()) == []


def test_the_missing_extra_is_named(result, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly.offline", None)
    with pytest.raises(ArmineError, match=r"pip install 'armine-sql\[report\]'"):
        result.report(tmp_path / "rules.html")


def test_the_page_names_no_folder_of_this_machine(stores, tmp_path):
    text = stores.report(tmp_path / "rules.html").path.read_text(encoding="utf-8")
    assert stores.stored.details["file"].removesuffix("orders.csv") not in text
    assert str(tmp_path) not in text
