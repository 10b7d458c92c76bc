"""Rows that each hold a list of items. Every shape but order lines passes through this one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from armine_sql.engines.base import Engine
from armine_sql.engines.types import element_type, is_numeric
from armine_sql.errors import SourceError
from armine_sql.sources import evidence
from armine_sql.sources.shapes.roles import LIST_SEPARATORS
from armine_sql.sources.source import Grid, Source, excerpt, listed, unused_name
from armine_sql.sources.tables import described
from armine_sql.templates import Sql, render, sql


def with_column(grid: Grid, wanted: str, value: Sql, column_type: str) -> tuple[Grid, str]:
    """The grid with one more column, and the name that was free for it."""
    column = unused_name(wanted, grid.columns)
    rows = render("sources/lists#with_column", rows=grid.rows, value=value, column=column)
    return replace(grid, rows=rows, columns=grid.columns | {column: column_type}), column


def list_source(grid: Grid, tid: Sequence[str], item: str) -> Source:
    """Order lines from a list column. Without a tid, each row is a basket."""
    if not tid:
        grid, row = with_column(grid, "tid", sql("row_number() OVER ()"), "BIGINT")
        tid = [row]
    rows = render("sources/lists#unnested", rows=grid.rows, item=item)
    columns = grid.columns | {item: element_type(grid.columns[item]) or "VARCHAR"}
    return replace(grid, rows=rows, columns=columns, volatile=True).as_source(tid, item)


def server_list_source(engine: Engine, grid: Grid, tid: Sequence[str], item: str) -> Source:
    """The same in SQL that servers share. Their rows have no order to number them by."""
    if not tid:
        raise SourceError(f"Name the basket's key with --tid: one of {listed(grid.columns)}.")
    rows = render("sources/lists#unnested_on_server", grid=grid, item=item)
    return described(engine, grid.name, rows).noting(*grid.notes).as_source(tid, item)


def names_each_row(engine: Engine, grid: Grid, column: str) -> bool:
    return bool(engine.fetch(render("sources/lists#is_key", rows=grid.rows, column=column))[0][0])


def with_records_spread(engine: Engine, grid: Grid, column: str) -> Grid:
    """A list of records, such as an order's lines in JSON, as a row each and a column a field."""
    rows = render("sources/lists#spread", rows=grid.rows, item=column)
    spread = without_json(described(engine, grid.name, rows))
    return spread.noting(*grid.notes, f"Read each record in {column} as a row.")


def without_json(grid: Grid) -> Grid:
    """Where numbers and strings are mixed, DuckDB leaves them as JSON, quotes and all."""
    mixed = {column: kind for column, kind in grid.columns.items() if kind in ("JSON", "JSON[]")}
    rows = render("sources/lists#without_json", rows=grid.rows, mixed=mixed) if mixed else grid.rows
    types = {column: kind.replace("JSON", "VARCHAR") for column, kind in mixed.items()}
    return replace(grid, rows=rows, columns=grid.columns | types)


def gathered(engine: Engine, grid: Grid, columns: Sequence[str]) -> tuple[Grid, str]:
    """Padded baskets, with an item in each cell, as a list column."""
    types = {grid.columns[column] for column in columns}
    as_text = len(types) > 1 and not all(map(is_numeric, types))
    items = render("sources/lists#gathered", columns=columns, as_text=as_text)
    grid, item = with_column(grid, "item", items, "")
    return described(engine, grid.name, grid.rows).noting(*grid.notes), item


def list_separator(item: str, cells: evidence.Row) -> str:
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
