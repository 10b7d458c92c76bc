"""Decide the shape of a table, and turn it into order lines."""

from dataclasses import replace

from armine_sql.engines.base import Table
from armine_sql.engines.types import element_type, is_list, is_nested
from armine_sql.errors import SourceError
from armine_sql.sources import evidence
from armine_sql.sources.column_types import typed
from armine_sql.sources.shapes import lists, roles
from armine_sql.sources.shapes.onehot import looks_one_hot, onehot_source
from armine_sql.sources.shapes.roles import Roles
from armine_sql.sources.shapes.wide import wide_source
from armine_sql.sources.source import Grid, Request, Source
from armine_sql.sources.tables import is_local


def reshape(grid: Grid, options: Request) -> Source:
    """Order lines in a table pass through untouched."""
    # In ARFF any shape may be written, and in the other such files there is just one.
    is_open = grid.shape == "wide" and (options.item or options.format not in (None, "arff"))
    if grid.shape and not is_open:
        options = replace(options, format=grid.shape)
    if options.format in ("asc", "arff"):
        raise SourceError(f"--format {options.format} is a kind of text file. {grid.name} is not.")
    if is_local(grid.engine) and options.format in (None, "long", "baskets"):
        grid = lists.with_records_spread(grid, options)
    if options.null and grid.raw_sample is None and options.format != "onehot":
        grid = grid.through("sources/lists#nulled", nulls=options.null)
    claimed = roles.claimed_roles(grid, options)
    shape = options.format or ("wide" if options.bins else None)
    if shape is None and claimed.item is None and _is_one_hot(grid, options, claimed):
        shape = "onehot"
    if shape not in ("onehot", "wide"):
        return _lines(grid, options, claimed)
    if not is_local(grid.engine):
        raise SourceError(f"A {shape} table cannot be reshaped on a server. Unpivot it in --query.")
    if not grid.named:
        raise SourceError(
            f"The first row of {grid.name} looks like data, and items are named after columns. "
            "Give their names with --columns, or --header if that row holds them, or --no-header "
            "for column1, column2 and so on."
        )
    read = onehot_source if shape == "onehot" else wide_source
    return read(grid, grid.sample(options.null), options, claimed)


def _is_one_hot(grid: Grid, options: Request, claimed: Roles) -> bool:
    """Rows are looked at only where names and types leave the shape open."""
    named, free = roles.by_name(grid, claimed), claimed.free(grid.columns)
    has_lists = any(map(is_nested, grid.columns.values()))
    if (named.tid and named.item) or has_lists or len(free) < 2 or not is_local(grid.engine):
        return False
    if len(free) == 2 and not claimed.tid and {grid.columns[c] for c in free} != {"BOOLEAN"}:
        # Two columns of a stored table are order lines; those of a file or frame may be items.
        is_stored = not (grid.volatile or isinstance(grid.rows, Table))
        if is_stored or evidence.names_id(free[0]):
            return False
    return looks_one_hot(grid, grid.sample(options.null), claimed)


def _lines(grid: Grid, options: Request, claimed: Roles) -> Source:
    """A table with an item column, which may hold lists."""
    named = roles.by_name(grid, claimed)
    if options.format == "baskets" and named.item is None and is_local(grid.engine):
        grid, item = lists.find_lists(grid, options, named)
        named = replace(named, item=item)
    found = named if named.tid and named.item else roles.by_position(grid, named)
    if found.item is None:
        is_settled = options.format or claimed.tid
        raise roles.keys_missing(grid, found) if is_settled else roles.shape_unclear(grid)
    if any(is_list(grid.columns[column]) for column in found.tid):
        raise SourceError(f"A list cannot name a basket in {grid.name}. Give --tid and --item.")
    item, kind = found.item, grid.columns[found.item]
    if is_nested(element_type(kind) or kind):
        raise SourceError(
            f"The items in {item} of {grid.name} would be of type {element_type(kind) or kind}. "
            "Name a column of plain values with --item."
        )
    if options.format == "baskets" or is_list(kind):
        # A column that nobody named may label the rows, but must not merge any.
        if found.tid != named.tid and (options.null or not grid.is_keyed_by(found.tid[0])):
            found = replace(found, tid=())
        return lists.baskets_source(grid, options, found, item)
    if not found.tid:
        raise roles.keys_missing(grid, found)
    if grid.raw_sample is not None:
        if options.format is None:
            by_place = not (named.tid or named.item)
            roles.refuse_other_readings(grid, grid.raw_sample, found, by_place=by_place)
        grid = typed(grid, grid.raw_sample, options, [item], found.keys)
    if found != named:
        key = " and ".join(found.tid)
        grid = grid.noting(f"Read as order lines: {key} is the basket, {item} the item.")
    return grid.as_source(found.tid, item)
