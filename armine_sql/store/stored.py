"""A published run, opened for reading."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, Self, TypeVar

from armine_sql.engines.base import OWN_PREFIX, Engine
from armine_sql.engines.publication import RUN
from armine_sql.errors import EngineError, ResultError
from armine_sql.store.format import FORMAT_VERSION, Layout
from armine_sql.templates import Sql, render, sql

_REPLACED = (
    "The run of this result was replaced by a later one in the same schema. "
    "Use the later result or open_result(), or keep both runs with into=."
)
_RESTLESS = "Other runs kept replacing these results while they were read. Try again."
_ATTEMPTS = 3
Read = TypeVar("Read")


class _Record(NamedTuple):
    started: str
    options: str
    details: str


@dataclass(frozen=True)
class Stored:
    """A schema that holds results. Nothing is cached, since a later run may replace them."""

    engine: Engine
    schema: str
    started: str | None = None  # if set, only the run that started then may be read

    def run_started(self) -> str:
        """When the schema's present run started, which tells it from any other."""
        return self._record().started

    def from_one_run(self, read: Callable[[Self], Read]) -> Read:
        """Something that takes several statements. It starts again if a run publishes meanwhile."""
        for _ in range(_ATTEMPTS):
            started = self.run_started()
            try:
                found = read(replace(self, started=started))
            except Exception:  # parts of two runs can fail in any way
                if self._still_holds(started):
                    raise
            else:
                if self._still_holds(started):
                    return found
        raise ResultError(_RESTLESS)

    def view(self, view: str) -> Sql:
        return self.engine.qualified(self.schema, view)

    def table(self, table: str) -> Sql:
        return self.view(OWN_PREFIX + table)

    def select(self, view: str) -> Sql:
        """All of a view, for a lazy relation."""
        holes = {"view": self.view(view), "started": self.started, "replaced": _REPLACED}
        return self.layout.render("store/stored#view", **holes)

    def exists(self) -> bool:
        is_name = isinstance(self.schema, str) and self.schema != ""
        return is_name and RUN in self.engine.objects(self.schema)

    def check(self) -> None:
        if not self.exists():
            raise ResultError(
                f"There are no results in the schema {self.schema}. "
                "Make some with `armine-sql run`, or name their schema with --into."
            )
        check_format(self.engine, self.schema)

    def check_current(self) -> None:
        if self.started:
            self._record()

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of the run, where they differ from their defaults."""
        return dict(json.loads(self._record().options))

    @property
    def details(self) -> dict[str, Any]:
        """The layout's fields, the `notes` and `warnings`, and the source's `tid` and `item`."""
        return dict(json.loads(self._record().details))

    @property
    def layout(self) -> Layout:
        fields = {"format_version": 1} | self.details["layout"]  # which did not record it here
        return Layout(partial(self.engine.qualified, self.schema), **fields)

    def _still_holds(self, started: str) -> bool:
        with suppress(EngineError):  # an error may have aborted the caller's transaction
            return replace(self, started=None).run_started() == started
        return True

    def _record(self) -> _Record:
        [row] = self.engine.fetch(render("store/stored#record", run=self.table("run")))
        record = _Record(*row)
        if self.started not in (None, record.started):
            raise ResultError(_REPLACED)
        return record


def check_format(engine: Engine, schema: str) -> None:
    run = engine.qualified(schema, RUN)
    for (found,) in engine.fetch(sql("SELECT format_version FROM {run}", run=run)):
        if found > FORMAT_VERSION:
            raise ResultError(
                f"The results in {schema} have format {found}, from a newer armine-sql. "
                "Upgrade armine-sql, or choose another schema with --into."
            )
