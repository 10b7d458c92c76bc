"""Write an .xlsx workbook, in which text is always text and never a formula or a number."""

import math
from decimal import Decimal
from pathlib import Path
from typing import Any

from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.errors import ResultError, library
from armine_sql.export.columns import EXACT_DIGITS, Column, columns_of, converted
from armine_sql.templates import Sql, sql

SHEET_ROWS = 1_048_575  # under the header
CELL_CHARACTERS = 32_767
_SHEET = "results"
_EXTRA = "'armine-sql[xlsx]'"
_OTHER_FORMATS = "write .csv or .parquet"


def write_workbook(engine: DuckDBEngine, select: Sql, path: Path) -> int:
    xlsxwriter, columns = library("xlsxwriter", _EXTRA), columns_of(engine, select)
    [(count,)] = engine.fetch(sql("SELECT count(*) FROM (\n{s}\n) AS listed", s=select))
    if count > SHEET_ROWS:
        raise ResultError(
            f"A sheet holds {SHEET_ROWS:,} rows, and there are {count:,}. "
            f"List fewer with --limit or --where, or {_OTHER_FORMATS}."
        )
    book = xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": path.parent})
    book.use_zip64()
    sheet = _sheet(book, columns, count)
    rows = engine.stream(converted(select, columns, "workbook"))
    for number, row in enumerate(rows, start=1):
        for place, value in enumerate(row):
            _write(sheet, number, place, value)
    try:
        book.close()
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None
    return int(count)


def exported_header(path: Path) -> list[str]:
    """Nothing, if the workbook has other sheets than ours."""
    with library("python_calamine", _EXTRA).CalamineWorkbook.from_path(path) as book:
        if book.sheet_names != [_SHEET]:
            return []
        return list(book.get_sheet_by_name(_SHEET, load_merged_cells=False).to_python(nrows=1)[0])


def _sheet(book: Any, columns: list[Column], rows: int) -> Any:
    """A sheet whose header stays in sight and has filters."""
    sheet, bold = book.add_worksheet(_SHEET), book.add_format({"bold": True})
    for place, column in enumerate(columns):
        width = 32 if column.is_text or column.is_nested else 12
        sheet.set_column(place, place, max(width, len(column.name) + 4))
        _write_text(sheet, 0, place, column.name, bold)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, rows, len(columns) - 1)
    return sheet


def _write(sheet: Any, row: int, place: int, value: Any) -> None:
    if isinstance(value, str):
        _write_text(sheet, row, place, value)
    elif isinstance(value, bool):
        sheet.write_boolean(row, place, value)
    elif value is not None and _fits_a_cell(value):
        sheet.write_number(row, place, value)
    elif value is not None:
        sheet.write_string(row, place, str(value))


def _fits_a_cell(number: float | Decimal) -> bool:
    """A cell holds a double."""
    if isinstance(number, float):
        return math.isfinite(number)
    return bool(
        abs(number) < 10**EXACT_DIGITS and Decimal(f"{float(number):.{EXACT_DIGITS}g}") == number
    )


def _write_text(sheet: Any, row: int, place: int, text: str, *style: Any) -> None:
    if len(text) > CELL_CHARACTERS:
        raise ResultError(
            f"A cell holds {CELL_CHARACTERS:,} characters, and row {row:,} needs {len(text):,}. "
            f"Leave that row out with --where, or {_OTHER_FORMATS}."
        )
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for its own markup, unless it comes in pieces.
        sheet.write_rich_string(row, place, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, place, text, *style)
