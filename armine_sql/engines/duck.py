"""DuckDB: work goes in temporary tables, and results are published in one short transaction."""

import contextlib
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, ClassVar
from weakref import WeakSet

import duckdb

from armine_sql.engines.base import (
    BATCH_ROWS,
    OWN_PREFIX,
    Listener,
    Publication,
    Table,
    readings,
    work_names,
)
from armine_sql.engines.duck_errors import explain
from armine_sql.engines.duck_settings import changed_setting, global_setting, memory_bytes, setting
from armine_sql.errors import EngineError, OptionError, ResultError
from armine_sql.templates import Sql, literal, name, render, sql

# Without this, a file that DuckDB 2 creates does not open in 1.4.
OLDEST_STORAGE = "v1.4.0"
_DEFAULT_KEY_BITS, _MOST_KEY_BITS = 12, 24
_BYTES_A_KEY = 17


class DuckDBEngine:
    dialect = "duckdb"
    executes = True
    _live: ClassVar[WeakSet["DuckDBEngine"]] = WeakSet()

    def __init__(self, connection: duckdb.DuckDBPyConnection, *, owned: bool = False) -> None:
        self.connection = connection
        self.on_sql: Listener | None = None
        self._owned = owned
        self._work: dict[str, Table] = {}
        self._catalog: str | None = None
        self._frames: set[str] = set()
        self._saved: Path | None = None
        self._callers_transaction = False
        self._cleanup = contextlib.ExitStack()
        self._live.add(self)

    @classmethod
    def interrupt_all(cls) -> None:
        """Stop whatever statement any engine is running. Another thread calls this."""
        for engine in list(cls._live):
            with contextlib.suppress(duckdb.Error):  # it may be closed
                engine.connection.interrupt()

    @classmethod
    def open(cls, path: Path | None, *, read_only: bool = False) -> "DuckDBEngine":
        """Connect to a file, creating it if need be, or to a new database in memory."""
        try:
            if path is None:
                connection = duckdb.connect()
            elif path.exists():
                connection = duckdb.connect(path, read_only=read_only)
            else:
                config: dict[str, Any] = {"storage_compatibility_version": OLDEST_STORAGE}
                duckdb.connect(path, config=config).close()
                connection = duckdb.connect(path)
        except duckdb.Error as error:
            raise EngineError(explain(error)) from error
        connection.execute("SET enable_progress_bar_print = false")
        return cls(connection, owned=True)

    def execute(self, statement: Sql) -> list[tuple[Any, ...]]:
        """Run one statement. Everything that we run on DuckDB passes through here."""
        if self.on_sql:
            self.on_sql(statement.text)
        with self.translated_errors(statement):
            return self.connection.execute(statement.text).fetchall()

    @contextlib.contextmanager
    def translated_errors(self, statement: Sql | None = None) -> Iterator[None]:
        """Turn DuckDB's errors into ours, and its form of Ctrl-C into Python's."""
        try:
            yield
        except (RuntimeError, duckdb.InterruptException) as error:
            if "interrupt" not in str(error).lower():
                raise
            self.connection.interrupt()
            raise KeyboardInterrupt from error
        except duckdb.Error as error:
            message = explain(error)
            if self._callers_transaction and self._is_aborted():
                message += " This aborted your open transaction: roll it back."
            raise EngineError(message, statement.text if statement else None) from error

    def in_transaction(self) -> bool:
        # Probing with BEGIN would abort an open transaction; its id stays the same instead.
        probe = sql("SELECT txid_current()")
        return self.execute(probe) == self.execute(probe)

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
        return memory_bytes(self.connection) if duckdb.__version__.startswith("1.") else None

    def unordered(self) -> AbstractContextManager[None]:
        return self._session_setting("preserve_insertion_order", False)

    def dense_keys(self, keys: int, rows: int) -> AbstractContextManager[None]:
        """Group in an array instead of a hash table, if it fits and will be well used."""
        bits = (keys + 2).bit_length()
        threads = setting(self.connection, "threads")
        fits = 2**bits * _BYTES_A_KEY * (threads + 1) < memory_bytes(self.connection) // 2
        if fits and _DEFAULT_KEY_BITS < bits <= _MOST_KEY_BITS and rows >= 2**bits * threads:
            return self._session_setting("perfect_ht_threshold", bits)
        return contextlib.nullcontext()

    def _session_setting(self, key: str, value: int) -> AbstractContextManager[None]:
        # A transaction that an error has aborted would refuse to change the setting back.
        if self._callers_transaction or setting(self.connection, "lock_configuration"):
            return contextlib.nullcontext()
        return changed_setting(self.connection, sql("SESSION"), key, value)

    @contextlib.contextmanager
    def saving_to(self, path: Path) -> Iterator[None]:
        """Publish into another file. If the run fails, a file made for it is removed."""
        if self._callers_transaction:
            raise OptionError(
                "save= cannot join an open transaction. Commit first, or leave out save=."
            )
        is_new, succeeded = not path.exists(), False
        self.attach(path)
        try:
            yield
            succeeded = True
        finally:
            self._detach()
            if is_new and not succeeded:
                path.unlink(missing_ok=True)
        self._saved = path

    def attach(self, path: Path, *, read_only: bool = False) -> None:
        """Look for results in another file, until the engine is closed."""
        file = literal(str(path.resolve()))
        select = sql("SELECT database_name FROM duckdb_databases() WHERE path = {f}", f=file)
        if attached := self.execute(select):
            self._catalog = attached[0][0]
            return
        alias = f"{OWN_PREFIX}file_{zlib.crc32(file.text.encode()):08x}"
        mode = sql("READ_ONLY" if read_only else "READ_WRITE")
        if not path.exists():
            mode = sql("READ_WRITE, STORAGE_VERSION {version}", version=literal(OLDEST_STORAGE))
        attach = sql("ATTACH {f} AS {a} (TYPE duckdb, {mode})", f=file, a=name(alias), mode=mode)
        self.execute(attach)
        self._catalog = alias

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
            self.execute(sql("DROP TABLE IF EXISTS temp.{table}", table=table))
            self._work.pop(table.text, None)

    def fetch(self, select: Sql) -> list[tuple[Any, ...]]:
        return self.execute(select)

    def stream(self, select: Sql) -> Iterator[list[tuple[Any, ...]]]:
        if self.on_sql:
            self.on_sql(select.text)
        with self.translated_errors(select):
            result = self.connection.execute(select.text)
            try:
                while batch := result.fetchmany(BATCH_ROWS):
                    yield batch
            except GeneratorExit:  # a result left open would break the next statement
                with contextlib.suppress(duckdb.Error):
                    self.connection.execute("SELECT 1").fetchall()
                raise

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
                )
            )
            if found:
                return name(*found[0])
        return None

    def objects(self, schema: str | None = None) -> dict[str, str]:
        catalog = self._here() if schema else sql("current_database()")
        place = literal(schema) if schema else sql("current_schema()")
        return dict(self.execute(render("engines/objects", catalog=catalog, schema=place)))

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
        select = sql(
            "SELECT readonly FROM duckdb_databases() WHERE database_name = {catalog}",
            catalog=self._here(),
        )
        if self.execute(select)[0][0]:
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
            for kind, selects in (("TABLE", publication.tables), ("VIEW", publication.views)):
                for key, select in selects.items():
                    create = sql(
                        "CREATE OR REPLACE {kind} {target} AS\n{select}",
                        kind=Sql(kind),
                        target=self.qualified(schema, key),
                        select=select,
                    )
                    self.execute(create)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing: in the caller's open transaction, or else in one of our own."""
        if self.in_transaction():
            yield
            return
        try:
            self.execute(sql("BEGIN"))
            yield
            self.execute(sql("COMMIT"))
        except BaseException:
            with contextlib.suppress(EngineError):  # a failed COMMIT has rolled back already
                self.execute(sql("ROLLBACK"))
            raise

    def relation(self, select: Sql) -> duckdb.DuckDBPyRelation:
        with self.translated_errors(select):
            return self.connection.sql(select.text)

    def close(self) -> None:
        if self._owned:
            self.connection.close()
        else:
            self._detach()

    @property
    def catalog(self) -> str:
        """The database that holds the results."""
        if self._catalog is None and self._saved:
            self.attach(self._saved)
        if self._catalog is None:
            self._catalog = str(self.execute(sql("SELECT current_database()"))[0][0])
        return self._catalog

    def _here(self) -> Sql:
        return literal(self.catalog)

    def _detach(self) -> None:
        catalog, self._catalog = self._catalog, None
        if catalog and catalog.startswith(OWN_PREFIX):
            self.execute(sql("DETACH DATABASE IF EXISTS {catalog}", catalog=name(catalog)))

    def _unregister(self, view: str) -> None:
        self._frames.remove(view)
        with contextlib.suppress(duckdb.Error):
            self.connection.unregister(view)

    def _is_aborted(self) -> bool:
        try:
            self.connection.execute("SELECT 1").fetchall()
        except duckdb.Error:
            return True
        return False
