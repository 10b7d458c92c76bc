"""PostgreSQL: work goes in temporary tables, and results are published by one statement."""

import contextlib
from collections.abc import Iterator
from typing import Any, Self

import psycopg

from armine_sql.engines.base import BATCH_ROWS, OWN_PREFIX, Engine, Rows, Table, readings
from armine_sql.engines.postgres.dialect import PostgresDialect
from armine_sql.engines.postgres.query import Query
from armine_sql.engines.postgres.session import Session, open_connection, plain
from armine_sql.engines.publication import Publication
from armine_sql.errors import EngineError, ResultError, SourceError
from armine_sql.templates import Sql, commas, name, sql


class PostgresEngine(Engine):
    dialect: PostgresDialect

    def __init__(self, connection: psycopg.Connection[Any], *, owned: bool = False) -> None:
        super().__init__()
        self._server = Session(connection)
        self._owned = owned
        self.dialect = PostgresDialect()

    @classmethod
    def open(cls, url: str) -> Self:
        return cls(open_connection(url), owned=True)

    def execute(self, statement: str) -> Rows:
        self._announce(statement)
        return self._server.rows(statement)

    def fetch(self, select: Sql) -> Rows:
        with self._session():
            return self.execute(self.dialect.native(select).text)

    def stream(self, select: Sql) -> Iterator[Rows]:
        statement = self.dialect.native(select).text
        self._announce(statement)
        with (
            self._session(),
            self._server.atomic(),
            self._server.cursor(statement, f"{OWN_PREFIX}rows") as cursor,
        ):
            while batch := cursor.fetchmany(BATCH_ROWS):
                yield plain(batch)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        if self._server.in_transaction:
            yield
            return
        with self._server.atomic():
            self.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield

    def append(self, table: Table, select: Sql) -> Table:
        added = self._count(self.dialect.insert(table, select))
        return Table(table.text, (table.rows or 0) + added)

    def register(self, step: str, frame: object) -> Sql:
        raise SourceError(
            "Files and frames are mined in DuckDB. On PostgreSQL, give a table's name or a query."
        )

    def columns(self, select: Sql) -> dict[str, str]:
        empty = sql("SELECT * FROM (\n{select}\n) AS described WHERE FALSE", select=select)
        with self._server.cursor(self.dialect.native(empty).text) as cursor:
            oids = {column.name: column.type_code for column in cursor.description or ()}
        types: dict[int, str] = dict(self._look_up("types", oids=commas([0, *oids.values()])))
        return {column: types[oid] for column, oid in oids.items()}

    def find_table(self, table: str) -> Sql | None:
        for parts in readings(table):
            *_, schema, bare = None, *parts
            if len(parts) <= 2 and (
                found := self._look_up("find_table", schema=schema, table=bare)
            ):
                return name(*found[0])
        return None

    def objects(self, schema: str | None = None) -> dict[str, str]:
        return dict(self._look_up("objects", schema=schema, defined=False))

    def check_writable(self, schema: str) -> None:
        self._take_turn(schema)
        [(*rights, has_temp)] = self._look_up("rights", schema=schema, prefix=OWN_PREFIX)
        refusals = (
            "This connection is read-only. Connect to the primary, as a role that may write.",
            f"This role may not create the schema {schema}, or tables in it. "
            "Ask for a GRANT CREATE, or choose another schema with --into.",
            f"The results in {schema} belong to another role. Choose another schema with --into.",
        )
        for granted, refusal in zip(rights, refusals, strict=True):
            if not granted:
                raise ResultError(refusal)
        if not has_temp:
            self.execute(self.dialect.create_schema(schema))
            self.dialect.work_schema = schema

    def publish(self, publication: Publication) -> None:
        self.execute(self.dialect.publish(publication))

    def relation(self, select: Sql) -> Query:
        return Query(self, select)

    def close(self) -> None:
        if self._owned:
            self._server.connection.close()

    def _begin_session(self, held: contextlib.ExitStack) -> None:
        if self._server.in_transaction:
            held.enter_context(self._server.atomic())
        [(origin,)] = self._server.rows("SELECT source FROM pg_settings WHERE name = 'work_mem'")
        memory = {"work_mem": self.dialect.work_mem} if origin == "default" else {}
        held.enter_context(self._server.settings({**self.dialect.settings, **memory}))
        held.callback(setattr, self.dialect, "work_schema", None)

    def _take_turn(self, schema: str) -> None:
        """Wait for any other run into this schema, and keep later ones waiting until we commit."""
        key = self.dialect.lock_key(schema).text
        if self._server.in_transaction or not self._held:
            self.execute(f"SELECT pg_advisory_xact_lock({key})")
        else:
            self.execute(f"SELECT pg_advisory_lock({key})")
            self._held.callback(self._unlock, key)

    def _unlock(self, key: str) -> None:
        with contextlib.suppress(EngineError):  # a lost connection holds no lock
            self.execute(f"SELECT pg_advisory_unlock({key})")

    def _present(self, schema: str) -> Sql:
        return self.dialect.embedded("catalog#objects", schema=schema, defined=True)

    def _create(self, table: Sql, select: Sql) -> int:
        if self.dialect.work_schema:  # a run that was killed may have left it
            self._discard([Table(table.text, None)])
        return self._count(self.dialect.create(table, select))

    def _discard(self, tables: list[Table]) -> None:
        self.execute(f"DROP TABLE IF EXISTS {commas(tables).text}")

    def _count(self, statements: list[str]) -> int:
        """Run them all, and give the number of rows that the first one wrote."""
        self._announce(statements[0])
        with self._server.cursor(statements[0]) as cursor:
            rows = cursor.rowcount
        for statement in statements[1:]:
            self.execute(statement)
        return rows

    def _look_up(self, block: str, /, **holes: object) -> Rows:
        return self.execute(self.dialect.render(f"catalog#{block}", **holes).text)
