"""Translate our SQL, which is in DuckDB's dialect, for PostgreSQL and Spark.

sqlglot does most of it. What it gets wrong or passes through is spelled out in
postgres_dialect.py and spark_dialect.py, which rely on three habits of the templates: `len` is for
lists and `length` for text, NOT IN meets no NULL, and `row_number() OVER ()` is only a unique id.
"""

from functools import lru_cache

import sqlglot
from sqlglot import ErrorLevel
from sqlglot.dialects.duckdb import DuckDB
from sqlglot.parsers.duckdb import DuckDBParser

from armine_sql.engines.postgres_dialect import PostgresWriter
from armine_sql.engines.spark_dialect import SparkWriter
from armine_sql.engines.spelling import VERBATIM
from armine_sql.errors import EngineError
from armine_sql.templates import Sql

_WRITERS = {"postgres": PostgresWriter, "spark": SparkWriter}
_SPELLED_OUT = {function.upper() for writer in _WRITERS.values() for function in writer.SPELLINGS}


class _Templates(DuckDB):
    """Reads list indexes as they stand, and functions that we spell out as plain calls."""

    INDEX_OFFSET = 0

    class Parser(DuckDBParser):
        FUNCTIONS = {  # noqa: RUF012
            key: build for key, build in DuckDBParser.FUNCTIONS.items() if key not in _SPELLED_OUT
        }
        FUNCTION_PARSERS = {  # noqa: RUF012
            key: parse
            for key, parse in DuckDBParser.FUNCTION_PARSERS.items()
            if key not in _SPELLED_OUT
        }


@lru_cache(maxsize=128)  # the views are long, and the same from run to run
def translate(statement: Sql, dialect: str) -> str:
    """One statement in `dialect`: "duckdb", "postgres" or "spark". Comments are kept."""
    if dialect == "duckdb":
        return statement.text
    writer = _WRITERS[dialect](dialect=dialect, pretty=True, unsupported_level=ErrorLevel.RAISE)
    try:
        return writer.generate(sqlglot.parse_one(statement.text, _Templates), copy=False)
    except sqlglot.errors.SqlglotError as error:
        cause = str(error).split("\n")[0].rstrip(".")
        raise EngineError(
            f"This cannot be put in {dialect} SQL: {cause}.", statement.text
        ) from None


def verbatim(text: str, dialect: str) -> Sql:
    """SQL that the user wrote in `dialect`, which `translate` gives back untouched.

    It travels inside a bare name, so it can stand for an expression or, in brackets, a query.
    Users' own names are always quoted, and so cannot be taken for one.
    """
    # The line break ends a trailing comment before our own SQL goes on.
    ended = text.strip().rstrip(";") + ("\n" if "--" in text else "")
    return Sql(ended if dialect == "duckdb" else VERBATIM + ended.encode().hex())
