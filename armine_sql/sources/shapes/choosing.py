"""Decide the shape of a table, and turn it into order lines."""

from collections.abc import Sequence
from dataclasses import replace

from armine_sql.engines.base import Engine, Table
from armine_sql.engines.types import element_type, is_list, is_nested, is_text
from armine_sql.errors import SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.sources import evidence
from armine_sql.sources.column_types import typed
from armine_sql.sources.shapes import lists, roles
from armine_sql.sources.shapes.onehot import looks_one_hot, onehot_source
from armine_sql.sources.shapes.roles import Roles
from armine_sql.sources.shapes.wide import wide_source
from armine_sql.sources.source import Grid, Sample, Source, find_name
from armine_sql.sources.tables import is_local
from armine_sql.templates import render

_SAMPLE_CELLS = 200_000


def reshape(engine: Engine, grid: Grid, options: SourceOptions, keep: Sequence[str]) -> Source:
    """Order lines in a table pass through untouched."""
    # In ARFF any shape may be written, and in the other such files there is just one.
    is_open = grid.shape == "wide" and (options.item or options.format not in (None, "arff"))
    if grid.shape and not is_open:
        options = replace(options, format=grid.shape)
    if options.format in ("asc", "arff"):
        raise SourceError(f"--format {options.format} is a kind of text file. {grid.name} is not.")
    grid = _with_records_spread(engine, grid, options)
    if options.null and grid.raw_sample is None and options.format != "onehot":
        grid = replace(grid, rows=render("sources/lists#nulled", grid=grid, nulls=options.null))
    claimed = roles.claimed_roles(grid, options, keep)
    shape = options.format or ("wide" if options.bins else None)
    if shape is None and claimed.item is None and _is_one_hot(engine, grid, options, claimed):
        shape = "onehot"
    if shape not in ("onehot", "wide"):
        return _lines(engine, grid, options, claimed)
    if not is_local(engine):
        raise SourceError(f"A {shape} table cannot be reshaped on a server. Unpivot it in --query.")
    if not grid.named:
        raise SourceError(
            f"The first row of {grid.name} looks like data, and items are named after columns. "
            "Give their names with --columns, or --header if that row holds them, or --no-header "
            "for column1, column2 and so on."
        )
    read = onehot_source if shape == "onehot" else wide_source
    return read(engine, grid, _sample(engine, grid, options), options, claimed)


def _is_one_hot(engine: Engine, grid: Grid, options: SourceOptions, claimed: Roles) -> bool:
    """Rows are looked at only where names and types leave the shape open."""
    named, free = roles.by_name(grid, claimed), claimed.free(grid.columns)
    has_lists = any(map(is_nested, grid.columns.values()))
    if (named.tid and named.item) or has_lists or len(free) < 2 or not is_local(engine):
        return False
    if len(free) == 2 and not claimed.tid and {grid.columns[c] for c in free} != {"BOOLEAN"}:
        # Two columns of a stored table are order lines; those of a file or frame may be items.
        is_stored = not (grid.volatile or isinstance(grid.rows, Table))
        if is_stored or evidence.names_id(free[0]):
            return False
    return looks_one_hot(grid, _sample(engine, grid, options), claimed)


def _lines(engine: Engine, grid: Grid, options: SourceOptions, claimed: Roles) -> Source:
    """A table with an item column, which may hold lists."""
    named = roles.by_name(grid, claimed)
    if options.format == "baskets" and named.item is None and is_local(engine):
        grid, item = _find_lists(engine, grid, options, named)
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
        if found.tid != named.tid and (
            options.null or not lists.names_each_row(engine, grid, found.tid[0])
        ):
            found = replace(found, tid=())
        return _baskets(engine, grid, options, found, item)
    if not found.tid:
        raise roles.keys_missing(grid, found)
    if grid.raw_sample is not None:
        if options.format is None:
            roles.refuse_lists_as_items(grid, grid.raw_sample, found)
        if options.format is None and not (named.tid or named.item):
            roles.refuse_doubtful_pair(grid, grid.raw_sample, found)
        grid = typed(engine, grid, grid.raw_sample, options, [item], found.keys)
    if found != named:
        key = " and ".join(found.tid)
        grid = grid.noting(f"Read as order lines: {key} is the basket, {item} the item.")
    return grid.as_source(found.tid, item)


def _find_lists(
    engine: Engine, grid: Grid, options: SourceOptions, named: Roles
) -> tuple[Grid, str]:
    """Baskets with no list column are typed into the last column, or padded across them all."""
    *others, last = columns = roles.item_columns(grid, named)
    cells = _sample(engine, grid, options)[last] if len(others) == 1 else ()
    if not others or evidence.separators(cells, roles.LIST_SEPARATORS):
        return grid, last
    return lists.gathered(engine, grid, columns)


def _baskets(engine: Engine, grid: Grid, options: SourceOptions, found: Roles, item: str) -> Source:
    keyed = f"; {' and '.join(found.tid)} names the basket" if found.tid else ", a basket a row"
    grid = grid.noting(f"Read as lists of items{keyed}.")
    if is_list(grid.columns[item]):
        if not is_local(engine):
            return lists.server_list_source(engine, grid, found.tid, item)
        return lists.list_source(grid, found.tid, item)
    if not is_text(grid.columns[item]) or not is_local(engine):
        raise SourceError(f"{item} holds no lists. Leave out --format baskets, or change --item.")
    cells = _sample(engine, grid, options)[item]
    mark = options.list_separator or lists.list_separator(item, cells)
    rows = render("sources/lists#split", rows=grid.rows, item=item, mark=mark)
    source = lists.list_source(replace(grid, rows=rows), found.tid, item)
    parts = [part.strip(" []{}()'\"") for cell in cells for part in cell.split(mark)]
    sample = {**(grid.raw_sample or {}), item: parts}
    return typed(engine, source, sample, options, [item], found.keys).as_source(source.tid, item)


def _with_records_spread(engine: Engine, grid: Grid, options: SourceOptions) -> Grid:
    """Unfold a lone list of records, such as an order's lines, unless the item is in sight."""
    while is_local(engine) and options.format in (None, "long", "baskets"):
        kinds = grid.columns.items()
        records = [c for c, kind in kinds if kind.startswith("STRUCT") and kind.endswith(")[]")]
        item = find_name(options.item or "item", grid.columns)
        if len(records) != 1 or item not in (None, records[0]):
            break
        match [column for column in grid.columns if column not in records]:
            case [key] if not (options.tid or find_name("tid", [key])):
                if not lists.names_each_row(engine, grid, key):
                    raise SourceError(f"Rows share a {key}. Say what names a basket with --tid.")
        grid = lists.with_records_spread(engine, grid, records[0])
    return grid


def _sample(engine: Engine, grid: Grid, options: SourceOptions) -> Sample:
    sample = grid.raw_sample
    if sample is None:
        count = max(evidence.FEWEST_ROWS, _SAMPLE_CELLS // len(grid.columns))
        select = render(
            "sources/checks#sample", rows=grid.rows, count=min(count, evidence.SAMPLE_ROWS)
        )
        rows = [[(cell or "").strip() for cell in row] for row in engine.fetch(select)]
        sample = {column: evidence.column_of(rows, n) for n, column in enumerate(grid.columns)}
    return {c: ["" if x in options.null else x for x in cells] for c, cells in sample.items()}
