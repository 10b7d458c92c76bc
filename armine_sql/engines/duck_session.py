"""A DuckDB connection, ours or the caller's: statements, transactions, errors and files."""

import contextlib
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, Self
from weakref import WeakSet

import duckdb

from armine_sql.engines.base import BATCH_ROWS, OWN_PREFIX, Listener
from armine_sql.engines.duck_errors import explain
from armine_sql.errors import EngineError, OptionError
from armine_sql.templates import Sql, literal, name, sql

# Without this, a file that DuckDB 2 creates does not open in 1.4.
OLDEST_STORAGE = "v1.4.0"
_PARSED: dict[str, duckdb.Statement] = {}
_MOST_PARSED = 200


class DuckDBSession:
    _live: ClassVar[WeakSet["DuckDBSession"]] = WeakSet()

    def __init__(self, connection: duckdb.DuckDBPyConnection, *, owned: bool = False) -> None:
        self.connection = connection
        self.on_sql: Listener | None = None
        self._owned = owned
        self._catalog: str | None = None
        self._saved: Path | None = None
        self._callers_transaction = False
        self._live.add(self)

    @classmethod
    def interrupt_all(cls) -> None:
        """Stop whatever statement any engine is running. Another thread calls this."""
        for engine in list(cls._live):
            with contextlib.suppress(duckdb.Error):  # it may be closed
                engine.connection.interrupt()

    @classmethod
    def open(cls, path: Path | None, *, read_only: bool = False) -> Self:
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

    def execute(self, statement: Sql, *, recurs: bool = False) -> list[tuple[Any, ...]]:
        """Everything that we run passes through here. A statement that `recurs` is parsed once."""
        if self.on_sql:
            self.on_sql(statement.text)
        with self.translated_errors(statement):
            query = self._parsed(statement.text) if recurs else statement.text
            return self.connection.execute(query).fetchall()

    def _parsed(self, text: str) -> duckdb.Statement:
        if len(_PARSED) > _MOST_PARSED:
            _PARSED.clear()
        if (parsed := _PARSED.get(text)) is None:
            parsed = _PARSED[text] = self.connection.extract_statements(text)[0]
        return parsed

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
        return self.execute(probe, recurs=True) == self.execute(probe, recurs=True)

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

    def _is_aborted(self) -> bool:
        try:
            self.connection.execute("SELECT 1").fetchall()
        except duckdb.Error:
            return True
        return False
