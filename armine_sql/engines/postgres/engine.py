"""PostgreSQL: a run is one transaction, and its settings, locks and work tables end with it.

So it leaves nothing on a connection, which a pooler may hand to another client next.
"""

import contextlib
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, Self

import psycopg
from psycopg.pq import TransactionStatus
from psycopg.rows import tuple_row

from armine_sql.engines.base import BATCH_ROWS, OWN_PREFIX, Engine, Row, Rows, Table
from armine_sql.engines.postgres.dialect import PostgresDialect
from armine_sql.engines.postgres.errors import explain, open_connection
from armine_sql.engines.postgres.query import Query
from armine_sql.engines.publication import REGISTER, Publication
from armine_sql.errors import EngineError, ResultError
from armine_sql.templates import Sql, sql


class PostgresEngine(Engine):
    connection: psycopg.Connection[Any]
    dialect: PostgresDialect = PostgresDialect()

    @classmethod
    def open(cls, url: str) -> Self:
        return cls(open_connection(url), owned=True)

    def execute(self, statement: Sql) -> Rows:
        with self._session(), self._atomic(), self._cursor(statement) as cursor:
            return _plain(cursor.fetchall()) if cursor.description else []

    def stream(self, select: Sql) -> Iterator[Row]:
        statement = self.dialect.native(select)
        with self._session(), self._cursor(statement, f"{OWN_PREFIX}rows") as cursor:
            while batch := cursor.fetchmany(BATCH_ROWS):
                yield from _plain(batch)

    def append(self, table: Table, select: Sql) -> Table:
        added = self._write(self.dialect.store("insert", table, select))
        return Table(table.text, (table.rows or 0) + added)

    def columns(self, select: Sql) -> dict[str, str]:
        empty = sql("SELECT * FROM (\n{select}\n) AS described WHERE FALSE", select=select)
        with self._session(), self._atomic(), self._cursor(self.dialect.native(empty)) as cursor:
            oids = {column.name: column.type_code for column in cursor.description or ()}
            types: dict[int, str] = dict(self._look_up("types", oids=[0, *oids.values()]))
        return {column: types[oid] for column, oid in oids.items()}

    def check_writable(self, schema: str) -> None:
        self._look_up("take_turn", schema=schema)
        [(refusal, has_temp)] = self._look_up("rights", schema=schema)
        if refusal:
            raise ResultError(refusal)
        if REGISTER in self.objects(schema):
            self._look_up("lock_last_run", schema=schema)
        if not has_temp:
            self._look_up("create_schema", schema=schema)
            self.dialect.work_schema = schema

    def rehearse(self, claimed: Publication, run: Callable[[], None]) -> None:
        if claimed.previous and self._look_up("has_dependents", claimed=claimed) == [(True,)]:
            with self._atomic(undone=True), self.workspace():
                run()

    def publish(self, publication: Publication) -> None:
        self._write(self.dialect.render("publish#statement", publication=publication))

    def relation(self, select: Sql) -> Query:
        return Query(self, select)

    def _begin_session(self, held: contextlib.ExitStack) -> None:
        self.dialect = PostgresDialect()
        is_ours = self.connection.info.transaction_status == TransactionStatus.IDLE
        held.enter_context(self._atomic())
        if is_ours:  # after waiting for its turn, a run must see what the one before it published
            self._write(sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED"))
        before = self._look_up("change_settings")
        if not is_ours:  # after an error, the rollback restores them
            restore = self.dialect.render("catalog#restore_settings", before=before)
            held.push(lambda failure, *_: None if failure else bool(self.execute(restore)))

    def _create(self, table: Sql, select: Sql) -> int:
        return self._write(self.dialect.store("create", table, select))

    def _discard(self, tables: list[Table]) -> None:
        self._write(self.dialect.render("catalog#drop", tables=tables))

    def _write(self, statements: Sql) -> int:
        """Count the first one's rows. No savepoint here: many that write slow the whole server."""
        with self._cursor(statements) as cursor:
            return cursor.rowcount

    @contextlib.contextmanager
    def _atomic(self, *, undone: bool = False) -> Iterator[None]:
        """A transaction, or inside one a savepoint, so that an error leaves that usable."""
        with _translated_errors(None), self.connection.transaction(force_rollback=undone):
            yield

    @contextlib.contextmanager
    def _cursor(self, statement: Sql, name: str | None = None) -> Iterator[psycopg.Cursor[Any]]:
        """A cursor that has run a statement. With a name, its rows stay on the server.

        On Ctrl-C, psycopg cancels the statement on the server.
        """
        self._announce(statement)
        with _translated_errors(statement.text):
            if name:
                cursor: Any = psycopg.ServerCursor(self.connection, name, row_factory=tuple_row)
            else:
                cursor = psycopg.Cursor(self.connection, row_factory=tuple_row)
            with cursor:
                yield cursor.execute(statement.text, **({} if name else {"prepare": False}))


@contextlib.contextmanager
def _translated_errors(statement: str | None) -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        raise EngineError(explain(error), statement) from error


def _plain(rows: Rows) -> Rows:
    """Sums of integers arrive as decimals. They become integers again."""
    return [tuple(map(_whole, row)) for row in rows]


def _whole(value: object) -> object:
    return int(value) if isinstance(value, Decimal) and value.as_tuple().exponent == 0 else value
