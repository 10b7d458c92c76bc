"""Grow rules level-wise by the size of their consequent, and keep those that were asked for."""

from fractions import Fraction

from armine_sql.engines.base import Table
from armine_sql.mining.apriori import Itemsets
from armine_sql.mining.baskets import Baskets
from armine_sql.mining.budget import Budget
from armine_sql.mining.job import Job, row_count, total
from armine_sql.mining.levels import Level, all_itemsets, in_segment, links
from armine_sql.mining.patterns import matches
from armine_sql.mining.rule_filter import RuleFilter
from armine_sql.templates import NOTHING, Sql, joined, render, sql, subquery, union, when

# Up to this denominator, a count times it fits a BIGINT for a trillion baskets.
_NARROW_DENOMINATOR = 10**6


def find_rules(job: Job, baskets: Baskets, itemsets: Itemsets) -> Sql:
    """A SELECT of all the rules, in the columns that are stored."""
    return sql(
        "SELECT rule_id, itemset_id, antecedent_id, consequent_id, segment_id, antecedent_size,\n"
        "    consequent_size, support_count, antecedent_support_count, consequent_support_count,\n"
        "    baskets\nFROM (\n{rules}\n) AS rule",
        rules=_Growth(job, baskets, itemsets).run(),
    )


class _Growth:
    def __init__(self, job: Job, baskets: Baskets, itemsets: Itemsets) -> None:
        self.job, self.options, self.engine = job, job.options, job.engine
        self.items, self.segments = itemsets.items.table, itemsets.segments
        self.levels, self.itemsets = itemsets.found, itemsets.rows
        self.budget = Budget(job, itemsets.segments)
        self.filter = RuleFilter(job, baskets, self.items, self.itemsets)
        self.left = self.options.max_rules
        self.built: list[Table] = []

    def run(self) -> Sql:
        widest = min(len(self.levels) - 1, self.options.max_consequent or len(self.levels))
        if not self.options.rules or widest == 0:
            return render("mining/rules/none")
        self.job.report("Rules")
        steps = parents = self._store(1, self._first(), is_last=widest == 1)
        kept = [self._keep(1, parents)]
        for size in range(2, widest + 1):
            if isinstance(parents, Table) and parents.rows == 0:
                break
            parents = self._store(size, self._grow(size, parents, steps), is_last=size == widest)
            kept.append(self._keep(size, parents))
        return union(sql("SELECT * FROM {rules} AS rule", rules=rules) for rules in kept)

    def _first(self) -> Sql:
        wanted = when(
            self.options.consequent,
            "AND item_id IN (SELECT item_id FROM {items} WHERE {test})",
            items=self.items,
            test=matches(self.options.consequent),
        )
        whole = render(
            "mining/rules/id_bases",
            itemsets=self.itemsets,
            segments=self.segments,
            offsets=joined("\n        ", map(self._id_offset, self.levels[1:])),
        )
        singles = all_itemsets(self.levels[:1])
        return render(
            "mining/rules/first",
            links=links(subquery(whole), singles, self.itemsets, segmented=bool(self.options.by)),
            confident=self._confident(sql("link"), sql("subset_count")),
            wanted=wanted,
        )

    def _id_offset(self, level: Level) -> Sql:
        """Takes back the room that the shorter itemsets, and the id 0, do not need."""
        room = 2**level.k - 2
        below = self.levels[: level.k - 1]
        spare = total([(1, room), *((row_count(lv.table), room + 2 - 2**lv.k) for lv in below)])
        return sql("WHEN {k} THEN -{spare}", k=level.k, spare=spare)

    def _grow(self, size: int, parents: Sql, steps: Sql) -> Sql:
        same_segment = in_segment(sql("consequent"), sql("parent"), sql("step"))
        return render(
            "mining/rules/grow",
            size=size,
            moved=size - 1,
            parents=parents,
            steps=steps,
            itemsets=self.itemsets,
            same_segment=same_segment if self.options.by else NOTHING,
            confident=self._confident(sql("parent"), sql("step.antecedent_support_count")),
        )

    def _confident(self, rule: Sql, antecedent_count: Sql) -> Sql:
        minconf: Fraction = self.options.confidence
        if not minconf:
            return sql("TRUE")
        return sql(
            "CAST({rule}.support_count AS {type}) * {below} >= CAST({count} AS {type}) * {above}",
            rule=rule,
            count=antecedent_count,
            type=sql("BIGINT" if minconf.denominator <= _NARROW_DENOMINATOR else "HUGEINT"),
            above=minconf.numerator,
            below=minconf.denominator,
        )

    def _store(self, size: int, select: Sql, *, is_last: bool) -> Sql:
        """Rules that nothing grows from, and that cannot pass the budget, need no table."""
        if self.filter.applies:
            return self.engine.build(f"confident{size}", select)
        if is_last and not self._may_overspend(size):
            return subquery(select)
        return self._build(size, select)

    def _keep(self, size: int, rules: Sql) -> Sql:
        return self._build(size, self.filter.select(rules)) if self.filter.applies else rules

    def _build_in_script(self, size: int, select: Sql) -> Table:
        """With no counts to go by, rules are stored up to just past the budget, then counted."""
        first = sql("{select}\nLIMIT {n}", select=select, n=self.options.max_rules + 1)
        self.built.append(self.engine.build(f"rules{size}", first))
        self.budget.check_rules_in_script(total((row_count(table), 1) for table in self.built))
        return self.built[-1]

    def _build(self, size: int, select: Sql) -> Table:
        if not self.engine.executes:
            return self._build_in_script(size, select)
        if self._may_overspend(size):
            self.budget.check_rules(select, self.left)
        rules = self.engine.build(f"rules{size}", select)
        self.left -= rules.rows or 0
        return rules

    def _may_overspend(self, size: int) -> bool:
        return not self.engine.executes or self.budget.most_rules(self.levels, size) > self.left
