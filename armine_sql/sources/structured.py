"""Parquet and JSON, which carry their own columns and types."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from armine_sql.engines.duck import DuckDBEngine
from armine_sql.errors import EngineError, SourceError
from armine_sql.sources.lists import without_json
from armine_sql.sources.scanning import path_literal
from armine_sql.sources.source import Grid
from armine_sql.sources.text import TextFile
from armine_sql.templates import Hole, Sql, commas, literal, render, sql


def parquet_grid(engine: DuckDBEngine, label: str, paths: Sequence[Path]) -> Grid:
    files = commas(map(path_literal, paths))
    scan = sql("read_parquet([{files}], union_by_name = true)", files=files)
    return Grid(label, scan, _columns(engine, label, scan, "Parquet"), volatile=True)


def json_grid(engine: DuckDBEngine, text: TextFile) -> Grid:
    """Records or lists of items, in one array or one a line."""
    file: dict[str, Hole] = {
        "path": path_literal(text.path),
        "layout": literal(_layout(text)),
        "size": min(max(text.path.stat().st_size, 1 << 24), 1 << 28),
    }
    scan = render("sources/scan_json", **file)
    grid = without_json(Grid(text.name, scan, _columns(engine, text.name, scan, "JSON")))
    rows = engine.build("json_rows", sql("FROM {rows}", rows=grid.rows))
    headings = _renamed_keys(engine, grid, render("sources/json_keys", **file))
    return replace(grid, rows=rows, headings=headings)


def _renamed_keys(engine: DuckDBEngine, grid: Grid, select_keys: Sql) -> dict[str, str]:
    """DuckDB reads the keys Milk and milk as the columns Milk and milk_1."""
    folded = {column.lower() for column in grid.columns}
    stems = {column: re.sub(r"_\d+$", "", column) for column in grid.columns}
    suspects = {c: stem for c, stem in stems.items() if stem != c and stem.lower() in folded}
    keys = {key for (key,) in engine.fetch(select_keys)} if suspects else set()
    return {c: stem for c, stem in suspects.items() if c not in keys and stem in keys}


def _layout(text: TextFile) -> str:
    """JSON Lines of baskets start with a bracket too, but an item follows it."""
    start = "".join(text.opening().split())
    if start[:2] in ("[[", "[{") or start == "[]":
        return "array"
    return "newline_delimited" if start.startswith("[") else "unstructured"


def _columns(engine: DuckDBEngine, label: str, scan: Sql, kind: str) -> dict[str, str]:
    # On a connection of its own, a bad file cannot abort the caller's transaction.
    with engine.connection.cursor() as aside:
        try:
            return DuckDBEngine(aside).columns(sql("FROM {scan}", scan=scan))
        except EngineError as error:
            raise SourceError(f"{label} cannot be read as {kind}. {error}") from None
