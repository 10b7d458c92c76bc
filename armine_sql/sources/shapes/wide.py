"""Wide tables, such as a census: a row is a basket, and each cell an item `column=value`."""

import math
from collections.abc import Sequence
from itertools import pairwise

from armine_sql.engines.types import is_numeric
from armine_sql.errors import OptionError, SourceError
from armine_sql.options.bins import EVERY_NUMBER, Binning, parse_bins
from armine_sql.sources import evidence
from armine_sql.sources.column_types import typed, why_not_numbers
from armine_sql.sources.shapes.lists import list_source
from armine_sql.sources.shapes.roles import Roles, item_columns
from armine_sql.sources.source import Grid, Request, Sample, Source, listed, unused_name
from armine_sql.sources.spellings import NUMBERS

_MANY_VALUES = 20


def wide_source(grid: Grid, sample: Sample, options: Request, roles: Roles) -> Source:
    columns = item_columns(grid, roles)
    binnings = _binnings(grid, columns, sample, options)
    categories = [column for column in columns if column not in binnings]
    texts = grid.raw_sample or [column for column in binnings if grid.columns[column] == "VARCHAR"]
    if texts:
        grid = typed(grid, {c: sample[c] for c in texts}, options, categories, roles.keys)
    note = f"Read as a wide table: {len(columns):,} columns gave items, as column=value."
    grid = grid.noting(note)
    ranges = {}
    for column, binning in binnings.items():
        if not is_numeric(grid.columns[column]):
            _, cause = why_not_numbers(grid, column)
            raise SourceError(f"--bins cannot cut {column}: {cause}.")
        cuts, spans = _cut(grid, column, binning)
        ranges[column] = {"cuts": cuts, "labels": binning.labels or spans}
        named = map(" ".join, zip(binning.labels, spans, strict=True)) if binning.labels else spans
        grid = grid.noting(f"Cut {column} into {', '.join(named)}.")
    many = (column for column in categories if len(set(sample[column])) > _MANY_VALUES)
    if varied := listed(column for column in many if evidence.all_numbers(sample[column])):
        grid = grid.noting(f"Each number in {varied} is an item; see --bins and --ignore.")
    item = unused_name("item", grid.columns)
    grid = grid.through("sources/wide#items", columns=columns, ranges=ranges, item=item)
    return list_source(grid, roles.tid, item)


def _binnings(
    grid: Grid, columns: Sequence[str], sample: Sample, options: Request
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
    return sum(any(way.fits([cell]) for way in NUMBERS) for cell in cells) * 2 > len(cells)


def _cut(grid: Grid, column: str, binning: Binning) -> tuple[Sequence[float], list[str]]:
    """The cut points, and the ranges. A range holds its lower border and not its upper one."""
    low, high, cuts = -math.inf, math.inf, list(binning.cuts)
    if not cuts:
        template = f"sources/wide#equal_{binning.method}"
        for low, high, found in grid.fetch(template, column=column, count=binning.count):
            cuts = sorted({cut for cut in found or () if cut is not None and low < cut <= high})
    edges = [repr(edge + 0.0).removesuffix(".0") for edge in (low, *cuts, high)]
    spans = [f"[{lower},{upper})" for lower, upper in pairwise(edges)]
    if math.isfinite(high):
        spans[-1] = spans[-1][:-1] + "]"
    return cuts, [span.replace("[-inf", "(-inf") for span in spans]
