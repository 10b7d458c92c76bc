import pytest

from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.errors import OptionError, SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.sources.opening import open_source
from tests.sources.reading import bag, opened, read

PAIRS = "(VALUES (1, 'a'), (1, 'b'), (2, 'a'))"
BASKETS = bag("ab", "a")


def test_the_default_table_is_transactions_else_the_only_one_that_is_not_ours(con):
    con.execute(f"CREATE TABLE _armine_x (a INT); CREATE TABLE sales AS FROM {PAIRS}")
    assert read(con, None) == BASKETS
    con.execute("CREATE TABLE other (a INT)")
    with pytest.raises(SourceError, match="--table: other, sales"):
        read(con, None)
    con.execute("CREATE TABLE Transactions AS SELECT 'z' AS item, 9 AS tid")
    assert read(con, None) == bag("z")


def test_order_lines_pass_through_unread(con):
    con.execute("CREATE TABLE t (basket INT, sku TEXT)")
    engine, statements = DuckDBEngine(con), []
    with engine.workspace():
        engine.on_sql = statements.append
        source = open_source(engine, "t", SourceOptions())
    assert (source.rows.text, source.volatile) == ('"memory"."main"."t"', False)
    assert [text.split()[0] for text in statements if source.rows.text in text] == ["DESCRIBE"]


def test_views_queries_and_relations_are_volatile(con):
    con.execute(f"CREATE SCHEMA s; CREATE VIEW v AS FROM {PAIRS}; CREATE VIEW s.w AS FROM v")
    ways = [("v", {}), ("s.w", {}), (None, {"query": "FROM v; "}), (con.sql("FROM v"), {})]
    for source, options in ways:
        assert read(con, source, **options) == BASKETS
        assert opened(con, source, **options)[0].volatile


def test_columns_are_found_in_any_case_and_a_key_may_have_several(con):
    con.execute(
        'CREATE TABLE t AS FROM (VALUES (1, 1, 7), (1, 2, 8), (1, 2, 9)) v("Who ", "The Day", sku)'
    )
    assert read(con, "t", tid=["who", "the_day"], item=" SKU") == bag([7], [8, 9])


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"table": "nope"}, SourceError, "no table or view 'nope'. Choose from t"),
        ({}, SourceError, "--tid and --item.*The columns are a, b, c"),
        ({"tid": "x"}, SourceError, "no column 'x'. Its columns are a, b, c"),
        ({"tid": "a"}, SourceError, "Give --item"),
        ({"item": "a"}, SourceError, "Give --tid"),
        ({"tid": "a", "item": "a"}, SourceError, "both name a"),
        ({"format": "onehot"}, SourceError, "b holds 'pear'"),
        ({"format": "baskets", "item": "c"}, SourceError, "c holds no lists"),
        ({"format": "arff"}, SourceError, "kind of text file"),
        ({"bins": "b=width:2"}, SourceError, "'pear' is no number"),
        ({"delimiter": ";"}, OptionError, "--delimiter does not apply"),
    ],
)
def test_a_mistake_is_named_and_spares_the_open_transaction(con, options, error, message):
    con.execute("BEGIN; CREATE TABLE t AS SELECT 1 AS a, 'pear' AS b, 3 AS c")
    with pytest.raises(error, match=message):
        read(con, None, **options)
    assert con.execute("SELECT count(*) FROM t").fetchall() == [(1,)]


def test_a_list_column_keeps_its_empty_baskets_and_its_type(con):
    con.execute("CREATE TABLE t AS FROM (VALUES ([9007199254740993, 2]), ([]), (NULL)) v(cart)")
    assert read(con, "t") == bag([9007199254740993, 2], [], [])


def test_lists_of_one_basket_are_joined_by_its_key(con):
    con.execute(
        "CREATE TABLE t AS FROM (VALUES (1, 'x', ['a']), (1, 'y', ['b'])) v(who, day, cart)"
    )
    assert read(con, "t") == bag("a", "b")
    assert read(con, None, query="SELECT who, cart FROM t") == bag("a", "b")
    assert read(con, "t", tid="who") == bag("ab")


def test_a_list_beside_a_product_column_is_not_taken_for_the_basket(con):
    con.execute("CREATE TABLE t AS SELECT 1 AS sale, 'tea' AS product, ['hot'] AS tags")
    with pytest.raises(SourceError, match="--tid and --item"):
        read(con, "t")


def test_a_server_gets_lists_unnested_and_refuses_the_rest(con, monkeypatch):
    for module in ("choosing", "lists"):
        monkeypatch.setattr(f"armine_sql.sources.shapes.{module}.is_local", lambda engine: False)
    con.execute("CREATE TABLE t AS FROM (VALUES (1, ['a']), (2, []), (3, NULL)) v(sale, cart)")
    rows = open_source(DuckDBEngine(con), "t", SourceOptions()).rows.text
    assert con.execute(f"FROM {rows} ORDER BY 1").fetchall() == [(1, "a"), (2, None), (3, None)]
    with pytest.raises(SourceError, match="on a server"):
        open_source(DuckDBEngine(con), "t", SourceOptions(format="wide"))


def test_null_marks_apply_to_tables(con):
    con.execute(
        "CREATE TABLE t AS FROM (VALUES (1, 'NONE', ['NONE', 'a']), (2, 'b', [])) v(tid, a, b)"
    )
    assert read(con, "t", item="a", null="NONE") == bag([], "b")
    assert read(con, "t", item="b", null="NONE") == bag("a", [])


@pytest.mark.parametrize(
    "options",
    [
        {"tid": 3},
        {"item": ["a"]},
        {"format": "csv"},
        {"delimiter": "::"},
        {"encoding": "klingon"},
        {"encoding": "hex"},
        {"table": "t", "query": "FROM t"},
        {"skip": -1},
        {"decimal": ";"},
        {"format": "wide", "item": "a"},
        {"format": "long", "bins": "a=1"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(OptionError):
        SourceOptions(**options)


def test_options_take_what_python_callers_pass():
    options = SourceOptions(tid="a", null=["?", "-"], columns=["x", "y"], delimiter="tab")
    assert (options.tid, options.null) == (("a",), ("?", "-"))
    assert (options.column_names, options.delimiter) == (["x", "y"], "\t")
