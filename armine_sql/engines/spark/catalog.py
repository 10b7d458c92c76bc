"""Find tables and views in Spark's catalog, and publish a run there."""

import contextlib
import re
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from typing import LiteralString

from armine_sql.engines.base import Rows
from armine_sql.engines.publication import OWN_PREFIX, REGISTER, Publication
from armine_sql.engines.spark.dialect import SparkDialect, is_generation
from armine_sql.errors import EngineError, ResultError
from armine_sql.templates import Sql, name, sql

# Switching the views takes seconds. A turn that lasts this long belongs to a run that was killed.
PATIENCE_SECONDS = 120
_DROP: LiteralString = "DROP TABLE IF EXISTS {it}"


class Catalog:
    def __init__(self, each: Callable[[Iterable[Sql]], list[Rows]], dialect: SparkDialect) -> None:
        self._each = each  # runs statements side by side
        self.dialect = dialect

    def objects(self, schema: str | None) -> dict[str, str]:
        """Generations are left out, and the views in front of them count as tables."""
        views = self._list("VIEWS", schema)
        return {
            key: "view" if key in views and not key.startswith(OWN_PREFIX) else "table"
            for key in self._list("TABLES", schema)
            if not is_generation(key) and key != f"{OWN_PREFIX}turn"
        }

    def definitions(self, schema: str) -> dict[str, str]:
        """The SELECT of each view of a schema."""
        views = self._list("VIEWS", schema)
        shown = self._for_each("SHOW CREATE TABLE {it}", schema, views)
        return {
            view: rows[0][0].partition("\nAS ")[2] for view, rows in zip(views, shown, strict=True)
        }

    def prepare(self, schema: str) -> None:
        [schemas] = self._each([sql("SHOW SCHEMAS")])
        # IF NOT EXISTS alone would need the right to create one.
        if schema.lower() not in {key.strip("`").lower() for (key,) in schemas}:
            self._each([sql("CREATE SCHEMA IF NOT EXISTS {it}", it=self.dialect.quoted(schema))])

    @contextlib.contextmanager
    def turn(self, schema: str) -> Iterator[None]:
        """Keep other runs from the schema's views. Only one of them can create a given view."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                self._each([self.dialect.render("catalog#take_turn", schema=schema)])
                break
            except EngineError as error:
                if "ALREADY_EXISTS" not in str(error):
                    raise
            if time.monotonic() > deadline:
                raise ResultError(self.dialect.is_busy(schema))
            time.sleep(1)
        try:
            yield
        finally:
            self._each([self.dialect.render("catalog#end_turn", schema=schema)])

    @contextlib.contextmanager
    def generation(self, publication: Publication) -> Iterator[None]:
        """Write a run's tables. They go again if the views are not switched to them."""
        schema = publication.schema
        tables = {self.dialect.of_generation(key): one for key, one in publication.tables.items()}
        try:
            self._each(self.dialect.store("create", name(schema, t), s) for t, s in tables.items())
            yield
        except BaseException:
            with contextlib.suppress(EngineError):
                in_use = " ".join(self.definitions(schema).values())
                self._for_each(_DROP, schema, (table for table in tables if table not in in_use))
            raise
        finally:
            self.dialect.generation = secrets.token_hex(4)

    def switch(self, publication: Publication, before: dict[str, str]) -> None:
        """Point the views at the new generation, and drop the last. A failure points them back."""
        schema = publication.schema
        selects = self.dialect.views(publication)
        outdated = publication.outdated("view") + publication.outdated("table")
        try:
            self._define(schema, selects | dict.fromkeys(outdated))
            self._define(schema, {REGISTER: self.dialect.register(schema)})
        except BaseException:
            with contextlib.suppress(EngineError):
                touched = [*selects, *outdated, REGISTER]
                self._define(schema, {v: Sql(before[v]) if v in before else None for v in touched})
            raise
        fronts = (before[key] for key, kind in publication.previous.items() if kind == "table")
        self._for_each(_DROP, schema, filter(is_generation, re.findall(r"\w+", " ".join(fronts))))

    def _define(self, schema: str, selects: dict[str, Sql | None]) -> None:
        holes = {"schema": schema, "present": self._list("VIEWS", schema)}
        self._each(
            self.dialect.render("catalog#define", view=view, select=select, **holes)
            for view, select in selects.items()
        )

    def _for_each(self, statement: LiteralString, schema: str, keys: Iterable[str]) -> list[Rows]:
        return self._each(sql(statement, it=self.dialect.quoted(schema, key)) for key in keys)

    def _list(self, kind: LiteralString, schema: str | None) -> list[str]:
        """Temporary views belong to no schema, and are listed only when none is named."""
        if schema is None:
            return [row[1] for row in self._each([sql("SHOW " + kind)])[0]]
        show = sql("SHOW " + kind + " IN {schema}", schema=self.dialect.quoted(schema))
        try:
            return [row[1] for row in self._each([show])[0] if not row[2]]
        except EngineError as error:
            if "SCHEMA_NOT_FOUND" not in str(error):
                raise
            return []
