"""Work that is too large to do at once is done in pieces, each with a share of the rows."""

from dataclasses import dataclass
from math import ceil

from armine_sql.engines.base import Builder
from armine_sql.templates import Sql, sql

# What grouping into lists holds in memory for each element, where lists are short.
_BYTES_AN_ELEMENT = 100


@dataclass(frozen=True)
class Piece:
    """One of several. The only piece of some work is false, so that a template can skip it."""

    number: int
    of: int

    def __bool__(self) -> bool:
        return self.of > 1

    def holds(self, key: Sql) -> Sql:
        return sql("{key} % {of} = {number}", key=key, of=self.of, number=self.number)


def split(count: float) -> list[Piece]:
    pieces = max(1, ceil(count))
    return [Piece(number, pieces) for number in range(pieces)]


def memories_for(engine: Builder, elements: int) -> float:
    """How many times over such lists would fill the memory of an engine that cannot spill them."""
    memory = None if engine.spills_lists else engine.memory()
    return elements * _BYTES_AN_ELEMENT / memory if memory else 0
