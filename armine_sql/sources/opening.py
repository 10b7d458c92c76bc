"""Open whatever the user points at, as order lines."""

from pathlib import Path

from armine_sql.engines.base import Engine
from armine_sql.engines.duck import DuckDBEngine
from armine_sql.errors import SourceError
from armine_sql.sources.options import SourceOptions
from armine_sql.sources.source import Source, find_name, listed
from armine_sql.sources.tables import described, query_grid, table_grid
from armine_sql.templates import literal, sql


def open_source(
    engine: Engine, source: object, options: SourceOptions, keep: tuple[str, ...] = ()
) -> Source:
    """Call this inside `engine.workspace()`, which owns whatever had to be staged."""
    if options.query is not None:
        grid = query_grid(engine, options.query)
    elif source is None or isinstance(source, str):
        grid = table_grid(engine, source or options.table)
    elif not isinstance(engine, DuckDBEngine):
        raise SourceError("A server mines its own tables. Give a table's name or a query.")
    elif isinstance(source, Path):
        rows = sql("(FROM {path})", path=literal(str(source)))
        grid = described(engine, source.name, rows, volatile=True)
    else:
        grid = described(engine, "the frame", engine.register("source", source), volatile=True)
    pair = list(grid.columns) if len(grid.columns) == 2 else [None, None]
    tid = options.tid or (find_name("tid", grid.columns) or pair[0],)
    item = options.item or find_name("item", grid.columns) or pair[1]
    if item is None or None in tid:
        raise SourceError(f"Give --tid and --item. The columns are {listed(grid.columns)}.")
    return Source(**vars(grid), tid=tuple(grid.column(str(t)) for t in tid), item=grid.column(item))
