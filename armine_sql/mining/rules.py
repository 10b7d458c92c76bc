"""Grow rules level-wise by the size of their consequent, and keep those that were asked for."""

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.budget import Budget
from armine_sql.mining.extensions.rule_filter import RuleFilter
from armine_sql.mining.job import Job, row_count, total
from armine_sql.mining.levels import as_itemsets, last_id
from armine_sql.mining.patterns import matches
from armine_sql.mining.prepare.baskets import Baskets
from armine_sql.templates import Hole, Sql, subquery

# Up to this denominator, a count times it fits a BIGINT for a trillion baskets.
_NARROW_DENOMINATOR = 10**6


def find_rules(job: Job, baskets: Baskets, itemsets: Itemsets) -> Sql:
    """A SELECT of all the rules, in the columns that are stored."""
    widest = job.options.widest(len(itemsets.found))
    parts = _Growth(job, baskets, itemsets).up_to(widest) if widest else []
    return job.render("rules#stored", parts=parts)


class _Growth:
    def __init__(self, job: Job, baskets: Baskets, itemsets: Itemsets) -> None:
        self.job, self.items, self.levels = job, itemsets.items, itemsets.found
        self.budget = Budget(job, itemsets.items)
        self.filter = RuleFilter(job, baskets, itemsets)
        self.spent: Hole = 0

    def up_to(self, widest: int) -> list[Sql]:
        """The rules of each size of consequent."""
        self.job.start("Rules")
        steps = parents = self._store(1, self._first(), is_last=widest == 1)
        kept = [self._keep(1, parents)]
        for size in range(2, widest + 1):
            if isinstance(parents, Table) and parents.rows == 0:
                break
            parents = self._store(size, self._grow(size, parents, steps), is_last=size == widest)
            kept.append(self._keep(size, parents))
        return kept

    def _first(self) -> Sql:
        levels, patterns = self.levels, self.job.options.consequent
        return self._render(
            "first",
            singles=as_itemsets(levels[:1]),
            longer=as_itemsets(levels[1:]),
            shorter=as_itemsets(levels[:-1], generators_only=self.job.options.condensed),
            segments=self.items.segments,
            items=self.items.table,
            consequent=matches(patterns) if patterns else None,
            id_ranges=[
                (k, last_id(levels[: k - 1]), self._rule_ids(k - 1))
                for k in range(2, len(levels) + 1)
            ],
        )

    def _rule_ids(self, k: int) -> Hole:
        """How many ids the itemsets of up to k items take: one for each way to split each."""
        return total((row_count(level.table), 2**level.k - 2) for level in self.levels[:k])

    def _grow(self, size: int, parents: Sql, steps: Sql) -> Sql:
        consequents = as_itemsets([self.levels[size - 1]])
        return self._render(
            "grow", size=size, parents=parents, steps=steps, consequents=consequents
        )

    def _render(self, step: str, **holes: object) -> Sql:
        minconf = self.job.options.confidence
        wide = minconf.denominator > _NARROW_DENOMINATOR
        return self.job.render(f"rules#{step}", minconf=minconf, wide_products=wide, **holes)

    def _store(self, size: int, select: Sql, *, is_last: bool) -> Sql:
        """Rules that nothing grows from, and that cannot pass the budget, need no table."""
        if self.filter.applies:
            return self.job.build(f"confident{size}", select)
        if is_last and not self._may_overspend(size):
            return subquery(select)
        return self._build(size, select)

    def _keep(self, size: int, rules: Sql) -> Sql:
        return self._build(size, self.filter.select(rules)) if self.filter.applies else rules

    def _build(self, size: int, select: Sql) -> Table:
        if self._may_overspend(size):
            self.budget.check_rules(self.spent, select)
        rules = self.job.build(f"rules{size}", select)
        self.spent = total([(self.spent, 1), (row_count(rules), 1)])
        return rules

    def _may_overspend(self, size: int) -> bool:
        if self.budget.keeps_every_rule:  # the levels have told their number
            return False
        most = total([(self.spent, 1), (self.budget.most_rules(self.levels, size), 1)])
        return not isinstance(most, int) or most > self.job.options.max_rules
