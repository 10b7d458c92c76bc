"""PostgreSQL: work goes in temporary tables, and results are published by one statement."""

import contextlib
from collections.abc import Iterator
from typing import Any, Self

import psycopg

from armine_sql.engines import postgres_ddl
from armine_sql.engines.base import BATCH_ROWS, OWN_PREFIX, Publication, Table, readings
from armine_sql.engines.dialect import Dialect
from armine_sql.engines.postgres_session import Session, open_connection, plain
from armine_sql.engines.query import Query
from armine_sql.engines.server import ServerEngine
from armine_sql.errors import EngineError, ResultError, SourceError
from armine_sql.templates import Sql, commas, literal, name, render, sql


class PostgresEngine(ServerEngine):
    dialect = Dialect("postgres")
    RESOURCE_ADVICE = "On PostgreSQL, set work_mem for the role or the connection."

    def __init__(self, connection: psycopg.Connection[Any], *, owned: bool = False) -> None:
        super().__init__()
        self._server = Session(connection)
        self._owned = owned
        self._work_schema = "pg_temp"
        self._cleanup: contextlib.ExitStack | None = None

    @classmethod
    def open(cls, url: str) -> Self:
        return cls(open_connection(url), owned=True)

    def execute(self, statement: str) -> list[tuple[Any, ...]]:
        self._announce(statement)
        return self._server.rows(statement)

    def stream(self, select: Sql) -> Iterator[list[tuple[Any, ...]]]:
        statement = self.translate(select)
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
        added = self._count(f"INSERT INTO {table.text}\n{self.translate(select)}")
        self.execute(f"ANALYZE {table.text}")
        return Table(table.text, (table.rows or 0) + added)

    def register(self, step: str, frame: object) -> Sql:
        raise SourceError(
            "Files and frames are mined in DuckDB. On PostgreSQL, give a table's name or a query."
        )

    def columns(self, select: Sql) -> dict[str, str]:
        empty = sql("SELECT * FROM (\n{select}\n) AS described WHERE FALSE", select=select)
        with self._server.cursor(self.translate(empty)) as cursor:
            oids = {column.name: column.type_code for column in cursor.description or ()}
        types = dict(self._look_up("types", oids=commas([0, *oids.values()])))
        return {column: types[oid] for column, oid in oids.items()}

    def find_table(self, table: str) -> Sql | None:
        for parts in readings(table):
            *_, schema, bare = map(self._text, [None, *parts])
            if len(parts) <= 2 and (
                found := self._look_up("find_table", schema=schema, table=bare)
            ):
                return name(*found[0])
        return None

    def objects(self, schema: str | None = None) -> dict[str, str]:
        place = self._text(schema) if schema else sql("current_schema()")
        return dict(self._look_up("objects", schema=place))

    def view_texts(self, schema: str) -> dict[str, str]:
        select = "SELECT viewname, definition FROM pg_views WHERE schemaname = CAST({} AS name)"
        return dict(self.execute(select.format(self._text(schema).text)))

    def stored(self, schema: str, table: str) -> Sql:
        return self.qualified(schema, table)

    def check_writable(self, schema: str) -> None:
        self._take_turn(schema)
        [(*rights, has_temp)] = self._look_up(
            "rights", schema=self._text(schema), prefix=literal(OWN_PREFIX)
        )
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
            self.execute(postgres_ddl.create_schema(schema))
            self._work_schema = schema

    def publish(self, publication: Publication) -> None:
        for statement in postgres_ddl.publish(publication):
            self.execute(statement)

    def relation(self, select: Sql) -> Query:
        return Query(self, select)

    def close(self) -> None:
        if self._owned:
            self._server.connection.close()

    @contextlib.contextmanager
    def _session(self) -> Iterator[None]:
        if self._cleanup:
            yield
            return
        try:
            with contextlib.ExitStack() as self._cleanup:
                if self._server.in_transaction:
                    self._cleanup.enter_context(self._server.atomic())
                self._cleanup.enter_context(self._server.settings(self._settings()))
                yield
        finally:
            self._cleanup, self._work_schema = None, "pg_temp"

    def _settings(self) -> dict[str, str]:
        [(origin,)] = self._server.rows("SELECT source FROM pg_settings WHERE name = 'work_mem'")
        memory = {"work_mem": postgres_ddl.WORK_MEM} if origin == "default" else {}
        return postgres_ddl.SETTINGS | memory

    def _take_turn(self, schema: str) -> None:
        """Wait for any other run into this schema, and keep later ones waiting until we commit."""
        key = postgres_ddl.lock_key(schema).text
        if self._server.in_transaction or not self._cleanup:
            self.execute(f"SELECT pg_advisory_xact_lock({key})")
        else:
            self.execute(f"SELECT pg_advisory_lock({key})")
            self._cleanup.callback(self._unlock, key)

    def _unlock(self, key: str) -> None:
        with contextlib.suppress(EngineError):  # a lost connection holds no lock
            self.execute(f"SELECT pg_advisory_unlock({key})")

    def _work_table(self, bare: str) -> Sql:
        return name(self._work_schema, bare)

    def _create(self, table: Sql, select: Sql) -> int:
        temporary = self._work_schema == "pg_temp"
        if not temporary:  # a run that was killed may have left it
            self.execute(f"DROP TABLE IF EXISTS {table.text}")
        create, analyze = postgres_ddl.create_work_table(table, select, temporary=temporary)
        rows = self._count(create)
        self.execute(analyze)
        return rows

    def _discard(self, table: Table) -> None:
        self.execute(f"DROP TABLE IF EXISTS {table.text}")

    def _count(self, statement: str) -> int:
        self._announce(statement)
        with self._server.cursor(statement) as cursor:
            return cursor.rowcount

    def _look_up(self, template: str, **holes: Sql) -> list[tuple[Any, ...]]:
        return self.execute(render(f"engines/postgres/{template}", **holes).text)

    def _text(self, value: str | None) -> Sql:
        return Sql(self.translate(literal(value)))
