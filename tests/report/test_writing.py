"""The command, and the files that it will and will not write."""

import duckdb
import pytest

import armine_sql
from armine_sql import ArmineError, OptionError
from tests import oracle
from tests.cli.driving import cli


@pytest.fixture(scope="module")
def result():
    with armine_sql.mine(None, [["A", "B"], ["A"]], minsup=1) as mined:
        yield mined


def test_the_command_reads_a_database_and_leaves_it_unchanged(tmp_path):
    database, page = tmp_path / "shop.duckdb", tmp_path / "rules.html"
    with duckdb.connect(database) as con:
        armine_sql.mine(oracle.store(con, [["A", "B"], ["A"]]), minsup=1, into="june")
    before = database.read_bytes()
    page.write_text("Mine")
    options = ("--into", "june", "--title", "June", "--limit", "1", "--replace")
    done = cli("report", database, "-o", page, *options)
    assert (done.status, done.out) == (0, "")
    assert done.err.startswith(f"Wrote {page}. This page holds 1 of the run's 2 rules. None proved")
    assert "<h1>June</h1>" in page.read_text(encoding="utf-8")
    assert database.read_bytes() == before


def test_only_an_earlier_report_is_replaced(result, tmp_path):
    page = tmp_path / "index.html"
    page.write_text("<!DOCTYPE html><p>Mine")
    with pytest.raises(OptionError, match="add --replace"):
        result.report(page)
    assert page.read_text() == "<!DOCTYPE html><p>Mine"
    result.report(page, replace=True)
    page.write_text("")
    result.report(page, title="First")
    result.report(page, title="Second")
    with pytest.raises(ArmineError, match=r"(?s)--where.*no_such_column"):
        result.report(page, where="no_such_column > 1")
    assert "<h1>Second</h1>" in page.read_text(encoding="utf-8")
    assert list(tmp_path.iterdir()) == [page]


@pytest.mark.parametrize(
    ("file", "options", "message"),
    [
        ("rules.csv", {}, r"End its name in \.html"),
        ("missing/rules.html", {}, "folder that does not exist"),
        ("rules.html", {"limit": 0}, "from 1 to 100,000"),
        ("rules.html", {"limit": 100_001}, "from 1 to 100,000"),
    ],
)
def test_bad_options(result, tmp_path, file, options, message):
    with pytest.raises(ArmineError, match=message):
        result.report(tmp_path / file, **options)
    assert list(tmp_path.iterdir()) == []


def test_credentials_do_not_reach_the_page(con, tmp_path):
    condition = "'postgresql://ann:{}@db/shop' <> ''"
    oracle.store(con, [["A", "B"], ["A"]])
    result = armine_sql.mine(con, minsup=1, filter=condition.format("first-secret"))
    # Results of format 1 hold their options as they were typed.
    con.execute("UPDATE armine._armine_run SET options = replace(options, '***', 'first-secret')")
    report = result.report(tmp_path / "rules.html", where=condition.format("second-secret"))
    text = report.path.read_text(encoding="utf-8")
    assert text.count("ann:***@db") == 2
    assert "-secret" not in text + report.scope


def test_the_page_names_no_folder_of_this_machine(stores, tmp_path):
    text = stores.report(tmp_path / "rules.html").path.read_text(encoding="utf-8")
    assert stores.stored.details["file"].removesuffix("orders.csv") not in text
    assert str(tmp_path) not in text
