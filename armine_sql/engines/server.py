"""What PostgreSQL and Spark have in common: translated statements, and work tables to clear."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from armine_sql.engines.base import Builder, Listener, Table, work_names
from armine_sql.engines.translation import translate, verbatim
from armine_sql.errors import EngineError, OptionError
from armine_sql.templates import Sql, name


class ServerEngine(Builder, ABC):
    executes = True
    RESOURCE_ADVICE: ClassVar[str]

    def __init__(self) -> None:
        self.on_sql: Listener | None = None
        self._work: dict[str, Table] = {}

    @abstractmethod
    def execute(self, statement: str) -> list[tuple[Any, ...]]:
        """Run one statement that is in the engine's own dialect."""

    @abstractmethod
    def _session(self) -> contextlib.AbstractContextManager[None]:
        """Our settings and locks, which last until the outermost of these ends."""

    @abstractmethod
    def _work_table(self, bare: str) -> Sql:
        """The full name of a work table."""

    @abstractmethod
    def _create(self, table: Sql, select: Sql) -> int:
        """Store a SELECT, and count its rows."""

    @abstractmethod
    def _discard(self, table: Table) -> None:
        """Free a work table."""

    def build(self, step: str, select: Sql) -> Table:
        table = self._free_name(step)
        self._work[table.text] = Table(table.text, self._create(table, select))
        return self._work[table.text]

    def drop(self, *tables: Table) -> None:
        for table in tables:
            if self._work.pop(table.text, None):
                self._discard(table)

    @contextlib.contextmanager
    def workspace(self) -> Iterator[None]:
        outer = set(self._work)
        with self._session():
            try:
                yield
            finally:
                with contextlib.suppress(EngineError):  # the first error is the one to tell
                    self.drop(*(table for key, table in self._work.items() if key not in outer))
                self._work = {key: table for key, table in self._work.items() if key in outer}

    def unordered(self) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext()

    def array_slots(self) -> int:
        return 0

    def dense_keys(self, keys: int) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext()

    def memory(self) -> None:
        return None

    def limit_resources(self, memory_limit: str | None, threads: int | None) -> None:
        if memory_limit is not None or threads is not None:
            raise OptionError(
                f"--memory-limit and --threads are for DuckDB. {self.RESOURCE_ADVICE}"
            )

    def fetch(self, select: Sql) -> list[tuple[Any, ...]]:
        with self._session():
            return self.execute(self.translate(select))

    def translate(self, statement: Sql) -> str:
        return translate(statement, self.dialect)

    def verbatim(self, text: str) -> Sql:
        return verbatim(text, self.dialect)

    def qualified(self, schema: str, table: str) -> Sql:
        return name(schema, table)

    def _free_name(self, step: str) -> Sql:
        return next(t for t in map(self._work_table, work_names(step)) if t.text not in self._work)

    def _announce(self, statement: str) -> None:
        if self.on_sql:
            self.on_sql(statement)
