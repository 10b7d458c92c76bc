"""A psycopg connection, ours or the caller's: statements, transactions, settings and errors."""

import contextlib
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

import psycopg
from psycopg.pq import TransactionStatus
from psycopg.rows import tuple_row

from armine_sql.engines.base import CLOSED, Rows
from armine_sql.errors import EngineError

_NEXT_STEPS: dict[type[psycopg.Error], str] = {
    psycopg.errors.InsufficientPrivilege: "Ask its owner for a GRANT.",
    psycopg.errors.DependentObjectsStillExist: (
        "This run would drop or reshape it. Drop what depends on it, or choose another schema "
        "with --into. The earlier results are unchanged."
    ),
    psycopg.errors.DiskFull: "Free some disk space. The source and earlier results are unchanged.",
}
_RAISED = 'invalid input syntax for type boolean: "'  # how error() shows, once translated


def open_connection(url: str) -> psycopg.Connection[Any]:
    """libpq quotes the parts of a URL that it cannot read, and these could hold the password."""
    login = url.partition("://")[2].rpartition("@")[0]
    try:
        if any(mark in login for mark in "@/?"):
            raise psycopg.ProgrammingError
        return psycopg.connect(
            url, autocommit=True, client_encoding="UTF8", fallback_application_name="armine-sql"
        )
    except (psycopg.ProgrammingError, UnicodeError):
        message = (
            "The URL is malformed. Write postgresql://user:password@host:port/database, "
            "with any @, /, ?, % or space in its parts percent-encoded."
        )
    except psycopg.Error as error:
        cause = str(error).split("\n")[0].removeprefix("connection failed: ").rstrip(".")
        message = f"Could not connect to PostgreSQL: {' '.join(cause.split())}. Check the URL."
    raise EngineError(message, origin=url)  # out here, it keeps no link to the caught error


class Session:
    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self.connection = connection

    @property
    def in_transaction(self) -> bool:
        return self.connection.info.transaction_status != TransactionStatus.IDLE

    @contextlib.contextmanager
    def cursor(self, statement: str, name: str | None = None) -> Iterator[psycopg.Cursor[Any]]:
        """A cursor that has run a statement. With a name, its rows stay on the server.

        On Ctrl-C, psycopg cancels the statement on the server.
        """
        with self._translated_errors(statement), self._autocommit():
            if name:
                cursor: Any = psycopg.ServerCursor(self.connection, name, row_factory=tuple_row)
            else:
                cursor = psycopg.Cursor(self.connection, row_factory=tuple_row)
            with cursor:
                yield cursor.execute(statement, **({} if name else {"prepare": False}))

    def rows(self, statement: str) -> Rows:
        with self.cursor(statement) as cursor:
            return plain(cursor.fetchall()) if cursor.description else []

    @contextlib.contextmanager
    def atomic(self) -> Iterator[None]:
        """A transaction, or inside the caller's a savepoint, so that errors leave it usable."""
        with self._translated_errors(None), self.connection.transaction():
            yield

    @contextlib.contextmanager
    def settings(self, values: Mapping[str, str]) -> Iterator[None]:
        [shown] = self.rows("SELECT " + ", ".join(f"current_setting('{key}')" for key in values))
        before = dict(zip(values, shown, strict=True))
        self._apply(values)
        try:
            yield
        finally:
            # An aborted transaction refuses this, but its rollback does the same.
            with contextlib.suppress(EngineError):
                self._apply(before)

    def _apply(self, values: Mapping[str, str]) -> None:
        self.rows("; ".join(f"SET {key} = '{value}'" for key, value in values.items()))

    @contextlib.contextmanager
    def _autocommit(self) -> Iterator[None]:
        """Never leave a transaction open on a connection that came to us without one."""
        if self.connection.autocommit or self.in_transaction:
            yield
            return
        self.connection.autocommit = True
        try:
            yield
        finally:
            if not self.in_transaction:
                self.connection.autocommit = False

    @contextlib.contextmanager
    def _translated_errors(self, statement: str | None) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            raise EngineError(_explain(error), statement) from error


def plain(rows: Rows) -> Rows:
    """Sums of integers arrive as decimals. They become integers again."""
    return [tuple(map(_whole, row)) for row in rows]


def _whole(value: object) -> object:
    return int(value) if isinstance(value, Decimal) and value.as_tuple().exponent == 0 else value


def _explain(error: psycopg.Error) -> str:
    cause = error.diag.message_primary or str(error).split("\n")[0]
    if cause == "the connection is closed":
        return CLOSED
    if cause.startswith(_RAISED) and cause.endswith('."'):
        return cause.removeprefix(_RAISED).removesuffix('"')
    if isinstance(error, psycopg.errors.DependentObjectsStillExist):
        cause = error.diag.message_detail or cause
    sentence = f"PostgreSQL: {'; '.join(cause.splitlines()).rstrip('.')}."
    return f"{sentence} {_NEXT_STEPS.get(type(error), '')}".rstrip()
