"""Generalized rules (Srikant and Agrawal, 1995): add each item's ancestors to its baskets."""

from dataclasses import replace
from itertools import count

from armine_sql.engines.base import Table
from armine_sql.errors import SourceError
from armine_sql.mining.job import Job
from armine_sql.mining.lines import Lines, as_text, is_text
from armine_sql.sources.source import Source
from armine_sql.templates import Sql, commas, name, render, sql, subquery, when


def lineage_of(job: Job, lines: Lines, taxonomy: Source) -> tuple[Lines, Table]:
    """The lines, with items of a type that ancestors fit in, and every (item, ancestor)."""
    child, parent = taxonomy.tid[0], taxonomy.item
    types = {lines.item_type, taxonomy.columns[child].upper(), taxonomy.columns[parent].upper()}
    ends = [name(child), name(parent)]
    if len(types) > 1 or is_text(lines.item_type):
        ends = [as_text(end) for end in ends]
        lines = _with_text_items(lines)
    select = sql(
        "SELECT DISTINCT {child} AS item, {parent} AS ancestor FROM {rows} AS taxonomy\n"
        "WHERE {child} IS NOT NULL AND {parent} IS NOT NULL",
        child=ends[0],
        parent=ends[1],
        rows=taxonomy.rows,
    )
    lineage = _closure(job, job.engine.build("parents", select))
    _check_taxonomy(job, lines, lineage, taxonomy.name)
    return lines, lineage


def extend(job: Job, lines: Lines, lineage: Table, excluded: Sql) -> Lines:
    """An excluded item brings no ancestors into its basket."""
    labelled = sql("label") in lines.extras
    carried = [lines.key, *(extra for extra in lines.extras if extra != sql("label"))]
    inherited = sql(
        "(SELECT * FROM {lineage} WHERE item NOT IN ({excluded}))",
        lineage=lineage,
        excluded=excluded,
    )
    select = render(
        "mining/prepare/extended_lines",
        carried=commas(carried),
        lines=lines.rows,
        lineage=inherited,
        own_label=when(labelled, ", label"),
        no_label=when(labelled, ", NULL"),
    )
    return replace(lines, rows=job.engine.build("extended_lines", select))


def _with_text_items(lines: Lines) -> Lines:
    select = sql(
        "SELECT {carried}, {item} AS item FROM {rows} AS line",
        carried=commas([lines.key, *lines.extras]),
        item=as_text(sql("item")),
        rows=lines.rows,
    )
    return replace(lines, rows=subquery(select), item_type="VARCHAR")


def _closure(job: Job, edges: Table) -> Table:
    """Join the known ancestry to itself, which doubles its depth, until nothing is new."""
    known = edges
    for step in count(1):
        select = render("mining/prepare/ancestors", known=known)
        further = job.engine.build(f"ancestors{step}", select)
        if not further.rows:
            break
        known = job.engine.append(known, sql("SELECT * FROM {further}", further=further))
    return known


def _check_taxonomy(job: Job, lines: Lines, lineage: Table, source: str) -> None:
    looped = sql("SELECT min(item) FROM {lineage} WHERE item = ancestor", lineage=lineage)
    [(item,)] = job.engine.fetch(looped)
    if item is not None:
        raise SourceError(
            f"The taxonomy {source} has a cycle: {item!r} is its own ancestor. Remove a link."
        )
    used = sql(
        "SELECT 1 FROM {rows} AS line WHERE item IN (SELECT item FROM {lineage}) LIMIT 1",
        rows=lines.rows,
        lineage=lineage,
    )
    if not job.engine.fetch(used):
        raise SourceError(
            f"No child in the taxonomy {source} is an item of the baskets. "
            "Its columns are (child, parent), and children are values of the item column."
        )
