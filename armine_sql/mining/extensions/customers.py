"""--customer: how many customers are behind each itemset, and how unevenly they bought it."""

from dataclasses import dataclass, replace

from armine_sql.engines.base import Table
from armine_sql.errors import SourceError
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.job import Job
from armine_sql.mining.occurrences import occurrences, stand_ins
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import Sql, sql


@dataclass(frozen=True)
class Customers:
    """Relations of (id, customers, customer_squares), by the id of an itemset or a segment.

    A customer's square is that of the number of their baskets.
    """

    itemsets: Sql
    segments: Sql


def find_shoppers(job: Job, baskets: Baskets) -> Table:
    """Each basket, with a number for its customer as its `tag`."""
    shoppers = job.build("shoppers", _render(job, "shoppers", lines=baskets.lines))
    error = SourceError(
        f"--customer {job.options.customer} differs within a basket. Add it to --tid if it tells "
        "baskets apart, or else name another column."
    )
    job.engine.refuse_if(sql("EXISTS (SELECT 1 FROM {t} AS t WHERE differs)", t=shoppers), error)
    return shoppers


def count_customers(job: Job, baskets: Baskets, itemsets: Itemsets, shoppers: Table) -> Customers:
    job.start("Customers")
    lines = baskets.extended_lines
    tagged = replace(lines, rows=_render(job, "tagged", lines=lines, shoppers=shoppers))
    pieces = (_render(job, "tally", found=found) for _, found in occurrences(job, itemsets, tagged))
    tallies = job.build("tallies", pieces)
    return Customers(
        _render(job, "of_itemsets", tallies=tallies, stand_ins=stand_ins(job, itemsets)),
        _render(job, "of_segments", shoppers=shoppers, segments=itemsets.items.segments),
    )


def _render(job: Job, step: str, **holes: object) -> Sql:
    return job.render(f"extensions/customers#{step}", **holes)
