"""One-hot tables: a row is a basket, and a column says whether it holds an item."""

from dataclasses import replace

from armine_sql.engines.types import is_numeric
from armine_sql.errors import SourceError
from armine_sql.sources import evidence
from armine_sql.sources.column_types import typed
from armine_sql.sources.shapes.roles import Roles, item_columns
from armine_sql.sources.source import Grid, Request, Sample, Source, described, excerpt, unused_name
from armine_sql.templates import render

_FLAGS_PER_ODD_COLUMN = 5


def looks_one_hot(grid: Grid, sample: Sample, roles: Roles) -> bool:
    """Whether all is flags but an id. If nearly all is, the error says what is not."""
    key = _id_column(grid, sample, roles)
    columns = [column for column in roles.free(grid.columns) if column != key]
    odd = [column for column in columns if not evidence.all_flags(sample[column])]
    flags = sum(any(sample[column]) for column in columns) - len(odd)
    if odd and flags >= _FLAGS_PER_ODD_COLUMN * len(odd):
        cell = next(cell for cell in sample[odd[0]] if not evidence.all_flags([cell]))
        raise SourceError(
            f"{grid.name} looks one-hot, but {odd[0]} holds {excerpt(cell)}. Give --ignore for "
            "such a column, --null for a missing value, --format onehot for quantities, or "
            "--format wide for column=value items."
        )
    kinds = {evidence.all_numbers(sample[column]) for column in columns if any(sample[column])}
    is_pair = len(columns) == 2 and len(kinds) == 2  # order lines such as 1,x and 1,y
    return len(columns) > 1 and flags > 0 and not odd and not is_pair


def onehot_source(grid: Grid, sample: Sample, options: Request, roles: Roles) -> Source:
    if key := _id_column(grid, sample, roles):
        roles = replace(roles, tid=(key,))
    items = item_columns(grid, roles)
    types = {grid.columns[column] for column in items}
    as_text = options.null or not all(kind == "BOOLEAN" or is_numeric(kind) for kind in types)
    words = {"present": evidence.PRESENT, "absent": evidence.ABSENT + options.null}
    cells = {"items": items, "reserved": roles.reserved, "types": types, "as_text": as_text}
    select = render("sources/onehot#marks", grid=grid, **cells, **words)
    marks = grid.engine.build("marks", select)
    for row, place, cell in grid.fetch("sources/onehot#unknown_mark", marks=marks):
        raise SourceError(
            f"{grid.name}, data row {row}: {items[place - 1]} holds {excerpt(cell)}, which is "
            "neither a yes, a no nor a quantity. Leave the column out with --ignore, call the "
            "value missing with --null, or give --format wide for column=value items."
        )
    if key and grid.fetch("sources/onehot#repeats", marks=marks, key=key)[0][0]:
        raise SourceError(
            f"{key} in {grid.name} looks like an id, but some rows repeat or lack it. Give --tid "
            f"{key} to make a basket of each value, or --ignore {key} to make one of each row."
        )
    row, item = unused_name("tid", roles.reserved), unused_name("item", roles.reserved)
    headings = [grid.headings.get(column, column) for column in items]
    columns = [*roles.reserved, row, item]
    rows = render("sources/onehot#lines", marks=marks, columns=columns, headings=headings)
    keyed = f"; {' and '.join(roles.tid)} names the basket" if roles.tid else ""
    note = f"Read as a one-hot table of {len(items):,} items{keyed}."
    lines = described(grid.engine, grid.name, rows).noting(*grid.notes, note)
    if grid.raw_sample is not None and roles.reserved:
        reserved = {column: sample[column] for column in roles.reserved}
        lines = typed(lines, reserved, options, (), roles.keys)
    return lines.as_source(roles.tid or [row], item)


def _id_column(grid: Grid, sample: Sample, roles: Roles) -> str | None:
    """The column that names the rows, if there is one and --tid has not said so."""
    free = roles.free(grid.columns)
    if roles.tid or len(free) < 2:
        return None
    for column in filter(evidence.names_id, free):
        # A column called 'basket' may be an item too, but then several rows lack it.
        cells = sample[column]
        is_filled = sum(cell.lower() in evidence.ABSENT for cell in cells) * 10 <= len(cells)
        if evidence.all_differ(cells) or (is_filled and not evidence.all_flags(cells)):
            return column
    return next((c for c in (free[0], free[-1]) if _must_be_ids(sample[c])), None)


def _must_be_ids(cells: evidence.Row) -> bool:
    is_long = len(cells) >= evidence.FEWEST_ROWS
    no_quantities = is_long or evidence.counts_up(cells) or not evidence.all_numbers(cells)
    return no_quantities and evidence.all_differ(cells) and not evidence.all_flags(cells)
