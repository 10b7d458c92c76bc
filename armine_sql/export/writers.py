"""One writer for each format. It takes a SELECT on DuckDB, and returns the number of rows."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.export.columns import Column, columns_of, converted
from armine_sql.export.workbook import write_workbook
from armine_sql.templates import Sql, render, sql

# After + - or @, only a call or a link can do harm, so text such as -5 or @home is no formula.
_FORMULA = r"(?s)^\s*(=|[-+@].*[(|!])"
# A column is written as text if a number in it has more digits than the format would keep.
_BEYOND_DOUBLE = r"[1-9](\.?\d){14,}\.?[1-9]"
_BEYOND_DECIMAL = r"\d{39}"


def write_csv(engine: DuckDBEngine, select: Sql, path: Path) -> int:
    rows = converted(select, columns_of(engine, select), "csv", formula=_FORMULA, heading=_inert)
    return copy(engine, rows, path, sql("csv, HEADER true"))


def write_json(engine: DuckDBEngine, select: Sql, path: Path, *, array: bool) -> int:
    columns = columns_of(engine, select)
    decimals = [column for column in columns if column.is_long and not column.is_huge]
    precise = _matching(engine, select, decimals, _BEYOND_DOUBLE)
    rows = converted(select, columns, "json", precise=precise)
    return copy(engine, rows, path, sql("json, ARRAY true" if array else "json"))


def write_parquet(engine: DuckDBEngine, select: Sql, path: Path) -> int:
    columns = columns_of(engine, select)
    overflowing = _matching(engine, select, [c for c in columns if c.is_huge], _BEYOND_DECIMAL)
    rows = converted(select, columns, "parquet", overflowing=overflowing)
    return copy(engine, rows, path, sql("parquet"))


WRITERS: dict[str, Callable[[DuckDBEngine, Sql, Path], int]] = {
    ".csv": write_csv,
    ".json": partial(write_json, array=True),
    ".jsonl": partial(write_json, array=False),
    ".parquet": write_parquet,
    ".xlsx": write_workbook,
}


def copy(engine: DuckDBEngine, rows: Sql, path: Path, format: Sql) -> int:
    statement = render("export/files#copy", rows=rows, path=str(path), format=format)
    return int(engine.execute(statement)[0][0])


def _matching(engine: DuckDBEngine, rows: Sql, columns: list[Column], pattern: str) -> list[Column]:
    probe = partial(render, "export/columns#matching", rows=rows, pattern=pattern)
    return [column for column in columns if engine.fetch(probe(column=column))]


def _inert(heading: str) -> str:
    return f"'{heading}" if re.match(_FORMULA, heading) else heading
