"""A level Lk: the frequent itemsets of k items. Its columns are in sql/mining/level.sql."""

from collections.abc import Sequence
from dataclasses import dataclass

from armine_sql.engines.base import Table
from armine_sql.mining.job import Job, row_count, total
from armine_sql.mining.prepare.items import Items
from armine_sql.templates import Hole, Sql, render, subquery


@dataclass(frozen=True)
class Level:
    k: int
    table: Table
    counting: str  # the way in which it was counted
    candidates: Hole | None  # None where they were never listed
    # What the next join will make. A script cannot know, so there `joins` is SQL.
    joins: Hole
    joins_to_count: int | None = None
    generators: int | None = None
    supports: int = 0  # the sum, over the itemsets that will be joined


def first_level(job: Job, items: Items) -> Level:
    """L1 is made as any level is, from L0: the empty set of each segment."""
    empty_sets = job.render("level#empty_sets", segments=items.segments)
    singles = job.render("level#singles", items=items.table)
    table = _keep(job, items, 1, previous=empty_sets, frequent=singles)
    return _described(job, 1, table, "direct", None)


def next_level(
    job: Job, items: Items, levels: list[Level], frequent: Sql, way: str, candidates: Hole | None
) -> Level:
    """Number the `frequent` candidates in a fixed order, so that ids never depend on threads."""
    k, previous = len(levels) + 1, levels[-1].table
    table = _keep(job, items, k, previous=previous, frequent=frequent, last_id=last_id(levels))
    return _described(job, k, table, way, candidates)


def _keep(job: Job, items: Items, k: int, **holes: Hole) -> Table:
    return job.build(f"L{k}", job.render("level#keep", k=k, items=items.table, **holes))


def _described(job: Job, k: int, table: Table, way: str, candidates: Hole | None) -> Level:
    if table.rows is None:
        joins = subquery(job.render("level#families", level=table, joined_only=True))
        return Level(k, table, way, candidates, joins)
    families = job.numbers(job.render("level#families", level=table, joined_only=False))
    assert families
    return Level(k, table, way, candidates, *families)


def last_id(levels: Sequence[Level]) -> Hole:
    """The highest id in these levels, which is also the number of their itemsets."""
    return total((row_count(level.table), 1) for level in levels)


def as_itemsets(levels: Sequence[Level], *, generators_only: bool = False) -> Sql:
    """The levels as one relation, with the columns that are stored."""
    return render("mining/level#itemsets", levels=levels, generators_only=generators_only)
