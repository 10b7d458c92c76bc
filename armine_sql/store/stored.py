"""A published run, opened for reading."""

import json
from dataclasses import dataclass
from functools import partial
from typing import Any

from armine_sql.engines.base import OWN_PREFIX, Engine
from armine_sql.errors import ResultError
from armine_sql.store.format import FORMAT_VERSION, Layout
from armine_sql.templates import Sql, sql


@dataclass(frozen=True)
class Stored:
    """A schema that holds results. Nothing is cached, since a later run may replace them."""

    engine: Engine
    schema: str

    def view(self, view: str) -> Sql:
        return self.engine.qualified(self.schema, view)

    def table(self, table: str) -> Sql:
        return self.view(OWN_PREFIX + table)

    def check(self) -> None:
        if OWN_PREFIX + "run" not in self.engine.objects(self.schema):
            raise ResultError(
                f"There are no results in the schema {self.schema}. "
                "Make some with `armine-sql run`, or name their schema with --into."
            )
        check_format(self.engine, self.schema)

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of the run, where they differ from their defaults."""
        return self._json(sql("options"))

    @property
    def details(self) -> dict[str, Any]:
        """The layout's fields, the summary's `notes`, and the source's `tid` and `item`."""
        return self._json(sql("details"))

    @property
    def layout(self) -> Layout:
        return Layout(partial(self.engine.qualified, self.schema), **self.details["layout"])

    def _json(self, column: Sql) -> dict[str, Any]:
        select = sql("SELECT {column} FROM {run}", column=column, run=self.table("run"))
        return dict(json.loads(self.engine.fetch(select)[0][0]))


def check_format(engine: Engine, schema: str) -> None:
    run = engine.qualified(schema, OWN_PREFIX + "run")
    for (found,) in engine.fetch(sql("SELECT format_version FROM {run}", run=run)):
        if found > FORMAT_VERSION:
            raise ResultError(
                f"The results in {schema} have format {found}, from a newer armine-sql. "
                "Upgrade armine-sql, or choose another schema with --into."
            )
