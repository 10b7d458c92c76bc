"""What mining and reading need from a database. An engine knows nothing of the algorithm."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from typing import Any

import sqlglot

from armine_sql.engines.dialect import OWN_PREFIX as OWN_PREFIX
from armine_sql.engines.dialect import WORK_PREFIX as WORK_PREFIX
from armine_sql.engines.dialect import Dialect
from armine_sql.engines.publication import REGISTER, RUN, Claim, Publication
from armine_sql.errors import ArmineError, EngineError, OptionError, ResultError, SourceError
from armine_sql.templates import Hole, Sql, literal, name, render_for, sql

BATCH_ROWS = 10_000
CLOSED = "The result or its connection was closed. Open it again with open_result."
_SYSTEM_SCHEMAS = ("information_schema", "pg_catalog")

Listener = Callable[[str], None]
Row = tuple[Any, ...]
Rows = list[Row]


@dataclass(frozen=True)
class Table(Sql):
    """A work table. It fills a hole as its name. `rows` is None in a script, where nothing runs."""

    rows: int | None


class Builder(ABC):
    """What mining needs. An `Engine` runs each step, and a `Script` writes it down.

    Statements arrive in DuckDB's SQL, and the dialect translates them.
    """

    dialect: Dialect
    spills_lists = True  # whether grouping by or into lists may pass its `memory`
    has_snapshots = False  # whether the statements of a `transaction` see one state of a table

    def __init__(self) -> None:
        self._work: dict[str, Table] = {}

    def render(self, template: str, /, **holes: object) -> Sql:
        """Fill a template, or the variant of it for this dialect."""
        return render_for(self.dialect.name, template, **holes)

    def verbatim(self, text: str) -> Sql:
        """SQL that the user wrote in this engine's dialect, to be passed on untranslated."""
        return self.dialect.verbatim(text)

    def build(self, step: str, select: Sql) -> Table:
        """Store a SELECT as a work table, named after the step."""
        table = self._free_name(step)
        self._work[table.text] = Table(table.text, None)  # first, so that Ctrl-C cannot lose it
        try:
            return Table(table.text, self._create(table, select))
        except EngineError:
            del self._work[table.text]  # the name may be another table's
            raise

    @abstractmethod
    def append(self, table: Table, select: Sql) -> Table:
        """Add rows to a work table."""

    @abstractmethod
    def drop(self, *tables: Table) -> None:
        """Free work tables early."""

    @abstractmethod
    def refuse_if(self, condition: Sql, error: ArmineError) -> None:
        """Stop the run with this error if the condition holds."""

    @abstractmethod
    def number(self, step: str, select: Sql) -> Hole:
        """One integer, for later SQL to use as a constant. NULL counts as 0."""

    @abstractmethod
    def now(self) -> Sql:
        """The time in UTC."""

    def peek(self, select: Sql) -> Rows | None:
        """Statistics for planning and for notes. A script has none."""
        return None

    def type_of(self, select: Sql) -> str | None:
        """The type of a SELECT's first column. A script does not know it."""
        return None

    def check_plain(self, table: Sql, column: Sql, what: str, *, enums: bool = False) -> None:
        """Where types are unknown: refuse lists, and text that does not sort by its bytes.

        With `enums`, an enum type may keep its own order.
        """
        return

    def transaction(self) -> AbstractContextManager[None]:
        """All or nothing, and from one state of the source, if the engine `has_snapshots`."""
        return nullcontext()

    def unordered(self) -> AbstractContextManager[None]:
        """A hint: no statement inside relies on the order of a table's rows."""
        return nullcontext()

    def dense_keys(self, keys: int) -> AbstractContextManager[None]:
        """A hint: statements inside group by an integer below `keys`, in an array."""
        return nullcontext()

    def as_written(self) -> AbstractContextManager[None]:
        """A hint: statements inside are small, and already in their best order."""
        return nullcontext()

    def array_slots(self) -> int:
        """The largest array that the engine could group in, instead of a hash table."""
        return 0

    def memory(self) -> int | None:
        """The limit in bytes, where the engine would fail on what it cannot spill."""
        return None

    def limit_resources(self, memory_limit: str | None, threads: int | None) -> None:
        """Apply --memory-limit and --threads until the workspace ends, or else until close."""
        if memory_limit is not None or threads is not None:
            advice = self.dialect.resource_advice
            raise OptionError(f"--memory-limit and --threads are for DuckDB. {advice}")

    @abstractmethod
    def find_table(self, table: str) -> Sql | None:
        """The table or view that the user means by a name, which may have a schema."""

    def qualified(self, schema: str, table: str) -> Sql:
        """How a query names a published table or view."""
        return name(schema, table)

    def stored(self, schema: str, table: str) -> Sql:
        """How a view names a table that is published beside it."""
        return self.dialect.stored(schema, table)

    @abstractmethod
    def claim(self, claim: Claim) -> dict[str, str]:
        """Refuse names that are someone else's. Give the kind of each object of the run before."""

    def rehearse(self, claimed: Publication, run: Callable[[], None]) -> None:
        """If others' objects rest on the last run's and could stop this one, try it and undo it."""
        return

    @abstractmethod
    def publish(self, publication: Publication) -> None:
        """Replace the previous run's objects, all or nothing."""

    @abstractmethod
    def _create(self, table: Sql, select: Sql) -> int | None:
        """Store a SELECT, and count its rows."""

    def _free_name(self, step: str) -> Sql:
        names = (self.dialect.work_table(f"{step}_{n}" if n > 1 else step) for n in count(1))
        return next(one for one in names if one.text not in self._work)


class Engine(Builder):
    """A live connection. It answers at once, and so can also read sources and results."""

    on_sql: Listener | None = None

    def __init__(self, connection: Any, *, owned: bool = False) -> None:
        super().__init__()
        self.connection = connection
        self._owned = owned
        self._cleanup = ExitStack()  # undone when the innermost workspace ends
        self._held: ExitStack | None = None  # undone when the outermost one ends

    @contextlib.contextmanager
    def workspace(self) -> Iterator[None]:
        """The life of work tables: on leaving, they are gone and settings are as they were."""
        outer_work, outer_cleanup = set(self._work), self._cleanup
        with self._session(), ExitStack() as self._cleanup:
            try:
                yield
            finally:
                self._cleanup = outer_cleanup
                # An aborted transaction refuses this, but its rollback drops the tables.
                with contextlib.suppress(EngineError):
                    self.drop(*(one for key, one in self._work.items() if key not in outer_work))
                self._work = {key: one for key, one in self._work.items() if key in outer_work}

    @abstractmethod
    def execute(self, statement: Sql) -> Rows:
        """Run a statement that is in the engine's own SQL."""

    @abstractmethod
    def stream(self, select: Sql) -> Iterator[Row]:
        """The rows of a result of any size. Run nothing else until they end."""

    @abstractmethod
    def relation(self, select: Sql) -> Any:
        """A SELECT as the engine's own lazy result."""

    @abstractmethod
    def columns(self, select: Sql) -> dict[str, str]:
        """The names and types of a SELECT's columns, without running it."""

    @abstractmethod
    def check_writable(self, schema: str) -> None:
        """Refuse, before any mining, a place where publishing would fail."""

    def fetch(self, select: Sql) -> Rows:
        """The rows of a small result."""
        return self.execute(self.dialect.native(select))

    def for_reuse(self, step: str, select: Sql) -> Sql:
        """The SELECT for a CTE that is read many times. It lasts as long as the workspace."""
        return select

    def objects(self, schema: str | None = None) -> dict[str, str]:
        """The names in a schema (the current one by default), each 'table' or 'view'."""
        return dict(self.execute(self._listing(schema, defined=False)))

    def register(self, step: str, frame: object) -> Sql:
        """Show a data frame to SQL until the workspace ends, or refuse one of a foreign kind."""
        raise SourceError(
            "Files and local frames are mined in DuckDB. "
            "On a server, give a table's name or a query, or on Spark a Spark DataFrame."
        )

    def close(self) -> None:
        """Close the connection, if we opened it."""
        if self._owned:
            self.connection.close()

    def find_table(self, table: str) -> Sql | None:
        for parts in readings(table):
            catalog, schema, bare = [None] * (3 - len(parts)) + parts
            if found := self._look_up("find_table", catalog=catalog, schema=schema, table=bare):
                return name(*found[0])
        return None

    def drop(self, *tables: Table) -> None:
        if kept := [table for table in tables if table.text in self._work]:
            self._discard(kept)
        for table in kept:
            self._work.pop(table.text, None)

    def refuse_if(self, condition: Sql, error: ArmineError) -> None:
        if self.fetch(sql("SELECT {condition}", condition=condition))[0][0]:
            raise error

    def number(self, step: str, select: Sql) -> int:
        rows = self.fetch(select)
        return int(rows[0][0] or 0) if rows else 0

    def now(self) -> Sql:
        time = datetime.now(UTC).replace(tzinfo=None).isoformat(" ")
        return sql("CAST({time} AS TIMESTAMP)", time=literal(time))

    def peek(self, select: Sql) -> Rows:
        return self.fetch(select)

    def type_of(self, select: Sql) -> str:
        return next(iter(self.columns(select).values()))

    def claim(self, claim: Claim) -> dict[str, str]:
        if claim.schema.lower() in _SYSTEM_SCHEMAS:
            raise OptionError(f"--into {claim.schema} is the database's own. Choose another.")
        self.check_writable(claim.schema)
        with self._turn(claim.schema):
            return self._previous(claim)

    def _turn(self, schema: str) -> AbstractContextManager[None]:
        """Where no transaction does it: keep other runs from changing the schema meanwhile."""
        return nullcontext()

    def _previous(self, claim: Claim) -> dict[str, str]:
        found = self.objects(claim.schema)
        if not found:
            return {}
        register, run = (self.qualified(claim.schema, table) for table in (REGISTER, RUN))
        if REGISTER in found and RUN in found:
            self.refuse_if(claim.render("is_newer", run=run), ResultError(claim.newer))
        is_listed = claim.render("is_listed", register=REGISTER in found and register)
        present = self.verbatim(self._listing(claim.schema, defined=True).text)
        judged = self.fetch(claim.render("judged", present=present, is_listed=is_listed))
        for _, _, is_ours, objection in judged:
            if objection and not is_ours:  # an outdated object of ours is simply dropped
                raise ResultError(objection)
        return {key: kind for key, kind, is_ours, _ in judged if is_ours}

    @abstractmethod
    def _begin_session(self, held: ExitStack) -> None:
        """Make the connection ready for our statements, and leave on `held` how to undo that."""

    @contextlib.contextmanager
    def _session(self) -> Iterator[None]:
        """Our settings and locks, which last until the outermost of these ends."""
        with ExitStack() as held:
            if self._held is None:
                self._held = held
                held.callback(setattr, self, "_held", None)
                self._begin_session(held)
            yield

    def _listing(self, schema: str | None, *, defined: bool) -> Sql:
        """A SELECT of the name, the kind and, if `defined`, the definition of each object."""
        return self.dialect.render("catalog#objects", schema=schema, defined=defined)

    def _look_up(self, block: str, /, **holes: object) -> Rows:
        return self.execute(self.dialect.render(f"catalog#{block}", **holes))

    def _discard(self, tables: list[Table]) -> None:
        self._look_up("drop", tables=tables)

    def _announce(self, statement: Sql) -> None:
        if self.on_sql:
            self.on_sql(statement.text)


def readings(table: str) -> Iterator[list[str]]:
    """A name as it stands, then split at its dots."""
    if not table:
        raise OptionError("The table name is empty. Name a table or a view.")
    yield [table]
    with contextlib.suppress(sqlglot.errors.SqlglotError):
        parts = [part.name for part in sqlglot.to_table(table, dialect="duckdb").parts]
        if parts != [table] and len(parts) <= 3:
            yield parts
