import pytest

from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.errors import ArmineError, ResultError, SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.sources.loading import load


def loaded(con, source, table="t", replace=False, **options):
    return load(DuckDBEngine(con), source, SourceOptions(**options), table, replace)


def rows(con, table="t"):
    return con.execute(f"FROM {table}").fetchall()


def test_pairs_are_stored_once_and_an_empty_basket_as_null(con, saved):
    done = loaded(con, saved("tid,item\n1,a\n1,\n2,b\n2,a\n2,a\n3,\n,b\n"))
    assert rows(con) == [(1, "a"), (2, "a"), (2, "b"), (3, None)]
    assert (done.rows, done.baskets, done.items) == (4, 3, 2)
    assert done.notes == ("Skipped 1 row with no basket key.", "Skipped 1 row with no item.")


def test_a_key_of_several_columns_becomes_a_number(con, saved):
    loaded(con, saved("who,day,item\nb,1,x\na,2,y\na,2,z\na,,w\n"), tid=["who", "day"])
    assert rows(con) == [(1, "y"), (1, "z"), (2, "x")]


def test_a_table_is_replaced_only_on_request_and_only_by_a_whole_file(con, saved):
    loaded(con, [["a"]])
    with pytest.raises(ResultError, match="--replace"):
        loaded(con, [["b"]], "T")
    with pytest.raises(SourceError):
        loaded(con, saved("tid,item\n1,a\n2,b,c\n"), replace=True)
    assert rows(con) == [(1, "a")]
    loaded(con, [["b"], []], replace=True)
    assert rows(con) == [(1, "b"), (2, None)]


def test_loading_joins_the_open_transaction(con):
    con.execute("CREATE SCHEMA shop; BEGIN")
    loaded(con, [["a"]], "shop.t")
    assert rows(con, "shop.t") == [(1, "a")]
    con.execute("ROLLBACK")
    assert con.execute("FROM duckdb_tables()").fetchall() == []


@pytest.mark.parametrize("table", ["v", "nowhere.t", "", "_armine_t"])
def test_a_name_that_cannot_be_used_is_refused(con, table):
    con.execute("BEGIN; CREATE VIEW v AS SELECT 1")
    with pytest.raises(ArmineError):
        loaded(con, [["a"]], table, replace=True)
    assert rows(con, "v") == [(1,)]
