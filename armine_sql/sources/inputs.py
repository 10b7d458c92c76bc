"""All that a run reads: its order lines, and any table of items or taxonomy beside them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from armine_sql.engines.base import Builder, Engine
from armine_sql.engines.types import is_text
from armine_sql.errors import OptionError, SourceError
from armine_sql.options.declare import flag
from armine_sql.options.mining import Options
from armine_sql.options.reading import SourceOptions
from armine_sql.options.segments import may_be_sql, parse_by
from armine_sql.sources import checks, tables
from armine_sql.sources.items import ItemTable, item_table
from armine_sql.sources.opening import open_grid, open_source, table_or_file
from armine_sql.sources.source import Grid, Request, Source, excerpt, find_name, listed
from armine_sql.templates import render

_EDGE = ("child", "parent")


def open_inputs(engine: Builder, source: object, options: Options) -> tuple[Source, Source | None]:
    """A run's order lines, with the columns that its options use, and its taxonomy."""
    mining = options.mining
    if not isinstance(engine, Engine):
        return _declared_inputs(engine, options)
    catalogue = _item_grid(engine, options)
    theirs = catalogue.columns if catalogue else ()
    keep = [column for column in mining.columns if not find_name(column, theirs)]
    lines = open_source(engine, source, options.source, keep)
    items = item_table(catalogue, mining.item_key or lines.item) if catalogue else None
    lines = _with_segment(items.joined_to(lines) if items else lines, mining.by)
    checks.check_filter(lines, mining.filter)
    if mining.value:
        checks.check_amount(lines, mining.value)
    if items:
        lines = items.with_strangers_noted(lines, mining.filter)
    hierarchy = _hierarchy(engine, options, items)
    if hierarchy and mining.levels and is_text(lines.columns[lines.item]):
        for (group,) in lines.fetch("sources/items#sold_group", levels=hierarchy.rows):
            raise SourceError(f"{excerpt(group)} is both an item and a group. Rename one of them.")
    return lines, hierarchy


def open_hierarchy(engine: Engine, options: Options, item: str) -> Source | None:
    """A run's taxonomy by itself, with a tid for the child. `item` is the run's item column."""
    catalogue = _item_grid(engine, options) if options.mining.levels else None
    items = item_table(catalogue, options.mining.item_key or item) if catalogue else None
    return _hierarchy(engine, options, items)


def _declared_inputs(script: Builder, options: Options) -> tuple[Source, Source | None]:
    mining = options.mining
    if mining.items is not None:
        raise OptionError("A script cannot see the columns of --items. Join that table in --query.")
    edges = SourceOptions(table=mining.taxonomy, tid=_EDGE[:1], item=_EDGE[1])
    hierarchy = tables.declared_source(script, edges, ()) if mining.taxonomy else None
    keep = [column for column in mining.columns if column != mining.by or not may_be_sql(column)]
    return _with_segment(tables.declared_source(script, options.source, keep), mining.by), hierarchy


def _with_segment(lines: Source, by: str | None) -> Source:
    """If --by is an expression, the lines get a column for it."""
    if not by or find_name(by, lines.columns) or not may_be_sql(by):
        return lines
    expression, column = parse_by(by)
    if find_name(column, lines.columns):
        raise OptionError(f"{lines.name} has a column {column}. End --by in AS and another name.")
    value = lines.engine.verbatim(expression)
    kind = checks.type_of(lines, "--by", expression) if isinstance(lines.engine, Engine) else None
    rows = render("sources/checks#computed", grid=lines, value=value, column=column)
    columns = lines.columns | {column: kind or tables.UNKNOWN}
    return replace(lines, rows=rows, columns=columns, aliases={by: column}, volatile=True)


def _item_grid(engine: Engine, options: Options) -> Grid | None:
    mining = options.mining
    if mining.items is None:
        options.source.refuse("a run with no --items", "items_options")
        return None
    key = mining.item_key or options.source.item or "item"
    own = Request(**vars(options.source.for_side("items")), keep=(key, *mining.level_names))
    place = table_or_file(engine, mining.items)
    keys = [*own.keep, *mining.columns]
    return _side_grid(engine, "items", place, own, options.source, keys)


def _hierarchy(engine: Engine, options: Options, items: ItemTable | None) -> Source | None:
    taxonomy = options.mining.taxonomy
    if not taxonomy:
        options.source.refuse("a run with no --taxonomy", "taxonomy_options")
        levels = options.mining.level_names
        return items.levels(levels) if items and levels else None
    own = Request(**vars(options.source.for_side("taxonomy")), links=_EDGE)
    place = table_or_file(engine, taxonomy)
    grid = _side_grid(engine, "taxonomy", place, own, options.source, _EDGE)
    child, parent = (find_name(name, grid.columns) for name in _EDGE)
    others = [column for column in grid.columns if column not in (child, parent)]
    if not (child and parent) and len(grid.columns) != len(_EDGE):
        raise SourceError(
            f"The taxonomy {taxonomy} needs two columns, or columns named child and parent. "
            f"It has {listed(grid.columns)}. For a column a level, give --items and --levels."
        )
    return grid.as_source([child or others[0]], parent or others[-1])


def _side_grid(
    engine: Engine, side: str, place: object, own: Request, run: SourceOptions, keys: Sequence[str]
) -> Grid:
    """A file is read on its `own` terms if it can be, and else as the run's source was saved."""
    shared = {key: getattr(own, key) or getattr(run, key) for key in ("encoding", "delimiter")}
    if isinstance(place, Path) and replace(own, **shared) != own:
        with suppress(SourceError):
            return open_grid(engine, place, own, keys)
        own = replace(own, **shared)
    try:
        return open_grid(engine, place, own, keys)
    except SourceError as error:
        if " --" not in error.args[0]:
            raise
        hint = f"For the {side}, such options go inside {flag(f'{side}_options')} '...'."
        raise SourceError(f"{error.args[0]} {hint}") from None
