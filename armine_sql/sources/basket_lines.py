"""Text files with a basket a line, ragged or padded."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from armine_sql.engines.duck import DuckDBEngine
from armine_sql.errors import SourceError
from armine_sql.sources import evidence
from armine_sql.sources.keys import claimed_roles
from armine_sql.sources.layout import Layout, layout_from, named_header
from armine_sql.sources.lists import unnested
from armine_sql.sources.options import SourceOptions
from armine_sql.sources.records import Head, commonest
from armine_sql.sources.scanning import no_row_lost, scan_csv, scan_lists
from armine_sql.sources.source import Grid, Roles, Source, excerpt, listed, unused_name
from armine_sql.sources.text import Record, write_lists
from armine_sql.sources.values import typed
from armine_sql.templates import Sql, commas, joined, literal, name, render, sql, when

_TITLE_ROWS = 6
_NO_DELIMITER = "\x01\x02"


def holds_baskets(head: Head, options: SourceOptions, keep: Sequence[str]) -> bool:
    """Whether the options say so, or the first lines leave no real doubt."""
    if options.item is not None or options.format is not None or options.bins:
        return options.format == "baskets" and options.item is None
    rows = [record.cells for record in head.body]
    if _numbered_header(head) and _left_packed(rows[1:], evidence.numbered_from(rows[0], rows[1:])):
        return evidence.names_item(head.body[0].filled[-1]) or _look_like_baskets(rows[1:])
    if (
        options.named_columns(keep)
        or options.columns
        or named_header(head, options, ("tid", "item"))
    ):
        return False
    if head.delimiter == " " and len(rows[0]) > 2 and all(map(evidence.counts_up, rows)):
        return True  # as the FIMI files list their items
    return _look_like_baskets(rows[1:] if options.header else rows)


def read_basket_lines(
    engine: DuckDBEngine, head: Head, options: SourceOptions, keep: Sequence[str], scratch: Path
) -> Source:
    layout = _layout(head, options, keep)
    fields = Grid(head.text.name, Sql(""), dict.fromkeys(layout.names, "VARCHAR"))
    roles = claimed_roles(fields, options, keep)
    roles = replace(roles, ignored=roles.ignored + _beside_numbered(layout))
    positions = {column: list(fields.columns).index(column) for column in roles.reserved}
    if options.format is None and not positions:
        _refuse_key_as_item(head, layout)
    line, item = unused_name("tid", positions), unused_name("item", positions)
    with no_row_lost(engine, head, 1):
        lines = engine.build("basket_lines", _numbered_lines(head, layout, scratch))
    baskets = render(
        "sources/basket_cells",
        lines=lines,
        cells=_cells(head),
        line=name(line),
        item=name(item),
        fields=joined(
            "", (sql("cells[{n}] AS {as_}, ", n=n + 1, as_=name(c)) for c, n in positions.items())
        ),
        not_a_field=when(
            positions, "AND place NOT IN ({at})", at=commas(n + 1 for n in positions.values())
        ),
    )
    columns = {line: "BIGINT", **dict.fromkeys(positions, "VARCHAR"), item: "VARCHAR[]"}
    grid = unnested(Grid(head.text.name, baskets, columns, notes=_notes(layout, roles)), item)
    rows = [record.cells for record in layout.data]
    sample = {column: evidence.column_of(rows, n) for column, n in positions.items()}
    sample[item] = [c for row in rows for n, c in enumerate(row) if n not in positions.values()]
    grid = typed(engine, grid, sample, options, replace(roles, item=item))
    engine.drop(lines)
    return grid.as_source(roles.tid or [line], item)


def _look_like_baskets(rows: Sequence[evidence.Row]) -> bool:
    filled = [[cell for cell in row if cell] for row in rows]
    if len(rows) < 2 or not _left_packed(rows):
        return False
    if all("=" in cell for row in filled for cell in row):
        return True
    repeating = sum(len(set(row)) < len(row) for row in filled)  # as a survey's answers do
    if commonest(map(len, filled))[1] > 0.9 or repeating > max(1, len(rows) // 3):
        return False
    ragged = commonest(map(len, rows))[1] <= 0.9
    first_is_basket = evidence.recurs(rows[0], rows[1:])
    if evidence.values_wander(rows):
        return ragged or first_is_basket or not evidence.all_numbers(filled[-1])
    return ragged and first_is_basket and not evidence.first_column_is_key(rows)


def _left_packed(rows: Sequence[evidence.Row], start: int | None = 0) -> bool:
    """Whether empty cells come only after the filled ones, give or take a doubled separator."""
    gaps = sum("" in row[start:][: sum(map(bool, row[start:]))] for row in rows)
    return gaps * 20 <= len(rows)


def _numbered_header(head: Head) -> Record | None:
    first, *rest = head.body
    start = evidence.numbered_from(first.cells, [record.cells for record in rest])
    return first if rest and start is not None else None


def _layout(head: Head, options: SourceOptions, keep: Sequence[str]) -> Layout:
    header = named_header(head, options, options.named_columns(keep))
    if header is None and options.header is not False:
        header = head.body[0] if options.header else _numbered_header(head)
    if header is None and options.skip is None:
        _refuse_title(head)
    if header is None and options.header is None:
        _refuse_header(head)
    widest = max(len(record.cells) for record in head.body)
    headings = options.column_names or (header.cells if header else [""] * widest)
    return layout_from(head, header or head.body[0], header, headings)


def _refuse_title(head: Head) -> None:
    """A title would count as a basket, and a basket taken for a title would be lost."""
    rows = [record.cells for record in head.body]
    for count, record in enumerate(head.body[1:_TITLE_ROWS], 1):
        above, below = rows[:count], rows[count:]
        if any(evidence.recurs(row, below) for row in above):
            return
        numbers_start = all(map(evidence.all_numbers, below)) and not evidence.all_numbers(
            above[-1]
        )
        if head.follows_gap(record) or numbers_start:
            raise SourceError(
                f"{head.text.name} starts with {excerpt(head.body[0].filled[0])}, which could be a "
                f"title or a basket. Give --skip {record.line - 1} to leave it out, or --skip 0."
            )


def _refuse_header(head: Head) -> None:
    first, *rest = head.body
    if not rest or evidence.recurs(first.cells, [record.cells for record in rest]):
        return
    spans_all = len(rest) >= 5 and len(first.filled) >= max(2, *(len(r.filled) for r in rest))
    is_name = any(evidence.names_id(c) or c.lower() in ("item", "items") for c in first.cells)
    if is_name or (spans_all and not evidence.all_numbers(first.cells)):
        raise SourceError(
            f"Line {first.line} of {head.text.name}, {excerpt(', '.join(first.filled))}, could be "
            "a header or a basket. Give --header or --no-header."
        )


def _refuse_key_as_item(head: Head, layout: Layout) -> None:
    rows = [record.cells for record in layout.data]
    if evidence.first_column_is_key(rows):
        key = next(iter(layout.names))
        raise SourceError(
            f"Each line of {head.text.name} starts with what may be an id or a date, such as "
            f"{excerpt(rows[0][0])}. Give --format baskets with --tid {key} if it names the "
            f"basket, with --ignore {key} to leave it out, or alone if it is an item."
        )


def _beside_numbered(layout: Layout) -> tuple[str, ...]:
    """Under the header id, item1, item2, the first column holds no items."""
    rows = [record.cells for record in layout.data]
    start = evidence.numbered_from(layout.header.cells, rows) if layout.header else None
    return tuple(layout.names)[: start or 0]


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
