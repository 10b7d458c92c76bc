"""A SELECT and the engine that runs it: rows to fetch, or to write out."""

import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Self

from armine_sql.engines.base import Engine
from armine_sql.export.formats import WRITERS, write_csv
from armine_sql.export.staging import in_duckdb
from armine_sql.export.target import check_target, replacing, source_files
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, sql


@dataclass(frozen=True, repr=False)
class Rows:
    """Nothing runs until the rows are asked for. `sources` are files that must not be replaced."""

    engine: Engine
    select: Sql
    sources: tuple[str, ...] = ()

    @classmethod
    def of(cls, stored: Stored, select: Sql) -> Self:
        """Rows that come from a run, and are never written over the files that it read."""
        return cls(stored.engine, select, source_files(stored.details.get("file"), stored.options))

    @property
    def columns(self) -> list[str]:
        return list(self.engine.columns(self.select))

    @property
    def relation(self) -> Any:
        """The engine's own lazy result, like a view of the run."""
        return self.engine.relation(self.select)

    def fetchall(self) -> list[tuple[Any, ...]]:
        return self.engine.fetch(self.select)

    def head(self, count: int) -> list[tuple[Any, ...]]:
        first = sql("SELECT * FROM (\n{s}\n) AS listed LIMIT {count}", s=self.select, count=count)
        return self.engine.fetch(first)

    def df(self) -> Any:
        """A pandas frame."""
        with in_duckdb(self.engine, self.select) as (engine, select), engine.translated_errors():
            return engine.relation(select).df()

    def export(self, path: str | os.PathLike[str]) -> int:
        """Write a whole file or none, in the format of its suffix. Returns the number of rows."""
        target = Path(path).expanduser()
        check_target(target, self.sources)
        with replacing(target) as draft, in_duckdb(self.engine, self.select) as (engine, select):
            return WRITERS[target.suffix.lower()](engine, select, draft)

    def write_csv(self, stream: BinaryIO) -> None:
        # DuckDB writes only to paths, and many times faster than Python's csv module.
        with tempfile.TemporaryDirectory(prefix="armine-") as folder:
            draft = Path(folder, "rows.csv")
            with in_duckdb(self.engine, self.select) as (engine, select):
                write_csv(engine, select, draft)
            with draft.open("rb") as file:
                shutil.copyfileobj(file, stream)

    def __repr__(self) -> str:
        return repr(self.relation)
