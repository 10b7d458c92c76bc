"""Text files with a basket a line, ragged or padded."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from armine_sql.engines.duck import DuckDBEngine
from armine_sql.options.reading import SourceOptions
from armine_sql.sources import evidence
from armine_sql.sources.basket_layout import basket_layout, beside_numbered, refuse_key_as_item
from armine_sql.sources.keys import claimed_roles
from armine_sql.sources.layout import Layout
from armine_sql.sources.lists import unnested
from armine_sql.sources.records import Head
from armine_sql.sources.scanning import no_row_lost, scan_csv, scan_lists
from armine_sql.sources.source import Grid, Roles, Sample, Source, listed, unused_name
from armine_sql.sources.text import write_lists
from armine_sql.sources.values import typed
from armine_sql.templates import NOTHING, Sql, commas, joined, literal, name, render, sql, when

_NO_DELIMITER = "\x01\x02"


def read_basket_lines(
    engine: DuckDBEngine, head: Head, options: SourceOptions, keep: Sequence[str], scratch: Path
) -> Source:
    layout = basket_layout(head, options, keep)
    names = list(layout.names)
    roles = claimed_roles(Grid(head.text.name, NOTHING, dict.fromkeys(names, "")), options, keep)
    roles = replace(roles, ignored=roles.ignored + beside_numbered(layout))
    fields = {column: names.index(column) for column in roles.reserved}
    if options.format is None and not fields:
        refuse_key_as_item(head, layout)
    with no_row_lost(engine, head, 1):
        lines = engine.build("basket_lines", _numbered_lines(head, layout, scratch))
    grid = _basket_grid(head, lines, fields).noting(*_notes(layout, roles))
    line, *_, item = grid.columns
    sample = _sample(layout, fields, item)
    grid = typed(engine, unnested(grid, item), sample, options, replace(roles, item=item))
    engine.drop(lines)
    return grid.as_source(roles.tid or [line], item)


def _basket_grid(head: Head, lines: Sql, fields: dict[str, int]) -> Grid:
    """A line's number, the `fields` that are not items (name -> position), and its items."""
    line, item = unused_name("tid", fields), unused_name("item", fields)
    picked = (sql("cells[{n}] AS {c}, ", n=n + 1, c=name(c)) for c, n in fields.items())
    places = commas(position + 1 for position in fields.values())
    rows = render(
        "sources/basket_cells",
        lines=lines,
        cells=_cells(head),
        line=name(line),
        item=name(item),
        fields=joined("", picked),
        not_a_field=when(fields, "AND place NOT IN ({places})", places=places),
    )
    columns = {line: "BIGINT", **dict.fromkeys(fields, "VARCHAR"), item: "VARCHAR[]"}
    return Grid(head.text.name, rows, columns)


def _sample(layout: Layout, fields: dict[str, int], item: str) -> Sample:
    rows = layout.rows
    items = [cell for row in rows for n, cell in enumerate(row) if n not in fields.values()]
    return {column: evidence.column_of(rows, n) for column, n in fields.items()} | {item: items}


def _numbered_lines(head: Head, layout: Layout, scratch: Path) -> Sql:
    """Without quotes a line splits at each delimiter, which SQL does fast."""
    if head.text.has_quotes:
        records = islice(head.text.records(head.delimiter), layout.skip, None)
        lists = write_lists(scratch / "baskets.json", (record.cells for record in records))
        scan = scan_lists(lists, sql("VARCHAR"))
    else:
        scan = scan_csv(head.text.path, ["cells"], _NO_DELIMITER, "", layout.skip)
    return sql("SELECT row_number() OVER () AS line, cells FROM {scan}", scan=scan)


def _cells(head: Head) -> Sql:
    if head.text.has_quotes:
        return sql("cells")
    if head.delimiter == " ":
        return sql("list_filter(string_split(cells, ' '), lambda cell: cell <> '')")
    return sql("string_split(cells, {delimiter})", delimiter=literal(head.delimiter))


def _notes(layout: Layout, roles: Roles) -> tuple[str, ...]:
    header = f", below the header on line {layout.header.line}" if layout.header else ""
    aside = f"; {listed(roles.reserved)} gave no items" if roles.reserved else ""
    return (*layout.notes, f"Read as a basket a line{header}{aside}.")
