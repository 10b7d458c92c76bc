"""Give text columns their types. The first rows suggest a type, and every row must bear it out."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from armine_sql.engines.base import Table
from armine_sql.sources.source import Grid, Request, Sample, excerpt
from armine_sql.sources.spellings import DATES, NUMBERS, RIVALS, WHOLE_NUMBERS, Spelling
from armine_sql.templates import render

# For each column, the spellings that are still possible, the likeliest first. Text has none.
Choices = dict[str, list[Spelling]]
AnyGrid = TypeVar("AnyGrid", bound=Grid)


def typed(
    grid: AnyGrid, sample: Sample, options: Request, items: Sequence[str], keys: Sequence[str] = ()
) -> AnyGrid:
    """Stage the grid with the sampled columns trimmed and typed: in one scan, as a rule.

    `items` and `keys` become numbers only where that merges no two spellings, as of 1.1 and 1.10.
    """
    seen = {column: set(cells) - {"", *options.null} for column, cells in sample.items()}
    amounts = [way for way in NUMBERS if way.decimal in (None, options.decimal or way.decimal)]
    allowed = dict.fromkeys(keys, WHOLE_NUMBERS + DATES) | dict.fromkeys(items, WHOLE_NUMBERS)
    choices = {
        column: [way for way in allowed.get(column, (*amounts, *DATES)) if way.fits(cells)]
        for column, cells in seen.items()
    }
    is_settled = all(
        seen[column] and RIVALS.get(ways[0]) not in ways for column, ways in choices.items() if ways
    )
    table = _stage(grid, choices, options) if is_settled else None
    if table is None or grid.fetch("sources/types#misfit", table=table):
        grid.engine.drop(*filter(None, [table]))
        choices, doubts = _proven(grid, choices, options)
        table, grid = _stage(grid, choices, options), grid.noting(*doubts)
    staged = grid.through("sources/types#staged", table=table)
    return replace(staged, volatile=False, raw_sample=None)


def why_not_numbers(grid: Grid, column: str) -> tuple[bool, str]:
    """Whether a column holds any numbers, and what keeps it from being numeric."""
    [(odd, number)] = grid.fetch("sources/types#numbers", column=column, ways=NUMBERS)
    if odd is not None:
        cause = f"{excerpt(odd)} is no number. Give --null {shlex.quote(odd)} if it is missing"
    elif number is None:
        cause = "it has no values. Leave it out with --ignore"
    else:
        cause = f"the decimal mark in numbers such as {excerpt(number)} is unclear. Give --decimal"
    return number is not None, cause


def _stage(grid: Grid, choices: Choices, options: Request) -> Table:
    select = render("sources/types#stage", grid=grid, choices=choices, nulls=options.null)
    return grid.engine.build("typed_rows", select)


def _proven(grid: Grid, choices: Choices, options: Request) -> tuple[Choices, list[str]]:
    """For each column, the first spelling that fits every row, unless a rival disputes it."""
    tried = {column: ways for column, ways in choices.items() if ways}
    [tests] = grid.fetch("sources/types#verdicts", tried=tried, rivals=RIVALS, nulls=options.null)
    proven: Choices = {column: [] for column in choices}
    doubts = []
    for (column, ways), found in zip(tried.items(), tests, strict=True):
        fitting = {way: it["disputed"] for way, it in zip(ways, found, strict=True) if it["fits"]}
        way, disputed = next(iter(fitting.items()), (None, None))
        if way and disputed and RIVALS[way] in fitting:
            step = "give --decimal" if way.decimal else "use strptime to filter on it"
            doubts += [f"{column} is read as text, since {excerpt(disputed)} is ambiguous; {step}."]
        elif way:
            proven[column] = [way]
    return proven, doubts
