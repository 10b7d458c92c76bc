"""DuckDB: work goes in temporary tables, and results are published in one short transaction."""

import contextlib
from contextlib import AbstractContextManager

import duckdb

from armine_sql.engines.base import Rows, Table, readings
from armine_sql.engines.duckdb import settings
from armine_sql.engines.duckdb.session import DuckDBSession
from armine_sql.engines.publication import Publication
from armine_sql.errors import ResultError
from armine_sql.templates import Sql, name, sql

_DEFAULT_KEY_BITS = 12
_MOST_SLOTS = 1 << 24
_BYTES_A_KEY = 17


class DuckDBEngine(DuckDBSession):
    _defers_binding = False

    def limit_resources(self, memory_limit: str | None, threads: int | None) -> None:
        for key, value in (("memory_limit", memory_limit), ("threads", threads)):
            if value is not None:
                self._cleanup.enter_context(settings.for_database(self.connection, key, value))

    def memory(self) -> int | None:
        return settings.memory_bytes(self.connection) if settings.IS_VERSION_1 else None

    def unordered(self) -> AbstractContextManager[None]:
        return self._session_setting("preserve_insertion_order", False)

    def as_written(self) -> AbstractContextManager[None]:
        return self._session_setting("enable_optimizer", False)

    def array_slots(self) -> int:
        if not self._settings:
            return 1 << _DEFAULT_KEY_BITS
        copies = int(settings.setting(self.connection, "threads")) + 1
        room = settings.memory_bytes(self.connection) // 2
        return min(_MOST_SLOTS, room // (_BYTES_A_KEY * copies))

    def dense_keys(self, keys: int) -> AbstractContextManager[None]:
        bits = (keys + 2).bit_length()
        if bits <= _DEFAULT_KEY_BITS:
            return contextlib.nullcontext()
        return self._session_setting("perfect_ht_threshold", bits)

    def register(self, step: str, frame: object) -> Sql:
        view = self._free_name(f"frame_{step}")
        with self.translated_errors():
            self.connection.register(view.text.strip('"'), frame)
        self._work[view.text] = _Frame(view.text, None)
        return view

    def append(self, table: Table, select: Sql) -> Table:
        [statement] = self.dialect.insert(table, select)
        return Table(table.text, (table.rows or 0) + self.execute(Sql(statement))[0][0])

    def fetch(self, select: Sql) -> Rows:
        return self.execute(select)

    def columns(self, select: Sql) -> dict[str, str]:
        described = self.execute(sql("DESCRIBE {select}", select=select))
        return {row[0]: row[1] for row in described}

    def find_table(self, table: str) -> Sql | None:
        for parts in readings(table):
            catalog, schema, bare = [None] * (3 - len(parts)) + parts
            if found := self._look_up("find_table", catalog=catalog, schema=schema, table=bare):
                return name(*found[0])
        return None

    def objects(self, schema: str | None = None) -> dict[str, str]:
        catalog = self.catalog if schema else None
        return dict(self._look_up("objects", catalog=catalog, schema=schema, defined=False))

    def qualified(self, schema: str, table: str) -> Sql:
        return name(self.catalog, schema, table)

    def check_writable(self, schema: str) -> None:
        [(is_read_only, is_in_memory)] = self._look_up("database", catalog=self.catalog)
        if is_read_only:
            raise ResultError(
                f"The database {self.catalog} is read-only. "
                "Keep the results in another file with --save FILE."
            )
        # Binding a view can wait until it is read, except in a file: DuckDB 1.4 may open that.
        self._defers_binding = is_in_memory and not settings.IS_VERSION_1

    def publish(self, publication: Publication) -> None:
        schema = name(self.catalog, publication.schema)
        with self.transaction():
            self.execute(sql("CREATE SCHEMA IF NOT EXISTS {schema}", schema=schema), recurs=True)
            for kind in ("view", "table"):
                for key in publication.outdated(kind):
                    self.execute(Sql(f"DROP {kind.upper()} {schema.text}.{name(key).text}"))
            for keyword, key, select in publication.objects:
                is_view = key in publication.views
                statement = self.dialect.render(
                    "catalog#replace",
                    kind=keyword,
                    target=self.qualified(publication.schema, key),
                    deferred=is_view and self._defers_binding,
                    select=select,
                )
                self.execute(statement, recurs=is_view)

    def _create(self, table: Sql, select: Sql) -> int:
        [statement] = self.dialect.create(table, select)
        return int(self.execute(Sql(statement))[0][0])

    def _discard(self, tables: list[Table]) -> None:
        # Frames go first, since they must go even where an aborted transaction refuses a DROP.
        for table in sorted(tables, key=lambda table: not isinstance(table, _Frame)):
            if isinstance(table, _Frame):
                with contextlib.suppress(duckdb.Error):
                    self.connection.unregister(table.text.strip('"'))
            else:
                self.execute(sql("DROP TABLE IF EXISTS temp.{table}", table=table), recurs=True)

    def _present(self, schema: str) -> Sql:
        holes = {"catalog": self.catalog, "schema": schema, "defined": True}
        return self.dialect.render("catalog#objects", **holes)

    def _session_setting(self, key: str, value: int) -> AbstractContextManager[None]:
        return self._settings.changed(key, value) if self._settings else contextlib.nullcontext()


class _Frame(Table):
    """A registered data frame, which is a view and no table."""
