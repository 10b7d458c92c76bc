"""What may go from the left of an itemset's rules to the right: an item, or a unit of several."""

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.extensions import rule_filter
from armine_sql.mining.job import Job, row_count, total
from armine_sql.mining.levels import as_itemsets, last_id
from armine_sql.mining.patterns import matches
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import Hole, Sql

# Up to this denominator, a count times it fits a BIGINT for a trillion baskets.
_NARROW_DENOMINATOR = 10**6


class Moves:
    """Each move is written as the rule that it makes, and these are the rules of the first round.

    Each itemset has a ceiling: the most baskets that its rules' antecedents may be in. Minconf sets
    one, and `ceilings` may give a lower one, to the only itemsets that are to have rules.
    """

    def __init__(
        self, job: Job, baskets: Baskets, itemsets: Itemsets, ceilings: Table | None = None
    ) -> None:
        self.job, self.items, self.levels = job, itemsets.items, itemsets.found
        self.widest, self.ceilings = job.options.widest(len(self.levels)), ceilings
        minconf = job.options.confidence
        self._whole = job.render(
            "rules#whole",
            longer=as_itemsets(self.levels[1:]),
            segments=self.items.segments,
            contained=rule_filter.contained(job, itemsets),
            ceilings=ceilings,
            minconf=minconf,
            wide_products=minconf.denominator > _NARROW_DENOMINATOR,
            id_ranges=[
                (k, last_id(self.levels[: k - 1]), self._rule_ids(k - 1))
                for k in range(2, len(self.levels) + 1)
            ],
        )
        self.units = rule_filter.units(job, baskets, itemsets)

    def select(self, ids: range | None = None) -> Sql:
        """The moves that stay under the ceiling: of all itemsets, or of those with these ids."""
        levels, options = self.levels, self.job.options
        whole = self.job.render("rules#some", whole=self._whole, ids=ids) if ids else self._whole
        shorter = as_itemsets(levels[:-1], generators_only=options.condensed)
        if self.units:
            consequents = as_itemsets(levels[: self.widest])
            return self.units.moves(whole, antecedents=shorter, consequents=consequents)
        return self.job.render(
            "rules#moves",
            whole=whole,
            singles=as_itemsets(levels[:1]),
            itemsets=shorter,
            items=self.items.table,
            consequent=matches(options.consequent) if options.consequent else None,
        )

    def _rule_ids(self, k: int) -> Hole:
        """How many ids the itemsets of up to k items take: one for each way to split each."""
        return total((row_count(level.table), 2**level.k - 2) for level in self.levels[:k])
