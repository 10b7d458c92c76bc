"""Open whatever the user points at: as order lines, or as the plain grid of a side table."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from armine_sql.engines.base import Engine
from armine_sql.errors import OptionError, SourceError
from armine_sql.options.reading import FILE_OPTIONS, SourceOptions
from armine_sql.sources import checks, tables
from armine_sql.sources.column_types import typed
from armine_sql.sources.files.kinds import file_grid
from armine_sql.sources.frames import python_grid
from armine_sql.sources.shapes.choosing import reshape
from armine_sql.sources.source import Grid, Request, Source, find_name

_DATA_SUFFIXES = (".csv", ".tsv", ".parquet", ".json", ".jsonl", ".xlsx", ".gz")


def open_source(
    engine: Engine, source: object, options: SourceOptions, keep: Sequence[str] = ()
) -> Source:
    """Call this inside `engine.workspace()`, which owns whatever had to be staged.

    `keep` names columns that other options use: they survive reshaping and give no items.
    """
    request = Request(**vars(options), keep=tuple(keep))
    if isinstance(source, os.PathLike) and request.query is not None:
        return _queried_file(engine, Path(source), request.query, request)
    with _raw_grid(engine, source, request) as grid:
        lines = grid if isinstance(grid, Source) else reshape(grid, request)
    return checks.with_lookalikes_noted(lines) if isinstance(source, Path) else lines


def open_grid(engine: Engine, source: object, options: SourceOptions, keys: Sequence[str]) -> Grid:
    """Any table, file or frame as it stands. In a file, `keys` and links are typed as items are."""
    request = Request(**vars(options))
    with _raw_grid(engine, source, request) as grid:
        if grid.raw_sample is None:
            return grid
        exact = [column for column in grid.columns if request.links or find_name(column, keys)]
        return typed(grid, grid.raw_sample, request, exact)


def table_or_file(engine: Engine, source: object) -> object:
    """A name is a table's if there is one. Else it is a path, if it exists or looks like one."""
    if not isinstance(source, str) or source in engine.objects():
        return source
    is_path = {"/", os.sep, "*"} & set(source) or os.path.exists(source)  # noqa: PTH110
    is_path = is_path or source.lower().endswith(_DATA_SUFFIXES)
    return Path(source) if is_path and ("/" in source or not engine.find_table(source)) else source


def _queried_file(engine: Engine, path: Path, query: str, options: Request) -> Source:
    """Options that name columns are about the query's result, and the others about the file."""
    of_file = options.format in ("asc", "arff", "baskets") and options.item is None
    reading = {key: getattr(options, key) for key in (*FILE_OPTIONS, "null", "decimal")}
    request = Request(**reading, format=options.format if of_file else None)
    file = open_grid(engine, path, request, [*options.named_columns, "tid", "item"])
    grid = tables.query_grid(engine, query, file).noting(*file.notes)
    grid = replace(grid, shape="wide" if file.shape == "wide" else None)
    return reshape(grid, replace(options, format=None) if of_file else options)


def _raw_grid(engine: Engine, source: object, options: Request) -> AbstractContextManager[Grid]:
    """A text file's rows must be staged inside this block."""
    if isinstance(source, os.PathLike):
        options.refuse("a data file", "table")
        if not tables.is_local(engine):
            raise SourceError(f"A server cannot read the file {source}. Load it into a table.")
        return file_grid(engine, Path(source), options)
    if source is None or isinstance(source, str):
        if source is not None and (options.query or options.table not in (None, source)):
            raise OptionError(f"The source is {source!r} already. Leave out table= and query=.")
        grid = tables.stored_grid(engine, options.table if source is None else source, options)
    else:
        options.refuse("a frame or list", "table", "query")
        grid = python_grid(engine, source, options.named_columns)
    options.refuse(grid.name, *FILE_OPTIONS)
    return nullcontext(grid)
