"""Open the table or file of --taxonomy, as a source whose tid is the child and item the parent."""

from pathlib import Path

from armine_sql.engines.base import Engine
from armine_sql.errors import SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.sources.opening import open_source
from armine_sql.sources.source import Source, find_name, listed
from armine_sql.sources.tables import table_grid


def open_taxonomy(engine: Engine, taxonomy: str) -> Source:
    if engine.find_table(taxonomy) is None and Path(taxonomy).is_file():
        options = SourceOptions(format="long", tid=("child",), item="parent")
        return open_source(engine, Path(taxonomy), options)
    grid = table_grid(engine, taxonomy)
    child, parent = find_name("child", grid.columns), find_name("parent", grid.columns)
    if not (child and parent):
        if len(grid.columns) != 2:
            raise SourceError(
                f"The taxonomy {taxonomy} needs two columns, or columns named child and parent. "
                f"It has {listed(grid.columns)}."
            )
        first, second = grid.columns
        child, parent = (second, first) if first == parent or second == child else (first, second)
    return Source(grid.name, grid.rows, grid.columns, tid=(child,), item=parent)
