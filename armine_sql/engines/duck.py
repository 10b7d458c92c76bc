"""DuckDB: work goes in temporary tables, and results are published in one short transaction."""

import contextlib
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any

import duckdb

from armine_sql.engines.base import (
    Builder,
    Publication,
    Table,
    readings,
    work_names,
)
from armine_sql.engines.dialect import Dialect
from armine_sql.engines.duck_session import DuckDBSession
from armine_sql.engines.duck_settings import changed_setting, global_setting, memory_bytes, setting
from armine_sql.errors import EngineError, ResultError
from armine_sql.templates import Sql, literal, name, render, sql, when

_DEFAULT_KEY_BITS = 12
_MOST_SLOTS = 1 << 24
_BYTES_A_KEY = 17
_IS_VERSION_1 = duckdb.__version__.startswith("1.")


class DuckDBEngine(DuckDBSession, Builder):
    dialect = Dialect("duckdb")
    executes = True

    def __init__(self, connection: duckdb.DuckDBPyConnection, *, owned: bool = False) -> None:
        super().__init__(connection, owned=owned)
        self._work: dict[str, Table] = {}
        self._frames: set[str] = set()
        self._cleanup = contextlib.ExitStack()

    @contextlib.contextmanager
    def workspace(self) -> Iterator[None]:
        outer = self._work, self._cleanup, self._callers_transaction
        self._callers_transaction = self.in_transaction()
        self._work, self._cleanup = dict(self._work), contextlib.ExitStack()
        try:
            with self._cleanup:
                try:
                    yield
                finally:
                    # An aborted transaction refuses this, but its rollback drops the tables.
                    with contextlib.suppress(EngineError):
                        self.drop(*(t for key, t in self._work.items() if key not in outer[0]))
        finally:
            self._work, self._cleanup, self._callers_transaction = outer

    def limit_resources(self, memory_limit: str | None, threads: int | None) -> None:
        for key, value in (("memory_limit", memory_limit), ("threads", threads)):
            if value is not None:
                self._cleanup.enter_context(global_setting(self.connection, key, value))

    def memory(self) -> int | None:
        return memory_bytes(self.connection) if _IS_VERSION_1 else None

    def unordered(self) -> AbstractContextManager[None]:
        return self._session_setting("preserve_insertion_order", False)

    def array_slots(self) -> int:
        if not self._may_set():
            return 1 << _DEFAULT_KEY_BITS
        copies = int(setting(self.connection, "threads")) + 1
        return min(_MOST_SLOTS, memory_bytes(self.connection) // 2 // (_BYTES_A_KEY * copies))

    def dense_keys(self, keys: int) -> AbstractContextManager[None]:
        bits = (keys + 2).bit_length()
        if bits <= _DEFAULT_KEY_BITS:
            return contextlib.nullcontext()
        return self._session_setting("perfect_ht_threshold", bits)

    def _session_setting(self, key: str, value: int) -> AbstractContextManager[None]:
        if not self._may_set():
            return contextlib.nullcontext()
        return changed_setting(self.connection, sql("SESSION"), key, value)

    def _may_set(self) -> bool:
        # A transaction that an error has aborted would refuse to change the setting back.
        return not (self._callers_transaction or setting(self.connection, "lock_configuration"))

    def register(self, step: str, frame: object) -> Sql:
        """Show a data frame or relation to SQL until the workspace ends."""
        view = next(n for n in work_names(f"frame_{step}") if n not in self._frames)
        self._frames.add(view)
        with self.translated_errors():
            self.connection.register(view, frame)
        self._cleanup.callback(self._unregister, view)
        return name(view)

    def build(self, step: str, select: Sql) -> Table:
        table = next(name(n) for n in work_names(step) if name(n).text not in self._work)
        self._work[table.text] = Table(table.text, None)
        create = sql("CREATE TEMP TABLE {table} AS\n{select}", table=table, select=select)
        try:
            [(rows,)] = self.execute(create)
        except EngineError:
            del self._work[table.text]  # the name may be another table's
            raise
        return Table(table.text, rows)

    def append(self, table: Table, select: Sql) -> Table:
        [(rows,)] = self.execute(sql("INSERT INTO {table}\n{select}", table=table, select=select))
        return Table(table.text, (table.rows or 0) + rows)

    def drop(self, *tables: Table) -> None:
        for table in tables:
            self.execute(sql("DROP TABLE IF EXISTS temp.{table}", table=table), recurs=True)
            self._work.pop(table.text, None)

    def fetch(self, select: Sql) -> list[tuple[Any, ...]]:
        return self.execute(select)

    def columns(self, select: Sql) -> dict[str, str]:
        described = self.execute(sql("DESCRIBE {select}", select=select))
        return {row[0]: row[1] for row in described}

    def verbatim(self, text: str) -> Sql:
        # The line break ends a trailing comment before our own SQL goes on.
        return Sql(text.strip().rstrip(";") + ("\n" if "--" in text else ""))

    def find_table(self, table: str) -> Sql | None:
        # A query on a missing table would abort the caller's transaction, so ask the catalog.
        for parts in readings(table):
            catalog, schema, bare = [None] * (3 - len(parts)) + parts
            found = self.execute(
                render(
                    "engines/find_table",
                    catalog=literal(catalog),
                    schema=literal(schema),
                    table=literal(bare),
                ),
                recurs=True,
            )
            if found:
                return name(*found[0])
        return None

    def objects(self, schema: str | None = None) -> dict[str, str]:
        catalog = self._here() if schema else sql("current_database()")
        place = literal(schema) if schema else sql("current_schema()")
        select = render("engines/objects", catalog=catalog, schema=place)
        return dict(self.execute(select, recurs=True))

    def view_texts(self, schema: str) -> dict[str, str]:
        select = sql(
            "SELECT view_name, sql FROM duckdb_views() "
            "WHERE database_name = {catalog} AND lower(schema_name) = lower({schema})",
            catalog=self._here(),
            schema=literal(schema),
        )
        return dict(self.execute(select))

    def qualified(self, schema: str, table: str) -> Sql:
        return name(self.catalog, schema, table)

    def stored(self, schema: str, table: str) -> Sql:
        # Only a bare name still binds after the file is renamed or attached.
        return name(table)

    def check_writable(self, schema: str) -> None:
        if self._database(sql("readonly")):
            raise ResultError(
                f"The database {self.catalog} is read-only. "
                "Keep the results in another file with --save FILE."
            )

    def publish(self, publication: Publication) -> None:
        schema = publication.schema
        with self.transaction():
            self.execute(
                sql("CREATE SCHEMA IF NOT EXISTS {schema}", schema=name(self.catalog, schema))
            )
            for view in sorted(publication.previous_views - publication.views.keys()):
                self.execute(sql("DROP VIEW {view}", view=self.qualified(schema, view)))
            for table in sorted(publication.previous_tables - publication.tables.keys()):
                self.execute(sql("DROP TABLE {table}", table=self.qualified(schema, table)))
            for table, select in publication.tables.items():
                create = "CREATE OR REPLACE TABLE {table} AS\n{select}"
                self.execute(sql(create, table=self.qualified(schema, table), select=select))
            options = when(self._defers_binding(), " WITH (DEFER_BINDING)")
            for view, select in publication.views.items():
                statement = sql(
                    "CREATE OR REPLACE VIEW {view}{options} AS\n{select}",
                    view=self.qualified(schema, view),
                    options=options,
                    select=select,
                )
                self.execute(statement, recurs=True)

    def _defers_binding(self) -> bool:
        """Binding a view can wait until it is read, except in a file: DuckDB 1.4 may open that."""
        return not _IS_VERSION_1 and self._database(sql("type = 'duckdb' AND path IS NULL"))

    def _database(self, test: Sql) -> bool:
        select = "SELECT {test} FROM duckdb_databases() WHERE database_name = {catalog}"
        return bool(self.execute(sql(select, test=test, catalog=self._here()))[0][0])

    def _unregister(self, view: str) -> None:
        self._frames.remove(view)
        with contextlib.suppress(duckdb.Error):
            self.connection.unregister(view)
