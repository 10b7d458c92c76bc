"""One-hot tables: a row is a basket, and a column says whether it holds an item."""

from collections.abc import Sequence
from dataclasses import replace

from armine_sql.engines.base import Engine
from armine_sql.errors import SourceError
from armine_sql.sources import evidence
from armine_sql.sources.lists import item_columns
from armine_sql.sources.options import SourceOptions
from armine_sql.sources.source import Grid, Roles, Sample, Source, excerpt, unused_name
from armine_sql.sources.values import is_numeric, typed
from armine_sql.templates import Sql, commas, joined, literal, name, render, sql


def id_column(grid: Grid, sample: Sample, roles: Roles) -> str | None:
    """The column that names the rows, if there is one and --tid has not said so."""
    free = roles.free(grid.columns)
    if roles.tid or len(free) < 2:
        return None
    for column in free:
        cells = sample[column]
        if evidence.names_id(column) and (
            evidence.all_differ(cells) or not evidence.all_flags(cells)
        ):
            return column
    for column in (free[0], free[-1]):
        cells = sample[column]
        unlike_quantities = (
            evidence.counts_up(cells) or len(cells) >= 20 or not evidence.all_numbers(cells)
        )
        if evidence.all_differ(cells) and unlike_quantities and not evidence.all_flags(cells):
            return column
    return None


def looks_one_hot(grid: Grid, sample: Sample, roles: Roles) -> bool:
    key = id_column(grid, sample, roles)
    cells = [sample[column] for column in roles.free(grid.columns) if column != key]
    return len(cells) > 1 and any(map(any, cells)) and all(map(evidence.all_flags, cells))


def onehot_source(
    engine: Engine, grid: Grid, sample: Sample, options: SourceOptions, roles: Roles
) -> Source:
    if key := id_column(grid, sample, roles):
        roles = replace(roles, tid=(key,))
    items = item_columns(grid, roles)
    marks = engine.build("marks", _marks(grid, items, options, roles))
    _refuse_unknown_marks(engine, grid, marks, items)
    tid, item = unused_name("tid", roles.reserved), unused_name("item", roles.reserved)
    rows = render(
        "sources/marked_items",
        reserved=_leading(roles.reserved),
        tid=name(tid),
        item=name(item),
        marks=marks,
        headings=commas(literal(grid.heading(column)) for column in items),
    )
    columns = {column: grid.columns[column] for column in roles.reserved}
    keyed = f", with baskets named by {' and '.join(roles.tid)}" if roles.tid else ""
    lines = Grid(grid.name, rows, columns | {tid: "BIGINT", item: "VARCHAR"}, True, grid.notes)
    lines = lines.noting(f"Read as a one-hot table of {len(items):,} items{keyed}.")
    if grid.raw_sample is not None and roles.reserved:
        lines = typed(engine, lines, {c: sample[c] for c in roles.reserved}, options, roles)
    return lines.as_source(roles.tid or [tid], item)


def _marks(grid: Grid, items: Sequence[str], options: SourceOptions, roles: Roles) -> Sql:
    """Flags and numbers are compared as they are, which is far cheaper than as text."""
    types = {grid.columns[column] for column in items}
    if not options.null and all(kind == "BOOLEAN" or is_numeric(kind) for kind in types):
        common, maybe, verdict = (
            "DOUBLE",
            sql("mark.cell::DOUBLE > 0"),
            sql("NOT isnan(mark.cell::DOUBLE)"),
        )
    else:
        common, maybe = "VARCHAR", sql("mark.cell <> '0'")
        verdict = render(
            "sources/mark_verdict",
            present=commas(map(literal, evidence.PRESENT)),
            absent=commas(literal(mark.lower()) for mark in evidence.ABSENT + options.null),
        )
    cells = (
        name(column)
        if types in ({"BOOLEAN"}, {common})
        else sql("{c}::{to}", c=name(column), to=Sql(common))
        for column in items
    )
    return render(
        "sources/marks",
        reserved=_leading(roles.reserved),
        cells=commas(cells),
        maybe=maybe,
        verdict=verdict,
        rows=grid.rows,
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
