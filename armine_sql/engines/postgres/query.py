"""A lazy result for an engine whose driver has none, with the habits of a DuckDB relation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, LiteralString, Self

from armine_sql.engines.base import Engine
from armine_sql.templates import Sql, sql


@dataclass(frozen=True, repr=False)
class Query:
    """Nothing runs until rows are asked for. Conditions and columns are in the engine's own SQL."""

    engine: Engine
    statement: Sql

    def filter(self, condition: str) -> Self:
        return self._then("SELECT * FROM {rows} WHERE {part}", self.engine.verbatim(condition))

    def select(self, columns: str) -> Self:
        return self._then("SELECT {part} FROM {rows}", self.engine.verbatim(columns))

    def order(self, keys: str) -> Self:
        return self._then("SELECT * FROM {rows} ORDER BY {part}", self.engine.verbatim(keys))

    def limit(self, rows: int) -> Self:
        return self._then("SELECT * FROM {rows} LIMIT {part}", rows)

    @property
    def columns(self) -> list[str]:
        return list(self.engine.columns(self.statement))

    def fetchall(self) -> list[tuple[Any, ...]]:
        return self.engine.fetch(self.statement)

    def df(self) -> Any:
        """The rows as a pandas DataFrame."""
        return import_module("pandas").DataFrame(self.fetchall(), columns=self.columns)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return iter(self.fetchall())

    def __len__(self) -> int:
        return int(self.select("count(*)").fetchall()[0][0])

    def _then(self, step: LiteralString, part: Sql | int) -> Self:
        rows = sql("(\n{statement}\n) AS result", statement=self.statement)
        return replace(self, statement=sql(step, rows=rows, part=part))
