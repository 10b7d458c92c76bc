"""A sheet of a workbook, as the rows that saving it as CSV would give."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from armine_sql.errors import SourceError
from armine_sql.sources.files import library
from armine_sql.sources.source import find_name, listed

_PADDING = r"0[0 \\-]*0"  # a number format such as 00000, or 000\-0000
_STYLES = "xl/styles.xml"


def sheet_rows(label: str, path: Path, sheet: str | None) -> Iterator[list[str]]:
    calamine = library("python_calamine", "xlsx", f"the workbook {label}")
    try:
        with path.open("rb") as file, calamine.CalamineWorkbook.from_filelike(file) as book:
            load = cache(partial(book.get_sheet_by_name, load_merged_cells=True))
            names = [n for n in book.sheet_names if sheet or load(n).height] or book.sheet_names[:1]
            found = find_name(sheet, names) if sheet else names[0] if len(names) == 1 else None
            if found is None:
                problem = f"has no sheet {sheet!r}" if sheet else "has several sheets"
                raise SourceError(f"{label} {problem}. Choose with --sheet: {listed(names)}.")
            chosen = load(found)
    except calamine.CalamineError as error:
        raise SourceError(
            f"{label} cannot be read as a workbook ({error}). If it is an archive, unpack it; "
            "else save it again as xlsx, without a password."
        ) from None
    rows = chosen.to_python(skip_empty_area=False)  # so that a line's number is its row's
    for cell in _padded_cells(label, path, chosen.name):
        rows[cell.row - 1][cell.column - 1] = _padded(cell.value, cell.number_format)
    for (top, column), (bottom, _) in chosen.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:  # such as one order number beside all its lines
            row[column : column + 1] = rows[top][column : column + 1]
    margin = min(map(_indent, rows), default=0)
    return ([_text(cell) for cell in row[margin:]] for row in rows)


def _padded_cells(label: str, path: Path, sheet: str) -> Iterator[Any]:
    """Codes that are shown with leading zeros. Only the slower library can see a format."""
    styles = zipfile.Path(path, _STYLES) if zipfile.is_zipfile(path) else None
    if styles and styles.exists() and re.search(f'Code="{_PADDING}"'.encode(), styles.read_bytes()):
        with path.open("rb") as file:
            book = library("openpyxl", "xlsx", label).load_workbook(
                file, read_only=True, data_only=True
            )
            cells = (cell for row in book[sheet].rows for cell in row if type(cell.value) is int)
            codes = (cell for cell in cells if re.fullmatch(_PADDING, cell.number_format))
            yield from (cell for cell in codes if cell.value >= 0)


def _padded(number: int, mask: str) -> str:
    digits = list(str(number).zfill(mask.count("0")))
    shown = [digits.pop() if mark == "0" else mark for mark in mask.replace("\\", "")[::-1]]
    return "".join(digits + shown[::-1])


def _indent(row: Sequence[object]) -> int:
    return next((n for n, cell in enumerate(row) if cell != ""), len(row))


def _text(cell: object) -> str:
    """A spreadsheet has only floats, so 7 arrives as 7.0."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    return str(cell).lower() if isinstance(cell, bool) else str(cell)
