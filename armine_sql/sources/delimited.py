"""CSV and its relatives: either a basket a line, or a table of any shape."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from armine_sql.engines.duck import DuckDBEngine
from armine_sql.options.reading import SourceOptions
from armine_sql.sources import evidence
from armine_sql.sources.basket_layout import holds_baskets
from armine_sql.sources.basket_lines import read_basket_lines
from armine_sql.sources.layout import Layout, table_layout
from armine_sql.sources.records import Head
from armine_sql.sources.scanning import no_row_lost, scan_csv, wrong_width
from armine_sql.sources.shapes import reshape
from armine_sql.sources.source import Grid, Source, excerpt, find_name
from armine_sql.sources.text import write_csv
from armine_sql.templates import Sql, commas, name, render

_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)

# The filled cells of rows that stand among the data but are none, each with a note.
Extras = dict[tuple[str, ...], str]


def read_delimited(
    engine: DuckDBEngine, head: Head, options: SourceOptions, keep: Sequence[str], scratch: Path
) -> Source:
    if holds_baskets(head, options, keep):
        return read_basket_lines(engine, head, options, keep, scratch)
    layout = table_layout(head, options, options.named_columns(keep))
    named = bool(layout.header or options.columns) or options.header is False
    extras = _repeated_header(head, layout) | _totals(head, layout, options)
    with no_row_lost(engine, head, len(layout.headings)):
        return reshape(engine, _grid(head, layout, extras, scratch), options, keep, named)


def _grid(head: Head, layout: Layout, extras: Extras, scratch: Path) -> Grid:
    names = layout.names
    data = [row.cells for row in layout.data if tuple(row.filled) not in extras]
    sample = {column: evidence.column_of(data, n) for n, column in enumerate(names)}
    rows = _scan(head, layout, extras, scratch)
    if not _blank_means_absent(list(sample.values())):
        columns = [name(column) for column in names]
        rows = render("sources/filled_rows", scan=rows, first=columns[0], columns=commas(columns))
    return Grid(
        head.text.name,
        rows,
        dict.fromkeys(names, "VARCHAR"),
        volatile=True,
        notes=(*layout.notes, *extras.values()),
        headings=names,
        raw_sample=sample,
    )


def _scan(head: Head, layout: Layout, extras: Extras, scratch: Path) -> Sql:
    """The file as it is, or a plain copy where DuckDB would read it otherwise than we do."""
    odd_delimiter = head.delimiter == " " or not head.delimiter.isascii()
    if extras or odd_delimiter or head.text.has_indented_quotes:
        copy = write_csv(head.text.name, scratch / "table.csv", _data_rows(head, layout, extras))
        return scan_csv(copy.path, layout.names, ",", '"', 0)
    return scan_csv(head.text.path, layout.names, head.delimiter, '"', layout.skip)


def _blank_means_absent(columns: list[list[str]]) -> bool:
    """In a table of ticks and blanks, a row of bare separators is a basket with no items."""
    marks = {cell.lower() for column in columns for cell in column}
    return "" in marks and len(marks) == 2 and marks <= {"", *evidence.PRESENT}


def _repeated_header(head: Head, layout: Layout) -> Extras:
    if layout.header and layout.header.line == 1 and head.text.first_line_recurs:
        return {tuple(layout.header.filled): "Left out any repeats of the header."}
    return {}


def _totals(head: Head, layout: Layout, options: SourceOptions) -> Extras:
    """A last row of the word Total and numbers, unless it is a whole line for such a product."""
    cells = [cell.strip(' "') for cell in head.text.last_line.split(head.delimiter)]
    label, *sums = [cell for cell in cells if cell] or [""]
    if not (layout.header and _TOTAL.fullmatch(label) and all(map(evidence.is_number, sums))):
        return {}
    if cells[0] == label and all(cells) and find_name(options.item or "item", layout.headings[:1]):
        return {}
    return {(label, *sums): f"Left out the last row, {excerpt(label)}, as a row of totals."}


def _data_rows(head: Head, layout: Layout, extras: Extras) -> Iterator[list[str]]:
    width = len(layout.headings)
    for record in islice(head.text.records(head.delimiter), layout.skip, None):
        cells = record.filled if head.delimiter == " " else record.cells
        if tuple(record.filled) in extras or (len(cells) < width and not any(cells)):
            continue
        if len(cells) < width or any(cells[width:]):
            raise wrong_width(head, record.line, cells, width)
        yield cells[:width]
