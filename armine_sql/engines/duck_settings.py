"""Read DuckDB's settings, and change its global ones for a while."""

import contextlib
from collections.abc import Iterator
from typing import Any

import duckdb

from armine_sql.errors import OptionError
from armine_sql.options.declare import flag
from armine_sql.templates import Sql, literal, name, sql

_UNITS = ("bytes", "KiB", "MiB", "GiB", "TiB", "PiB")


def setting(connection: duckdb.DuckDBPyConnection, key: str) -> Any:
    select = sql("SELECT current_setting({key})", key=literal(key))
    return connection.execute(select.text).fetchall()[0][0]


def memory_bytes(connection: duckdb.DuckDBPyConnection) -> int:
    number, _, unit = setting(connection, "memory_limit").partition(" ")
    return int(float(number) * 1024 ** _UNITS.index(unit)) if unit in _UNITS else 2**62


@contextlib.contextmanager
def global_setting(
    connection: duckdb.DuckDBPyConnection, key: str, value: str | int
) -> Iterator[None]:
    # A cursor is outside the caller's transaction, so neither can abort the other.
    with connection.cursor() as cursor, changed_setting(cursor, sql("GLOBAL"), key, value):
        yield


@contextlib.contextmanager
def changed_setting(
    connection: duckdb.DuckDBPyConnection, scope: Sql, key: str, value: str | int
) -> Iterator[None]:
    def change(to: object) -> None:
        statement = sql("SET {scope} {key} = {to}", scope=scope, key=name(key), to=literal(to))
        connection.execute(statement.text)

    before = setting(connection, key)
    try:
        change(value)
    except duckdb.Error as error:
        cause = str(error).splitlines()[0]
        raise OptionError(f"DuckDB refused {flag(key)} {value}. {cause}") from error
    try:
        yield
    finally:
        # A size is shown rounded, so the default is only restored exactly by RESET.
        connection.execute(sql("RESET {scope} {key}", scope=scope, key=name(key)).text)
        if setting(connection, key) != before:
            change(_unrounded(before))


def _unrounded(shown: object) -> object:
    """A size that is shown as this one again. DuckDB rounds down to a tenth of the unit."""
    number, _, unit = str(shown).partition(" ")
    return f"{float(number) + 0.05} {unit}" if unit in _UNITS[1:] and number[-1] != "0" else shown
