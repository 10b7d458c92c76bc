"""What the questions share: an answer's rows, its values in words, and finding a segment."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

from armine_sql.engines.base import Engine
from armine_sql.errors import OptionError, blaming
from armine_sql.options.thresholds import LARGEST_COUNT
from armine_sql.sources.source import listed
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, sql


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
        check_count("count", count)
        first = sql("SELECT * FROM (\n{s}\n) AS listed LIMIT {n}", s=self.select, n=int(count))
        with self._reading():
            return self.engine.fetch(first)

    def __repr__(self) -> str:
        return repr(self.relation)

    @contextlib.contextmanager
    def _reading(self) -> Iterator[None]:
        if self.stored:
            self.stored.check_current()
        with blaming(where=self.where):
            yield


def check_count(flag: str, count: object) -> None:
    if not (isinstance(count, Integral) and 0 <= int(count) <= LARGEST_COUNT):
        raise OptionError(f"{flag} {count} is no count. Give a whole number, 0 or more.")


def as_typed(value: object) -> str:
    """A value as a user would type it, which is how the engines cast it to text."""
    if value is None:
        return "NULL"
    return str(value).lower() if isinstance(value, bool) else str(value)


def percent(share: float) -> str:
    """A share to three significant digits, which never rounds up to 100%."""
    text = f"{float(f'{share * 100:.3g}'):.10f}".rstrip("0").rstrip(".")
    return "over 99.9%" if text == "100" and share < 1 else f"{text}%"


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
    if as_typed(segment) not in ids:
        raise OptionError(f"There is no {by} {as_typed(segment)!r}. Choose from {listed(ids)}.")
    return ids[as_typed(segment)]
