"""One writer for each format. It takes a SELECT on DuckDB, and returns the number of rows."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.export.columns import columns_of, converted
from armine_sql.export.workbook import write_workbook
from armine_sql.templates import Sql, render, sql

# After + - or @, only a call or a link can do harm, so text such as -5 or @home is no formula.
_FORMULA = r"(?s)^\s*(=|[-+@].*[(|!])"


def write_csv(engine: DuckDBEngine, select: Sql, path: Path) -> int:
    rows = converted(select, columns_of(engine, select), "csv", formula=_FORMULA, inert=_inert)
    return copy(engine, rows, path, sql("csv, HEADER true"))


def write_json(engine: DuckDBEngine, select: Sql, path: Path, *, array: bool) -> int:
    rows = converted(select, columns_of(engine, select), "json")
    return copy(engine, rows, path, sql("json, ARRAY true" if array else "json"))


def write_parquet(engine: DuckDBEngine, select: Sql, path: Path) -> int:
    columns = columns_of(engine, select)
    probe = partial(render, "export/columns#overflowing", rows=select)
    overflowing = [one for one in columns if one.is_huge and engine.fetch(probe(column=one))]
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


def _inert(heading: str) -> str:
    return f"'{heading}" if re.match(_FORMULA, heading) else heading
