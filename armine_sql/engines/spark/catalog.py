"""Find tables and views in Spark's catalog, and publish a run there."""

import contextlib
import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import LiteralString

from armine_sql.engines.base import Rows
from armine_sql.engines.publication import OWN_PREFIX, Publication
from armine_sql.engines.spark.dialect import SparkDialect, is_generation
from armine_sql.errors import EngineError
from armine_sql.templates import Sql, name, sql

_AT_ONCE = 4
_DROP: LiteralString = "DROP TABLE IF EXISTS {it}"


class Catalog:
    def __init__(self, execute: Callable[[Sql], Rows], dialect: SparkDialect) -> None:
        self.execute = execute
        self.dialect = dialect

    def objects(self, schema: str | None) -> dict[str, str]:
        """Generations are left out, and the views in front of them count as tables."""
        views = self._list("VIEWS", schema)
        return {
            key: "view" if key in views and not key.startswith(OWN_PREFIX) else "table"
            for key in self._list("TABLES", schema)
            if not is_generation(key)
        }

    def definitions(self, schema: str) -> dict[str, str]:
        """The statement that would create each view of a schema."""
        views = self._list("VIEWS", schema)
        shown = self._for_each("SHOW CREATE TABLE {it}", schema, views)
        return {view: rows[0][0] for view, rows in zip(views, shown, strict=True)}

    def publish(self, publication: Publication) -> None:
        """Write a generation, switch to it, and drop the last. A failure switches back."""
        schema = publication.schema
        before = self.definitions(schema)
        switches = self.dialect.switch_views(publication)
        written = {self.dialect.of_generation(key): one for key, one in publication.tables.items()}
        switched = []
        try:
            if not self._exists(schema):
                self.execute(
                    sql("CREATE SCHEMA IF NOT EXISTS {it}", it=self.dialect.quoted(schema))
                )
            self._each(
                self.dialect.store("create", name(schema, t), one) for t, one in written.items()
            )
            switched = list(switches)
            self._each(switches.values())
        except BaseException:
            with contextlib.suppress(EngineError):
                self._each(self._restore(schema, view, before.get(view)) for view in switched)
                self._for_each(_DROP, schema, written)
            raise
        fronts = " ".join(
            before[key] for key, kind in publication.previous.items() if kind == "table"
        )
        self._for_each(_DROP, schema, filter(is_generation, re.findall(r"\w+", fronts)))

    def _for_each(self, statement: LiteralString, schema: str, keys: Iterable[str]) -> list[Rows]:
        return self._each(sql(statement, it=self.dialect.quoted(schema, key)) for key in keys)

    def _each(self, statements: Iterable[Sql]) -> list[Rows]:
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            return list(pool.map(self.execute, statements))

    def _exists(self, schema: str) -> bool:
        return schema.lower() in {
            key.strip("`").lower() for (key,) in self.execute(sql("SHOW SCHEMAS"))
        }

    def _list(self, kind: LiteralString, schema: str | None) -> list[str]:
        """Temporary views belong to no schema, and are listed only when none is named."""
        if schema is None:
            return [row[1] for row in self.execute(sql("SHOW " + kind))]
        show = sql("SHOW " + kind + " IN {schema}", schema=self.dialect.quoted(schema))
        return [row[1] for row in self.execute(show) if not row[2]] if self._exists(schema) else []

    def _restore(self, schema: str, view: str, definition: str | None) -> Sql:
        if definition is None:
            return sql("DROP VIEW IF EXISTS {it}", it=self.dialect.quoted(schema, view))
        return Sql(definition.replace("CREATE VIEW", "CREATE OR REPLACE VIEW", 1))
