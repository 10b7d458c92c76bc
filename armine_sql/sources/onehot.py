"""One-hot tables: a row is a basket, and a column says whether it holds an item."""

from collections.abc import Sequence
from dataclasses import replace

from armine_sql.engines.base import Engine
from armine_sql.errors import SourceError
from armine_sql.options.reading import SourceOptions
from armine_sql.sources import evidence
from armine_sql.sources.lists import item_columns
from armine_sql.sources.source import Grid, Roles, Sample, Source, excerpt, unused_name
from armine_sql.sources.spellings import is_numeric
from armine_sql.sources.values import typed
from armine_sql.templates import Sql, commas, joined, literal, name, render, sql


def looks_one_hot(grid: Grid, sample: Sample, roles: Roles) -> bool:
    """Whether all is flags but an id. If nearly all is, the error says what is not."""
    key = _id_column(grid, sample, roles)
    columns = [column for column in roles.free(grid.columns) if column != key]
    odd = [column for column in columns if not evidence.all_flags(sample[column])]
    flags = sum(any(sample[column]) for column in columns) - len(odd)
    if odd and flags >= 5 * len(odd):
        cell = next(cell for cell in sample[odd[0]] if not evidence.all_flags([cell]))
        raise SourceError(
            f"{grid.name} looks one-hot, but {odd[0]} holds {excerpt(cell)}. Give --ignore for "
            "such a column, --null for a missing value, --format onehot for quantities, or "
            "--format wide for column=value items."
        )
    kinds = {evidence.all_numbers(sample[column]) for column in columns if any(sample[column])}
    is_pair = len(columns) == 2 and len(kinds) == 2  # order lines such as 1,x and 1,y
    return len(columns) > 1 and flags > 0 and not odd and not is_pair


def onehot_source(
    engine: Engine, grid: Grid, sample: Sample, options: SourceOptions, roles: Roles
) -> Source:
    if key := _id_column(grid, sample, roles):
        roles = replace(roles, tid=(key,))
    items = item_columns(grid, roles)
    marks = engine.build("marks", _marks(grid, items, options, roles))
    _refuse_unknown_marks(engine, grid, marks, items)
    if key:
        _refuse_repeated_ids(engine, grid, marks, key)
    lines = _lines(grid, marks, items, roles)
    *_, row, item = lines.columns
    if grid.raw_sample is not None and roles.reserved:
        lines = typed(engine, lines, {c: sample[c] for c in roles.reserved}, options, roles)
    return lines.as_source(roles.tid or [row], item)


def _id_column(grid: Grid, sample: Sample, roles: Roles) -> str | None:
    """The column that names the rows, if there is one and --tid has not said so."""
    free = roles.free(grid.columns)
    if roles.tid or len(free) < 2:
        return None
    named = (c for c in free if evidence.names_id(c) and _could_be_ids(sample[c]))
    outer = (c for c in (free[0], free[-1]) if _must_be_ids(sample[c]))
    return next(named, None) or next(outer, None)


def _could_be_ids(cells: evidence.Row) -> bool:
    """A column called 'basket' may be an item too, but then several rows lack it."""
    lacking = sum(cell.lower() in evidence.ABSENT for cell in cells)
    return evidence.all_differ(cells) or (
        lacking * 10 <= len(cells) and not evidence.all_flags(cells)
    )


def _must_be_ids(cells: evidence.Row) -> bool:
    no_quantities = evidence.counts_up(cells) or len(cells) >= 20 or not evidence.all_numbers(cells)
    return no_quantities and evidence.all_differ(cells) and not evidence.all_flags(cells)


def _marks(grid: Grid, items: Sequence[str], options: SourceOptions, roles: Roles) -> Sql:
    """Flags and numbers are compared as they are, which is far cheaper than as text."""
    types = {grid.columns[column] for column in items}
    as_text = options.null or not all(kind == "BOOLEAN" or is_numeric(kind) for kind in types)
    common = Sql("VARCHAR" if as_text else "DOUBLE")
    cells = [name(column) for column in items]
    if len(types) > 1 or (as_text and types != {"VARCHAR"}):
        cells = [sql("{cell}::{common}", cell=cell, common=common) for cell in cells]
    return render(
        "sources/marks",
        reserved=_leading(roles.reserved),
        cells=commas(cells),
        maybe=sql("mark['cell'] <> '0'" if as_text else "mark['cell']::DOUBLE > 0"),
        verdict=_text_verdict(options) if as_text else sql("NOT isnan(mark['cell']::DOUBLE)"),
        rows=grid.rows,
    )


def _text_verdict(options: SourceOptions) -> Sql:
    absent = commas(literal(mark.lower()) for mark in evidence.ABSENT + options.null)
    present = commas(map(literal, evidence.PRESENT))
    return render("sources/mark_verdict", present=present, absent=absent)


def _lines(grid: Grid, marks: Sql, items: Sequence[str], roles: Roles) -> Grid:
    """The reserved columns, then the row's number, then the item."""
    row, item = unused_name("tid", roles.reserved), unused_name("item", roles.reserved)
    rows = render(
        "sources/marked_items",
        reserved=_leading(roles.reserved),
        tid=name(row),
        item=name(item),
        marks=marks,
        headings=commas(literal(grid.heading(column)) for column in items),
    )
    columns = {c: grid.columns[c] for c in roles.reserved} | {row: "BIGINT", item: "VARCHAR"}
    keyed = f"; {' and '.join(roles.tid)} names the basket" if roles.tid else ""
    note = f"Read as a one-hot table of {len(items):,} items{keyed}."
    return Grid(grid.name, rows, columns, volatile=True, notes=(*grid.notes, note))


def _refuse_repeated_ids(engine: Engine, grid: Grid, marks: Sql, key: str) -> None:
    select = sql("SELECT count(DISTINCT {key}) < count(*) FROM {marks}", key=name(key), marks=marks)
    if engine.fetch(select)[0][0]:
        raise SourceError(
            f"{key} in {grid.name} looks like an id, but some rows repeat or lack it. Give --tid "
            f"{key} to make a basket of each value, or --ignore {key} to make one of each row."
        )


def _leading(columns: Sequence[str]) -> Sql:
    return joined("", (sql("{column}, ", column=name(column)) for column in columns))


def _refuse_unknown_marks(engine: Engine, grid: Grid, marks: Sql, items: Sequence[str]) -> None:
    for row, place, cell in engine.fetch(render("sources/first_unknown_mark", marks=marks)):
        raise SourceError(
            f"{grid.name}, data row {row}: {items[place - 1]} holds {excerpt(cell)}, which is "
            "neither a yes, a no nor a quantity. Leave the column out with --ignore, call the "
            "value missing with --null, or give --format wide for column=value items."
        )
