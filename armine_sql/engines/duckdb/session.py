"""A DuckDB connection, ours or the caller's: statements, transactions, errors and files."""

import contextlib
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, Self
from weakref import WeakSet

import duckdb

from armine_sql.engines.base import BATCH_ROWS, OWN_PREFIX, Engine, Row, Rows
from armine_sql.engines.duckdb.dialect import DuckDBDialect
from armine_sql.engines.duckdb.errors import explain
from armine_sql.engines.duckdb.files import drafted
from armine_sql.engines.duckdb.settings import setting
from armine_sql.errors import EngineError, OptionError
from armine_sql.scratch import scratch_folder
from armine_sql.templates import Sql, literal, name, sql

# Without this, a file that DuckDB 2 creates does not open in 1.4.
OLDEST_STORAGE = "v1.4.0"
_PARSED: dict[str, list[duckdb.Statement]] = {}
_MOST_PARSED = 200


class DuckDBSession(Engine):
    connection: duckdb.DuckDBPyConnection
    dialect = DuckDBDialect()
    has_snapshots = True
    _live: ClassVar[WeakSet["DuckDBSession"]] = WeakSet()

    def __init__(self, connection: duckdb.DuckDBPyConnection, *, owned: bool = False) -> None:
        super().__init__(connection, owned=owned)
        self._spill = contextlib.ExitStack()
        self._catalog: str | None = None
        self._saved: Path | None = None
        self._callers_transaction = self._our_transaction = self._may_change_settings = False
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
        engine = cls(connection, owned=True)
        # DuckDB spills beside its file, or else into the current folder.
        if not os.access(path.resolve().parent if path else ".", os.W_OK):
            folder = literal(str(engine._spill.enter_context(scratch_folder())))
            with contextlib.suppress(EngineError):  # another connection has spilled already
                engine.execute(sql("SET temp_directory = {folder}", folder=folder))
        return engine

    @classmethod
    def open_lake(cls, address: str, *, read_only: bool) -> Self:
        engine = cls.open(None)
        engine._look_up("open_lake", address=address, read_only=read_only)
        return engine

    def execute(self, statement: Sql, *, recurs: bool = False) -> Rows:
        """Everything that we run passes through here. A statement that `recurs` is parsed once."""
        self._announce(statement)
        with self.translated_errors(statement):
            for query in self._parsed(statement.text) if recurs else [statement.text]:
                rows = self.connection.execute(query).fetchall()
        return rows

    def _parsed(self, text: str) -> list[duckdb.Statement]:
        if len(_PARSED) > _MOST_PARSED:
            _PARSED.clear()
        if (parsed := _PARSED.get(text)) is None:
            parsed = _PARSED[text] = self.connection.extract_statements(text)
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
            if self._callers_transaction and not self._answers():
                message += " This aborted your open transaction: roll it back."
            raise EngineError(message, statement.text if statement else None) from error

    def stream(self, select: Sql) -> Iterator[Row]:
        self._announce(select)
        with self.translated_errors(select):
            result = self.connection.execute(select.text)
            try:
                while batch := result.fetchmany(BATCH_ROWS):
                    yield from batch
            except GeneratorExit:  # a result left open would break the next statement
                self._answers()
                raise

    @contextlib.contextmanager
    def saving_to(self, path: Path) -> Iterator[None]:
        """Publish into another file. A new file appears only if the run succeeds."""
        if self._callers_transaction:
            raise OptionError(
                "save= cannot join an open transaction. Commit first, or leave out save=."
            )
        with drafted(path) as file:
            self.attach(file)
            try:
                yield
            finally:
                self._detach()
        self._saved = path

    def attach(self, path: Path, *, read_only: bool = False) -> None:
        """Look for results in another file, until the engine is closed."""
        file = str(path.resolve())
        if attached := self._look_up("attached", file=file):
            self._catalog = attached[0][0]
            return
        alias = f"{OWN_PREFIX}file_{zlib.crc32(file.encode()):08x}"
        version = None if path.exists() else OLDEST_STORAGE
        self._look_up("attach", file=file, alias=alias, read_only=read_only, version=version)
        self._catalog = alias

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing: in the caller's open transaction, or else in one of our own."""
        if self._callers_transaction or self._our_transaction:
            yield
            return
        try:
            self._our_transaction = True
            self.execute(sql("BEGIN"), recurs=True)
            yield
            self.execute(sql("COMMIT"), recurs=True)
        except BaseException:
            with contextlib.suppress(EngineError):  # a failed COMMIT has rolled back already
                self.execute(sql("ROLLBACK"))
            raise
        finally:
            self._our_transaction = False

    def relation(self, select: Sql) -> duckdb.DuckDBPyRelation:
        with self.translated_errors(select):
            return self.connection.sql(select.text)

    def close(self) -> None:
        # This ends the limits that no workspace holds. The caller may have closed the connection.
        with contextlib.suppress(OptionError, duckdb.ConnectionException):
            self._cleanup.close()
        if self._owned:
            self.connection.close()
            self._spill.close()
        else:
            self._detach()

    @property
    def catalog(self) -> str:
        """The database that holds the results."""
        if self._catalog is None and self._saved:
            self.attach(self._saved)
        if self._catalog is None:
            self._catalog = str(self.execute(sql("SELECT current_database()"), recurs=True)[0][0])
        return self._catalog

    def _begin_session(self, held: contextlib.ExitStack) -> None:
        # Probing with BEGIN would abort an open transaction; its id stays the same instead.
        self._callers_transaction = self._look_up("transaction") == self._look_up("transaction")
        held.callback(setattr, self, "_callers_transaction", False)
        # A transaction that an error has aborted would refuse to change a setting back.
        is_locked = self._callers_transaction or setting(self.connection, "lock_configuration")
        self._may_change_settings = not is_locked

    def _look_up(self, block: str, /, **holes: object) -> Rows:
        return self.execute(self.dialect.render(f"catalog#{block}", **holes), recurs=True)

    def _detach(self) -> None:
        catalog, self._catalog = self._catalog, None
        if catalog and catalog.startswith(OWN_PREFIX):
            self.execute(sql("DETACH DATABASE IF EXISTS {catalog}", catalog=name(catalog)))

    def _answers(self) -> bool:
        with contextlib.suppress(duckdb.Error):
            return bool(self.connection.execute("SELECT 1").fetchall())
        return False
