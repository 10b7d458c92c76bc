"""Find tables and views in Spark's catalog, and publish a run there."""

import contextlib
import re
import secrets
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from armine_sql.engines import spark_ddl
from armine_sql.engines.base import OWN_PREFIX, Publication
from armine_sql.engines.translation import translate
from armine_sql.errors import EngineError
from armine_sql.templates import name

Execute = Callable[[str], list[tuple[Any, ...]]]
_AT_ONCE = 4


class Catalog:
    def __init__(self, execute: Execute) -> None:
        self.execute = execute
        self.generation = secrets.token_hex(4)

    def objects(self, schema: str | None) -> dict[str, str]:
        """Generations are left out, and the views in front of them count as tables."""
        views = self._list("VIEWS", schema)
        return {
            key: "view" if key in views and not key.startswith(OWN_PREFIX) else "table"
            for key in self._list("TABLES", schema)
            if not spark_ddl.is_generation(key)
        }

    def definitions(self, schema: str) -> dict[str, str]:
        """The statement that would create each view of a schema."""
        views = self._list("VIEWS", schema)
        shown = self._each(f"SHOW CREATE TABLE {_native(schema, view)}" for view in views)
        return {view: rows[0][0] for view, rows in zip(views, shown, strict=True)}

    def publish(self, publication: Publication) -> None:
        """Write a generation, switch to it, and drop the last. A failure switches back."""
        schema = publication.schema
        before = self.definitions(schema)
        switches = spark_ddl.switch_views(publication, self.generation)
        written = [f"{table}__{self.generation}" for table in publication.tables]
        switched = []
        try:
            if not self._exists(schema):
                self.execute(spark_ddl.create_schema(schema))
            self._each(spark_ddl.write_tables(publication, self.generation))
            switched = list(switches)
            self._each(switches.values())
        except BaseException:
            with contextlib.suppress(EngineError):
                self._each(_restore(schema, view, before.get(view)) for view in switched)
                self._drop_tables(schema, written)
            raise
        finally:
            self.generation = secrets.token_hex(4)
        fronts = " ".join(before[table] for table in publication.previous_tables)
        self._drop_tables(schema, filter(spark_ddl.is_generation, re.findall(r"\w+", fronts)))

    def _drop_tables(self, schema: str, tables: Iterable[str]) -> None:
        self._each(spark_ddl.drop("TABLE", name(schema, table)) for table in tables)

    def _each(self, statements: Iterable[str]) -> list[list[tuple[Any, ...]]]:
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            return list(pool.map(self.execute, statements))

    def _exists(self, schema: str) -> bool:
        return schema.lower() in {row[0].strip("`").lower() for row in self.execute("SHOW SCHEMAS")}

    def _list(self, kind: str, schema: str | None) -> list[str]:
        """Temporary views belong to no schema, and are listed only when none is named."""
        if schema is None:
            return [row[1] for row in self.execute(f"SHOW {kind}")]
        rows = self.execute(f"SHOW {kind} IN {_native(schema)}") if self._exists(schema) else []
        return [row[1] for row in rows if not row[2]]


def _restore(schema: str, view: str, definition: str | None) -> str:
    if definition is None:
        return spark_ddl.drop("VIEW", name(schema, view))
    return definition.replace("CREATE VIEW", "CREATE OR REPLACE VIEW", 1)


def _native(*parts: str) -> str:
    return translate(name(*parts), "spark")
