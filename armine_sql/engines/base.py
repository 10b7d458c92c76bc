"""What the miner needs from a database. An engine knows nothing of the algorithm."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from typing import Any, Protocol

import sqlglot

from armine_sql.engines.dialect import Dialect
from armine_sql.errors import ArmineError, OptionError
from armine_sql.templates import Hole, Sql, literal, render_for, sql

# Every table that we make, for work or to keep, starts with this.
OWN_PREFIX = "_armine_"

BATCH_ROWS = 10_000

Listener = Callable[[str], None]


def work_names(step: str) -> Iterator[str]:
    """Names for a step's work table, to try in turn until one is free."""
    yield f"{OWN_PREFIX}work_{step}"
    yield from (f"{OWN_PREFIX}work_{step}_{number}" for number in count(2))


def readings(table: str) -> Iterator[list[str]]:
    """A name as it stands, then split at its dots."""
    if not table:
        raise OptionError("The table name is empty. Name a table or a view.")
    yield [table]
    with contextlib.suppress(sqlglot.errors.SqlglotError):
        parts = [part.name for part in sqlglot.to_table(table, dialect="duckdb").parts]
        if parts != [table] and len(parts) <= 3:
            yield parts


@dataclass(frozen=True)
class Table(Sql):
    """A work table. It fills a hole as its name. `rows` is None in a script, where nothing runs."""

    rows: int | None


@dataclass(frozen=True)
class Publication:
    """Everything that one run leaves in a schema, as SELECTs in the order to create them."""

    schema: str
    tables: Mapping[str, Sql]
    views: Mapping[str, Sql]
    previous_tables: frozenset[str]
    previous_views: frozenset[str]


class Builder:
    """What mining needs. A live engine runs each step, and a script writes it down."""

    dialect: Dialect

    def fetch(self, select: Sql) -> list[tuple[Any, ...]]:
        raise NotImplementedError

    def render(self, template: str, /, **holes: object) -> Sql:
        """Fill a template, or the variant of it for this dialect."""
        return render_for(self.dialect.name, template, **holes)

    def refuse_if(self, condition: Sql, error: ArmineError) -> None:
        """Stop the run with this error if the condition holds."""
        if self.fetch(sql("SELECT {condition}", condition=condition))[0][0]:
            raise error

    def peek(self, select: Sql) -> list[tuple[Any, ...]] | None:
        """Statistics for planning and for notes. A script has none."""
        return self.fetch(select)

    def number(self, step: str, select: Sql) -> Hole:
        """One integer, for later SQL to use as a constant. NULL counts as 0."""
        return int(self.fetch(select)[0][0] or 0)

    def now(self) -> Sql:
        """The time in UTC."""
        time = datetime.now(UTC).replace(tzinfo=None).isoformat(" ")
        return sql("CAST({time} AS TIMESTAMP)", time=literal(time))

    def check_plain(self, table: Sql, column: Sql, what: str, *, enums: bool = False) -> None:
        """Refuse lists, and text that does not sort by its bytes. Live, the types tell that."""


class Engine(Protocol):
    """Statements arrive in DuckDB's dialect; an engine translates them to its own."""

    dialect: Dialect
    executes: bool  # False for a script, which has no row counts or statistics to go by
    on_sql: Listener | None

    def render(self, template: str, /, **holes: object) -> Sql: ...
    def refuse_if(self, condition: Sql, error: ArmineError) -> None: ...
    def peek(self, select: Sql) -> list[tuple[Any, ...]] | None: ...
    def number(self, step: str, select: Sql) -> Hole: ...
    def now(self) -> Sql: ...
    def check_plain(self, table: Sql, column: Sql, what: str, *, enums: bool = False) -> None: ...

    def workspace(self) -> AbstractContextManager[None]:
        """The life of work tables: on leaving, they are gone and settings are as they were."""

    def transaction(self) -> AbstractContextManager[None]:
        """Statements inside see one state of the source, where the engine can promise that."""

    def unordered(self) -> AbstractContextManager[None]:
        """A hint: no statement inside relies on the order of a table's rows."""

    def array_slots(self) -> int:
        """The largest array that the engine could group in, instead of a hash table."""

    def dense_keys(self, keys: int) -> AbstractContextManager[None]:
        """A hint: statements inside group by an integer below `keys`, in an array."""

    def memory(self) -> int | None:
        """The bytes that grouped lists may take at once, or None if they can spill to disk."""

    def limit_resources(self, memory_limit: str | None, threads: int | None) -> None:
        """Apply --memory-limit and --threads until the workspace ends."""

    def register(self, step: str, frame: object) -> Sql:
        """Show a data frame to SQL until the workspace ends, or refuse one of a foreign kind."""

    def build(self, step: str, select: Sql) -> Table:
        """Store a SELECT as a work table, named after the step."""

    def append(self, table: Table, select: Sql) -> Table:
        """Add rows to a work table."""

    def drop(self, *tables: Table) -> None:
        """Free work tables early."""

    def fetch(self, select: Sql) -> list[tuple[Any, ...]]:
        """The rows of a small result, such as statistics."""

    def stream(self, select: Sql) -> Iterator[list[tuple[Any, ...]]]:
        """The rows of a result of any size, in batches. Run nothing else until it ends."""

    def columns(self, select: Sql) -> dict[str, str]:
        """The names and types of a SELECT's columns, without running it."""

    def verbatim(self, text: str) -> Sql:
        """SQL that the user wrote in this engine's dialect, to be passed on untranslated."""

    def find_table(self, table: str) -> Sql | None:
        """The table or view that the user means by a name, which may have a schema."""

    def objects(self, schema: str | None = None) -> dict[str, str]:
        """The names in a schema (the current one by default), each 'table' or 'view'."""

    def view_texts(self, schema: str) -> dict[str, str]:
        """The definition of each view in a schema."""

    def qualified(self, schema: str, table: str) -> Sql:
        """How a query names a published table or view."""

    def stored(self, schema: str, table: str) -> Sql:
        """How a view names a table that is published beside it."""

    def check_writable(self, schema: str) -> None:
        """Refuse, before any mining, a place where publishing would fail."""

    def publish(self, publication: Publication) -> None:
        """Replace the previous run's objects, all or nothing."""

    def relation(self, select: Sql) -> Any:
        """A SELECT as the engine's own lazy result."""

    def close(self) -> None:
        """Close the connection, if we opened it."""
