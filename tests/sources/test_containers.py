"""What is particular to frames, JSON, workbooks, .asc and ARFF."""

import json

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import pytest
from mlxtend.preprocessing import TransactionEncoder

from armine_sql.errors import SourceError
from armine_sql.sources.files import is_database
from tests.sources.reading import DATA, bag, opened, read


def test_the_samples_hold_the_same_baskets(con):
    lines = (DATA / "baskets.csv").read_text().splitlines()
    for file in ("baskets.csv", "baskets.asc", "baskets.jsonl", "onehot.csv"):
        assert read(con, DATA / file) == bag(*(line.split(",") for line in lines))


@pytest.mark.parametrize("sparse", [False, True])
def test_a_frame_from_mlxtend(con, sparse):
    baskets = [["tea", "Tea"], ["jam", "tea"], []]
    encoder = TransactionEncoder().fit(baskets)
    frame = pd.DataFrame(encoder.transform(baskets), columns=encoder.columns_)
    assert read(con, frame.astype("Sparse[bool]") if sparse else frame) == bag(*baskets)


def test_pandas_indexes_and_gaps(con):
    lines = pd.DataFrame({"order": [5, 5, 6], "sku": ["a", "b", "a"], "n": [1, 2, 3]})
    assert read(con, lines.set_index("order"), tid="order", item="sku") == bag("ab", "a")
    assert read(con, lines.set_index("order")[["sku"]]) == bag("ab", "a")
    assert read(con, lines.groupby("order")["sku"].agg(list)) == bag("ab", "a")
    assert read(con, lines.groupby("order")["sku"].agg(set).reset_index()) == bag("ab", "a")
    padded = pd.DataFrame([["a", "b", None], ["a", None, None]])
    assert read(con, padded, format="baskets") == bag("ab", "a")
    pivot = lines.pivot_table(index="order", columns="sku", values="n")
    assert read(con, pivot, format="onehot") == bag("ab", "a")
    wide = pd.DataFrame({"cars": [2, None], 7: pd.Categorical(["x", "y"])})
    assert read(con, wide, format="wide") == bag(["cars=2", "7=x"], ["7=y"])


def test_lists_of_baskets_keep_their_items_type(con):
    assert read(con, [{1, 2}, (np.int64(9007199254740993),)]) == bag([1, 2], [9007199254740993])
    assert read(con, iter([["a", float("nan"), None], [" a"]])) == bag("a", [" a"])
    assert read(con, []) == bag()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (["milk", "tea"], "Basket 1 is 'milk'"),
        ([[7, "7"]], "mix items"),
        ([[("a", 1)]], "neither text nor"),
        (np.eye(3, dtype=bool), "neither text nor"),
        ({"a": 1}, "dict cannot be mined"),
        (pd.DataFrame(), "no columns"),
    ],
)
def test_other_objects_are_refused(con, source, message):
    with pytest.raises(SourceError, match=message):
        read(con, source)


def test_json_orders_with_nested_lines(con, saved):
    orders = [{"id": 1, "lines": [{"sku": "007", "n": 1}, {"sku": 7}]}, {"id": 2, "lines": []}]
    for document in (orders, {"orders": orders}):
        path = saved(json.dumps(document), "a.json")
        assert read(con, path, tid="id", item="sku") == bag(["007", "7"], [])


def test_json_keys_that_differ_only_in_case_keep_their_spelling(con, saved):
    rows = [{"Milk": True, "milk": False, "tea_1": True}, {"milk": True, "tea": True}]
    assert read(con, saved(json.dumps(rows), "a.json")) == bag(["Milk", "tea_1"], ["milk", "tea"])


def test_json_codes_are_not_taken_for_dates(con, saved):
    path = saved('{"tid": 1, "item": "1-2-3"}\n{"tid": 1, "item": "01-02-03"}', "a.json")
    assert read(con, path) == bag(["1-2-3", "01-02-03"])


def test_a_workbook_with_a_title_a_margin_merged_cells_and_several_sheets(con, tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    book.active.append(["Read me"])
    sheet = book.create_sheet("Sales")
    for row in (["Spring"], [], ["order", "sku"], [1, 7], [None, "007"], [], [2, 7.0]):
        sheet.append([None, *row])
    sheet.merge_cells("B4:B5")
    book.save(path)
    with pytest.raises(SourceError, match="--sheet: Sheet, Sales"):
        read(con, path)
    assert read(con, path, sheet="sales") == bag(["7", "007"], ["7"])


def test_asc_allows_blank_lines_and_ignores_what_follows_its_end(con, saved):
    text = "1 green apples\n\n2 figs\nBEGIN_DATA\n2 1\n\n2\nEND_DATA\n9 notes"
    assert read(con, saved(text, "a.asc")) == bag(["green apples", "figs"], ["figs"])


ARFF = "@RELATION r % note\n@attribute 'a b' {no, 'it\\'s', '?'}\n@attribute n real\n@data\n"


def test_arff_quotes_gaps_and_sparse_rows(con, saved):
    path = saved(ARFF + "'it\\'s', 1.5 % note\n'?',?\n{1 2}\n", "a.arff")
    assert read(con, path) == bag(["a b=it's", "n=1.5"], ["a b=?"], ["a b=no", "n=2"])
    assert opened(con, path, bins="n=2")[0].notes[1] == "Cut n into (-inf,2), [2,inf)."


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.asc", "1 a\n3 b\nBEGIN_DATA\nEND_DATA", "line 2: expected 2"),
        ("a.asc", "1 a\nBEGIN_DATA\n1 2\nEND_DATA", "line 3: '2' is not the number"),
        ("a.asc", "1 a\nBEGIN_DATA\n1\n", "no END_DATA"),
        ("a.arff", ARFF + "no\n", "line 5: 1 values stand for 2"),
        ("a.arff", ARFF + "maybe,1\n", "line 5: 'maybe' is not a declared value"),
        ("a.arff", ARFF + "no,1,{3}\n", "line 5: instances with weights"),
        ("a.arff", ARFF + "{2 1}\n", "line 5: '2' is not the index"),
        ("a.arff", "@relation r\n", "no @data"),
    ],
)
def test_a_malformed_line_is_reported(con, saved, name, text, message):
    with pytest.raises(SourceError, match=message):
        read(con, saved(text, name))


def test_a_database_is_known_by_its_content(saved, tmp_path):
    duckdb.connect(tmp_path / "shop.db").close()
    assert is_database(tmp_path / "shop.db")
    assert not is_database(saved("CHICKEN,DUCK,GOOSE,QUAIL\n", "birds.duckdb"))
    assert not is_database(tmp_path / "absent.duckdb")
