"""A taxonomy, carts and a query's file go through the same reader as the source."""

import pandas as pd
import pytest

import armine_sql
from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.errors import OptionError, SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.sources.opening import open_grid
from tests.sources.reading import bag, read
from tests.sources.test_every_shape import FILES

LINES = "tid,item\n1,pâté\n1,rye\n2,pâté\n2,rye\n3,egg\n"
LINKS = [["pâté", "deli"], ["rye", "bread"]]
ITEMS = {"pâté", "rye", "deli", "bread"}


def items(con, source, **options):
    result = armine_sql.mine(con, source, minsup=2, **options)
    return {item for (item,) in result.items.select("item").fetchall()}


@pytest.mark.parametrize("kind", FILES)
def test_a_taxonomy_may_be_any_kind_of_file(con, saved, monkeypatch, kind):
    saved(FILES[kind](["good", "shelf"], LINKS), f"tree.{kind}")
    lines = saved(LINES, "in/lines.csv")
    monkeypatch.chdir(lines.parent)
    assert items(con, lines, taxonomy=f"../tree.{kind}") == ITEMS


@pytest.mark.parametrize(
    "text", ["pâté,deli\nrye,bread\n", "Tree\n\nparent;child;n\ndeli;pâté;1\nbread;rye;2\n"]
)
def test_a_taxonomy_loses_no_link(con, saved, text):
    assert items(con, saved(LINES), taxonomy=str(saved(text, "tree.csv"))) == ITEMS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_taxonomy_may_share_the_encoding_of_the_source(con, saved, encoding):
    tree = saved("child,parent\npâté,deli\nrye,bread\n".encode(encoding), "tree.csv")
    assert items(con, saved(LINES.encode("cp1252")), encoding="cp1252", taxonomy=str(tree)) == ITEMS


def test_a_taxonomy_takes_options_of_its_own(con, saved):
    tree = str(saved("pâté,deli\nrye,bread\nEnd\n", "tree.csv"))
    with pytest.raises(SourceError, match=r"--skip-footer 1.*--taxonomy-options"):
        items(con, saved(LINES), taxonomy=tree)
    assert items(con, saved(LINES), taxonomy=tree, taxonomy_options="--skip-footer 1") == ITEMS
    with pytest.raises(OptionError, match="--taxonomy-options: --tid"):
        items(con, saved(LINES), taxonomy=tree, taxonomy_options="--tid a")
    with pytest.raises(SourceError, match="matches no file"):
        items(con, saved(LINES), taxonomy="../absent.csv")


def test_any_table_opens_as_a_grid(con, saved):
    con.execute("CREATE TABLE goods AS SELECT '007' AS sku, 2.5::DOUBLE AS price")
    frame = pd.DataFrame({"sku": ["007"], "price": [2.5]})
    engine = DuckDBEngine(con)
    with engine.workspace():
        for table in ("goods", frame, saved("Goods\n\nsku;price\n007;2,5\n")):
            grid = open_grid(engine, table, SourceOptions(), ["sku"])
            assert con.sql(f"SELECT sku, price FROM {grid.rows.text}").fetchall() == [("007", 2.5)]


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("table", ["transactions", "sales"])
def test_a_query_reads_a_data_file(con, saved, kind, table):
    rows = [[1, "A", 2], [1, "B", -1], [2, "C", 1]]
    path = saved(FILES[kind](["sale", "sku", "n"], rows), f"sales.{kind}")
    query = f"SELECT sale, lower(sku) AS name FROM {table} WHERE n > 0"
    assert read(con, path, query=query, tid="sale", item="name") == bag("a", "c")


def test_a_query_sees_baskets_as_lines_and_is_told_the_names(con, saved):
    path = saved("a,b\nb\nc,a,b\n")
    assert read(con, path, query="FROM transactions WHERE item <> 'a'") == bag("b", "b", "bc")
    with pytest.raises(SourceError, match="as the table transactions, with the columns tid, item"):
        read(con, path, query="FROM orders")
