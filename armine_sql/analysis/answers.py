"""What the questions share: an answer's rows, its values in words, and finding a segment."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, LiteralString, Self

from armine_sql.engines.base import Engine
from armine_sql.errors import OptionError, blaming
from armine_sql.options.questions import checked_count
from armine_sql.sources.source import listed
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, sql

INDEPENDENT = "Baskets are taken to be independent, since no --customer is known."


@dataclass(frozen=True, repr=False)
class Answer:
    """A SELECT and its engine. Nothing runs until the rows are asked for."""

    engine: Engine
    select: Sql
    stored: Stored | None = None  # the run that it reads, which may be replaced meanwhile
    where: str | None = None  # the user's part of it

    @classmethod
    def of(cls, stored: Stored, select: Sql, where: str | None = None) -> Self:
        return cls(stored.engine, select, stored, where)

    @property
    def columns(self) -> list[str]:
        with self._reading():
            return list(self.engine.columns(self.select))

    @property
    def relation(self) -> Any:
        """The engine's own lazy result, like a view of the run."""
        with self._reading():
            return self.engine.relation(self.select)

    def fetchall(self) -> list[tuple[Any, ...]]:
        with self._reading():
            return self.engine.fetch(self.select)

    def head(self, count: int) -> list[tuple[Any, ...]]:
        most = checked_count("count", count)
        first = sql("SELECT * FROM (\n{s}\n) AS listed LIMIT {n}", s=self.select, n=most)
        return replace(self, select=first).fetchall()

    def records(self, count: int | None = None) -> list[dict[str, Any]]:
        """All the rows, or the first `count`, each by its columns' names."""
        columns, rows = self.columns, self.fetchall() if count is None else self.head(count)
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def __repr__(self) -> str:
        return repr(self.relation)

    @contextlib.contextmanager
    def _reading(self) -> Iterator[None]:
        if self.stored:
            self.stored.check_current()
        with blaming(where=self.where):
            yield


def as_typed(value: object) -> str:
    """A value as a user would type it, which is how the engines cast it to text."""
    if value is None:
        return "NULL"
    return str(value).lower() if isinstance(value, bool) else str(value)


def as_stored(stored: Stored, value: object, column: LiteralString) -> str:
    """The text of an item or a segment. Python and the engine may put a time in other zones."""
    if not isinstance(value, datetime):
        return as_typed(value)
    holes = {"column": sql(column), "table": stored.table(f"{column}s")}
    rows = stored.engine.fetch(
        sql("SELECT {column}, CAST({column} AS VARCHAR) FROM {table}", **holes)
    )
    times: dict[datetime, str] = {one: text for one, text in rows if isinstance(one, datetime)}
    return times.get(value, value.isoformat()) if times else as_typed(value)


def percent(share: float) -> str:
    """A share to three significant digits, which never rounds up to 100%."""
    text = f"{float(f'{share * 100:.3g}'):.10f}".rstrip("0").rstrip(".")
    return "over 99.9%" if text == "100" and share < 1 else f"{text}%"


def item_type(stored: Stored) -> str:
    return stored.engine.type_of(sql("SELECT item FROM {items}", items=stored.table("items")))


def segment_ids(stored: Stored) -> dict[str, int]:
    """Each segment's id, by its text. The NULL segment is NULL, unless another has that name."""
    select = sql(
        "SELECT CAST(segment AS VARCHAR), segment_id FROM {segments} ORDER BY segment_id ASC",
        segments=stored.table("segments"),
    )
    ids: dict[str, int] = {}
    for text, segment_id in stored.engine.fetch(select):
        ids.setdefault(as_typed(text), segment_id)
    return ids


def find_segment(stored: Stored, segment: object) -> int:
    by, ids = stored.layout.by, segment_ids(stored)
    if not by:
        raise OptionError("This run has no segments. Leave out --segment, or mine with --by.")
    if (text := as_stored(stored, segment, "segment")) not in ids:
        raise OptionError(f"There is no {by} {text!r}. Choose from {listed(ids)}.")
    return ids[text]
