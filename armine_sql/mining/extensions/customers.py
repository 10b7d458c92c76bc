"""--customer: how many customers are behind each itemset, and how unevenly they bought it.

Both would equal its support if nobody came twice. So only the regulars' baskets are looked at.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.covers import BLOCK, covers
from armine_sql.mining.job import Job
from armine_sql.mining.occurrences import occurrence_count, occurrences, stand_ins, with_generators
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import Sql

# In rough nanoseconds: to find an occurrence, to make and read a block, and to pack a line.
_OCCURRENCE, _BLOCK, _PACK_LINE = 110, 450, 200


@dataclass(frozen=True)
class Customers:
    """Relations of (id, customers, customer_squares), by the id of an itemset or a segment.

    A customer's square is that of the number of their baskets.
    """

    itemsets: Sql
    segments: Sql


def count_customers(job: Job, baskets: Baskets, itemsets: Itemsets) -> Customers:
    job.start("Customers")
    regulars = job.build("regulars", _render(job, "regulars", packed=baskets.packed))
    visits = job.build("visits", _render(job, "visits", packed=baskets.packed, regulars=regulars))
    tallies = job.build("tallies", _tallies(job, itemsets, regulars, visits))
    job.drop([visits])
    return Customers(
        _render(job, "of_itemsets", tallies=tallies, stand_ins=stand_ins(job, itemsets)),
        _render(job, "of_segments", regulars=regulars, segments=itemsets.items.segments),
    )


def prefers_bitmaps(occurring: float, blocks: int, lines: float) -> bool:
    return blocks * _BLOCK + lines * _PACK_LINE < occurring * _OCCURRENCE


def _tallies(job: Job, itemsets: Itemsets, regulars: Table, visits: Table) -> Iterator[Sql]:
    levels, items = with_generators(itemsets), itemsets.items
    holes = {"regulars": regulars, "segments": items.segments, "items": items.table}
    occurring: float = 0
    if work := job.numbers(_render(job, "work", levels=levels, **holes)):
        blocks, largest, lines, baskets, own_blocks = work
        share = (visits.rows or 0) / (baskets or 1)
        occurring = occurrence_count(job, itemsets) * share
        if prefers_bitmaps(occurring, blocks, lines * share):
            members = _render(job, "members", visits=visits, **holes)
            for cover in covers(job, levels, members, largest):
                yield _render(job, "tally_bits", cover=cover, own_blocks=own_blocks)
            return
    for _, found in occurrences(job, itemsets, visits, occurring):
        yield _render(job, "tally_occurrences", found=found)


def _render(job: Job, step: str, **holes: object) -> Sql:
    return job.render(f"extensions/customers#{step}", **BLOCK, **holes)
