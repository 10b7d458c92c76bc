"""Rows that each hold a list of items: as a list, as records, or typed into one cell."""

import re
from collections.abc import Sequence
from dataclasses import replace

from armine_sql.engines.types import is_list, is_numeric, is_text
from armine_sql.errors import SourceError
from armine_sql.sources import evidence
from armine_sql.sources.column_types import typed
from armine_sql.sources.shapes.roles import LIST_SEPARATORS, Roles, item_columns
from armine_sql.sources.source import Grid, Request, Source, excerpt, find_name, listed, unused_name
from armine_sql.sources.tables import is_local


def list_source(grid: Grid, tid: Sequence[str], item: str) -> Source:
    """Order lines from a list column. Without a tid, each row is a basket."""
    if not (tid or is_local(grid.engine)):  # a server's rows have no order to number them by
        raise SourceError(f"Name the basket's key with --tid: one of {listed(grid.columns)}.")
    row = None if tid else unused_name("tid", grid.columns)
    block = "unnested" if is_local(grid.engine) else "unnested_on_server"
    lines = grid.through(f"sources/lists#{block}", item=item, row=row)
    return replace(lines, volatile=True).as_source([row] if row else tid, item)


def baskets_source(grid: Grid, options: Request, roles: Roles, item: str) -> Source:
    keyed = f"; {' and '.join(roles.tid)} names the basket" if roles.tid else ", a basket a row"
    grid = grid.noting(f"Read as lists of items{keyed}.")
    if is_list(grid.columns[item]):
        return list_source(grid, roles.tid, item)
    if not is_text(grid.columns[item]) or not is_local(grid.engine):
        raise SourceError(f"{item} holds no lists. Leave out --format baskets, or change --item.")
    cells = grid.sample(options.null)[item]
    mark = options.list_separator or _separator(item, cells)
    source = list_source(grid.through("sources/lists#split", item=item, mark=mark), roles.tid, item)
    parts = [part.strip(" []{}()'\"") for cell in cells for part in cell.split(mark)]
    return typed(source, {**(grid.raw_sample or {}), item: parts}, options, [item], roles.keys)


def find_lists(grid: Grid, options: Request, roles: Roles) -> tuple[Grid, str]:
    """Baskets with no list column are typed into the last column, or padded across them all."""
    *others, last = columns = item_columns(grid, roles)
    cells = grid.sample(options.null)[last] if len(others) == 1 else ()
    if not others or evidence.separators(cells, LIST_SEPARATORS):
        return grid, last
    types, item = {grid.columns[column] for column in columns}, unused_name("item", grid.columns)
    as_text = len(types) > 1 and not all(map(is_numeric, types))
    return grid.through("sources/lists#gathered", columns=columns, as_text=as_text, item=item), item


def with_records_spread(grid: Grid, options: Request) -> Grid:
    """Unfold a lone list of records, such as an order's lines, unless the item is in sight."""
    records = [c for c, kind in grid.columns.items() if re.fullmatch(r"STRUCT.*\)\[\]", kind)]
    item = find_name(options.item or "item", grid.columns)
    if len(records) != 1 or item not in (None, *records):
        return grid
    match [column for column in grid.columns if column not in records]:
        case [key] if not (options.tid or find_name("tid", [key]) or grid.is_keyed_by(key)):
            raise SourceError(f"Rows share a {key}. Say what names a basket with --tid.")
    spread = without_json(grid.through("sources/lists#spread", item=records[0], row=None))
    spread = replace(spread, volatile=True).noting(f"Read each record in {records[0]} as a row.")
    return with_records_spread(spread, options)


def without_json(grid: Grid) -> Grid:
    """Where numbers and strings are mixed, DuckDB leaves them as JSON, quotes and all."""
    mixed = {column: kind for column, kind in grid.columns.items() if kind in ("JSON", "JSON[]")}
    return grid.through("sources/lists#without_json", mixed=mixed) if mixed else grid


def _separator(item: str, cells: evidence.Row) -> str:
    """What parts the items of lists such as a,b or a;b. Those in brackets need none."""
    bare = [cell for cell in cells if not re.fullmatch(r"[\[{].*[\]}]|c?\(['\"].*\)", cell)]
    marks = evidence.separators(bare, LIST_SEPARATORS)
    if len(marks) > 1:
        example = next(cell for cell in bare if marks[1] in cell)
        raise SourceError(
            f"The items in {item}, as in {excerpt(example)}, could be separated by {marks[0]!r} "
            f"or by {marks[1]!r}. Say which with --list-separator."
        )
    return marks[0] if marks else " " if evidence.all_numbers(cells) else ","
