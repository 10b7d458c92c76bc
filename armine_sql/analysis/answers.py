"""What the questions share: finding a segment, and keeping an answer beyond its work tables."""

import tempfile
from pathlib import Path

from armine_sql.engines.base import Engine
from armine_sql.engines.duck import DuckDBEngine
from armine_sql.errors import OptionError
from armine_sql.export.staging import in_duckdb
from armine_sql.sources.source import listed
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, literal, sql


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


def in_memory(engine: Engine, select: Sql) -> tuple[Engine, Sql]:
    """Copy the rows, in order, into a database of their own: that engine, and their table."""
    memory = DuckDBEngine.open(None)
    with tempfile.TemporaryDirectory(prefix="armine-") as folder:
        file = literal(str(Path(folder, "answer.parquet")))
        with in_duckdb(engine, select) as (duck, rows):
            duck.execute(sql("COPY (\n{rows}\n) TO {file} (FORMAT parquet)", rows=rows, file=file))
        return memory, memory.build("answer", sql("SELECT * FROM read_parquet({f})", f=file))
