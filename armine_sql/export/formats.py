"""One writer for each format. It takes a SELECT on DuckDB, and returns the number of rows."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from armine_sql.engines.duck import DuckDBEngine
from armine_sql.export.columns import converted, is_nested
from armine_sql.export.workbook import write_workbook
from armine_sql.templates import Sql, literal, render, sql


def write_csv(engine: DuckDBEngine, select: Sql, path: Path) -> int:
    return _copy(engine, converted(engine, select, _for_csv), path, sql("csv, HEADER true"))


def write_json(engine: DuckDBEngine, select: Sql, path: Path, *, array: bool) -> int:
    options = sql("json, ARRAY {array}", array=literal(array))
    return _copy(engine, converted(engine, select, _for_json), path, options)


def write_parquet(engine: DuckDBEngine, select: Sql, path: Path) -> int:
    return _copy(engine, converted(engine, select, _for_parquet), path, sql("parquet"))


WRITERS: dict[str, Callable[[DuckDBEngine, Sql, Path], int]] = {
    ".csv": write_csv,
    ".json": partial(write_json, array=True),
    ".jsonl": partial(write_json, array=False),
    ".parquet": write_parquet,
    ".xlsx": write_workbook,
}


def _copy(engine: DuckDBEngine, select: Sql, path: Path, options: Sql) -> int:
    copy = sql(
        "COPY (\n{s}\n) TO {path} (FORMAT {o})", s=select, path=literal(str(path)), o=options
    )
    return int(engine.execute(copy)[0][0])


def _for_csv(column: Sql, kind: str) -> Sql:
    if is_nested(kind):
        return sql("to_json({column})", column=column)
    if kind.startswith(("VARCHAR", "ENUM")):
        return render("export/inert_text", text=sql("CAST({column} AS VARCHAR)", column=column))
    return column


def _for_json(column: Sql, kind: str) -> Sql:
    return render("export/json_number", number=column) if kind in ("DOUBLE", "FLOAT") else column


def _for_parquet(column: Sql, kind: str) -> Sql:
    # DuckDB would round these to doubles.
    if kind.removeprefix("U") in ("HUGEINT", "HUGEINT[]"):
        exact = sql("DECIMAL(38, 0)[]" if is_nested(kind) else "DECIMAL(38, 0)")
        return sql("CAST({column} AS {exact})", column=column, exact=exact)
    return column
