"""--value: what the baskets that hold each itemset are worth.

An account has an amount in each basket: the worth of an item, or of the whole basket. An itemset's
values are made of terms, and a term is one account summed over the baskets of one generator.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.extensions import planes
from armine_sql.mining.job import Job
from armine_sql.mining.occurrences import among_members, stand_ins
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import Sql


@dataclass(frozen=True)
class Values:
    """Relations of (id, item_value, basket_value). A closed itemset has its generator's id."""

    itemsets: Sql
    closed: Sql | None


def find_values(job: Job, baskets: Baskets, itemsets: Itemsets, closed: Table | None) -> Values:
    def build(step: str, **holes: object) -> Table:
        holes |= {"lines": baskets.lines, "items": itemsets.items.table}
        return job.build(f"value_{step}", job.render(f"extensions/values#{step}", **holes))

    job.start("Values")
    before = len(job.tables)
    sold_as = baskets.lineage and build(
        "sold_as", lineage=baskets.lineage, codes=baskets.codes.table
    )
    totals = build("baskets")
    amounts = build("amounts", totals=totals, sold_as=sold_as)
    generators = stand_ins(job, itemsets)
    valued = [itemsets.rows]
    valued += [job.render("extensions/values#by_generator", closed=closed)] if closed else []
    terms = [
        job.render(
            "extensions/values#terms",
            itemsets=rows,
            stand_ins=generators,
            items=itemsets.items.table,
            sold_as=sold_as,
        )
        for rows in valued
    ]
    wanted = build("wanted", terms=terms)
    sums = planes.sums(job, baskets.lines.rows, itemsets, amounts, wanted)
    sums = sums or _sums(job, itemsets, amounts, wanted)
    work = job.tables[before:]
    found = [build("values", terms=one, sums=sums) for one in terms]
    job.drop(work)
    return Values(found[0], found[1] if closed else None)


def _sums(job: Job, itemsets: Itemsets, amounts: Table, wanted: Table) -> Table:
    """Each wanted (id, account) with its `amount`, which may come in several parts."""

    def pieces() -> Iterator[Sql]:
        members = job.render("extensions/values#members", amounts=amounts)
        for piece, found in among_members(job, itemsets, members):
            holes = {"found": found, "wanted": wanted, "amounts": amounts, "piece": piece}
            yield job.render("extensions/values#sums", **holes)

    return job.build("value_sums", pieces())
