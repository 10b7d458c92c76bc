"""Read DuckDB's settings, and change them for a while."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import duckdb

from armine_sql.errors import OptionError
from armine_sql.options.declare import flag
from armine_sql.templates import Sql, literal, name, sql

IS_VERSION_1 = duckdb.__version__.startswith("1.")
_UNITS = ("bytes", "KiB", "MiB", "GiB", "TiB", "PiB")
_SESSION, _GLOBAL = sql("SESSION"), sql("GLOBAL")


@dataclass(eq=False)
class _Change:
    """A global setting that a run has changed, and what it was before any run did."""

    cursor: duckdb.DuckDBPyConnection
    key: str
    value: str | int
    original: object


_changes: list[_Change] = []
_changing = threading.Lock()


def setting(connection: duckdb.DuckDBPyConnection, key: str) -> Any:
    select = sql("SELECT current_setting({key})", key=literal(key))
    return connection.execute(select.text).fetchall()[0][0]


def memory_bytes(connection: duckdb.DuckDBPyConnection) -> int:
    number, _, unit = setting(connection, "memory_limit").partition(" ")
    return int(float(number) * 1024 ** _UNITS.index(unit)) if unit in _UNITS else 2**62


@contextlib.contextmanager
def for_session(
    connection: duckdb.DuckDBPyConnection, key: str, value: int, held: contextlib.ExitStack
) -> Iterator[None]:
    """An aborted transaction refuses to restore a setting. It is then restored when `held` ends."""
    restore: Callable[[], object]
    if IS_VERSION_1 and key == "enable_optimizer":  # it has only a pragma, which cannot be read
        restore = partial(connection.execute, "PRAGMA enable_optimizer")
        connection.execute("PRAGMA disable_optimizer")
    else:
        restore = partial(_restore, connection, _SESSION, key, setting(connection, key))
        _set(connection, _SESSION, key, value)
    try:
        yield
    finally:
        try:
            restore()
        except duckdb.Error:
            held.callback(restore)


@contextlib.contextmanager
def for_database(
    connection: duckdb.DuckDBPyConnection, key: str, value: str | int
) -> Iterator[None]:
    """Where runs overlap, the latest one's value holds, and the last to end restores it."""
    # A cursor is outside the caller's transaction, so neither can abort the other.
    with connection.cursor() as cursor:
        with _changing:
            others = _overlapping(cursor, key)
            original = others[0].original if others else setting(cursor, key)
            _set(cursor, _GLOBAL, key, value)
            _changes.append(change := _Change(cursor, key, value, original))
        try:
            yield
        except GeneratorExit:  # a result was never closed: its lazy rows may still need the limit
            _changes.remove(change)
            raise
        finally:
            if change in _changes:
                _undo(change)


def _undo(change: _Change) -> None:
    cursor, key = change.cursor, change.key
    with _changing:
        _changes.remove(change)
        if others := _overlapping(cursor, key):
            _set(cursor, _GLOBAL, key, others[-1].value)
        else:
            # On DuckDB 1.x, RESET alone changes only the memory limit that is shown.
            _set(cursor, _GLOBAL, key, _unrounded(change.original))
            _restore(cursor, _GLOBAL, key, change.original)


def _overlapping(cursor: duckdb.DuckDBPyConnection, key: str) -> list[_Change]:
    """Other runs' changes in this database. Connections share one if they see the same ATTACH."""
    others = [change for change in _changes if change.key == key]
    if not others:
        return []
    cursor.execute("ATTACH ':memory:' AS _armine_probe (READ_WRITE)")
    try:
        seen = "FROM duckdb_databases() WHERE database_name = '_armine_probe'"
        return [change for change in others if change.cursor.execute(seen).fetchall()]
    finally:
        cursor.execute("DETACH _armine_probe")


def _set(connection: duckdb.DuckDBPyConnection, scope: Sql, key: str, value: object) -> None:
    statement = sql("SET {scope} {key} = {to}", scope=scope, key=name(key), to=literal(value))
    try:
        connection.execute(statement.text)
    except duckdb.Error as error:
        cause = str(error).splitlines()[0]
        raise OptionError(f"DuckDB refused {flag(key)} {value}. {cause}") from error


def _restore(connection: duckdb.DuckDBPyConnection, scope: Sql, key: str, before: object) -> None:
    # A size is shown rounded, so the default is only restored exactly by RESET.
    connection.execute(sql("RESET {scope} {key}", scope=scope, key=name(key)).text)
    if setting(connection, key) != before:
        _set(connection, scope, key, _unrounded(before))


def _unrounded(shown: object) -> object:
    """A size that is shown as this one again. DuckDB rounds down to a tenth of the unit."""
    number, _, unit = str(shown).partition(" ")
    return f"{float(number) + 0.05} {unit}" if unit in _UNITS[1:] and number[-1] != "0" else shown
