"""An engine that runs nothing: it writes each statement down, for a client to run later."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from typing import NoReturn

from armine_sql.engines.base import (
    Builder,
    Engine,
    Listener,
    Publication,
    Table,
    readings,
    work_names,
)
from armine_sql.errors import ArmineError, EngineError, SourceError
from armine_sql.templates import Hole, Sql, commas, joined, literal, name, render, sql

_ELSEWHERE = "or choose another schema with --into."
_FOREIGN = f" was not made by armine-sql, and is in the way. Rename it, {_ELSEWHERE}"
_STALE = f" is from a run with other options, and would go stale. Drop it, {_ELSEWHERE}"


class ScriptEngine(Builder, ABC):
    """A subclass for each dialect says how it creates, fails and publishes."""

    clock: str  # the time in UTC, in the dialect's own words
    plain_text = 'CAST(x AS VARCHAR) COLLATE "C"'
    executes = False
    on_sql: Listener | None = None

    def __init__(self) -> None:
        self._statements: list[Sql] = []
        self._schema = ""
        self._stage: str | None = None
        self._used: set[str] = set()
        self._work: list[Table] = []

    @abstractmethod
    def script(self, header: Sql) -> Sql:
        """All that was written down, with what must come before and after it."""

    @abstractmethod
    def publish(self, publication: Publication) -> None: ...

    @abstractmethod
    def _create(self, table: Sql, select: Sql) -> list[str]:
        """The statements that store a SELECT as a work table."""

    def check_writable(self, schema: str) -> None:
        self._schema = schema

    def claim(self, schema: str, names: Collection[str], format_version: int) -> None:
        """Fail unless each of these names is free, or an earlier run's in a format we know."""
        newer = (
            f"The results in {schema} are from a newer armine-sql. "
            "Write the script again with that version, or choose another schema with --into."
        )
        self._write(
            "claim",
            schema=self._native(name(schema)),
            schema_text=self._text(schema),
            names=commas(map(literal, sorted(names))),
            format_version=format_version,
            newer=self._text(newer),
            foreign=literal(_FOREIGN),
            stale=literal(_STALE),
        )

    def heading(self, stage: str) -> None:
        if stage != self._stage:
            self._stage = stage
            self._statements.append(Sql(f"-- ==== {stage} ".ljust(80, "=")))

    def fail_if(self, condition: Sql, message: str) -> None:
        self._write("fail", condition=self._native(condition), why=self._text(message))

    def refuse_if(self, condition: Sql, error: ArmineError) -> None:
        self.fail_if(condition, str(error))

    def peek(self, select: Sql) -> None:
        return None

    def number(self, step: str, select: Sql) -> Hole:
        return sql("coalesce((\n{select}\n), 0)", select=select)

    def append(self, table: Table, select: Sql) -> Table:
        self._add([f"INSERT INTO {self._native(table).text}\n{self._native(select).text}"])
        return table

    def check_plain(self, table: Sql, column: Sql, what: str, *, enums: bool = False) -> None:
        holes = {"table": table, "column": column, "kind": self.dialect.about(column, "kind")}
        self.refuse_if(
            render("engines/checks#is_kind", kinds=["nested"], **holes),
            SourceError(f"The {what}s are lists or records. Unnest them in --query."),
        )
        self.compare_by_bytes(table, column)
        kinds = ["text"] if enums else ["text", "enum"]
        self.refuse_if(
            render("engines/checks#misordered", kinds=kinds, **holes),
            SourceError(
                f"The {what}s have a collation or an enum type that does not compare them by "
                f"their bytes. Cast them to plain text in --query: {self.plain_text}."
            ),
        )

    def now(self) -> Sql:
        return self.verbatim(self.clock)

    def type_name(self, column: Sql) -> Sql:
        """The name of a column's type, in lower case."""
        return sql("lower(typeof({column}))", column=column)

    def compare_by_bytes(self, table: Sql, column: Sql) -> None:
        """If the column holds text, rid it of its collation, where the dialect has a way."""

    def build(self, step: str, select: Sql) -> Table:
        free = next(one for one in work_names(step) if one not in self._used)
        self._used.add(free)
        table = Table(self._work_name(free).text, None)
        self._work.append(table)
        self._add(self._create(table, select))
        return table

    def drop(self, *tables: Table) -> None:
        for table in tables:
            self._work.remove(table)
        self._add([f"DROP TABLE {self._native(table).text}" for table in tables])

    def verbatim(self, text: str) -> Sql:
        from armine_sql.engines.translation import verbatim

        return verbatim(text, self.dialect)

    def find_table(self, table: str) -> Sql:
        *_, parts = readings(table)
        return name(*parts)

    def qualified(self, schema: str, table: str) -> Sql:
        return name(schema, table)

    def stored(self, schema: str, table: str) -> Sql:
        return self.qualified(schema, table)

    def memory(self) -> None:
        return None

    def _no_scope(self, *_: object, **__: object) -> AbstractContextManager[None]:
        return nullcontext()

    def _no_statement(self, *_: object, **__: object) -> None:
        return None

    def _no_answer(self, *_: object, **__: object) -> NoReturn:
        raise EngineError("This needs a look at the data, which a script lacks. Use `run`.")

    def array_slots(self) -> int:
        return 0

    # The frame of the script is its workspace and its transaction, and it takes no hints.
    workspace = transaction = unordered = dense_keys = _no_scope
    limit_resources = close = _no_statement
    fetch = stream = columns = objects = view_texts = relation = register = _no_answer

    def _work_name(self, table: str) -> Sql:
        return name(table)

    def _body(self) -> Sql:
        return joined("\n\n", self._statements)

    def _clear_up(self) -> None:
        self.heading("Clearing up")
        self.drop(*self._work)

    def _native(self, ours: Sql) -> Sql:
        # A live run imports this module, and should not wait for the other dialects.
        from armine_sql.engines.translation import translate

        return Sql(translate(ours, self.dialect))

    def _text(self, value: str) -> Sql:
        return self._native(literal(value))

    def _render(self, template: str, /, **holes: Hole) -> Sql:
        """These templates, unlike all others, are in the engine's own dialect."""
        return render(f"script/{self.dialect}/{template}", **holes)

    def _add(self, statements: list[str]) -> None:
        if statements:
            self._statements.append(Sql("\n".join(f"{one};" for one in statements)))

    def _write(self, template: str, /, **holes: Hole) -> None:
        self._statements.append(self._render(template, **holes))


def fail_if(engine: Engine, condition: Sql, message: str) -> None:
    """What a live run checks in Python, a script checks by a statement that fails."""
    if isinstance(engine, ScriptEngine):
        engine.fail_if(condition, message)
