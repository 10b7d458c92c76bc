"""Wide tables, such as a census: a row is a basket, and each cell an item `column=value`."""

from collections.abc import Sequence

from armine_sql.engines.base import Engine
from armine_sql.errors import OptionError, SourceError
from armine_sql.sources import evidence
from armine_sql.sources.bins import EVERY_NUMBER, Binning, find_ranges, number_in, parse_bins
from armine_sql.sources.lists import item_columns, list_source, with_column
from armine_sql.sources.options import SourceOptions
from armine_sql.sources.source import Grid, Roles, Sample, Source, listed
from armine_sql.sources.values import is_numeric, mostly_numbers, typed, why_not_numbers
from armine_sql.templates import Sql, commas, literal, name, sql

_MANY_VALUES = 20


def wide_source(
    engine: Engine, grid: Grid, sample: Sample, options: SourceOptions, roles: Roles
) -> Source:
    columns = item_columns(grid, roles)
    binnings = _binnings(grid, columns, options)
    for_others = binnings.pop(EVERY_NUMBER, None)
    cut = [c for c in columns if c in binnings or (for_others and _numeric(grid, c, sample))]
    categories = [column for column in columns if column not in cut]
    to_type = grid.columns if grid.raw_sample is not None else _text_among(grid, cut)
    if to_type:
        grid = typed(engine, grid, {c: sample[c] for c in to_type}, options, roles, categories)
    values = {column: _category(column, grid.columns[column]) for column in columns}
    notes = [f"Read as a wide table: {len(columns):,} columns gave items, as column=value."]
    for column in cut:
        if not is_numeric(grid.columns[column]):
            raise why_not_numbers(engine, grid, column)
        number = number_in(column, grid.columns[column])
        binning = binnings.get(column, for_others)
        assert binning is not None
        ranges = find_ranges(engine, grid.rows, number, binning)
        values[column] = ranges.label_of(number)
        notes.append(f"Cut {column} into {ranges}.")
    grid, item = with_column(grid, "item", _items(grid, values), "VARCHAR[]")
    return list_source(grid.noting(*notes, *_advice(categories, sample)), roles, item)


def _binnings(grid: Grid, columns: Sequence[str], options: SourceOptions) -> dict[str, Binning]:
    binnings = {}
    for binning in map(parse_bins, options.bins):
        column = binning.column if binning.column == EVERY_NUMBER else grid.column(binning.column)
        if column in binnings:
            raise OptionError(f"--bins cuts {column} twice. Give it one set of ranges.")
        if column not in (*columns, EVERY_NUMBER):
            raise SourceError(f"--bins cuts {column}, which another option keeps out of the items.")
        binnings[column] = binning
    return binnings


def _numeric(grid: Grid, column: str, sample: Sample) -> bool:
    if grid.raw_sample is None:
        return is_numeric(grid.columns[column])
    return mostly_numbers(set(sample[column]) - {""})


def _text_among(grid: Grid, columns: Sequence[str]) -> list[str]:
    return [column for column in columns if grid.columns[column] == "VARCHAR"]


def _category(column: str, column_type: str) -> Sql:
    """A frame holds whole numbers as floats once one is missing, and 2.0 should read 2."""
    if column_type in ("FLOAT", "DOUBLE"):
        return sql(r"regexp_replace(nullif({c}, 'nan')::VARCHAR, '\.0$', '')", c=name(column))
    return sql("nullif({c}::VARCHAR, '')", c=name(column))


def _items(grid: Grid, values: dict[str, Sql]) -> Sql:
    items = commas(
        sql("{prefix} || {value}", prefix=literal(f"{grid.heading(column)}="), value=value)
        for column, value in values.items()
    )
    return sql("list_filter([{items}], lambda item: item IS NOT NULL)", items=items)


def _advice(categories: Sequence[str], sample: Sample) -> list[str]:
    varied = [
        column
        for column in categories
        if len(set(sample[column])) > _MANY_VALUES and evidence.all_numbers(sample[column])
    ]
    note = f"Each number in {listed(varied)} is an item of its own; see --bins and --ignore."
    return [note] if varied else []
