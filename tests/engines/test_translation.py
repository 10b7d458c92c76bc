"""Expressions that sqlglot alone would get wrong give DuckDB's answer on each server."""

import pytest

from armine_sql import EngineError
from armine_sql.engines.connecting import connect
from armine_sql.engines.postgres.dialect import PostgresDialect
from armine_sql.engines.spark.dialect import SparkDialect
from armine_sql.templates import Sql, literal, sql

ROW = """(SELECT [3, 1, 2] AS l, 2 AS i, CAST(-7 AS BIGINT) AS n, CAST(NULL AS INTEGER) AS gap,
    CAST(NULL AS INTEGER) AS hole) AS one"""
EXPRESSIONS = [
    *("l[1]", "l[i]", "l[i + 2]", "l[i:]", "l[i + 2:]", "l[1:i]", "len(l)", "list_sort(l, 'ASC')"),
    *("range(i)", "range(i, i)", "range(i, 0, -1)", "range(i, 1)", "list_has_any(l, [5, 1])"),
    *("list_contains(l, 5)", "list_sum(l)", "list_bit_xor([5, n])"),
    *("list_filter(l, lambda x: x > 1)", "list_transform(l, lambda x: x * i)"),
    "list_reduce(l, lambda total, x: total * 10 + x, 0)",
    *("n // i", "n / i", "CAST(n AS HUGEINT) * 4611686018427387905 // 7", "bit_count(n)"),
    *("xor(n, i << 3)", "n >> 1", "hex(n)", "CAST('0x' || 'fa' AS BIGINT)", "exp(n * 1e3)"),
    *("floor(lgamma(i + 3e0) * 1e9)", "log2(i * 4e0)", "CAST(i > 1 AS DOUBLE)"),
    *("gap IS NOT DISTINCT FROM hole", "gap IS NOT DISTINCT FROM i", "array_to_string(l, ', ')"),
    literal("O'Brien\\ ${java.home} %s {0}\n$select$").text,
]
SELECTS = [
    f"SELECT {', '.join(f'{text} AS c{n}' for n, text in enumerate(EXPRESSIONS))} FROM {ROW}",
    f"SELECT unnest(l) AS a, unnest([4, 5, 6]) + i AS b FROM {ROW}",
    f"""SELECT list(b ORDER BY a ASC), list(DISTINCT b ORDER BY b ASC) FILTER (WHERE a > 1)
    FROM (SELECT unnest(l) AS a, unnest([4, 5, 6]) AS b FROM {ROW}) AS pairs""",
]


@pytest.fixture(params=["postgres", "spark"])
def engine(request):
    return connect(request.getfixturevalue(request.param))


@pytest.mark.parametrize("select", SELECTS, ids=["expressions", "zipped", "ordered"])
def test_the_answer_is_duckdbs(con, engine, select):
    assert engine.fetch(Sql(select)) == con.execute(select).fetchall()


@pytest.mark.parametrize(
    "dialect", [PostgresDialect(), SparkDialect("one")], ids=["postgres", "spark"]
)
def test_users_sql_passes_untouched_and_their_text_stays_text(dialect):
    theirs = "a ~~~ 'two\n  lines' -- not DuckDB's"
    hidden = dialect.verbatim(theirs)
    assert f"{theirs}\n" in dialect.native(sql("SELECT 1 WHERE ({v})", v=hidden)).text
    assert hidden.text in dialect.text(hidden.text).text


def test_what_cannot_be_translated_is_refused():
    with pytest.raises(EngineError, match="descending"):
        SparkDialect("one").native(sql("SELECT list(a ORDER BY b DESC) FROM t"))
