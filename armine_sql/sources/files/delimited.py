"""CSV and its relatives: either a basket a line, or a table. No row is ever lost."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import islice

from armine_sql.engines.base import OWN_PREFIX, Engine
from armine_sql.errors import EngineError, SourceError
from armine_sql.plurals import counted
from armine_sql.sources import evidence
from armine_sql.sources.files.basket_lines import read_basket_lines
from armine_sql.sources.files.basket_signs import holds_baskets
from armine_sql.sources.files.dialect import Head, read_head
from armine_sql.sources.files.header import Layout, layout_from, table_layout
from armine_sql.sources.files.strays import without_strays, without_unwanted
from armine_sql.sources.files.text import BLANK, Record, TextFile, path_literal, write_csv
from armine_sql.sources.source import Grid, Request
from armine_sql.templates import render

Rows = Iterable[list[str]]
_REJECTS = f"{OWN_PREFIX}rejects"


def delimited_grid(engine: Engine, text: TextFile, options: Request, checks: ExitStack) -> Grid:
    """Once its rows are staged, `checks` raises for any that the scan set aside."""
    delimiter = text.delimiter or options.delimiter
    text = without_unwanted(text, options)
    first = next(islice(text.lines(), text.skipped, None), "")
    if first.startswith("```"):
        advice = "this is a code fence. Give --comment '```' to leave out both of them."
        raise text.fault(text.skipped + 1, first, advice)
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', first):  # Excel's convention
        text = replace(text, skipped=text.skipped + 1)
    head = read_head(text, declared[1] if declared else delimiter)
    if not options.links and holds_baskets(head, options):
        checks.enter_context(_no_row_lost(engine, head, 1))
        return read_basket_lines(engine, head, options)
    layout = table_layout(head, options)
    # In a table of ticks and blanks, a row of bare separators is a basket with no items.
    marks = {cell.lower() for row in layout.rows for cell in row}
    has_ticks = "" in marks and len(marks) == 2 and marks <= {"", *evidence.PRESENT}
    blank = " " if has_ticks else f' "\t{head.delimiter}'
    layout = without_strays(layout, options, is_table=True, blank=blank)
    named = bool(layout.header or options.columns) or options.header is False
    grid = _grid(engine, layout, checks, keeps_empty_rows=has_ticks)
    return replace(grid, named=named, notes=layout.head.text.notes)


def written_grid(engine: Engine, text: TextFile, rows: Rows, checks: ExitStack) -> Grid:
    """A header and rows that we parsed out of the text ourselves, so none of them is in doubt."""
    head = read_head(write_csv(text.name, text.scratch, "parsed", rows), ",")
    layout = layout_from(head, head.body[0], True, head.rows[0])
    return _grid(engine, layout, checks, keeps_empty_rows=True)


def _grid(engine: Engine, layout: Layout, checks: ExitStack, *, keeps_empty_rows: bool) -> Grid:
    head, skip, names = layout.head, layout.skip, layout.names
    text, delimiter = head.text, head.delimiter
    checks.enter_context(_no_row_lost(engine, head, len(names)))
    # DuckDB would read these otherwise than we do, so it gets a plain copy.
    if delimiter == " " or not delimiter.isascii() or text.has_indented_quotes:
        text = write_csv(text.name, text.scratch, "table", _data_rows(head, layout))
        delimiter, skip = ",", 0
    path = path_literal(text.path)
    scan = "sources/files#csv" if keeps_empty_rows else "sources/files#filled_rows"
    rows = render(scan, path=path, columns=list(names), delimiter=delimiter, skip=skip)
    sample = {column: evidence.column_of(layout.rows, n) for n, column in enumerate(names)}
    grid = Grid(engine, text.name, rows, dict.fromkeys(names, "VARCHAR"), volatile=True)
    return replace(grid, from_text=True, headings=names, raw_sample=sample)


def _data_rows(head: Head, layout: Layout) -> Iterator[list[str]]:
    width = len(layout.names)
    for record in islice(head.text.records(head.delimiter), layout.skip, None):
        cells = record.filled if head.delimiter == " " else record.cells
        if len(cells) >= width and not any(cells[width:]):
            yield cells[:width]
        elif any(cells):
            raise _wrong_width(head, Record(record.line, cells), width)


@contextmanager
def _no_row_lost(engine: Engine, head: Head, width: int) -> Iterator[None]:
    """Raise for the first row that the scans in this block set aside."""
    try:
        yield
        first = render("sources/files#first_reject")
        for number, problem in engine.fetch(first) if engine.find_table(_REJECTS) else ():
            # DuckDB counts records, and a record with a quoted line break spans several lines.
            *_, record = islice(head.text.records(head.delimiter), number)
            if "COLUMNS" in problem:
                raise _wrong_width(head, record, width)
            raise head.fault(record, f"this is malformed ({problem.lower()}). Mend it.")
    finally:
        with suppress(EngineError):  # an aborted transaction drops them itself
            engine.fetch(render("sources/files#drop_rejects"))


def _wrong_width(head: Head, record: Record, width: int) -> SourceError:
    later = islice(head.text.lines(), record.line, None)
    footer = 1 + sum(bool(line.strip(BLANK)) for line in later)
    return head.fault(
        record,
        f"this has {counted(len(record.cells), 'field')}, but the table has {width}. Mend it, or "
        f"give --skip-footer {footer} if the table ends above it, or --format baskets if each "
        "line is a basket.",
    )
