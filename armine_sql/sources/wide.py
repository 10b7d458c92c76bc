"""Wide tables, such as a census: a row is a basket, and each cell an item `column=value`."""

from collections.abc import Sequence

from armine_sql.engines.base import Engine
from armine_sql.errors import OptionError, SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.sources import evidence
from armine_sql.sources.bins import EVERY_NUMBER, Binning, find_ranges, number_in, parse_bins
from armine_sql.sources.lists import item_columns, list_source, with_column
from armine_sql.sources.source import Grid, Roles, Sample, Source, excerpt, listed
from armine_sql.sources.spellings import NUMBERS, is_numeric, not_numbers
from armine_sql.sources.values import typed
from armine_sql.templates import Sql, commas, literal, name, render, sql

_MANY_VALUES = 20


def wide_source(
    engine: Engine, grid: Grid, sample: Sample, options: SourceOptions, roles: Roles
) -> Source:
    columns = item_columns(grid, roles)
    binnings = _binnings(grid, columns, sample, options)
    categories = [column for column in columns if column not in binnings]
    texts = grid.raw_sample or [column for column in binnings if grid.columns[column] == "VARCHAR"]
    if texts:
        grid = typed(engine, grid, {c: sample[c] for c in texts}, options, roles, categories)
    values = {column: _category(column, grid.columns[column]) for column in categories}
    notes = [f"Read as a wide table: {len(columns):,} columns gave items, as column=value."]
    for column, binning in binnings.items():
        if not is_numeric(grid.columns[column]):
            raise _cannot_cut(engine, grid, column)
        number = number_in(column, grid.columns[column])
        ranges = find_ranges(engine, grid.rows, number, binning)
        values[column] = ranges.label_of(number)
        notes.append(f"Cut {column} into {ranges}.")
    grid, item = with_column(grid, "item", _items(grid, values), "VARCHAR[]")
    return list_source(grid.noting(*notes, *_advice(categories, sample)), roles, item)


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


def _cannot_cut(engine: Engine, grid: Grid, column: str) -> SourceError:
    text = sql("{column}::VARCHAR", column=name(column))
    numbers = commas(way.value(text) for way in NUMBERS)
    select = render("sources/not_a_number", text=text, numbers=numbers, rows=grid.rows)
    [(odd, example)] = engine.fetch(select)
    if odd is not None:
        cause = f"{excerpt(odd)} is no number. Mend it, or call it missing with --null"
    elif example is None:
        cause = "it has no values. Leave it out with --ignore"
    else:
        cause = f"the decimal mark in numbers such as {excerpt(example)} is unclear. Give --decimal"
    return SourceError(f"--bins cannot cut {column}: {cause}.")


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
