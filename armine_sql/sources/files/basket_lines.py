"""Text files with a basket a line, ragged or padded."""

from dataclasses import replace
from itertools import islice, pairwise

from armine_sql.engines.base import Engine
from armine_sql.sources import evidence
from armine_sql.sources.column_types import typed
from armine_sql.sources.files.basket_signs import ENOUGH_ROWS, numbered_from, starts_with_key
from armine_sql.sources.files.dialect import Head
from armine_sql.sources.files.header import Layout, check_title, layout_from, named_header
from armine_sql.sources.files.strays import without_strays
from armine_sql.sources.files.text import Record, path_literal, write_lists
from armine_sql.sources.shapes.lists import list_source
from armine_sql.sources.shapes.roles import claimed_roles
from armine_sql.sources.source import Grid, Request, Source, listed, unused_name
from armine_sql.templates import NOTHING, Sql, render

_TITLE_ROWS = 6


def read_basket_lines(engine: Engine, head: Head, options: Request) -> Source:
    header = _header(head, options)
    headings = options.column_names or (header.cells if header else [""] * max(map(len, head.rows)))
    layout = layout_from(head, header or head.body[0], bool(header), headings)
    blank = f' "\t{head.delimiter}'
    layout = without_strays(layout, options, is_table=False, blank=blank)
    head, names = layout.head, list(layout.names)
    grid = Grid(engine, head.text.name, NOTHING, dict.fromkeys(names, "VARCHAR"))
    roles = claimed_roles(grid, options)
    # Under the header id, item1, item2, the first column holds no items.
    start = numbered_from(header.cells, layout.rows) if header else None
    roles = replace(roles, ignored=(*roles.ignored, *names[: start or 0]))
    fields = {column: names.index(column) for column in roles.reserved}
    _refuse_doubts(head, layout, options, list(fields.values()))

    line, item = unused_name("tid", fields), unused_name("item", fields)
    lines = engine.build("basket_lines", _numbered_lines(head, layout))
    holes = {"head": head, "lines": lines, "fields": fields, "tid": line, "item": item}
    grid = grid.through("sources/files#baskets", **holes)
    below = f", below the header on line {header.line}" if header else ""
    aside = f"; {listed(fields)} gave no items" if fields else ""
    grid = grid.noting(f"Read as a basket a line{below}{aside}.", *head.text.notes)
    sample = {column: evidence.column_of(layout.rows, n) for column, n in fields.items()}
    sample[item] = [c for row in layout.rows for n, c in enumerate(row) if n not in fields.values()]
    grid = typed(list_source(grid, [line], item), sample, options, [item], roles.keys)
    engine.drop(lines)
    return grid.as_source(roles.tid or [line], item)


def _header(head: Head, options: Request) -> Record | None:
    """A row that holds the wanted names, or item1, item2, or no key where every other has one."""
    if named := named_header(head, options, options.named_columns):
        check_title(head, named, is_named=True)
        return named
    first, below = head.body[0], head.below(head.body[0])
    lacks_key = not first.cells[0] and evidence.have_digits(evidence.column_of(below, 0))
    is_shown = numbered_from(first.cells, below) is not None or (
        lacks_key and all(row[0] for row in below) and not evidence.recurs(first.cells, below)
    )
    return first if options.header or (options.header is None and is_shown) else None


def _refuse_doubts(head: Head, layout: Layout, options: Request, keys: list[int]) -> None:
    """A title, a header or an id would count as items, and a basket taken for one would be lost."""
    first, *rest = head.rows
    start = head.body[min(len(layout.title) + bool(layout.header), len(rest))]
    if not layout.header and options.skip is None:
        _refuse_title(head)
    if not layout.header and options.header is None and _could_be_header(first, rest, keys):
        instead = f"--skip {head.body[0].line}" if keys else "--header"
        problem = f"this could be a header or a basket. Give {instead} or --no-header."
        raise head.fault(head.body[0], problem)
    has_row_names = layout.header is not None and not layout.header.cells[0]
    if not keys and (options.format is None or has_row_names) and starts_with_key(layout.rows):
        key = next(iter(layout.names))
        ways = f"--tid {key} if it names the basket, or --ignore {key} to drop it"
        ways += "" if has_row_names else ", or neither if it is an item"
        raise head.fault(start, f"this may start with an id. Give --format baskets with {ways}.")
    places = {n for row in layout.rows for n, cell in enumerate(row) if cell} - set(keys)
    if options.delimiter is None and len(places) == 1 and min(places) < len(layout.names):
        [place] = places
        cells, column = evidence.column_of(layout.rows, place), list(layout.names)[place]
        if sum("," in cell or cell.startswith("{") for cell in cells) * 2 > len(cells):
            advice = f"Give --item {column} --format baskets" + " --no-header" * (not layout.header)
            problem = f"{advice} to split it, or --delimiter comma if it is one item."
            raise head.fault(start, f"this has its items in one field. {problem}")


def _refuse_title(head: Head) -> None:
    for count, (above, record) in reversed(list(enumerate(pairwise(head.body[:_TITLE_ROWS]), 1))):
        first, below = above.filled[0], head.rows[count:]
        is_remark = first.startswith("#") and not any(row[0].startswith("#") for row in below)
        is_apart = is_remark or head.follows_gap(record) or all(map(evidence.all_numbers, below))
        if is_apart and not (evidence.all_numbers([first]) or evidence.recurs(above.cells, below)):
            advice = f"Give --skip {record.line - 1} to start below it, or --skip 0."
            raise head.fault(above, f"this could be a title or a basket. {advice}")


def _could_be_header(first: evidence.Row, rest: list[list[str]], keys: list[int]) -> bool:
    if not rest or evidence.recurs(first, [row for row in rest if row != first]):
        return False
    names = [cell for cell in first if not evidence.have_digits([cell])]
    if any(evidence.names_id(name) or evidence.names_item(name) for name in names):
        return True
    columns = (evidence.column_of([first, *rest], n) for n in keys)
    if any(evidence.have_digits(cells[1:]) > evidence.have_digits(cells[:1]) for cells in columns):
        return True
    spans_all = evidence.filled_width(first) >= max(2, *map(evidence.filled_width, rest))
    is_new = first not in rest and not evidence.all_numbers(first)
    return spans_all and is_new and len(rest) >= ENOUGH_ROWS


def _numbered_lines(head: Head, layout: Layout) -> Sql:
    """Without quotes a line splits at each delimiter, which SQL does fast."""
    if not head.text.has_quotes:
        return render("sources/files#lines", path=path_literal(head.text.path), skip=layout.skip)
    records = islice(head.text.records(head.delimiter), layout.skip, None)
    path = write_lists(head.text.scratch, (record.cells for record in records))
    return render("sources/files#lists", path=path, item_type="VARCHAR")
