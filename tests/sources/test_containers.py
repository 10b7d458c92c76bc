"""What is particular to frames, JSON, workbooks, .asc and ARFF."""

import json

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import pytest
from mlxtend.preprocessing import TransactionEncoder

from armine_sql.engines.duckdb.files import is_database
from armine_sql.errors import SourceError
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
        ("a.asc", "1 a\n3 b\nBEGIN_DATA\nEND_DATA", "line 2, .*: expected 2"),
        ("a.asc", "1 a\nBEGIN_DATA\n1 2\nEND_DATA", "line 3, .*: '2' is not the number"),
        ("a.asc", "1 a\nBEGIN_DATA\n1\n", "no END_DATA"),
        ("a.arff", ARFF + "no\n", "line 5, .*: 1 values stand for 2"),
        ("a.arff", ARFF + "maybe,1\n", "line 5, .*: 'maybe' is not a declared value"),
        ("a.arff", ARFF + "no,1,{3}\n", "line 5, .*: instances with weights"),
        ("a.arff", ARFF + "{2 1}\n", "line 5, .*: '2' is not the index"),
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


def test_long_json_ids_stay_apart(con, saved):
    big = 10**22
    lines = [{"tid": big + n, "item": item, "price": 1.5} for n, item in enumerate("ab")]
    assert read(con, saved("\n".join(map(json.dumps, lines)), "a.jsonl")) == bag("a", "b")
    lists = saved(json.dumps([[big, big + 1], [7]]), "a.json")
    assert read(con, lists) == bag([str(big), str(big + 1)], ["7"])


def test_json_orders_of_one_store_are_not_merged(con, saved):
    orders = [{"store": "N", "lines": [{"sku": sku}]} for sku in "ab"]
    with pytest.raises(SourceError, match="--tid"):
        read(con, saved(json.dumps(orders), "a.json"))


def test_a_workbook_keeps_the_zeros_that_it_shows(con, tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    for row in (["tid", "item"], [1, 73], [2, "0073"], [3, 73], [4, 51234]):
        book.active.append(row)
    book.active["B2"].number_format, book.active["B5"].number_format = "0000", "000\\-000"
    book.save(path)
    assert read(con, path) == bag(["0073"], ["0073"], ["73"], ["051-234"])


def test_arff_numbers_are_items_by_value_and_every_row_counts(con, saved):
    text = (
        "@relation r\n@attribute a {total}\n@attribute n real\n@data\n?,?\n?,20\n?,2e1\ntotal,20.0"
    )
    assert read(con, saved(text, "a.arff")) == bag([], ["n=20"], ["n=20"], ["a=total", "n=20"])


@pytest.mark.parametrize("options", [{}, {"delimiter": "space"}, {"format": "baskets"}])
def test_spmf_names_and_utilities(con, saved, options):
    names = "@CONVERTED_FROM_TEXT\n@ITEM=4=rye bread\n@ITEM=9=a=b\n"
    expected = bag(["rye bread", "a=b"], ["a=b"])
    assert read(con, saved(names + "4 9\n% note\n9\n", "a.txt"), **options) == expected
    assert read(con, saved(names + "9:2:2\n4 9:7:3 4\n", "a.txt"), **options) == expected
    _, rows = opened(con, saved("4 9:7:3 4\n9:2:2", "a.txt"), **options)
    assert [(row["item"], row["utility"]) for row in rows] == [(4, 3), (9, 4), (9, 2)]


@pytest.mark.parametrize("text", ["1 2 -1 3 -1 -2\n", "@ITEM=1=a\n1 -1 -2\n", "<0> 1 -1 -2\n"])
def test_spmf_sequences_are_refused_by_name(con, saved, text):
    with pytest.raises(SourceError, match="SPMF's sequences"):
        read(con, saved(text, "a.txt"))


def test_a_delta_table_gives_its_live_rows(con, tmp_path):
    delta = pytest.importorskip("deltalake")
    for items in (["old", "gone"], ["a", "b"]):
        rows = pd.DataFrame({"tid": [1, 2], "item": items})
        delta.write_deltalake(tmp_path / "t", rows, mode="overwrite", partition_by="tid")
    assert read(con, tmp_path / "t") == bag("a", "b")
    for path in (tmp_path, tmp_path / "t/tid=1", tmp_path / "t/*/*.parquet"):
        with pytest.raises(SourceError, match="Delta table"):
            read(con, path)


@pytest.mark.parametrize(
    ("kind", "log"), [("Iceberg", "metadata/v2.metadata.json"), ("Hudi", ".hoodie/1.commit")]
)
def test_other_logged_tables_are_not_mined_as_loose_files(con, saved, tmp_path, kind, log):
    saved("{}", log)
    saved(pd.DataFrame({"tid": [1], "item": ["a"]}).to_parquet(), "data/1.parquet")
    for path in (tmp_path, tmp_path / "data"):
        with pytest.raises(SourceError, match=f"{kind} table"):
            read(con, path)
