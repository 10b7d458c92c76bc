"""Wide tables, such as a census: a row is a basket, and each cell an item `column=value`."""

from collections.abc import Sequence

from armine_sql.engines.base import Engine
from armine_sql.engines.types import is_numeric
from armine_sql.errors import OptionError, SourceError
from armine_sql.options.bins import EVERY_NUMBER, Binning, parse_bins
from armine_sql.options.reading import SourceOptions
from armine_sql.sources import evidence
from armine_sql.sources.column_types import typed, why_not_numbers
from armine_sql.sources.shapes.lists import list_source, with_column
from armine_sql.sources.shapes.ranges import find_ranges
from armine_sql.sources.shapes.roles import Roles, item_columns
from armine_sql.sources.source import Grid, Sample, Source, listed
from armine_sql.sources.spellings import not_numbers
from armine_sql.templates import render

_MANY_VALUES = 20


def wide_source(
    engine: Engine, grid: Grid, sample: Sample, options: SourceOptions, roles: Roles
) -> Source:
    columns = item_columns(grid, roles)
    binnings = _binnings(grid, columns, sample, options)
    categories = [column for column in columns if column not in binnings]
    texts = grid.raw_sample or [column for column in binnings if grid.columns[column] == "VARCHAR"]
    if texts:
        grid = typed(engine, grid, {c: sample[c] for c in texts}, options, categories, roles.keys)
    note = f"Read as a wide table: {len(columns):,} columns gave items, as column=value."
    grid = grid.noting(note)
    ranges = {}
    for column, binning in binnings.items():
        if not is_numeric(grid.columns[column]):
            _, cause = why_not_numbers(engine, grid, column)
            raise SourceError(f"--bins cannot cut {column}: {cause}.")
        ranges[column] = find_ranges(engine, grid, column, binning)
        grid = grid.noting(f"Cut {column} into {ranges[column]}.")
    items = render("sources/wide#items", grid=grid, columns=columns, ranges=ranges)
    grid, item = with_column(grid, "item", items, "VARCHAR[]")
    return list_source(grid.noting(*_advice(categories, sample)), roles.tid, item)


def _binnings(
    grid: Grid, columns: Sequence[str], sample: Sample, options: SourceOptions
) -> dict[str, Binning]:
    named = {}
    for binning in map(parse_bins, options.bins):
        column = binning.column if binning.column == EVERY_NUMBER else grid.column(binning.column)
        if column in named:
            raise OptionError(f"--bins cuts {column} twice. Give it one set of ranges.")
        if column not in (*columns, EVERY_NUMBER):
            raise SourceError(f"--bins cuts {column}, which another option keeps out of the items.")
        named[column] = binning
    if EVERY_NUMBER in named:
        numeric = (column for column in columns if _holds_numbers(grid, column, sample))
        named = dict.fromkeys(numeric, named[EVERY_NUMBER]) | named
    return {column: named[column] for column in columns if column in named}


def _holds_numbers(grid: Grid, column: str, sample: Sample) -> bool:
    """In a file, most cells are enough: the others should be reported, not made into items."""
    if grid.raw_sample is None:
        return is_numeric(grid.columns[column])
    cells = [cell for cell in sample[column] if cell]
    return len(not_numbers(cells)) * 2 < len(cells)


def _advice(categories: Sequence[str], sample: Sample) -> list[str]:
    varied = [
        column
        for column in categories
        if len(set(sample[column])) > _MANY_VALUES and evidence.all_numbers(sample[column])
    ]
    note = f"Each number in {listed(varied)} is an item of its own; see --bins and --ignore."
    return [note] if varied else []
