"""DuckDB: work goes in temporary tables, and results are published in one short transaction."""

import contextlib
from contextlib import AbstractContextManager
from itertools import count

import duckdb

from armine_sql.engines.base import Table
from armine_sql.engines.dialect import WORK_PREFIX
from armine_sql.engines.duckdb import settings
from armine_sql.engines.duckdb.session import DuckDBSession
from armine_sql.engines.publication import Claim, Publication
from armine_sql.errors import ResultError
from armine_sql.templates import Sql, name, sql

_DEFAULT_KEY_BITS = 12
_HOLD_OUR_VIEWS = ("duckdb", "ducklake", "motherduck")
_frames = count(1)


class DuckDBEngine(DuckDBSession):
    spills_lists = not settings.IS_VERSION_1
    _defers_binding = False
    _catalog_type = "duckdb"

    def limit_resources(self, memory_limit: str | None, threads: int | None) -> None:
        for key, value in (("memory_limit", memory_limit), ("threads", threads)):
            if value is not None:
                self._cleanup.enter_context(settings.for_database(self.connection, key, value))

    def memory(self) -> int | None:
        return settings.memory_bytes(self.connection)

    def unordered(self) -> AbstractContextManager[None]:
        return self._session_setting("preserve_insertion_order", False)

    def as_written(self) -> AbstractContextManager[None]:
        return self._session_setting("enable_optimizer", False)

    def array_slots(self) -> int:
        if not self._may_change_settings:
            return 1 << _DEFAULT_KEY_BITS
        return int(self._look_up("array_slots")[0][0])

    def dense_keys(self, keys: int) -> AbstractContextManager[None]:
        bits = (keys + 2).bit_length()
        if bits <= _DEFAULT_KEY_BITS:
            return contextlib.nullcontext()
        return self._session_setting("perfect_ht_threshold", bits)

    def register(self, step: str, frame: object) -> Sql:
        view = f"{WORK_PREFIX}frame_{step}_{next(_frames)}"
        with self.translated_errors():
            self.connection.register(view, frame)
        self._cleanup.callback(self._unregister, view)
        return name(view)

    def append(self, table: Table, select: Sql) -> Table:
        [(added,)] = self.execute(self.dialect.store("insert", table, select))
        return Table(table.text, table.rows + added)

    def columns(self, select: Sql) -> dict[str, str]:
        described = self.execute(sql("DESCRIBE {select}", select=select))
        return {row[0]: row[1] for row in described}

    def objects(self, schema: str | None = None) -> dict[str, str]:
        return dict(self.execute(self._listing(schema, defined=False), recurs=True))

    def qualified(self, schema: str, table: str) -> Sql:
        return name(self.catalog, schema, table)

    def check_writable(self, schema: str) -> None:
        [(is_read_only, self._catalog_type, is_in_memory)] = self._look_up(
            "database", catalog=self.catalog
        )
        if is_read_only:
            raise ResultError(
                f"The database {self.catalog} is read-only. "
                "Keep the results in another file with --save FILE."
            )
        # Binding a view can wait until it is read, except in a file: DuckDB 1.4 may open that.
        self._defers_binding = is_in_memory and not settings.IS_VERSION_1

    def claim(self, claim: Claim) -> dict[str, str]:
        previous = super().claim(claim)
        if self._catalog_type not in _HOLD_OUR_VIEWS:
            raise ResultError(
                f"{self.catalog} is an attached {self._catalog_type} database, which cannot hold "
                "DuckDB's views. Keep the results in a file with --save, or USE a DuckDB database "
                f"and name the source as {self.catalog}.SCHEMA.TABLE."
            )
        return previous

    def publish(self, publication: Publication) -> None:
        with self.transaction():
            self._look_up("prepare_schema", catalog=self.catalog, publication=publication)
            for keyword, key, select in publication.objects:
                is_view = key in publication.views
                holes = {"target": self.qualified(publication.schema, key), "select": select}
                if self._catalog_type == "ducklake" and not is_view:
                    self._look_up("replace_anywhere", catalog=self.catalog, **holes)
                    continue
                deferred = is_view and self._defers_binding
                statement = self.dialect.render(
                    "catalog#replace", kind=keyword, deferred=deferred, **holes
                )
                self.execute(statement, recurs=is_view)
                if is_view:
                    self._look_up("mark_view", **holes)

    def _create(self, table: Sql, select: Sql) -> int:
        return int(self.execute(self.dialect.store("create", table, select))[0][0])

    def _unregister(self, view: str) -> None:
        with contextlib.suppress(duckdb.Error):  # the transaction may be aborted
            self.connection.unregister(view)

    def _listing(self, schema: str | None, *, defined: bool) -> Sql:
        holes = {"catalog": schema and self.catalog, "schema": schema, "defined": defined}
        return self.dialect.render("catalog#objects", **holes)

    def _session_setting(self, key: str, value: int) -> AbstractContextManager[None]:
        if self._held and self._may_change_settings:
            return settings.for_session(self.connection, key, value, self._held)
        return contextlib.nullcontext()
