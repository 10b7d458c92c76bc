"""Open whatever the user points at, as order lines."""

import os
from pathlib import Path

from armine_sql.engines.base import Engine
from armine_sql.engines.duck import DuckDBEngine
from armine_sql.errors import OptionError
from armine_sql.options.mining import Options
from armine_sql.options.reading import FILE_OPTIONS, SourceOptions
from armine_sql.sources.containers import open_file
from armine_sql.sources.declared import declared_source
from armine_sql.sources.frames import python_grid
from armine_sql.sources.shapes import reshape
from armine_sql.sources.source import Grid, Source
from armine_sql.sources.tables import described, query_grid, table_grid


def open_inputs(engine: Engine, source: object, options: Options) -> tuple[Source, Source | None]:
    """A run's order lines, with the columns that its options use, and its taxonomy."""
    from armine_sql.sources.taxonomy import open_taxonomy

    mining = options.mining
    keep = tuple(filter(None, (mining.by, mining.label, mining.across)))
    lines = open_source(engine, source, options.source, keep)
    return lines, open_taxonomy(engine, mining.taxonomy) if mining.taxonomy else None


def open_source(
    engine: Engine, source: object, options: SourceOptions, keep: tuple[str, ...] = ()
) -> Source:
    """Call this inside `engine.workspace()`, which owns whatever had to be staged.

    `keep` names columns that other options use: they survive reshaping and give no items.
    """
    if not engine.executes:
        return declared_source(engine, options, keep)
    if source is None or isinstance(source, str):
        grid = _stored(engine, source, options)
    elif not isinstance(engine, DuckDBEngine):
        options.refuse("a frame or list", "table", "query")
        grid = described(engine, "the frame", engine.register("source", source), volatile=True)
    elif isinstance(source, os.PathLike):
        options.refuse("a data file", "table", "query")
        return open_file(engine, Path(source), options, keep)
    else:
        options.refuse("a frame or list", "table", "query")
        grid = python_grid(engine, source, options.named_columns(keep))
    options.refuse(grid.name, *FILE_OPTIONS)
    return reshape(engine, grid, options, keep)


def _stored(engine: Engine, table: str | None, options: SourceOptions) -> Grid:
    if table is not None and (options.query is not None or options.table not in (None, table)):
        raise OptionError(f"The source is {table!r} already. Leave out table= and query=.")
    if options.query is not None:
        return query_grid(engine, options.query)
    return table_grid(engine, options.table if table is None else table)
