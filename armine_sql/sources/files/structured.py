"""Parquet, Delta and JSON, which carry their own columns and types."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.errors import EngineError, SourceError
from armine_sql.sources.files import library
from armine_sql.sources.files.text import TextFile, path_literal
from armine_sql.sources.shapes.lists import without_json
from armine_sql.sources.source import Grid, described
from armine_sql.templates import Sql, render, sql

_OBJECT_BYTES = (1 << 24, 1 << 28)  # the least and the most room for one JSON value
_STRING_OR_LONG_INTEGER = re.compile(r'"(?:[^"\\]|\\.)*"|(?<![\w.+-])(-?\d{16,})(?![\w.])')


def parquet_grid(engine: DuckDBEngine, label: str, paths: Sequence[Path]) -> Grid:
    scan = render("sources/files#parquet", paths=list(map(path_literal, paths)))
    return _scanned(engine, label, scan, "Parquet")


def delta_grid(engine: DuckDBEngine, label: str, folder: Path) -> Grid:
    """The rows that the table's log says are live."""
    delta, arrow = library("deltalake", "delta", label), library("pyarrow", "delta", label)
    try:
        table = delta.DeltaTable(folder)
        stream = delta.QueryBuilder().register("live", table).execute("SELECT * FROM live")
    except delta.exceptions.DeltaError as error:
        raise SourceError(f"{label} cannot be read as Delta ({error}). Export it.") from None
    rows = engine.register("delta", arrow.RecordBatchReader.from_stream(stream))
    grid = staged(described(engine, label, rows))
    return grid.noting(f"Read version {table.version()} of a Delta table.")


def json_grid(engine: DuckDBEngine, text: TextFile) -> Grid:
    """Records or lists of items, in one array or one a line."""
    grid = _json_rows(engine, text, text.path)
    floats = {column: kind for column, kind in grid.columns.items() if "DOUBLE" in kind}
    if floats and grid.fetch("sources/files#inexact", floats=floats):
        # Long ids came out as doubles, in which some are equal. As strings they stay whole.
        with (text.scratch / "quoted").open("w", encoding="utf-8") as copy:
            copy.writelines(_STRING_OR_LONG_INTEGER.sub(_quoted, line) for line in text.lines())
        return _json_rows(engine, text, text.scratch / "quoted")
    return grid


def staged(grid: Grid) -> Grid:
    rows = grid.engine.build("file_rows", sql("FROM {rows}", rows=grid.rows))
    return replace(grid, rows=rows, volatile=False)


def _quoted(token: re.Match[str]) -> str:
    return f'"{token[1]}"' if token[1] else token[0]


def _json_rows(engine: DuckDBEngine, text: TextFile, path: Path) -> Grid:
    # JSON Lines of baskets start with a bracket too, but an item follows it.
    start = "".join(text.opening().split())
    layout = "newline_delimited" if start.startswith("[") else "unstructured"
    file = {
        "path": path_literal(path),
        "layout": "array" if start[:2] in ("[[", "[{") or start == "[]" else layout,
        "size": sorted([path.stat().st_size, *_OBJECT_BYTES])[1],
    }
    scan = render("sources/files#json", **file)
    grid = staged(without_json(_scanned(engine, text.name, scan, "JSON")))
    # DuckDB reads the keys Milk and milk as the columns Milk and milk_1.
    folded = {column.lower() for column in grid.columns}
    stems = {column: re.sub(r"_\d+$", "", column) for column in grid.columns}
    suspects = {c: stem for c, stem in stems.items() if stem != c and stem.lower() in folded}
    keys = {key for (key,) in grid.fetch("sources/files#json_keys", **file)} if suspects else ()
    headings = {c: stem for c, stem in suspects.items() if c not in keys and stem in keys}
    return replace(grid, headings=headings)


def _scanned(engine: DuckDBEngine, label: str, scan: Sql, kind: str) -> Grid:
    # On a connection of its own, a bad file cannot abort the caller's transaction.
    with engine.connection.cursor() as aside:
        try:
            return replace(described(DuckDBEngine(aside), label, scan), engine=engine)
        except EngineError as error:
            raise SourceError(f"{label} cannot be read as {kind}. {error}") from None
