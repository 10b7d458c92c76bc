"""Bring a server's rows into a local DuckDB, so that each format has a single writer."""

import contextlib
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from armine_sql.engines.base import Engine
from armine_sql.engines.duck import DuckDBEngine
from armine_sql.templates import Sql, commas, literal, name, render, sql


@contextlib.contextmanager
def in_duckdb(engine: Engine, select: Sql) -> Iterator[tuple[DuckDBEngine, Sql]]:
    """A DuckDB engine, and a SELECT on it that gives the same rows in the same order."""
    if isinstance(engine, DuckDBEngine):
        yield engine, select
        return
    columns = engine.columns(select)
    with tempfile.TemporaryDirectory(prefix="armine-") as folder:
        path = Path(folder, "rows.jsonl")
        with path.open("w", encoding="utf-8") as file:
            for batch in engine.stream(select):
                records = (dict(zip(columns, row, strict=True)) for row in batch)
                file.writelines(json.dumps(record, default=_as_text) + "\n" for record in records)
        types = commas(sql("{c} := {t}", c=name(c), t=literal(t)) for c, t in columns.items())
        with contextlib.closing(DuckDBEngine.open(None)) as local:
            yield local, render("outputs/staged", path=literal(str(path)), types=types)


def _as_text(value: object) -> str:
    """Text that DuckDB casts back to the value."""
    if isinstance(value, bytes | bytearray):
        return "".join(f"\\x{byte:02X}" for byte in value)
    return str(value)
