"""--contains, --antecedent and --across, applied before rules grow so that no other is made.

--contains chooses itemsets. The other two tie items together: those that may not be on the left,
and those that share a value. The tied items of an itemset are a unit, and move as one.
"""

from dataclasses import dataclass

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.job import Job
from armine_sql.mining.patterns import matches
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import Sql


def contained(job: Job, itemsets: Itemsets) -> list[Table]:
    """For each pattern of --contains, the ids of the itemsets that hold a match."""
    holes = {"itemsets": itemsets.rows, "items": itemsets.items.table}
    return [
        job.build("holding", _render(job, "holding", test=matches([one]), **holes))
        for one in job.options.contains
    ]


@dataclass(frozen=True)
class Units:
    job: Job
    sides: Table  # each item, with the sides that it may be on, and its tie if it has only one
    tied_pairs: Table | None  # where an item may have several ties
    longest: int

    def moves(self, whole: Sql, *, antecedents: Sql, consequents: Sql) -> Sql:
        """The moves of the itemsets in `whole`."""
        return _render(
            self.job,
            "moves",
            whole=whole,
            sides=self.sides,
            tied_pairs=self.tied_pairs,
            # Each doubles the length of the chains of ties that are followed.
            doublings=(self.longest - 2).bit_length(),
            antecedents=antecedents,
            consequents=consequents,
        )


def units(job: Job, baskets: Baskets, itemsets: Itemsets) -> Units | None:
    options, items = job.options, itemsets.items.table
    if not (options.antecedent or options.across):
        return None
    tests = {
        "on_the_left": matches(options.antecedent or ["*"]),
        "on_the_right": matches(options.consequent or ["*"]),
    }
    lines = baskets.extended_lines if options.across else None
    ties = job.build("ties", _render(job, "ties", items=items, lines=lines, **tests))
    sides = job.build("sides", _render(job, "sides", items=items, ties=ties, **tests))
    tied_pairs = None
    if options.across and (
        ties.rows is None or job.numbers(_render(job, "most", ties=ties)) != [1]
    ):
        pairs = itemsets.found[1].table
        tied_pairs = job.build("tied_pairs", _render(job, "tied_pairs", ties=ties, pairs=pairs))
    return Units(job, sides, tied_pairs, len(itemsets.found))


def _render(job: Job, step: str, **holes: object) -> Sql:
    return job.render(f"extensions/rule_filter#{step}", **holes)
