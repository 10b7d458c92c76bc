"""Each file is read back by a library that did not write it."""

import csv
import json
import math
import stat
from datetime import date
from decimal import Decimal

import duckdb
import openpyxl
import pyarrow.parquet
import pytest

import armine_sql
from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.export import workbook
from armine_sql.export.rows import Rows
from armine_sql.templates import Sql
from tests import oracle

AWKWARD = ["007", "7", "牛奶", "O'Brien", "a,b", 'say "hi"', "two\nlines", "NULL", "[x]", "b\\s"]
AWKWARD += ["=1+1", "@SUM(A1)", "-5", "http://example.org", "<r>x</r>", "{=A1}", " padded "]


def refuse(constant):
    raise ValueError(f"{constant} is not JSON")


def read(path):
    """The rows as dictionaries, with lists as lists."""
    if path.suffix == ".parquet":
        return pyarrow.parquet.read_table(path).to_pylist()
    if path.suffix == ".json":
        return json.loads(path.read_bytes(), parse_constant=refuse)
    if path.suffix == ".jsonl":
        return [json.loads(line, parse_constant=refuse) for line in path.read_bytes().splitlines()]
    if path.suffix == ".csv":
        with path.open(encoding="utf-8", newline="") as file:
            header, *rows = csv.reader(file)
    else:
        header, *rows = openpyxl.load_workbook(path).active.values
    lists = ("antecedent", "consequent", "items")
    return [
        {key: json.loads(v) if key in lists else v for key, v in zip(header, row, strict=True)}
        for row in rows
    ]


@pytest.fixture(params=[".csv", ".json", ".jsonl", ".parquet", ".xlsx"])
def path(request, tmp_path):
    return tmp_path / f"it's out{request.param}"


@pytest.fixture(scope="module")
def awkward():
    with duckdb.connect() as con:
        yield armine_sql.mine(oracle.store(con, [AWKWARD] * 2 + [["C"]]), minsup=2, max_len=2)


def selected(con, select):
    return Rows(DuckDBEngine(con), Sql(select))


def test_items_and_infinity_come_back_in_order(awkward, path):
    rules = awkward.list_rules(sort="rule_key")
    assert rules.export(path) == len(AWKWARD) * (len(AWKWARD) - 1)
    rows = read(path)
    assert [(row["antecedent"], row["consequent"]) for row in rows] == [
        row[1:3] for row in rules.fetchall()
    ]
    assert {row["antecedent"][0] for row in rows} == set(AWKWARD)
    assert {(float(row["lift"]), float(row["conviction"])) for row in rows} == {(1.5, math.inf)}
    assert list(path.parent.iterdir()) == [path]


def test_no_rows_and_undefined_measures(con, path):
    assert selected(con, "SELECT 1e0 AS lift WHERE false").export(path) == 0
    assert read(path) == []
    selected(con, "SELECT 1 AS id, NULL::DOUBLE AS lift, '-inf'::DOUBLE AS low").export(
        path, replace=True
    )
    [row] = read(path)
    assert row["lift"] in (None, "") and float(row["low"]) == -math.inf


@pytest.mark.parametrize("number", [9007199254740993, 10**30 + 1])
def test_long_numbers_keep_every_digit(con, path, number):
    selected(con, f"SELECT {number} AS item, [{number}] AS items").export(path)
    [row] = read(path)
    assert (int(row["item"]), row["items"]) == (number, [number])


def test_text_stays_text_in_a_workbook(awkward, tmp_path):
    awkward.export(tmp_path / "items.xlsx", "items")
    _, *cells = openpyxl.load_workbook(tmp_path / "items.xlsx").active["A"]
    assert {(cell.value, cell.data_type) for cell in cells} == {(item, "s") for item in AWKWARD}


def test_a_csv_cell_is_never_a_formula(awkward, tmp_path):
    awkward.export(tmp_path / "items.csv", "items")
    written = {row["item"] for row in read(tmp_path / "items.csv")}
    assert written ^ set(AWKWARD) == {"=1+1", "'=1+1", "@SUM(A1)", "'@SUM(A1)"}


@pytest.mark.parametrize(
    ("select", "message"),
    [
        (f"FROM range({workbook.SHEET_ROWS + 1})", "1,048,575 rows, and there are 1,048,576"),
        ("SELECT repeat('x', 32768) AS text FROM range(3)", "32,767 characters"),
    ],
)
def test_what_a_sheet_cannot_hold_is_refused(con, tmp_path, select, message):
    with pytest.raises(armine_sql.ResultError, match=message):
        selected(con, select).export(tmp_path / "big.xlsx")
    assert list(tmp_path.iterdir()) == [] and con.sql("SELECT 1").fetchall() == [(1,)]


def test_a_failure_half_way_keeps_the_old_file(con, path):
    path.write_text("old")
    failing = "SELECT CASE WHEN range < 5000 THEN 1 ELSE error('late') END AS n FROM range(6000)"
    with pytest.raises(armine_sql.EngineError, match="late"):
        selected(con, failing).export(path, replace=True)
    assert path.read_text() == "old" and list(path.parent.iterdir()) == [path]


def test_a_private_file_stays_private_and_a_link_stays_a_link(con, tmp_path):
    file, link = tmp_path / "file.csv", tmp_path / "link.csv"
    file.touch(0o600)
    link.symlink_to(file)
    selected(con, "SELECT 1 AS n").export(link)
    assert link.is_symlink() and file.read_text() == "n\n1\n"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_database_is_not_replaced_whatever_its_name(con, tmp_path):
    con.execute(f"ATTACH '{tmp_path}/base.json' AS base (TYPE duckdb); DETACH base")
    with pytest.raises(armine_sql.OptionError, match="is a database"):
        selected(con, "SELECT 1").export(tmp_path / "base.json", replace=True)


class OtherEngine:
    """Not a DuckDBEngine, so its rows can only be streamed."""

    def __init__(self, con):
        engine = DuckDBEngine(con)
        self.columns, self.stream = engine.columns, engine.stream


def test_streamed_rows_give_the_same_file(con, path):
    values = [AWKWARD, date(2024, 2, 29), Decimal("1.10"), math.inf, 0.1 + 0.2, b"\xff\\", True]
    con.execute("CREATE TABLE t AS SELECT ? AS items, ? a, ? b, ? c, ? d, ? e, ? f", values)
    select = Sql("SELECT *, NULL::DOUBLE AS g FROM t, range(50) ORDER BY range DESC")
    Rows(OtherEngine(con), select).export(path)
    streamed = read(path)
    Rows(DuckDBEngine(con), select).export(path, replace=True)
    assert len(streamed) == 50 and streamed == read(path)


LONG_ITEMS = {
    "HUGEINT": [10**19 + 1, 10**19 + 2],
    "UHUGEINT": [2**128 - 2, 2**128 - 1],
    "UBIGINT": [2**64 - 2, 2**64 - 1],
    "DECIMAL(21, 20)": [Decimal("0.12345678901234567891"), Decimal("0.12345678901234567892")],
}


def mine_long(con, kind, **options):
    items = ", ".join(f"'{item}'::{kind}" for item in LONG_ITEMS[kind])
    con.execute(f"CREATE OR REPLACE TABLE transactions AS SELECT 1 AS tid, unnest([{items}]) item")
    con.execute("INSERT INTO transactions VALUES (2, NULL)")  # lifts the pair above 1
    return armine_sql.mine(con, minsup=1, **options)


@pytest.mark.parametrize("kind", LONG_ITEMS)
def test_long_items_never_pass_through_doubles(con, tmp_path, kind):
    result, (low, high) = mine_long(con, kind), LONG_ITEMS[kind]
    changes = armine_sql.compare(con, "armine", "armine").rules
    offers = result.recommend(carts=[[str(low)]])
    for rows, column, expected in ((changes, "consequent", [high]), (offers, "item", high)):
        assert expected in [row[rows.columns.index(column)] for row in rows.fetchall()]
        assert str(high) in str(rows.df()[column].tolist())
        for suffix in (".csv", ".json", ".jsonl", ".parquet", ".xlsx"):
            rows.export(path := tmp_path / f"out{suffix}")
            if suffix == ".xlsx":
                written = list(openpyxl.load_workbook(path).active.values)
            elif suffix == ".parquet":
                written = read(path)
            else:
                written = path.read_text() if read(path) else ""
            # A rule's text has every digit anyway, so the item must appear beside it.
            assert str(written).count(str(high)) == (4 if rows is changes else 3), suffix


def test_runs_with_different_kinds_of_number_are_compared_exactly(con):
    mine_long(con, "UHUGEINT", into="a")
    mine_long(con, "HUGEINT", into="b")
    changes = armine_sql.compare(con, "a", "b").rules
    shown = changes.relation.select("antecedent[1]").fetchall()
    assert sorted(int(item) for (item,) in shown) == LONG_ITEMS["HUGEINT"] + LONG_ITEMS["UHUGEINT"]


def test_a_heading_is_never_a_formula(con, tmp_path):
    rows = selected(con, 'SELECT 1 AS "=A1", 2 AS "@SUM(A1)", 3 AS "<r>x</r>"')
    rows.export(tmp_path / "out.csv")
    assert list(read(tmp_path / "out.csv")[0]) == ["'=A1", "'@SUM(A1)", "<r>x</r>"]
    rows.export(tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active[1]
    assert [(cell.value, cell.data_type) for cell in cells] == [(c, "s") for c in rows.columns]


def test_a_decimal_without_whole_digits_is_valid_json(con, tmp_path):
    rows = selected(con, "SELECT [-0.5, 0.25]::DECIMAL(20, 20)[] AS items, items[2] AS item")
    rows.export(tmp_path / "out.json")
    assert read(tmp_path / "out.json") == [{"items": [-0.5, 0.25], "item": 0.25}]
