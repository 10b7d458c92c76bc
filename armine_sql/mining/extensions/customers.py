"""--customer: how many customers are behind each itemset, and how unevenly they bought it."""

from dataclasses import dataclass

from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.job import Job
from armine_sql.mining.occurrences import occurrences, stand_ins
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import Sql


@dataclass(frozen=True)
class Customers:
    """Relations of (id, customers, customer_squares), by the id of an itemset or a segment.

    A customer's square is that of the number of their baskets.
    """

    itemsets: Sql
    segments: Sql


def count_customers(job: Job, baskets: Baskets, itemsets: Itemsets) -> Customers:
    def render(step: str, **holes: object) -> Sql:
        return job.render(f"extensions/customers#{step}", **holes)

    job.start("Customers")
    shoppers = job.build("shoppers", render("shoppers", packed=baskets.packed))
    pieces = (render("tally", found=found) for _, found in occurrences(job, itemsets, shoppers))
    tallies = job.build("tallies", pieces)
    return Customers(
        render("of_itemsets", tallies=tallies, stand_ins=stand_ins(job, itemsets)),
        render("of_segments", shoppers=shoppers),
    )
