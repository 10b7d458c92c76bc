"""Rows that each hold a list of items. Every shape but order lines passes through this one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from armine_sql.engines.base import Engine
from armine_sql.errors import SourceError
from armine_sql.sources.evidence import Row
from armine_sql.sources.source import Grid, Roles, Source, listed, unused_name
from armine_sql.sources.spellings import is_numeric
from armine_sql.sources.tables import described
from armine_sql.templates import Sql, commas, literal, name, render, sql

_LIST = re.compile(r"(.*)\[\d*\]|array<(.*)>", re.IGNORECASE | re.DOTALL)
_SEPARATORS = ",;|"


def element_type(column_type: str) -> str | None:
    """The type of a list's elements, or None if this is no list."""
    match = _LIST.fullmatch(column_type)
    return match and (match[1] or match[2])


def is_nested(column_type: str) -> bool:
    return bool(element_type(column_type)) or column_type.upper().startswith(("STRUCT", "MAP"))


def item_columns(grid: Grid, roles: Roles) -> list[str]:
    """The columns of a one-hot or wide table that give items."""
    columns = roles.free(grid.columns)
    if not columns:
        raise SourceError(f"No column of {grid.name} is left to make items of. Ignore fewer.")
    for column in columns:
        if is_nested(grid.columns[column]):
            raise SourceError(f"{column} holds lists or records. Leave it out with --ignore.")
    return columns


def with_column(grid: Grid, wanted: str, value: Sql, column_type: str) -> tuple[Grid, str]:
    """The grid with one more column, and the name that was free for it."""
    column = unused_name(wanted, grid.columns)
    rows = sql(
        "(SELECT *, {value} AS {as_} FROM {rows})", value=value, as_=name(column), rows=grid.rows
    )
    return replace(grid, rows=rows, columns=grid.columns | {column: column_type}), column


def list_source(grid: Grid, roles: Roles, item: str) -> Source:
    """Order lines from a list column. Without a tid, each row is a basket."""
    if roles.tid:
        return unnested(grid, item).as_source(roles.tid, item)
    grid, tid = with_column(grid, "tid", sql("row_number() OVER ()"), "BIGINT")
    return unnested(grid, item).as_source([tid], item)


def unnested(grid: Grid, item: str) -> Grid:
    rows = render("sources/unnest", rows=grid.rows, item=name(item))
    columns = grid.columns | {item: element_type(grid.columns[item]) or "VARCHAR"}
    return replace(grid, rows=rows, columns=columns, volatile=True)


def server_list_source(engine: Engine, grid: Grid, roles: Roles, item: str) -> Source:
    """The same in SQL that servers share. Their rows have no order to number them by."""
    if not roles.tid:
        raise SourceError(
            f"Name the basket's key with --tid. The columns are {listed(grid.columns)}."
        )
    others = commas(name("source", column) for column in grid.columns if column != item)
    rows = render("sources/unnest_portable", rows=grid.rows, others=others, item=name(item))
    lines = described(engine, grid.name, rows, volatile=True)
    return lines.noting(*grid.notes).as_source(roles.tid, item)


def with_records_spread(engine: Engine, grid: Grid, column: str) -> Grid:
    """A list of records, such as an order's lines in JSON, as a row each and a column a field."""
    rows = sql(
        "(SELECT * EXCLUDE ({column}), unnest({column}) FROM {rows})",
        column=name(column),
        rows=unnested(grid, column).rows,
    )
    spread = described(engine, grid.name, rows, volatile=True)
    return without_json(spread).noting(*grid.notes, f"Read each record in {column} as a row.")


def without_json(grid: Grid) -> Grid:
    """Where numbers and strings are mixed, DuckDB leaves them as JSON, quotes and all."""
    mixed = {column: kind for column, kind in grid.columns.items() if kind in ("JSON", "JSON[]")}
    if not mixed:
        return grid
    texts = commas(
        sql(
            "{c} ->> '$' AS {c}"
            if kind == "JSON"
            else "list_transform({c}, lambda j: j ->> '$') AS {c}",
            c=name(column),
        )
        for column, kind in mixed.items()
    )
    rows = sql("(SELECT * REPLACE ({texts}) FROM {rows})", texts=texts, rows=grid.rows)
    types = {column: kind.replace("JSON", "VARCHAR") for column, kind in mixed.items()}
    return replace(grid, rows=rows, columns=grid.columns | types)


def gathered(engine: Engine, grid: Grid, columns: Sequence[str]) -> tuple[Grid, str]:
    """Padded baskets, with an item in each cell, as a list column."""
    types = {grid.columns[column] for column in columns}
    as_they_are = len(types) == 1 or all(map(is_numeric, types))
    cells = commas(sql("{c}" if as_they_are else "{c}::VARCHAR", c=name(c)) for c in columns)
    items = sql("list_filter([{cells}], lambda cell: cell::VARCHAR <> '')", cells=cells)
    grid, item = with_column(grid, "item", items, "")
    return described(engine, grid.name, grid.rows, volatile=True).noting(*grid.notes), item


def list_separator(cells: Row) -> str | None:
    """What parts the items, if many of these texts are lists: a,b or a;b or ['a', 'b']."""
    reach = {mark: sum(mark in cell for cell in cells) for mark in _SEPARATORS}
    best = max(reach, key=reach.__getitem__)
    return best if reach[best] else None


def split_text(grid: Grid, item: str, separator: str) -> Grid:
    rows = render("sources/split_text", rows=grid.rows, item=name(item), mark=literal(separator))
    return replace(grid, rows=rows, columns=grid.columns | {item: "VARCHAR[]"})
