"""CSV and its relatives: either a basket a line, or a table of any shape."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from armine_sql.engines.duck import DuckDBEngine
from armine_sql.sources import evidence
from armine_sql.sources.basket_layout import holds_baskets
from armine_sql.sources.basket_lines import read_basket_lines
from armine_sql.sources.layout import Layout, table_layout
from armine_sql.sources.options import SourceOptions
from armine_sql.sources.records import Head
from armine_sql.sources.scanning import no_row_lost, scan_csv, wrong_width
from armine_sql.sources.shapes import reshape
from armine_sql.sources.source import Grid, Source, excerpt
from armine_sql.sources.text import write_csv
from armine_sql.templates import commas, name, render

_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)


def read_delimited(
    engine: DuckDBEngine, head: Head, options: SourceOptions, keep: Sequence[str], scratch: Path
) -> Source:
    if holds_baskets(head, options, keep):
        return read_basket_lines(engine, head, options, keep, scratch)
    layout = table_layout(head, options, options.named_columns(keep))
    with no_row_lost(engine, head, len(layout.headings)):
        grid = _grid(head, layout, scratch)
        return reshape(engine, grid, options, keep, named=bool(layout.header) or _named(options))


def _named(options: SourceOptions) -> bool:
    """Whether the user has settled what the columns of a file without a header are called."""
    return options.header is False or bool(options.columns)


def _grid(head: Head, layout: Layout, scratch: Path) -> Grid:
    names = layout.names
    extras = _extra_rows(head, layout)
    if (
        extras
        or head.delimiter == " "
        or head.text.has_indented_quotes
        or not head.delimiter.isascii()
    ):
        copy = write_csv(head.text.name, scratch / "table.csv", _data_rows(head, layout, extras))
        scan = scan_csv(copy.path, names, ",", '"', 0)
    else:
        scan = scan_csv(head.text.path, names, head.delimiter, '"', layout.skip)
    data = [row.cells for row in layout.data if tuple(row.filled) not in extras]
    sample = {column: evidence.column_of(data, n) for n, column in enumerate(names)}
    first, *_ = columns = [name(column) for column in names]
    notes = (*layout.notes, *extras.values())
    if _blank_means_absent(list(sample.values())):
        rows = scan
    else:
        rows = render("sources/filled_rows", scan=scan, first=first, columns=commas(columns))
    types = dict.fromkeys(names, "VARCHAR")
    return Grid(head.text.name, rows, types, True, notes, names, sample)


def _blank_means_absent(columns: list[list[str]]) -> bool:
    """In a table of ticks and blanks, a row of bare separators is a basket with no items."""
    marks = {cell.lower() for column in columns for cell in column}
    return "" in marks and len(marks) == 2 and marks <= {"", *evidence.PRESENT}


def _extra_rows(head: Head, layout: Layout) -> dict[tuple[str, ...], str]:
    """The filled cells of rows that stand among the data but are none, each with a note."""
    extras = {}
    if layout.header and layout.header.line == 1 and head.text.first_line_recurs:
        extras[tuple(layout.header.filled)] = "Left out any repeats of the header."
    last = [cell.strip(' "') for cell in head.text.last_line.split(head.delimiter)]
    label, *sums = [cell for cell in last if cell] or [""]
    if layout.header and _TOTAL.fullmatch(label) and all(map(evidence.is_number, sums)):
        extras[label, *sums] = f"Left out the last row, {excerpt(label)}, as a row of totals."
    return extras


def _data_rows(
    head: Head, layout: Layout, extras: dict[tuple[str, ...], str]
) -> Iterator[list[str]]:
    width = len(layout.headings)
    for record in islice(head.text.records(head.delimiter), layout.skip, None):
        cells = record.filled if head.delimiter == " " else record.cells
        if tuple(record.filled) in extras or (len(cells) < width and not any(cells)):
            continue
        if len(cells) < width or any(cells[width:]):
            raise wrong_width(head, record.line, cells, width)
        yield cells[:width]
