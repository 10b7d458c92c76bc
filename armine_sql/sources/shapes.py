"""Decide the shape of a table, and turn it into order lines."""

from collections.abc import Sequence
from dataclasses import replace

from armine_sql.engines.base import Engine, Table
from armine_sql.errors import SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.sources import evidence, keys, lists
from armine_sql.sources.onehot import looks_one_hot, onehot_source
from armine_sql.sources.records import SAMPLE_CELLS, SAMPLE_ROWS
from armine_sql.sources.source import Grid, Roles, Sample, Source, find_name
from armine_sql.sources.values import typed
from armine_sql.sources.wide import wide_source
from armine_sql.templates import commas, literal, name, sql


def reshape(
    engine: Engine, grid: Grid, options: SourceOptions, keep: Sequence[str], named: bool = True
) -> Source:
    """Order lines in a table pass through untouched. `named` is false for made-up names."""
    if options.format in ("asc", "arff"):
        raise SourceError(
            f"--format {options.format} is a kind of text file, and {grid.name} is not."
        )
    grid = _without_marks(_with_records_spread(engine, grid, options), options)
    roles = keys.claimed_roles(grid, options, keep)
    shape = options.format or ("wide" if options.bins else None)
    if shape is None and roles.item is None and _is_one_hot(engine, grid, options, roles):
        shape = "onehot"
    if shape not in ("onehot", "wide"):
        return _lines(engine, grid, options, roles)
    if not _is_duckdb(engine):
        raise SourceError(f"A {shape} table cannot be reshaped on a server. Unpivot it in --query.")
    if not named:
        raise SourceError(
            f"The first row of {grid.name} looks like data, and items are named after columns. "
            "Give their names with --columns, or --header if that row holds them, or --no-header "
            "for column1, column2 and so on."
        )
    read = onehot_source if shape == "onehot" else wide_source
    return read(engine, grid, _sample(engine, grid, options), options, roles)


def _is_one_hot(engine: Engine, grid: Grid, options: SourceOptions, roles: Roles) -> bool:
    """Rows are looked at only where names and types leave the shape open."""
    named = keys.by_name(grid, roles)
    if (named.tid and named.item) or not _is_duckdb(engine):
        return False
    if any(map(lists.is_nested, grid.columns.values())):
        return False
    free = roles.free(grid.columns)
    is_pair = len(free) <= 2 and {grid.columns[column] for column in free} != {"BOOLEAN"}
    if len(free) < 2 or (is_pair and not roles.tid and not _may_look_at_pair(grid, free[0])):
        return False
    return looks_one_hot(grid, _sample(engine, grid, options), roles)


def _may_look_at_pair(grid: Grid, first: str) -> bool:
    """Two columns of a stored table are order lines; those of a file or frame may be items."""
    return (grid.volatile or isinstance(grid.rows, Table)) and not evidence.names_id(first)


def _lines(engine: Engine, grid: Grid, options: SourceOptions, claimed: Roles) -> Source:
    """A table with an item column, which may hold lists."""
    named = keys.by_name(grid, claimed)
    if options.format == "baskets" and named.item is None and _is_duckdb(engine):
        grid, named = _find_baskets(engine, grid, options, named)
    roles = keys.by_position(grid, named)
    if roles.item is None:
        settled = options.format or claimed.tid
        raise keys.keys_missing(grid, roles) if settled else keys.shape_unclear(grid)
    if any(lists.element_type(grid.columns[column]) for column in roles.tid):
        raise SourceError(f"A list cannot name a basket in {grid.name}. Give --tid and --item.")
    if options.format == "baskets" or lists.element_type(grid.columns[roles.item]):
        return _baskets(engine, grid, options, roles, roles.item)
    if not roles.tid:
        raise keys.keys_missing(grid, roles)
    _refuse_nested(grid, roles.item, grid.columns[roles.item])
    if grid.raw_sample is not None:
        if options.format is None:
            keys.refuse_lists_as_items(grid, grid.raw_sample, roles)
        if options.format is None and not (named.tid or named.item):
            keys.refuse_doubtful_pair(grid, grid.raw_sample, roles)
        grid = typed(engine, grid, grid.raw_sample, options, roles)
    if roles != named:
        key = " and ".join(roles.tid)
        grid = grid.noting(f"Read as order lines: {key} is the basket, {roles.item} the item.")
    return grid.as_source(roles.tid, str(roles.item))


def _find_baskets(
    engine: Engine, grid: Grid, options: SourceOptions, roles: Roles
) -> tuple[Grid, Roles]:
    """Baskets with no list column are typed into the last column, or padded across them all."""
    *others, last = columns = lists.item_columns(grid, roles)
    is_typed = len(others) == 1 and lists.list_separator(_sample(engine, grid, options)[last])
    if not others or is_typed:
        return grid, replace(roles, item=last)
    grid, item = lists.gathered(engine, grid, columns)
    return grid, replace(roles, item=item)


def _baskets(engine: Engine, grid: Grid, options: SourceOptions, roles: Roles, item: str) -> Source:
    element = lists.element_type(grid.columns[item])
    keyed = f"; {' and '.join(roles.tid)} names the basket" if roles.tid else ", a basket a row"
    grid = grid.noting(f"Read as lists of items{keyed}.")
    if element:
        _refuse_nested(grid, item, element)
        if not _is_duckdb(engine):
            return lists.server_list_source(engine, grid, roles, item)
        return lists.list_source(grid, roles, item)
    if grid.columns[item] != "VARCHAR" or not _is_duckdb(engine):
        raise SourceError(
            f"{item} holds no lists. Leave out --format baskets, or name another --item."
        )
    cells = _sample(engine, grid, options)[item]
    separator = lists.list_separator(cells) or (" " if evidence.all_numbers(cells) else ",")
    source = lists.list_source(lists.split_text(grid, item, separator), roles, item)
    parts = [part.strip(" []'\"") for cell in cells for part in cell.split(separator)]
    sample = {**(grid.raw_sample or {}), item: parts}
    return typed(engine, source, sample, options, roles).as_source(source.tid, item)


def _refuse_nested(grid: Grid, item: str, item_type: str) -> None:
    if lists.is_nested(item_type):
        raise SourceError(
            f"The items in {item} of {grid.name} would be of type {item_type}. "
            "Name a column of plain values with --item."
        )


def _with_records_spread(engine: Engine, grid: Grid, options: SourceOptions) -> Grid:
    """Unfold a lone list of records, such as an order's lines, unless the item is in sight."""
    while _is_duckdb(engine) and options.format in (None, "long", "baskets"):
        elements = {c: lists.element_type(kind) or "" for c, kind in grid.columns.items()}
        records = [
            c for c, kind in elements.items() if kind.startswith("STRUCT") and kind[-1] == ")"
        ]
        item = find_name(options.item or "item", grid.columns)
        if len(records) != 1 or item not in (None, records[0]):
            break
        grid = lists.with_records_spread(engine, grid, records[0])
    return grid


def _without_marks(grid: Grid, options: SourceOptions) -> Grid:
    """Apply --null to a table. In a text file that is part of typing its columns."""
    if not options.null or grid.raw_sample is not None or options.format == "onehot":
        return grid
    marks = commas(map(literal, options.null))
    cleared = []
    for column, column_type in grid.columns.items():
        element = lists.element_type(column_type)
        value = sql(
            "CASE WHEN CAST({x} AS VARCHAR) NOT IN ({marks}) THEN {x} END",
            x=sql("element") if element else name(column),
            marks=marks,
        )
        if element:
            value = sql("list_transform({c}, lambda element: {value})", c=name(column), value=value)
        cleared.append(sql("{value} AS {column}", value=value, column=name(column)))
    rows = sql("(SELECT {cleared} FROM {rows} AS marked)", cleared=commas(cleared), rows=grid.rows)
    return replace(grid, rows=rows)


def _sample(engine: Engine, grid: Grid, options: SourceOptions) -> Sample:
    sample = grid.raw_sample or _first_rows(engine, grid)
    return {c: ["" if x in options.null else x for x in cells] for c, cells in sample.items()}


def _first_rows(engine: Engine, grid: Grid) -> Sample:
    count = max(20, min(SAMPLE_ROWS, SAMPLE_CELLS // len(grid.columns)))
    select = sql(
        "SELECT COLUMNS(*)::VARCHAR FROM (FROM {rows} LIMIT {count})", rows=grid.rows, count=count
    )
    rows = [[(cell or "").strip() for cell in row] for row in engine.fetch(select)]
    return {column: evidence.column_of(rows, n) for n, column in enumerate(grid.columns)}


def _is_duckdb(engine: Engine) -> bool:
    return engine.dialect == "duckdb"
