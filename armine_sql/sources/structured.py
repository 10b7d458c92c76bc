"""Parquet and JSON, which carry their own columns and types."""

from collections.abc import Sequence
from pathlib import Path

from armine_sql.engines.duck import DuckDBEngine
from armine_sql.errors import EngineError, SourceError
from armine_sql.sources.scanning import path_literal
from armine_sql.sources.source import Grid
from armine_sql.sources.text import TextFile
from armine_sql.templates import Sql, commas, literal, name, render, sql

_PLAIN_TYPES = {"JSON": "VARCHAR", "JSON[]": "VARCHAR[]"}


def parquet_grid(engine: DuckDBEngine, label: str, paths: Sequence[Path]) -> Grid:
    files = commas(map(path_literal, paths))
    scan = sql("read_parquet([{files}], union_by_name = true)", files=files)
    return Grid(label, scan, _columns(engine, label, scan, "Parquet"), volatile=True)


def json_grid(engine: DuckDBEngine, text: TextFile) -> Grid:
    """Records or lists of items, in one array or one a line."""
    scan = render(
        "sources/scan_json",
        path=path_literal(text.path),
        layout=literal("array" if _is_one_array(text) else "unstructured"),
        size=min(max(text.path.stat().st_size, 1 << 24), 1 << 28),
    )
    columns = _columns(engine, text.name, scan, "JSON")
    plain = commas(_plain(column, kind) for column, kind in columns.items())
    table = engine.build("json_rows", sql("SELECT {plain} FROM {scan}", plain=plain, scan=scan))
    types = {column: _PLAIN_TYPES.get(kind, kind) for column, kind in columns.items()}
    return Grid(text.name, table, types)


def _plain(column: str, column_type: str) -> Sql:
    """Where numbers and strings are mixed, DuckDB leaves them as JSON, quotes and all."""
    if column_type == "JSON":
        return sql("{c} ->> '$' AS {c}", c=name(column))
    if column_type == "JSON[]":
        return sql("list_transform({c}, lambda element: element ->> '$') AS {c}", c=name(column))
    return name(column)


def _is_one_array(text: TextFile) -> bool:
    """JSON Lines of baskets start with a bracket too, but an item follows it."""
    return "".join(text.opening().split())[:2] in ("[[", "[{")


def _columns(engine: DuckDBEngine, label: str, scan: Sql, kind: str) -> dict[str, str]:
    # On a connection of its own, a bad file cannot abort the caller's transaction.
    with engine.connection.cursor() as aside:
        try:
            return DuckDBEngine(aside).columns(sql("FROM {scan}", scan=scan))
        except EngineError as error:
            raise SourceError(f"{label} cannot be read as {kind}. {error}") from None
