"""Write an .xlsx workbook, in which text is always text and never a formula or a number."""

import math
from pathlib import Path
from typing import Any

from armine_sql.engines.duck import DuckDBEngine
from armine_sql.errors import ResultError
from armine_sql.export.columns import converted, is_nested
from armine_sql.templates import Sql, sql

SHEET_ROWS = 1_048_575  # under the header
CELL_CHARACTERS = 32_767
_EXACT_DIGITS = 15
_OTHER_FORMATS = "write .csv or .parquet"


def write_workbook(engine: DuckDBEngine, select: Sql, path: Path) -> int:
    library = _library()
    [(count,)] = engine.fetch(sql("SELECT count(*) FROM (\n{s}\n) AS listed", s=select))
    if count > SHEET_ROWS:
        raise ResultError(
            f"A sheet holds {SHEET_ROWS:,} rows, and there are {count:,}. "
            f"List fewer with --limit or --where, or {_OTHER_FORMATS}."
        )
    book = library.Workbook(path, {"constant_memory": True, "tmpdir": path.parent})
    book.use_zip64()
    sheet = _sheet(book, engine.columns(select), count)
    batches = engine.stream(converted(engine, select, _for_cell))
    for number, row in enumerate((row for batch in batches for row in batch), start=1):
        for place, value in enumerate(row):
            _write(sheet, number, place, value)
    try:
        book.close()
    except library.exceptions.FileCreateError as error:
        raise error.args[0] from None
    return int(count)


def _library() -> Any:
    try:
        import xlsxwriter  # type: ignore[import-untyped]
    except ImportError:
        raise ResultError(
            f"Writing .xlsx needs an extra: pip install 'armine-sql[xlsx]', or {_OTHER_FORMATS}."
        ) from None
    return xlsxwriter


def _sheet(book: Any, columns: dict[str, str], rows: int) -> Any:
    """A sheet whose header stays in sight and has filters."""
    sheet, bold = book.add_worksheet("results"), book.add_format({"bold": True})
    for place, (column, kind) in enumerate(columns.items()):
        is_text = kind == "VARCHAR" or is_nested(kind)
        sheet.set_column(place, place, max(32 if is_text else 12, len(column) + 4))
        sheet.write_string(0, place, column, bold)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, rows, len(columns) - 1)
    return sheet


def _for_cell(column: Sql, kind: str) -> Sql:
    if is_nested(kind):
        return sql("CAST(to_json({column}) AS VARCHAR)", column=column)
    is_plain = kind in ("BOOLEAN", "DOUBLE", "FLOAT", "INTEGER", "UINTEGER")
    if is_plain or kind.endswith("INT") or kind.startswith("DECIMAL"):
        return column
    return sql("CAST({column} AS VARCHAR)", column=column)


def _write(sheet: Any, row: int, place: int, value: Any) -> None:
    if isinstance(value, str):
        _write_text(sheet, row, place, value)
    elif isinstance(value, bool):
        sheet.write_boolean(row, place, value)
    elif value is not None:
        fits = math.isfinite(value) if isinstance(value, float) else abs(value) < 10**_EXACT_DIGITS
        if fits:
            sheet.write_number(row, place, value)
        else:
            sheet.write_string(row, place, str(value))


def _write_text(sheet: Any, row: int, place: int, text: str) -> None:
    if len(text) > CELL_CHARACTERS:
        raise ResultError(
            f"A cell holds {CELL_CHARACTERS:,} characters, and row {row:,} needs {len(text):,}. "
            f"Leave that row out with --where, or {_OTHER_FORMATS}."
        )
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for its own markup, unless it comes in pieces.
        sheet.write_rich_string(row, place, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, place, text)
